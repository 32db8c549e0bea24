"""The layers under the points: regions, borders, shades, margins and their bar."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray
from scipy.spatial import KDTree
from sklearn.svm import LinearSVC

from .._labels import Label
from ..regions.features import Floats, as_table
from ..regions.plane import Plane
from ..regions.surfaces import leads, probabilities
from ..regions.svm import SVMS
from .canvas import ink, literal, wrapped
from .colors import ClassStyle
from .margins import reserve, room

# How much of a class's colour a region gets. Its points must still stand out.
TINT = 0.18
DEEPEST = 0.45
METHODS = {"probability": "predict_proba", "score": "decision_function"}


def draw_regions(
    ax: Axes, xs: Floats, ys: Floats, codes: NDArray[Any], styles: list[ClassStyle]
) -> None:
    """Fill each grid point's cell with a tint of its class."""
    tints = _tint(ax, to_rgba_array([style.color for style in styles]), TINT)
    _show(ax, xs, ys, _as_bytes(tints).take(codes, axis=0))


def draw_borders(ax: Axes, xs: Floats, ys: Floats, codes: NDArray[Any]) -> Line2D:
    """Draw a line between any two neighbouring cells that differ in class."""
    i, j = np.divmod(np.flatnonzero(codes[:, :-1] != codes[:, 1:]), len(xs) - 1)
    k, m = np.divmod(np.flatnonzero(codes[:-1] != codes[1:]), len(xs))
    # Each stroke joins two cell corners, here written as row + column * 1j.
    upright, level = i + 1j * (j + 0.5), k + 0.5 + 1j * m
    ends = np.r_[upright - 0.5, level - 0.5j, upright + 0.5, level + 0.5j]
    middles = np.r_[upright, level, upright, level]
    # Move each corner to the mean of the middles that meet there: no more staircase.
    corner = pd.factorize(ends.real * 2 * len(xs) + ends.imag)[0]
    totals = np.bincount(corner, middles.real) + 1j * np.bincount(corner, middles.imag)
    starts, stops = np.split((totals / np.bincount(corner))[corner], 2)
    path = np.c_[starts, stops, starts * np.nan].ravel()  # A NaN lifts the pen.
    line = Line2D(
        xs[0] + path.imag * (xs[1] - xs[0]),
        ys[0] + path.real * (ys[1] - ys[0]),
        color=ink(),
        alpha=0.6,
        linewidth=0.6,
        snap=False,
        zorder=1.5,
    )
    return ax.add_line(line)


def find_shades(plane: Plane, xs: Floats, ys: Floats, shade: str) -> Floats:
    """Compute how strongly the model favours each class across the grid."""
    if not hasattr(plane.model, METHODS[shade]):
        offered = [name for name in METHODS if hasattr(plane.model, METHODS[name])]
        raise ValueError(
            f"shade={shade!r} needs {METHODS[shade]}, and this "
            f"{type(plane.classifier).__name__} has none. "
            f"Use shade={[*offered, 'class'][0]!r}."
        )
    if len(getattr(plane.model, "classes_", [])) < 2:
        raise ValueError(
            f"shade={shade!r} compares classes, but model.classes_ does not list two "
            "or more. Fit the model on rows of several classes, or use shade='class'."
        )
    return (probabilities if shade == "probability" else leads)(plane, xs, ys)


def draw_shades(
    ax: Axes,
    xs: Floats,
    ys: Floats,
    shades: Floats,
    shade: str,
    styles: dict[Label, ClassStyle],
    pos_label: Label,
) -> None:
    """Shade the grid in the classes' colours, and add the bar that explains them."""
    stride = len(xs) // len(shades)
    xs, ys = xs[::stride], ys[::stride]
    colors = to_rgba_array([style.color for style in styles.values()])
    # A few far corners must not leave the rest of the picture pale.
    top = 1.0 if shade == "probability" else np.percentile(shades.max(axis=2), 95) or 1
    if len(styles) == 2 or pos_label is not None:
        named = 1 if pos_label is None else list(styles).index(pos_label)
        rest = colors[1 - named] if len(styles) == 2 else to_rgba("grey")
        ends = np.array([rest, rest, colors[named]])
        ramp = _tint(ax, ends, np.c_[[DEEPEST, 0, DEEPEST]])
        cmap = LinearSegmentedColormap.from_list("classes", ramp, N=255)
        norm = Normalize(0 if shade == "probability" else -top, top)
        scale = _show(ax, xs, ys, shades[..., named], cmap=cmap, norm=norm)
        title = "probability of" if shade == "probability" else "score for"
        if shade == "score" and len(styles) > 2:
            title = "lead in score for"
        title += f" {list(styles.values())[named].name}"
        _add_bar(ax, scale, title, "both" if shade == "score" else "neither")
        return
    norm = Normalize(1 / len(styles) if shade == "probability" else 0, top, clip=True)
    ramps = _as_bytes(_tint(ax, colors, np.linspace(0, DEEPEST, 256)[:, None, None]))
    depth = np.rint(255 * np.asarray(norm(shades.max(axis=2)))).astype(int)
    _show(ax, xs, ys, ramps[depth, shades.argmax(axis=2)])
    title = "highest probability" if shade == "probability" else "lead in score"
    bar = _add_bar(ax, ScalarMappable(norm, "Greys"), title, "neither")
    bar.imshow(
        ramps,
        extent=(0, 1, *bar.get_ylim()),
        origin="lower",
        aspect="auto",
        interpolation="nearest",
        zorder=2,
    )


