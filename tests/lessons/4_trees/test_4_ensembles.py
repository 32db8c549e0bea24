import numpy as np
import pytest
from scipy.stats import binom


def test_the_four_ensembles(page):
    expected = [(1, 0.6883), (0.9767, 0.7050), (0.9767, 0.6975), (1, 0.6583)]
    np.testing.assert_allclose(page.scores, expected, atol=0.015)
    assert all(f"{score:.4f}" in page.printed for score in page.scores.stack())
    assert "forest: 500 trees" in page.printed
    assert "AdaBoost: 12 trees" in page.printed


def test_the_spread_over_seeds(page):
    expected = [(0.6858, 0.6917), (0.7008, 0.7050), (0.6975, 0.7008), (0.6550, 0.6617)]
    found = page.by_seed.agg(["min", "max"], axis=1)
    np.testing.assert_allclose(found, expected, atol=0.015)
    assert all(f"{score:.4f}" in page.printed for score in page.by_seed.stack())


def test_the_prose_matches_the_results(page):
    X, y, bayes = page.X_train, page.y_train, page.BAYES_ACCURACY
    training, test = page.scores["training"], page.scores["test"]
    boosted = page.ensembles["AdaBoost"].estimators_
    by_size, validation = page.size_sweep["validation"], page.comparison["validation"]
    leaders = ["forest", "bagging", "AdaBoost, stumps"]
    centres = page.pd.DataFrame([(6, 14), (10, 6), (14, 14)], columns=X.columns)
    forest, wrong = page.ensembles["forest"], np.arange(5) < 2
    with page.claims(given="0 1 3 10 50 100 500 5,000") as claims:
        claims.holds("about a quarter", abs(page.disagreement - 0.25) < 0.03)
        claims.says("misses about {:.0%}", binom.pmf(0, len(X), 1 / len(X)))
        claims.says(
            "about {:.0f} percentage points better",
            100 * (page.crowd_score - page.member_scores.mean()),
        )
        claims.holds(
            "good as the best", abs(page.crowd_score - page.member_scores.max()) < 0.01
        )
        claims.holds("that means one", forest.estimators_[0].max_features_ == 1)
        claims.says("stopped after {} trees", len(boosted))
        claims.holds("every training point right", boosted[-1].score(X.values, y) == 1)
        claims.holds("high over the three islands", forest.predict(centres).all())
        claims.holds("certain of everything", set(page.opinions.flat) == {0, 1})
        claims.holds("pockets for stray birds", training["forest"] == 1)
        claims.holds(
            "half of the weight",
            page.reweight(np.full(5, 0.2), wrong)[wrong].sum() == pytest.approx(0.5),
        )
        claims.holds("stops short of it", test.max() < bayes < training.min())
        claims.holds("AdaBoost has the shortest", test.idxmin() == "AdaBoost")
        claims.holds("perfect or nearly so", training.min() > 0.95)
        claims.says("between {:.0%} and {:.1%}", test.min(), test.max())
        moves = np.ptp(page.by_seed.to_numpy(), axis=1)
        gaps = page.by_seed.loc["forest, depth 10"] - page.by_seed.loc["bagging"]
        claims.holds("by less than one percentage point", moves.max() < 0.01)
        claims.holds("as much as the gap", abs(gaps.mean()) < moves.max())
        claims.holds("last every time", set(page.by_seed.idxmin()) == {"AdaBoost"})
        claims.holds("none by more than five", np.ptp(validation.to_numpy()) <= 0.05)
        claims.says("rises to {:.0%}", page.size_sweep["train"].max())
        claims.holds("rises and then levels off", by_size[1] + 0.05 < by_size[100])
        claims.holds("So 100 will do", abs(by_size[200] - by_size[100]) < 0.01)
        claims.holds(
            "Every ensemble validates better", validation.idxmin() == "one tree"
        )
        claims.holds(
            "within one percentage point of each other, which is less than the spread",
            np.ptp(validation[leaders].to_numpy())
            < 0.01
            < page.comparison["validation_std"][leaders].min(),
        )
        claims.holds(
            "take the forest and the stumps forward",
            set(validation.nlargest(2).index) == {"forest", "AdaBoost, stumps"},
        )
        claims.holds("one stepped block", page.stumps.predict(centres).all())
