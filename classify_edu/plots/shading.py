"""The layers under the points: regions, borders, shades, margins and their bar."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba, to_rgba_array
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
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
_CRISP: dict[str, Any] = {"origin": "lower", "interpolation": "nearest"}


class Shades(NamedTuple):
    """How strongly a model favours each class: ``values[i, j, class]`` on a grid."""

    kind: str  # "probability" or "score"
    xs: Floats
    ys: Floats
    values: Floats


def draw_regions(
    ax: Axes, xs: Floats, ys: Floats, codes: NDArray[Any], styles: list[ClassStyle]
) -> None:
    """Fill each grid point's cell with a tint of its class."""
    # One rectangle for each run of a class along a row draws faster than an image.
    starts = np.flatnonzero(np.c_[codes[:, 0] >= 0, codes[:, 1:] != codes[:, :-1]])
    row, left = np.divmod(starts, len(xs))
    right = left + np.diff(starts, append=codes.size)
    x = _edges(xs)[np.c_[left, right, right, left]]
    y = _edges(ys)[np.c_[row, row, row + 1, row + 1]]
    runs, owners = np.dstack([x, y]), codes.take(starts)
    for code in np.unique(owners):
        path = Path.make_compound_path_from_polys(runs[owners == code])
        tint = _tint(ax, np.array(to_rgba(styles[code].color)), TINT)
        region = PathPatch(path, fc=tint, ec="none", lw=0, snap=True, zorder=0)
        ax.add_artist(region).set(gid="region", in_layout=False)


