"""Checks for the lesson on nearest neighbours."""

from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import (
    GridSearchCV,
    LeaveOneOut,
    cross_val_score,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from ...datasets import load_banknotes
from ..judges import Function, Judge, Mistake, Properties, Rule, Value
from . import exercise

MARGINS = ("Top", "Bottom")


@cache
def _notes() -> tuple[Any, Any]:
    """Return all six measurements, and 1 for each counterfeit."""
    notes = load_banknotes()
    return notes.data, (notes.target == "counterfeit").astype(int)


def _split(columns: Any = MARGINS) -> Any:
    """Return the lesson's split of some of the measurements."""
    X, y = _notes()
    return train_test_split(
        X[list(columns)], y, test_size=0.3, stratify=y, random_state=52
    )


def _is_scaled_knn(model: Any) -> bool:
    return (
        isinstance(model, Pipeline)
        and len(model) > 1
        and isinstance(model[-1], KNeighborsClassifier)
    )


@exercise
def conditional() -> Judge:
    """Estimate a conditional probability by counting."""
    X_train, _, y_train, _ = _split()
    X, y = _notes()
    wide = X_train["Top"] >= 11
    return Value(
        wanted="one probability, between 0 and 1",
        right=y_train[wide].mean(),
        hint="Keep the training notes with such a margin, then look at their labels.",
        mistakes=[
            Mistake(
                "reversed",
                wide[y_train == 1].mean(),
                "That is the probability of a wide top margin, given a counterfeit.",
                "What comes after 'given' says which notes to divide by.",
            ),
            Mistake(
                "joint",
                (wide & (y_train == 1)).mean(),
                "That is the share of all training notes that are wide and forged.",
                "You already know that the margin is wide. Leave the other notes out.",
            ),
            Mistake(
                "bottom-margin",
                y_train[X_train["Bottom"] >= 11].mean(),
                "That is the probability given a wide bottom margin.",
                "The exercise asks about the other margin.",
            ),
            Mistake(
                "other-class",
                1 - y_train[wide].mean(),
                "That is the probability of genuine.",
                "Counterfeits have the label 1.",
            ),
            Mistake(
                "strict",
                y_train[X_train["Top"] > 11].mean(),
                "You left out the notes that measure exactly 11 mm.",
                "The exercise says 11 mm or more.",
            ),
            Mistake(
                "all-notes",
                y[X["Top"] >= 11].mean(),
                "You counted the test notes too.",
                "Estimate from the training notes alone.",
            ),
        ],
    )


@exercise
def cheaper_answer() -> Judge:
    """Give the answer with the lower expected cost."""
    return Function(
        wanted="a function `cheaper_answer(p, miss_cost, alarm_cost)`",
        cases=[
            ((0.7, 1, 1), 1),
            ((0.3, 1, 1), 0),
            ((0.1, 1000, 50), 1),
            ((0.01, 1000, 50), 0),
            ((0.8, 1, 9), 0),
            ((0.3, 3, 1), 1),
            ((0.6, 5, 1), 1),
            ((0.5, 2, 2), 0),
        ],
        hint="For each answer, ask when it is wrong and what that mistake costs.",
        mistakes=[
            Mistake(
                "costs-ignored",
                lambda p, miss, alarm: p > 0.5,
                "That is the rule for equal costs.",
                "Weigh the chance of each mistake by its price.",
            ),
            Mistake(
                "dearer-answer",
                lambda p, miss, alarm: p * miss < (1 - p) * alarm,
                "Your function gives the answer with the higher expected cost.",
                "Accepting risks a miss, and refusing risks a false alarm.",
            ),
            Mistake(
                "costs-swapped",
                lambda p, miss, alarm: p * alarm > (1 - p) * miss,
                "Each price is paired with the chance of the other mistake.",
                "A miss can only happen when the note is forged.",
            ),
            Mistake(
                "certain-alarm",
                lambda p, miss, alarm: p * miss > alarm,
                "You charge for a false alarm every time a note is refused.",
                "Refusing is only a mistake when the note is genuine.",
            ),
            Mistake(
                "tie-refused",
                lambda p, miss, alarm: p * miss >= (1 - p) * alarm,
                "You refuse the note when both answers cost the same.",
                "Refuse only when that is strictly cheaper.",
            ),
        ],
    )


@exercise
def distances() -> Judge:
    """Measure the Euclidean distance from a point to each row."""
    return Function(
        wanted="a function `distances(rows, point)`",
        cases=[
            ((np.array([[4.0, 6], [1, 2], [-4, 14]]), np.array([1.0, 2])), [5, 0, 13]),
            ((np.array([[2.0, 3, 3], [3, -2, 7]]), np.array([1.0, 1, 1])), [3, 7]),
        ],
        hint="Follow the formula from the inside out, for one row at a time.",
        mistakes=[
            Mistake(
                "squared",
                lambda rows, point: ((rows - point) ** 2).sum(axis=1),
                "These are squared distances.",
                "One step of the formula is missing.",
            ),
            Mistake(
                "city-blocks",
                lambda rows, point: abs(rows - point).sum(axis=1),
                "You added the sizes of the gaps, as if walking round a city block.",
                "For the straight line, add the squares before you take the root.",
            ),
            Mistake(
                "wrong-axis",
                lambda rows, point: np.linalg.norm(rows - point, axis=0),
                "You have a result for each feature, and not for each note.",
                "Add along the rows, and not down the columns.",
            ),
            Mistake(
                "one-total",
                lambda rows, point: np.linalg.norm(rows - point),
                "You added the gaps of all the notes together.",
                "Tell `sum` which `axis` to add along.",
            ),
            Mistake(
                "two-features",
                lambda rows, point: np.linalg.norm((rows - point)[:, :2], axis=1),
                "Only the first two features count in your distance.",
                "Include a squared gap for every column.",
            ),
        ],
    )


def _share(rows: Any, labels: Any, point: Any, k: int, norm: int = 2) -> Any:
    """Return the share of ones among the k nearest rows."""
    return labels[np.linalg.norm(rows - point, norm, axis=1).argsort()[:k]].mean()


def _tie_to_nearest(rows: Any, labels: Any, point: Any, k: int) -> Any:
    share = _share(rows, labels, point, k)
    return _share(rows, labels, point, 1) if share == 0.5 else share > 0.5


@exercise
def vote() -> Judge:
    """Write the neighbour vote."""
    # From (1, 1), the distances are 9, 1, 5, 2, 8 and 6.
    rows = np.array([[10.0, 1], [1, 2], [4, 5], [-1, 1], [1, 9], [7, 1]])
    labels, point = np.array([0, 0, 1, 1, 1, 0]), np.array([1.0, 1])
    winners = {1: 0, 2: 0, 3: 1, 4: 0, 5: 1}
    return Function(
        wanted="a function `vote(rows, labels, point, k)`",
        cases=[
            *[((rows, labels, point, k), winner) for k, winner in winners.items()],
            ((rows, labels, np.array([1.0, 8]), 1), 1),
            ((rows, labels, np.array([9.0, 1]), 3), 0),
            ((rows, labels, np.array([-1.0, 1]), 2), 0),  # A tie, with a 1 nearest.
        ],
        hint="Print the distances, the nearest positions and their labels in turn.",
        mistakes=[
            Mistake(
                "share",
                _share,
                "That is the share of the votes, and not the winner.",
                "Turn the probability into a label.",
            ),
            Mistake(
                "tie-to-one",
                lambda *case: _share(*case) >= 0.5,
                "Your function gives a tied vote to label 1.",
                "Label 1 needs more than half of the votes.",
            ),
            Mistake(
                "tie-to-nearest",
                _tie_to_nearest,
                "Your function gives a tied vote to the label of the nearest row.",
                "That is a sensible rule, but the exercise asks for another.",
            ),
            Mistake(
                "nearest-only",
                lambda rows, labels, point, k: _share(rows, labels, point, 1),
                "Only the very nearest row gets a say.",
                "Let `k` rows vote.",
            ),
            Mistake(
                "farthest",
                lambda rows, labels, point, k: (
                    labels[np.linalg.norm(rows - point, axis=1).argsort()[-k:]].mean()
                    > 0.5
                ),
                "The farthest rows are voting.",
                "`np.argsort` puts the smallest distance first.",
            ),
            Mistake(
                "city-blocks",
                lambda rows, labels, point, k: _share(rows, labels, point, k, 1) > 0.5,
                "Your distance adds the sizes of the gaps.",
                "Use the Euclidean distance.",
            ),
        ],
    )


@exercise
def scale_test() -> Judge:
    """Scale the test notes with the training scaler."""
    X_train, X_test, _, _ = _split()
    return Value(
        wanted="the scaled test notes, in 60 rows and 2 columns",
        right=StandardScaler().fit(X_train).transform(X_test),
        tolerance=0.015,  # pandas' standard deviation divides by n - 1.
        hint="Subtract a mean and divide by a standard deviation, column by column.",
        mistakes=[
            Mistake(
                "refitted",
                scale(X_test),
                "You scaled the test notes by their own means and spreads.",
                "They must go on the same map as their neighbours. Do not fit again.",
            ),
            Mistake(
                "fitted-to-all",
                StandardScaler().fit(pd.concat([X_train, X_test])).transform(X_test),
                "Your scaler has learned from all 200 notes.",
                "The test notes must play no part in any fitting.",
            ),
            Mistake(
                "training-notes",
                scale(X_train),
                "These are the scaled training notes.",
                "Scale the test notes in the same way.",
            ),
            Mistake(
                "centred-only",
                X_test - X_train.mean(),
                "The notes are centred, but each margin still has its own spread.",
                "Standardising has a second step.",
            ),
            Mistake(
                "unscaled",
                X_test,
                "These are still millimetres.",
                "A scaler leaves its input as it is. Keep what it returns.",
            ),
        ],
    )


def _dealt(n_rows: int, n_folds: int) -> list[Any]:
    return [range(fold, n_rows, n_folds) for fold in range(n_folds)]


def _rounds(n_rows: int, n_folds: int, cut: Any = _dealt) -> tuple[Any, ...]:
    """Pair the rows outside each fold with the rows in it."""
    return tuple(({*range(n_rows)} - {*fold}, {*fold}) for fold in cut(n_rows, n_folds))


@exercise
def deal_folds() -> Judge:
    """Cut the rows into folds by dealing them out."""
    return Function(
        wanted="a function `deal_folds(n_rows, n_folds)`",
        cases=[
            ((4, 2), (({1, 3}, {0, 2}), ({0, 2}, {1, 3}))),
            ((5, 3), (({1, 2, 4}, {0, 3}), ({0, 2, 3}, {1, 4}), ({0, 1, 3, 4}, {2}))),
        ],
        hint="Each position is held out in one round, and fitted to in all the others.",
        mistakes=[
            Mistake(
                "swapped",
                lambda *sizes: tuple(pair[::-1] for pair in _rounds(*sizes)),
                "Each round fits to one fold and validates on all the others.",
                "The positions to fit to come first in a pair.",
            ),
            Mistake(
                "not-held-out",
                lambda n, folds: tuple(({*range(n)}, {*f}) for f in _dealt(n, folds)),
                "The validation rows are among the rows to fit to.",
                "A model must not see the fold that it is scored on.",
            ),
            Mistake(
                "blocks",
                partial(_rounds, cut=lambda n, folds: np.array_split(range(n), folds)),
                "Your folds are consecutive blocks, which fail on sorted rows.",
                "Send each position to a different fold from the one before it.",
            ),
            Mistake(
                "folds-only",
                lambda *sizes: tuple(held_out for _, held_out in _rounds(*sizes)),
                "These are the folds, without the rows to fit to.",
                "Give a pair for each round.",
            ),
        ],
    )


@exercise
def leave_one_out() -> Judge:
    """Find the notes that leave-one-out cross-validation gets wrong."""
    X_train, X_test, y_train, y_test = _split()
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(3))
    rows, labels = X_train.to_numpy(), y_train.to_numpy()
    wrong = cross_val_score(model, rows, labels, cv=LeaveOneOut()) == 0
    model.fit(X_train, y_train)
    return Value(
        wanted="a list of row numbers",
        right=set(X_train.index[wrong]),
        hint="Predict each training note with a pipeline fitted to all the others.",
        mistakes=[
            Mistake(
                "positions",
                set(np.flatnonzero(wrong)),
                "Those are positions among the shuffled training notes.",
                "Look up their row numbers in `X_train.index`.",
            ),
            Mistake(
                "not-left-out",
                set(X_train.index[model.predict(X_train) != y_train]),
                "Those are the training errors: each note had a vote on itself.",
                "Fit without the note that you are about to predict.",
            ),
            Mistake(
                "right-ones",
                set(X_train.index[~wrong]),
                "Those are the notes that it gets right.",
                "A fold's score is its accuracy.",
            ),
            Mistake(
                "test-notes",
                set(X_test.index[model.predict(X_test) != y_test]),
                "That is the mistake on the test notes.",
                "Cross-validation uses only the training notes.",
            ),
        ],
    )


