"""Checks for the lesson on the perceptron."""

from typing import Any

import numpy as np
from scipy.optimize import linprog
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import (
    MaxAbsScaler,
    MinMaxScaler,
    RobustScaler,
    StandardScaler,
)

from ..comparisons import same
from ..judges import Function, Judge, Mistake, Properties, Rule, Value
from . import exercise

_SCALERS = (StandardScaler, MinMaxScaler, MaxAbsScaler, RobustScaler)


def _split(X: Any, y: Any, *, stratify: bool = True) -> Any:
    return train_test_split(
        X, y, test_size=0.3, stratify=y if stratify else None, random_state=1
    )


def _fit(X: Any, y: Any, *, seed: int = 0, **settings: Any) -> Any:
    model = SGDClassifier(loss="perceptron", alpha=0.01, random_state=seed)
    return model.set_params(**settings).fit(X, y)


@exercise
def one_value() -> Judge:
    """Find one measurement in a table."""
    X = load_iris().data
    return Value(
        wanted="one number from `iris.data`",
        right=X[60, 2],
        hint="Inside the square brackets, give the row first and then the column.",
        mistakes=[
            Mistake(
                "petal-width",
                X[60, 3],
                "That is the petal's width, one column too far.",
                "Count the columns from 0, not from 1.",
            ),
            Mistake(
                "sepal",
                X[60, 0],
                "That is the length of the sepal, not of the petal.",
                "Find petal length in `iris.feature_names`.",
            ),
            Mistake(
                "row-before",
                X[59, 2],
                "That is the petal length in row 59.",
                "The row number already counts from 0, so use it as it is.",
            ),
            Mistake(
                "whole-row",
                X[60],
                "That is the right flower, but all four of its measurements.",
                "Add a comma and a column number inside the brackets.",
            ),
        ],
    )


@exercise
def hand_rule() -> Judge:
    """Write a classifier by looking at a picture."""
    X, y = load_iris(return_X_y=True)
    return Function(
        wanted="a function `is_setosa(flower)`",
        cases=[((flower,), label == 0) for flower, label in zip(X, y, strict=True)],
        hint="Return a single `True` or `False`, from a cut that lies in the gap.",
        mistakes=[
            Mistake(
                "reversed",
                lambda flower: flower[2] > 2.5,
                "Your rule parts the flowers perfectly, but every answer is reversed.",
                "Are the petals of setosa the small ones or the large ones?",
            ),
            Mistake(
                "never",
                lambda flower: False,
                "Your rule says that no flower is a setosa.",
                "Check the column: `flower` starts with the two sepal measurements.",
            ),
            Mistake(
                "always",
                lambda flower: True,
                "Your rule says that every flower is a setosa.",
                "Read your cut from the axis of the feature that you are testing.",
            ),
        ],
    )


@exercise
def loss() -> Judge:
    """Write the perceptron loss."""
    return Function(
        wanted="a function `perceptron_loss(labels, scores)`",
        cases=[
            ((np.array([1, 1, -1]), np.array([2.0, -1.0, 5.0])), 2.0),
            ((np.array([-1, 1]), np.array([-3.0, 0.5])), 0.0),
            ((np.array([-1, -1, 1, 1]), np.array([0.5, -2.0, -2.5, 0.0])), 0.75),
        ],
        hint="Work out each sample's cost on paper, and then their mean.",
        mistakes=[
            Mistake(
                "total",
                lambda y, z: np.maximum(0, -y * z).sum(),
                "That is the total cost, which grows with the number of samples.",
                "The loss is the cost of an average sample.",
            ),
            Mistake(
                "refund",
                lambda y, z: np.mean(-y * z),
                "Right answers get a negative cost, which cancels out mistakes.",
                "No sample should cost less than nothing.",
            ),
            Mistake(
                "sign",
                lambda y, z: np.maximum(0, y * z).mean(),
                "You are charging for the right answers.",
                "What sign does label times score have for a mistake?",
            ),
            Mistake(
                "whole-arrays",
                lambda y, z: max(0, -y * z),
                "Your function raised a `ValueError`, as `max` does with whole arrays.",
                "Give `max` one sample's label times score at a time.",
            ),
            Mistake(
                "error-rate",
                lambda y, z: np.mean(y * z < 0),
                "That is the share of mistakes, so a bad one costs no more than any.",
                "Make each mistake's cost depend on its score.",
            ),
        ],
    )


