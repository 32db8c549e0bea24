import itertools

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

LONG_NAMES = [
    "always the commonest class",
    "support vector machine with a radial kernel and scaled features",
    "HistGradientBoostingClassifier(max_depth=3)",
    "tree",
]


def make_table(values, name="step__depth", spread=0.02):
    """Make a table whose second value validates best."""
    validation = 0.8 - 0.001 * np.abs(np.arange(len(values)) - 1)
    columns = {"train": 0.9, "validation": validation}
    index = pd.Index(values, dtype=object, name=name)
    return pd.DataFrame(columns, index).assign(train_std=spread, validation_std=spread)


def line(ax, label):
    (found,) = [line for line in ax.lines if line.get_label().startswith(label)]
    return found


def legend_texts(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def assert_apart_and_inside(texts, figure):
    figure.canvas.draw()
    boxes = [text.get_window_extent() for text in texts]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert all(box.x0 >= 0 and box.x1 <= figure.bbox.x1 for box in boxes)


def test_a_sweep_is_drawn_with_its_scores_names_and_best_value():
    options = {
        "param_name": "max_depth",
        "param_range": [1, 2, 3],
        "scoring": "roc_auc",
    }
    table = ce.sweep(
        DecisionTreeClassifier(random_state=0), *ce.make_islands(90), **options
    )
    ax = ce.plot_sweep(table)
    for label, column in [("training", "train"), ("validation", "validation")]:
        np.testing.assert_array_equal(
            line(ax, label).get_xydata(), table[column].reset_index()
        )
    best = table["validation"].idxmax()
    assert line(ax, "best").get_xydata().tolist() == [[best, table["validation"][best]]]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("max_depth", "roc auc")
    assert all(tick.is_integer() for tick in ax.get_xticks())


def test_numbers_out_of_order_still_make_a_curve_from_left_to_right():
    ax = ce.plot_sweep(make_table([10, 0.1, 1]), log_x=True)
    assert line(ax, "validation").get_xdata().tolist() == [0.1, 1, 10]
    assert legend_texts(ax) == ["training", "validation", "best: 0.1 (0.800)"]
    assert (ax.get_xscale(), ax.get_xlabel()) == ("log", "depth")


def test_a_band_reaches_one_deviation_but_not_past_a_perfect_score():
    table = make_table([1, 2], spread=0.15)
    table.attrs["scoring"] = "accuracy"
    heights = [
        band.get_paths()[0].vertices[:, 1] for band in ce.plot_sweep(table).collections
    ]
    np.testing.assert_allclose(
        [(h.min(), h.max()) for h in heights], [(0.75, 1), (0.649, 0.95)]
    )


def test_a_single_split_has_no_band_and_no_caption_about_one():
    ax = ce.plot_sweep(make_table([1, 2], spread=0))
    assert not ax.collections
    assert not ax.get_legend().get_title().get_text()


def test_a_tie_for_the_best_is_admitted():
    table = make_table([1, 2, 3]).assign(validation=[0.1, 0.3, 0.1 + 0.2])
    assert legend_texts(ce.plot_sweep(table))[-1] == "best: 3 (0.300, tied with 1 more)"


@pytest.mark.parametrize(
    ("values", "is_joined"),
    [
        ([2, 1, None], True),
        ([1, 2, np.inf], True),
        (["uniform", "distance"], False),
        ([True, False], False),
    ],
)
def test_other_values_keep_their_order(values, is_joined):
    ax = ce.plot_sweep(make_table(values))
    assert [text.get_text() for text in ax.get_xticklabels()] == list(map(str, values))
    assert (line(ax, "validation").get_linestyle() != "None") == is_joined


@pytest.mark.parametrize("width", [3, 6.4])
def test_many_values_and_none_have_labels_that_do_not_touch(width):
    ax = plt.subplots(figsize=(width, 3), layout="constrained")[1]
    ce.plot_sweep(make_table([*range(1, 50), None]), ax=ax)
    assert ax.get_xticklabels()[-1].get_text() == "None"
    assert_apart_and_inside(ax.get_xticklabels(), ax.figure)


@pytest.mark.parametrize("layout", ["new figure", "constrained", None])
def test_models_get_a_row_each_with_a_readable_name(layout):
    ax = (
        None
        if layout == "new figure"
        else plt.subplots(figsize=(3.5, 3), layout=layout)[1]
    )
    table = make_table(LONG_NAMES, "model")
    ax = ce.plot_sweep(table, ax=ax)
    assert line(ax, "validation").get_xdata().tolist() == table["validation"].tolist()
    assert ax.yaxis_inverted()
    assert [t.get_text()[:4] for t in ax.get_yticklabels()] == [
        n[:4] for n in LONG_NAMES
    ]
    assert_apart_and_inside(ax.get_yticklabels(), ax.figure)


def test_names_that_differ_only_at_the_end_stay_different():
    names = [f"{'a very long name ' * 6}{n}" for n in range(2)]
    ax = ce.plot_sweep(make_table(names, "model"))
    assert [text.get_text()[-1] for text in ax.get_yticklabels()] == ["0", "1"]
    assert_apart_and_inside(ax.get_yticklabels(), ax.figure)


def test_names_stay_text():
    ax = ce.plot_sweep(make_table(["_first", r"$\nonsense$"], "model"))
    ax.figure.canvas.draw()
    assert [t.get_text() for t in ax.get_yticklabels()] == ["_first", r"\$\nonsense\$"]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (make_table([1, 2])["train"], {}, "not a DataFrame"),
        (make_table([1, 2])[["train", "validation"]], {}, "lacks the columns"),
        (make_table([]), {}, "no rows"),
        (make_table([1, 2], spread=np.nan), {}, "missing scores"),
        (make_table([0, 1]), {"log_x": True}, "only positive numbers"),
        (make_table([1, None]), {"log_x": True}, "only positive numbers"),
        (make_table(range(101), "model"), {}, "can label 100"),
        (make_table([1, 2]), {"ax": [1, 2]}, "one Matplotlib Axes"),
    ],
)
def test_bad_input_is_refused_before_a_figure_opens(table, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.plot_sweep(table, **options)
    assert not plt.get_fignums()


def test_row_numbers_are_never_drawn_in_place_of_the_values():
    columns = ["train", "validation", "train_std", "validation_std"]
    table = pd.DataFrame(0.5, pd.Index([5, 50], name="k"), columns).reset_index()
    with pytest.raises(ValueError, match=r"set_index\('k'\)"):
        ce.plot_sweep(table)