@exercise
def smoothest_good_k() -> Judge:
    """Choose the largest k that is nearly as good as the best."""
    ks, scores = np.array([1, 5, 9, 15, 25]), np.array([0.94, 0.97, 0.9, 0.96, 0.8])
    return Function(
        wanted="a function `smoothest_good_k(ks, scores, slack)`",
        cases=[
            ((ks, scores, 0.04), 15),
            ((ks, scores, 0.005), 5),
            ((ks[::-1], scores, 0.04), 25),
            ((np.array([21, 3, 7]), np.array([0.5, 0.75, 0.625]), 0.25), 21),
        ],
        hint="First find which scores are good enough, then choose among their `ks`.",
        mistakes=[
            Mistake(
                "smallest",
                lambda ks, scores, slack: ks[scores >= scores.max() - slack].min(),
                "You chose the fewest neighbours, and so the most jagged boundary.",
                "Look again at what k does to the boundary.",
            ),
            Mistake(
                "best",
                lambda ks, scores, slack: ks[scores.argmax()],
                "That is simply the k with the best score.",
                "Every score within `slack` of it is good enough.",
            ),
            Mistake(
                "last",
                lambda ks, scores, slack: ks[scores >= scores.max() - slack][-1],
                "You took the last value that is good enough.",
                "The values need not be in order.",
            ),
            Mistake(
                "strict",
                lambda ks, scores, slack: ks[scores > scores.max() - slack].max(),
                "You left out a score that is exactly `slack` below the best.",
                "That one is still good enough.",
            ),
        ],
    )


