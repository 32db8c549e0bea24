import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from classify_edu._inputs import (
    check_classifier,
    check_same_length,
    count_rows,
    label_columns,
    take_rows,
)

X = np.arange(60).reshape(30, 2)
SORTED_Y = np.repeat(["ash", "elm", "oak"], 10)


@pytest.mark.parametrize("container", [list, np.array, pd.DataFrame, sparse.csr_array])
def test_rows_are_counted_and_taken_in_any_container(container):
    data = container([[1, 2], [3, 4], [5, 6]])
    taken = take_rows(data, np.array([2, 0]))
    assert (count_rows(data), count_rows(taken)) == (3, 2)
    assert type(taken) is type(data)
    assert sparse.csr_array(taken).toarray().tolist() == [[5, 6], [1, 2]]


def test_rows_are_taken_by_position_and_keep_their_index():
    taken = take_rows(pd.Series(["a", "b"], index=[1, 0]), np.array([0]))
    assert taken.to_dict() == {1: "a"}


@pytest.mark.parametrize("data", [None, 3, "X", {"data": X}])
def test_what_has_no_rows_is_refused(data):
    with pytest.raises(TypeError, match="one row per example"):
        count_rows(data)


def test_unequal_lengths_are_all_quoted():
    check_same_length(X=X, y=SORTED_Y, groups=None)
    with pytest.raises(ValueError, match="X has 30 rows, y has 1 row"):
        check_same_length(X=X, y=[0])


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (LogisticRegression, r"LogisticRegression\(\)"),
        (X, "order of the arguments"),
        (make_pipeline(StandardScaler()), "end in a classifier"),
        (make_pipeline(StandardScaler(), LinearRegression()), "regressor"),
        (LogisticRegression(), "not been fitted"),
    ],
)
def test_what_is_not_a_fitted_classifier_is_refused(model, message):
    with pytest.raises((ValueError, TypeError), match=message):
        check_classifier(model, fitted=True)


@pytest.mark.parametrize("container", [list, np.array, pd.DataFrame, sparse.csr_array])
def test_a_multilabel_target_gives_a_column_per_label(container):
    columns = label_columns(container([[0, 1], [1, 1], [0, 0]]))
    assert [column.tolist() for column in columns] == [[0, 1, 0], [1, 1, 0]]
