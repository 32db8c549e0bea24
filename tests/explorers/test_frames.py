"""What the explorers hold, read from their HTML. tests/browser moves them."""

import base64
import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce
from classify_edu.explorers.panel import Axis, Panel

IRIS = load_iris(as_frame=True)
PETALS = IRIS.data.iloc[:, 2:]
SPECIES = pd.Series(IRIS.target_names[IRIS.target])
X, y = PETALS[:100], SPECIES[:100]
RANDOM = np.random.default_rng(0)


def parse(explorer):
    return BeautifulSoup(explorer._repr_html_(), "html.parser")


def frames(element, key):
    return json.loads(element["data-frames"])[key]["values"]


def texts(soup, name):
    return frames(soup.find(attrs={"data-value": name}), "text")


def numbers(soup, name):
    return [
        float(t.split()[0].replace("−", "-").replace(",", ""))
        for t in texts(soup, name)
    ]


def drawn_points(soup, color):
    path = soup.select_one("svg[role=img]").find("path", fill=color)["d"]
    return np.array(re.findall(r"M([\d.]+) ([\d.]+)", path), dtype=float)


def on_positive_side(points, transform):
    x, y, degrees, shift = map(float, re.findall(r"-?[\d.]+", transform))
    normal = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return (points - [x, y]) @ normal > shift


@pytest.mark.parametrize(
    "make",
    [
        lambda: ce.explore_perceptron(ce.ScratchPerceptron(), X, y),
        lambda: ce.explore_weights(X, y, pos_label="versicolor"),
    ],
)
def test_the_drawn_line_gets_as_many_points_wrong_as_the_count_says(make):
    soup = parse(make())
    negatives, positives = (drawn_points(soup, c) for c in ce.class_colors(y).values())
    lines = frames(soup.select_one("g[data-frames]"), "transform")
    wrong = [
        on_positive_side(negatives, line).sum()
        + (~on_positive_side(positives, line)).sum()
        for line in lines
    ]
    assert wrong == numbers(soup, "Rows wrong")


def test_a_perceptron_in_a_pipeline_is_shown_and_left_unfitted():
    model = make_pipeline(StandardScaler(), ce.ScratchPerceptron())
    soup = parse(ce.explore_perceptron(model, X, y))
    assert not hasattr(model[-1], "coef_")
    assert len(texts(soup, "update")) == len(model.fit(X, y)[-1].history_) + 1
    assert "petal length" in soup.get_text()


def test_a_perceptron_is_found_inside_a_search_and_nested_pipelines():
    flat = make_pipeline(StandardScaler(), ce.ScratchPerceptron())
    nested = make_pipeline(StandardScaler(), make_pipeline(ce.ScratchPerceptron()))
    one, other = (
        ce.explore_perceptron(model, X, y)._repr_html_()
        for model in (flat, GridSearchCV(nested, {}))
    )
    assert one == other


def test_a_band_that_narrows_to_a_point_passes_through_it_both_ways():
    panel = Panel(Axis("x", 0, 2), Axis("y", 0, 2), width=2, height=2)
    band = panel.line([0, 1, 2, 2, 1, 0], [2, 1, 2, 0, 1, 0])
    assert "M0 0L1 1L2 0L2 2L1 1L0 2" in band


def test_rings_lie_under_the_points_and_huge_weights_stay_short():
    soup = parse(ce.explore_weights(X * 1e-9, y, pos_label="setosa"))
    rings = soup.select_one("path[data-frames][fill=none]")
    colors = [path["fill"] for path in rings.find_next_siblings("path")]
    assert colors == list(ce.class_colors(y).values())
    assert max(map(len, texts(soup, "Weights"))) <= len("(−1.23e+09, −1.23e+09)")


def test_a_perceptron_that_never_settles_ends_on_its_last_update_and_says_so():
    points, labels = ce.make_islands(100)
    model = ce.ScratchPerceptron(shuffle=True, random_state=0)
    with pytest.warns(ConvergenceWarning):
        soup = parse(ce.explore_perceptron(model, points, labels))
    with pytest.warns(ConvergenceWarning):
        model.fit(points, labels)
    assert len(texts(soup, "update")) == 401
    assert numbers(soup, "Rows wrong")[-1] == (model.predict(points) != labels).sum()
    assert "are skipped" in soup.get_text()
    assert "not settled" in frames(soup.select_one(".ce-story"), "text")[-1]


def test_the_other_positive_class_turns_the_weights_round():
    one, other = (
        numbers(parse(ce.explore_weights(X, y, pos_label=name)), "Accuracy")
        for name in y.unique()
    )
    assert one == np.roll(other, 36).tolist()


