"""What plot_decision_boundary draws, asked of its artists."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.contour import ContourSet
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, make_blobs
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce
from classify_edu.plots.shading import TINT

NOTES, y = ce.load_banknotes(return_X_y=True)
X = NOTES[["Top", "Bottom"]]
IRIS = load_iris(as_frame=True)
PETALS = IRIS.data.iloc[:, 2:]


def scaled(classifier, X=X, y=y):
    return make_pipeline(StandardScaler(), classifier).fit(X, y)


def marked(ax, gid):
    (rings,) = [c for c in ax.collections if c.get_gid() == gid]
    return np.asarray(rings.get_offsets())


def legend_texts(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def dashed_places(ax):
    (lines,) = [c for c in ax.collections if isinstance(c, ContourSet)]
    places = np.vstack([path.vertices for path in lines.get_paths()])
    return pd.DataFrame(places, columns=X.columns)


def pixel(ax, x, y):
    ax.figure.canvas.draw()
    places = ax.transData.transform(np.c_[np.ravel(x), np.ravel(y)]).astype(int)
    column, row = places.T.reshape(2, *np.shape(x))
    return np.asarray(ax.figure.canvas.buffer_rgba())[-1 - row, column, :3] / 255


def test_a_pipeline_with_text_labels_needs_one_call():
    model = scaled(LogisticRegression())
    ax, wrong = ce.plot_decision_boundary(model, X, y), model.predict(X) != y
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Top", "Bottom")
    rings = f"misclassified ({wrong.sum()} of 200)"
    assert legend_texts(ax) == ["counterfeit", "genuine", rings]
    assert (marked(ax, "mistakes") == X[wrong].to_numpy()).all()


@pytest.mark.parametrize("n_classes", [2, 3, 12])
def test_the_regions_are_the_grid_in_tints_of_the_points_colours(n_classes):
    rows, labels = make_blobs(120, centers=n_classes, random_state=1)
    labels = pd.Categorical(labels, categories=range(n_classes)[::-1])
    model = DecisionTreeClassifier(random_state=0).fit(rows, labels)
    ax = ce.plot_decision_boundary(model, rows, labels)
    for artist in [*ax.collections, *ax.lines, *ax.spines.values()]:
        artist.set_visible(False)
    ax.figure.set_dpi(400)  # Enough for every cell to have pixels of its own.
    xs, ys, predicted = ce.decision_regions(model, rows)
    colors = ce.class_colors(labels)
    tints = 1 + TINT * (np.array([to_rgb(colors[i]) for i in range(n_classes)]) - 1)
    drawn = pixel(ax, *np.meshgrid(xs[1:-1], ys[1:-1]))
    assert abs(drawn - tints[predicted[1:-1, 1:-1]]).max() < 0.003


def test_regions_follow_the_points_onto_a_logarithmic_axis():
    tree = DecisionTreeClassifier().fit([[10, 0], [30, 0]], ["a", "b"])
    ax = ce.plot_decision_boundary(tree, [[10, 0], [100, 1]], ["a", "b"])
    before = pixel(ax, [18, 22], [0.5, 0.5])
    ax.set_xscale("log")
    assert (pixel(ax, [18, 22], [0.5, 0.5]) == before).all()
    assert (before[0] != before[1]).any()


def test_a_single_region_has_no_border_in_the_legend():
    model = DummyClassifier().fit(X, y)
    ax = ce.plot_decision_boundary(model, X, y, shade="probability")
    assert legend_texts(ax)[2:] == ["misclassified (100 of 200)"]


@pytest.mark.parametrize("shade", ["class", "probability", "score"])
@pytest.mark.parametrize("pos_label", [None, "counterfeit"])
def test_each_side_is_shaded_in_its_own_class_colour(shade, pos_label):
    model = scaled(LogisticRegression())
    ax = ce.plot_decision_boundary(model, X, y, shade=shade, pos_label=pos_label)
    for place, label in [((12, 12.7), "counterfeit"), ((8, 7.5), "genuine")]:
        strength = (1 - pixel(ax, *place)) @ np.linalg.pinv(
            1 - np.array([to_rgb(color) for color in ce.class_colors(y).values()])
        )
        own = list(ce.class_colors(y)).index(label)
        assert strength[own] > 0.1
        assert abs(strength[1 - own]) < 0.02


def test_the_line_lies_where_the_probability_is_a_half():
    model = scaled(LogisticRegression())
    ax = ce.plot_decision_boundary(model, X, y, shade="probability")
    places = pd.DataFrame(ax.lines[0].get_xydata(), columns=X.columns).dropna()
    assert model.predict_proba(places)[:, 1] == pytest.approx(0.5, abs=0.01)
    assert "probability 0.5" in legend_texts(ax)
    assert ax.child_axes[0].get_ylabel() == "probability of genuine"


def test_a_moved_threshold_is_not_passed_off_as_the_half_line():
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.9).fit(X, y)
    ax = ce.plot_decision_boundary(model, X, y, shade="probability")
    assert {"decision boundary", "probability 0.5"} <= set(legend_texts(ax))
    assert model.predict_proba(dashed_places(ax))[:, 1] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_an_svm_shows_its_margins_and_support_vectors_in_original_units(kernel):
    model = scaled(SVC(kernel=kernel))
    ax = ce.plot_decision_boundary(model, X, y, shade="score")
    assert abs(model.decision_function(dashed_places(ax))) == pytest.approx(1, abs=0.01)
    expected = X.to_numpy()[model[-1].support_]
    assert set(map(tuple, marked(ax, "support"))) == set(map(tuple, expected))


def test_rows_that_the_svm_never_saw_are_not_called_support_vectors():
    ax = ce.plot_decision_boundary(scaled(SVC()), X + 0.03, y, shade="score")
    assert "support vector" not in legend_texts(ax)


@pytest.mark.parametrize(
    ("shade", "pos_label", "title"),
    [
        ("probability", None, "highest probability"),
        ("probability", 1, "probability of versicolor"),
        ("score", None, "lead in score"),
        ("score", 2, "lead in score for virginica"),
    ],
)
def test_the_bar_says_what_is_shaded_among_three_classes(shade, pos_label, title):
    model = scaled(LogisticRegression(), PETALS, IRIS.target)
    options = {"shade": shade, "pos_label": pos_label, "class_names": IRIS.target_names}
    ax = ce.plot_decision_boundary(model, PETALS, IRIS.target, **options)
    assert ax.child_axes[0].get_ylabel() == title


def test_a_slice_says_what_it_hides_and_rings_the_real_mistakes():
    model = scaled(LogisticRegression(), IRIS.data, IRIS.target)
    ax = ce.plot_decision_boundary(model, IRIS.data, IRIS.target, features=(0, 1))
    predicted = model.predict(IRIS.data)
    held = IRIS.data.assign(**{"petal length (cm)": 4.35, "petal width (cm)": 1.3})
    caption = ax.get_legend().get_title().get_text().replace("\n", " ")
    assert "petal length (cm) = 4.35, petal width (cm) = 1.3" in caption
    assert f"{(model.predict(held) != predicted).sum()} of 150 points" in caption
    assert len(marked(ax, "mistakes")) == (predicted != IRIS.target).sum()


def test_a_class_that_only_the_model_knows_is_in_the_legend():
    model = scaled(LogisticRegression(), PETALS, IRIS.target)
    ax = ce.plot_decision_boundary(model, PETALS[50:], IRIS.target[50:])
    assert legend_texts(ax)[:3] == ["0", "1", "2"]


def test_regions_fill_wider_limits_and_never_crop_the_data():
    _, ax = plt.subplots(subplot_kw={"xlim": (0, 20), "ylim": (9, 10)})
    ce.plot_decision_boundary(scaled(LogisticRegression()), X, y, ax=ax)
    assert ax.get_xlim() == (0, 20)
    across = np.vstack([region.get_path().vertices for region in ax.patches])[:, 0]
    assert [across.min(), across.max()] == pytest.approx([0, 20], abs=0.03)
    assert ax.get_ylim()[0] < X["Bottom"].min() < X["Bottom"].max() < ax.get_ylim()[1]


def test_a_step_that_works_in_place_cannot_change_the_rows():
    rows = X.to_numpy(copy=True)
    model = make_pipeline(StandardScaler(copy=False), SVC()).fit(rows.copy(), y)
    ce.plot_decision_boundary(model, rows, y, shade="score")
    assert (rows == X.to_numpy()).all()


@pytest.mark.parametrize(
    ("model", "rows", "labels", "options", "message"),
    [
        (SVC(), X, y, {}, "not been fitted"),
        (X, y, scaled(SVC()), {}, "order of the arguments"),
        (scaled(KNeighborsClassifier(201)), X, y, {}, "n_neighbors=200 or less"),
        (KMeans(2, random_state=0).fit(X), X, y, {}, "learns without labels"),
        (scaled(SVC()), X, y[1:], {}, "lengths differ"),
        (scaled(SVC()), X, y == "genuine", {}, "same kind of labels"),
        (scaled(SVC()), X, y, {"shade": "proba"}, "Did you mean 'probability'"),
        (scaled(SVC()), X, y, {"shade": "probability"}, "Use shade='score'"),
        (scaled(KNeighborsClassifier()), X, y, {"shade": "score"}, "='probability'"),
        (scaled(SVC()), X, y, {"pos_label": "fake"}, "'fake' is not in"),
        (
            scaled(SVC(), NOTES),
            NOTES.mask(NOTES == 141),
            y,
            {"features": (0, 1)},
            "NaN",
        ),
    ],
)
def test_a_slip_is_explained_with_no_figure(model, rows, labels, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.plot_decision_boundary(model, rows, labels, **options)
    assert not plt.get_fignums()