def draw_margins(
    ax: Axes,
    plane: Plane,
    xs: Floats,
    ys: Floats,
    shades: Floats,
    shade: str,
    border: Line2D,
    classes: NDArray[Any],
    codes: NDArray[Any],
) -> list[tuple[Any, str]]:
    """Draw the lines that go with a shade, and return their legend entries."""
    stride = len(xs) // len(shades)
    is_binary, level = shades.shape[2] == 2, 0.5 if shade == "probability" else 0
    border.set(alpha=1, linewidth=0.9)
    entries = [(border, "decision boundary")]

    def dashed(heights: Floats, levels: list[float], text: str) -> None:
        levels = [at for at in levels if heights.min() < at < heights.max()]
        if levels:
            style: dict[str, Any] = {
                "linewidths": 0.9,
                "linestyles": "--",
                "colors": [ink()],
            }
            ax.contour(xs[::stride], ys[::stride], heights, levels, zorder=1.5, **style)
            entries.append((Line2D([], [], color=ink(), lw=0.9, ls="--"), text))

    if is_binary:
        # A model with a tuned threshold does not change its mind at 0.5.
        second = (classes == plane.model.classes_[1])[codes[::stride, ::stride]]
        beyond = np.where(second, level - shades[..., 1], shades[..., 1] - level)
        if np.mean(beyond > 1e-9) < 0.002:
            entries = [(border, f"{shade} {level}")]
        else:
            dashed(shades[..., 1], [level], f"{shade} {level}")
    if (
        shade == "score"
        and is_binary
        and isinstance(plane.classifier, (*SVMS, LinearSVC))
    ):
        dashed(shades[..., 1], [-1, 1], "margin (score ±1)")
    elif shade == "score" and isinstance(plane.classifier, SVMS):
        dashed(shades.max(axis=2), [1], "margin (lead of 1)")
    return entries if np.ptp(codes) else entries[1:]  # One region has no border.


def support_rows(plane: Plane) -> NDArray[np.intp]:
    """Find the rows that are support vectors. They need not be the training rows."""
    if not isinstance(plane.classifier, SVMS):
        return np.array([], dtype=np.intp)
    vectors = as_table(plane.classifier.support_vectors_).to_numpy(float)
    rows = as_table(plane.transform(plane.accepted(plane.table))).to_numpy(float)
    gaps, nearest = map(np.asarray, KDTree(rows).query(vectors))
    return np.unique(nearest[gaps <= 1e-6 * np.ptp(rows, axis=0).max()])


def _tint(ax: Axes, colors: Floats, strength: Any) -> Floats:
    """Mix colours into the background of the Axes."""
    *background, opacity = to_rgba(ax.get_facecolor())
    paper = np.r_[background, 1] if opacity else np.ones(4)
    return np.asarray(paper + strength * (colors - paper))


def _as_bytes(colors: Floats) -> NDArray[np.uint8]:
    return np.rint(255 * colors).astype(np.uint8)


def _show(ax: Axes, xs: Floats, ys: Floats, image: NDArray[Any], **scale: Any) -> Any:
    """Show an image with one pixel centred on each grid point, and no blending."""
    dx, dy = (xs[1] - xs[0]) / 2, (ys[1] - ys[0]) / 2
    return ax.imshow(
        image,
        extent=(xs[0] - dx, xs[-1] + dx, ys[0] - dy, ys[-1] + dy),
        origin="lower",
        aspect=ax.get_aspect(),
        interpolation="nearest",
        **scale,
    )


def _add_bar(ax: Axes, scale: ScalarMappable, title: str, extend: str) -> Axes:
    title = wrapped(literal(title), 0.7 * room(ax)[1], "small")
    reserve(ax, right=40 + 10 * len(title.splitlines()))
    bar = ax.inset_axes((1.03, 0, 0.045, 1))
    ticks = MaxNLocator("auto", steps=[1, 2, 5, 10])
    colorbar = ax.figure.colorbar(scale, cax=bar, extend=extend, ticks=ticks)
    colorbar.set_label(title, size="small")
    bar.tick_params(labelsize="small")
    return bar