def draw_borders(ax: Axes, xs: Floats, ys: Floats, codes: NDArray[Any]) -> Line2D:
    """Draw a line between any two neighbouring cells that differ in class."""
    # Number the corners of the cells row by row. Each stroke joins two of them.
    width = len(xs) + 1
    j, i = np.divmod(np.flatnonzero((codes[:, :-1] != codes[:, 1:]).T), len(ys))
    k, m = np.divmod(np.flatnonzero(codes[:-1] != codes[1:]), len(xs))
    upright, level = i * width + j + 1, (k + 1) * width + m
    ends = np.r_[upright, level, upright + width, level + 1]
    corner = pd.factorize(ends)[0]
    starts, stops = np.split(corner, 2)
    # Lift the pen (-1, drawn as NaN), unless a stroke continues the last one.
    is_new = starts != np.r_[-1, stops][:-1]
    steps = np.c_[np.full_like(starts, -1), starts, stops]
    route = steps[np.c_[is_new, is_new, np.ones_like(is_new)]]
    line = []
    for along in _edges(xs)[ends % width], _edges(ys)[ends // width]:
        # Move each corner to the mean middle of its strokes: no more staircase.
        middles = np.tile(along.reshape(2, -1).mean(axis=0), 2)
        smooth = np.bincount(corner, middles) / np.bincount(corner)
        line.append(np.r_[smooth, np.nan][route])
    return ax.plot(*line, c=ink(), ls="-", alpha=0.6, lw=0.6, snap=False, zorder=1.5)[0]


def find_shades(plane: Plane, xs: Floats, ys: Floats, shade: str) -> Shades:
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
    values = (probabilities if shade == "probability" else leads)(plane, xs, ys)
    stride = len(ys) // len(values)
    return Shades(shade, xs[::stride], ys[::stride], values)


def draw_shades(
    ax: Axes, shades: Shades, styles: dict[Label, ClassStyle], pos_label: Label
) -> None:
    """Shade the grid in the classes' colours, and add the bar that explains them."""
    colors = to_rgba_array([style.color for style in styles.values()])
    is_score, best = shades.kind == "score", shades.values.max(axis=2)
    # A few far corners must not leave the rest of the picture pale.
    top = (np.percentile(best, 95) or 1) if is_score else 1
    score = "score" if len(styles) == 2 else "lead in score"
    if len(styles) == 2 or pos_label is not None:
        named = 1 if pos_label is None else list(styles).index(pos_label)
        rest = colors[1 - named] if len(styles) == 2 else to_rgba("grey")
        ends = np.array([rest, rest, colors[named]])
        ramp = _tint(ax, ends, np.c_[[DEEPEST, 0, DEEPEST]])
        cmap = LinearSegmentedColormap.from_list("classes", ramp, N=255)
        norm = Normalize(-top if is_score else 0, top)
        scale = _show(ax, shades, shades.values[..., named], cmap=cmap, norm=norm)
        name = list(styles.values())[named].name
        title = f"{score} for {name}" if is_score else f"probability of {name}"
        _add_bar(ax, scale, title, "both" if is_score else "neither")
        return
    norm = Normalize(0 if is_score else 1 / len(styles), top, clip=True)
    ramps = _tint(ax, colors, np.linspace(0, DEEPEST, 256)[:, None, None])
    ramps = np.rint(255 * ramps).astype(np.uint8)
    depth = np.rint(255 * np.asarray(norm(best))).astype(int)
    _show(ax, shades, ramps[depth, shades.values.argmax(axis=2)])
    title = score if is_score else "highest probability"
    bar = _add_bar(ax, ScalarMappable(norm, "Greys"), title, "neither")
    bar.imshow(ramps, extent=(0, 1, *bar.get_ylim()), aspect="auto", zorder=2, **_CRISP)


def draw_margins(
    ax: Axes, plane: Plane, shades: Shades, border: Line2D, labels: NDArray[Any]
) -> list[tuple[Any, str]]:
    """Draw the lines that go with a shade, and return their legend entries."""
    kind, xs, ys, values = shades
    border.set(alpha=1, linewidth=0.9)
    entries = [(border, "decision boundary")]

    def dashed(heights: Floats, levels: list[float], text: str) -> None:
        levels = [at for at in levels if heights.min() < at < heights.max()]
        if levels:
            lines = ax.contour(xs, ys, heights, levels, colors=[ink()], zorder=1.5)
            lines.set(linewidth=0.9, linestyle="--")
            entries.append((Line2D([], [], color=ink(), lw=0.9, ls="--"), text))

    if values.shape[2] == 2:
        heights, level = values[..., 1], 0 if kind == "score" else 0.5
        # A model with a tuned threshold does not change its mind at 0.5.
        stride = len(labels) // len(ys)
        is_second = labels[::stride, ::stride] == plane.model.classes_[1]
        if np.mean(np.where(is_second, -1, 1) * (heights - level) > 1e-9) < 0.002:
            entries = [(border, f"{kind} {level}")]
        else:
            dashed(heights, [level], f"{kind} {level}")
        if kind == "score" and isinstance(plane.classifier, (*SVMS, LinearSVC)):
            dashed(heights, [-1, 1], "margin (score ±1)")
    elif kind == "score" and isinstance(plane.classifier, SVMS):
        dashed(values.max(axis=2), [1], "margin (lead of 1)")
    return entries if np.size(border.get_xdata()) else entries[1:]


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


def _edges(centres: Floats) -> Floats:
    """Give the limits of the cells that lie around evenly spaced grid points."""
    half = (centres[1] - centres[0]) / 2
    return np.append(centres - half, centres[-1] + half)


def _show(ax: Axes, shades: Shades, image: NDArray[Any], **scale: Any) -> AxesImage:
    """Show an image with one pixel centred on each grid point."""
    extent = (*_edges(shades.xs)[[0, -1]], *_edges(shades.ys)[[0, -1]])
    return ax.imshow(image, extent=extent, aspect=ax.get_aspect(), **_CRISP, **scale)


def _add_bar(ax: Axes, scale: ScalarMappable, title: str, extend: str) -> Axes:
    title = wrapped(literal(title), 0.7 * room(ax)[1], "small")
    reserve(ax, right=40 + 10 * len(title.splitlines()))
    bar = ax.inset_axes((1.03, 0, 0.045, 1))
    ticks = MaxNLocator("auto", steps=[1, 2, 5, 10])
    colorbar = ax.figure.colorbar(scale, cax=bar, extend=extend, ticks=ticks)
    colorbar.set_label(title, size="small")
    bar.tick_params(labelsize="small")
    return bar
