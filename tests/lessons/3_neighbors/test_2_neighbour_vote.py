import re

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.neighbors import KNeighborsClassifier


def votes(model, *point):
    """Count the neighbours of each class."""
    row = pd.DataFrame([point], columns=model.feature_names_in_)
    return np.rint(model.predict_proba(row)[0] * model.n_neighbors).astype(int).tolist()


def test_the_scaler_has_the_reference_values(page):
    assert page.scaler.mean_ == pytest.approx([10.643571, 9.385], abs=1e-6)
    assert page.scaler.scale_ == pytest.approx([0.842294, 1.424426], abs=1e-6)
    assert "[10.644  9.385]" in page.printed
    assert "[0.842 1.424]" in page.printed


def test_the_test_results_are_the_reference_ones(page):
    counts = np.bincount(np.rint(page.p_counterfeit * 3).astype(int))
    assert counts == pytest.approx([30, 1, 1, 28], abs=2)
    assert page.matrix.tolist() == [[30, 0], [1, 29]]
    assert "[[30  0]\n [ 1 29]]\ntest accuracy: 0.9833" in page.printed
    assert "predict is the Bayes rule: True" in page.printed


def test_the_spread_over_splits_is_the_reference_one(page):
    assert len(page.split_scores) == 200
    assert min(page.split_scores) == pytest.approx(0.8833, abs=1 / 60)
    assert np.mean(page.split_scores) == pytest.approx(0.958, abs=0.002)
    assert f"mean:    {np.mean(page.split_scores):.3f}" in page.printed


def test_the_prose_matches_the_results(page):
    X, y, plain = page.X_train, page.y_train, page.plain_model
    first = pd.DataFrame([page.first_note], columns=X.columns)
    two = KNeighborsClassifier(2).fit(X, y)
    (missed,) = page.X_test.index[page.y_pred != page.y_test]
    p_missed = page.results.loc[missed, "p"]
    stretched = clone(page.model).fit(X * [1000, 1], y)
    given = "0 1 2 3 8 9 10 0.5 9.2 10.9 9.0 10.5 9.9 0.1 1000"
    ties = re.findall(r"listed first: +(\w+)", page.printed)
    units = re.findall(r"Top in \w+: (\w+)", page.printed)
    with page.claims(given=given) as claims:
        claims.holds("eight made-up notes", len(page.X_line) == 8)
        claims.holds(
            "one genuine and two counterfeit", votes(page.line_model, 9.2) == [1, 2]
        )
        claims.holds(
            "The very nearest note is genuine",
            page.y_line[(page.X_line["Bottom"] - 9.2).abs().idxmin()] == 0,
        )
        claims.says("genuine, by {} to {}", *votes(plain, *page.first_note))
        claims.holds(
            "finds the same three",
            X.index[plain.kneighbors(first)[1][0]].equals(page.by_distance.index[:3]),
        )
        claims.says("Counterfeit, by {1} to {0}", *votes(plain, *page.second_note))
        claims.holds("one vote each way", votes(two, *page.first_note) == [1, 1])
        claims.holds("passes as genuine", two.predict(first)[0] == 0)
        claims.holds("label that sorts first", ties[:2] == ["genuine"] * 2)
        claims.holds("the order of the rows", ties[2:] == page.names)
        claims.holds("The verdict flips", units == ["counterfeit", "genuine"])
        claims.says("about {:.1f} times", page.scaler.scale_[1] / page.scaler.scale_[0])
        claims.holds(
            "it matters little here",
            abs(plain.score(page.X_test, page.y_test) - page.accuracy) < 0.02,
        )
        claims.holds(
            "the same in any unit",
            (stretched.predict(page.X_test * [1000, 1]) == page.y_pred).all(),
        )
        claims.holds("not exactly 0", abs(page.X_test_scaled.mean(axis=0)).min() > 0.01)
        claims.holds("all but two", np.count_nonzero(page.p_counterfeit % 1) == 2)
        claims.says("All {} genuine", page.matrix[0, 0])
        claims.says("{1} are caught and {0} is taken", *page.matrix[1])
        claims.says("right on {} of the {}", page.matrix.trace(), page.matrix.sum())
        claims.holds("gets half", page.y_test.mean() == 0.5)
        claims.says("misses note {}", missed)
        claims.holds(
            "a narrow bottom margin",
            page.X.loc[missed, "Bottom"] < X["Bottom"][y == 1].quantile(0.15),
        )
        claims.says("note {} a probability of {:.0f}", missed, p_missed)
        scores = page.split_scores
        claims.says("from {:.0%} to {:.0%}", min(scores), max(scores))
        claims.says("{:.0%} on average. Our {:.0%}", np.mean(scores), page.accuracy)
