"""Every threshold that a set of scores allows, and how to choose among them.

A row of data is *flagged* when its score is at least the threshold. Start with a
threshold above every score, so that nothing is flagged, and lower it. Nothing
changes until it reaches a score. So the distinct scores are the only thresholds
worth trying, and running totals along them give every confusion matrix at once.
"""

from typing import Any

import numpy as np
import pandas as pd

from ._inputs import check_same_length
from ._labels import (
    ArrayLike,
    Label,
    as_labels,
    check_two_classes,
    class_order,
    positive_class,
)
from ._threshold_checks import (
    COLUMNS,
    as_scores,
    as_threshold,
    check_aims,
    check_table,
    warn_if_backwards,
)
from .intervals import binomial_interval, lower_bound


def threshold_table(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None
) -> pd.DataFrame:
    """Count the hits and the errors at every possible threshold.

    A row of data is flagged as positive when ``score >= threshold``.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels. Every class but ``pos_label`` counts as negative.
    y_score : array-like of shape (n_samples,)
        Finite scores, where higher means more like ``pos_label``. To choose a
        threshold, get them from :func:`out_of_fold_scores`.
    pos_label : label, optional
        The class to catch. It is ``True`` or 1 by default for Boolean, 0/1 and
        −1/1 labels. Other labels need it.

    Returns
    -------
    pandas.DataFrame
        One row for each ``threshold``: first ``inf``, which flags nothing and so
        has no precision, then each distinct score from the highest down. ``tp``,
        ``fp``, ``fn`` and ``tn`` count the true and false positives and negatives.
        ``precision``, ``recall``, ``fpr`` (the false positive rate) and ``f1``
        follow from them. ``table.attrs`` remembers the classes, for the pictures.

    Warns
    -----
    UserWarning
        If the scores rank ``pos_label`` clearly worse than chance would, or seem
        to be predicted labels.

    See Also
    --------
    pick_threshold : Choose a row.
    plot_thresholds : Draw the table.

    Examples
    --------
    >>> import classify_edu as ce
    >>> ce.threshold_table([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).round(2)
       threshold  tp  fp  fn  tn  precision  recall  fpr    f1
    0        inf   0   0   2   2        NaN     0.0  0.0  0.00
    1        0.9   1   0   1   2       1.00     0.5  0.0  0.67
    2        0.6   1   1   1   1       0.50     0.5  0.5  0.50
    3        0.4   2   1   0   1       0.67     1.0  0.5  0.80
    4        0.1   2   2   0   0       0.50     1.0  1.0  0.67
    """
    labels = as_labels(y_true, "y_true")
    classes = class_order(labels)
    positive = positive_class(classes, pos_label, "y_true")
    check_two_classes(classes, "y_true")
    scores = as_scores(y_score, classes)
    check_same_length(y_true=labels, y_score=scores)
    is_positive = np.asarray(labels.values == positive, dtype=bool)

    thresholds, flagged, caught_at = _rank(scores, is_positive)
    columns = _fill_columns(thresholds, flagged, caught_at)
    warn_if_backwards(columns["fp"], caught_at, positive)
    table = pd.DataFrame(columns, copy=False)
    is_categorical = isinstance(labels.dtype, pd.CategoricalDtype)
    table.attrs = {
        "pos_label": positive,
        "other_labels": [label for label in classes if label != positive],
        # Unused categories keep their places here, so that colours stay put.
        "classes": class_order(labels, unused=True) if is_categorical else classes,
    }
    return table


def _rank(scores: ArrayLike, is_positive: ArrayLike) -> tuple[Any, Any, Any]:
    """Return the thresholds, the rows each flags, and where each positive is caught."""
    # NumPy only sorts upwards, so work with minus the scores. Infinity comes first.
    ranked = np.append(-scores, -np.inf)
    ranked.sort()
    # A threshold flags every row that ties with it, so find where each run of equal
    # scores ends. That position is also the number of rows flagged so far.
    flagged = np.flatnonzero(np.append(ranked[:-1] != ranked[1:], True))
    if len(flagged) < len(ranked):
        ranked = ranked[flagged]
    # Each positive is first caught by the threshold that equals its own score.
    caught_at = ranked.searchsorted(np.sort(-scores.compress(is_positive)))
    ranked *= -1
    return ranked, flagged, caught_at


def _fill_columns(
    thresholds: ArrayLike, flagged: ArrayLike, caught_at: ArrayLike
) -> dict[str, Any]:
    """Work out every column. Read ``np.divide(a, b, out=c)`` as ``c = a / b``."""
    # Getting memory takes longer than the arithmetic, so get it all in one piece.
    memory = np.empty((8, len(thresholds)))
    tp, fp, fn, tn = counts = memory[:4].view(np.int64)
    precision, recall, fpr, f1 = measures = memory[4:]

    np.cumsum(np.bincount(caught_at, minlength=len(thresholds)), out=tp)
    np.subtract(flagged, tp, out=fp)
    n_positive, n_negative = tp[-1], fp[-1]  # The lowest threshold flags every row.
    np.subtract(n_positive, tp, out=fn)
    np.subtract(n_negative, fp, out=tn)
    with np.errstate(invalid="ignore"):  # The first precision is 0 / 0.
        np.divide(tp, flagged, out=precision)
    np.divide(tp, n_positive, out=recall)
    np.divide(fp, n_negative, out=fpr)
    # F1 is 2 * tp / (flagged + n_positive).
    np.divide(tp, np.add(flagged, n_positive, out=f1), out=f1)
    f1 *= 2
    return dict(zip(COLUMNS, [thresholds, *counts, *measures], strict=True))


