import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

import classify_edu as ce


def test_the_data_and_their_order_match_the_reference(page):
    assert page.small.data.shape == (1797, 64)
    assert "(1797, 64)" in page.printed
    # The example is image 62,123 once both parts are sorted by label.
    assert np.argsort(page.y_test, kind="stable")[62_123 - 60_000] == 106
    assert np.array_equal(page.image, page.X_test[106])
    assert "[12628 37730 39991  8525  8279]" in page.printed
    assert "[1 6 6 1 1 8 2 2 1 5]" in page.printed
    assert "Is the example a 2? True" in page.printed


def test_the_accuracies_match_the_reference(page):
    assert page.accuracies == pytest.approx([0.97365, 0.96255, 0.96165], abs=0.005)
    assert page.by_hand == pytest.approx(page.accuracies)
    assert page.printed.count(str(page.accuracies.round(5))) == 2
    assert "Share of 2s: 9.93%" in page.printed
    assert "[0.9007 0.9007 0.9007]" in page.printed
    assert "[0.9017 0.9001 0.9003]" in page.printed
    stratified = cross_val_score(page.dummy, page.X_train[:, :1], page.is_two, cv=3)
    assert stratified == pytest.approx(page.never_accuracies)


def test_the_prose_matches_the_results(page):
    n_twos, counts = page.is_two.sum(), page.fold_counts
    in_order = np.sort(page.y_train)
    folds = list(page.folds.split(in_order, in_order == 2))
    with page.claims(given="0 1 2 3 7 9 42 98% 1% 85%") as claims:
        claims.says("digits, {} pixels by {}", *page.small.images.shape[1:])
        shape = ce.load_mnist(subset="test").images.shape[1:]
        claims.says("images are {} by {}", *shape)
        claims.says("grid of {} by {} pixels", *shape)
        claims.says("the {:,} training images has {} features", *page.X_train.shape)
        claims.says("A handwritten {}, dark", page.y_test[106])
        claims.holds("exactly five passes", page.detector.n_iter_ == 5)
        claims.holds("default loss, the hinge", page.detector.loss == "hinge")
        claims.says("its own {:,} training 2s", n_twos)
        claims.holds("Almost none", page.found_sorted < 0.02 * n_twos)
        claims.holds("tens of thousands of rows", (page.y_train > 2).sum() > 20_000)
        claims.holds("a third of the 2s", (counts.loc[2] == n_twos / 3).all())
        claims.holds(
            "All the 0s and 1s fell into the first fold",
            not counts.loc[[0, 1], ["second", "third"]].any(axis=None),
        )
        swing = page.sorted_accuracies
        claims.says("swing from {:.0%} to {:.0%}", swing.min(), swing.max())
        claims.says("recognises {:.0%} of them", page.found_shuffled / n_twos)
        claims.holds("much the same story", np.ptp(page.accuracies) < 0.02)
        claims.says("their mean is {:.1%}", page.accuracies.mean())
        claims.says("right {:.0%} of the time", page.never_accuracies.mean())
        claims.holds("one image in ten", round(1 / page.is_two.mean()) == 10)
        claims.holds(
            "Our detector beats this",
            (page.accuracies > page.never_accuracies).all(),
        )
        claims.holds("accuracies above identical", np.ptp(page.never_accuracies) == 0)
        claims.holds("wobbles a little", 0 < np.ptp(page.plain_accuracies) < 0.005)
        claims.says("on {:.0%} of the payments", 1 - 0.01)
        claims.says("makes {:.0%} fewer mistakes", page.removed)
        claims.holds(
            "every fold tests its model on digits that it never met",
            all(page.unseen_classes(in_order, *fold) for fold in folds),
        )
