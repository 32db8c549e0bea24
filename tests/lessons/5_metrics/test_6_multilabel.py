import numpy as np
import pytest


def test_the_labels_match_the_reference(page):
    assert page.examples.to_numpy().tolist() == [[0, 1, 0], [0, 0, 0], [1, 1, 0]]
    assert page.labels.shape == (60_000, 2)
    assert "Row 12 is a 9." in page.printed
    assert page.printed.count("Truth True, prediction True") == 2


def test_the_f1_scores_match_the_reference(page):
    with_even = (page.even_f1 + page.each_f1[1]) / 2
    found = [*page.each_f1, page.macro_f1, page.weighted_f1, with_even]
    assert found == pytest.approx(
        [0.98249, 0.96028, 0.97138, 0.97629, 0.97093], abs=0.002
    )
    assert all(f"{value:.4f}" in page.printed for value in found)


def test_the_prose_matches_the_results(page):
    n_images, n_pixels = page.X_train.shape
    odd, above = page.labels.mean(axis=0)
    ink = page.X_train[:1000] > 0
    n_right = page.is_right[page.wrong_rows].sum(axis=1)
    with page.claims(given="3 4 5 7 9 12 95%") as claims:
        claims.holds(
            "The 5 has one label, the 4 has none and the 3 has two",
            page.examples.sum(axis=1).to_dict() == {5: 1, 4: 0, 3: 2},
        )
        claims.says("With all {:,} images", n_images)
        claims.holds("About half of the digits", odd == pytest.approx(1 / 2, abs=0.02))
        claims.holds("about a fifth", above == pytest.approx(1 / 5, abs=0.02))
        claims.holds("both answers are right", (page.answer == page.labels[12]).all())
        claims.holds("all of them 9s", (page.y_train[page.voters] == 9).all())
        claims.holds(
            "at a distance of zero, is the image itself",
            page.voters[0, 0] == 12 and page.distances[0, 0] < 0.5,
        )
        claims.says("each of the {:,} images", n_images)
        claims.says("the {:,} in the other folds", n_images * 2 // 3)
        claims.says('F1 of {:.2f} and "above 7" has {:.2f}', *page.each_f1)
        claims.says("the {} pixels", n_pixels)
        claims.holds(
            "usually means ink at the next", ink[:, 1:][ink[:, :-1]].mean() > 0.7
        )
        claims.says("The macro F1 is {:.3f}", page.macro_f1)
        claims.says("The weighted one, {:.3f}", page.weighted_f1)
        claims.holds(
            "the commoner label also has the better score",
            odd > above and page.each_f1[0] > page.each_f1[1],
        )
        claims.holds(
            "both right is harder", page.row_accuracy < page.each_accuracy.min()
        )
        claims.holds(
            '"above 7" has the higher accuracy', page.each_accuracy.argmax() == 1
        )
        claims.holds("Fifteen digits", len(n_right) == 15)
        claims.holds("for others it is both", np.unique(n_right).tolist() == [0, 1])
        claims.holds(
            "The change is tiny", 0 < abs(page.even_f1 - page.each_f1[0]) < 0.002
        )
        claims.says("Anything from {:.0%} to", 1 - 10 * 0.05)
        claims.says("{:.0%} if no two do", 1 - 10 * 0.05)
