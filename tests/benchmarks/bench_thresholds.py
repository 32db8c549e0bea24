"""Scores, threshold tables and their pictures, beside scikit-learn's own way."""

from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import (
    ConfusionMatrixDisplay,
    PrecisionRecallDisplay,
    RocCurveDisplay,
    precision_recall_curve,
    roc_curve,
)
from sklearn.model_selection import StratifiedKFold, cross_val_predict

import classify_edu as ce

from .timing import Case, to_png


def make_scores(n):
    rng = np.random.default_rng(n)
    y = rng.random(n) < 0.1
    return y, rng.normal(2.5 * y, 1)


def both_curves(y, scores):
    return precision_recall_curve(y, scores), roc_curve(y, scores)


def same_counts(table, curves):
    (precision, recall, thresholds), (fpr, tpr, corners) = curves
    np.testing.assert_array_equal(table["threshold"][:0:-1], thresholds)
    np.testing.assert_array_equal(table["precision"][:0:-1], precision[:-1])
    np.testing.assert_array_equal(table["recall"][::-1], recall)
    rows = table[table["threshold"].isin(corners)]
    np.testing.assert_array_equal(rows[["fpr", "recall"]].T, [fpr, tpr])


def pick(y, scores, **aim):
    return ce.pick_threshold(ce.threshold_table(y, scores), **aim)["threshold"]


def pick_by_hand(y, scores):
    precision, _, thresholds = precision_recall_curve(y, scores)
    return thresholds[np.argmax(precision >= 0.9)]


def same_recall(y, scores, ours, theirs):
    assert y[scores >= ours].sum() == y[scores >= theirs].sum()


def draw(plot, y, scores, **options):
    return to_png(plot(ce.threshold_table(y, scores), **options))


def thresholds_by_hand(y, scores):
    precision, recall, thresholds = precision_recall_curve(y, scores)
    _, ax = plt.subplots(layout="constrained")
    ax.plot(thresholds, precision[:-1], label="Precision")
    ax.plot(thresholds, recall[:-1], "--", label="Recall")
    ax.set(xlabel="Threshold", ylabel="Value")
    ax.grid()
    ax.legend(loc="center left")
    return to_png(ax)


def operating_point_by_hand(y, scores, threshold):
    figure, axes = plt.subplots(2, 2, figsize=(8.4, 7.2), layout="constrained")
    for label in (False, True):
        axes[0, 0].hist(scores[y == label], bins=40, alpha=0.5, label=str(label))
    axes[0, 0].axvline(threshold)
    axes[0, 0].legend()
    matrix = ConfusionMatrixDisplay.from_predictions(
        y, scores >= threshold, ax=axes[0, 1], colorbar=False
    )
    tn, fp, fn, tp = matrix.confusion_matrix.ravel()
    PrecisionRecallDisplay.from_predictions(y, scores, ax=axes[1, 0])
    RocCurveDisplay.from_predictions(y, scores, ax=axes[1, 1])
    axes[1, 0].plot(tp / (tp + fn), tp / (tp + fp), "o")
    axes[1, 1].plot(fp / (fp + tn), tp / (tp + fn), "o")
    return to_png(figure)


def second_column(function, *args, **options):
    return function(*args, **options)[:, 1]


def cases():
    for n in (60_000, 600_000, 10_000_000):
        data, size = make_scores(n), f"{n:,} scores"
        yield Case(
            "`threshold_table`",
            size,
            "`precision_recall_curve` + `roc_curve`",
            partial(ce.threshold_table, *data),
            partial(both_curves, *data),
            target=8,
            agree=same_counts,
        )
    for n in (60_000, 600_000):
        data, size = make_scores(n), f"{n:,} scores"
        yield Case(
            "`pick_threshold`, with its table",
            size,
            "`precision_recall_curve` + `argmax`",
            partial(pick, *data, min_precision=0.9),
            partial(pick_by_hand, *data),
            agree=partial(same_recall, *data),
        )
        yield Case(
            "`plot_thresholds`, with its table",
            size,
            "`precision_recall_curve` + `plot`",
            partial(draw, ce.plot_thresholds, *data),
            partial(thresholds_by_hand, *data),
        )
        yield Case(
            "`plot_operating_point`, with its table",
            size,
            "`hist` + three displays",
            partial(draw, ce.plot_operating_point, *data, threshold=2),
            partial(operating_point_by_hand, *data, 2),
        )
        X, y = make_classification(n, n_features=30, random_state=n)
        model = LogisticRegression().fit(X[:1000], y[:1000])
        yield Case(
            "`positive_scores`",
            f"{n:,} rows",
            "`predict_proba`",
            partial(ce.positive_scores, model, X),
            partial(second_column, model.predict_proba, X),
            agree=np.testing.assert_array_equal,
        )
    for n in (600, 6_000, 60_000):
        X, y = make_classification(n, n_features=30, random_state=n)
        folds = StratifiedKFold(5, shuffle=True, random_state=0)
        yield Case(
            "`out_of_fold_scores`",
            f"{n:,} rows",
            "`cross_val_predict`",
            partial(ce.out_of_fold_scores, model, X, y),
            partial(
                second_column,
                cross_val_predict,
                *(model, X, y),
                cv=folds,
                method="predict_proba",
            ),
            agree=np.testing.assert_array_equal,
        )
