"""One threshold seen four ways: in the scores, the matrix and the two curves."""

import textwrap
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from .._labels import ClassNames
from .._threshold_checks import check_table
from ..histograms import score_histograms
from ..thresholds import row_at
from .canvas import literal
from .colors import class_styles
from .thresholds import (
    LINES,
    SHARE_LIMITS,
    draw_threshold,
    label_score_axis,
    score_limits,
    write_score,
    write_share,
)

# As in scikit-learn's matrix: a row for each true class, with the positive last.
CELLS = [["tn", "fp"], ["fn", "tp"]]
MEANINGS = {
    "tn": "true negatives",
    "fp": "false positives",
    "fn": "false negatives",
    "tp": "true positives",
}
CURVE_COLOR = "#5b4fa8"
RIGHT_ALPHA, WRONG_ALPHA = 0.3, 0.9
PANELS: Any = [["other", "matrix"], ["positive", "matrix"], ["pr", "roc"]]


def plot_operating_point(
    table: pd.DataFrame,
    threshold: "float | pd.Series[float]",
    *,
    class_names: ClassNames = None,
) -> Figure:
    """Show what one threshold does, in four linked views.

    The threshold cuts each class's histogram of scores in two. The four pieces
    are the four cells of the confusion matrix, in the same places and colours,
    with the errors darker. Those counts fix one point on the precision–recall
    curve and one on the ROC curve.

    Parameters
    ----------
    table : pandas.DataFrame
        A whole table from :func:`threshold_table`.
    threshold : float or pandas.Series
        Any number, or the row from :func:`pick_threshold`.
    class_names : mapping or sequence, optional
        A name for each label, or ``target_names`` for the labels 0, 1, 2 and so on.

    Returns
    -------
    matplotlib.figure.Figure
        A new figure. Its Axes are labelled ``"other"`` and ``"positive"`` (the
        histograms, each with its own scale), ``"matrix"``, ``"pr"`` and ``"roc"``.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = ce.load_banknotes(return_X_y=True)
    >>> scores = ce.out_of_fold_scores(
    ...     LogisticRegression(), X[["Left", "Right"]], y, pos_label="counterfeit"
    ... )
    >>> table = ce.threshold_table(y, scores, pos_label="counterfeit")
    >>> figure = ce.plot_operating_point(table, 0.5)
    """
    check_table(table, whole=True)
    row = row_at(table, threshold)
    names, colors = name_and_color_sides(table, class_names)
    fills = [
        [to_rgba(color, RIGHT_ALPHA if i == j else WRONG_ALPHA) for j in range(2)]
        for i, color in enumerate(colors)
    ]
    figure, axes = plt.subplot_mosaic(
        PANELS,
        figsize=(8.4, 7.2),
        gridspec_kw={"height_ratios": [1, 1, 2.3], "wspace": 0.06},
        layout="constrained",
    )
    title = f"Flagging “{names[1]}” when the score is at least"
    figure.suptitle(_fit(f"{title} {write_score(row['threshold'])}", 80), weight="bold")
    _draw_histograms([axes["other"], axes["positive"]], table, row, names, fills)
    _draw_matrix(axes["matrix"], row, names, fills)
    _draw_curves(axes["pr"], axes["roc"], table, row)
    figure.align_ylabels([axes["other"], axes["positive"], axes["pr"]])
    return figure


def name_and_color_sides(
    table: pd.DataFrame, class_names: ClassNames
) -> tuple[list[str], list[str]]:
    """Name and colour the negative side of a table, then the positive side."""
    positive, others = table.attrs["pos_label"], table.attrs["other_labels"]
    shown = [*others, positive] if len(others) == 1 else [positive]
    labels = pd.Series(pd.Categorical(shown, categories=table.attrs["classes"]))
    styles = class_styles(labels, class_names=class_names)
    names = [styles[label].name for label in shown]
    colors = [styles[label].color for label in shown]
    if len(others) > 1:
        return [f"not {names[0]}", *names], ["#666666", *colors]
    return names, colors


def _fit(text: str, width: int) -> str:
    return literal(textwrap.fill(text, width))


