import numpy as np
import pytest


def test_the_data_and_the_split_match_the_reference(page):
    words = " ".join(page.printed.split())
    for text in ["(569, 30)", "malignant: 212 benign: 357", "0 148 64 1 250 107"]:
        assert text in words


@pytest.mark.parametrize(
    ("model", "matrix", "accuracies", "counts", "tolerance"),
    [
        ("raw_model", "raw_matrix", [0.8593, 0.8772], [[62, 2], [19, 88]], 0.02),
        ("pipeline", "matrix", [0.9874, 0.9649], [[60, 4], [2, 105]], 0.01),
    ],
)
def test_seed_0_matches_the_reference(
    page, model, matrix, accuracies, counts, tolerance
):
    model, matrix = page.variables[model], page.variables[matrix]
    found = (
        model.score(page.X_train, page.y_train),
        model.score(page.X_test, page.y_test),
    )
    assert found == pytest.approx(accuracies, abs=tolerance)
    assert abs(matrix - counts).max() <= tolerance * matrix.sum()
    for text in [f"{found[0]:.4f}", f"{found[1]:.4f}", str(matrix)]:
        assert text in page.printed


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("raw_accuracies", [0.5088, 0.9123, 0.9415]),
        ("scaled_accuracies", [0.9298, 0.9532, 0.9708]),
    ],
)
def test_the_spread_over_seeds_matches_the_reference(page, name, reference):
    spread = np.percentile(page.variables[name], [0, 50, 100])
    assert spread == pytest.approx(reference, abs=0.02)
    assert str(spread.round(4)) in page.printed


def test_the_prose_matches_the_results(page):
    (caught, missed), (alarms, cleared) = page.raw_matrix
    matrix, test = page.matrix, (page.X_test, page.y_test)
    raw, scaled = page.raw_misses, page.scaled_misses
    n_wines = len(page.grape_test)
    with page.claims(given="0 1 5 9 30% 0.01 200 0.9") as claims:
        claims.says("{} malignant tumours and {} benign", *np.bincount(page.y))
        claims.says("About {:.0%} of each part", np.mean(page.y_fit == 0))
        claims.says("About {:.0%} of each part", np.mean(page.y_exam == 0))
        claims.says("{} are caught and {} are missed", caught, missed)
        claims.says("{} are cleared and {} raise", cleared, alarms)
        claims.says("right on {:.0%} of the test", page.test_accuracy)
        claims.says("misses {} of {}", missed, missed + caught)
        claims.says("for {} of the {} benign", alarms, alarms + cleared)
        claims.holds("malignant ones better", missed / caught < alarms / cleared)
        claims.holds("over 20,000 times", page.deviations[3] > 2e4 * page.deviations[4])
        claims.says("pipeline is right on {:.0%}", page.pipeline.score(*test))
        claims.says("benign gets {:.0%}", page.baseline.score(*test))
        claims.holds(
            "well above", page.pipeline.score(*test) > page.test_accuracy + 0.05
        )
        claims.says("{} malignant tumours are caught and {} are missed", *matrix[0])
        claims.says("{1} benign ones are cleared and {0} raise", *matrix[1])
        claims.holds("nearly vanished", matrix[1, 0] < alarms / 5)
        claims.says("misses {} cancers", matrix[0, 1])
        claims.holds("*more* than the raw model", matrix[0, 1] > missed)
        claims.says("10 + 9 = {}, and the new costs 5 × 10 = {}", 10 + 9, 5 * 10)
        claims.holds(
            "more than thirty", min(raw) == 0 and 30 < max(raw) < page.edges[-1]
        )
        claims.holds("stays below ten", max(scaled) < 10)
        claims.holds("a lucky draw", missed < np.percentile(raw, 25))
        claims.holds("over half of the cancers", max(raw) > (missed + caught) / 2)
        claims.says("between {} and {}", min(scaled), max(scaled))
        claims.holds("only a little lower", 0 < np.median(raw) - np.median(scaled) <= 2)
        claims.says("On {} wines", n_wines)
        claims.holds("right grape every time", page.wine_accuracy == 1)
        claims.says("commonest grape gets {:.0%}", page.wine_baseline)
