import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_normal
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

TRAINING = [1, 0.8133, 0.75, 0.74, 0.7433, 0.7467, 0.7433]
TEST = [0.6325, 0.6908, 0.7158, 0.7208, 0.7358, 0.7283, 0.73]


def test_accuracy_by_k(page):
    np.testing.assert_allclose(page.by_k.T, [TRAINING, TEST], atol=0.005)
    assert all(f"{score:.4f}" in page.printed for score in page.by_k.stack())


def test_the_usual_split(page):
    found = page.with_more["300 test points"]
    single = ["logistic", "linear SVM", "tree", "neighbours", "RBF SVM"]
    expected = [0.5733, 0.5967, 0.7133, 0.7467, 0.7367]
    np.testing.assert_allclose(found[single], expected, atol=0.005)
    ensembles = [0.6767, 0.7167, 0.7167, 0.67]
    np.testing.assert_allclose(found.drop(single), ensembles, atol=0.015)
    assert all(f"{score:.4f}" in page.printed for score in found)


@pytest.mark.parametrize(
    ("name", "setting", "values"),
    [
        ("tree", "max_depth", range(2, 11)),
        ("neighbours", "n_neighbors", [1, 5, 10, 15, 20, 25, 30]),
        ("RBF SVM", "C", [0.01, 0.1, 0.2, 0.5, 0.8, 1, 5, 10, 20, 50]),
    ],
)
def test_the_settings_for_the_usual_split_do_best_on_it(page, name, setting, values):
    for value in values:
        rival = clone(page.retrained[name]).set_params(**{setting: value})
        score = rival.fit(page.X_more, page.y_more).score(page.X_few, page.y_few)
        assert score <= page.with_more["300 test points"][name]


def test_the_prose_matches_the_results(page):
    X, y, bayes = page.X_train, page.y_train, page.BAYES_ACCURACY
    test, winners = page.by_k["test"], page.flattery["the winner"]
    by_k, validation = page.k_sweep["validation"], page.league["validation"]
    linear = ["logistic", "linear SVM"]
    curved = validation.drop(["baseline", *linear])
    lead = validation["RBF SVM"] - validation["neighbours"]
    signs = np.sign(page.leads.round(6)).tolist()
    wines = page.standings["validation"] * len(page.wines_train)
    # The centres of the three islands, and the water between them.
    places = pd.DataFrame([(6, 14), (10, 6), (14, 14), (10, 11)], columns=X.columns)
    few, fresh = page.with_more["300 test points"], page.with_more["fresh birds"]
    humps = [multivariate_normal(c, 3.5).pdf(page.X_few) for c in places.to_numpy()[:3]]
    sea = ((page.X_few >= 0) & (page.X_few <= 20)).all(axis=1) / 400
    bayes_on_few = np.mean((np.mean(humps, axis=0) > sea) == page.y_few)
    with page.claims(given="0 1 2 3 4 50 80% 300 1,200 10,000") as claims:
        claims.holds(
            "training accuracy is perfect and test accuracy is at its lowest",
            page.by_k["training"][1] == 1 and test.idxmin() == 1,
        )
        claims.holds("below the Bayes", page.by_k.loc[10:].max(axis=None) < bayes)
        claims.says("is {:.1%}, at :math:`k = {}`", test.max(), test.idxmax())
        claims.holds("near zero", page.flattery["always k = 15"].abs().max() < 0.5)
        claims.says("about {:.0f} percentage points better", winners[50])
        claims.holds("under one point", 0 < winners[1200] < 1)
        claims.holds("seven models", len(page.neighbours) == 7)
        claims.says(
            "between {} and {} neighbours", *by_k.index[np.isclose(by_k, by_k.max())]
        )
        claims.says("we take {}", page.models["neighbours"].n_neighbors)
        claims.holds(
            "linear models are no better than the baseline",
            validation[linear].max() <= validation["baseline"],
        )
        claims.holds("far ahead", curved.min() > validation["baseline"] + 0.15)
        claims.holds("RBF SVM in front", page.winner_name == "RBF SVM")
        claims.holds("forest's perfect training", page.league["train"]["forest"] == 1)
        claims.says(
            "is {:.0f} percentage points, which is just {:.0f} of the {} birds",
            *(100 * lead, len(X) * lead, len(X)),
        )
        claims.says(
            "wins {} folds, loses {} and draws {}", *map(signs.count, [1, -1, 0])
        )
        claims.holds("large swings", np.ptp(page.leads) > 5 * lead)
        claims.holds(
            "holds in every fold",
            all(
                all(page.svm_scores > cross_val_score(model, X, y, cv=page.folds))
                for model in map(page.models.get, linear)
            ),
        )
        claims.says(
            "about {:.0%}, which is {:.0f} percentage points short",
            *(page.final_accuracy, 100 * (bayes - page.final_accuracy)),
        )
        claims.holds("not that there are three", page.winner.predict(places).all())
        claims.says("now reaches {:.0%}", fresh["RBF SVM"])
        claims.holds("close to the ceiling", 0 < bayes - fresh["RBF SVM"] < 0.02)
        claims.holds("next to nothing for the lines", fresh[linear].max() < 0.58)
        claims.says("gets only {:.1%}", bayes_on_few)
        claims.holds("two models beat that", sum(few > bayes_on_few) == 2)
        claims.holds("logistic regression wins", page.champion_name == "logistic")
        claims.holds(
            "within about two wines",
            wines.max() - wines[["neighbours", "RBF SVM"]].min() < 2.5,
        )
        claims.says("all {} test wines", len(page.wines_test))
        claims.holds("test wines right", page.promise == 1)
