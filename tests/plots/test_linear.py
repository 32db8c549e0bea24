"""The line, the side and the arrow of plot_linear_boundary."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import classify_edu as ce

WEIGHTS = [(1, 0), (0, -1), (0, 1), (-1.5, 3), (3.02, -3.04), (1e-9, 2e-9), (400, 300)]


def view():
    ax = ce.plot_classes([[-1, 1], [1, -1]], ["a", "b"])
    ax.set(xlim=(-1.5, 2), ylim=(-1.5, 1.5))
    return ax


def arrow_ends(ax):
    """Return the tail and the tip, in the units of the data."""
    ax.figure.canvas.draw()
    vertices = ax.patches[-1].get_path().vertices
    return vertices[0], vertices[4]


def legend_text(ax):
    return " | ".join(text.get_text() for text in ax.get_legend().get_texts())


@pytest.mark.parametrize("coef", WEIGHTS)
@pytest.mark.parametrize("shift", [0, -0.8])
def test_the_line_the_side_and_the_arrow_follow_the_score(coef, shift):
    normal = np.divide(coef, np.hypot(*coef))
    ax = ce.plot_linear_boundary(coef, shift * np.hypot(*coef), ax=view())
    assert ax.lines[0].get_xydata() @ normal + shift == pytest.approx([0, 0], abs=1e-9)
    places = np.random.default_rng(0).uniform(-2, 2, (200, 2))
    shaded = ax.patches[0].get_path().contains_points(places)
    assert (shaded == (places @ normal + shift > 0)).all()
    tail, tip = arrow_ends(ax)
    assert tail @ normal + shift == pytest.approx(0, abs=1e-6)
    assert (tip - tail) / np.hypot(*(tip - tail)) == pytest.approx(normal, abs=1e-6)
    assert ax.viewLim.contains(*tail)
    assert ax.viewLim.contains(*tip)
    assert (ax.get_xlim(), ax.get_ylim(), ax.get_aspect()) == (
        (-1.5, 2),
        (-1.5, 1.5),
        1,
    )


def test_three_times_the_weights_give_three_times_the_arrow():
    short, long = (
        np.hypot(*np.subtract(*arrow_ends(ce.plot_linear_boundary(coef, ax=view()))))
        for coef in [(-0.5, 1), (-1.5, 3)]
    )
    assert long / short == pytest.approx(3, rel=0.07)


def test_the_legend_keeps_the_classes_and_names_the_positive_side():
    model = LogisticRegression().fit([[-1, 1], [1, -1]], ["a", "b"])
    ax = ce.plot_linear_boundary(
        model.coef_, model.intercept_, class_names=model.classes_, ax=view()
    )
    assert legend_text(ax).startswith("a | b | score = 0 | positive side: b | weights")


def test_the_legend_admits_what_cannot_be_seen():
    assert "not to scale" in legend_text(ce.plot_linear_boundary([90, 0], ax=view()))
    assert "out of view" in legend_text(ce.plot_linear_boundary([1, 0], 9, ax=view()))


def test_an_empty_axes_shows_the_line_and_any_points_drawn_later():
    ax = ce.plot_linear_boundary([1, 0], -50)
    assert ax.viewLim.contains(50, 0)
    ce.plot_classes([[500, 0], [0, 700]], [0, 1], ax=ax)
    assert ax.get_ylim()[1] > 700


@pytest.mark.parametrize("layout", [None, "constrained", "tight"])
@pytest.mark.parametrize("figsize", [(9, 4), (7, 3), (12, 3)])
def test_equal_scales_do_not_push_the_legend_off_the_page(layout, figsize):
    figure, axes = plt.subplots(1, 2, figsize=figsize, layout=layout)
    for ax in axes:
        ce.plot_classes([[-2, 2], [3, -3]], ["counterfeit", "genuine"], ax=ax)
        ce.plot_linear_boundary([-0.5, 1], ax=ax)
    figure.canvas.draw()
    assert axes[0].bbox.size == pytest.approx(axes[1].bbox.size)
    assert all(ax.get_legend().get_window_extent().y0 >= 0 for ax in axes)


def test_unequal_ranges_do_not_flatten_the_picture_to_a_sliver():
    ax = ce.plot_classes([[0, 0], [2000, 0.1]], [0, 1])
    ce.plot_linear_boundary([1, 0], -900, ax=ax).figure.canvas.draw()
    assert ax.bbox.width / ax.bbox.height == pytest.approx(5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0, 0],), "no line to draw"),
        (([1, np.nan],), "no line to draw"),
        (([1, 2, 3],), "two weights"),
        ((np.ones((3, 2)), np.ones(3)), "plot_decision_boundary"),
        ((LogisticRegression(),), "model.coef_"),
    ],
)
def test_weights_that_give_no_line_are_refused(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.plot_linear_boundary(*arguments)
    assert not plt.get_fignums()
