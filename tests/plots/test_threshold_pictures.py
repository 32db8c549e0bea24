import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from sklearn.metrics import average_precision_score, roc_auc_score

import classify_edu as ce

Y = ["real", "fake", "fake", "real", "fake"]
TABLE = ce.threshold_table(Y, [1, 2, 3, 4, 5], pos_label="fake")
PLOTS = [
    lambda table, threshold, **more: ce.plot_thresholds(table, mark=threshold, **more),
    ce.plot_operating_point,
]


def legend_texts(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def labelled(artists):
    return {artist.get_label(): artist for artist in artists}


def height_at(line, x):
    """Read a drawn staircase where it is level."""
    corners = line.get_path().vertices[::-1]
    return np.interp(x, *corners.T)


def test_the_steps_give_the_measure_between_and_beyond_the_scores():
    ax = ce.plot_thresholds(TABLE, metrics=["precision", "recall", "fpr"])
    lines, between = labelled(ax.lines), [0.9, 1.5, 2.5, 3.5, 4.5, 5.1]
    for name, expected in {
        "Precision": [3 / 5, 3 / 4, 2 / 3, 1 / 2, 1, np.nan],
        "Recall": [1, 1, 2 / 3, 1 / 3, 1 / 3, 0],
        "False positive rate": [1, 0.5, 0.5, 0.5, 0, 0],
    }.items():
        np.testing.assert_allclose(height_at(lines[name], between), expected)
    assert len({line.get_linestyle() for line in ax.lines}) == 3
    assert ax.get_legend().get_title().get_text() == "Positive class: fake"


@pytest.mark.parametrize(
    ("mark", "texts"),
    [
        (2.5, ["Precision 0.667", "Recall 0.667", "Threshold 2.5"]),
        (ce.pick_threshold(TABLE), ["Precision 0.750", "Recall 1.000", "Threshold 2"]),
        (-20_000, ["Precision 0.600", "Recall 1.000", "Threshold −20,000"]),
        (np.inf, ["Precision undefined", "Recall 0.000", "Threshold ∞"]),
    ],
)
def test_a_mark_is_in_view_and_the_legend_gives_its_values(mark, texts):
    ax = ce.plot_thresholds(TABLE, mark=mark)
    assert legend_texts(ax) == texts
    low, high = ax.get_xlim()
    assert low <= ax.lines[-1].get_xdata()[0] <= high


def test_one_metric_is_drawn_on_the_axes_given():
    _, (left, right) = plt.subplots(1, 2)
    assert ce.plot_thresholds(TABLE, metrics="f1", ax=left) is left
    assert (len(left.lines), len(right.lines), left.get_ylabel()) == (1, 0, "F1")


def test_a_rare_error_is_not_rounded_away():
    table = ce.threshold_table([1] + [0] * 10_000, [2, 2] + [1.0] * 9_999)
    ax = ce.plot_thresholds(table, metrics="fpr", mark=2)
    assert legend_texts(ax)[0] == "False positive rate 0.000100"


@pytest.mark.parametrize("threshold", [-9, 0.5, 0.55, 9])
@pytest.mark.parametrize("digits", [0, 1, 9])
def test_all_four_views_show_the_same_counts(threshold, digits):
    rng = np.random.default_rng(0)
    y = rng.random(300) < 0.3
    scores = rng.normal(y).round(digits)
    tn, fp, fn, tp = np.bincount(2 * y + (scores >= threshold), minlength=4)
    figure = ce.plot_operating_point(ce.threshold_table(y, scores), threshold)
    axes = labelled(figure.axes)

    bars = labelled([*axes["other"].patches, *axes["positive"].patches])
    areas = [bars[cell].get_data().values.sum() for cell in ("tn", "fp", "fn", "tp")]
    assert areas == [tn, fp, fn, tp]
    cells = {text.get_position(): text.get_text() for text in axes["matrix"].texts}
    assert [int(cells[j, i]) for i, j in np.ndindex(2, 2)] == [tn, fp, fn, tp]
    assert axes["matrix"].yaxis_inverted()

    pr, _, pr_dot = (line.get_path().vertices for line in axes["pr"].lines)
    roc, _, roc_dot = (line.get_path().vertices for line in axes["roc"].lines)
    precision = tp / (tp + fp) if tp + fp else np.nan
    np.testing.assert_allclose(pr_dot, [[tp / y.sum(), precision]])
    np.testing.assert_allclose(roc_dot, [[fp / (fp + tn), tp / y.sum()]])
    for curve, area in [(pr, average_precision_score), (roc, roc_auc_score)]:
        drawn = np.diff(curve[:, 0]) @ (curve[1:, 1] + curve[:-1, 1]) / 2
        assert drawn == pytest.approx(area(y, scores))


def test_classes_keep_the_colours_of_every_other_picture():
    y = pd.Categorical(Y, categories=["unused", "real", "fake"])
    table = ce.threshold_table(y, [1, 2, 3, 4, 5], pos_label="fake")
    axes = labelled(ce.plot_operating_point(table, 3).axes)
    for panel, label in [("other", "real"), ("positive", "fake")]:
        assert axes[panel].get_title() == f"True class: {label}"
        drawn = to_hex(axes[panel].patches[0].get_facecolor())
        assert drawn == ce.class_colors(y)[label]


def test_many_other_classes_are_named_together():
    table = ce.threshold_table([0, 1, 2], [0.1, 0.2, 0.3], pos_label=2)
    figure = ce.plot_operating_point(table, 0.3, class_names=["ash", "elm", "oak"])
    assert labelled(figure.axes)["other"].get_title() == "True class: not oak"


@pytest.mark.parametrize("plot", PLOTS)
@pytest.mark.parametrize("scores", [[0.0, 0.0], [1 - 1e-16, 1.0], [-3e6, 2e6]])
def test_odd_names_and_scores_are_drawn(plot, scores):
    names = {False: "_x", True: r"$\notmaths$"}
    table = ce.threshold_table([False, True], scores)
    figure = plot(table, scores[1], class_names=names).figure
    figure.draw_without_rendering()
    assert any(r"\$\notmaths\$" in text.get_text() for text in figure.findobj(plt.Text))


@pytest.mark.parametrize("plot", PLOTS)
@pytest.mark.parametrize(
    ("table", "threshold", "message"),
    [
        (Y, 2, "threshold_table"),
        (TABLE.dropna(), 2, "whole table"),
        (TABLE.head(3), 2, "whole table"),
        (TABLE.drop(2), 2, "whole table"),
        (pd.DataFrame(TABLE.to_dict()), 2, "which class is positive"),
        (TABLE, [1, 2], "one number"),
        (TABLE, np.nan, "one number"),
    ],
)
def test_slips_are_refused_before_a_figure_opens(plot, table, threshold, message):
    with pytest.raises((TypeError, ValueError), match=message):
        plot(table, threshold)
    assert not plt.get_fignums()


def test_a_misspelt_metric_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'f1'"):
        ce.plot_thresholds(TABLE, metrics=["recall", "F1"])


def test_long_class_names_stay_apart_beside_the_matrix():
    names = [f"Iris setosa of the northern marshland {i}" for i in range(2)]
    table = ce.threshold_table([0, 1], [0.2, 0.8])
    figure = ce.plot_operating_point(table, 0.5, class_names=names)
    figure.draw_without_rendering()
    (matrix,) = [ax for ax in figure.axes if ax.get_label() == "matrix"]
    first, second = (text.get_window_extent() for text in matrix.get_yticklabels())
    assert not first.overlaps(second)
