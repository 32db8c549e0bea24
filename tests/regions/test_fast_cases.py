"""Every fast case against predicting each grid point."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import (
    AdaBoostClassifier,
    ExtraTreesClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    RobustScaler,
    StandardScaler,
)
from sklearn.svm import SVC, NuSVC
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce
from classify_edu.regions.borders import follow_borders
from classify_edu.regions.plane import Plane
from classify_edu.regions.surfaces import leads, probabilities
from classify_edu.regions.svm import svm_regions
from classify_edu.regions.trees import tree_regions

TREES = [
    DecisionTreeClassifier(random_state=0),
    DecisionTreeClassifier(max_depth=3, class_weight="balanced", random_state=0),
    RandomForestClassifier(4, random_state=0),
    RandomForestClassifier(6, min_samples_leaf=3, random_state=0),
    ExtraTreesClassifier(5, random_state=0),
]
SVMS = [SVC(), SVC(C=30, gamma=8), SVC(gamma="auto"), NuSVC(), SVC(kernel="linear")]
LINEAR = [LogisticRegression(max_iter=500), Perceptron(), LinearDiscriminantAnalysis()]
OTHERS = [
    KNeighborsClassifier(1),
    KNeighborsClassifier(2),
    KNeighborsClassifier(7, p=1),
    KNeighborsClassifier(4, weights="distance"),
    GaussianNB(),
    SVC(kernel="poly"),
    SVC(break_ties=True),
]
SCALERS = ["passthrough", StandardScaler(), MinMaxScaler(clip=True), RobustScaler()]
X, y = ce.make_islands(300, random_state=3)


@st.composite
def problems(draw, models):
    """A fitted Pipeline, some rows that it may not have seen, and two features."""
    random = np.random.default_rng(draw(st.integers(0, 10_000)))
    n_classes, n_features = draw(st.integers(2, 5)), draw(st.integers(2, 4))
    codes = np.arange(60) % n_classes
    rows = random.normal(size=(n_classes, n_features))[codes]
    rows = (rows + random.normal(size=rows.shape)).round(
        draw(st.sampled_from([0, 1, 9]))
    )
    labels = np.array(list("edcba"))[codes] if draw(st.booleans()) else 3 * codes - 1
    if draw(st.booleans()):
        rows = pd.DataFrame(rows).add_prefix("x")
    steps = draw(st.sampled_from(SCALERS)), draw(st.sampled_from(models))
    model = clone(make_pipeline(*steps)).fit(rows, labels)
    features = random.permutation(n_features)[:2]
    return model, rows[: draw(st.sampled_from([10, 60]))], features


def differences(model, rows, features=None, resolution=256):
    options = {"features": features, "resolution": resolution}
    fast = ce.decision_regions(model, rows, **options)
    plain = ce.decision_regions(model, rows, exact=True, **options)
    assert fast.labels.dtype.kind == plain.labels.dtype.kind
    return fast, fast.labels != plain.labels


@settings(max_examples=60)
@given(problems(TREES + SVMS), st.integers(2, 70))
def test_trees_and_svms_are_exact(problem, resolution):
    assert not differences(*problem, resolution)[1].any()


@settings(max_examples=20)
@given(problems(LINEAR), st.integers(256, 270))
def test_linear_models_are_exact(problem, resolution):
    assert not differences(*problem, resolution)[1].any()


@settings(max_examples=20)
@given(problems(OTHERS))
def test_other_models_are_nearly_exact_and_right_at_every_row(problem):
    _, rows, features = problem
    (xs, ys, _), wrong = differences(*problem)
    assert wrong.mean() <= 0.0015
    for x, y in np.asarray(rows)[:, features]:
        assert not wrong[abs(ys - y).argmin(), abs(xs - x).argmin()]


@pytest.mark.parametrize("k", [1, 2, 15])
def test_a_ragged_model_is_accurate_without_its_training_rows(k):
    model = KNeighborsClassifier(k).fit(*ce.make_islands(6000, random_state=k))
    assert differences(model, X[::30])[1].mean() <= 0.0015


def test_the_scratch_perceptron_is_exact_and_needs_few_predictions():
    model = ce.ScratchPerceptron().fit([[0, 0], [20, 9], [3, 20]], ["b", "a", "b"])
    plane = Plane(model, X)
    assert follow_borders(plane, *plane.grid(512)).min() == 0
    assert not differences(model, X)[1].any()


def test_a_model_that_is_all_specks_is_asked_about_every_point():
    def specks(rows):
        return np.sin(1e4 * rows[:, :1] * rows[:, 1:])

    model = make_pipeline(FunctionTransformer(specks), GaussianNB())
    model.fit(X, specks(X)[:, 0] > 0.99)
    assert not differences(model, X)[1].any()


def test_a_grid_point_on_a_split_goes_the_way_the_tree_sends_it():
    rows = np.array([[0, 0], [0.1, 0], [0.2, 1], [0.3, 1]])
    tree = DecisionTreeClassifier(random_state=0).fit(rows, [0, 1, 2, 3])
    assert not differences(tree, rows, resolution=67)[1].any()


@pytest.mark.parametrize(
    ("fast_case", "model", "most_asked"),
    [
        (tree_regions, RandomForestClassifier(6, random_state=0), 0),
        (svm_regions, SVC(), 0),
        (follow_borders, KNeighborsClassifier(15), 0.15 * 512**2),
    ],
)
def test_fast_cases_work_inside_a_search_and_ask_little(fast_case, model, most_asked):
    pipeline = make_pipeline(MinMaxScaler(), model)
    plane = Plane(GridSearchCV(pipeline, {}, cv=2).fit(X, y), X[::3])
    asked, call = [], plane.call
    plane.call = lambda method, rows: asked.append(len(rows)) or call(method, rows)
    assert fast_case(plane, *plane.grid(512)).min() == 0
    assert sum(asked) <= most_asked


def contrary(kind):
    class Contrary(kind):
        def predict(self, X):
            return 1 - super().predict(X)

    return Contrary()


@pytest.mark.parametrize(
    "model",
    [
        contrary(DecisionTreeClassifier),
        contrary(SVC),
        contrary(KNeighborsClassifier),
        make_pipeline(PCA(), DecisionTreeClassifier(random_state=0)),
        FixedThresholdClassifier(DecisionTreeClassifier(max_depth=4), threshold=0.9),
        AdaBoostClassifier(n_estimators=5),
    ],
)
def test_fast_cases_step_aside_for_what_they_do_not_understand(model):
    assert not differences(model.fit(X[::4], y[::4]), X)[1].any()


@settings(max_examples=15)
@given(problems(TREES))
def test_painted_probabilities_equal_predict_proba(problem):
    plane = Plane(*problem)
    grid = plane.grid(30)
    expected = plane.ask_grid(*grid, "predict_proba")
    np.testing.assert_allclose(probabilities(plane, *grid), expected, atol=1e-9)


@pytest.mark.parametrize("model", [*SVMS, LogisticRegression()])
def test_the_lead_of_the_second_class_is_the_decision_function(model):
    plane = Plane(clone(model).fit(X, y), X[::2])
    xs, ys = plane.grid(30)
    lead = leads(plane, xs, ys)[..., 1]
    stride = 30 // len(lead)
    expected = plane.ask_grid(xs[::stride], ys[::stride], "decision_function")
    np.testing.assert_allclose(lead, expected, atol=1e-8)


def test_leads_among_three_classes_do_not_depend_on_the_fast_case():
    labels = y + (X[:, 0] > 12)
    fast = Plane(SVC().fit(X, labels), X)
    plain = Plane(make_pipeline(FunctionTransformer(), SVC()).fit(X, labels), X)
    grid = fast.grid(30)
    expected = leads(plain, *grid)
    np.testing.assert_allclose(leads(fast, *grid)[::2, ::2], expected, atol=1e-8)
