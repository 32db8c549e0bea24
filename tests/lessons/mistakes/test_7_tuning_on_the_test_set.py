def test_the_prose_matches_the_results(page):
    wrong, right = page.means.loc["test"], page.means.loc["validation"]
    gain, honest_gain = (means.loc[40] - means.loc[0] for means in (wrong, right))
    before, after = (
        page.accuracy(page.parts, page.history[i], "test") for i in (0, -1)
    )
    with page.claims() as claims:
        claims.says("with {} columns", page.parts["test"][0].shape[1])
        claims.says(
            "{} rows for training, {} for validation and {} as the :term:`test set`. "
            "Another {:,}",
            *(len(y) for _, y in page.parts.values()),
        )
        claims.holds("The score rose", after > before)
        claims.says("on {} tables", len(page.scores) // len(page.means))
        claims.holds("climbs away", wrong["test score"].is_monotonic_increasing)
        claims.holds("stays level", wrong["future accuracy"].std() < 0.005)
        claims.holds(
            "stay close together", right.diff(axis=1).abs().max(axis=None) < 0.025
        )
        claims.holds("gains over 5 percentage points", 0.05 < gain["test score"] < 0.08)
        claims.holds("gains nothing", gain["future accuracy"] < 0.002)
        claims.holds(
            "do not find a better model", honest_gain["future accuracy"] < 0.002
        )
        claims.holds("the test score tells us so", honest_gain["test score"] < 0.01)
        claims.holds("cannot see it", page.report.ok)
