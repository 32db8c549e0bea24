"""Grids of small images, with their labels and a model's mistakes."""

import math
import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.path import Path

from .._inputs import check_same_length
from .._labels import ArrayLike, ClassNames, Label, as_labels, name_classes
from .._messages import counted, listing, suggestion
from ..confusions import check_count, number_classes
from .canvas import get_axes, literal
from .mosaic import LINE_SPACING, as_image_rows, draw_tiles, outline, stamp, to_tiles

MAX_IMAGES = 2_000
MAX_ALONG_A_SIDE = 200
ERROR_COLOR = "#c43c00"


def plot_digits(
    images: ArrayLike,
    labels: ArrayLike = None,
    *,
    predictions: ArrayLike = None,
    n_cols: int = 10,
    image_shape: tuple[int, int] | None = None,
    class_names: ClassNames = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw images in a grid, with captions, and frame those that a model got wrong.

    Parameters
    ----------
    images : array-like
        A row of pixels for each square image; an array of shape
        ``(n, height, width)``, with a last axis of 3 for colour; or one image.
        Larger values are darker ink, on one scale for the whole grid. At most
        2,000 images, and 200 along a side of the grid.
    labels : array-like of shape (n_images,), optional
        The true labels, shown as captions. One image may have a bare label.
    predictions : array-like of shape (n_images,), optional
        A model's answers. Where one differs from the label, the image is framed
        and its caption reads "true → predicted".
    n_cols : int, default=10
        The most images in a row.
    image_shape : (int, int), optional
        The height and width, for rows of pixels that do not make a square.
    class_names : mapping or sequence, optional
        A name for each label, or ``target_names`` for the labels 0, 1, 2 and so on.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, a new figure that is sized to fit the grid.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.datasets import load_digits
    >>> from sklearn.naive_bayes import GaussianNB
    >>> X, y = load_digits(return_X_y=True)
    >>> model = GaussianNB().fit(X[30:], y[30:])
    >>> ax = ce.plot_digits(X[:30], y[:30], predictions=model.predict(X[:30]))
    """
    check_count("n_cols", n_cols)
    given = {"labels": labels, "predictions": predictions}
    given = {k: [v] if np.isscalar(v) else v for k, v in given.items() if v is not None}
    given = {name: as_labels(values, name) for name, values in given.items()}
    n_labels = next((len(values) for values in given.values()), None)
    images = as_image_rows(images, image_shape, n_labels)
    n_cols = min(n_cols, len(images))
    n_rows = math.ceil(len(images) / n_cols)
    _check_grid(len(images), n_rows, n_cols)
    check_same_length(images=images, **given)
    tiles = to_tiles(images)
    captions, wrong = _write_captions(given, class_names)

    # Lay the grid out in the images' own pixels. Small grids are drawn bigger.
    height, width = tiles.shape[1:3]
    side = max(height, width)
    inches = np.clip(min(5.6 / n_cols, 5.6 / n_rows), 0.28, 2.2)  # For one image.
    font = side * np.interp(inches, [0.28, 0.56, 2.2], [0.105, 0.135, 0.2]) / inches
    texts = (
        pd.DataFrame({"text": captions, "wrong": wrong})
        .groupby(["text", "wrong"])
        .indices
        if captions
        else {}
    )
    outlines = {key: outline(key[0], bold=key[1]) for key in texts}
    widest = max(
        (2 * np.max(p.vertices[:, 0], initial=0) for p in outlines.values()), default=0
    )
    n_lines = max((text.count("\n") + 1 for text, _ in texts), default=0)
    gap = math.ceil(side / 14)
    cell = (
        np.ceil(
            [max(width, font * (widest + 0.3)), height + font * LINE_SPACING * n_lines]
        ).astype(int)
        + gap
    )
    size = cell * (n_cols, n_rows) + gap
    row, column = np.divmod(np.arange(len(tiles)), n_cols)
    corners = np.c_[column, row] * cell + ((cell[0] - width + gap) // 2, gap)

    figsize = size * inches / side + (0.2, 0.45)
    ax = get_axes(ax, (max(figsize[0], 2.4), figsize[1]))
    draw_tiles(ax, tiles, corners, size)
    for (text, is_wrong), rows in texts.items():
        color = ERROR_COLOR if is_wrong else "0.15"
        places = corners[rows] + (width / 2, height)
        stamp(
            ax,
            outlines[text, is_wrong],
            places,
            font,
            facecolor=color,
            linewidth=0,
            label=text,
        )
    if any(wrong):
        frame = Path(
            [(0, 0), (width, 0), (width, height), (0, height), (0, 0)], closed=True
        )
        stamp(
            ax,
            frame,
            corners[wrong],
            1,
            facecolor="none",
            edgecolor=ERROR_COLOR,
            gid="errors",
        )
    if len(given) == 2:
        key = ", framed: true → predicted" if any(wrong) else ""
        ax.set_xlabel(f"{sum(wrong):,} of {len(tiles):,} wrong{key}", size="small")
    elif "predictions" in given:
        ax.set_xlabel("Captions are predictions", size="small")
    return ax


def _check_grid(n_images: int, n_rows: int, n_cols: int) -> None:
    if n_images > MAX_IMAGES:
        raise ValueError(
            f"images holds {n_images:,} images, and a grid can show at most "
            f"{MAX_IMAGES:,}. Take a slice of them and of their labels, such as "
            "ce.plot_digits(X[:100], y[:100])."
        )
    if max(n_rows, n_cols) > MAX_ALONG_A_SIDE:
        raise ValueError(
            f"The grid would be {n_rows:,} by {n_cols:,} images, and a side can have "
            f"at most {MAX_ALONG_A_SIDE}. Try n_cols={math.isqrt(n_images)}."
        )


def _write_captions(
    given: dict[str, Any], class_names: ClassNames
) -> tuple[list[str], list[bool]]:
    """Write each image's caption, and say whether it reports a mistake."""
    if not given:
        return [], []
    first, *rest = given.values()
    classes, true, predicted = number_classes(
        labels=first, predictions=rest[0] if rest else first
    )
    names = [_wrap(name) for name in name_classes(classes, class_names).values()]
    arrow = "→" if max(map(len, names)) <= 2 else "\n→ "
    captions = [
        names[t] if t == p else f"{names[t]}{arrow}{names[p]}"
        for t, p in zip(true.tolist(), predicted.tolist(), strict=True)
    ]
    return captions, (true != predicted).tolist()


def _wrap(name: str) -> str:
    return textwrap.fill(name, 14, max_lines=3, placeholder="…")


def plot_confused_digits(
    images: ArrayLike,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    classes: tuple[Label, Label],
    n_cols: int = 5,
    image_shape: tuple[int, int] | None = None,
    class_names: ClassNames = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the images behind four cells of a confusion matrix.

    Rows are the two true classes and columns are the two predictions, so the
    mistakes lie off the diagonal, where they are framed. Each block shows its
    first images and says how many there are in all.

    Parameters
    ----------
    images : array-like
        Any number of images, in a form that :func:`plot_digits` takes.
    y_true, y_pred : array-like of shape (n_images,)
        The true labels and the predicted ones.
    classes : pair of labels
        The two classes to compare, such as ``(3, 5)``.
    n_cols : int, default=5
        The images along each side of a block, at most 22.
    image_shape : (int, int), optional
        The height and width, for rows of pixels that do not make a square.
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
    top_confusions : Find the pairs that are worth a look.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.datasets import load_digits
    >>> from sklearn.model_selection import cross_val_predict
    >>> from sklearn.naive_bayes import GaussianNB
    >>> X, y = load_digits(return_X_y=True)
    >>> y_pred = cross_val_predict(GaussianNB(), X, y)
    >>> ax = ce.plot_confused_digits(X, y, y_pred, classes=(1, 8))
    """
    check_count("n_cols", n_cols)
    known, true, predicted = number_classes(y_true=y_true, y_pred=y_pred)
    pair = _check_pair(classes, known)
    images = as_image_rows(images, image_shape, len(true))
    check_same_length(images=images, y_true=true)
    if 4 * n_cols**2 > MAX_IMAGES:
        raise ValueError(
            f"n_cols={n_cols} makes room for {4 * n_cols**2:,} images, and a grid can "
            f"show at most {MAX_IMAGES:,}. Try n_cols=10."
        )
    names = [
        _wrap(name)
        for name in name_classes([known[p] for p in pair], class_names).values()
    ]
    blocks = {
        (i, j): np.flatnonzero((true == pair[i]) & (predicted == pair[j]))
        for i, j in np.ndindex(2, 2)
    }
    tiles = to_tiles(
        images[np.concatenate([rows[: n_cols**2] for rows in blocks.values()])]
    )

    tile = np.array(tiles.shape[2:0:-1])
    block = n_cols * tile
    gap = math.ceil(block.max() / 30)
    font = block.max() / 17
    cell = np.ceil(
        np.maximum(block, (10 * font, 0)) + (gap, gap + LINE_SPACING * font + gap / 2)
    ).astype(int)
    size = 2 * cell + gap
    origins = {
        (i, j): cell * (j, i) + ((cell[0] - block[0] + gap) // 2, gap)
        for i, j in blocks
    }
    row, column = np.divmod(np.arange(n_cols**2), n_cols)
    within = np.c_[column, row] * tile
    corners = np.concatenate(
        [origins[key] + within[: len(rows)] for key, rows in blocks.items()]
    )

    ax = get_axes(ax, tuple(5.2 * size / size.max() + 0.7))
    draw_tiles(ax, tiles, corners, size)
    frame = Path([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)] * block, closed=True)
    for (i, j), rows in blocks.items():
        text = counted(len(rows), "image") if len(rows) else "none"
        if len(rows) > n_cols**2:
            text = f"first {n_cols**2} of {len(rows):,}"
        edge, ink = ("0.7", "0.15") if i == j else (ERROR_COLOR, ERROR_COLOR)
        stamp(
            ax,
            frame,
            [origins[i, j]],
            1,
            facecolor="none",
            edgecolor=edge,
            linewidth=0.8 if i == j else 1.6,
        )
        place = origins[i, j] + block * (0.5, 1) + (0, gap / 4)
        stamp(ax, outline(text), [place], font, facecolor=ink, linewidth=0, label=text)
    middles = np.array([origins[0, 0], origins[1, 1]]) + block / 2
    ax.set_xticks(middles[:, 0], [literal(f"Predicted {name}") for name in names])
    ax.set_yticks(
        middles[:, 1],
        [literal(f"Truly {name}") for name in names],
        rotation=90,
        va="center",
        ma="center",
    )
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    return ax


def _check_pair(classes: Any, known: list[Label]) -> list[int]:
    """Return the places of two different classes among the known ones."""
    pair = (
        list(classes) if np.iterable(classes) and not isinstance(classes, str) else []
    )
    if len(pair) != 2 or pair[0] == pair[1]:
        raise ValueError(
            f"classes must be two different labels, but it is {classes!r:.60}. Pass a "
            f"pair such as classes={tuple(known[:2])!r}; ce.top_confusions lists the "
            "pairs that are confused most."
        )
    for label in pair:
        if label not in known:
            raise ValueError(
                f"The class {listing([label])} is in neither y_true nor y_pred, which "
                f"have {listing(known)}. Choose two of those.{suggestion(label, known)}"
            )
    return [known.index(label) for label in pair]
