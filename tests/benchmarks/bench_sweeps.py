"""Sweeps, comparisons, their picture, and the scratch perceptron."""

import warnings
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_digits, make_blobs, make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.model_selection import (
    StratifiedKFold,
    ValidationCurveDisplay,
    cross_validate,
    validation_curve,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

from .timing import NO_SLOWER, Case, to_png

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
FOREST_SIZES = [1, 2, 5, 10, 20, 50, 100, 200, 300, 400, 500]


def equal_scores(table, scores):
    train, validation = scores
    np.testing.assert_array_equal(table["train"], np.mean(train, axis=1))
    np.testing.assert_array_equal(table["validation"], np.mean(validation, axis=1))
    return "equal scores"


def sweep_case(work, model, X, y, name, values, target=NO_SLOWER, cv=FOLDS):
    options = {"param_name": name, "param_range": values, "cv": cv}
    return Case(
        f"`sweep` of {work}",
        f"{len(y):,} rows",
        "`validation_curve`",
        partial(ce.sweep, model, X, y, **options),
        partial(validation_curve, model, X, y, **options),
        target,
        equal_scores,
    )


def like_banknotes(n_rows):
    """Draw notes near the real ones, rounded alike so that distances tie."""
    X, y = ce.load_banknotes(return_X_y=True)
    random = np.random.default_rng(7)
    rows = random.integers(len(y), size=n_rows)
    noise = random.normal(0, 0.2, (n_rows, 2))
    return (X[["Top", "Bottom"]].iloc[rows] + noise).round(1), y.iloc[rows]


def sweeps():
    knn = make_pipeline(StandardScaler(), KNeighborsClassifier())
    k = "kneighborsclassifier__n_neighbors", range(1, 31)
    for n_rows, target in [(140, 20), (1400, 8)]:
        yield sweep_case("k = 1…30", knn, *like_banknotes(n_rows), *k, target)
        X, y = ce.make_islands(n_rows, random_state=7)
        yield sweep_case("k = 1…30, many ties", knn, X.round(), y, *k, target)
    X, y = load_digits(return_X_y=True)
    k = "n_neighbors", range(1, 11)
    yield sweep_case("k = 1…10, 64 pixels", KNeighborsClassifier(), X, y, *k)
    for n_rows in (300, 3000):
        X, y = ce.make_islands(n_rows, random_state=7)
        tree = DecisionTreeClassifier(random_state=0)
        yield sweep_case("depth 1…10", tree, X, y, "max_depth", range(1, 11))
        one_fold = [next(FOLDS.split(X, y))]
        yield sweep_case("C, one fold", SVC(), X, y, "C", [0.1, 1, 10], cv=one_fold)
        forest = RandomForestClassifier(random_state=0)
        sizes = "n_estimators", FOREST_SIZES
        yield sweep_case("forest size, one fold", forest, X, y, *sizes, 3, one_fold)


def comparisons():
    models = {
        "logistic": make_pipeline(StandardScaler(), LogisticRegression()),
        "tree": DecisionTreeClassifier(max_depth=5, random_state=0),
        "neighbours": KNeighborsClassifier(15),
    }

    def one_by_one(X, y):
        results = [
            cross_validate(model, X, y, cv=FOLDS, return_train_score=True)
            for model in models.values()
        ]
        return [[r[part] for r in results] for part in ("train_score", "test_score")]

    for n_rows in (300, 3000):
        X, y = ce.make_islands(n_rows, random_state=7)
        yield Case(
            "`compare_models`, three models",
            f"{n_rows:,} rows",
            "`cross_validate`",
            partial(ce.compare_models, models, X, y),
            partial(one_by_one, X, y),
            agree=equal_scores,
        )


def pictures():
    def display(values, train, validation):
        ax = plt.subplots(layout="constrained")[1]
        ValidationCurveDisplay(
            param_name="n_neighbors",
            param_range=values,
            train_scores=train,
            test_scores=validation,
            score_name="accuracy",
        ).plot(ax, line_kw={"marker": "o"})
        best = validation.mean(axis=1).argmax()
        ax.plot(values[best], validation[best].mean(), "o", label="best")
        ax.legend(title="Bands: ±1 standard deviation over the folds")
        return to_png(ax)

    X, y = ce.make_islands(1000, random_state=7)
    for n_values in (30, 300):
        values = np.arange(1, n_values + 1)
        table = ce.sweep(
            KNeighborsClassifier(), X, y, param_name="n_neighbors", param_range=values
        )
        # Two folds with the table's means and standard deviations.
        scores = [
            table[[part]].to_numpy() + table[[f"{part}_std"]].to_numpy() * [-1, 1]
            for part in ("train", "validation")
        ]
        yield Case(
            "`plot_sweep`",
            f"{n_values} values",
            "`ValidationCurveDisplay`",
            lambda table=table: to_png(ce.plot_sweep(table)),
            partial(display, values, *scores),
        )


def perceptrons():
    def fit(model, X, y):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return model.fit(X, y)

    def equal_weights(ours, peer):
        np.testing.assert_array_equal(ours.coef_, peer.coef_)
        return f"equal weights; a Python loop of {ours.n_iter_} passes"

    peer = Perceptron(shuffle=False, tol=None, max_iter=100)
    for n_rows in (70, 700):
        data = {
            "separable": make_blobs(n_rows, centers=[(0, 0), (7, 7)], random_state=7),
            "overlapping": make_classification(n_rows, 4, flip_y=0.2, random_state=7),
        }
        for kind, (X, y) in data.items():
            yield Case(
                f"`ScratchPerceptron`, {kind}",
                f"{n_rows} rows",
                "`Perceptron`",
                partial(fit, ce.ScratchPerceptron(), X, y),
                partial(fit, peer, X, y),
                agree=equal_weights,
            )


def cases():
    yield from sweeps()
    yield from comparisons()
    yield from pictures()
    yield from perceptrons()
