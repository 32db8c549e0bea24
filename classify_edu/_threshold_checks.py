"""The slips that people make with scores and thresholds, and what we tell them."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ._labels import ArrayLike, Label, as_column
from ._messages import check_columns, counted, listing, warn

COLUMNS = ["threshold", "tp", "fp", "fn", "tn", "precision", "recall", "fpr", "f1"]
GET_SCORES = "Get one score per row from ce.positive_scores(model, X, pos_label=...)."


def as_scores(y_score: ArrayLike, classes: list[Label]) -> np.ndarray[Any, Any]:
    """Return one finite float per row."""
    shape: tuple[int, ...] = getattr(y_score, "shape", ())
    if len(shape) == 2 and shape[1] > 1:
        raise ValueError(
            f"y_score has {shape[1]} columns, as predict_proba gives one for each "
            f"class, but a threshold cuts a single score. {GET_SCORES}"
        )
    column = as_column(y_score, "y_score")
    if column.dtype.kind not in "biuf":
        column = pd.Series(column.tolist())  # It may hold numbers as objects.
    if column.dtype.kind not in "biuf":
        raise TypeError(
            f"y_score must hold only numbers, but it has {listing(column.unique())}. "
            f"Text and labels cannot be cut at a threshold. {GET_SCORES}"
        )
    scores = column.to_numpy(float)
    if not np.isfinite(scores).all():
        bad = np.flatnonzero(~np.isfinite(scores))
        raise ValueError(
            f"y_score has {counted(len(bad), 'missing or infinite value')}, the first "
            f"at position {bad[0]}. No threshold can be set at such a score. Repair "
            "them, or drop those rows from both y_true and y_score."
        )
    if column.dtype.kind in "biu" and set(column.unique()) <= set(classes):
        warn(
            "y_score holds only class labels, so it seems to come from predict, which "
            f"has already applied a threshold. {GET_SCORES}"
        )
    return scores


def warn_if_backwards(fp: ArrayLike, caught_at: ArrayLike, positive: Label) -> None:
    """Warn if the area under the ROC curve is too far below 0.5 to be bad luck."""
    n_positive, n_negative = len(caught_at), int(fp[-1])
    # The area is the share of negatives that the average positive outscores.
    # Those that tie with it count half.
    outscored_by = (fp[caught_at - 1].mean() + fp[caught_at].mean()) / 2
    area = 1 - outscored_by / n_negative
    # The standard deviation of the area when the scores are pure noise.
    noise = ((n_positive + n_negative + 1) / (12 * n_positive * n_negative)) ** 0.5
    if area < 0.5 - max(2.5 * noise, 0.05):
        warn(
            f"These scores rank the class {positive!r} worse than chance would: the "
            f"area under the ROC curve is {area:.3f}, and guessing gives 0.5. They may "
            "be the scores of another class. Get them from "
            f"ce.positive_scores(model, X, pos_label={positive!r})."
        )


def check_table(table: Any, *, whole: bool = False) -> None:
    """Refuse what is not a threshold table, or with ``whole``, not all of one."""
    remake = "Make it with table = ce.threshold_table(y_true, y_score)."
    check_columns(table, COLUMNS, remake)
    thresholds = table["threshold"].to_numpy()
    if not (thresholds[1:] <= thresholds[:-1]).all():
        raise ValueError(
            "The rows of table have been reordered, and they must run from the highest "
            "threshold to the lowest. Pass table.sort_index()."
        )
    if whole and not (
        table.index.equals(pd.RangeIndex(len(table)))
        and thresholds[0] == np.inf
        and table["fn"].iloc[-1] == table["tn"].iloc[-1] == 0
    ):
        raise ValueError(
            "Rows have been dropped from table, so the counts read from it would be "
            "wrong. Pass the whole table. To zoom in, call set_xlim on the picture."
        )
    if whole and "pos_label" not in table.attrs:
        raise ValueError(
            "table has forgotten which class is positive, as happens when it is saved "
            f"to a file, so the picture could not name it. {remake}"
        )


def as_threshold(threshold: Any) -> float:
    """Return a threshold, given as a number or as a row from ``pick_threshold``."""
    if isinstance(threshold, pd.Series) and "threshold" in threshold:
        threshold = threshold["threshold"]
    if not _is_number(threshold):
        raise TypeError(
            f"A threshold must be one number, but this is {threshold!r:.60}. Pass a "
            "number on the scale of the scores, or the result of ce.pick_threshold."
        )
    return float(threshold)


def check_aims(floors: dict[str, Any], costs: list[Any], confidence: Any) -> None:
    """Refuse floors, costs and a confidence that cannot be what was meant."""
    for measure, floor in floors.items():
        if floor is not None and not (_is_number(floor) and 0 <= floor <= 1):
            raise ValueError(
                f"min_{measure} is a share, from 0 to 1, but it is {floor!r}. "
                f"For 90%, write min_{measure}=0.9."
            )
    if confidence is not None and not (_is_number(confidence) and 0.5 < confidence < 1):
        raise ValueError(
            f"confidence must be above 0.5 and below 1, but it is {confidence!r}. "
            "To be 95% sure, write confidence=0.95."
        )
    usable = [cost for cost in costs if _is_number(cost) and 0 <= cost < np.inf]
    if any(c is not None for c in costs) and not (len(usable) == 2 and any(usable)):
        raise ValueError(
            f"You gave fp_cost={costs[0]!r} and fn_cost={costs[1]!r}. The costs are "
            "weighed against each other, so both must be finite numbers, not negative "
            "and not both zero. If a miss is ten times as bad as a false alarm, write "
            "fp_cost=1, fn_cost=10."
        )


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and value == value