def row_at(table: pd.DataFrame, threshold: Any) -> "pd.Series[float]":
    """Return the counts and measures at any threshold, listed in the table or not.

    A threshold between two scores flags the same rows as the higher of the two.
    """
    threshold = as_threshold(threshold)
    n_reached = np.count_nonzero(table["threshold"].to_numpy() >= threshold)
    row = table.iloc[n_reached - 1].copy()
    row["threshold"] = threshold
    return row


def pick_threshold(
    table: pd.DataFrame,
    *,
    min_precision: float | None = None,
    min_recall: float | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    confidence: float | None = None,
) -> "pd.Series[float]":
    """Choose the threshold that best serves an aim. With no aim, the best F1.

    Parameters
    ----------
    table : pandas.DataFrame
        From :func:`threshold_table`, made with scores of rows that the model was
        not fitted on. Keep the test rows out of it.
    min_precision : float, optional
        Take the most recall with at least this precision. Ties go to the better
        precision.
    min_recall : float, optional
        Take the most precision with at least this recall. Ties go to the better
        recall. With both floors, take the best F1 that meets both.
    fp_cost, fn_cost : float, optional
        What a false alarm and a miss each cost. Give both. Take the lowest total
        cost that meets any floors; ties go to the better F1. The answer is
        ``inf`` if flagging nothing is cheapest.
    confidence : float, optional
        For example 0.95. A floor must then be met by the measure's one-sided lower
        bound at this confidence, and not just by the measure.

    Returns
    -------
    pandas.Series
        The chosen row, followed by ``precision_low``, ``precision_high``,
        ``recall_low`` and ``recall_high``. These are exact binomial 95% intervals.
        With ``confidence``, each is a one-sided bound at that level.

    Raises
    ------
    ValueError
        If no threshold meets the aim. The message gives the best that can be had.

    Notes
    -----
    A threshold that only just reaches a precision of 0.9 in the table falls short
    on new data about half the time. ``confidence=0.95`` cuts that to about one
    time in twenty, at some cost in recall. It is no guarantee:

    - The bound is exact for one threshold, and many are tried.
    - It holds for the model that gave the scores, on data like these. Out-of-fold
      scores come from copies, so for the refitted model it is a guide.
    - It takes the rows to be independent. Several rows per patient are not.
    - If the aim is barely attainable, most samples are refused, and the few that
      give an answer are mostly the lucky ones.

    Examples
    --------
    Three of the four flagged rows are positive, but so few rows prove little.

    >>> import classify_edu as ce
    >>> table = ce.threshold_table([0, 1, 1, 0, 1], [1, 2, 3, 4, 5])
    >>> best = ce.pick_threshold(table, min_precision=0.7)
    >>> best[["threshold", "recall", "precision", "precision_low"]].round(2)
    threshold        2.00
    recall           1.00
    precision        0.75
    precision_low    0.19
    Name: 4, dtype: float64
    """
    check_table(table)
    floors = {"precision": min_precision, "recall": min_recall}
    check_aims(floors, [fp_cost, fn_cost], confidence)
    rows = _without_beaten_rows(table)
    met = ""
    for measure, floor in floors.items():
        if floor is not None:
            rows = _meeting_floor(rows, measure, floor, confidence, met)
            met = f" together with min_{measure}={floor}"

    if fp_cost is not None and fn_cost is not None:
        cost = fp_cost * rows["fp"] + fn_cost * rows["fn"]
        rows = rows[np.isclose(cost, cost.min(), rtol=1e-12, atol=0)]
        ranking = ["f1"]
    elif (min_precision is None) == (min_recall is None):
        ranking = ["f1"]
    elif min_precision is not None:
        ranking = ["recall", "precision"]
    else:
        ranking = ["precision", "recall"]
    best = rows.sort_values(ranking, ascending=False, kind="stable").iloc[0]

    values = best.to_dict()
    level, sides = (0.95, 2) if confidence is None else (confidence, 1)
    for measure in floors:
        bounds = binomial_interval(*_fraction(best, measure), level, sides=sides)
        values[f"{measure}_low"], values[f"{measure}_high"] = bounds
    return pd.Series(values, name=best.name)


def _fraction(rows: Any, measure: str) -> tuple[Any, Any]:
    """Return the top and the bottom of the fraction that defines a measure."""
    return rows["tp"], rows["tp"] + rows["fp" if measure == "precision" else "fn"]


def _without_beaten_rows(table: pd.DataFrame) -> pd.DataFrame:
    """Drop each row that a neighbour beats on one kind of error at no cost.

    No aim could prefer such a row, and most rows are like that.
    """
    tp, fp = table["tp"].to_numpy(), table["fp"].to_numpy()
    next_is_better = np.append(fp[1:] == fp[:-1], False)  # It only adds hits.
    previous_is_better = np.append(False, tp[1:] == tp[:-1])  # This adds no hits.
    return table.take(np.flatnonzero(~(next_is_better | previous_is_better)))


def _meeting_floor(
    rows: pd.DataFrame, measure: str, floor: float, confidence: float | None, met: str
) -> pd.DataFrame:
    """Keep the rows whose measure, or its lower bound, is at least ``floor``."""
    if confidence is None:
        values = np.nan_to_num(rows[measure].to_numpy())
        what, advice = measure, "improve the model"
    else:
        values = lower_bound(*_fraction(rows, measure), confidence)
        what = f"lower bound on {measure}, at confidence={confidence},"
        advice = "score more rows, which tightens the bound"
    best = values.max()
    if best < floor:
        # Use enough digits that the best does not seem to reach the floor.
        digits = next((d for d in range(2, 17) if round(best, d) < floor), 17)
        raise ValueError(
            f"No threshold reaches min_{measure}={floor}{met}. The best attainable "
            f"{what} is {best:.{digits}f}. Ask for less, or {advice}."
        )
    return rows[values >= floor]
