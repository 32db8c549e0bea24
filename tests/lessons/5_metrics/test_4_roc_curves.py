import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve


def test_the_areas_match_the_reference(page):
    assert page.auc == pytest.approx(0.965116, abs=0.005)
    for scores, reference in [
        (page.scores, (0.965116, 0.8852)),
        (page.forest_scores, (0.9930, 0.9705)),
    ]:
        area = roc_auc_score(page.is_two, scores)
        average = average_precision_score(page.is_two, scores)
        assert (area, average) == pytest.approx(reference, abs=0.005)
        assert f"AUC {area:.4f}  average precision {average:.4f}" in page.printed


def test_the_forest_above_one_half_matches_the_reference(page):
    row = page.forest_table.query("threshold > 0.5").iloc[-1]
    found = [row.precision, row.recall, row.f1]
    assert found == pytest.approx([0.9790, 0.8538, 0.9121], abs=0.005)
    assert "{:.4f} {:.4f} {:.4f}".format(*found) in " ".join(page.printed.split())


def test_the_prose_matches_the_results(page):
    truth, keen = page.is_two, page.keen
    recall = page.forest_table.set_index("threshold").recall
    _, sharing = np.unique(page.forest_scores, return_counts=True)
    rates = np.linspace(0.001, 1, 1000)
    detector, forest = (
        np.interp(rates, *roc_curve(truth, scores)[:2])
        for scores in page.rivals.values()
    )
    area_gap, average_gap = (
        measure(truth, page.forest_scores) - measure(truth, page.scores)
        for measure in (roc_auc_score, average_precision_score)
    )
    small = clone(page.forest).fit(page.X_train[:500], truth[:500])
    new = page.X_train[500:3000]
    tied = new[small.predict_proba(new)[:, 1] == 0.5]
    given = "0 1 2 4 0.2 0.3 0.4 0.5 0.6 0.90 0.95 1% 95% 10,000"
    with page.claims(given=given) as claims:
        claims.says("at a recall of {:.2f}", page.tpr)
        claims.says("The AUC is {:.3f}", page.auc)
        claims.holds(
            "random pairs agree", page.pairs_won == pytest.approx(page.auc, abs=0.002)
        )
        claims.holds("The forest wins on both", min(area_gap, average_gap) > 0)
        claims.holds("The gap looks larger on the right", average_gap > 2 * area_gap)
        claims.holds("falls away much sooner", average_gap > 2 * area_gap)
        claims.holds(
            "Wherever there is a visible gap, the forest's ROC curve is the higher",
            (forest > detector - 0.003).all(),
        )
        claims.says("A false positive rate of {:.0%}", keen.fpr)
        claims.holds("nine other digits", round((~truth).sum() / truth.sum()) == 9)
        claims.holds("two to one", keen.fp / keen.tp == pytest.approx(2, abs=0.1))
        claims.holds("only eleven possible scores", len(sharing) == 11)
        claims.holds("hundreds or thousands of images", sharing.min() >= 200)
        claims.says("For about {} images", round(page.n_tied, -2))
        claims.says("includes them, and has a recall of {:.2f}", recall[0.5])
        claims.says("row for 0.6, with a recall of {:.2f}", recall[0.6])
        claims.holds("a tie to the first class", not small.predict(tied).any())
        claims.says("area drops to {:.2f}", roc_auc_score(truth, page.flagged))
        claims.holds(
            "It matches",
            page.forest_auc == pytest.approx(roc_auc_score(truth, page.forest_scores)),
        )
        claims.says("Only {:.0%} of the flagged people", page.town_precision)
        claims.says("would give a precision of {:.0%}", 0.9 / (0.9 + 0.05))
