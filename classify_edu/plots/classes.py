"""Points by class: the picture that the others in the plane are drawn on."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D
from matplotlib.ticker import AutoLocator

from .._inputs import check_same_length
from .._labels import ArrayLike, ClassNames, Label, as_labels
from ..regions.features import (
    Floats,
    as_table,
    choose_features,
    coordinates,
    feature_name,
)
from .canvas import add_legend, check_axes, ink, literal, wrapped
from .colors import ClassStyle, Colors, class_styles
from .margins import room

# Thin shapes need a larger area to look as heavy as a dot.
_WEIGHT = {"X": 1.3, "P": 1.3, "*": 2.4, "s": 0.85, "D": 0.75, "p": 1.3}


def plot_classes(
    X: ArrayLike,
    y: ArrayLike,
    *,
    features: Any = None,
    colors: Colors = None,
    class_names: ClassNames = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each row as a point, with a colour and a marker for its class.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features)
        The rows. Column names become the axis labels. A single feature is drawn on
        a number line, with equal values stacked. With two, rows that agree in both
        are drawn on top of one another.
    y : array-like of shape (n_samples,)
        The class of each row. There may be up to 100 classes.
    features : pair of str or int, optional
        The names or positions of the horizontal and the vertical feature. Needed
        when there are more than two.
    colors : dict or list, optional
        A colour for each label, or a list in class order. The default is
        :func:`class_colors`.
    class_names : dict or list, optional
        The name to show for each label. A list names the labels 0, 1, 2 and so on.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Examples
    --------
    >>> import classify_edu as ce
    >>> X, y = ce.load_banknotes(return_X_y=True)
    >>> ax = ce.plot_classes(X, y, features=["Bottom", "Diagonal"])
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['counterfeit', 'genuine']
    """
    table, labels = as_table(X), as_labels(y)
    check_same_length(X=table, y=labels)
    chosen = choose_features(table, features)
    points = coordinates(table, chosen)
    styles = class_styles(labels, colors=colors, class_names=class_names)

    ax = plane_axes(ax, styles, len(chosen))
    draw_points(ax, place(points), labels, styles)
    name_axes(ax, table, chosen)
    add_legend(ax, class_keys(styles), extend=True)
    return ax


def plane_axes(
    ax: Axes | None, styles: dict[Label, ClassStyle], n_features: int = 2
) -> Axes:
    """Return ``ax``, or a new Axes that suits a plane or a number line."""
    check_axes(ax)
    if ax is None:
        width, height = plt.rcParams["figure.figsize"]
        height = height if n_features == 2 else height / 1.8
        # A long legend gets extra height, so that it need not squeeze the picture.
        letters = sum(len(style.name) + 6 for style in styles.values())
        height += min(letters // 90, 20) / 4
        # Fixed margins, in inches, take half the time of an automatic layout. The
        # legend makes its own room at the bottom.
        figure, ax = plt.subplots(figsize=(width, height))
        figure.subplots_adjust(
            0.9 / width, 0.12 / height, 1 - 0.3 / width, 1 - 0.45 / height
        )
    return ax


def place(points: Floats) -> Floats:
    """Give one feature a height as well: 0, 1, 2 and so on for equal values."""
    if points.shape[1] == 2:
        return points
    values = pd.Series(points[:, 0])
    return np.column_stack([values, values.groupby(values).cumcount()])


def name_axes(ax: Axes, table: pd.DataFrame, chosen: list[int]) -> None:
    """Label the axes. With a single feature, leave only a number line."""
    width, height = room(ax)
    lengths = {ax.xaxis: width, ax.yaxis: 0.7 * height}
    for (axis, length), position in zip(lengths.items(), chosen, strict=False):
        name = literal(feature_name(table, position))
        axis.set_label_text(wrapped(name, max(length, 110), axis.label.get_fontsize()))
        if isinstance(ticks := axis.get_major_locator(), AutoLocator):
            ticks.set_params(steps=[1, 2, 5, 10])  # Not 2.5, which needs longer labels.
    if len(chosen) == 2:
        return
    top = max(ax.dataLim.y1 + 1, 4)
    ax.set(yticks=[], ylim=(-0.12 * top, top))
    ax.spines[["left", "right", "top"]].set_visible(False)


def draw_points(
    ax: Axes, points: Floats, labels: "pd.Series[Any]", styles: dict[Label, ClassStyle]
) -> float:
    """Scatter the points of each class. Return the marker area that suited them."""
    area = float(np.clip(1.8 * np.sqrt(np.prod(room(ax)) / len(points)), 5, 48))
    codes, present = pd.factorize(labels)
    code_of = {label: code for code, label in enumerate(present.tolist())}
    for label, style in styles.items():
        if label in code_of:
            members = points[codes == code_of[label]]
            ax.scatter(
                members[:, 0],
                members[:, 1],
                s=area * _WEIGHT.get(style.marker, 1),
                color=style.color,
                marker=style.marker,
                edgecolors="white",
                linewidths=area / 90 if area > 15 else 0,
                label=literal(style.name),
                zorder=3 - len(members) / len(points),  # Rare classes go on top.
            )
    return area


def outline(ax: Axes, points: Floats, area: float, marker: str = "o") -> PathCollection:
    """Draw a ring, or another hollow shape, round points of the given area."""
    return ax.scatter(
        points[:, 0],
        points[:, 1],
        s=2.6 * area + 8,
        marker=marker,
        facecolors=[(0, 0, 0, 0)],
        edgecolors=ink(),
        linewidths=0.25 + area / 65,
        zorder=3,
    )


def key(marker: str, face: str = "none", edge: str = "none") -> Line2D:
    """Make a legend marker that stays readable however small the points are."""
    size = 7 * _WEIGHT.get(marker, 1) ** 0.5
    return Line2D([], [], ls="none", marker=marker, ms=size, mfc=face, mec=edge)


def class_keys(styles: dict[Label, ClassStyle]) -> list[tuple[Any, str]]:
    """List the legend entry of each class."""
    return [(key(style.marker, style.color), style.name) for style in styles.values()]