# Each title is given its y, which saves Matplotlib a slow search for a place.
def _draw_histograms(
    axes: list[Axes], table: pd.DataFrame, row: Any, names: list[str], fills: Any
) -> None:
    edges, positives, others = score_histograms(table, split_at=row["threshold"])
    low, high = score_limits(table, mark=row)
    flagged = edges[:-1] >= row["threshold"]  # No bar straddles the threshold.
    for side, (ax, counts) in enumerate(zip(axes, [others, positives], strict=True)):
        for column, part in enumerate([~flagged, flagged]):
            cell, fill = CELLS[side][column], fills[side][column]
            ax.stairs(counts * part, edges, fill=True, facecolor=fill, label=cell)
        ax.stairs(counts, edges, color=fills[side][0], alpha=1, linewidth=0.8)
        draw_threshold(ax, np.clip(row["threshold"], low, high))
        label_score_axis(ax, low, high)
        ax.yaxis.set_major_locator(MaxNLocator(3, integer=True))
        ax.yaxis.set_major_formatter("{x:,.0f}")
        ax.set_ylabel("Rows")
        ax.set_title(_fit(f"True class: {names[side]}", 40), y=1)
    axes[0].tick_params(labelbottom=False)
    axes[1].set_xlabel("Score (flagged from the line rightwards)")


def _draw_matrix(ax: Axes, row: Any, names: list[str], fills: Any) -> None:
    ax.pcolormesh([-0.5, 0.5, 1.5], [-0.5, 0.5, 1.5], np.array(fills))
    ax.invert_yaxis()
    for (i, j), cell in np.ndenumerate(np.array(CELLS)):
        *color, alpha = fills[i][j]
        lightness = 1 - alpha + alpha * np.dot(color, [0.3, 0.6, 0.1])
        ink = "black" if lightness > 0.45 else "white"
        text: dict[str, Any] = {"ha": "center", "color": ink}
        ax.text(j, i, f"{row[cell]:,.0f}", va="bottom", size="x-large", **text)
        ax.text(j, i + 0.06, MEANINGS[cell], va="top", **text)
    # Long names take room from the cells, so they get smaller type.
    size = "x-small" if max(map(len, names)) > 18 else plt.rcParams["xtick.labelsize"]
    names = [_fit(name, 18) for name in names]
    ax.set_xticks([0, 1], names, size=size)
    turn = 90 if max(map(len, names)) > 5 else 0
    ax.set_yticks([0, 1], names, size=size, rotation=turn, va="center", ma="center")
    ax.set(xlabel="Predicted class", ylabel="True class")
    ax.tick_params(length=0)
    ax.set_title("Confusion matrix (errors are darker)", y=1)


def _draw_curves(pr: Axes, roc: Axes, table: pd.DataFrame, row: Any) -> None:
    # While recall stands still both curves run straight, so skip those rows.
    gains = np.diff(table["tp"].to_numpy(), prepend=-1, append=-1) != 0
    corners = table[gains[:-1] | gains[1:]]
    precision = corners["precision"].bfill()
    # Recall is gained at the precision of the row that gains it, hence the steps.
    pr.plot(corners["recall"], precision, drawstyle="steps-pre", color=CURVE_COLOR)
    roc.plot(corners["fpr"], corners["recall"], color=CURVE_COLOR)
    for ax, title, x, y, guessing in [
        (pr, "Precision–recall curve", "recall", "precision", precision.iloc[[-1, -1]]),
        (roc, "ROC curve", "fpr", "recall", [0, 1]),
    ]:
        ax.plot([0, 1], guessing, ":", color="0.45", label="Guessing")
        ax.plot(row[x], row[y], "ko", ms=9, mec="white", label="This threshold")
        xlabel, ylabel = (f"{LINES[m][0]} (here {write_share(row[m])})" for m in (x, y))
        ax.set_title(title, y=1)
        ax.set(xlabel=xlabel, ylabel=ylabel, xlim=SHARE_LIMITS, ylim=SHARE_LIMITS)
    roc.legend(loc="lower right", frameon=False)
