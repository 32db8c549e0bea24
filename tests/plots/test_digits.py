import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits

import classify_edu as ce
from classify_edu.plots.images import PAPER
from classify_edu.plots.mosaic import outline

X, y = load_digits(return_X_y=True)


def part(ax, gid):
    (collection,) = [found for found in ax.collections if found.get_gid() == gid]
    return collection


def assert_captions(ax, texts, wrong=()):
    drawn = part(ax, "captions").get_paths()
    for place, (path, text) in enumerate(zip(drawn, texts, strict=True)):
        expected = outline(text, bold=place in wrong)
        np.testing.assert_array_equal(path.vertices, expected.vertices)


def above_captions(ax, height, width):
    """Cut out of the sheet the image that each caption sits under."""
    sheet = ax.images[0].get_array()
    corners = (part(ax, "captions").get_offsets() - (width / 2, height)).astype(int)
    return np.array([sheet[y : y + height, x : x + width, :3] for x, y in corners])


def ink(pixels, most=16):
    return (PAPER - pixels[..., 0].astype(float)) * most / PAPER


def caption_boxes(ax):
    ax.figure.draw_without_rendering()
    captions = part(ax, "captions")
    places = ax.transData.transform(captions.get_offsets())
    return [
        path.get_extents(captions.get_transform()).translated(*place)
        for path, place in zip(captions.get_paths(), places, strict=True)
    ]


@pytest.mark.parametrize(
    "images",
    [
        X[:13],
        X[:13].tolist(),
        X[:13].astype(np.uint8),
        X[:13] / 16,
        X[:13].reshape(-1, 8, 8),
        X[:13].reshape(-1, 8, 8, 1),
        pd.DataFrame(X[:13], index=range(13, 0, -1)),
    ],
)
def test_every_image_is_drawn_over_its_own_label(images):
    before = np.array(images)
    ax = ce.plot_digits(images, pd.Series(y[:13]))
    drawn = ink(above_captions(ax, 8, 8))
    np.testing.assert_allclose(drawn.reshape(13, 64), X[:13], atol=0.1)
    assert_captions(ax, map(str, y[:13]))
    assert len(set(part(ax, "captions").get_offsets()[:, 0])) == 10
    np.testing.assert_array_equal(images, before)


@pytest.mark.parametrize(
    ("given", "shape", "options"),
    [
        ((784,), (28, 28), {}),
        ((1, 64), (8, 8), {}),
        ((28, 28), (28, 28), {}),
        ((64, 64), (64, 64), {}),
        ((5, 9), (5, 9), {}),
        ((15,), (5, 3), {"image_shape": (5, 3)}),
    ],
)
def test_one_image_of_any_shape_keeps_its_shape(given, shape, options):
    image = np.linspace(0, 16, np.prod(shape))
    ax = ce.plot_digits(image.reshape(given), "seven", **options)
    drawn = ink(above_captions(ax, *shape))
    np.testing.assert_allclose(drawn, [image.reshape(shape)], atol=0.1)


def test_without_labels_a_square_array_is_one_image_unless_its_rows_are_digits():
    one, many = (ce.plot_digits(a).images[0].get_array() for a in (np.eye(16), X[:64]))
    assert one.shape[:2] == (18, 18)
    assert many.shape[:2] == (7 * 9 + 1, 10 * 9 + 1)


def test_colour_images_keep_their_colours():
    images = np.random.default_rng(0).integers(256, size=(3, 12, 10, 3))
    ax = ce.plot_digits(images, ["a", "", "c"])
    np.testing.assert_array_equal(above_captions(ax, 12, 10), images)


def test_only_mistakes_are_framed_and_they_give_both_labels():
    ax = ce.plot_digits(X[:4], y[:4], predictions=[0, 7, 2, 8])
    assert_captions(ax, ["0", "1→7", "2", "3→8"], wrong={1, 3})
    under = part(ax, "captions").get_offsets()[[1, 3]]
    np.testing.assert_array_equal(part(ax, "errors").get_offsets(), under - (4, 8))
    assert ax.get_xlabel() == "2 of 4 wrong (true → predicted)"


def test_predictions_alone_are_not_passed_off_as_the_truth():
    ax = ce.plot_digits(X[:2], predictions=[5, 1])
    assert_captions(ax, ["5", "1"])
    assert ax.get_xlabel() == "Captions are predictions"


def test_a_caption_keeps_its_own_line_breaks():
    assert_captions(ce.plot_digits(X[0], "odd\nlarge"), ["odd\nlarge"])


def test_long_names_stay_text_and_clear_of_each_other():
    names = [rf"$\no$ a rather long name {digit}" for digit in range(10)]
    ax = ce.plot_digits(X[:20], y[:20], predictions=y[1:21], class_names=names)
    boxes = caption_boxes(ax)
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
    assert all(ax.bbox.contains(*point) for box in boxes for point in box.corners())


