import re

import numpy as np
import pytest


def test_the_distance_ratios_are_the_reference_ones(page):
    ratios = page.ratios[[1, 2, 10, 100]].tolist()
    assert ratios == pytest.approx([0.001, 0.015, 0.27, 0.70], abs=0.03)
    assert all(f"= {ratio:.3f}" in page.printed for ratio in ratios)


def test_the_prose_matches_the_results(page):
    sizes = re.findall(r"([\d.]+) kB +([\d.]+) kB", page.printed.replace(",", ""))
    logistic_sizes, knn_sizes = np.array(sizes, dtype=float).T
    growth = knn_sizes[1:] / knn_sizes[:-1]
    ordinary, scrap, bare = page.odd_results.itertuples()
    noisy = list(page.noisy_scores.values())
    far = page.odd.iloc[[2]] - 1000
    jittered = page.X_train + np.random.default_rng(0).normal(0, 0.01, (140, 2))
    new = page.all_test[["Top", "Bottom"]]
    copied = page.make_knn(3).fit(np.tile(jittered, 50), page.y_train)
    plain = page.make_knn(3).fit(jittered, page.y_train)
    leaders = page.ranking.head(8)
    by_pair = page.ranking.set_index(["first", "second"])["validation"].sort_index()
    margins = by_pair["Bottom", "Top"]
    (wrong,) = page.wrong_notes
    diagonals = page.notes["Diagonal"]
    with page.claims(given="0 1 5 10 40 50 100 1,000 0.5 1% 99% 784") as claims:
        claims.holds("about ten times as large", np.allclose(growth, 10, rtol=0.1))
        claims.holds("stays the same size", np.ptp(logistic_sizes) < 0.01)
        claims.holds("huge margins is called counterfeit", scrap.p == 1)
        claims.holds("just as firmly", bare.p == ordinary.p == 0)
        claims.says("over {} standard deviations", int(bare.nearest))
        claims.holds("It stays at 0", page.model.predict_proba(far)[0, 1] == 0)
        claims.holds(
            "climbs from almost zero",
            page.ratios.is_monotonic_increasing and page.ratios[1000] > 0.85,
        )
        claims.says("about {:.0%} as far", page.ratios[100])
        claims.says("span {:.0%}", page.box_side(0.01, 100))
        claims.says("falls from {:.0%}", noisy[0])
        claims.holds("little better than a coin toss", 0.45 < noisy[-1] < 0.6)
        claims.says("each of {} pixels", page.pixels.shape[1])
        claims.says("about {:.0%} right", 1 / len(set(page.digits)))
        claims.says("neighbours get {:.0%}", page.digit_score)
        claims.holds(
            "They stay the same",
            (copied.predict(np.tile(new, 50)) == plain.predict(new)).all(),
        )
        claims.holds("include the diagonal", (leaders["second"] == "Diagonal").all())
        claims.holds("validate perfectly", (leaders["validation"] == 1).sum() > 2)
        claims.holds(
            "gained more than choosing", by_pair.max() - margins.max() > np.ptp(margins)
        )
        claims.holds(
            "just as the margins did",
            page.final_score == page.model.score(new, page.y_test),
        )
        claims.says("The mistake is note {}", wrong)
        claims.holds("any other genuine note", diagonals[page.y == 0].idxmin() == wrong)
        low, high = diagonals[page.y == 1].quantile([0.25, 0.75])
        claims.holds("typical of a forgery", low <= diagonals[wrong] <= high)
