import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneOut,
    PredefinedSplit,
    StratifiedKFold,
    TimeSeriesSplit,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from classify_edu._inputs import (
    check_classifier,
    check_same_length,
    count_rows,
    label_columns,
    make_folds,
    take_rows,
)

X = np.arange(60).reshape(30, 2)
SORTED_Y = np.repeat(["ash", "elm", "oak"], 10)
MIXED_Y = np.tile(["ash", "elm", "oak"], 10)
GROUPS = np.arange(30) // 3


def as_lists(folds):
    return [[rows.tolist() for rows in fold] for fold in folds]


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


@pytest.mark.parametrize(
    ("cv", "splitter"),
    [
        (None, StratifiedKFold(5, shuffle=True, random_state=0)),
        (3, StratifiedKFold(3)),
        (np.int64(3), StratifiedKFold(3)),
        *[(s, s) for s in (LeaveOneOut(), TimeSeriesSplit(), PredefinedSplit(GROUPS))],
    ],
)
def test_folds_are_those_of_scikit_learn(cv, splitter):
    assert as_lists(make_folds(cv, X, MIXED_Y)) == as_lists(splitter.split(X, MIXED_Y))


@pytest.mark.parametrize("y", [MIXED_Y, X % 3 == 0])
def test_default_folds_keep_groups_whole_and_validate_each_row_once(y):
    folds = make_folds(None, X, y, GROUPS)
    assert all(not set(GROUPS[train]) & set(GROUPS[held]) for train, held in folds)
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(30))


@pytest.mark.parametrize(
    "fold",
    [
        (range(24), range(24, 30)),
        (GROUPS < 8, GROUPS >= 8),
        (pd.RangeIndex(24), list(range(24, 30))),
    ],
)
def test_a_fixed_split_may_be_positions_or_masks(fold):
    expected = [[list(range(24)), list(range(24, 30))]]
    assert as_lists(make_folds([fold], X, MIXED_Y)) == expected


@pytest.mark.parametrize(
    ("cv", "groups", "message"),
    [
        *[(cv, None, "two or more") for cv in (1, 0, True, 0.2, 5.0, "5")],
        (11, None, "ask for fewer"),
        (KFold, None, r"cv=KFold\(\)"),
        (GroupKFold(), None, "needs groups="),
        (None, GROUPS % 4, "LeaveOneGroupOut"),
        (None, GROUPS[:5], "groups has 5 rows"),
        (None, [None] * 30, "30 missing values"),
        (iter([]), None, "only once"),
        ((range(20), range(20, 30)), None, "goes in a list"),
        ([(range(30), [])], None, "none to validate on"),
        ([(range(20), range(20, 31))], None, "from 0 to 29"),
        ([(X[:20], X[20:])], None, "not the rows themselves"),
    ],
)
def test_impossible_folds_get_a_clear_error(cv, groups, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make_folds(cv, X, MIXED_Y, groups)


@pytest.mark.parametrize(
    ("cv", "y", "groups", "message"),
    [
        (None, ["a"] * 27 + ["b"] * 3, None, "fewer rows of 'b' than there are folds"),
        (KFold(3), SORTED_Y, None, "trains on no row of 'ash', 'elm' and 'oak'"),
        (5, SORTED_Y, GROUPS, "same groups on both sides"),
        ([(range(20), range(10, 30))], MIXED_Y, None, "same rows on both sides"),
    ],
)
def test_doubtful_folds_get_one_warning(cv, y, groups, message):
    with pytest.warns(UserWarning, match=message) as caught:
        make_folds(cv, X, y, groups)
    assert len(caught) == 1
