import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import Perceptron, SGDClassifier
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

import classify_edu as ce
from classify_edu.feedback.checking import judge_of

IRIS = load_iris(return_X_y=True, as_frame=True)
CANCER = load_breast_cancer(return_X_y=True, as_frame=True)
WINE = load_wine(return_X_y=True, as_frame=True)
SQUARE = [[0, 0], [1, 1], [0, 1], [1, 0]]


def train(data):
    return ce.stratified_split(*data, random_state=1)[::2]


def held_out(data):
    return ce.stratified_split(*data, random_state=1)[1::2]


def sgd(**settings):
    model = SGDClassifier(loss="perceptron", alpha=0.01, random_state=0)
    return model.set_params(**settings)


def update_in_place(w, b, x, label):
    if np.sign(np.dot(w, x) + b) != label:
        w += label * x
        b += label
    return [list(w), b]


def codes(exercise, answer):
    return [f.code for f in ce.check(f"perceptron.{exercise}", answer).findings]


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("one_value", IRIS[0]["petal length (cm)"][60:61]),
        ("hand_rule", lambda flower: 1 if flower[3] <= 0.6 else 0),
        ("loss", lambda y, z: abs(z[y * z < 0]).sum() / len(y)),
        ("update", update_in_place),
        ("inseparable", (np.array([[0, 0], [4, 0], [0, 4], [1, 1]]), (1, 1, 1, 0))),
        ("inseparable", ([(0, 0), (1, 0), (2, 0), (3, 0)], [0, 1, 0, 1])),
        ("boundary", 3.08),
        ("baseline", lambda train, test: np.mean(test == np.bincount(train).argmax())),
        ("three_species", [96 / 105, 43 / 45]),
        (
            "confusion",
            lambda true, predicted: pd.DataFrame(confusion_matrix(true, predicted)),
        ),
        ("lab_data", (*CANCER, CANCER[1].value_counts()[0])),
        ("lab_errors", np.array([0.86, 0.88, 2])),
    ],
)
def test_another_correct_approach_passes(exercise, answer):
    assert codes(exercise, answer) == []


def assert_each_rule_speaks(exercise, answers):
    rules = judge_of(f"perceptron.{exercise}").rules
    assert list(answers) == [rule.code for rule in rules]
    for code, answer in answers.items():
        assert codes(exercise, answer) == [code]


def test_each_fault_in_the_inseparable_points_is_named():
    answers = {
        "size": (np.transpose(SQUARE), [0, 0, 1, 1]),
        "classes": (SQUARE, [1, 1, 1, 1]),
        "repeated": ([[0, 0], [0, 0], [1, 1], [2, 1]], [0, 1, 0, 1]),
        "separable": (SQUARE, [0, 1, 1, 1]),
    }
    assert_each_rule_speaks("inseparable", answers)


def test_each_fault_in_the_lab_fit_is_named():
    rows = train(CANCER)
    assert codes("lab_fit", sgd().fit(*rows)) == []
    unstratified = train_test_split(*CANCER, test_size=0.3, random_state=1)[::2]
    answers = {
        "kind": Perceptron().fit(*rows),
        "unfitted": sgd(),
        "model-seed": sgd(random_state=1).fit(*rows),
        "settings": sgd(loss="hinge").fit(*rows),
        "saw-test-rows": sgd().fit(*CANCER),
        "unstratified": sgd().fit(*unstratified),
        "other-rows": sgd().fit(*held_out(CANCER)),
    }
    assert_each_rule_speaks("lab_fit", answers)


def test_each_fault_in_the_wine_report_is_named():
    rows, test = train(WINE), held_out(WINE)
    model = make_pipeline(StandardScaler(), sgd(loss="hinge")).fit(*rows)
    accuracy, baseline = model.score(*test), DummyClassifier().fit(*rows).score(*test)
    assert codes("wine", (model, accuracy, baseline)) == []
    weak = clone(model).set_params(sgdclassifier__alpha=1000).fit(*rows)
    answers = {
        "no-pipeline": (sgd().fit(*rows), accuracy, baseline),
        "unfitted": (clone(model), accuracy, baseline),
        "no-scaler": (make_pipeline(sgd()).fit(*rows), accuracy, baseline),
        "other-rows": (clone(model).fit(*WINE), accuracy, baseline),
        "weak": (weak, accuracy, baseline),
        "not-test-accuracy": (model, 100 * accuracy, baseline),
        "baseline": (model, accuracy, 1 / 3),
    }
    assert_each_rule_speaks("wine", answers)


@pytest.mark.parametrize("scaler", [MinMaxScaler, RobustScaler])
def test_the_wine_report_may_use_another_scaler(scaler):
    rows, test = train(WINE), held_out(WINE)
    model = make_pipeline(scaler(), sgd(loss="hinge"))
    baseline = DummyClassifier().fit(*rows).score(*test)
    assert codes("wine", (model.fit(*rows), model.score(*test), baseline)) == []
    leaky = model.fit(*WINE)
    assert codes("wine", (leaky, leaky.score(*test), baseline)) == ["other-rows"]