def _settings_tried(search: Any) -> set[tuple[Any, Any]]:
    """List a search's pairs of k and weights, whatever its steps are called."""
    candidates = [
        {name.rpartition("__")[2]: value for name, value in candidate.items()}
        for candidate in search.cv_results_["params"]
    ]
    return {(one.get("n_neighbors"), one.get("weights")) for one in candidates}


@exercise
def two_settings() -> Judge:
    """Search a grid of two hyperparameters."""
    n_train = len(_split()[0])
    return Properties(
        wanted="a fitted `GridSearchCV`",
        rules=[
            Rule(
                "not-a-search",
                lambda search: isinstance(search, GridSearchCV),
                "That is not a `GridSearchCV`.",
                "Pass the search itself, and not its best model or settings.",
            ),
            Rule(
                "not-fitted",
                lambda search: hasattr(search, "best_estimator_"),
                "The search has no fitted model yet.",
                "Call its `fit` method, and leave `refit` as it is.",
            ),
            Rule(
                "no-pipeline",
                lambda search: _is_scaled_knn(search.best_estimator_),
                "The search does not scale the notes inside each round.",
                "Give it the whole pipeline.",
            ),
            Rule(
                "other-grid",
                lambda search: (
                    _settings_tried(search)
                    == set(product([3, 7, 15], ["uniform", "distance"]))
                ),
                "The search did not try exactly the six combinations asked for.",
                "Use one dictionary, with an entry for each setting.",
            ),
            Rule(
                "other-rows",
                lambda search: search.best_estimator_[-1].n_samples_fit_ == n_train,
                "The search was not fitted to the training notes alone.",
                "It cuts its own folds, and must never see the test notes.",
            ),
            Rule(
                "other-folds",
                lambda search: search.n_splits_ == 5,
                "The search did not use five folds.",
                "Set `cv` as the exercise says.",
            ),
        ],
    )


