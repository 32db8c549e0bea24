from sklearn.feature_selection import SelectKBest


def test_the_prose_matches_the_results(page):
    wrong, right = page.scores["select, then split"], page.scores["split, then select"]
    new_genes, new_health = page.make_study(seed=100)
    new_best = SelectKBest(k=30).fit(page.X, page.y).transform(new_genes)
    with page.claims() as claims:
        claims.says(
            "{} people, half of them ill, with the activity of {:,}", *page.X.shape
        )
        claims.says("keeps the {} columns", page.X_best.shape[1])
        claims.says("It scores {:.0%}", page.leaky.score(page.best_test, page.y_test))
        claims.holds(
            "its result is typical",
            abs(page.scores.loc[1] - page.scores.mean()).max() < 0.1,
        )
        claims.says("test of {} people", len(page.y_test))
        claims.says("{} studies", len(page.scores))
        claims.holds("every study scores well above a coin", wrong.min() > 0.7)
        claims.holds("on both sides", min(sum(right > 0.5), sum(right < 0.5)) >= 5)
        claims.says("averages {:.0%}, and the right one {:.0%}", *page.scores.mean())
        claims.holds("as the study with seed 0 shows", right[0] > 0.7)
        claims.holds(
            "Both models are useless",
            page.leaky.score(new_best, new_health) < 0.62
            and page.honest.score(new_genes, new_health) < 0.62,
        )
        claims.holds("finds nothing", page.report.ok)
        claims.holds("Read its last list", "features selected" in page.printed)
