from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

EAST, NORTH = ce.make_islands()[0].T
X, y = load_wine(return_X_y=True, as_frame=True)
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=0
)


def codes(exercise, answer):
    return [finding.code for finding in ce.check(f"trees.{exercise}", answer).findings]


def gini_by_pairs(labels):
    return np.mean([a != b for a in labels for b in labels])


def cut_of_a_stump(values, labels):
    stump = DecisionTreeClassifier(max_depth=1).fit(values[:, None], labels)
    return stump.tree_.threshold[0]


def reweight_in_place(weights, wrong):
    weights[wrong] /= 2 * weights[wrong].sum()
    weights[~wrong] /= 2 * weights[~wrong].sum()
    return list(weights)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("gini", gini_by_pairs),
        ("gini", lambda y: 1 - (pd.Series(y).value_counts(normalize=True) ** 2).sum()),
        ("rival_question", 0.345),
        ("read_the_tree", lambda a, b: "Mammals" if a and b else "Non-mammals"),
        ("best_cut", cut_of_a_stump),
        ("ceiling", 1 - (0.05 + 0.12 + 0.04)),
        ("slack", lambda label, score: np.clip(1 - label * score, 0, None)),
        ("new_feature", list(np.hypot(EAST - 10, NORTH - 6))),
        ("new_feature", pd.DataFrame(np.exp(-((EAST - 10) ** 2 + (NORTH - 6) ** 2)))),
        ("left_out", lambda rows: np.mean([i not in rows for i in range(len(rows))])),
        ("left_out", lambda rows: 1 - len(Counter(rows)) / len(rows)),
        ("reweight", reweight_in_place),
        ("fold_by_fold", [6 / 60, 4 / 60, -5 / 60, 0, 1 / 60]),
    ],
)
def test_another_correct_approach_passes(exercise, answer):
    assert codes(exercise, answer) == []


def test_a_gini_for_just_two_classes_fails():
    def gini(labels):
        share = labels.count(labels[0]) / len(labels)
        return 2 * share * (1 - share)

    assert codes("gini", gini) == ["wrong"]


@pytest.mark.parametrize(
    ("code", "feature"),
    [
        ("one-each", np.column_stack([EAST**2, NORTH**2])),
        ("linear", (EAST - 10) + (NORTH - 6)),
        ("off-centre", EAST**2 + NORTH**2),
        ("off-centre", (EAST - 10) ** 2),
        ("not-round", abs(EAST - 10) + abs(NORTH - 6)),
    ],
)
def test_a_feature_that_cannot_draw_the_circle_is_told_why(code, feature):
    assert codes("new_feature", feature) == [code]


def contest(compare_on=(X_train, y_train), fit_on=(X_train, y_train), **changes):
    entries = {
        "bayes": GaussianNB(),
        "tree": DecisionTreeClassifier(random_state=0),
        "svm": make_pipeline(MinMaxScaler(), SVC()),
    } | changes
    standings = ce.compare_models(entries, *compare_on)
    champion = clone(entries[standings["validation"].idxmax()]).fit(*fit_on)
    rows = X_test if isinstance(fit_on[0], pd.DataFrame) else X_test.to_numpy()
    return entries, standings, champion, champion.score(rows, y_test)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"fit_on": (X_train.to_numpy(), y_train.to_numpy())},
        {"svm": make_pipeline(StandardScaler(), PCA(), KNeighborsClassifier())},
        {"svm": make_pipeline(StandardScaler(), GridSearchCV(SVC(), {"C": [1, 3]}))},
        {"svm": GridSearchCV(make_pipeline(StandardScaler(), SVC()), {"svc__C": [1]})},
        {"tree": RandomForestClassifier(5, random_state=3)},
    ],
)
def test_any_fair_contest_passes(changes):
    assert codes("wine_contest", contest(**changes)) == []


@pytest.mark.parametrize(
    ("code", "changes"),
    [
        ("few-families", {"bayes": DummyClassifier()}),
        ("few-families", {"svm": SGDClassifier(random_state=0)}),
        ("unscaled", {"svm": SVC()}),
        ("unscaled", {"svm": make_pipeline(PCA(2), SVC())}),
        ("unseeded", {"tree": DecisionTreeClassifier()}),
        ("compared-on-other-rows", {"compare_on": (X, y)}),
        ("not-fitted-to-training-rows", {"fit_on": (X, y)}),
    ],
)
def test_an_unfair_contest_is_told_why(code, changes):
    assert codes("wine_contest", contest(**changes)) == [code]


def test_the_champion_and_the_promise_must_follow_from_the_contest():
    entries, standings, champion, promise = contest()
    best_in_training = clone(entries["tree"]).fit(X_train, y_train)
    endings = {
        "not-the-leader": (best_in_training, promise),
        "not-fitted-to-training-rows": (clone(champion), promise),
        "not-the-test-score": (champion, standings["validation"].max()),
    }
    for code, ending in endings.items():
        assert codes("wine_contest", (entries, standings, *ending)) == [code]
    assert not hasattr(entries["svm"], "classes_")
