import numpy as np
import pytest
from sklearn.metrics import recall_score


def harmonic_mean(a, b):
    return 2 * a * b / (a + b)


def test_the_matrix_and_its_measures_match_the_reference(page):
    assert page.matrix == pytest.approx(
        np.array([[53159, 883], [1160, 4798]]), rel=0.02
    )
    assert str(page.matrix) in page.printed
    measures = page.trials.loc["seed 42"]
    assert measures.tolist() == pytest.approx([0.844570, 0.805304, 0.824469], abs=0.005)
    line = f"precision {page.precision:.4f}, recall {page.recall:.4f}"
    assert page.printed.count(line) == 2  # By hand and by scikit-learn.
    assert f"{measures['F1']:.4f}" in page.printed


def test_shrunk_pixels_match_the_reference(page):
    f1 = page.trials.loc["seed 42, shrunk", "F1"]
    assert f1 == pytest.approx(0.8808, abs=0.005)
    assert f"{f1:.4f}" in page.printed


def test_the_prose_matches_the_results(page):
    raw, shrunk = page.trials.iloc[:-1], page.trials.iloc[-1]
    useless = page.means.loc["flag all"]
    with page.claims(given="0 1 2 99% 1% 1.0 0.2 0.5") as claims:
        claims.says("about {:.0%} of the images", np.mean(page.flagged == page.is_two))
        claims.says("{:,} other digits are rightly left alone", page.tn)
        claims.says("{:,} false alarms, {:,} missed 2s", page.fp, page.fn)
        claims.says("and {:,} caught 2s", page.tp)
        claims.says("adds up to {:,}", page.matrix[1].sum())
        claims.holds("ten assorted", len(set(page.y_train[page.false_alarms])) > 3)
        claims.says("it is right {:.0%} of the time", page.precision)
        claims.says("it finds {:.0%} of the 2s", page.recall)
        claims.holds("one 2 in five", round(1 / (1 - page.recall)) == 5)
        claims.holds(
            "silently swap precision with recall",
            recall_score(page.flagged, page.is_two) == page.precision,
        )
        claims.holds("just the share of 2s", useless.precision == page.is_two.mean())
        claims.says("useless model {:.2f}", useless["ordinary mean"])
        claims.says("F1 gives it {:.2f}", useless.F1)
        claims.says("ours run up to {:.0f}", page.X_train.max())
        claims.says("from {:.2f} to {:.2f}", raw.precision.min(), raw.precision.max())
        claims.holds("the poorest of the four by F1", raw.F1.idxmin() == "seed 42")
        claims.says("lifts F1 to {:.2f}", shrunk.F1)
        claims.holds("above all four runs", sum(raw.F1 < shrunk.F1) == 4)
        claims.says(
            "The tree gets {:.2f} and the forest {:.2f}",
            harmonic_mean(1, 0.2),
            harmonic_mean(0.5, 0.5),
        )
        claims.says("only {:.0%} of the malignant", page.malignant_recall)
        claims.says("comforting recall of {:.0%}", 140 / (140 + 10))
