import numpy as np
import pytest
from scipy import ndimage
from sklearn.linear_model import LogisticRegression

import classify_edu as ce

REFERENCE = (
    "136 133 134 133 133 134 134 134 133 134 133 134 133 133 134 "
    "133 134 135 134 135 135 135 135 134 134 134 135 134 135 133"
)


def shape_of_regions(page, k):
    """Count the patches, and see how much of the map one straight line explains."""
    model = page.make_knn(k).fit(page.X_train, page.y_train)
    labels = ce.decision_regions(model, page.X_train, resolution=80, exact=True).labels
    patches = sum(ndimage.label(labels == label)[1] for label in (0, 1))
    cells = np.indices(labels.shape).reshape(2, -1).T
    line = LogisticRegression().fit(cells, labels.ravel())
    return patches, line.score(cells, labels.ravel())


def test_the_search_gives_the_reference_values(page):
    reference = np.array(REFERENCE.split(), dtype=int)
    assert page.means.to_numpy() * 140 == pytest.approx(reference, abs=2)
    for k, mean in page.means.items():
        assert f"{k:2}: {mean:.3f} ({mean * 140:.0f})" in page.printed
    assert page.best_k == 1
    assert page.search.best_score_ == pytest.approx(0.97142857, abs=1 / 140)
    assert page.best_spread == pytest.approx(0.042, abs=0.001)
    assert "best k: 1\nits validation accuracy: 0.9714" in page.printed


def test_the_test_result_is_the_reference_one(page):
    assert page.missed.tolist() == [115]
    assert "test accuracy: 0.9833" in page.printed


def test_the_prose_matches_the_results(page):
    table, repeats = page.table, page.repeats
    levels = sorted(set(np.rint(page.means * 140).astype(int)), reverse=True)
    patches_1, straight_1 = shape_of_regions(page, 1)
    patches_25, straight_25 = shape_of_regions(page, 25)
    three = page.make_knn(3).fit(page.X_train, page.y_train)
    everyone = page.make_knn(140).fit(page.X_train, [0] * 80 + [1] * 60)
    uniform, weighted = (
        page.double_search.cv_results_["mean_test_score"].reshape(3, 2).T
    )
    with page.claims(given="1 10 25 30 80 60 100 140 17") as claims:
        claims.holds("bends round single notes", patches_1 > patches_25 == 2)
        claims.holds("nearly straight", straight_25 > max(straight_1, 0.97))
        claims.holds(
            "a few training notes on the wrong side",
            0.9 < page.fitted.score(page.X_train, page.y_train) < 1,
        )
        claims.holds("calls every note genuine", not everyone.predict(page.X).any())
        claims.says("only {} notes to fit to", len(page.X_train) * 4 // 5)
        claims.holds(
            "agrees with our loop",
            np.allclose(table["validation"][[*page.by_hand]], [*page.by_hand.values()]),
        )
        claims.holds("perfect at one neighbour", table["train"][1] == 1)
        curves = table[["train", "validation"]]
        claims.holds("both scores collapse", curves.iloc[-1].max() < 0.8)
        far_end = page.make_knn(111).fit(page.X_train, page.y_train)
        claims.holds(
            "the map still looks sensible",
            far_end.score(page.X_train, page.y_train) > 0.9,
        )
        claims.holds("a long plateau", np.ptp(table["validation"].loc[3:81]) < 0.01)
        claims.says("fitted {} models", len(page.means) * page.search.n_splits_)
        claims.holds("three close levels", np.diff(levels).tolist() == [-1, -1, -1])
        claims.says("The winner is :math:`k = {}`", page.best_k)
        claims.says("gets {} notes right, the runners-up {}", *levels[:2])
        claims.says("the very worst {}", levels[-1])
        claims.says("deviation of {:.0f} percentage", 100 * page.best_spread)
        claims.says("right on {:.0f} of the 60", page.test_accuracy * len(page.y_test))
        claims.holds(
            "the same forgery that three neighbours missed",
            page.X_test.index[three.predict(page.X_test) != page.y_test].equals(
                page.missed
            ),
        )
        claims.holds("higher still", page.test_accuracy > page.search.best_score_)
        claims.says("with {} others", len(repeats))
        claims.holds("wins more often than any other", page.wins.idxmax() == 1)
        claims.holds(
            "scattered widely", len(page.wins) > 10 and page.wins.index[-1] > 20
        )
        claims.says("averages {:.0%}", repeats["test accuracy"].mean())
        claims.holds(
            "about what we got by always using three",
            abs(repeats["test accuracy"].mean() - 0.958) < 0.01,
        )
        claims.says("picks :math:`k = {}`", page.smooth_k)
        claims.holds(
            "gives up one validation note",
            round((page.means.max() - page.means[page.smooth_k]) * 140) == 1,
        )
        claims.says(
            "{} candidates here, and {} fits", len(page.tried), 5 * len(page.tried)
        )
        lead = np.rint((weighted - uniform) * 140)
        claims.holds("comes out ahead at each", lead.min() > 0)
        claims.holds("only a few notes", lead.max() < 5)
