"""Digit grids and top confusions, beside plain Matplotlib and scikit-learn."""

from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import confusion_matrix

import classify_edu as ce

from .timing import Case, to_png


def draw(plot, *args, **options):
    return to_png(plot(*args, **options))


def subplot_per_image(images, labels, figsize):
    figure, axes = plt.subplots(len(images) // 10, 10, figsize=figsize)
    for ax, image, label in zip(axes.flat, images, labels, strict=True):
        ax.imshow(image.reshape(28, 28), cmap="gray_r")
        ax.set_title(str(label), size=8, pad=1)
        ax.axis("off")
    return to_png(figure)


def captions_are_legible(ax, _):
    heights = [
        captions.get_paths()[0].get_extents(captions.get_transform()).height
        for captions in ax.collections
    ]
    assert min(heights) >= 6
    return f"Captions are {min(heights):.1f} px tall or more"


def four_blocks_by_hand(images, y_true, y_pred):
    figure, axes = plt.subplots(2, 2, figsize=(5.5, 5.9), layout="constrained")
    for row, true in zip(axes, (3, 5), strict=True):
        for ax, predicted in zip(row, (3, 5), strict=True):
            rows = np.flatnonzero((y_true == true) & (y_pred == predicted))
            block = images[rows[:25]].reshape(5, 5, 28, 28)
            ax.imshow(block.swapaxes(1, 2).reshape(140, 140), cmap="gray_r")
            ax.set_title(f"True {true}, predicted {predicted}: {len(rows)}")
            ax.axis("off")
    return to_png(figure)


def largest_cells(y_true, y_pred):
    matrix = confusion_matrix(y_true, y_pred)
    np.fill_diagonal(matrix, 0)
    cells = np.argsort(-matrix, axis=None, kind="stable")[:5]
    return np.c_[*np.unravel_index(cells, matrix.shape), matrix.flat[cells]]


def same_cells(table, cells):
    np.testing.assert_array_equal(table[["true", "predicted", "count"]], cells)


def guess(y):
    """Get about one label in seven wrong, as the lesson's model does."""
    rng = np.random.default_rng(len(y))
    return np.where(rng.random(len(y)) < 0.15, rng.integers(10, size=len(y)), y)


def cases():
    X, y = ce.load_mnist(return_X_y=True)
    for n, target in [(100, 15), (1_000, 40)]:
        ours = partial(draw, ce.plot_digits, X[-n:], y[-n:])
        figsize = ours().figure.get_size_inches()
        yield Case(
            "`plot_digits`",
            f"{n:,} images with captions",
            "a subplot per image",
            ours,
            partial(subplot_per_image, X[-n:], y[-n:], figsize),
            target=target,
            agree=captions_are_legible,
        )
    for n in (60_000, 600_000):
        labels = np.resize(y, n)
        predictions = guess(labels)
        yield Case(
            "`top_confusions`",
            f"{n:,} rows",
            "`confusion_matrix` + `argsort`",
            partial(ce.top_confusions, labels, predictions),
            partial(largest_cells, labels, predictions),
            agree=same_cells,
        )
        data = np.resize(X.astype(np.uint8), (n, 784)), labels, predictions
        yield Case(
            "`plot_confused_digits`",
            f"{n:,} images",
            "four mosaics in subplots",
            partial(draw, ce.plot_confused_digits, *data, classes=(3, 5)),
            partial(four_blocks_by_hand, *data),
        )
