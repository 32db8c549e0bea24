"""The checks of lesson 5. None fits to MNIST, which would take too long."""

from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC

from ...scores import out_of_fold_scores
from ...thresholds import pick_threshold, threshold_table
from ..judges import Function, Judge, Mistake, Value
from . import exercise

# Rows out of order, with a tie between the classes at the score 6.
TIED = np.array([1, 0, 1, 0, 0, 1, 0], bool), np.array([6, 2, 9, 6, 1, 3, 7])
UNTIED = np.array([0, 1, 1, 0, 1, 1], bool), np.array([-3.0, 0.5, -1, 1.5, 4, 2])


@exercise
def errors_removed() -> Judge:
    """Compare a model's mistakes with the baseline's."""
    return Function(
        wanted="a function `errors_removed(accuracy, baseline)`",
        cases=[((0.96, 0.9), 0.6), ((0.8, 0.8), 0), ((1, 0.5), 1), ((0.7, 0.8), -0.5)],
        hint="Turn each accuracy into a share of mistakes, then compare the two.",
        mistakes=[
            Mistake(
                "difference",
                lambda accuracy, baseline: accuracy - baseline,
                "That is the gain as a share of all the rows.",
                "How many mistakes were there to remove?",
            ),
            Mistake(
                "relative-accuracy",
                lambda accuracy, baseline: (accuracy - baseline) / baseline,
                "That compares the gain with the baseline's right answers.",
                "Compare it with the baseline's wrong ones.",
            ),
            Mistake(
                "errors-left",
                lambda accuracy, baseline: (1 - accuracy) / (1 - baseline),
                "That is the share of the mistakes that remain.",
                "A perfect model should get 1, not 0.",
            ),
            Mistake(
                "no-brackets",
                lambda accuracy, baseline: accuracy - baseline / (1 - baseline),
                "Python divides before it subtracts.",
                "Put brackets round the whole top of your fraction.",
            ),
        ],
    )


@exercise
def unseen_classes() -> Judge:
    """Find the classes that a fold tests but does not train on."""
    labels = np.array([7, 7, 4, 4, 9, 9, 5, 5])
    return Function(
        wanted="a function `unseen_classes(labels, fit_rows, held_rows)`",
        cases=[
            ((labels, np.arange(3, 8), np.arange(3)), {7}),
            ((labels, np.arange(3), np.arange(3, 8)), {5, 9}),
            ((labels, np.arange(0, 8, 2), np.arange(1, 8, 2)), set()),
            ((labels, np.arange(3), np.arange(3, 6)), {9}),
        ],
        hint="Look up the labels of each set of rows, then compare the two sets.",
        mistakes=[
            Mistake(
                "never-tested",
                lambda y, fit, held: np.setdiff1d(y[fit], y[held]),
                "Those are the classes that are trained on and never scored.",
                "Ask the question the other way round.",
            ),
            Mistake(
                "never-fitted",
                lambda y, fit, held: np.setdiff1d(y, y[fit]),
                "You list every class that the model has not seen, scored or not.",
                "Some rows may be in neither part. Start from the held-out labels.",
            ),
            Mistake(
                "seen",
                lambda y, fit, held: np.intersect1d(y[fit], y[held]),
                "Those classes are on both sides, so the model has seen them.",
                "Keep the held-out labels that fail that test.",
            ),
            Mistake(
                "row-numbers",
                lambda y, fit, held: np.setdiff1d(held, fit),
                "Those are row numbers, not labels.",
                "Use the row numbers to index `labels` first.",
            ),
            Mistake(
                "labels-against-rows",
                lambda y, fit, held: np.setdiff1d(y[held], fit),
                "You looked for the held-out labels among the fitted row numbers.",
                "`fit_rows` says where the fitted labels are, not what they are.",
            ),
        ],
    )


@exercise
def other_class() -> Judge:
    """Read precision and recall off a matrix whose first class is the positive."""
    matrix = np.array([[30, 20], [10, 140]])
    precision, recall = np.diag(matrix) / matrix.sum(0), np.diag(matrix) / matrix.sum(1)
    return Value(
        wanted="two numbers: `(malignant_precision, malignant_recall)`",
        right=(precision[0], recall[0]),
        tolerance=0.006,
        hint="Find the caught malignant tumours, then their column and their row.",
        mistakes=[
            Mistake(
                "benign",
                (precision[1], recall[1]),
                "Those are the precision and recall of the benign tumours.",
                "The true positives are bottom right only if label 1 is the positive.",
            ),
            Mistake(
                "swapped",
                (recall[0], precision[0]),
                "Precision and recall have changed places.",
                "Rows are the truth. Which measure is a share of the real cases?",
            ),
            Mistake(
                "counts-over-all",
                (matrix[0, 0] / matrix.sum(),) * 2,
                "You divided by all the tumours.",
                "Each measure uses only one row or one column of the matrix.",
            ),
        ],
    )


