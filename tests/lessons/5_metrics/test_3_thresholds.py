import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

import classify_edu as ce


def measures(truth, scores, threshold):
    """Precision, recall and F1, from scikit-learn."""
    flags = scores >= threshold
    return precision_recall_fscore_support(truth, flags, average="binary")[:3]


def line(values):
    return "precision {:.4f}  recall {:.4f}  F1 {:.4f}".format(*values)


def test_the_scores_match_the_reference(page):
    assert page.example_score == pytest.approx(247_991.404, rel=0.02)
    assert f"Score: {page.example_score:,.1f}" in page.printed
    assert f"{page.example_score + 1:,.1f}? False" in page.printed
    ends = page.scores.min(), page.scores.max()
    assert ends == pytest.approx((-2_550_904, 1_547_348), rel=0.02)
    assert "from {:,.0f} to {:,.0f}".format(*ends) in page.printed
    assert page.average_precision == pytest.approx(0.8852, abs=0.005)
    assert f"Average precision: {page.average_precision:.4f}" in page.printed


def test_the_strict_threshold_matches_the_reference(page):
    strict = measures(page.is_two, page.scores, 200_000)
    assert strict == pytest.approx((0.963703, 0.574857, 0.720143), abs=0.005)
    assert line(strict) in page.printed
    matrix = confusion_matrix(page.is_two, page.scores >= 200_000)
    assert matrix == pytest.approx(np.array([[53913, 129], [2533, 3425]]), rel=0.02)
    assert str(matrix.tolist()) in page.printed


@pytest.mark.parametrize(
    ("floor", "recall", "threshold"),
    [
        (0.90, 0.7560, 54_720),
        (0.95, 0.6489, 144_747),
        (0.97, 0.5495, 220_864),
        (0.99, 0.3370, 375_904),
    ],
)
def test_each_floor_on_precision_matches_the_reference(page, floor, recall, threshold):
    row = ce.pick_threshold(page.table, min_precision=floor)
    assert row.recall == pytest.approx(recall, abs=0.005)
    assert row.threshold == pytest.approx(threshold, rel=0.02)
    assert f"{row.threshold:,.0f}, recall {row.recall:.4f}" in page.printed


def test_the_test_set_matches_the_reference(page):
    tested = measures(page.test_is_two, page.test_scores, 0)
    assert tested == pytest.approx((0.8186, 0.9050, 0.8596), abs=0.005)
    assert line(tested) in page.printed
    accuracy = page.detector.score(page.X_test, page.test_is_two)
    assert accuracy == pytest.approx(0.9695, abs=0.005)
    assert f"{accuracy:.4f}" in page.printed


def test_the_prose_matches_the_results(page):
    def at(threshold):
        return measures(page.is_two, page.scores, threshold)

    def cost(threshold):
        return page.total_cost(page.is_two, page.scores, threshold, 1, 10)

    table, chosen, cheapest = page.table, page.chosen, page.cheapest
    toy = page.toy_table.set_index("threshold").precision
    usual, strict, left, right = at(0), at(200_000), at(-700_000), at(700_000)
    tested = measures(page.test_is_two, page.test_scores, chosen.threshold)
    refitted = page.detector.decision_function(page.X_train)
    shrunk = page.X_test / 255
    rescaled = clone(page.detector).fit(shrunk, page.test_is_two)
    with page.claims(given="0 1 2 4 6 255 200,000 0.9 0.95 90% 95% 99%") as claims:
        claims.holds("It falls short of that now", usual[0] < 0.9)
        claims.holds("the answer has changed", page.example_score > 0)
        claims.says("climbs from {:.0%} to {:.0%}", usual[0], strict[0])
        claims.says("recall falls from {:.0%} to {:.0%}", usual[1], strict[1])
        claims.says("it falls from {:.2f} to {:.2f}", toy[4], toy[6])
        claims.says("about {:,} rows", round(len(table), -3))
        claims.holds("from nearly 1 to nearly 0", left[1] > 0.98 and right[1] < 0.1)
        claims.holds(
            "from just above the share of 2s to nearly 1",
            0.1 < left[0] < 0.15 and right[0] > 0.98,
        )
        claims.holds(
            "cross close to a threshold of 0",
            np.subtract(*at(-50_000)[:2]) < 0 < np.subtract(*at(50_000)[:2]),
        )
        keen = ce.pick_threshold(table, min_recall=0.95)
        claims.holds("true positives or false ones?", keen.fp > 1.5 * keen.tp)
        claims.holds("There is none", (table.fp + table.fn).min() > 0)
        claims.holds(
            "above 0.9 until recall reaches about three quarters",
            table.recall[table.precision < 0.9].min() == pytest.approx(0.75, abs=0.02),
        )
        claims.says("levels of recall, here {:.2f}", page.average_precision)
        claims.holds(
            "Only about a third", page.row.recall == pytest.approx(1 / 3, abs=0.02)
        )
        claims.holds("best threshold is below zero", cheapest.threshold < 0)
        claims.holds("F1 is worse than at zero", cheapest.f1 < usual[2])
        claims.holds(
            "a quarter of the 2s", chosen.recall == pytest.approx(0.75, abs=0.02)
        )
        claims.holds("The aim is met", tested[0] >= 0.9)
        claims.says("a precision of {:.0%}. The recall, {:.0%}", *tested[:2])
        claims.says("the {:.0%} that we expected", chosen.recall)
        # The refitted model has much the same recall on the training images.
        claims.holds(
            "too big a gap to be the luck of the test images",
            measures(page.is_two, refitted, chosen.threshold)[1] > chosen.recall + 0.08,
        )
        claims.holds(
            "the old threshold would flag nothing",
            rescaled.decision_function(shrunk).max() < chosen.threshold,
        )
        claims.holds(
            "saves about a fifth",
            cost(cheapest.threshold) / cost(0) == pytest.approx(0.8, abs=0.03),
        )
        claims.holds("doubles it", cost(200_000) / cost(0) == pytest.approx(2, abs=0.1))
        claims.holds(
            "two flags in three are wrong",
            at(page.lenient)[0] == pytest.approx(1 / 3, abs=0.02),
        )
