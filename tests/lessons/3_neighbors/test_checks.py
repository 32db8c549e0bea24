"""Other right answers pass, and each rule of an open task speaks."""

import math
from collections import Counter

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

import classify_edu as ce

ALL, STATUS = ce.load_banknotes(return_X_y=True)
Y = (STATUS == "counterfeit").astype(int)
ALL_TRAIN, ALL_TEST, Y_TRAIN, Y_TEST = train_test_split(
    ALL, Y, test_size=0.3, stratify=Y, random_state=52
)
MARGINS, PAIR = ["Top", "Bottom"], ["Top", "Diagonal"]
X_TRAIN, X_TEST = ALL_TRAIN[MARGINS], ALL_TEST[MARGINS]
GRID = {"n_neighbors": [15, 7, 3], "weights": ["distance", "uniform"]}


def knn(k=3):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(k))


def codes(exercise, answer):
    return [finding.code for finding in ce.check(exercise, answer).findings]


def search(grid=GRID, cv=5):
    model = Pipeline([("scale", StandardScaler()), ("vote", KNeighborsClassifier())])
    return GridSearchCV(model, {f"vote__{name}": grid[name] for name in grid}, cv=cv)


def vote_by_counting(rows, labels, point, k):
    ranked = sorted(zip([math.dist(row, point) for row in rows], labels, strict=True))
    counts = Counter(label for _, label in ranked[:k])
    return counts[1] > counts[0]


def hard_notes_by_loop():
    for row in X_TRAIN.index:
        model = knn().fit(X_TRAIN.drop(row), Y_TRAIN.drop(row))
        if model.predict(X_TRAIN.loc[[row]])[0] != Y_TRAIN[row]:
            yield row


def project(pair=PAIR, model=None, columns=None, score=None):
    columns = columns or pair
    model = (model or knn()).fit(ALL_TRAIN[columns], Y_TRAIN)
    return pair, model, score or model.score(ALL_TEST[columns], Y_TEST)


OTHER_WAYS = {
    "conditional": lambda: (
        (X_TRAIN["Top"][Y_TRAIN == 1] >= 11).sum() / (X_TRAIN["Top"] >= 11).sum()
    ),
    "cheaper_answer": lambda: lambda p, miss, alarm: p > alarm / (miss + alarm),
    "distances": lambda: lambda rows, point: [math.dist(row, point) for row in rows],
    "vote": lambda: vote_by_counting,
    "scale_test": lambda: (X_TEST - X_TRAIN.mean()) / X_TRAIN.std(),
    "deal_folds": lambda: (
        lambda n, folds: list(PredefinedSplit(np.arange(n) % folds).split())
    ),
    "leave_one_out": lambda: sorted(hard_notes_by_loop()),
    "smoothest_good_k": lambda: (
        lambda ks, scores, slack: max(
            k for k, s in zip(ks, scores, strict=True) if max(scores) - s <= slack
        )
    ),
    "two_settings": lambda: search().fit(X_TRAIN.to_numpy(), Y_TRAIN),
    "box_side": lambda: lambda share, d: math.exp(math.log(share) / d),
    "best_pair": lambda: project(("Diagonal", "Left"), knn(1), ["Left", "Diagonal"]),
}


@pytest.mark.parametrize("name", OTHER_WAYS)
def test_another_correct_approach_passes(name):
    assert codes(f"knn.{name}", OTHER_WAYS[name]()) == []


def test_the_detector_may_be_a_search_or_be_fitted_to_an_array():
    assert codes("knn.best_pair", project(model=search())) == []
    model = knn().fit(ALL_TRAIN[PAIR].to_numpy(), Y_TRAIN)
    score = model.score(ALL_TEST[PAIR].to_numpy(), Y_TEST)
    assert codes("knn.best_pair", (PAIR, model, score)) == []


WRONG_SEARCHES = {
    "not-a-search": lambda: search().fit(X_TRAIN, Y_TRAIN).best_params_,
    "not-fitted": search,
    "no-pipeline": lambda: GridSearchCV(KNeighborsClassifier(), GRID).fit(
        X_TRAIN, Y_TRAIN
    ),
    "other-grid": lambda: search({"n_neighbors": [3, 7, 15]}).fit(X_TRAIN, Y_TRAIN),
    "other-rows": lambda: search().fit(ALL[MARGINS], Y),
    "other-folds": lambda: search(cv=3).fit(X_TRAIN, Y_TRAIN),
}


@pytest.mark.parametrize("code", WRONG_SEARCHES)
def test_each_rule_of_the_search_speaks(code):
    assert codes("knn.two_settings", WRONG_SEARCHES[code]()) == [code]


WRONG_PROJECTS = {
    "not-a-pair": lambda: project(list(ALL)),
    "no-pipeline": lambda: project(model=KNeighborsClassifier()),
    "other-rows": lambda: (PAIR, knn().fit(ALL[PAIR], Y), 1.0),
    "other-columns": lambda: project(columns=MARGINS),
    "below-the-aim": lambda: project(MARGINS),
    "not-the-test-score": lambda: project(score=1.0),
}


@pytest.mark.parametrize("code", WRONG_PROJECTS)
def test_each_rule_of_the_project_speaks(code):
    assert codes("knn.best_pair", WRONG_PROJECTS[code]()) == [code]


def test_an_unfitted_detector_is_told_to_be_fitted():
    assert codes("knn.best_pair", (PAIR, knn(), 1.0)) == ["other-rows"]
