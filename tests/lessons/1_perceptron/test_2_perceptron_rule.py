import numpy as np
from scipy.optimize import linprog


def is_separable(X, y, *, intercept=True):
    rows = np.where(y, 1, -1)[:, None] * np.c_[X, np.full(len(X), intercept)]
    free = (None, None)
    return linprog(
        np.zeros(rows.shape[1]), -rows, -np.ones(len(X)), bounds=free
    ).success


def test_the_exercise_solution_retraces_the_scratch_perceptron(page):
    w, b = np.zeros(2), 0
    for _ in range(page.perceptron.n_iter_):
        for x, label in zip(page.X, 2 * page.y - 1, strict=True):
            w, b = page.update(w, b, x, label)
    assert np.allclose([*w, b], page.perceptron.history_.iloc[-1, 2:])


def test_the_prose_matches_the_results(page):
    X, y, iris = page.X, page.y, page.iris
    history = page.perceptron.history_
    lines = history.iloc[:, 2:].to_numpy()
    scores = np.c_[X, np.ones(len(X))] @ lines.T
    mistakes = ((scores > 0) != y[:, None]).sum(axis=0)
    loss = page.perceptron_loss(np.array([1, 1, -1]), np.array([2, -1, 5]))
    with page.claims(given="0 1 2 3 4 5 100 1957 1958") as claims:
        claims.holds("first 100 rows", set(y) == {0, 1} and 2 in iris.target[100:101])
        claims.says("The score is −{:.1f}", -page.scores[0])
        claims.holds("wholly on its own side", ((page.scores > 0) == y).all())
        claims.says("(0 + 1 + 5) / 3 = {:.0f}", loss)
        claims.holds("no such line separates", not is_separable(X, y, intercept=False))
        claims.says("the petal ({}, {})", *X[0])
        claims.says("(−{}, −{}) and the intercept −{:.0f}", *-lines[0])
        claims.holds("Now every score is negative", (scores[:, 0] < 0).all())
        claims.says("until row {}, the first versicolor", history["row"][2])
        claims.holds("After only four updates", len(history) == 4)
        claims.holds(
            "gets the same answer", not np.ptp(np.sign(scores[:, :3]), 0).any()
        )
        sepals = page.on_sepals.fit(page.sepals, y)
        claims.holds(
            "over a thousand", sepals.converged_ and len(sepals.history_) > 1000
        )
        claims.holds("hundreds of passes", 200 <= sepals.n_iter_ < 1000)
        claims.holds("Half the flowers are wrong until", set(mistakes[:-1]) == {50})
        claims.holds("right about every flower", mistakes[-1] == 0)
        claims.holds(
            "the fate of versicolor against virginica",
            not is_separable(iris.data[50:], iris.target[50:] == 2),
        )
