import numpy as np
import pytest


def test_the_loop_by_hand_gives_the_reference_score(page):
    assert np.mean(page.fold_scores) * 140 == pytest.approx(134, abs=2)
    assert page.library_scores.tolist() == page.fold_scores
    assert f"mean {np.mean(page.fold_scores):.3f}" in page.printed


def test_the_prose_matches_the_results(page):
    scores, tries = page.fold_scores, page.rehearsals
    held_out = [rows for _, rows in page.rounds]
    (per_class,) = {
        n for rows in held_out for n in np.bincount(page.y_train.iloc[rows])
    }
    coins = np.random.default_rng(0).integers(2, size=len(page.X.drop_duplicates()))
    memoriser = page.make_knn(1).fit(page.X.drop_duplicates(), coins)
    with page.claims(given="0 1 50%") as claims:
        claims.holds("it is perfect", page.training_scores[1] == 1)
        claims.says(
            "{:.0%}, whatever the coin",
            memoriser.score(page.X.drop_duplicates(), coins),
        )
        claims.holds(
            "at least as large as the gaps between the models",
            np.ptp(tries.to_numpy(), axis=0).min()
            > np.ptp(tries.to_numpy(), axis=1).max() - 1e-9,
        )
        claims.says("With {} notes", len(page.X_val))
        claims.says("worth {:.1f} percentage", 100 / len(page.X_val))
        claims.holds(
            "held out exactly once", sorted(np.concatenate(held_out)) == [*range(140)]
        )
        claims.says("next {} notes of each class", per_class)
        claims.says("told you {:.0%} or {:.0%}", min(scores), max(scores))
        claims.says("{:.0%}, rests on all {}", np.mean(scores), len(page.X_train))
        claims.holds("Two of the five rounds scored 100%", scores.count(1) == 2)
        claims.holds("Not one note is right", not page.block_scores.any())
        claims.holds("Stratify, and shuffle", page.repaired_scores.min() > 0.9)
        claims.holds("Dealing copes", page.dealt_scores.min() > 0.9)
        claims.says("gets {} notes wrong", len(page.hard_notes))
        claims.says("an accuracy of {:.0%}", page.single_scores.mean())
        claims.holds(
            "the same estimate", np.isclose(page.single_scores.mean(), np.mean(scores))
        )
        claims.says("{} fits in place of {}", len(scores), len(page.single_scores))
