"""Checks for the lesson on the geometry of a linear classifier."""

from typing import Any

import numpy as np
from scipy.special import expit, logit
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression

from ...splitting import stratified_split
from ..judges import Function, Judge, Mistake, Properties, Rule, Value
from . import exercise

_SHORT, _LONG = np.array([-0.5, 1]), np.array([-1.5, 3])


def _sepals() -> tuple[Any, Any]:
    X, y = load_iris(return_X_y=True)
    return X[:100, :2], y[:100]


def _charges(y: Any, p: Any) -> Any:
    return -np.log(np.where(y, p, 1 - p))


@exercise
def new_flower() -> Judge:
    """Centre a new sample with the stored means."""
    sepals, _ = _sepals()
    flower, means = np.array([5.0, 3.0]), sepals.mean(axis=0)
    return Value(
        wanted="one score",
        right=(flower - means) @ _SHORT,
        tolerance=0.004,
        hint="Prepare the flower as the others were prepared, then use the weights.",
        mistakes=[
            Mistake(
                "uncentred",
                flower @ _SHORT,
                "That is the score of the raw measurements.",
                "These weights were chosen for centred features.",
            ),
            Mistake(
                "own-mean",
                (flower - flower.mean()) @ _SHORT,
                "You subtracted the mean of this flower's own length and width.",
                "Each feature has its own mean, taken over the flowers in the table.",
            ),
            Mistake(
                "backwards",
                (means - flower) @ _SHORT,
                "The size is right, but the sign is not.",
                "A sepal that is shorter than average has a negative centred length.",
            ),
            Mistake(
                "not-added",
                (flower - means) * _SHORT,
                "Those are the two terms of the score, not yet added up.",
                "`*` multiplies in pairs. The dot product also adds.",
            ),
        ],
    )


@exercise
def aim() -> Judge:
    """Find weights for a given line."""

    def cosine(weights: Any, direction: Any) -> Any:
        w = np.ravel(weights)
        return w @ direction / np.hypot(*w) / np.hypot(*direction)

    return Properties(
        wanted="a list of two weights",
        rules=[
            Rule(
                "no-arrow",
                lambda w: np.size(w) == 2 and np.any(np.asarray(w, float)),
                "An arrow needs two weights, and they cannot both be zero.",
                "Give one weight for the length and one for the width.",
            ),
            Rule(
                "along",
                lambda w: not abs(cosine(w, [1.2, 1])) > 0.999,
                "Your arrow lies along the line that you want.",
                "The weights stand at right angles to their boundary.",
            ),
            Rule(
                "misses",
                lambda w: abs(cosine(w, [1.2, 1])) < 0.005,
                "Your boundary does not pass through the point (1.2, 1).",
                "Work out that point's score. What should it be?",
            ),
            Rule(
                "other-side",
                lambda w: cosine(w, [-1, 1]) > 0,
                "The line is right, but versicolor is on its positive side.",
                "The arrow must point towards setosa.",
            ),
        ],
    )


@exercise
def intercept() -> Judge:
    """Fold the centring into an intercept."""
    means = _sepals()[0].mean(axis=0)
    return Value(
        wanted="one number",
        right=-means @ _LONG,
        tolerance=0.005,
        hint="A flower exactly at the means must still get a score of zero.",
        mistakes=[
            Mistake(
                "sign",
                means @ _LONG,
                "That is the raw score of the average flower.",
                "The intercept has to cancel that score.",
            ),
            Mistake(
                "zero",
                0.0,
                "No intercept is needed only while the features are centred.",
                "In raw centimetres, the line no longer passes through the origin.",
            ),
            Mistake(
                "unweighted",
                -means.sum(),
                "You have taken off the means without their weights.",
                "Each weight multiplies the whole of its bracket.",
            ),
            Mistake(
                "short-weights",
                -means @ _SHORT,
                "That is the intercept for the weights (−0.5, 1).",
                "When the weights are stretched, the intercept must stretch too.",
            ),
        ],
    )


@exercise
def score_needed() -> Judge:
    """Invert the sigmoid."""
    return Value(
        wanted="one score",
        right=logit(0.1),
        tolerance=0.01,
        hint="Put your answer into `sigmoid`. What probability of setosa do you want?",
        mistakes=[
            Mistake(
                "other-class",
                logit(0.9),
                "That score makes the model 90% sure of setosa.",
                "The sigmoid gives the probability of the positive class.",
            ),
            Mistake(
                "forwards",
                expit(0.1),
                "You put a probability into the sigmoid, which expects a score.",
                "Look for the input whose output is that probability.",
            ),
            Mistake(
                "probability",
                0.1,
                "That is the right probability of setosa, but it is not yet a score.",
                "Find the score that the sigmoid turns into it.",
            ),
            Mistake(
                "log-only",
                np.log(0.1),
                "That is the logarithm of the probability, which is close but not it.",
                "Solve step by step, and keep the 1 that is under the fraction line.",
            ),
        ],
    )