@exercise
def update() -> Judge:
    """Write one step of the perceptron rule."""
    w, x = np.array([1.0, -2.0]), np.array([3.0, 1.0])

    def wrong(w: Any, b: float, x: Any, y: int) -> Any:
        return y * (x @ w + b) <= 0

    return Function(
        wanted="a function `update(w, b, x, label)` that returns `w, b`",
        cases=[
            ((w, 1.0, x, -1), ([-2, -3], 0)),
            ((w, 1.0, x, 1), ([1, -2], 1)),
            ((w, -4.0, x, 1), ([4, -1], -3)),
            ((w, -4.0, x, -1), ([1, -2], -4)),
            ((np.zeros(2), 0.0, x, -1), ([-3, -1], -1)),
            ((np.zeros(2), 0.0, x, 1), ([3, 1], 1)),
        ],
        hint="Find the score, intercept included. Does its sign agree with the label?",
        mistakes=[
            Mistake(
                "always-updates",
                lambda w, b, x, y: (w + y * x, b + y),
                "Your function updates even when the sample is already right.",
                "A perceptron learns only from its mistakes.",
            ),
            Mistake(
                "stuck-at-zero",
                lambda w, b, x, y: (
                    (w + y * x, b + y) if y * (x @ w + b) < 0 else (w, b)
                ),
                "A score of zero causes no update, so weights of zero never move.",
                "Count a sample on the boundary as a mistake.",
            ),
            Mistake(
                "zero-is-right",
                lambda w, b, x, y: (
                    (w + y * x, b + y) if (x @ w + b > 0) != (y > 0) else (w, b)
                ),
                "You let a score of zero pass when the label is −1.",
                "A score of zero triggers an update, whatever the label.",
            ),
            Mistake(
                "no-intercept",
                lambda w, b, x, y: (w + y * x, b + y) if wrong(w, 0, x, y) else (w, b),
                "You decide whether to update from a score with no intercept.",
                "The intercept is part of the score.",
            ),
            Mistake(
                "not-added",
                lambda w, b, x, y: (
                    (w, b) if y * (w * x + b) > 0 else (w + y * x, b + y)
                ),
                "Your function raised a `ValueError`, as `if` does with a whole array.",
                "The score is one number. `*` multiplies in pairs, but `@` also adds.",
            ),
            Mistake(
                "fixed-intercept",
                lambda w, b, x, y: (w + y * x * wrong(w, b, x, y), b),
                "The weights are right, but the intercept never changes.",
                "Treat it as the weight of a feature that is always 1.",
            ),
            Mistake(
                "uphill",
                lambda w, b, x, y: (w - y * x, b - y) if wrong(w, b, x, y) else (w, b),
                "Your step goes uphill, and makes the mistake worse.",
                "A misjudged sample with label +1 needs a higher score.",
            ),
            Mistake(
                "ignores-label",
                lambda w, b, x, y: (w + x, b + y) if wrong(w, b, x, y) else (w, b),
                "You add the sample to the weights whatever its label is.",
                "The label should decide the direction of the step.",
            ),
        ],
    )


@exercise
def inseparable() -> Judge:
    """Invent points that no line separates."""

    def has_no_line(answer: Any) -> bool:
        points, labels = np.asarray(answer[0], float), np.ravel(answer[1])
        signs = np.where(labels == 1, 1, -1)[:, np.newaxis]
        # Look for w and b that make every sign times score at least 1.
        rows = signs * np.column_stack([points, np.ones(4)])
        return not linprog(np.zeros(3), -rows, -np.ones(4), bounds=(None, None)).success

    return Properties(
        wanted="`(points, labels)`: four pairs of numbers, and four labels",
        rules=[
            Rule(
                "size",
                lambda a: np.shape(a[0]) == (4, 2) and np.size(a[1]) == 4,
                "That is not four points, each of two numbers, and four labels.",
                "Write the points as `[[x1, x2], ...]`, with a label for each.",
            ),
            Rule(
                "classes",
                lambda a: set(np.ravel(a[1])) == {0, 1},
                "The labels are not a mixture of 0s and 1s.",
                "Use both classes, so that there is something to separate.",
            ),
            Rule(
                "repeated",
                lambda a: len(np.unique(a[0], axis=0)) == 4,
                "Two of your points are in the same place.",
                "It can be done with four different points.",
            ),
            Rule(
                "separable",
                has_no_line,
                "A straight line can separate those classes. It may be a slanting one.",
                "Try to put one class between the points of the other.",
            ),
        ],
    )


