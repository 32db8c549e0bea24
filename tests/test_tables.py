import numpy as np
import pandas as pd
import pytest

import classify_edu as ce


def test_a_class_that_a_part_lacks_is_counted_as_zero():
    table = ce.class_counts(train=["b", "b", "a"], test=np.array(["c", "b"]))
    expected = pd.DataFrame({"train": [1, 2, 0], "test": [0, 1, 1]}, index=list("abc"))
    pd.testing.assert_frame_equal(table, expected)


def test_categories_keep_their_order_even_with_no_rows():
    y = pd.Categorical(["high", "low", "low"], categories=["low", "mid", "high"])
    counts = ce.class_counts(rows=y)["rows"]
    assert list(counts.items()) == [("low", 2), ("mid", 0), ("high", 1)]


@pytest.mark.parametrize(
    "other", [[1.0, 1.0], [True, True], pd.DataFrame({"y": [1, 1]})]
)
def test_equal_labels_of_different_types_share_a_row(other):
    assert ce.class_counts(a=[0, 1], b=other).to_numpy().tolist() == [[1, 0], [1, 2]]


@pytest.mark.parametrize(
    ("unnamed", "parts", "message"),
    [
        ([[0, 1]], {}, "train=y_train"),
        ([], {}, "train=y_train"),
        ([], {"train": [0, None]}, "train has 1 missing label"),
        ([], {"test": np.zeros((3, 2))}, "test must hold one value per row"),
        ([], {"train": [0, 1], "test": ["0"]}, "partly text"),
    ],
)
def test_bad_input_gets_a_clear_error(unnamed, parts, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.class_counts(*unnamed, **parts)
