"""Precision, recall and their relatives against the threshold."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from .._labels import ClassNames, is_list, name_classes
from .._messages import check_choice
from .._threshold_checks import check_table
from ..histograms import score_span
from ..thresholds import row_at
from .canvas import add_legend, get_axes

# These colours avoid the first two classes', since a curve is not a class.
LINES = {
    "precision": ("Precision", "#882255", "-"),
    "recall": ("Recall", "#009e73", "--"),
    "f1": ("F1", "#332288", "-."),
    "fpr": ("False positive rate", "#d55e00", ":"),
}
SHARE_LIMITS = (-0.03, 1.03)


def plot_thresholds(
    table: pd.DataFrame,
    *,
    metrics: str | Iterable[str] = ("precision", "recall"),
    mark: "float | pd.Series[float] | None" = None,
    class_names: ClassNames = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw how each measure changes as the threshold moves.

    The curves are steps, because nothing changes between one score and the next.

    Parameters
    ----------
    table : pandas.DataFrame
        A whole table from :func:`threshold_table`. To zoom in, call ``set_xlim``
        on the result.
    metrics : str or sequence of str, default=("precision", "recall")
        Any of ``"precision"``, ``"recall"``, ``"f1"`` and ``"fpr"``.
    mark : float or pandas.Series, optional
        A threshold, or the row from :func:`pick_threshold`. It is drawn as an
        upright line, and the legend gives each measure there.
    class_names : mapping or sequence, optional
        A name for each label, or ``target_names`` for the labels 0, 1, 2 and so on.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    See Also
    --------
    plot_operating_point : Everything about one threshold.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = ce.load_banknotes(return_X_y=True)
    >>> scores = ce.out_of_fold_scores(
    ...     LogisticRegression(), X[["Left", "Right"]], y, pos_label="counterfeit"
    ... )
    >>> table = ce.threshold_table(y, scores, pos_label="counterfeit")
    >>> ax = ce.plot_thresholds(table, mark=0.5)
    """
    check_table(table, whole=True)
    metrics = list(metrics) if is_list(metrics) else [str(metrics)]
    for metric in metrics or [""]:
        check_choice("Each name in metrics", metric, LINES)
    row = None if mark is None else row_at(table, mark)
    positive = table.attrs["pos_label"]
    name = name_classes([positive], class_names)[positive]
    ax = get_axes(ax, (6.4, 4.4))

    # Nothing changes beyond the scores, so the curves run level to both edges.
    low, high = score_limits(table, mark=row)
    thresholds = np.append(high, table["threshold"].to_numpy()[1:])
    marked = low if row is None else np.clip(row["threshold"], low, high)
    entries = []
    for metric in dict.fromkeys(metrics):
        text, color, dashes = LINES[metric]
        values = table[metric].to_numpy()
        # Where the measure stays the same, there is no step to draw.
        changes = np.append(True, values[1:] != values[:-1])
        x = np.append(thresholds[changes], low)
        y = np.append(values[changes], values[-1])
        (line,) = ax.plot(x, y, dashes, drawstyle="steps-post", color=color, label=text)
        if row is not None:
            text += f" {write_share(row[metric])}"
            ax.plot(marked, row[metric], "o", color=color, zorder=3)
        entries.append((line, text))
    if row is not None:
        line = draw_threshold(ax, marked)
        entries.append((line, f"Threshold {write_score(row['threshold'])}"))
    label_score_axis(ax, low, high)
    ax.set_xlabel("Threshold")
    ax.set_ylabel(LINES[metrics[0]][0] if len(metrics) == 1 else "Value")
    ax.set_ylim(SHARE_LIMITS)
    ax.grid(color="0.92")
    add_legend(ax, entries, caption=f"Positive class: {name}")
    return ax


def score_limits(table: pd.DataFrame, mark: Any) -> tuple[float, float]:
    """Find axis limits that leave a margin round the scores and any marked row."""
    shown = [table["threshold"].iloc[1], table["threshold"].iloc[-1]]
    if mark is not None and np.isfinite(mark["threshold"]):
        shown.append(mark["threshold"])
    low, high = min(shown), max(shown)
    margin = 0.04 * score_span(low, high)
    return low - margin, high + margin


def label_score_axis(ax: Axes, low: float, high: float) -> None:
    """Write big scores as 500k or 2M, since a "1e6" in the corner is easily missed."""
    ax.set_xlim(low, high)
    if high - low >= 10_000:
        ax.xaxis.set_major_formatter(EngFormatter(sep=""))


def draw_threshold(ax: Axes, threshold: float) -> Any:
    """Draw the upright line that stands for the threshold."""
    return ax.axvline(threshold, color="0.15", linewidth=1.2)


def write_score(score: float) -> str:
    """Write a score as ``0.4375`` or ``−220,864``."""
    text = f"{score:,.0f}" if 1_000 <= abs(score) < 1e10 else f"{score + 0:.4g}"
    if text == "1" and score != 1:
        text = str(score)  # Probabilities crowd together just below 1.
    return text.replace("-", "−").replace("inf", "∞")


def write_share(share: float) -> str:
    """Write a measure, without rounding a few errors away to 0 or 1."""
    if np.isnan(share):
        return "undefined"
    hidden = 0 < share < 1 and round(share, 3) in (0, 1)
    return f"{share:.{6 if hidden else 3}f}"