@exercise
def boundary() -> Judge:
    """Solve for a point on a fitted boundary."""
    X, y = load_iris(return_X_y=True)
    X_train, _, y_train, _ = _split(X[:100, 2:], y[:100])
    model = _fit(X_train, y_train)
    (w1, w2), b = model.coef_[0], model.intercept_[0]
    return Value(
        wanted="one length in cm",
        right=-(w2 * 0.8 + b) / w1,
        tolerance=0.006,
        hint="Write out the score with the width filled in, and set it to zero.",
        mistakes=[
            Mistake(
                "sign",
                (w2 * 0.8 + b) / w1,
                "The size is right, but a length cannot be negative.",
                "A term changes its sign when it crosses the equals sign.",
            ),
            Mistake(
                "swapped",
                -(w1 * 0.8 + b) / w2,
                "You have used 0.8 as the length, and solved for the width.",
                "The first weight belongs to the length.",
            ),
            Mistake(
                "width-sign",
                (w2 * 0.8 - b) / w1,
                "The width's term has the wrong sign.",
                "It changes sign when it crosses the equals sign, just as `b` does.",
            ),
            Mistake(
                "no-width",
                -b / w1,
                "That is the answer for a petal with no width.",
                "The width adds to the score too.",
            ),
            Mistake(
                "undivided",
                -(w2 * 0.8 + b),
                "That is the length times its weight.",
                "One more step will leave the length by itself.",
            ),
        ],
    )


@exercise
def baseline() -> Judge:
    """Write the accuracy of always giving the commonest training label."""
    return Function(
        wanted="a function `baseline_accuracy(train_labels, test_labels)`",
        cases=[
            ((np.array([0, 1, 1]), np.array([1, 1, 1, 0])), 0.75),
            ((np.array([1, 0, 0, 0]), np.array([0, 0, 0, 0, 1])), 0.8),
            ((np.array([0, 0, 1]), np.array([1, 1, 1, 0])), 0.25),
        ],
        hint="First choose the one answer to give. Then mark it on the test labels.",
        mistakes=[
            Mistake(
                "peeks",
                lambda train, test: max(test.mean(), 1 - test.mean()),
                "You chose the answer by looking at the test labels.",
                "Even a baseline may learn only from the training set.",
            ),
            Mistake(
                "marks-training",
                lambda train, test: max(train.mean(), 1 - train.mean()),
                "That is the baseline's accuracy on the training set.",
                "Mark it on the same rows as any other model.",
            ),
            Mistake(
                "always-one",
                lambda train, test: test.mean(),
                "Your baseline answers 1, even when 0 is the commoner label.",
                "Count both labels before you choose.",
            ),
            Mistake(
                "count",
                lambda train, test: np.sum(test == round(train.mean())),
                "That is the number of right answers.",
                "An accuracy is a share of all the answers.",
            ),
        ],
    )


@exercise
def three_species() -> Judge:
    """Split, fit and score all three species."""
    X, y = load_iris(return_X_y=True)

    def accuracies(parts: Any, **settings: Any) -> tuple[float, float]:
        X_train, X_test, y_train, y_test = parts
        model = _fit(X_train, y_train, **{"seed": 169, **settings})
        return model.score(X_train, y_train), model.score(X_test, y_test)

    parts = _split(X, y)
    right = accuracies(parts)
    saw_all = _fit(X, y, seed=169)
    return Value(
        wanted="`(train_accuracy, test_accuracy)`, two numbers between 0 and 1",
        right=right,
        tolerance=0.005,
        hint="Compare each setting with the exercise. There are two different seeds.",
        mistakes=[
            Mistake(
                "swapped",
                right[::-1],
                "The two accuracies have changed places.",
                "Check which rows each was measured on. Either can be the higher.",
            ),
            Mistake(
                "unstratified",
                accuracies(_split(X, y, stratify=False)),
                "Those come from a split that is not stratified.",
                "Tell `train_test_split` which labels to keep in proportion.",
            ),
            Mistake(
                "saw-test-rows",
                (saw_all.score(*parts[::2]), saw_all.score(*parts[1::2])),
                "Your model was fitted to all the flowers, so it has seen the exam.",
                "Give `fit` the training part only.",
            ),
            Mistake(
                "other-seed",
                accuracies(parts, seed=0),
                "Those are the results when the model's seed is 0.",
                "The steps are right. Use the seed that the exercise gives.",
            ),
            Mistake(
                "default-penalty",
                accuracies(parts, alpha=SGDClassifier().alpha),
                "Those come from the default strength of the penalty.",
                "Set `alpha` when you make the model.",
            ),
            Mistake(
                "default-loss",
                accuracies(parts, loss="hinge"),
                "Those come from the default loss, which is not the perceptron's.",
                "Set `loss` when you make the model.",
            ),
        ],
    )


