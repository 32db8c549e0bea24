import pytest

import classify_edu as ce


def test_the_prose_matches_the_results(page):
    leaky, honest = page.means.loc["with the number"], page.means.loc["without"]
    heights = page.X.groupby(page.y)["Right"]
    with page.claims() as claims:
        claims.holds(
            "a single question, about the number",
            page.leaky.get_depth() == 1 and "Number <=" in page.printed,
        )
        claims.holds("overlap in height", heights.min().max() < heights.max().min())
        claims.holds(
            "the 100 genuine notes first",
            list(page.y == "genuine") == [True] * 100 + [False] * 100,
        )
        claims.says("from {} on", len(page.y) + 1)
        claims.says("each of {} splits", len(page.scores) // 2)
        claims.says("promises about {:.0%} and delivers {:.0%}", *leaky)
        claims.holds(
            "every new note a counterfeit",
            set(page.leaky.predict(page.tomorrow)) == {"counterfeit"},
        )
        claims.says("promises about {:.0%}, and keeps", honest["test score"])
        claims.holds("keeps its promise", honest["test score"] == honest["tomorrow"])
        claims.holds("knows a row number", page.finding.code == "target-in-features")


def test_load_table_leaves_the_number_out(page, tmp_path):
    page.X.assign(Status=page.y).to_csv(tmp_path / "notes.csv", index=False)
    with pytest.warns(UserWarning, match="Number"):
        notes = ce.load_table(tmp_path / "notes.csv", target="Status")
    assert list(notes.feature_names) == page.measurements
