"""The grid, the slice and the inputs of decision_regions."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    PowerTransformer,
    StandardScaler,
)
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

IRIS = load_iris(as_frame=True)
X4, y = IRIS.data, pd.Series(IRIS.target_names[IRIS.target])
X = X4.iloc[:, 2:]


def logistic(X):
    return make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)


def grid_table(regions, columns):
    places = [axis.ravel() for axis in np.meshgrid(regions.xs, regions.ys)]
    return pd.DataFrame(dict(zip(columns, places, strict=True)))


@pytest.mark.parametrize("exact", [False, True])
def test_each_label_is_the_prediction_at_its_place(exact):
    model = logistic(X)
    regions = ce.decision_regions(model, X, exact=exact)
    assert regions.labels.shape == (512, 512)
    assert (regions.labels.ravel() == model.predict(grid_table(regions, X))).all()


@pytest.mark.parametrize("scale", [0.01, 1, 1e6])
def test_padding_is_relative_to_each_range(scale):
    xs, ys, _ = ce.decision_regions(logistic(X * scale), X * scale, resolution=3)
    assert xs[[0, -1]] / scale == pytest.approx([1 - 0.295, 6.9 + 0.295])
    assert ys[[0, -1]] / scale == pytest.approx([0.1 - 0.12, 2.5 + 0.12])


@pytest.mark.parametrize(
    ("step", "smallest"),
    [
        (FunctionTransformer(np.log), 0.01),
        (FunctionTransformer(np.sqrt), 0),
        (PowerTransformer("box-cox"), 0.01),
    ],
)
@pytest.mark.parametrize("last", [LogisticRegression, DecisionTreeClassifier])
def test_the_grid_stops_short_of_what_a_logarithm_cannot_take(step, smallest, last):
    rows = X - X.min() + smallest
    model = make_pipeline(step, last()).fit(rows, y)
    regions = ce.decision_regions(model, rows, resolution=30)
    assert regions.xs[0] == pytest.approx(smallest / 2)
    assert (regions.labels.ravel() == model.predict(grid_table(regions, X))).all()


@pytest.mark.parametrize("value", [0, -3])
def test_a_constant_feature_still_gets_an_axis(value):
    flat = X.assign(**{X.columns[1]: value})
    ys = ce.decision_regions(logistic(flat), flat).ys
    assert ys[0] < value < ys[-1]


@pytest.mark.parametrize("features", [(2, 0), [-2, 0], X4.columns[[2, 0]]])
def test_a_slice_holds_the_other_features_at_their_median(features):
    model = logistic(X4)
    regions = ce.decision_regions(model, X4, features=features, resolution=40)
    rows = grid_table(regions, X4.columns[[2, 0]])
    rows = rows.assign(**{"sepal width (cm)": 3.0, "petal width (cm)": 1.3})
    assert (regions.labels.ravel() == model.predict(rows[X4.columns])).all()


@pytest.mark.parametrize("dtype", [object, "category", "string"])
def test_a_slice_holds_text_at_its_most_frequent_value(dtype):
    site = pd.Series(["hill"] * 50 + ["marsh"] * 100, dtype=dtype)
    table = X.assign(site=site, flag=False)
    encode = make_column_transformer(
        (OneHotEncoder(), ["site"]), remainder="passthrough"
    )
    model = make_pipeline(encode, LogisticRegression(max_iter=500)).fit(table, y)
    regions = ce.decision_regions(model, table, features=(0, 1), resolution=40)
    rows = grid_table(regions, X).assign(site="marsh", flag=False)
    assert (regions.labels.ravel() == model.predict(rows)).all()


def test_gaps_in_a_held_feature_are_left_out_of_its_median():
    gappy = X4.copy()
    gappy.iloc[::7, 0] = np.nan
    model = make_pipeline(SimpleImputer(), KNeighborsClassifier()).fit(gappy, y)
    regions = ce.decision_regions(model, gappy, features=(2, 3), resolution=20)
    rows = grid_table(regions, X).assign(**gappy.iloc[:, :2].median())
    assert (regions.labels.ravel() == model.predict(rows[X4.columns])).all()


@pytest.mark.parametrize("fit_on", [X, X.to_numpy()], ids=["table", "array"])
@pytest.mark.parametrize("draw", [X, X.to_numpy(), X.to_numpy().tolist()])
def test_any_container_works_without_a_warning_about_names(fit_on, draw):
    expected = ce.decision_regions(logistic(X), X, resolution=30).labels
    regions = ce.decision_regions(logistic(fit_on), draw, resolution=30)
    assert (regions.labels == expected).all()


def test_columns_reach_the_model_by_name():
    model = DecisionTreeClassifier(random_state=0).fit(X, y)
    swapped = ce.decision_regions(model, X4.iloc[:, ::-1], resolution=50)
    assert (
        ce.decision_regions(model, X, resolution=50).labels == swapped.labels.T
    ).all()


def test_a_students_own_classifier_works():
    class Rule:
        def fit(self, X, y):
            return self

        def predict(self, X):
            return ["long" if length > 4 else "short" for length in X.iloc[:, 0]]

    xs, _, labels = ce.decision_regions(Rule(), X, resolution=20)
    assert ((labels == "long") == (xs > 4)).all()


@pytest.mark.parametrize(
    ("model", "rows", "options", "message"),
    [
        (LogisticRegression(), X, {}, "not been fitted"),
        (LinearRegression().fit(X, IRIS.target), X, {}, "regressor"),
        (logistic(X4), X4, {}, "4 features .'sepal length"),
        (logistic(X4), X, {}, "lacks 'sepal length"),
        (logistic(X.to_numpy()), X4.to_numpy(), {"features": (2, 3)}, "fitted on 2"),
        (
            logistic(X4),
            X4,
            {"features": ["petal lenght (cm)", 0]},
            "mean 'petal length",
        ),
        (logistic(X4), X4, {"features": (1, 1)}, "two different columns"),
        (logistic(X4), X4, {"features": (0, 1, 2)}, "two different columns"),
        (logistic(X4), X4, {"features": (0, 4)}, "no feature 4"),
        (logistic(X4), X4, {"features": 0}, "need two features"),
        (logistic(X), X.mask(X == 1.4), {}, "missing .NaN. or infinite"),
        (logistic(X), X.astype(str), {}, "an axis needs numbers"),
        (CategoricalNB().fit(X * 10, y), X * 10, {}, "any number along the two axes"),
        (logistic(X), X[:0], {}, "empty"),
        (logistic(X), X, {"resolution": 2049}, "2 to 2,048"),
        (logistic(X), X, {"resolution": 0.02}, "whole number"),
        (KNeighborsClassifier().fit(X, X4 > 3), X, {}, "several labels"),
        (DecisionTreeClassifier().fit(X, X4 > 3), X, {}, "several labels"),
    ],
)
def test_bad_input_gets_a_message_that_names_the_cause(model, rows, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.decision_regions(model, rows, **options)