def _measures(y_true: Any, y_pred: Any, positive: Any) -> Any:
    truth, flags = y_true == positive, y_pred == positive
    return truth[flags].mean(), flags[truth].mean()


@exercise
def precision_and_recall() -> Judge:
    """Write precision and recall for any positive class."""
    binary = np.array([1, 1, 1, 1, 0, 0, 0]), np.array([1, 1, 0, 0, 1, 0, 0])
    pets = np.array([["cat", "cat", "dog", "hen"], ["cat", "dog", "dog", "dog"]])
    return Function(
        wanted="a function `precision_and_recall(y_true, y_pred, positive)`",
        cases=[
            ((*binary, 1), (2 / 3, 1 / 2)),
            ((*binary, 0), (1 / 2, 2 / 3)),
            ((*pets, "dog"), (1 / 3, 1)),
            ((*pets, "cat"), (1, 1 / 2)),
        ],
        hint="Compare each array with `positive`, and count where both are true.",
        mistakes=[
            Mistake(
                "swapped",
                lambda true, pred, positive: _measures(pred, true, positive),
                "Your first number is recall, and your second is precision.",
                "Precision is a share of what the model flagged.",
            ),
            Mistake(
                "fixed-positive",
                lambda true, pred, _: (
                    np.sum((true == 1) & (pred == 1))
                    / np.array([np.sum(pred == 1), np.sum(true == 1)])
                ),
                "Your function always treats the label 1 as the positive class.",
                "Use the argument `positive`.",
            ),
            Mistake(
                "all-right-answers",
                lambda true, pred, positive: (
                    np.sum(true == pred)
                    / np.array([np.sum(pred == positive), np.sum(true == positive)])
                ),
                "You counted every right answer as a true positive.",
                "A right answer about another class is a true negative.",
            ),
        ],
    )


def _cost(
    truth: Any,
    scores: Any,
    threshold: float,
    fp_cost: float,
    fn_cost: float,
    is_flagged: Any = np.greater_equal,
) -> Any:
    flags = is_flagged(scores, threshold)
    return fp_cost * np.sum(flags & ~truth) + fn_cost * np.sum(~flags & truth)


@exercise
def total_cost() -> Judge:
    """Price the mistakes at a threshold."""
    return Function(
        wanted="a function `total_cost(truth, scores, threshold, fp_cost, fn_cost)`",
        cases=[((*TIED, 5, 1, 10), 12), ((*TIED, 6, 2, 5), 9), ((*UNTIED, 3, 4, 1), 3)],
        hint="Count the false alarms and the misses separately, then price each count.",
        mistakes=[
            Mistake(
                "strictly-above",
                partial(_cost, is_flagged=np.greater),
                "A score that equals the threshold is not being flagged.",
                "Read again when a row is flagged.",
            ),
            Mistake(
                "costs-swapped",
                lambda truth, scores, at, fp, fn: _cost(truth, scores, at, fn, fp),
                "The false alarms and the misses have each other's prices.",
                "A false positive is a row that was flagged and should not have been.",
            ),
            Mistake(
                "mean",
                lambda truth, *rest: _cost(truth, *rest) / len(truth),
                "That is the cost per row.",
                "Add the mistakes up; do not average them.",
            ),
        ],
    )


def _cut(
    truth: Any,
    scores: Any,
    target: float,
    meets: Any = np.greater_equal,
    end: Any = max,
) -> Any:
    positives = scores[truth]
    return end(cut for cut in positives if meets(np.mean(positives >= cut), target))


@exercise
def threshold_for_recall() -> Judge:
    """Find the strictest threshold that keeps a recall."""
    return Function(
        wanted="a function `threshold_for_recall(truth, scores, target)`",
        cases=[
            ((*UNTIED, 0.5), 2),
            ((*UNTIED, 0.6), 0.5),
            ((*TIED, 0.3), 9),
            ((*TIED, 0.9), 3),
        ],
        hint="Try the positives' scores from the top, working out the recall at each.",
        mistakes=[
            Mistake(
                "lowest",
                partial(_cut, end=min),
                "That threshold meets the target, but it is not the highest that does.",
                "Work down from the top, and stop as soon as the target is met.",
            ),
            Mistake(
                "overshoots",
                partial(_cut, meets=np.greater),
                "You pass over a threshold whose recall equals the target exactly.",
                '"At least" includes being equal.',
            ),
            Mistake(
                "all-rows",
                lambda truth, scores, target: _cut(truth | True, scores, target),
                "That threshold flags the target share of all the rows.",
                "Recall is a share of the positives only.",
            ),
            Mistake(
                "rounded-down",
                lambda truth, scores, target: np.sort(scores[truth])[
                    -int(target * truth.sum())
                ],
                "Your threshold catches too few positives to meet the target.",
                "If the target is not a whole number of rows, which way must it round?",
            ),
            Mistake(
                "interpolated",
                lambda truth, scores, target: np.quantile(scores[truth], 1 - target),
                "That is a quantile, which can fall between two scores.",
                "It may miss the target, or not be the highest. Try the scores.",
            ),
        ],
    )