@exercise
def confusion() -> Judge:
    """Count a confusion matrix."""

    def counts(true: Any, predicted: Any) -> Any:
        return confusion_matrix(true, predicted, labels=[0, 1, 2])

    return Function(
        wanted="a function `count_pairs(true, predicted)`",
        cases=[
            (
                (np.array([0, 0, 1, 2, 2, 2]), np.array([0, 1, 1, 1, 1, 2])),
                [[1, 1, 0], [0, 1, 0], [0, 2, 1]],
            ),
            (
                (np.array([2, 1, 0, 0]), np.array([0, 1, 0, 0])),
                [[2, 0, 0], [0, 1, 0], [1, 0, 0]],
            ),
        ],
        hint="Each sample's two labels tell you the row and column of one cell.",
        mistakes=[
            Mistake(
                "transposed",
                lambda true, predicted: counts(predicted, true),
                "Your rows are the predictions and your columns are the truth.",
                "scikit-learn lays it out the other way round.",
            ),
            Mistake(
                "ticks",
                lambda true, predicted: counts(true, predicted) > 0,
                "No cell gets past 1, however many samples belong in it.",
                "Add to the cell instead of setting it.",
            ),
            Mistake(
                "diagonal-only",
                lambda true, predicted: counts(true, predicted) * np.eye(3),
                "You have counted only the right answers.",
                "Every mistake has a cell too.",
            ),
        ],
    )


@exercise
def lab_data() -> Judge:
    """Form X and y, and count one class by its name."""
    X, y = load_breast_cancer(return_X_y=True)
    n_malignant = np.sum(y == 0)
    return Value(
        wanted="`(X, y, n_malignant)`: the features, the labels and a count",
        right=(X, y, n_malignant),
        hint="Take `X` and `y` unchanged from `cancer`, and count one label in `y`.",
        mistakes=[
            Mistake(
                "benign",
                (X, y, y.sum()),
                "That is the number of benign tumours.",
                "Look at `cancer.target_names` to see which label means malignant.",
            ),
            Mistake(
                "every-row",
                (X, y, len(y)),
                "That counts every tumour. `len` counts `False` as well as `True`.",
                "Count only the places where your comparison is true.",
            ),
            Mistake(
                "swapped",
                (y, X, n_malignant),
                "`X` and `y` have changed places.",
                "`X` is the table of measurements, and `y` is the list of answers.",
            ),
        ],
    )


@exercise
def lab_fit() -> Judge:
    """Turn a description in words into a repeatable fit."""
    X, y = load_breast_cancer(return_X_y=True)

    def learned_from(model: Any, X: Any, y: Any) -> bool:
        return np.allclose(model.coef_, _fit(X, y).coef_)

    return Properties(
        wanted="a fitted `SGDClassifier`",
        rules=[
            Rule(
                "kind",
                lambda model: isinstance(model, SGDClassifier),
                "That is not an `SGDClassifier`.",
                "Hand in the model itself, with no pipeline around it.",
            ),
            Rule(
                "unfitted",
                lambda model: hasattr(model, "coef_"),
                "The model has been made, but it has not learned anything yet.",
                "Call its `fit` method.",
            ),
            Rule(
                "model-seed",
                lambda model: model.random_state == 0,
                "The model's own seed is not 0. The split's seed does not reach it.",
                "Give the model a `random_state` as well.",
            ),
            Rule(
                "settings",
                lambda model: (model.loss, model.alpha) == ("perceptron", 0.01),
                "The loss or the strength of the penalty is not the one asked for.",
                "Look up both settings on the page 'A fair test'.",
            ),
            Rule(
                "saw-test-rows",
                lambda model: not learned_from(model, X, y),
                "The model was fitted to every tumour, so none is left for a test.",
                "Give `fit` the training part only.",
            ),
            Rule(
                "unstratified",
                lambda m: not learned_from(m, *_split(X, y, stratify=False)[::2]),
                "Your split leaves the mix of classes in each part to chance.",
                "Make it a stratified split.",
            ),
            Rule(
                "other-rows",
                lambda model: learned_from(model, *_split(X, y)[::2]),
                "The weights are not those that this training set gives.",
                "Check the split's size, its seed and the order of its four results. "
                "Leave the features and all other settings as they are.",
            ),
        ],
    )