@exercise
def log_loss() -> Judge:
    """Write the log loss."""
    return Function(
        wanted="a function `my_log_loss(labels, p)`",
        cases=[
            ((np.array([1, 0]), np.array([0.5, 0.5])), 0.6931),
            ((np.array([1, 0]), np.array([0.9, 0.1])), 0.1054),
            ((np.array([0, 0, 1]), np.array([0.9, 0.5, 0.1])), 1.7661),
        ],
        hint="For each sample, first find the probability given to its true class.",
        mistakes=[
            Mistake(
                "ignores-labels",
                lambda y, p: -np.log(p).mean(),
                "You charge every sample as if it were positive.",
                "What probability did the model give to the truth when the label is 0?",
            ),
            Mistake(
                "other-class",
                lambda y, p: _charges(1 - y, p).mean(),
                "You charge for the probability of the class that did not happen.",
                "`p` is the probability of label 1.",
            ),
            Mistake(
                "positives-only",
                lambda y, p: -(y * np.log(p)).mean(),
                "Samples with the label 0 are never charged.",
                "They need a term of their own.",
            ),
            Mistake(
                "negative",
                lambda y, p: -_charges(y, p).mean(),
                "Your loss is negative, so worse models would get lower values.",
                "The logarithm of a probability is never above zero.",
            ),
            Mistake(
                "total",
                lambda y, p: _charges(y, p).sum(),
                "That is the total of the charges.",
                "The log loss is the charge for an average sample.",
            ),
        ],
    )


@exercise
def doubt() -> Judge:
    """Turn scores into distances."""
    span, length = 2 * logit(0.75), np.hypot(*_LONG)
    return Value(
        wanted="one width in cm",
        right=span / length,
        tolerance=0.01,
        hint="A score is a distance from the boundary times the length of the arrow.",
        mistakes=[
            Mistake(
                "half",
                span / length / 2,
                "That reaches from the boundary to one edge only.",
                "The band lies on both sides of the line.",
            ),
            Mistake(
                "in-scores",
                span,
                "That is the width in units of score, not in centimetres.",
                "How much does the score rise for each centimetre along the arrow?",
            ),
            Mistake(
                "multiplied",
                span * length,
                "You multiplied by the arrow's length, so a longer arrow doubts more.",
                "A score is a distance times that length. Undo the multiplication.",
            ),
            Mistake(
                "upright",
                span / _LONG[1],
                "That measures the band straight up the page, at a slant to its edges.",
                "Measure along the arrow, whose length depends on both weights.",
            ),
            Mistake(
                "short-arrow",
                span / np.hypot(*_SHORT),
                "That is the band of the short arrow.",
                "Use `w_long`.",
            ),
        ],
    )


@exercise
def setosa_chance() -> Judge:
    """Pick the right column of the probabilities."""
    sepals, y = _sepals()
    X = sepals - sepals.mean(axis=0)
    model = LogisticRegression(fit_intercept=False).fit(X, y)
    both = model.predict_proba(X)
    return Value(
        wanted="one probability for each of the 100 flowers",
        right=both[:, 0],
        tolerance=0.005,
        hint="Use `model` and the centred `X`, and match a column to `classes_`.",
        mistakes=[
            Mistake(
                "other-class",
                both[:, 1],
                "Those are the probabilities of versicolor.",
                "Look at `model.classes_`. Which label is setosa?",
            ),
            Mistake(
                "both-columns",
                both,
                "That has the probabilities of both species.",
                "Keep every row, but only one column.",
            ),
            Mistake(
                "first-row",
                both[0],
                "That is the first row, which is about one flower.",
                "You want a column. Put a colon and a comma before its number.",
            ),
            Mistake(
                "labels",
                model.predict(X),
                "Those are the predicted labels.",
                "Another method of the model gives probabilities.",
            ),
            Mistake(
                "scores",
                model.decision_function(X),
                "Those are scores, and some lie outside the range from 0 to 1.",
                "Another method of the model gives probabilities.",
            ),
        ],
    )


@exercise
def objective() -> Judge:
    """Write the penalised objective."""
    X, y = np.eye(2), np.array([1, 0])

    def total(w: Any, X: Any, y: Any) -> Any:
        return _charges(y, expit(X @ w)).sum()

    return Function(
        wanted="a function `objective(w, X, y, C)`",
        cases=[
            ((np.array([1.0, -1.0]), X, y, 2), 1.1265),
            ((np.array([2.0, 0.0]), X, y, 0.5), 4.8201),
        ],
        hint="Work out the two parts separately, from the function's own arguments.",
        mistakes=[
            Mistake(
                "mean",
                lambda w, X, y, C: total(w, X, y) / len(y) + w @ w / (2 * C),
                "You took the mean of the charges, which gives the penalty more say.",
                "This formula adds them up.",
            ),
            Mistake(
                "times-c",
                lambda w, X, y, C: total(w, X, y) + w @ w / 2 * C,
                "Your penalty grows with `C`, when it should shrink.",
                "Check your brackets: Python reads `a / 2 * C` as `(a / 2) * C`.",
            ),
            Mistake(
                "unsquared",
                lambda w, X, y, C: total(w, X, y) + np.hypot(*w) / (2 * C),
                "Your penalty uses the length of the arrow.",
                "The formula has no square root.",
            ),
        ],
    )