def _roc(truth: Any, scores: Any) -> Any:
    return metrics.roc_curve(truth, scores, drop_intermediate=False)[:2]


def _roc_row_by_row(truth: Any, scores: Any) -> Any:
    flags = scores >= np.r_[np.inf, np.sort(scores)[::-1]][:, None]
    return flags[:, ~truth].mean(axis=1), flags[:, truth].mean(axis=1)


@exercise
def roc_points() -> Judge:
    """Write an ROC curve."""
    untied = np.array([0, 0, 0, 1, 1, 1, 2]) / 2, np.array([0, 1, 2, 2, 3, 4, 4]) / 4
    tied = np.array([0, 0, 1, 2, 2, 3, 4]) / 4, np.array([0, 1, 1, 2, 3, 3, 3]) / 3
    return Function(
        wanted="a function `roc_points(truth, scores)` that returns two lists",
        cases=[(UNTIED, untied), (TIED, tied)],
        hint="At each threshold, find the share flagged within each true class.",
        mistakes=[
            Mistake(
                "swapped",
                lambda *rows: _roc(*rows)[::-1],
                "The true positive rates come first in your answer.",
                "The first list is the share of the negatives that are flagged.",
            ),
            Mistake(
                "no-start",
                lambda *rows: [rates[1:] for rates in _roc(*rows)],
                "Your curve lacks its first point.",
                "What are the two rates before anything is flagged?",
            ),
            Mistake(
                "no-end",
                lambda *rows: [rates[:-1] for rates in _roc(*rows)],
                "Your curve stops before every row is flagged.",
                "A score that equals the threshold is flagged too.",
            ),
            Mistake(
                "strictly-above",
                lambda *rows: [np.r_[0, rates[:-1]] for rates in _roc(*rows)],
                "Your curve repeats its first point and never reaches the last.",
                "Flag a row whose score equals the threshold.",
            ),
            Mistake(
                "repeated-scores",
                _roc_row_by_row,
                "A score that occurs twice gives two points on your curve.",
                "Use each different score once.",
            ),
            Mistake(
                "counts",
                lambda truth, scores: (
                    np.array(_roc(truth, scores)) * [[sum(~truth)], [sum(truth)]]
                ),
                "Those are counts of rows, not rates.",
                "Compare each count with the size of its own class.",
            ),
        ],
    )


def _pairs_won(truth: Any, scores: Any, tie: float = 0.5) -> Any:
    return np.heaviside(np.subtract.outer(scores[truth], scores[~truth]), tie).mean()


@exercise
def auc_from_pairs() -> Judge:
    """Find the AUC by comparing every positive with every negative."""
    return Function(
        wanted="a function `auc_from_pairs(truth, scores)`",
        cases=[(UNTIED, 6 / 8), (TIED, 8.5 / 12)],
        hint="Count the pairs that the positive wins, and divide by all the pairs.",
        mistakes=[
            Mistake(
                "ties-lose",
                partial(_pairs_won, tie=0),
                "A tie earns nothing in your function.",
                "With equal scores, neither row is ranked above the other.",
            ),
            Mistake(
                "ties-win",
                partial(_pairs_won, tie=1),
                "A tie counts as a full win in your function.",
                "A model that gave every row the same score would then be perfect.",
            ),
            Mistake(
                "backwards",
                lambda truth, scores: _pairs_won(~truth, scores),
                "That is the share of the pairs that the negative wins.",
                "A higher score should mean more like the positive class.",
            ),
        ],
    )


@exercise
def rare_precision() -> Judge:
    """Turn two rates and the share of positives into a precision."""
    recall, fpr, ill = 0.9, 0.05, 0.01
    caught, false_alarms = recall * ill, fpr * (1 - ill)
    return Value(
        wanted="one number between 0 and 1",
        right=caught / (caught + false_alarms),
        hint="Count the ill who are flagged and the well who are flagged.",
        mistakes=[
            Mistake(
                "recall",
                recall,
                "That is the share of the ill who are flagged: the recall.",
                "Start from everyone who is flagged, ill or well.",
            ),
            Mistake(
                "equal-classes",
                recall / (recall + fpr),
                "That would be right if half of the town were ill.",
                "Apply each rate to the number of people in its own class.",
            ),
            Mistake(
                "specificity",
                1 - fpr,
                "That is the share of the well who are left alone: the specificity.",
                "Start from everyone who is flagged, ill or well.",
            ),
            Mistake(
                "odds",
                caught / false_alarms,
                "You divided the true alarms by the false ones.",
                "Precision is a share of all the alarms.",
            ),
            Mistake(
                "specificity-as-fpr",
                caught / (caught + (1 - fpr) * (1 - ill)),
                "You used the specificity as the share of the well who are flagged.",
                "It is the share of them who are left alone.",
            ),
        ],
    )


