import numpy as np
import pytest


def test_the_fitted_weights_match_the_reference(page):
    assert page.model.coef_[0] == pytest.approx([3.02191881, -3.0420441], abs=1e-3)
    assert page.fits[10000].coef_[0] == pytest.approx([30.2, -32.1], abs=0.1)
    assert f"{page.model.coef_.round(3)}\ntraining accuracy: 1.0" in page.printed
    assert str(page.fits[10000].coef_[0].round(1)) in page.printed


@pytest.mark.parametrize("C", [0.01, 1, 100])
def test_scikit_learn_minimises_the_stated_objective(page, C):
    w = page.fits[C].coef_[0]
    lowest = page.objective(w, page.X, page.y, C)
    for change in [[0.9, 1], [1.1, 1], [1, 0.9], [1, 1.1]]:
        assert page.objective(w * change, page.X, page.y, C) > lowest


def test_the_prose_matches_the_results(page):
    X, y, model, path = page.X, page.y, page.model, np.array(page.path)
    w, gradient = model.coef_[0], page.gradient_of([0, 0])
    losses = [page.loss_of(point) for point in path]
    steps = np.linalg.norm(np.diff(path, axis=0), axis=1)
    lengths = [np.linalg.norm(fit.coef_) for fit in page.fits.values()]
    bold = page.fits[100].coef_[0]
    wrong = page.petal_model.predict(page.X_test) != page.y_test
    with page.claims(given="0 1 2 0.5 0.7 0.8 1.10 50 30%") as claims:
        claims.holds("The first slope is negative", gradient[0] < 0 < gradient[1])
        claims.holds("The loss falls at every step", (np.diff(losses) < 0).all())
        claims.holds("The steps shrink", (np.diff(steps) < 0).all())
        claims.holds(
            "the slopes that we measured",
            np.allclose(gradient, (0.5 - y) @ X / len(y), atol=1e-5),
        )
        claims.says("about ({:.2f}, −{:.2f})", w[0], -w[1])
        claims.holds("every single flower wrong", not ((X @ w > 0) == (y == 0)).any())
        claims.says("all {} flowers", np.sum(model.predict(X) == y))
        claims.says("{:.0%} for versicolor", model.predict_proba(page.flower)[0, 1])
        claims.holds("went past those weights", (abs(path[-1]) > abs(w)).all())
        claims.holds("longer weights", (np.diff(lengths) > 0).all())
        claims.holds("hardly moves", w @ bold > 0.999 * lengths[1] * lengths[2])
        claims.holds(
            "They do. Our weights have the lower log loss",
            losses[40] < page.loss_of(w)
            and page.objective(w, X, y, 1) < page.objective(path[40], X, y, 1),
        )
        claims.holds(
            "It retraces the path",
            np.allclose(page.fit_logistic(X, y, 2, 40), path[40], atol=1e-4),
        )
        claims.says("sees {} of the {} flowers", page.n_referred, len(page.y_test))
        claims.holds("gets all the others right", page.kept_accuracy == 1)
        claims.holds("Its one mistake", wrong.sum() == 1)
