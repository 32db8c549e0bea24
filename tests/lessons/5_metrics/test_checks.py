"""Other correct approaches pass, and slips written as a student would are named."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.svm import SVC

import classify_edu as ce


def cost_from_matrix(truth, scores, threshold, fp_cost, fn_cost):
    matrix = metrics.confusion_matrix(truth, scores >= threshold)
    return (matrix * [[0, fp_cost], [fn_cost, 0]]).sum()


def measures_by_loop(y_true, y_pred, positive):
    pairs = list(zip(y_true, y_pred, strict=True))
    hits = pairs.count((positive, positive))
    return [hits / list(y_pred).count(positive), hits / list(y_true).count(positive)]


def roc_by_running_totals(truth, scores):
    counts = pd.crosstab(scores, truth)[::-1].cumsum()
    return np.vstack([[0, 0], counts / counts.iloc[-1]]).T


def parcel_precisions():
    counts = [150, 6, 4, 12, 16, 2, 6, 2, 2]
    true, predicted = np.repeat(np.divmod(np.arange(9), 3), counts, axis=1)
    return [
        metrics.precision_score(true, predicted, average=average)
        for average in ("macro", "weighted")
    ]


RIGHT = {
    "errors_removed": lambda accuracy, baseline: 1 - (1 - accuracy) / (1 - baseline),
    "unseen_classes": lambda labels, fit, held: set(labels[held]) - set(labels[fit]),
    "other_class": pd.Series({"precision": 0.75, "recall": 0.6}),
    "precision_and_recall": measures_by_loop,
    "total_cost": cost_from_matrix,
    "threshold_for_recall": lambda truth, scores, target: np.sort(scores[truth])[
        -int(np.ceil(target * truth.sum()))
    ],
    "roc_points": roc_by_running_totals,
    "auc_from_pairs": metrics.roc_auc_score,
    "rare_precision": 90 / (90 + 495),
    "averages": parcel_precisions(),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_second_approach_passes(name):
    report = ce.check(f"metrics.{name}", RIGHT[name])
    assert report.ok, report


def test_the_project_can_be_done_with_scikit_learn_alone():
    X, y = load_digits(return_X_y=True)
    X_train, X_test, y_train, y_test = train_test_split(
        X / 16, y == 8, test_size=0.3, stratify=y == 8, random_state=0
    )
    scores = cross_val_predict(SVC(), X_train, y_train, method="decision_function")
    precision, recall, thresholds = metrics.precision_recall_curve(y_train, scores)
    threshold = thresholds[np.argmax(precision * (recall >= 0.95))]
    model = SVC().fit(X_train, y_train)

    def check(flags):
        found = metrics.precision_recall_fscore_support(y_test, flags, average="binary")
        return ce.check("metrics.eight_detector", [threshold, *found[:2]])

    assert check(model.decision_function(X_test) >= threshold).ok
    assert check(model.predict(X_test)).findings[0].code == "threshold-unused"


def measures_of_label_one(y_true, y_pred, positive):
    hits = ((y_true == 1) & (y_pred == 1)).sum()
    return hits / (y_pred == 1).sum(), hits / (y_true == 1).sum()


def roc_strictly_above(truth, scores):
    cuts = np.unique(scores)[::-1]
    return [[np.mean(scores[rows] > cut) for cut in cuts] for rows in (~truth, truth)]


def roc_strictly_above_from_zero(truth, scores):
    return [[0, *rates] for rates in roc_strictly_above(truth, scores)]


def auc_without_ties(truth, scores):
    return np.mean([a > b for a in scores[truth] for b in scores[~truth]])


def classes_not_fitted(labels, fit_rows, held_rows):
    return [label for label in np.unique(labels) if label not in labels[fit_rows]]


def threshold_rounded_down(truth, scores, target):
    return sorted(scores[truth], reverse=True)[int(target * truth.sum()) - 1]


@pytest.mark.parametrize(
    ("name", "answer", "code"),
    [
        ("unseen_classes", classes_not_fitted, "never-fitted"),
        ("threshold_for_recall", threshold_rounded_down, "rounded-down"),
        ("other_class", (0.88, 0.93), "benign"),
        ("precision_and_recall", measures_of_label_one, "fixed-positive"),
        ("roc_points", roc_strictly_above, "no-end"),
        ("roc_points", roc_strictly_above_from_zero, "strictly-above"),
        ("auc_from_pairs", auc_without_ties, "ties-lose"),
        ("rare_precision", 90 / 495, "odds"),
        ("averages", (0.60, 0.84), "weighted-by-predictions"),
    ],
)
def test_a_slip_is_named(name, answer, code):
    assert ce.check(f"metrics.{name}", answer).findings[0].code == code
