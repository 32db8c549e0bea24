import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

import classify_edu as ce


def test_the_prose_matches_the_results(page):
    wrong, right = page.means["scaler refitted"], page.means["pipeline"]
    early = []
    for seed in range(20):
        split = ce.stratified_split(scale(page.X), page.y, random_state=seed)
        model = LogisticRegression().fit(*split[::2])
        early.append(model.score(*split[1::2]))
    with page.claims() as claims:
        claims.holds("three grapes", len(set(page.y)) == 3)
        claims.holds(
            "Nothing seems amiss",
            page.model.score(page.test_refitted, page.y_test) > 0.95,
        )
        claims.holds("has become zero", not page.scaler.transform(page.one_wine).any())
        claims.says("on {} splits", len(page.scores) // 3)
        claims.holds("nearly always right", right.min() > 0.97)
        claims.holds("under half right", wrong.drop("all together").max() < 0.5)
        claims.holds(
            "within half a percentage point", abs(wrong - right)["all together"] < 0.005
        )
        crates = "a crate for each grape"
        claims.says("falls from {:.0%} to {:.0%}", right[crates], wrong[crates])
        claims.says("time gives {:.0%}", wrong["one at a time"])
        claims.holds(
            "share of the commonest grape",
            np.isclose(
                wrong["one at a time"], np.bincount(page.y_new).max() / len(page.y_new)
            ),
        )
        claims.holds("can see this one", page.finding.code == "scaler-refit-on-test")
        claims.holds(
            "also reports",
            ce.diagnose(model, *split).findings[0].code == "scaler-fit-before-split",
        )
        claims.holds("half a point too", abs(np.mean(early) - right.mean()) < 0.005)


def test_the_repair_gets_a_clean_report(page):
    split = page.X_train, page.X_test, page.y_train, page.y_test
    assert ce.diagnose(page.pipeline, *split).ok