@pytest.mark.parametrize(("n", "size"), [(1, None), (1000, None), (60, (3, 3))])
def test_captions_are_at_least_six_dots_tall(n, size):
    ax = plt.subplots(figsize=size)[1] if size else None
    boxes = caption_boxes(ce.plot_digits(X[:n], y[:n], ax=ax))
    assert min(box.height for box in boxes) >= 6


def test_an_axes_too_small_for_the_captions_gets_a_warning():
    with pytest.warns(UserWarning, match="too small"):
        ce.plot_digits(X[:500], y[:500], ax=plt.subplots()[1])


@pytest.mark.parametrize(
    ("images", "options", "message"),
    [
        (np.broadcast_to(0.0, (70_000, 784)), {}, r"at most 2,000.*X\[:100\]"),
        (np.broadcast_to(0.0, (100, 999, 999)), {}, "50,000,000 pixels"),
        (X[:300], {"n_cols": 1}, "Try n_cols=17"),
        (X[:5], {"n_cols": 0}, "whole number"),
        (X[:0], {}, "no images"),
        (X[:5], {"labels": y}, "labels has 1,797 rows"),
        (X[:5], {"labels": 3}, "labels has 1 row"),
        (np.c_[y[:5], X[:5]], {}, "Is the label among them"),
        (X[:5], {"image_shape": (7, 9)}, "does not fit"),
        (X[:5], {"image_shape": 8}, "does not fit"),
        (np.zeros((5, 3, 8, 8)), {}, "colour must come last"),
        ([np.eye(2), np.eye(3)], {}, "differ in size"),
        ([["a"] * 4], {}, "only numbers"),
        (X[:5] + np.nan, {}, "missing or infinite"),
        (X[:5], {"ax": "left"}, "Matplotlib Axes"),
    ],
)
def test_slips_are_refused_before_a_figure_opens(images, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ce.plot_digits(images, **options)
    assert not plt.get_fignums()


def test_each_block_holds_the_first_images_of_its_cell():
    y_pred = y.copy()
    taken_for_3 = np.flatnonzero(y == 5)[:3]
    y_pred[taken_for_3] = 3
    ax = ce.plot_confused_digits(
        pd.DataFrame(X),
        y,
        y_pred,
        classes=(5, 3),
        n_cols=2,
        class_names={3: "c", 5: "e"},
    )
    texts = ["first 4 of 179", "3 images", "0 images", "first 4 of 183"]
    assert_captions(ax, texts, wrong={1, 2})
    blocks = ink(above_captions(ax, 20, 20)).reshape(4, 2, 10, 2, 10)
    expected = np.zeros((4, 4, 64))
    expected[0], expected[1, :3] = X[y == 5][3:7], X[taken_for_3]
    expected[3] = X[y == 3][:4]
    drawn = blocks.swapaxes(2, 3)[..., 1:-1, 1:-1].reshape(4, 4, 64)
    np.testing.assert_allclose(drawn, expected, atol=0.1)
    columns, rows = ax.get_xticklabels(), ax.get_yticklabels()
    assert [text.get_text() for text in columns] == ["e", "c"]
    assert [text.get_text() for text in rows] == ["e", "c"]
    assert (ax.get_ylabel(), ax.get_xlabel()) == ("True class", "Predicted class")


def test_four_empty_blocks_are_still_drawn():
    ax = ce.plot_confused_digits(X[:2], [0, 1], [2, 2], classes=(0, 1))
    assert_captions(ax, ["0 images"] * 4, wrong={1, 2})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classes": 3}, "two different labels"),
        ({"classes": (3, 3)}, "two different labels"),
        ({"classes": ("3", "5")}, "Did you mean 3"),
        ({"classes": (3, 5), "n_cols": 25}, "at most 2,000"),
    ],
)
def test_slips_with_the_blocks_are_refused_before_a_figure_opens(options, message):
    with pytest.raises(ValueError, match=message):
        ce.plot_confused_digits(X, y, y, **options)
    assert not plt.get_fignums()


def test_long_class_names_stay_apart_in_a_small_subplot():
    names = [f"Iris setosa of the northern marsh {i}" for i in range(2)]
    _, ax = plt.subplots(figsize=(2.8, 2.8), layout="constrained")
    labels = [0, 1]
    ce.plot_confused_digits(
        np.eye(2, 64), labels, labels, classes=(0, 1), class_names=names, ax=ax
    )
    ax.figure.draw_without_rendering()
    for first, second in (ax.get_xticklabels(), ax.get_yticklabels()):
        assert not first.get_window_extent().overlaps(second.get_window_extent())
