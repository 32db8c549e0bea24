"""Many small images drawn as one, with captions that grow and shrink with them."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, AffineDeltaTransform

from .._labels import ArrayLike
from .canvas import literal

PAPER = 245  # Just off white, so that the edge of each image shows.
LINE_SPACING = 1.2


def as_image_rows(
    images: ArrayLike, image_shape: Any, n_labels: int | None
) -> np.ndarray[Any, Any]:
    """View images as ``(n, height, width)``, with a last axis if they have colour."""
    pixels = np.asarray(images)
    shape = pixels.shape
    if pixels.size == 0 or not 1 <= pixels.ndim <= 4:
        raise ValueError(
            f"images has the shape {shape}, so it holds no images. Pass a row of "
            "pixels for each, such as X[:20], and check the step that selected them."
        )
    if image_shape is not None:
        try:
            height, width = image_shape
            if height * width not in (shape[-1], math.prod(shape[-2:])):
                raise ValueError
            return pixels.reshape(-1, height, width)
        except (TypeError, ValueError):
            raise ValueError(
                f"image_shape={image_shape!r} does not fit images of shape {shape}. "
                "Give (height, width), whose product is the pixels in one image."
            ) from None
    if pixels.ndim > 2:
        has_channels = shape[-1] in (1, 3, 4)
        if pixels.ndim == 3:
            is_one = has_channels and n_labels != shape[0] and shape[-1] < shape[1]
            return pixels[None] if is_one else pixels
        if has_channels:
            return pixels
        raise ValueError(
            f"images has the shape {shape}, but colour must come last, as in "
            "(n, height, width, 3). Move it there with np.moveaxis(images, 1, -1)."
        )
    side = math.isqrt(shape[-1])
    is_square = side * side == shape[-1]
    if pixels.ndim == 2 and shape[0] > 1:
        # Four or nine columns are more likely one small image than 2 x 2 thumbnails.
        looks_like_one = shape[0] == shape[1] and not (is_square and side >= 8)
        if (
            (n_labels == 1 and not is_square)
            or (looks_like_one and n_labels != shape[0])
            or (n_labels == 1 and shape[0] == shape[1])
        ):
            return pixels[None]
    if is_square:
        return pixels.reshape(-1, side, side)
    hint = (
        " Is a label column still among them?" if side * side == shape[-1] - 1 else ""
    )
    raise ValueError(
        f"Each row of images has {shape[-1]:,} values, which do not make a square."
        f"{hint} For images that are not square, pass image_shape=(height, width)."
    )


def to_tiles(images: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """Turn images into RGB bytes on one scale. Grey values are ink on paper."""
    try:
        values = images.astype(np.float32)
    except (TypeError, ValueError):
        raise TypeError(
            "images must hold only numbers, the pixels, but some values are not. "
            "Drop any column of names or labels, and pass it as the labels."
        ) from None
    low, high = values.min(initial=0), values.max(initial=0)
    if not np.isfinite([low, high]).all():
        raise ValueError(
            "images has missing or infinite pixels, which have no shade. Replace "
            "them, for example with np.nan_to_num(images)."
        )
    values = (values - low).reshape(*values.shape[:3], math.prod(values.shape[3:]))
    if values.shape[3] == 1:
        return (PAPER - values * (PAPER / (high - low or 1))).astype(np.uint8)
    return (values[..., :3] * (255 / (high - low or 1))).astype(np.uint8)


def draw_tiles(ax: Axes, tiles: ArrayLike, corners: ArrayLike, size: ArrayLike) -> None:
    """Paste each tile at its top left corner on one sheet, and show the sheet.

    One image is far quicker to draw than an Axes for each. Units are its pixels.
    """
    width, height = size
    sheet = np.full((height, width, 4), 255, np.uint8)
    tile_height, tile_width = tiles.shape[1:3]
    for tile, (x, y) in zip(tiles, corners.tolist(), strict=True):
        sheet[y : y + tile_height, x : x + tile_width, :3] = tile
    ax.imshow(sheet, extent=(0, width, height, 0), aspect="equal")
    ax.set(xticks=[], yticks=[], frame_on=False)


def outline(text: str, *, bold: bool = False) -> Path:
    """Trace text in a font of size 1, centred, hanging from 0 with y running down."""
    font = FontProperties(weight="bold" if bold else "normal")
    lines = []
    for number, line in enumerate(text.split("\n")):
        if line.strip():
            path = TextPath((0, 0), literal(line), size=1, prop=font)
            x = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY, 0]
            move = (-(x.min() + x.max()) / 2, 0.95 + number * LINE_SPACING)
            lines.append(path.transformed(Affine2D().scale(1, -1).translate(*move)))
    return Path.make_compound_path(*lines)


def stamp(ax: Axes, path: Path, places: ArrayLike, scale: float, **style: Any) -> None:
    """Draw one outline at many places: much quicker than a Text for each."""
    stamps = PathCollection(
        [path],
        offsets=places,
        offset_transform=ax.transData,
        transform=Affine2D().scale(scale) + AffineDeltaTransform(ax.transData),
        in_layout=False,
        clip_on=False,
        **style,
    )
    ax.add_collection(stamps, autolim=False)
