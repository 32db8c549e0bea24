import numpy as np
import pytest
from sklearn.base import clone


def test_the_split_matches_the_reference(page):
    assert "training rows: 70  test rows: 30" in page.printed
    assert "first training flower: [1.5 0.2]" in page.printed
    assert "[0 1 0 0 0 0 1 0 1 0]" in page.printed


def test_the_split_by_hand_uses_each_row_once(page):
    assert sorted(page.train_rows + page.test_rows) == list(range(100))


def test_the_fitted_model_matches_the_reference(page):
    assert [*page.w, page.b] == pytest.approx([1.72863, 0.59806, -5.80381], abs=1e-4)
    for text in ["[[1.7286 0.5981]]", "[-5.8038]", "[-3.0913]", "70 of 70"]:
        assert text in page.printed


def test_the_other_lines_match_the_reference(page):
    first_five = [-3.17277854, 4.46849599, -3.08801005, -3.39075468, -3.60873082]
    assert page.other_scores[:5] == pytest.approx(first_five, abs=1e-6)
    assert str(np.round(first_five, 4)) in page.printed
    assert page.classical.coef_[0] == pytest.approx([1, 1.5], abs=1e-6)
    assert "[[1.  1.5]]  intercept: [-4.]" in page.printed


def test_the_spread_over_seeds_matches_the_reference(page):
    assert "lowest training accuracy: 0.9857" in page.printed
    assert "lowest test accuracy:     0.9333" in page.printed
    assert f"full marks on both: {page.both_perfect.sum()}" in page.printed
    assert page.both_perfect.sum() == pytest.approx(66, abs=3)


def test_the_prose_matches_the_results(page):
    X, y, model = page.X, page.y, page.model
    train, test = (page.X_train, page.y_train), (page.X_test, page.y_test)
    stronger = [
        clone(model).set_params(alpha=0.05, random_state=seed).fit(*train).score(X, y)
        for seed in range(200)
    ]
    scores = model.decision_function(X)
    with page.claims(given="0 1 3 10 15 30 90 30% 100 200 0.05 0.8") as claims:
        claims.holds("they are all versicolor", y[-30:].all())
        claims.holds(
            "Both parts are half setosa",
            y[page.train_rows].mean() == y[page.test_rows].mean() == 0.5,
        )
        claims.holds(
            "Full marks on both", model.score(*train) == model.score(*test) == 1
        )
        claims.says("and {} flowers are too few", len(page.y_test))
        claims.says("It gets {:.0%} right", page.baseline.score(*test))
        claims.says(
            "The score is −{:.2f} both ways", -(page.X_train[0] @ page.w + page.b)
        )
        claims.holds("look at the sign", page.n_agree == len(page.X_train))
        claims.holds("Every flower is in its own region", model.score(X, y) == 1)
        claims.holds(
            "only just clears the smallest versicolor",
            abs(scores).argmin() == 50 + X[50:, 0].argmin() and abs(scores).min() < 0.1,
        )
        claims.holds("can do the same job", "right, out of 100: 100" in page.printed)
        claims.holds(
            "a slightly different score",
            0.01 < abs(page.other_scores[0] - page.X_train[0] @ page.w - page.b) < 0.2,
        )
        claims.holds("Every seed does well", min(page.test_accuracies) > 0.9)
        claims.holds("only about a third", abs(page.both_perfect.mean() - 1 / 3) < 0.04)
        claims.holds("leave a *training* flower wrong", min(page.train_accuracies) < 1)
        claims.holds("rarer still", stronger.count(1) < page.both_perfect.sum())
        claims.holds("Here it has no trouble", page.classical.score(X, y) == 1)
        claims.says("which gives {:.2f} cm", page.switch_length)
        claims.holds("No flower in the table has such a petal", 0.8 not in X[:, 1])
