"""Colours, points by class, and the legend that all pictures share."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from sklearn.datasets import make_blobs
from sklearn.neighbors import KNeighborsClassifier

import classify_edu as ce

X = pd.DataFrame({"length": [1, 2, 3], "width": [3, 1, 2]}, index=[7, 5, 6])
y = pd.Series(["oak", "ash", "elm"])


def looks(ax):
    return {
        points.get_label(): (
            to_hex(points.get_facecolor()[0]),
            points.get_paths()[0].vertices.tobytes(),
        )
        for points in ax.collections
    }


def legend_texts(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_rows_are_paired_by_position_and_axes_are_named():
    ax = ce.plot_classes(X, y)
    drawn = {c.get_label(): c.get_offsets().tolist() for c in ax.collections}
    assert drawn == {"ash": [[2, 1]], "elm": [[3, 2]], "oak": [[1, 3]]}
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("length", "width")
    assert legend_texts(ax) == ["ash", "elm", "oak"]


def test_points_and_legend_have_the_colours_of_class_colors():
    ax, colors = ce.plot_classes(X, y), ce.class_colors(y)
    assert {name: color for name, (color, _) in looks(ax).items()} == colors
    keys = [key.get_markerfacecolor() for key in ax.get_legend().legend_handles]
    assert keys == list(colors.values())


def test_colours_follow_the_category_order():
    ordered = pd.Categorical(y, categories=["oak", "elm", "ash"])
    assert list(ce.class_colors(ordered)) == ["oak", "elm", "ash"]
    assert ce.class_colors(ordered)["oak"] == ce.class_colors(y)["ash"]


@pytest.mark.parametrize("by_category", [True, False])
def test_a_class_keeps_its_looks_when_another_is_filtered_out(by_category):
    labels = y.astype("category") if by_category else y
    colors = None if by_category else ce.class_colors(y)
    fewer = ce.plot_classes(X.iloc[[0, 2]], labels[[0, 2]], colors=colors)
    assert looks(fewer)["oak"] == looks(ce.plot_classes(X, labels))["oak"]
    assert legend_texts(fewer) == ["elm", "oak"]


def test_no_colour_is_used_twice_and_twelve_markers_differ():
    assert len(set(ce.class_colors(range(100)).values())) == 100
    ax = ce.plot_classes(np.eye(12, 2), range(12))
    assert len({marker for _, marker in looks(ax).values()}) == 12


def test_colours_and_names_can_be_chosen():
    ax = ce.plot_classes(X, [0, 1, 1], colors=["k", "r"], class_names=["sea", "land"])
    drawn = {name: color for name, (color, _) in looks(ax).items()}
    assert drawn == {"sea": "#000000", "land": "#ff0000"}


@pytest.mark.parametrize("container", [dict, pd.Series])
def test_choosing_one_colour_never_leaves_two_classes_alike(container):
    blue = ce.class_colors(y)["ash"]
    drawn = looks(ce.plot_classes(X, y, colors=container({"oak": blue})))
    assert drawn["oak"][0] == blue
    assert len({color for color, _ in drawn.values()}) == 3


def test_one_feature_is_a_number_line_with_equal_values_stacked():
    ax = ce.plot_classes(pd.Series([4, 4, 5], name="age"), ["a", "a", "b"])
    assert ax.collections[0].get_offsets().tolist() == [[4, 0], [4, 1]]
    assert (ax.get_xlabel(), len(ax.get_yticks())) == ("age", 0)


def test_text_is_never_read_as_a_formula_or_hidden():
    ax = ce.plot_classes(X.add_prefix(r"$\nonsense$ "), ["_low", "$^^$", "_low"])
    ax.figure.canvas.draw()  # Either text would raise an error as a formula.
    assert legend_texts(ax) == [r"\$^^\$", "_low"]


def test_drawing_more_rows_does_not_repeat_the_legend():
    ax = ce.plot_classes(X + 1, y, ax=ce.plot_classes(X, y))
    assert legend_texts(ax) == ["ash", "elm", "oak"]


@pytest.mark.parametrize("layout", ["own", "none", "constrained", "tight_layout"])
@pytest.mark.parametrize(
    ("n_classes", "name"), [(2, "a"), (3, "quite a long name for class"), (12, "kind")]
)
@pytest.mark.parametrize("shade", ["class", "probability"])
def test_the_legend_hides_nothing_and_nothing_is_cut_off(
    layout, n_classes, name, shade
):
    rows, labels = make_blobs(60, centers=n_classes, random_state=0)
    rows, names = rows * [1, 5e4], [f"{name} {i}" for i in range(n_classes)]
    model = KNeighborsClassifier(1).fit(rows, labels)
    ax = None
    if layout != "own":
        engine = layout if layout == "constrained" else None
        ax = plt.subplots(1, 2, figsize=(7, 3.5), layout=engine)[1][1]
    ax = ce.plot_decision_boundary(
        model, rows, labels, class_names=names, shade=shade, ax=ax
    )
    if layout == "tight_layout":
        ax.figure.tight_layout()
    ax.figure.canvas.draw()
    legend = ax.get_legend().get_window_extent()
    label = ax.yaxis.label.get_window_extent()
    assert legend.y1 < ax.xaxis.label.get_window_extent().y0
    for box in [legend, label, *(bar.get_tightbbox() for bar in ax.child_axes)]:
        assert all(ax.figure.bbox.padded(1).contains(*at) for at in box.corners())
        assert not any(box.overlaps(other.bbox) for other in ax.figure.axes)


@pytest.mark.parametrize("layout", [None, "constrained", "tight"])
@pytest.mark.parametrize("bbox_inches", [None, "tight"])
def test_saving_does_not_squash_the_picture(layout, bbox_inches):
    figure, ax = plt.subplots(layout=layout)
    ce.plot_classes(X, y, ax=ax)
    heights = []
    figure.canvas.mpl_connect("draw_event", lambda _: heights.append(ax.bbox.height))
    figure.canvas.draw()
    figure.savefig(io.BytesIO(), bbox_inches=bbox_inches)
    assert heights[-1] == pytest.approx(heights[0], abs=2)


def test_drawing_changes_no_settings():
    before = dict(plt.rcParams)
    ce.plot_classes(X, y)
    assert dict(plt.rcParams) == before


@pytest.mark.parametrize(
    ("rows", "labels", "options", "message"),
    [
        (X, y[:2], {}, "lengths differ"),
        ([[1, 2], [3], [4, 5]], y, {}, "have 1 and 2 values"),
        (X.assign(height=0), y, {}, "Choose two"),
        (np.zeros((3, 2, 2)), y, {}, "reshape"),
        (np.zeros((101, 2)), range(101), {}, "at most 100 classes"),
        (X, [0.5, 1.5, 2.5], {}, "regression"),
        (X, y, {"colors": "red"}, "its own colour"),
        (X, y, {"colors": ["red"]}, "1 colour for the classes"),
        (X, y, {"colors": {"Oak": "red"}}, "Did you mean 'oak'"),
        (X, y, {"colors": {"oak": "redd"}}, "does not know"),
        (X, y, {"ax": np.array([1, 2])}, r"axes\[0\]"),
    ],
)
def test_bad_input_is_refused_before_a_figure_opens(rows, labels, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.plot_classes(rows, labels, **options)
    assert not plt.get_fignums()


def test_a_new_figure_is_filled_and_survives_tight_layout():
    ax = ce.plot_classes(*ce.make_islands(30))
    for _ in range(2):
        ax.figure.draw_without_rendering()
        assert (
            0 <= ax.get_legend().get_window_extent().y0 < 0.05 * ax.figure.bbox.height
        )
        ax.figure.tight_layout()
