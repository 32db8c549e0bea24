"""Images, in the many shapes that people hold them in, turned into tiles."""

import math
from typing import Any, TypeAlias

import numpy as np

from .._labels import ArrayLike

Pixels: TypeAlias = np.ndarray[Any, Any]

MAX_IMAGES = 2_000
MAX_PIXELS = 50_000_000
PAPER = 245  # Just off white, so that the edge of each image shows.
DIGIT_SIZES = (8 * 8, 28 * 28)


def as_images(images: ArrayLike, image_shape: Any, n_labels: int | None) -> Pixels:
    """View images as ``(n, height, width)``, with a last axis if they have colour."""
    try:
        pixels = np.asarray(images)
    except ValueError:
        raise ValueError(
            "The images differ in size, and a grid needs them all alike. Crop or "
            "resize them, or draw them one at a time."
        ) from None
    shape = pixels.shape
    if pixels.size == 0 or not 1 <= pixels.ndim <= 4:
        raise ValueError(
            f"images is a {type(images).__name__} of shape {shape}, which holds no "
            "images. Pass a dense array with a row of pixels for each, such as X[:20]."
        )
    if image_shape is not None:
        return _reshape(pixels, image_shape)
    if _is_one_image(shape, n_labels):
        return pixels[None]
    if pixels.ndim == 4 and shape[3] not in (1, 3, 4):
        raise ValueError(
            f"images has the shape {shape}, but colour must come last, as in "
            "(n, height, width, 3). Move it there with np.moveaxis(images, 1, -1)."
        )
    if pixels.ndim > 2:
        return pixels
    side = math.isqrt(shape[-1])
    if side < 2 or side**2 != shape[-1]:
        extra = " Is the label among them?" if side**2 == shape[-1] - 1 else ""
        raise ValueError(
            f"images has the shape {shape}, and a row of {shape[-1]:,} pixels does not "
            f"make a square.{extra} If the images are not square, pass "
            "image_shape=(height, width)."
        )
    return pixels.reshape(-1, side, side)


def _is_one_image(shape: tuple[int, ...], n_labels: int | None) -> bool:
    """Tell the rows of one image from a stack of images, where it could be either."""
    if len(shape) not in (2, 3) or shape[0] in (1, n_labels):
        return False
    if len(shape) == 3:
        return shape[2] in (1, 3, 4) and shape[2] < shape[1]
    if shape[1] in DIGIT_SIZES:
        return n_labels == 1 and shape[0] == shape[1]
    return n_labels == 1 or shape[0] == shape[1]


def _reshape(pixels: Pixels, image_shape: Any) -> Pixels:
    if np.shape(image_shape) == (2,):
        height, width = image_shape
        fits = (
            height * width == pixels.shape[-1] or (height, width) == pixels.shape[-2:]
        )
        if fits and height > 0 and np.asarray(image_shape).dtype.kind in "iu":
            return pixels.reshape(-1, height, width)
    raise ValueError(
        f"image_shape={image_shape!r} does not fit images of shape {pixels.shape}. "
        "Give (height, width): two whole numbers whose product is the length of a row."
    )


def to_tiles(images: Pixels) -> Pixels:
    """Turn images into bytes of brightness on one scale, with a last axis for colour.

    Grey values are taken as ink, so the largest is black.
    """
    n_pixels = math.prod(images.shape[:3])
    if len(images) > MAX_IMAGES or n_pixels > MAX_PIXELS:
        raise ValueError(
            f"These are {len(images):,} images with {n_pixels:,} pixels in all, and a "
            f"grid can show at most {MAX_IMAGES:,} images and {MAX_PIXELS:,} pixels. "
            "Take a slice of them and of their labels, such as X[:100] and y[:100]."
        )
    try:
        values = images.astype(np.float32)
    except (TypeError, ValueError):
        raise TypeError(
            "images must hold only numbers, the pixels, but some values are not. "
            "Drop any column of names or labels, and pass it as the labels."
        ) from None
    values = values[..., None] if values.ndim == 3 else values[..., :3]
    low, high = values.min(initial=0), values.max(initial=0)
    if not np.isfinite([low, high]).all():
        raise ValueError(
            "images has missing or infinite pixels, which have no shade. Replace "
            "them, for example with np.nan_to_num(images)."
        )
    shares = (values - low) / (high - low or 1)
    tiles: Pixels = PAPER * (1 - shares) if values.shape[3] == 1 else 255 * shares
    return tiles.round().astype(np.uint8)
