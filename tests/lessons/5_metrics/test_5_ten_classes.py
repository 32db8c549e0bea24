from math import comb

import numpy as np
import pytest
from sklearn.metrics import recall_score

REFERENCE = [
    [5710, 3, 25, 59, 20, 8, 24, 1, 45, 28],
    [1, 6214, 104, 86, 9, 10, 2, 9, 268, 39],
    [40, 129, 5100, 210, 113, 15, 41, 48, 215, 47],
    [25, 46, 182, 5454, 21, 53, 10, 38, 142, 160],
    [17, 19, 29, 18, 5224, 5, 14, 7, 111, 398],
    [110, 54, 66, 788, 158, 3534, 79, 25, 385, 222],
    [67, 40, 159, 42, 114, 53, 5269, 1, 156, 17],
    [29, 20, 139, 67, 110, 7, 4, 4768, 69, 1052],
    [55, 310, 135, 367, 93, 108, 18, 21, 4414, 330],
    [26, 21, 25, 99, 244, 14, 1, 64, 51, 5404],
]


def pairs(confusions):
    return list(zip(confusions.true, confusions.predicted, strict=True))


def test_the_matrix_matches_the_reference(page):
    assert page.matrix == pytest.approx(np.array(REFERENCE), rel=0.1)
    assert str(page.matrix) in page.printed
    assert set(pairs(page.worst)) == {(7, 9), (5, 3), (5, 8), (4, 9), (8, 3)}
    assert page.worst.round(3).to_string(index=False) in page.printed


def test_the_accuracies_match_the_reference(page):
    assert page.accuracy == pytest.approx(0.8515, abs=0.005)
    assert page.test_accuracy == pytest.approx(0.8800, abs=0.005)
    assert f"Accuracy {page.accuracy:.4f}" in page.printed
    assert f"Test accuracy: {page.test_accuracy:.4f}" in page.printed


def test_the_prose_matches_the_results(page):
    matrix, shares = page.matrix, page.error_shares
    sizes, hits = matrix.sum(axis=1), np.diag(matrix)
    recall, precision = hits / sizes, hits / matrix.sum(axis=0)
    three, five = page.average_images
    scores = page.reader.decision_function(page.X_test)
    all_no = scores.max(axis=1) < 0
    scans = np.repeat(np.arange(5), [96, 1, 1, 1, 1])
    with page.claims(given="0 1 2 3 4 5 7 8 9 16 95%") as claims:
        claims.says("or {} for the digits", comb(10, 2))
        claims.holds("ten rows of weights", len(page.reader.coef_) == 10)
        claims.holds("about equally common", sizes.max() / sizes.min() < 1.3)
        claims.says("gets {:.0%} right, where", page.accuracy)
        claims.says("`baseline` gets {:.0%}", page.baseline)
        claims.says("palest at the digit {}", hits.argmin())
        claims.says(
            "true {} predicted as {}, and true {} predicted as {}",
            *np.ravel(pairs(page.worst)[:2]),
        )
        claims.holds("are nearly white", max(shares[9, 7], shares[3, 5]) < 0.02)
        claims.says("{:.0%} of the 7s as 9s", shares[7, 9])
        claims.says("{:.0%} of the 5s as 3s", shares[5, 3])
        claims.says("a 5 as a 3 about {} times", round(matrix[5, 3], -1))
        claims.says("a 3 as a 5 only about {} times", round(matrix[3, 5], -1))
        claims.holds(
            "Four blocks of 25 digits", matrix[np.ix_([3, 5], [3, 5])].min() >= 25
        )
        claims.holds(
            "They share most of their ink",
            np.minimum(three, five).sum() > 0.7 * max(three.sum(), five.sum()),
        )
        claims.holds("5s are fewer", sizes.argmin() == recall.argmin() == 5)
        claims.says("their recall of {:.2f} is the lowest", recall.min())
        claims.holds("their precision is high", precision[5] > 0.9)
        claims.holds(
            "a good recall and the lowest precision",
            recall[9] > recall.mean() and precision.argmin() == 9,
        )
        claims.holds("three nearly agree", np.ptp([*page.f1.values()]) < 0.005)
        claims.holds(
            "just the accuracy", page.f1["micro"] == pytest.approx(page.accuracy)
        )
        claims.says("It gets {:.0%} right", page.test_accuracy)
        claims.holds("8s are now the main trouble", {*page.test_worst.true[:2]} == {8})
        claims.holds(
            "it reads 9s as 7s where its copies read 7s as 9s",
            {(9, 7), (7, 9)} & set(pairs(page.test_worst)) == {(9, 7)},
        )
        claims.holds(
            "The digit whose score is closest to zero",
            all_no.any()
            and (page.test_predicted == abs(scores).argmin(axis=1))[all_no].all(),
        )
        claims.says(
            "the macro average is {:.1f}",
            recall_score(scans, 0 * scans, average="macro"),
        )
        claims.says("weighted average, {:.2f}", page.weighted_precision)
        claims.says("macro average, {:.2f}", page.macro_precision)
        claims.holds("three in four of the parcels", page.precisions[2] == 1 / 4)
        claims.holds("by 16, their largest value", page.pixels.max() == 16)
        claims.holds("RBF kernel ranks the images better", page.best_kernel == "rbf")
        claims.holds("has to be below zero", page.eight_threshold < 0)
        claims.says("finds {:.0%} of the 8s", page.eight_recall)
        claims.says("a precision of {:.0%}", page.eight_precision)
        claims.says("only {} test 8s", page.eight_test.sum())
        claims.holds("two points of recall", round(100 / page.eight_test.sum()) == 2)
        claims.holds("the aim seems to be met", page.eight_recall >= 0.95)
