import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_score

TRAINING = [1, 0.8133, 0.75, 0.74, 0.7433, 0.7467, 0.7433]
TEST = [0.6325, 0.6908, 0.7158, 0.7208, 0.7358, 0.7283, 0.73]


def test_accuracy_by_k(page):
    np.testing.assert_allclose(page.by_k.T, [TRAINING, TEST], atol=0.005)
    assert all(f"{score:.4f}" in page.printed for score in page.by_k.stack())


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
    with page.claims(given="0 1 2 3 4 50 300 1,200 10,000") as claims:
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
        claims.holds("all three islands", page.neighbours[20].predict(places[:3]).all())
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
            "about {:.0%}, which is {:.0f} points short",
            *(page.final_accuracy, 100 * (bayes - page.final_accuracy)),
        )
        claims.holds("not that there are three", page.winner.predict(places).all())
        claims.holds("logistic regression wins", page.champion_name == "logistic")
        claims.holds(
            "within about two wines",
            wines.max() - wines[["neighbours", "RBF SVM"]].min() < 2.5,
        )
        claims.says("all {} test wines", len(page.wines_test))
        claims.holds("test wines right", page.promise == 1)
