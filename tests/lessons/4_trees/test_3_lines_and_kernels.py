import numpy as np
import pytest
from sklearn.base import clone
from sklearn.svm import SVC

import classify_edu as ce

REFERENCE = {
    ("logistic", "training"): "5800" + " 5767" * 9,
    ("logistic", "test"): "5567" + " 5575" * 9,
    ("linear_svm", "training"): " 5667" * 10,
    ("linear_svm", "test"): "5633" + " 5642" * 9,
    ("rbf_auto", "training"): "5133 6067 7667 8167 8233 8500 8967 8967 9133 9400",
    ("rbf_auto", "test"): "4967 5492 6783 7142 7150 7125 6475 6492 6367 6217",
    ("rbf_scale", "test"): "4967 7042 7292 7425 7458 7458 7458 7392 7383 7383",
}


@pytest.mark.parametrize(("table", "part"), REFERENCE)
def test_accuracy_by_C(page, table, part):
    found = getattr(page, table)[part]
    expected = [float(f"0.{digits}") for digits in REFERENCE[table, part].split()]
    np.testing.assert_allclose(found, expected, atol=0.005)
    assert all(f"{score:.4f}" in page.printed for score in found)


def test_the_prose_matches_the_results(page):
    X, y, search, grid = page.X_train, page.y_train, page.search, page.validation
    hard, soft = page.streets[100], page.streets[0.1]
    signs = 2 * page.species - 1
    longest = page.petals["petal length (cm)"].idxmax()
    without = clone(hard).fit(page.petals.drop(longest), page.species.drop(longest))
    linear = [*page.logistic["test"], *page.linear_svm["test"]]
    auto, scale = page.rbf_auto, page.rbf_scale
    accuracy = search.score(page.X_test, page.y_test)
    sweep = ce.sweep(SVC(), X, y, param_name="gamma", param_range=[0.01, 10])
    centres = page.pd.DataFrame([(6, 14), (10, 6), (14, 14)], columns=X.columns)
    with page.claims(given="0 1 2 3 6 10") as claims:
        claims.holds(
            "an empty margin just touches",
            min(signs * hard.decision_function(page.petals)) == pytest.approx(1, 0.01),
        )
        claims.holds(
            "several flowers lie inside it",
            sum(signs * soft.decision_function(page.petals) < 0.99) >= 3,
        )
        claims.holds(
            "buys a wider street",
            np.linalg.norm(soft.coef_) < np.linalg.norm(hard.coef_),
        )
        claims.says("just {} flowers", len(hard.support_))
        claims.holds("It stays where it is", np.allclose(without.coef_, hard.coef_))
        claims.holds("a similar spread", X.std().max() < 1.2 * X.std().min())
        claims.holds("a great many are marked", page.line.score(X, y) < 0.6)
        claims.holds("cuts an island off", page.line.predict(centres).sum() == 2)
        claims.holds("lower still", max(page.best_linear.values()) < min(linear))
        claims.holds("lie flat", np.ptp(linear) < 0.01)
        claims.says("score about {:.0%}", np.mean(linear))
        claims.says("would get {:.0%}", 1 / len(page.birds))
        claims.holds("No ``C`` helps", max(page.best_linear.values()) < 0.55)
        claims.says("features, here {}", 1 / X.shape[1])
        claims.holds("climbs with C", auto["training"].is_monotonic_increasing)
        claims.holds(
            "stay close to each other, a little below",
            (scale["training"] - scale["test"]).loc[0.5:].max() < 0.03
            and scale.loc[0.5:].max(axis=None) < page.BAYES_ACCURACY,
        )
        claims.holds("A tiny ``C`` underfits", auto["training"][0.01] < 0.55)
        claims.says("peaks at {:.1%}", auto["test"].max())
        claims.holds("a large ``C`` :term:`overfits", auto["test"][50] < 0.65)
        claims.holds("much broader", 1 / (2 * X.to_numpy().var()) < 0.05)
        claims.holds("little harm", scale["test"].max() - scale["test"][50] < 0.01)
        claims.holds(
            "the same shuffled ones",
            sweep["validation"].tolist()
            == pytest.approx(grid.loc[1, [0.01, 10]].tolist()),
        )
        claims.holds(
            "broader humps need a larger ``C``",
            grid[[0.001, 0.01, 0.1]].round(6).idxmax().tolist() == [100, 1, 1],
        )
        claims.holds("Two pairs tie", np.isclose(grid, search.best_score_).sum() == 2)
        claims.says(r"`C = {}` with :math:`\gamma = {}`", *search.best_params_.values())
        claims.says("scores {:.0%} on the test set", accuracy)
        claims.holds("curves above are higher", sum(scale["test"] > accuracy) > 2)
        claims.holds(
            "most of the training points are support vectors",
            len(search.best_estimator_.support_) > len(X) / 2,
        )
        claims.says(
            "scores {:.0%} in training and {:.0%} in validation",
            *sweep.loc[10, ["train", "validation"]],
        )
        claims.says("the cut is at {}", 3**2)