@exercise
def box_side() -> Judge:
    """Find the side of a cube that holds a share of the points."""
    return Function(
        wanted="a function `box_side(share, dimensions)`",
        cases=[
            ((0.25, 2), 0.5),
            ((0.1, 1), 0.1),
            ((0.008, 3), 0.2),
            ((2**-10, 10), 0.5),
        ],
        hint="Write a cube's volume in terms of its side, then solve for the side.",
        mistakes=[
            Mistake(
                "power",
                lambda share, dimensions: share**dimensions,
                "That goes from a side to a share.",
                "You know the share, so undo the power.",
            ),
            Mistake(
                "divided",
                lambda share, dimensions: share / dimensions,
                "You divided the share by the number of dimensions.",
                "Sides multiply to give a volume. Put a fractional power in brackets.",
            ),
            Mistake(
                "square-only",
                lambda share, dimensions: share**0.5,
                "That is right for a square only.",
                "The kind of root depends on the number of dimensions.",
            ),
        ],
    )


def _detector_rule(code: str, holds: Any, evidence: str, fix: str) -> Rule:
    """Make a rule about a detector, its reported score and the split of its pair."""

    def on_its_columns(answer: Any) -> Any:
        pair, detector, score = answer
        model = getattr(detector, "best_estimator_", detector)
        columns = getattr(model, "feature_names_in_", None)
        if columns is None:
            return holds(model, score, *map(np.asarray, _split(pair)))
        return holds(model, score, *_split(columns))

    return Rule(code, on_its_columns, evidence, fix)


