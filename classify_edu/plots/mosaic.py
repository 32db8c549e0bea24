"""Many small images drawn as one, with captions that grow and shrink with them.

An Axes for each image and a Text for each caption would be slow. So the images
are pasted on one sheet, and the captions are traced as one set of shapes. Lengths
here are (across, down) pairs, in the images' own pixels.
"""

import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, AffineDeltaTransform

from .._labels import ArrayLike
from .._messages import warn
from .canvas import get_axes, literal
from .images import Pixels

ERROR_COLOR = "#c43c00"
LINE_SPACING = 1.2
SMALLEST_FONT = 8.5  # In dots on the screen. A numeral is then over 6 dots tall.
DOTS_PER_INCH = 100


def draw_mosaic(
    tiles: Pixels, captions: list[str], wrong: list[bool], n_cols: int, ax: Axes | None
) -> tuple[Axes, Pixels]:
    """Draw captioned tiles and frame the wrong ones. Also return their centres."""
    tile = np.array(tiles.shape[2:0:-1])
    grid = np.array([n_cols, math.ceil(len(tiles) / n_cols)])
    keys = list(zip(captions, wrong, strict=True))
    outlines = {key: outline(key[0], bold=key[1]) for key in set(keys)}
    points = np.vstack([(0, 0), *(path.vertices for path in outlines.values())])
    n_lines = max((text.count("\n") + 1 for text in captions), default=0)
    caption = np.array([2 * points[:, 0].max() + 0.3, LINE_SPACING * n_lines])

    smoothing = "antialiased"
    if ax is None:
        zoom = _comfortable_zoom(tile.max(), grid.max())
        smoothing = "nearest" if zoom >= 2 else smoothing
        font = _font_size(tile.max(), zoom)
        cell, size = _measure(tile, font * caption, grid)
        ax = _make_axes(size * zoom / DOTS_PER_INCH)
    else:
        shares = get_axes(ax).get_position(original=True).size
        room = np.multiply(shares, ax.figure.bbox.size)
        font = _font_to_fit(room, tile, caption, grid) if captions else 0
        cell, size = _measure(tile, font * caption, grid)

    gap = size - cell * grid
    rows, columns = np.divmod(np.arange(len(tiles)), n_cols)
    corners = np.c_[columns, rows] * cell + ((cell[0] + gap[0] - tile[0]) // 2, gap[1])
    sheet = np.full((size[1], size[0], 4), 255, np.uint8)
    for image, (x, y) in zip(tiles, corners.tolist(), strict=True):
        sheet[y : y + tile[1], x : x + tile[0], :3] = image
    extent = (0, size[0], size[1], 0)
    ax.imshow(sheet, extent=extent, origin="upper", interpolation=smoothing)
    ax.set(xticks=[], yticks=[], frame_on=False, aspect="equal")
    if captions:
        inks = np.where(wrong, ERROR_COLOR, "#262626")
        shapes, places = [outlines[key] for key in keys], corners + tile * (0.5, 1)
        _stamp(ax, shapes, places, font, facecolor=inks, linewidth=0, gid="captions")
    if any(wrong):
        frame = Path.unit_rectangle().transformed(Affine2D().scale(*tile))
        style = {"facecolor": "none", "edgecolor": ERROR_COLOR, "linewidth": 1.2}
        _stamp(ax, [frame], corners[wrong], 1, gid="errors", **style)
    return ax, corners + tile / 2


def outline(text: str, *, bold: bool = False) -> Path:
    """Trace text in a font of size 1, centred, hanging from 0 with y running down."""
    font = FontProperties(weight="bold" if bold else "normal")
    lines = []
    for number, line in enumerate(text.split("\n")):
        if line.strip():
            path = TextPath((0, 0), literal(line), size=1, prop=font)
            x = np.asarray(path.vertices)[np.not_equal(path.codes, Path.CLOSEPOLY), 0]
            move = -(x.min() + x.max()) / 2, 1 + number * LINE_SPACING
            lines.append(path.transformed(Affine2D().scale(1, -1).translate(*move)))
    return Path.make_compound_path(*lines)


def _measure(tile: Pixels, caption: Pixels, grid: Pixels) -> tuple[Pixels, Pixels]:
    """Return the size of one cell (a tile, its caption and a gap) and of the sheet."""
    gap = math.ceil(tile.max() / 20)
    cell = np.ceil([max(tile[0], caption[0]), tile[1] + caption[1]]).astype(int) + gap
    return cell, cell * grid + gap


def _comfortable_zoom(side: int, n_along: int) -> float:
    """Choose the dots per pixel. A whole number keeps the pixels square and sharp."""
    dots = np.clip(560 / n_along, 56, 224) if n_along <= 16 else 28
    return float(dots // side or dots / side)


def _font_size(side: int, zoom: float) -> float:
    """Let the captions grow with the images, but far more slowly."""
    return float(np.interp(side * zoom, [28, 56, 224], [10.5, 13.5, 16]) / zoom)


def _font_to_fit(room: Pixels, tile: Pixels, caption: Pixels, grid: Pixels) -> float:
    """Find a legible font for an Axes of fixed size, at the images' expense."""
    font = _font_size(tile.max(), min(room / (tile * grid)))
    for larger in np.minimum(font * np.geomspace(1, 2, 8), 0.7 * tile.max()):
        _, size = _measure(tile, larger * caption, grid)
        if larger * min(room / size) >= SMALLEST_FONT:
            return float(larger)
    warn(
        "ax is too small for this many captions to be read. Make the figure larger, "
        "draw fewer images, or leave ax out to get a figure that fits."
    )
    return min(font, float(tile.max()) / 2)


def _make_axes(inches: Pixels) -> Axes:
    """Make an Axes of just this size, with room for a title and a line beneath."""
    figsize = np.array([max(inches[0] + 0.2, 3.0), inches[1] + 0.7])
    left, bottom = (figsize - inches) / 2 / figsize
    margins = {"left": left, "right": 1 - left, "bottom": bottom, "top": 1 - bottom}
    return plt.subplots(figsize=tuple(figsize), gridspec_kw=margins)[1]


def _stamp(
    ax: Axes, shapes: list[Path], places: ArrayLike, scale: float, **style: Any
) -> None:
    """Draw shapes, measured like the sheet, at the given places on it."""
    without_shift = AffineDeltaTransform(ax.transData)  # type: ignore[arg-type]
    stamps = PathCollection(
        shapes,
        offsets=places,
        offset_transform=ax.transData,
        transform=Affine2D().scale(scale) + without_shift,
        in_layout=False,
        **style,
    )
    ax.add_collection(stamps, autolim=False)