@exercise
def descent() -> Judge:
    """Write logistic regression by gradient descent."""
    two = np.array([[2.0, 0.0], [0.0, 1.0]]), np.array([1, 0])
    three = np.array([[1.0, 2.0], [-1.0, 0.0], [3.0, -1.0]]), np.array([1, 0, 0])

    def descend(X: Any, y: Any, rate: float, steps: int, output: Any = expit) -> Any:
        w = np.zeros(2)
        for _ in range(steps):
            w = w - rate * (output(X @ w) - y) @ X / len(y)
        return w

    return Function(
        wanted="a function `fit_logistic(X, y, learning_rate, n_steps)`",
        cases=[
            ((*two, 1.0, 1), [0.5, -0.25]),
            ((*two, 1.0, 2), [0.7689, -0.4689]),
            ((*three, 0.5, 1), [-1 / 12, 0.25]),
        ],
        hint="In each step find the probabilities, then both slopes, and then move.",
        mistakes=[
            Mistake(
                "uphill",
                lambda X, y, rate, steps: descend(X, y, -rate, steps),
                "Your steps go uphill, so the loss grows.",
                "Check the order in `p - y`, and move against the gradient.",
            ),
            Mistake(
                "summed",
                lambda X, y, rate, steps: descend(X, y, rate * len(y), steps),
                "Your slopes are sums, so the steps grow with the number of samples.",
                "Each slope is a mean.",
            ),
            Mistake(
                "no-sigmoid",
                lambda *arguments: descend(*arguments, output=lambda z: z),  # type: ignore[misc]
                "You compare the labels with the scores themselves.",
                "Turn the scores into probabilities first.",
            ),
            Mistake(
                "stale",
                lambda X, y, rate, steps: descend(X, y, rate * steps, 1),
                "Every step uses the slopes from the starting point.",
                "Work out the probabilities again inside the loop.",
            ),
            Mistake(
                "one-step",
                lambda X, y, rate, steps: descend(X, y, rate, 1),
                "Your function stops after its first step.",
                "Take `n_steps` steps, and `return` only once the loop has finished.",
            ),
            Mistake(
                "never-moves",
                lambda X, y, rate, steps: [0, 0],
                "The weights are still zero at the end.",
                "Store each step in them. Start from `np.zeros(2)`: an array of whole "
                "numbers drops the decimals of anything that you put in it.",
            ),
            Mistake(
                "no-rate",
                lambda X, y, rate, steps: descend(X, y, 1, steps),
                "The learning rate has no effect on your steps.",
                "It should scale each of them.",
            ),
        ],
    )


@exercise
def botanist() -> Judge:
    """Refer the doubtful cases, and score the rest."""
    X, y = load_iris(return_X_y=True)
    X_train, X_test, y_train, y_test = stratified_split(
        X[50:, 2:], y[50:], random_state=1
    )
    model = LogisticRegression().fit(X_train, y_train)

    def report(X: Any, y: Any, columns: list[int]) -> tuple[int, float]:
        kept = model.predict_proba(X)[:, columns].max(axis=1) >= 0.8
        return int(np.sum(~kept)), model.score(X[kept], y[kept])

    n_referred, accuracy = report(X_test, y_test, [0, 1])
    return Value(
        wanted="`(n_referred, kept_accuracy)`: a count and a share",
        right=(n_referred, accuracy),
        tolerance=0.005,
        hint="Check the rows, the columns and the split. Keep the model's intercept.",
        mistakes=[
            Mistake(
                "one-column",
                report(X_test, y_test, [1]),
                "You also refer the flowers that are confidently versicolor.",
                "A low probability for one species is a high one for the other.",
            ),
            Mistake(
                "training-rows",
                report(X_train, y_train, [0, 1]),
                "Those are the results for the training flowers.",
                "Try the scheme on flowers that the model has not seen.",
            ),
            Mistake(
                "all-flowers",
                (n_referred, model.score(X_test, y_test)),
                "That accuracy includes the flowers that were referred.",
                "Mark only the answers that the model keeps for itself.",
            ),
            Mistake(
                "share-of-all",
                (n_referred, accuracy * (1 - n_referred / len(y_test))),
                "That accuracy counts the referred flowers as mistakes.",
                "Divide by the number of flowers that the model keeps.",
            ),
            Mistake(
                "kept",
                (len(y_test) - n_referred, accuracy),
                "That counts the flowers that the model is sure about.",
                "The botanist gets the others.",
            ),
        ],
    )
