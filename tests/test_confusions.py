import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

import classify_edu as ce


def test_rows_are_the_cells_off_the_diagonal_largest_first():
    y_true, y_pred = np.random.default_rng(0).integers(12, size=(2, 500))
    matrix = confusion_matrix(y_true, y_pred)
    table = ce.top_confusions(y_true, y_pred, n=1000)
    assert table["count"].is_monotonic_decreasing
    assert table["count"].sum() == np.sum(y_true != y_pred)
    cells = matrix[table["true"], table["predicted"]]
    np.testing.assert_array_equal(table["count"], cells)
    np.testing.assert_allclose(table["share"], cells / matrix.sum(1)[table["true"]])
    pd.testing.assert_frame_equal(ce.top_confusions(y_true, y_pred), table.head(5))


def test_ties_follow_category_order_and_rows_pair_by_position():
    sizes = pd.Categorical(["big", "small"], categories=["small", "medium", "big"])
    table = ce.top_confusions(
        pd.Series(sizes, index=[1, 0]), pd.Series(["medium", "huge"])
    )
    assert table[["true", "predicted"]].to_numpy().tolist() == [
        ["small", "huge"],
        ["big", "medium"],
    ]


def test_a_perfect_model_gets_an_empty_table():
    table = ce.top_confusions([True, False], [1.0, 0.0])
    assert table.empty
    assert list(table) == ["true", "predicted", "count", "share"]


def test_digits_against_yes_or_no_answers_get_a_warning():
    with pytest.warns(UserWarning, match="different questions"):
        ce.top_confusions([2, 7, 1], [True, False, False])


@pytest.mark.parametrize(
    ("y_pred", "n", "message"),
    [
        (["1", "2"], 5, "partly text"),
        ([0.2, 0.9], 5, "not classes"),
        ([1], 5, "y_pred has 1 row"),
        ([1, 2], 0, "whole number"),
        ([1, 2], 2.5, "whole number"),
    ],
)
def test_slips_are_named(y_pred, n, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ce.top_confusions([1, 2], y_pred, n=n)