def test_features_of_very_different_spread_are_standardised_in_the_open():
    stretched = X * [1000, 1]
    soup = parse(ce.explore_weights(stretched, y, pos_label="setosa"))
    assert "petal length (cm) (standardised)" in soup.get_text()
    assert max(numbers(soup, "Accuracy")) == 1
    pd.testing.assert_frame_equal(stretched, X * [1000, 1])


def test_each_point_lies_on_its_own_colour_under_a_full_tree():
    points = RANDOM.permuted(np.mgrid[:6, :6].reshape(2, -1).T * [1, 100], axis=0)
    points = np.unique(points, axis=0)
    labels = np.resize(["c", "a", "b", "a"], len(points))
    soup = parse(
        ce.explore_boundary(
            DecisionTreeClassifier(random_state=0),
            points,
            labels,
            param_name="max_depth",
            param_range=(depth for depth in [1, None]),
        )
    )
    assert texts(soup, "value") == ["1", "None"]
    png = base64.b64decode(frames(soup.image, "href")[1].partition(",")[2])
    codes = np.array(Image.open(io.BytesIO(png)))
    for code, color in enumerate(ce.class_colors(labels).values()):
        pixels = drawn_points(soup, color) * len(codes) / float(soup.image["width"])
        assert set(codes[tuple(pixels.astype(int).T[::-1])]) == {code}


def test_many_rows_are_thinned_for_drawing_but_all_counted():
    points, labels = ce.make_islands(6000)
    soup = parse(ce.explore_weights(points, labels))
    assert texts(soup, "Rows wrong")[0].endswith("of 6,000")
    assert "of the 6,000 rows are drawn" in soup.get_text()


@pytest.mark.parametrize(
    "shape",
    [
        lambda z: z,
        lambda z: z * 1e6,
        lambda z: 1e-9 * z + 5,
        lambda z: np.clip(z / 4 + 0.3, 0, 1).round(1),
        lambda z: 1 / (1 + np.exp(-25 * (z - 1))),
        lambda z: 0 * z,
    ],
    ids=["plain", "huge", "narrow", "votes", "piled at the ends", "constant"],
)
def test_every_stop_of_the_threshold_shows_exact_counts(shape):
    truth = np.arange(500) % 4 == 0
    scores = shape(np.random.default_rng(1).normal(size=500) + 2 * truth)
    soup = parse(ce.explore_threshold(truth, scores))
    counts = np.column_stack([numbers(soup, cell) for cell in ("TN", "FP", "FN", "TP")])
    for threshold, shown in zip(numbers(soup, "threshold"), counts, strict=True):
        assert (
            shown.tolist()
            == confusion_matrix(truth, scores >= threshold).ravel().tolist()
        )
    flagged = counts[:, 1] + counts[:, 3]
    assert (flagged[0], flagged[-1]) == (500, 0)
    assert texts(soup, "Precision")[-1] == "undefined"
    most_tied = np.unique(scores, return_counts=True)[1].max()
    assert np.abs(np.diff(flagged)).max() <= 25 + most_tied


def test_jupyter_is_told_to_leave_the_keys_to_each_control():
    soup = parse(ce.explore_perceptron(ce.ScratchPerceptron(), X, y))
    marked = soup.select("[data-lm-suppress-shortcuts]")
    assert [control.name for control in marked] == ["input", *["button"] * 3]


def test_saving_writes_one_page_and_never_over_another_kind_of_file(tmp_path):
    explorer = ce.explore_threshold([0, 1, 0, 1], [1, 2, 3, 4])
    page = explorer.save(tmp_path / "one.html").read_text(encoding="utf-8")
    assert explorer._repr_html_() in page
    assert "http" not in page
    with pytest.raises(ValueError, match=r"data\.html"):
        explorer.save(tmp_path / "data.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["one.html"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ce.explore_weights(IRIS.data, IRIS.target), "exactly two columns"),
        (lambda: ce.explore_weights(PETALS, SPECIES), "separates two classes"),
        (lambda: ce.explore_weights(X, y), "pos_label="),
        (lambda: ce.explore_weights(X, y[:50]), "lengths differ"),
        (lambda: ce.explore_weights(X.where(X > 0.1), y), "missing"),
        (
            lambda: ce.explore_perceptron(LogisticRegression(), X, y),
            "ScratchPerceptron",
        ),
        (
            lambda: ce.explore_perceptron(
                FixedThresholdClassifier(ce.ScratchPerceptron()), X, y
            ),
            "ends in a FixedThresholdClassifier",
        ),
        (
            lambda: ce.explore_perceptron(
                make_pipeline(PolynomialFeatures(), ce.ScratchPerceptron()), X, y
            ),
            "the Pipeline gives it 6",
        ),
        (
            lambda: ce.explore_boundary(
                LogisticRegression(), X, y, param_name="C", param_range=range(1, 10**10)
            ),
            "at most 100",
        ),
    ],
)
def test_bad_input_gets_a_message_that_names_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
