import re

import numpy as np
import pytest

import classify_edu as ce


def test_the_first_note_is_the_reference_one(page):
    row = page.notes.loc[0, ["Left", "Right", "Bottom", "Top"]]
    assert row.tolist() == [131.0, 131.1, 9.0, 9.7]
    assert "0  genuine  131.0  131.1     9.0   9.7" in page.printed
    assert page.notes["Status"].dtype == "category"


def test_counterfeits_are_coded_one(page):
    assert list(page.X) == ["Top", "Bottom"]
    assert page.y.tolist() == [0] * 100 + [1] * 100


def test_the_split_is_the_reference_one(page):
    assert np.bincount(page.y_train).tolist() == [70, 70]
    assert np.bincount(page.y_test).tolist() == [30, 30]
    assert page.X_train.index[:5].tolist() == [31, 3, 52, 17, 38]
    assert page.X_test.index[:5].tolist() == [77, 135, 104, 69, 35]
    assert "31   9.1     8.6" in page.printed
    assert "77   10.6     7.4" in page.printed


def test_the_distance_by_hand_is_numpys(page):
    assert page.first_distance == pytest.approx(np.linalg.norm(page.gaps))


def test_the_prose_matches_the_results(page):
    X, y = page.X_train, page.y_train
    means = X.groupby(y).mean()
    bands = np.histogram(X["Bottom"] - 0.05, [7, 8, 9, 10, 11, 13])[0]
    given = "0 1 2 3 0.5 0.99 0.55 0.7 0.3 70% 30% 20% 1000 50 52 9 10 11"
    shares = [float(share) for share in re.findall(r"p = ([\d.]+)", page.printed)]
    with page.claims(given=given) as claims:
        claims.says('wrong {:.0%} of the time, and "not spam" {:.0%}', 1 - 0.55, 0.55)
        claims.says("or {:.0%}", 0.7**2 + 0.3**2)
        claims.says("There are {} notes of each kind", *set(np.bincount(page.y)))
        claims.holds("wider margins, both above", (means.loc[1] > means.loc[0]).all())
        claims.holds(
            "the two groups touch",
            np.linalg.norm(
                X[y == 0].to_numpy()[:, None] - X[y == 1].to_numpy(), axis=2
            ).min()
            < 0.3,
        )
        claims.holds(
            "bottom margin is over 9 mm",
            [share > 0.5 for share in shares] == [0, 0, 1, 1, 1],
        )
        claims.holds("fewer than 40 notes", bands.max() < 40)
        for phrase in ["In our table, {:.0%}", "than {:.0%}", "About {:.0%}"]:
            claims.says(phrase, shares[2])
        claims.holds("Half of our notes are forged", y.mean() == 0.5)
        claims.says("wide top margin, {:.0%} are forged", page.p_wide_top)
        claims.says("only {:.0%} have a wide", page.wide_top[y == 1].mean())
        turning_point = next(
            p for p in np.arange(0, 1, 0.001) if page.cheaper_answer(p, 1000, 50)
        )
        claims.says("passes about {:.2f}", turning_point)
        claims.holds(
            "NumPy has this built in",
            ce.check("knn.distances", lambda a, b: np.linalg.norm(a - b, axis=1)).ok,
        )
