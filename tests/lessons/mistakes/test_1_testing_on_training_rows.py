from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import classify_edu as ce

CODE = "tested-on-training-rows"


def speaks(model, *split):
    return CODE in [finding.code for finding in ce.diagnose(model, *split).findings]


def test_the_prose_matches_the_results(page):
    X, y = page.X / 16, page.y
    split = ce.stratified_split(X, y)
    logistic = LogisticRegression(max_iter=1000)
    seen, unseen = page.means["seen in fitting"], page.means["kept out of fitting"]
    tree, neighbours = (
        page.scores[page.scores["model"] == name].drop(columns="model").to_numpy()
        for name in ("tree", "neighbours")
    )
    with page.claims(given="8") as claims:
        claims.says("with {} :term:`seeds", len(tree))
        claims.holds(
            "looks perfect", page.leaky_tree.score(page.X_test, page.y_test) == 1
        )
        claims.holds("Both scores fell", all(seen > unseen))
        claims.holds("cross on every split", all(tree[:, 0] > neighbours[:, 0]))
        claims.says(
            "promised {:.0%} and delivered about {:.0%}", seen["tree"], unseen["tree"]
        )
        claims.holds("far better", all(neighbours[:, 1] > tree[:, 1] + 0.1))
        claims.says("at about {:.0%}", unseen["neighbours"])
        claims.says("about {:.0f} percentage points", 100 * (seen - unseen)["tree"])
        claims.holds("neighbours under one", (seen - unseen)["neighbours"] < 0.01)
        claims.holds("It noticed", f"[{CODE}]" in page.printed)
        claims.holds(
            "So do neighbours and support vector machines",
            all(
                speaks(clone(model).fit(X, y), *split)
                for model in (page.neighbours, SVC())
            ),
        )
        claims.holds("goes unseen", not speaks(logistic.fit(X, y), *split))
        claims.holds("taken from the rows", speaks(logistic, X, X[:300], y, y[:300]))


def test_the_repair_gets_no_such_finding(page):
    assert not speaks(page.tree, page.X_train, page.X_test, page.y_train, page.y_test)
