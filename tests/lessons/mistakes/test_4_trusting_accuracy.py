import classify_edu as ce


def test_the_prose_matches_the_results(page):
    errors, bills = page.mean_errors, page.bills.sum(axis=1)
    missed, alarms = errors["missed failures"], errors["false alarms"]
    balanced = page.league["validation"]
    weighted = page.models["weighted"].fit(page.X_train, page.y_train)
    split = page.X_train, page.X_test, page.y_train, page.y_test
    share = (page.y == "failing").mean()
    with page.claims() as claims:
        claims.says("as {:,} water pumps", len(page.y))
        claims.says("Just {:.0%}", share)
        claims.says(
            "costs €{1:,.0f}, and a breakdown that we missed costs €{0:,.0f}",
            *(page.bills / errors).loc["weighted"],
        )
        claims.says("plain model wins easily, with {:.0%}", page.by_accuracy["plain"])
        claims.holds("wins easily", page.by_accuracy.diff()["weighted"] < -0.1)
        claims.says("would score {:.0%}", 1 - share)
        claims.holds("gets one half", balanced["baseline"] == 0.5)
        claims.holds("weighted model wins", balanced.idxmax() == "weighted")
        claims.says("over {} splits", len(page.errors) // 3)
        claims.holds("baseline has the largest bill", bills.idxmax() == "baseline")
        claims.holds(
            "nearly all missed failures",
            page.bills.loc["plain"].iloc[0] > 0.95 * bills["plain"],
        )
        claims.holds("smallest bill", bills.idxmin() == "weighted")
        claims.says(
            "Of {:.0f} failing pumps, the model that accuracy chose misses about "
            "{:.0f}, and the weighted one about {:.0f}",
            *missed[["baseline", "plain", "weighted"]],
        )
        claims.holds(
            "far more mistakes", alarms["weighted"] > 5 * errors.loc["plain"].sum()
        )
        claims.says(
            "about {:.0%} smaller", round(1 - bills["weighted"] / bills["plain"], 1)
        )
        claims.holds("speaks when", page.finding.code == "accuracy-hides-rare-class")
        claims.holds(
            "no complaint about the weighted", ce.diagnose(weighted, *split).ok
        )
        claims.holds("below the baseline's", weighted.score(*split[1::2]) < 1 - share)
