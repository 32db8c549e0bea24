import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import classify_edu as ce
from classify_edu.feedback.checking import judge_of


def codes(exercise, answer):
    return [f.code for f in ce.check(f"geometry.{exercise}", answer).findings]


def setosa_chances():
    X, y = load_iris(return_X_y=True)
    X, y = X[:100, :2] - [5.471, 3.099], y[:100]
    model = LogisticRegression(fit_intercept=False).fit(X, y == 0)
    return pd.Series(expit(model.decision_function(X)))


def objective(w, X, y, C):
    return log_loss(y, expit(X @ w), normalize=False) + sum(w**2) / 2 / C


def descend_row_by_row(X, y, learning_rate, n_steps):
    w = [0, 0]
    for _ in range(n_steps):
        pulls = [(label - expit(x @ w)) * x for x, label in zip(X, y, strict=True)]
        w = list(w + learning_rate * sum(pulls) / len(pulls))
    return w


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("new_flower", -0.5 * (5 - 5.471) + (3 - 3.099)),
        ("new_flower", 0.14),
        ("aim", np.array([[-5, 6]])),
        ("aim", (-0.83, 1)),
        ("intercept", [1.5 * 5.471 - 3 * 3.099]),
        ("score_needed", -2.2),
        ("log_loss", log_loss),
        ("doubt", 0.66),
        ("setosa_chance", setosa_chances()),
        ("objective", objective),
        ("descent", descend_row_by_row),
        ("botanist", [7, 23 / 23]),
    ],
)
def test_another_correct_approach_passes(exercise, answer):
    assert codes(exercise, answer) == []


def test_each_fault_in_the_aim_is_named():
    answers = {
        "no-arrow": [0, 0],
        "along": [1.2, 1],
        "misses": [-1.2, 1],
        "other-side": [1, -1.2],
    }
    assert list(answers) == [rule.code for rule in judge_of("geometry.aim").rules]
    for code, answer in answers.items():
        assert codes("aim", answer) == [code]