@exercise
def averages() -> Judge:
    """Average precision over three classes in two ways."""
    matrix = np.array([[150, 6, 4], [12, 16, 2], [6, 2, 2]])
    support, flagged = matrix.sum(axis=1), matrix.sum(axis=0)
    precision, recall = np.diag(matrix) / flagged, np.diag(matrix) / support
    macro, weighted = precision.mean(), np.average(precision, weights=support)
    return Value(
        wanted="two numbers: `(macro_precision, weighted_precision)`",
        right=(macro, weighted),
        tolerance=0.005,
        hint="Find the three precisions first. Each average is a mean of those.",
        mistakes=[
            Mistake(
                "recall",
                (recall.mean(), np.average(recall, weights=support)),
                "Those are the averages of recall.",
                "Precision is a share of the parcels that were given a label.",
            ),
            Mistake(
                "weighted-by-predictions",
                (macro, np.average(precision, weights=flagged)),
                "The macro average is right, but the other number is the accuracy.",
                "Weight by the support: how many parcels truly are in each class.",
            ),
            Mistake(
                "swapped",
                (weighted, macro),
                "The two averages have changed places.",
                "The macro average is the one that ignores the sizes of the classes.",
            ),
        ],
    )


@exercise
def eight_detector() -> Judge:
    """Choose a model and a threshold out of fold, then test them."""
    X, y = load_digits(return_X_y=True)
    X_train, X_test, y_train, y_test = train_test_split(
        X / 16, y == 8, test_size=0.3, stratify=y == 8, random_state=0
    )
    rbf, linear = (SVC(kernel=k).fit(X_train, y_train) for k in ("rbf", "linear"))
    scores = out_of_fold_scores(rbf, X_train, y_train, cv=5)

    def pick(truth: Any, scores: Any, floor: str = "min_recall", **more: Any) -> Any:
        return pick_threshold(threshold_table(truth, scores), **{floor: 0.95}, **more)

    def tested(row: Any, model: Any = rbf, at: float | None = None) -> Any:
        flags = model.decision_function(X_test) >= (row.threshold if at is None else at)
        return (row.threshold, *_measures(y_test, flags, True))

    chosen = pick(y_train, scores)
    linear_scores = out_of_fold_scores(linear, X_train, y_train, cv=5)
    return Value(
        wanted="three numbers: `(eight_threshold, eight_precision, eight_recall)`",
        right=tested(chosen),
        tolerance=0.005,
        hint="Stratify the split on the True/False labels, and use plain `cv=5`.",
        mistakes=[
            Mistake(
                "chosen-on-test",
                tested(pick(y_test, rbf.decision_function(X_test))),
                "The threshold was chosen on the test rows, which flatters the result.",
                "Choose it before you look at them.",
            ),
            Mistake(
                "chosen-on-training-scores",
                tested(pick(y_train, rbf.decision_function(X_train))),
                "The threshold comes from scores of rows that the model was fitted to.",
                "A model is too sure of those. Use scores from held-out folds.",
            ),
            Mistake(
                "not-tested",
                (chosen.threshold, chosen.precision, chosen.recall),
                "The threshold is right, but the measures are those that chose it.",
                "Measure it afresh on the test part.",
            ),
            Mistake(
                "threshold-unused",
                tested(chosen, at=0),
                "The threshold is right, but the measures are for a threshold of 0.",
                "`predict` knows nothing of your threshold. Start from the scores.",
            ),
            Mistake(
                "safety-margin",
                tested(pick(y_train, scores, confidence=0.95)),
                "That threshold has a safety margin, which costs a lot of precision.",
                "It is often wise, but this task asks for none. Drop `confidence`.",
            ),
            Mistake(
                "precision-floor",
                tested(pick(y_train, scores, "min_precision")),
                "That threshold puts the floor of 95% on precision.",
                "Which measure is the share of the 8s that are found?",
            ),
            Mistake(
                "weaker-model",
                tested(pick(y_train, linear_scores), linear),
                "That is the candidate with the lower average precision.",
                "Compare the two on their out-of-fold scores, and keep the higher.",
            ),
        ],
    )
