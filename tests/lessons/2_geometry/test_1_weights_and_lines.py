import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.svm import SVC


def test_the_means_and_accuracies_match_the_reference(page):
    assert page.means == pytest.approx([5.471, 3.099], abs=1e-9)
    assert "means: [5.471 3.099]" in page.printed
    assert "accuracy: 0.84\naccuracy: 0.98\naccuracy: 0.98\n" in page.printed


def test_the_description_lists_the_size_and_the_species(page):
    for text in ["Instances: 150", "Setosa", "Virginica"]:
        assert text in page.printed


def test_only_the_wrong_way_spoils_a_table(page):
    assert "row 0: [-0.371 0.401 1.4 0.2 ]" in " ".join(page.printed.split())
    assert np.array_equal(page.iris.data, load_iris().data)
    assert np.array_equal(page.table, load_iris().data)


def test_the_prose_matches_the_results(page):
    X, is_setosa, iris = page.X, page.is_setosa, page.iris

    def accuracy(w):
        return np.mean((X @ w > 0) == is_setosa)

    def best_line(X, y):
        return SVC(kernel="linear", C=1000).fit(X, y).score(X, y)

    overlap = best_line(iris.data[50:, :2], iris.target[50:])
    given = "0 1 2 3 0.5 1.5 1.2 3.0 5.0 100 50%"
    with page.claims(given=given) as claims:
        claims.holds(
            "most of all in their sepals",
            overlap < best_line(iris.data[50:, 2:], iris.target[50:]) < 1,
        )
        claims.holds(
            "Neither of the two sepal histograms",
            (X[is_setosa].max(0) > X[~is_setosa].min(0)).all()
            and (X[is_setosa].min(0) < X[~is_setosa].max(0)).all(),
        )
        claims.holds("through the origin can separate them", accuracy([-1, 1]) == 1)
        claims.holds("No straight line separates versicolor", overlap < 1)
        claims.says("It gets {:.0%} right", accuracy([0, 1]))
        claims.holds("Only two flowers", accuracy([-0.5, 1]) == 0.98)
        claims.says("Now {:.0%} are right", accuracy([-0.5, 1]))
        claims.holds("so does the accuracy", accuracy([-1.5, 3]) == accuracy([-0.5, 1]))
        claims.says("get {:.0%} right", accuracy([-0.5, 1]))
        claims.says("[x] {:.0%}", accuracy([0.5, -1]))
        claims.says("[ ] {:.0%}", accuracy([-0.5, 1]))
        claims.says("The score is about {:.2f}", page.new_score)
        claims.holds("gets every flower right", accuracy(page.my_weights) == 1)
        claims.says("here −{:.2f}", -page.intercept)
        claims.holds(
            "same score as it does here",
            np.allclose(page.sepals @ [-1.5, 3] + page.intercept, X @ [-1.5, 3]),
        )
