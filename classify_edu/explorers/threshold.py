"""Drag a threshold across the scores of two classes."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from .._labels import ArrayLike, ClassNames, Label
from ..histograms import score_histograms
from ..plots.colors import ClassStyle
from ..plots.operating_point import name_and_color_sides
from ..thresholds import row_at, threshold_table
from .explorer import Explorer, controls, legend, readouts, row
from .markup import Markup, Slider, number, tag
from .panel import INK, Axis, Panel, handle

_MEASURES = {
    "precision": "precision",
    "recall": "recall",
    "fpr": "false positive rate",
    "f1": "F1",
}
_N_ROUND = 250
_LONGEST_JUMP = 0.02
_N_CURVE_POINTS = 1500


def explore_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    class_names: ClassNames = None,
) -> Explorer:
    """Drag a threshold, and watch the confusion matrix and the curves follow.

    The slider stops at a few hundred thresholds, however many scores there are. At
    each, the counts are exact for flagging ``score >= threshold``.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels. Every class but ``pos_label`` counts as negative.
    y_score : array-like of shape (n_samples,)
        Scores where higher means more like ``pos_label``, such as those of
        :func:`out_of_fold_scores`.
    pos_label : label, optional
        The class to catch. It is ``True`` or 1 by default for Boolean, 0/1 and
        −1/1 labels. Other labels need it.
    class_names : mapping or sequence, optional
        The name to show for each label.

    Returns
    -------
    Explorer

    Examples
    --------
    >>> import classify_edu as ce
    >>> X, y = ce.load_banknotes(return_X_y=True)
    >>> explorer = ce.explore_threshold(y, X["Top"], pos_label="counterfeit")
    """
    table = threshold_table(y_true, y_score, pos_label=pos_label)
    names, colors = name_and_color_sides(table, class_names)
    negative, positive = map(ClassStyle, names, colors, "ss")
    thresholds = _stops(table)
    rows = pd.DataFrame([row_at(table, threshold) for threshold in thresholds])
    slider = _slider(table, thresholds)
    numbers = {
        name.capitalize(): slider.frames(map(number, rows[column]))
        for column, name in _MEASURES.items()
    }
    return Explorer(
        "Move the threshold",
        controls(slider),
        row(
            _histograms(table, thresholds, slider, positive, negative),
            [_matrix(rows, slider, positive, negative), readouts(numbers)],
        ),
        row(
            [_curve(table, rows, slider, "recall", "precision")],
            [_curve(table, rows, slider, "fpr", "recall")],
        ),
        notes=[
            f"The positive class is “{positive.name}”. A row is flagged when its score "
            "is at least the threshold. Each class's bars add up to 100%."
        ],
    )


def _slider(table: pd.DataFrame, thresholds: Any) -> Slider:
    """Start where ``predict`` would cut: at 0.5 for probabilities, at 0 for margins."""
    high, low = table["threshold"].iloc[[1, -1]]
    usual = 0.5 if 0 <= low <= high <= 1 else 0 if low < 0 < high else (low + high) / 2
    texts = [
        f"{t:z,}".removesuffix(".0").replace("-", "−") for t in thresholds.tolist()
    ]
    start = int(np.abs(thresholds - usual).argmin())
    return Slider("threshold", "Threshold", texts, start)


def _stops(table: pd.DataFrame) -> Any:
    """Choose round thresholds, and more where the scores crowd between them."""
    scores = table["threshold"].to_numpy()[:0:-1]
    locator = MaxNLocator(_N_ROUND, steps=[1, 2, 5, 10])
    ticks = np.asarray(locator.tick_values(*locator.nonsingular(scores[0], scores[-1])))
    beyond = ticks[-1] + ticks[1] - ticks[0]
    stops = np.array([float(f"{tick:.12g}") for tick in [*ticks, beyond]])
    stops = stops[: np.searchsorted(stops, scores[-1], side="right") + 1]
    # How far along the ROC curve each score lies, from the lowest up.
    way = 2 - (table["recall"] + table["fpr"]).to_numpy()[:0:-1]
    reached = np.append(way, 2)[np.searchsorted(scores, stops)]
    milestones = np.arange(0, way[-1], _LONGEST_JUMP)
    wanted = np.unique(np.append(np.searchsorted(way, milestones), len(way) - 1))
    extra = [
        _roundest(scores[i - 1] if i else -np.inf, scores[i])
        for i in wanted
        if np.abs(reached - way[i]).min() > _LONGEST_JUMP / 2
    ]
    return np.union1d(stops, extra)


def _roundest(above: Any, at_most: Any) -> float:
    """Find a number of few digits that flags the same rows as ``at_most``."""
    middle = (above + at_most) / 2
    candidates = (float(f"{middle:.{digits}g}") for digits in range(1, 16))
    return next((c for c in candidates if above < c <= at_most), float(at_most))


def _histograms(
    table: pd.DataFrame,
    thresholds: Any,
    slider: Slider,
    positive: ClassStyle,
    negative: ClassStyle,
) -> list[Markup]:
    """Draw the negatives above a line and the positives below, as in the matrix."""
    edges, *counts = score_histograms(table, split_at=thresholds[slider.start])
    down, up = (100 * count / count.sum() for count in counts)
    top = 1.3 * max(up.max(), down.max())
    levels = [v for v in MaxNLocator(3).tick_values(0, top) if v < top]
    ticks = [(sign * v, f"{v:g}%") for v in levels for sign in ((1, -1) if v else (1,))]
    low, high = min(edges[0], thresholds[0]), max(edges[-1], thresholds[-1])
    pad = 0.03 * (high - low)
    panel = Panel(
        Axis("score", low - pad, high + pad),
        Axis("share of the class", -top, top, ticks),
        height=220,
    )
    bars = [
        panel.line(
            np.repeat(edges, 2), [0, *np.repeat(heights, 2), 0], fill=style.color
        )
        for heights, style in [(up, negative), (-down, positive)]
    ]
    cursor = slider.frames(panel.moves(thresholds, top))
    plot = panel.draw(
        "Histograms of the scores of the two classes, cut by the threshold",
        *bars,
        tag("g", *_cursor(panel), transform=cursor),
        drag=slider.frames(panel.places(thresholds, 0)),
    )
    swatch = {"x": -7, "y": -6, "width": 14, "height": 12}
    key = [
        (tag("rect", fill=style.color, **swatch), f"{style.name} ({half} bars)")
        for style, half in [(negative, "upper"), (positive, "lower")]
    ]
    return [plot, legend(key)]


def _cursor(panel: Panel) -> list[Markup]:
    """Draw the threshold at x = 0, fading the right answers and naming the parts."""
    fade = {"width": panel.width, "height": panel.height / 2, "fill": "#fff9"}
    top, bottom = 14, panel.height - 7
    return [
        tag("rect", x=-panel.width, **fade),
        tag("rect", y=panel.height / 2, **fade),
        tag("path", d=f"M0 0V{panel.height}", stroke=INK, stroke_width=2),
        handle(cy=panel.height / 2),
        tag("text", "TN", x=-7, y=top, class_="ce-inside ce-end"),
        tag("text", "FP", x=7, y=top, class_="ce-inside ce-start"),
        tag("text", "FN", x=-7, y=bottom, class_="ce-inside ce-end"),
        tag("text", "TP", x=7, y=bottom, class_="ce-inside ce-start"),
    ]


def _matrix(
    rows: pd.DataFrame, slider: Slider, positive: ClassStyle, negative: ClassStyle
) -> Markup:
    """Lay out the counts as scikit-learn does, with the truth in rows."""
    heads = ["Confusion matrix", "not flagged", "flagged"]
    lines = [tag("tr", *(tag("th", head, scope="col") for head in heads))]
    counts = rows.map("{:,.0f}".format)
    for style, keys in [(negative, ("TN", "FP")), (positive, ("FN", "TP"))]:
        cells = [
            tag(
                "td",
                tag("b", slider.frames(counts[key.lower()]), data_value=key),
                key,
                style=f"background:{style.color}{'22' if key[0] == 'T' else '66'}",
            )
            for key in keys
        ]
        lines.append(tag("tr", tag("th", f"truly {style.name}", scope="row"), *cells))
    return tag("table", tag("tbody", *lines), class_="ce-matrix")


def _curve(
    table: pd.DataFrame, rows: pd.DataFrame, slider: Slider, x: str, y: str
) -> Markup:
    """Draw one column of the table against another, with a dot at the threshold."""
    across, up = Axis(_MEASURES[x], -0.03, 1.03), Axis(_MEASURES[y], -0.05, 1.05)
    panel = Panel(across, up, height=170)
    points = table[[x, y]].dropna().to_numpy()
    # Keep points evenly along the curve: the rest lie within a pixel of them.
    way = np.abs(np.diff(points, axis=0, prepend=0)).sum(axis=1).cumsum()
    kept = np.searchsorted(way, np.linspace(0, way[-1], _N_CURVE_POINTS))
    kept = np.union1d(kept, np.maximum(kept - 1, 0))
    xs, ys = points[kept].T
    if y == "precision":  # A straight line between two precisions would overstate them.
        xs, ys = np.repeat([0, *xs], 2)[1:-1], np.repeat(ys, 2)
    moves = np.where(rows[y].isna(), "scale(0)", panel.moves(rows[x], rows[y]))
    return panel.draw(
        f"The curve of {up.name} against {across.name}, with a dot at the threshold",
        panel.line(xs, ys, stroke="#777"),
        handle(transform=slider.frames(moves.tolist())),
    )
