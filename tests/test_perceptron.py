import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.linear_model import Perceptron
from sklearn.multiclass import OneVsRestClassifier
from sklearn.utils.estimator_checks import estimator_checks_generator

import classify_edu as ce

may_not_converge = pytest.mark.filterwarnings("ignore:The perceptron did not converge")
SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


@pytest.fixture
def petals():
    X, y = load_iris(return_X_y=True)
    return X[:100, 2:], y[:100]


@may_not_converge
@pytest.mark.parametrize(
    ("estimator", "check"),
    list(estimator_checks_generator(ce.ScratchPerceptron(max_iter=10))),
)
def test_it_passes_the_estimator_checks(estimator, check):
    check(estimator)


@may_not_converge
@pytest.mark.parametrize("seed", range(30))
def test_it_finds_the_weights_of_scikit_learn_on_rounded_data(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(40, random.integers(1, 12))).round(1)
    y = np.where(X[:, 0] + random.normal(0, seed % 2, 40) > 0.2, "yes", "no")
    rate = random.choice([1, 0.1])
    options = {"max_iter": 30, "fit_intercept": seed % 3 > 0}
    ours = ce.ScratchPerceptron(learning_rate=rate, **options).fit(X, y)
    theirs = Perceptron(eta0=rate, shuffle=False, tol=None, **options).fit(X, y)
    np.testing.assert_array_equal(ours.coef_, theirs.coef_)
    np.testing.assert_array_equal(ours.intercept_, theirs.intercept_)
    np.testing.assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("shuffle", [False, True])
def test_the_history_replays_the_fit(petals, shuffle):
    X, y = petals
    model = ce.ScratchPerceptron(shuffle=shuffle, random_state=0).fit(X, y)
    weights = np.zeros(3)
    for _, update in model.history_.iterrows():
        row = int(update["row"])
        step = np.append(X[row], 1) * (1 if y[row] else -1)
        assert step @ weights <= 1e-12
        weights += step
        assert update[["weight_0", "weight_1", "intercept"]].tolist() == list(weights)
    assert [*model.coef_[0], *model.intercept_] == list(weights)
    assert model.converged_
    assert model.n_iter_ == model.history_["epoch"].max() + 1


def test_it_says_so_when_no_line_separates_the_classes():
    with pytest.warns(ConvergenceWarning, match="after 20 passes"):
        model = ce.ScratchPerceptron(max_iter=20).fit(SQUARE, [0, 1, 1, 0])
    assert not model.converged_
    assert model.n_iter_ == 20


def test_separating_the_classes_in_the_very_last_pass_is_convergence():
    assert ce.ScratchPerceptron(max_iter=1).fit([[2, 0], [0, 1]], [1, 0]).converged_


def test_the_seed_decides_the_shuffled_order(petals):
    a, b, c = (
        ce.ScratchPerceptron(shuffle=True, random_state=seed).fit(*petals).history_
        for seed in (0, 0, 1)
    )
    assert a.equals(b)
    assert not a.equals(c)


@may_not_converge
def test_three_classes_are_refused_with_advice_that_works():
    X, y = load_iris(return_X_y=True)
    with pytest.raises(ValueError, match=r"3 classes.*OneVsRestClassifier"):
        ce.ScratchPerceptron().fit(X, y)
    model = OneVsRestClassifier(ce.ScratchPerceptron(max_iter=5)).fit(X, y)
    assert model.decision_function(X).shape == (150, 3)


@pytest.mark.parametrize("name", ["learning_rate", "max_iter"])
@pytest.mark.parametrize("value", [0, -1, None, "1", np.nan, np.inf])
def test_impossible_settings_are_refused(name, value):
    with pytest.raises(ValueError, match=f"{name} is"):
        ce.ScratchPerceptron(**{name: value}).fit(SQUARE, [0, 0, 0, 1])


def test_there_is_no_history_before_fitting():
    with pytest.raises(NotFittedError):
        _ = ce.ScratchPerceptron().history_
