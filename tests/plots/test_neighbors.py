"""The neighbours, the neighbourhood and the vote of plot_neighbors."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC

import classify_edu as ce

RANDOM = np.random.default_rng(0)
X = pd.DataFrame(RANDOM.normal(size=(60, 2)) * [1, 100], columns=["age", "income"])
y = np.where(X["age"] > 0, "old", "young")
POINT = pd.DataFrame({"age": [0.1], "income": [20.0]})
LINE, LINE_LABELS = [[1], [2], [4], [4], [9]], ["a", "a", "b", "b", "b"]


def fitted(**options):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(**options)).fit(X, y)


def ringed(ax):
    (rings,) = [c for c in ax.collections if c.get_gid() == "neighbors"]
    return np.asarray(rings.get_offsets())


def caption(ax):
    return ax.get_legend().get_title().get_text().replace("\n", " ")


@pytest.mark.parametrize(
    "options",
    [{}, {"p": 1}, {"p": 3}, {"metric": "chebyshev"}, {"algorithm": "brute"}],
)
def test_the_models_own_neighbours_are_drawn_in_the_original_units(options):
    model = fitted(**options)
    ax = ce.plot_neighbors(model, X, y, [0.1, 20])
    (rows,) = model[-1].kneighbors(model[0].transform(POINT), return_distance=False)
    assert (ringed(ax) == X.to_numpy()[rows]).all()
    inside = ax.patches[0].get_path().contains_points(X)
    assert set(np.flatnonzero(inside)) | {rows[-1]} == set(rows)
    assert caption(ax).endswith(f"Prediction: {model.predict(POINT)[0]}.")


def test_over_a_boundary_neighbours_do_not_look_like_mistakes():
    model = fitted(n_neighbors=25)
    ax = ce.plot_decision_boundary(model, X, y)
    keys = ce.plot_neighbors(model, X, y, POINT, ax=ax).get_legend().legend_handles
    assert [key.get_marker() for key in keys[2:]] == ["o", "*", "D"]


def test_the_neighbourhood_is_found_behind_a_logarithm():
    rows = np.exp(X / [1, 100])
    model = make_pipeline(FunctionTransformer(np.log), KNeighborsClassifier())
    ax = ce.plot_neighbors(model.fit(rows, y), rows, y, [1, 1])
    edge = np.log(ax.patches[0].get_path().vertices)
    radius = np.hypot(*np.log(ringed(ax)).T).max()
    assert np.hypot(*edge.T) == pytest.approx(radius, rel=0.01)


@pytest.mark.parametrize(
    "point", [POINT, POINT.iloc[0, ::-1], {"income": 20, "age": 0.1}, [[0.1, 20]]]
)
def test_the_point_may_be_given_by_name_and_the_model_may_be_a_search(point):
    search = GridSearchCV(fitted(), {}, cv=2).fit(X, y)
    expected = ringed(ce.plot_neighbors(fitted(), X, y, [0.1, 20]))
    assert (ringed(ce.plot_neighbors(search, X, y, point)) == expected).all()


def test_one_feature_is_drawn_on_a_number_line():
    model = KNeighborsClassifier(3).fit(LINE, LINE_LABELS)
    ax = ce.plot_neighbors(
        model, LINE, LINE_LABELS, 3.2, class_names={"a": "A", "b": "B"}
    )
    assert sorted(ringed(ax).tolist()) == [[2, 0], [4, 0], [4, 1]]
    assert caption(ax) == "Votes: 2 for B, 1 for A. Prediction: B."


@pytest.mark.parametrize(
    ("options", "point", "expected"),
    [
        ({"n_neighbors": 4}, 3.2, "Prediction: a, as a tie goes to"),
        ({"weights": "distance"}, 1.5, "Prediction: a, with 81% of the vote"),
    ],
)
def test_a_verdict_that_is_not_the_majority_is_explained(options, point, expected):
    model = KNeighborsClassifier(**options).fit(LINE, LINE_LABELS)
    text = caption(ce.plot_neighbors(model, LINE, LINE_LABELS, point))
    assert expected in text


def test_neighbours_that_hide_one_another_are_counted():
    rows, labels = [[0, 0], [0, 0], [5, 5]], [0, 0, 1]
    model = KNeighborsClassifier(2).fit(rows, labels)
    ax = ce.plot_neighbors(model, rows, labels, [0, 0])
    assert [text.get_text() for text in ax.texts] == ["×2"]


@pytest.mark.parametrize(
    ("model", "rows", "labels", "point", "message"),
    [
        (fitted(), X[:30], y[:30], POINT, "not the 60 rows"),
        (fitted(), X[::-1], y[::-1], POINT, "same order"),
        (fitted(), X / X.std(), y, POINT, "same units"),
        (fitted(), X, y == "old", POINT, "fitted on"),
        (fitted(), X, y, [1, 2, 3], "one place"),
        (fitted(), X, y, {"age": 1, "wage": 2}, "'age' and 'income'"),
        (fitted(), X, y, [1, np.nan], "one place"),
        (fitted(), X.assign(height=1), y, POINT, "one or two columns"),
        (fitted(n_neighbors=61), X, y, POINT, "only 60 rows"),
        (SVC().fit(X, y), X, y, POINT, "no k neighbours"),
    ],
)
def test_what_would_mark_wrong_points_is_refused(model, rows, labels, point, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.plot_neighbors(model, rows, labels, point)
    assert not plt.get_fignums()