@exercise
def best_pair() -> Judge:
    """Choose two measurements and k, then test once."""
    measurements = set(_notes()[0])
    return Properties(
        wanted="three things: `(pair, detector, final_score)`",
        rules=[
            Rule(
                "not-a-pair",
                lambda answer: len({*answer[0]} & measurements) == len(answer[0]) == 2,
                "`pair` does not name two different measurements.",
                "Take two names from `all_train.columns`.",
            ),
            _detector_rule(
                "no-pipeline",
                lambda model, *_: _is_scaled_knn(model),
                "`detector` is not a pipeline that scales and then takes a vote.",
                "Build it with `make_knn`.",
            ),
            _detector_rule(
                "other-rows",
                lambda model, score, X_train, *_: (
                    getattr(model[-1], "n_samples_fit_", 0) == len(X_train)
                ),
                "`detector` has not been fitted to the training notes alone.",
                "After choosing, fit it to all of those, and to no test notes.",
            ),
            Rule(
                "other-columns",
                lambda answer: (
                    answer[1].n_features_in_ == 2
                    and {*getattr(answer[1], "feature_names_in_", answer[0])}
                    == {*answer[0]}
                ),
                "`detector` was fitted to other columns than those in `pair`.",
                "Fit it again once the loop has finished, to the winning pair.",
            ),
            _detector_rule(
                "below-the-aim",
                lambda model, score, X_train, X_test, y_train, y_test: (
                    cross_val_score(model, X_train, y_train, cv=5).mean() >= 0.99
                ),
                "This pair and k have a validation accuracy below 99%.",
                "Compare all the pairs, by cross-validation on the training notes.",
            ),
            _detector_rule(
                "not-the-test-score",
                lambda model, score, X_train, X_test, y_train, y_test: (
                    abs(model.score(X_test, y_test) - score) < 0.005
                ),
                "`final_score` is not this detector's accuracy on the test notes.",
                "The score that won the search tends to flatter. Report the test.",
            ),
        ],
    )