@exercise
def lab_errors() -> Judge:
    """Find the costly mistakes in a confusion matrix."""
    X_train, X_test, y_train, y_test = _split(*load_breast_cancer(return_X_y=True))
    model = _fit(X_train, y_train)
    train, test = model.score(X_train, y_train), model.score(X_test, y_test)
    (caught, missed), (alarms, _) = confusion_matrix(y_test, model.predict(X_test))
    return Value(
        wanted="`(train_accuracy, test_accuracy, n_missed)`: two shares and a count",
        right=(train, test, missed),
        tolerance=0.005,
        hint="Use the model that passed the last check, and the test set's matrix.",
        mistakes=[
            Mistake(
                "false-alarms",
                (train, test, alarms),
                "That counts the benign tumours that were called malignant.",
                "The rows are the truth. Which label means malignant?",
            ),
            Mistake(
                "all-mistakes",
                (train, test, missed + alarms),
                "That counts the mistakes of both kinds.",
                "Only one cell of the matrix holds the misses.",
            ),
            Mistake(
                "caught",
                (train, test, caught),
                "That counts the malignant tumours that the model caught.",
                "Mistakes lie off the diagonal.",
            ),
            Mistake(
                "swapped",
                (test, train, missed),
                "The two accuracies have changed places.",
                "Check which rows each was measured on. Either can be the higher.",
            ),
        ],
    )


@exercise
def wine() -> Judge:
    """Take a new table from the split to an honest report."""
    X_train, X_test, y_train, y_test = _split(
        *load_wine(return_X_y=True, as_frame=True)
    )

    def as_fitted(model: Any, X: Any) -> Any:
        return X if hasattr(model, "feature_names_in_") else X.to_numpy()

    def accuracy(model: Any) -> Any:
        return model.score(as_fitted(model, X_test), y_test)

    def learned_training_scale(model: Any) -> bool:
        X, scaler = as_fitted(model, X_train), model[0]
        return scaler.n_features_in_ == X.shape[1] and np.allclose(
            scaler.transform(X), clone(scaler).fit_transform(X)
        )

    return Properties(
        wanted="`(wine_model, wine_accuracy, wine_baseline)`: a model and two numbers",
        rules=[
            Rule(
                "no-pipeline",
                lambda a: isinstance(a[0], Pipeline),
                "The model cannot scale raw measurements by itself.",
                "Join a scaler and a classifier in a pipeline.",
            ),
            Rule(
                "unfitted",
                lambda a: hasattr(a[0], "classes_"),
                "The pipeline has not been fitted.",
                "Call `fit` on the whole pipeline.",
            ),
            Rule(
                "no-scaler",
                lambda a: isinstance(a[0][0], _SCALERS),
                "The pipeline does not start by putting the features on one scale.",
                "Make `StandardScaler()` its first step.",
            ),
            Rule(
                "other-rows",
                lambda a: learned_training_scale(a[0]),
                "The pipeline was not fitted to just the raw training rows.",
                "Check the split's settings, and keep the test wines out of `fit`.",
            ),
            Rule(
                "weak",
                lambda a: accuracy(a[0]) >= 0.9,
                "The model gets fewer than nine test wines in ten right.",
                "Go back to the settings of this lesson. Is the penalty too strong?",
            ),
            Rule(
                "not-test-accuracy",
                lambda a: same(a[1], accuracy(a[0]), 0.005),
                "`wine_accuracy` is not this model's accuracy on the test wines.",
                "Score it on the rows that it has not seen, as a share from 0 to 1.",
            ),
            Rule(
                "baseline",
                lambda a: same(a[2], np.mean(y_test == y_train.mode()[0]), 0.005),
                "`wine_baseline` is not the test accuracy of the commonest grape.",
                "The classes differ in size, so measure it with `DummyClassifier`.",
            ),
        ],
    )
