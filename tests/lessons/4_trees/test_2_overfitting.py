import numpy as np
import pytest
from sklearn.base import clone

TRAINING = [0.6733, 0.72, 0.76, 0.7767, 0.7933, 0.82, 0.8467, 0.8767, 0.91, 0.9967]
TEST = [0.6125, 0.6483, 0.6933, 0.705, 0.6617, 0.6858, 0.6717, 0.6725, 0.6808, 0.6592]


def test_the_points_and_their_split(page):
    expected = [(3.0808485, 13.94204621), (1.76466494, 3.7452046), (7.45080691, 0.3126)]
    np.testing.assert_allclose(page.points[[0, 750, 1499]], expected, atol=1e-6)
    assert (len(page.y_train), len(page.y_test)) == (300, 1200)
    assert (page.y_train.sum(), page.y_test.sum()) == (146, 604)
    assert "146   604" in page.printed


def test_accuracy_by_depth(page):
    expected = np.column_stack([TRAINING + [1] * 7, TEST + [0.6583] * 7])
    np.testing.assert_allclose(page.by_depth[:6], expected[:6], atol=0.005)
    np.testing.assert_allclose(page.by_depth[6:], expected[6:], atol=0.04)
    assert all(f"{score:.4f}" in page.printed for score in page.by_depth.stack())


def test_depth_5_wins_on_the_test_set_and_on_unshuffled_folds(page):
    assert page.by_depth["test"].idxmax() == page.unshuffled["validation"].idxmax() == 5
    assert "would pick depth 5" in page.printed


def test_the_usual_split_peaks_at_depth_6(page):
    assert page.usual["test"][[5, 6]].tolist() == pytest.approx(
        [0.71, 0.7133], abs=5e-3
    )
    assert "for training: 6" in page.printed


def test_the_bayes_classifier(page):
    found = [page.bayes_accuracy, page.bayes_on_all, page.bayes_on_test]
    assert found == pytest.approx([0.7728, 0.7560, 0.7583], abs=0.001)
    assert all(f"{score:.4f}" in page.printed for score in found)


def test_the_prose_matches_the_results(page):
    X, y, trees, bayes = page.X_train, page.y_train, page.trees, page.bayes_accuracy
    training, test = page.by_depth["training"], page.by_depth["test"]
    validation = page.depth_sweep["validation"]
    roots = {round(tree.tree_.threshold[0], 2) for tree in trees.values()}
    cut = page.best_cut(X["north (km)"].to_numpy(), y)
    in_metres = clone(trees[None]).fit(X * [1000, 1], y)
    north = page.pd.DataFrame(np.linspace((1, 17.5), (1, 20), 1000), columns=X.columns)
    given = "0 1 20 400 2 6 6,000 50% 30% 20% 10% 60% 80% 30 58% 57%"
    with page.claims(given=given) as claims:
        claims.says("makes up {} sightings", page.y.sum())
        claims.says("train on only {:.0%}", len(X) / len(page.X))
        claims.says("north at most {:.1f}?", trees[2].tree_.threshold[1])
        claims.holds("one broad band", 0 not in trees[2].tree_.feature)
        claims.holds("a very thin leaf", 0 < np.mean(trees[5].predict(north)) < 0.1)
        claims.holds("makes no errors", trees[None].score(X, y) == 1)
        claims.says("The cut at {:.2f}", cut)
        claims.holds("first question of all three", roots == {round(cut, 2)})
        claims.holds(
            "They stay the same",
            all(
                in_metres.predict(page.X_test * [1000, 1])
                == trees[None].predict(page.X_test)
            ),
        )
        claims.says("{:.0%} of new sightings", 1 - bayes)
        claims.holds("a slightly unlucky one", 0 < bayes - page.bayes_on_test < 0.02)
        claims.says("you are right {:.0%}", page.ceiling)
        claims.says("About {:.0%}.", bayes)
        claims.holds("Nearly 100%", bayes < 0.9)
        claims.says("levels off at {:.0%}", training[50])
        claims.says("peaks at depth {}", test.idxmax())
        claims.holds("well short of the Bayes line", test.max() < bayes - 0.05)
        claims.holds("falls unevenly", test[6] < test[7] < test[5])
        claims.holds("both scores are poor", max(training[2], test[2]) < bayes - 0.05)
        claims.says(
            "reaches {:.0%} while test accuracy sinks to {:.0%}", training[50], test[50]
        )
        claims.says("growing at depth {}", trees[None].get_depth())
        claims.says("with {:.1%}.", test.max())
        claims.says("wanders from {} to {}", min(page.peaks), max(page.peaks))
        claims.says("lands on {} in only {} of", test.idxmax(), page.peaks.count(5))
        claims.says("it is at depth {}", page.usual["test"].idxmax())
        claims.says("the best depth is {}", test.idxmax())
        claims.holds(
            "rises steadily", page.depth_sweep["train"].is_monotonic_increasing
        )
        claims.says("best at depth {}", page.best_depth)
        claims.says("Depth {} wins", page.best_depth)
        claims.holds(
            "depths 5 to 7 well within the spread",
            validation.max() - validation[[5, 6, 7]].min()
            < page.depth_sweep["validation_std"][page.best_depth] / 2,
        )
        claims.says("folds pick depth {}", page.unshuffled["validation"].idxmax())
        claims.says("so {:.0%} is a fair", page.chosen.score(page.X_test, page.y_test))
        claims.says(
            "is {:.0f} percentage points behind",
            100 * (page.bayes_on_test - test.max()),
        )
