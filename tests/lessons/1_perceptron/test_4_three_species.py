import numpy as np
import pytest
from sklearn.svm import SVC


def test_both_seeds_match_the_reference(page):
    assert abs(page.matrix - [[12, 3, 0], [0, 15, 0], [0, 8, 7]]).max() <= 1
    assert abs(page.picked_matrix - [[15, 0, 0], [2, 13, 0], [0, 0, 15]]).max() <= 1
    assert str(page.matrix) in page.printed
    assert str(page.picked_matrix) in page.printed
    for accuracy in ["0.8286", "0.7556", "0.9143", "0.9556"]:
        assert accuracy in page.printed


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("raw_accuracies", [0.4667, 0.8889, 1]),
        ("scaled_accuracies", [0.8444, 0.9778, 1]),
    ],
)
def test_the_spread_over_seeds_matches_the_reference(page, name, reference):
    low, median, high = np.percentile(page.variables[name], [0, 50, 100]).round(4)
    assert [low, median, high] == pytest.approx(reference, abs=0.03)
    assert f"lowest:  {low}\nmedian:  {median}\nhighest: {high}" in page.printed
    assert page.edges[0] < low <= high < page.edges[-1]


def test_the_prose_matches_the_results(page):
    matrix, picked, X, y = page.matrix, page.picked_matrix, page.X, page.y
    raw, scaled = page.raw_accuracies, page.scaled_accuracies
    accuracy = page.model.score(page.X_test, page.y_test)
    hard_margin = SVC(kernel="linear", C=1000)
    with page.claims(given="0 1 2 10 50 169 200 30% 70% 100%") as claims:
        claims.says("all {} flowers", len(X))
        claims.says("About {:.0%} and {:.0%}", page.train_accuracy, page.test_accuracy)
        claims.holds(
            "No straight boundary separates",
            all(hard_margin.fit(X, y == c).score(X, y == c) < 1 for c in (1, 2)),
        )
        claims.says("only {} test flowers", len(page.y_test))
        claims.holds("the same split", np.array_equal(page.X_fit, page.X_train))
        claims.says("is only {:.0%}", accuracy)
        claims.holds("one in three", set(np.bincount(page.y_test)) == {15})
        claims.holds("about a quarter", abs(accuracy - 0.75) < 0.03)
        claims.says(
            "All {1} versicolor are right, but {0} setosa and {2} virginica",
            *matrix[:, 1],
        )
        claims.says("holds the {} flowers", matrix[2].sum())
        claims.says("{} were called versicolor, and only {}", *matrix[2, 1:])
        claims.holds("no versicolor is called virginica", matrix[1, 2] == 0)
        claims.holds("virginica is perfect", picked[2, 2] == picked[2].sum())
        claims.holds(
            "only mistakes are 2 versicolor flowers that were called setosa",
            picked[1, 0] == picked.sum() - picked.trace() == 2,
        )
        claims.holds("from below 50% to full marks", min(raw) < 0.5 and max(raw) == 1)
        claims.says("about {:.0%} to about {:.0%}", np.median(raw), np.median(scaled))
        claims.holds(
            "far better than seed 0 did",
            page.pipeline.score(page.X_test, page.y_test) > accuracy + 0.1,
        )
        claims.holds("the disasters are gone", min(scaled) > 0.8)
