"""Grids of small images, with their labels and a model's mistakes."""

import math
import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .._inputs import check_same_length
from .._labels import ArrayLike, ClassNames, Label, as_labels, is_list, name_classes
from .._messages import check_count, counted, listing, suggestion
from ..confusions import number_classes
from .canvas import get_axes, literal
from .images import MAX_IMAGES, PAPER, as_images, to_tiles
from .margins import font_size, room
from .mosaic import draw_mosaic

MAX_ALONG_A_SIDE = 200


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
        Larger values are darker ink, on one scale for the whole grid, so pass grey
        photographs as ``1 - images``. A 64 × 64 array is read as 64 small digits;
        if it is one image, pass ``[image]``. The limits are 2,000 images, 200 along
        a side of the grid, and 50 million pixels.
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
    tiles = to_tiles(as_images(images, image_shape, n_labels))
    check_same_length(images=tiles, **given)
    n_cols = min(n_cols, len(tiles))
    n_rows = math.ceil(len(tiles) / n_cols)
    if max(n_rows, n_cols) > MAX_ALONG_A_SIDE:
        raise ValueError(
            f"The grid would be {n_rows:,} by {n_cols:,} images, and a side can have "
            f"at most {MAX_ALONG_A_SIDE}. Try n_cols={math.isqrt(len(tiles))}."
        )
    captions, wrong = _write_captions(given, class_names)
    ax, _ = draw_mosaic(tiles, captions, wrong, n_cols, ax)
    if len(given) == 2:
        key = " (true → predicted)" if any(wrong) else ""
        ax.set_xlabel(f"{sum(wrong):,} of {len(tiles):,} wrong{key}", size="small")
    elif "predictions" in given:
        ax.set_xlabel("Captions are predictions", size="small")
    return ax


def _write_captions(
    given: dict[str, Any], class_names: ClassNames
) -> tuple[list[str], list[bool]]:
    """Write each image's caption, and say whether it reports a mistake."""
    if not given:
        return [], []
    parts = list(given.values())
    classes, true, predicted = number_classes(labels=parts[0], predictions=parts[-1])
    names = _wrapped_names(classes, class_names)
    arrow = "→" if max(map(len, names)) <= 2 else "\n→ "
    captions = [
        names[t] if t == p else f"{names[t]}{arrow}{names[p]}"
        for t, p in zip(true.tolist(), predicted.tolist(), strict=True)
    ]
    return captions, (true != predicted).tolist()


def _wrapped_names(classes: list[Label], class_names: ClassNames) -> list[str]:
    names = name_classes(classes, class_names).values()
    wrap = textwrap.TextWrapper(14).fill
    return ["\n".join(map(wrap, name.splitlines())) for name in names]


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
    images = as_images(images, image_shape, len(true))
    check_same_length(images=images, y_true=true)
    if 4 * n_cols**2 > MAX_IMAGES:
        raise ValueError(
            f"n_cols={n_cols} makes room for {4 * n_cols**2:,} images, and a grid can "
            f"show at most {MAX_IMAGES:,}. Try n_cols=10."
        )
    names = _wrapped_names([known[place] for place in pair], class_names)
    cells = [np.flatnonzero((true == t) & (predicted == p)) for t in pair for p in pair]
    shown = [rows[: n_cols**2] for rows in cells]
    tiles = to_tiles(images[np.concatenate(shown)])
    # A margin, or digits that fill their frames would run into each other.
    tiles = np.pad(tiles, [(0, 0), (1, 1), (1, 1), (0, 0)], constant_values=PAPER)

    # Fill each block from its top left, then treat the four blocks as four images.
    height, width, channels = tiles.shape[1:]
    slots = np.full((4, n_cols**2, height, width, channels), PAPER, np.uint8)
    slots[np.arange(n_cols**2) < [[len(rows)] for rows in shown]] = tiles
    blocks = slots.reshape(4, n_cols, n_cols, height, width, channels).swapaxes(2, 3)
    blocks = blocks.reshape(4, n_cols * height, n_cols * width, channels)
    captions = [
        f"first {len(some)} of {len(rows):,}"
        if len(some) < len(rows)
        else counted(len(rows), "image")
        for some, rows in zip(shown, cells, strict=True)
    ]
    ax = get_axes(ax, (5.6, 6.0))
    _, centres = draw_mosaic(blocks, captions, [False, True, True, False], 2, ax)
    # Shrink long names until two fit side by side, and one at the left.
    letters = max(len(line) for name in names for line in name.split("\n"))
    size = np.clip(min(room(ax)) / (2.2 * max(letters, 1)), 5, font_size("large"))
    names = [literal(name) for name in names]
    ax.set_xticks(centres[:2, 0], names)
    ax.set_yticks(centres[::2, 1], names)
    ax.set(xlabel="Predicted class", ylabel="True class")
    ax.xaxis.set_label_position("top")
    ax.tick_params(length=0, labeltop=True, labelbottom=False, labelsize=size)
    return ax


def _check_pair(classes: Any, known: list[Label]) -> list[int]:
    """Return the places of two different classes among the known ones."""
    pair = list(classes) if is_list(classes) else []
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
