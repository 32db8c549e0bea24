import numpy as np
import pytest


def loss(page, w):
    return page.my_log_loss(page.is_setosa, page.sigmoid(page.X @ w))


def test_the_outputs_and_losses_match_the_reference(page):
    both = [page.w_short, page.w_long]
    outputs = [page.sigmoid(page.flower @ w) for w in both]
    assert outputs == pytest.approx([0.37754067, 0.18242552], abs=1e-8)
    assert [loss(page, w) for w in both] == pytest.approx([0.46, 0.2157], abs=1e-4)
    for text in ["setosa 0.3775", "setosa 0.1824", "loss 0.46\n", "loss 0.2157"]:
        assert text in page.printed


def test_the_prose_matches_the_results(page):
    short, long, sigmoid = page.w_short, page.w_long, page.sigmoid
    n_wrong = np.sum((page.distances > 0) != page.is_setosa)
    rises = np.diff(page.losses) > 0
    perfect = [loss(page, size * np.array([-1, 1])) for size in range(10)]
    blunder = -np.log([0.99] * 9 + [0.0001])
    given = "0 1 0.5 0.8 0.80 0.50 0.03 100 0.00 1.00 0.99 0.0001 90% 0.1 0.25 0.75"
    with page.claims(given=given) as claims:
        claims.says("about {:.3f}", np.e)
        claims.says("a {:.0%} chance", sigmoid(page.flower @ short))
        claims.says("only {:.0%}", sigmoid(page.flower @ long))
        claims.holds("three times as far", np.array_equal(long, 3 * short))
        claims.says("Shrugging costs {:.2f}", -np.log(0.5))
        claims.says("{:.2f} against {:.2f}", loss(page, long), loss(page, short))
        claims.holds("the two flowers on the wrong side", n_wrong == 2)
        claims.holds(
            "and then climbs", rises[page.best :].all() and not rises[: page.best].any()
        )
        claims.says("a stretch of about {}", page.stretches[page.best])
        claims.holds("always has a lower loss", (np.diff(perfect) < 0).all())
        claims.says("whole number up to {}", page.stretches[-1])
        claims.holds(
            "a short arrow is better", loss(page, [1, -1]) < loss(page, [2, -2])
        )
        claims.says("costs about {:.1f}", blunder[-1])
        claims.holds("more than all ten of the timid", blunder[-1] > 10 * np.log(2))
        claims.says(
            "is {:.2f}, and the bold model's is {:.2f}", np.log(2), blunder.mean()
        )
        claims.says("a score of −{:.2f}", -page.score_needed)
        claims.says("The band is {:.2f} cm wide", page.band_width)
