"""Each fast case against the plain method, which `compare_models` always uses."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.decomposition import PCA
from sklearn.ensemble import (
    AdaBoostClassifier,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

K = "kneighborsclassifier__n_neighbors"


def make_data(seed, n_features=2, decimals=0, n_rows=90):
    random = np.random.default_rng(seed)
    codes = random.permutation(np.arange(n_rows) % (2 + seed % 3))
    X = random.normal(codes[:, np.newaxis] / 2, 1.5, (n_rows, n_features))
    return X.round(decimals), np.array(["oak", "ash", "elm", "yew"])[codes]


def assert_same_as_refitting(model, X, y, name, values, **options):
    table = ce.sweep(model, X, y, param_name=name, param_range=values, cv=2, **options)
    models = {i: clone(model).set_params(**{name: v}) for i, v in enumerate(values)}
    np.testing.assert_array_equal(
        table, ce.compare_models(models, X, y, cv=2, **options)
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("decimals", [0, 1, 9])
@pytest.mark.parametrize("n_features", [1, 2, 15, 16])
def test_every_k_scores_as_if_refitted_despite_ties(seed, decimals, n_features):
    X, y = make_data(seed, n_features, decimals, n_rows=160)
    model = make_pipeline(StandardScaler(), KNeighborsClassifier())
    assert_same_as_refitting(
        model if seed else Pipeline(model.steps[1:]), X, y, K, range(1, 13)
    )


@pytest.mark.parametrize("algorithm", ["auto", "brute", "kd_tree", "ball_tree"])
@pytest.mark.parametrize("metric", ["minkowski", "manhattan", "chebyshev"])
@pytest.mark.parametrize("offset", [0, 1e6 + 0.1])
def test_every_search_scores_as_if_refitted(algorithm, metric, offset):
    X, y = make_data(1, 3)
    # Brute force in scikit-learn 1.6 cannot predict text with every metric.
    y = pd.factorize(y)[0]
    model = KNeighborsClassifier(algorithm=algorithm, metric=metric, leaf_size=5)
    values = [5, 1, 2, 2, 8, 21, 22, 23, 45]
    assert_same_as_refitting(model, X / 10 + offset, y, "n_neighbors", values)


@pytest.mark.parametrize(
    "container", [sparse.csr_array, pd.DataFrame, np.float32, list]
)
@pytest.mark.parametrize(
    ("model", "name"),
    [
        (KNeighborsClassifier(), "n_neighbors"),
        (RandomForestClassifier(random_state=0), "n_estimators"),
    ],
)
def test_any_container_scores_as_if_refitted(container, model, name):
    X, y = make_data(2)
    assert_same_as_refitting(model, container(X), y, name, [1, 2, 4, 7])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "model",
    [
        RandomForestClassifier(),
        RandomForestClassifier(max_depth=2, class_weight="balanced_subsample"),
        ExtraTreesClassifier(min_samples_leaf=3),
        AdaBoostClassifier(DecisionTreeClassifier(max_depth=2)),
        AdaBoostClassifier(DecisionTreeClassifier(max_depth=7)),
        GradientBoostingClassifier(subsample=0.7),
        GradientBoostingClassifier(n_iter_no_change=1, validation_fraction=0.3),
    ],
)
def test_every_ensemble_size_scores_as_if_refitted(model, seed):
    X, y = make_data(seed, 3, decimals=seed)
    inner = Pipeline([("last", clone(model).set_params(random_state=seed))])
    steps = [("skip", "passthrough"), ("scale", StandardScaler()), ("inner", inner)]
    assert_same_as_refitting(
        Pipeline(steps), X, y, "inner__last__n_estimators", [4, 1, 2, 9]
    )


def test_a_forest_with_missing_values_scores_as_if_refitted():
    X, y = make_data(0)
    X[::5, 0] = np.nan
    assert_same_as_refitting(
        RandomForestClassifier(random_state=0), X, y, "n_estimators", [1, 6]
    )


class Stretch(BaseEstimator):
    """A student's transformer: nothing to learn, and no fit_transform."""

    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return X * [1, 3]


@pytest.mark.parametrize(
    "step",
    [Stretch(), StandardScaler(copy=False), PCA(), FunctionTransformer(np.abs), None],
)
def test_any_step_before_the_neighbours_scores_as_if_refitted(step):
    model = make_pipeline(step, KNeighborsClassifier())
    assert_same_as_refitting(model, *make_data(1), K, range(1, 8))


class Contrary(KNeighborsClassifier):
    def predict(self, X):
        return super().predict(-X)


@pytest.mark.parametrize(
    ("model", "scoring"),
    [
        (Contrary(), "accuracy"),
        (KNeighborsClassifier(weights="distance"), "accuracy"),
        (KNeighborsClassifier(metric="hamming"), "accuracy"),
        (KNeighborsClassifier(), "f1_macro"),
    ],
)
def test_shortcuts_step_aside_for_what_they_do_not_understand(model, scoring):
    assert_same_as_refitting(
        model, *make_data(1), "n_neighbors", [2, 6], scoring=scoring
    )


@pytest.mark.parametrize(
    ("kind", "name"),
    [(KNeighborsClassifier, "n_neighbors"), (RandomForestClassifier, "n_estimators")],
)
def test_a_shortcut_fits_once_per_fold(monkeypatch, kind, name):
    fits, fit = [], kind.fit
    monkeypatch.setattr(kind, "fit", lambda *args: fits.append(1) or fit(*args))
    model = Pipeline([("scale", StandardScaler()), ("last", kind())])
    ce.sweep(
        model, *make_data(0), param_name=f"last__{name}", param_range=np.arange(1, 9)
    )
    assert len(fits) == 5
