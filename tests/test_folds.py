import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneOut,
    PredefinedSplit,
    StratifiedKFold,
    TimeSeriesSplit,
)

from classify_edu._folds import Folds
from classify_edu._inputs import label_columns

X = np.arange(60).reshape(30, 2)
SORTED_Y = np.repeat(["ash", "elm", "oak"], 10)
MIXED_Y = np.tile(["ash", "elm", "oak"], 10)
GROUPS = np.arange(30) // 3


def make_folds(cv, X, y, groups=None):
    folds = Folds(cv, X, label_columns(y), groups)
    folds.run([], n_jobs=None)
    return folds.rows


def as_lists(folds):
    return [[rows.tolist() for rows in fold] for fold in folds]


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
        (range(24), range(-6, 0)),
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
        (KFold, None, r"from it: KFold\(\)"),
        (GroupKFold(), None, "needs groups="),
        (None, GROUPS % 4, "LeaveOneGroupOut"),
        (None, GROUPS[:5], "groups has 5 rows"),
        (None, [None] * 30, "30 missing values"),
        (iter([]), None, "only once"),
        ((range(20), range(20, 30)), None, "goes in a list"),
        ([(range(30), [])], None, "rows to validate on"),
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
        (KFold(3), SORTED_Y, None, "trains on no row of 'ash', 'elm' or 'oak'"),
        (5, SORTED_Y, GROUPS, "same groups on both sides"),
        ([(range(20), range(10, 30))], MIXED_Y, None, "same rows on both sides"),
    ],
)
def test_doubtful_folds_get_one_warning(cv, y, groups, message):
    with pytest.warns(UserWarning, match=message) as caught:
        make_folds(cv, X, y, groups)
    assert len(caught) == 1
