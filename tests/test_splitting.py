import itertools
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.datasets import load_diabetes, load_iris, make_multilabel_classification
from sklearn.model_selection import train_test_split

import classify_edu as ce

SPLITS = [ce.stratified_split, ce.stratified_three_way_split]
each_split = pytest.mark.parametrize("split", SPLITS)
seeds = st.integers(0, 1000)
shares = st.sampled_from([0.1, 0.2, 0.25, 1 / 3])


def parts_of(split, y, **options):
    """Return the row positions of each part."""
    result = split(np.arange(len(y)), y, **options)
    parts, labels = result[: len(result) // 2], result[len(result) // 2 :]
    for rows, part_labels in zip(parts, labels, strict=True):
        np.testing.assert_array_equal(np.asarray(y)[rows], part_labels)
    assert sorted(np.concatenate(parts)) == list(range(len(y)))
    return parts


def shuffled_labels(counts, seed):
    return np.random.default_rng(seed).permutation(
        np.repeat(range(len(counts)), counts)
    )


@given(st.lists(st.integers(11, 60), min_size=2, max_size=5), shares, seeds)
def test_ordinary_labels_give_the_rows_of_train_test_split(counts, share, seed):
    y = shuffled_labels(counts, seed)
    options = {"test_size": share, "random_state": seed}
    expected = train_test_split(np.arange(len(y)), stratify=y, **options)
    for ours, theirs in zip(parts_of(SPLITS[0], y, **options), expected, strict=True):
        np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize(
    "y",
    [
        ["oak", "ash", "Elm"] * 10,
        [True, False, False] * 10,
        [3.0, -1.0, 20.0] * 10,
        pd.Categorical(
            ["low", "high", "mid"] * 10, categories=["low", "mid", "high", "x"]
        ),
        pd.Series([10, 9, 100] * 10, dtype="Int64"),
        pd.Series(["oak", "ash", "elm"] * 10, dtype="string"),
        pd.DataFrame({"tree": ["oak", "ash", "elm"] * 10}),
    ],
)
def test_every_kind_of_label_gives_the_rows_of_train_test_split(y):
    X = np.arange(30)
    ours = ce.stratified_split(X, y)
    theirs = train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    for our_part, their_part in zip(ours, theirs, strict=True):
        assert type(our_part) is type(their_part)
        np.testing.assert_array_equal(our_part, their_part)


@each_split
@given(st.lists(st.integers(1, 6), max_size=5), st.integers(40, 150), shares, seeds)
def test_no_row_is_lost_and_every_part_gets_every_class_it_can(
    split, rare_counts, n_common, share, seed
):
    counts = np.array([*rare_counts, n_common])
    y = shuffled_labels(counts, seed)
    n_test = np.ceil(share * len(y))
    assume(n_test >= len(counts))
    with warnings.catch_warnings(record=True, action="always") as caught:
        train, *held_out = parts_of(split, y, test_size=share, random_state=seed)
    can_share = set(np.flatnonzero(counts > len(held_out)))
    assert set(y[train]) == set(y)
    assert all(set(y[rows]) == can_share for rows in held_out)
    assert len(held_out[-1]) == n_test
    assert len(caught) == (can_share != set(y))


@pytest.mark.parametrize("test_size", [0.2, 0.8])
def test_a_rare_class_is_repaired_by_a_single_swap(test_size):
    y = np.array([0] * 98 + [1] * 2)
    for seed in range(20):
        options = {"test_size": test_size, "random_state": seed}
        _, test = parts_of(ce.stratified_split, y, **options)
        _, before = train_test_split(np.arange(100), stratify=y, **options)
        assert y[test].sum() == 1
        assert len(set(test) - set(before)) == len(set(before) - set(test)) == 1


def test_a_class_of_one_row_goes_to_training_and_is_named():
    y = ["cat"] * 10 + ["dog"] * 10 + ["dgo"]
    with pytest.warns(UserWarning, match="'dgo'.*training") as caught:
        train, _ = parts_of(ce.stratified_split, y)
    assert 20 in train
    assert caught[0].filename == __file__


def test_three_way_sizes_are_shares_of_the_whole_and_keep_the_test_rows():
    y = load_iris().target
    parts = parts_of(SPLITS[1], y, validation_size=0.1, test_size=0.3)
    assert [np.bincount(y[rows]).tolist() for rows in parts] == [
        [n] * 3 for n in (30, 5, 15)
    ]
    np.testing.assert_array_equal(parts[2], parts_of(SPLITS[0], y)[1])


def test_a_whole_number_is_a_count_of_rows():
    assert len(parts_of(ce.stratified_split, [0, 1] * 20, test_size=7)[1]) == 7


@each_split
@pytest.mark.parametrize("groups", [None, np.arange(200) // 2])
def test_tables_keep_their_index_and_stay_unchanged(split, groups):
    X, y = ce.load_banknotes(return_X_y=True)
    X.index = y.index = [f"note {n}" for n in range(200)]
    before = X.copy()
    first, *_, last = result = split(X, y, groups=groups)
    pd.testing.assert_frame_equal(first, X.loc[result[len(result) // 2].index])
    pd.testing.assert_series_equal(last, y[last.index])
    first.iloc[0] = 0
    pd.testing.assert_frame_equal(X, before)


def test_sparse_features_and_sparse_labels_stay_sparse():
    X, Y = make_multilabel_classification(60, random_state=0)
    dense = ce.stratified_split(X, Y)
    parts = ce.stratified_split(sparse.coo_matrix(X), sparse.csr_array(Y))
    for part, expected in zip(parts, dense, strict=True):
        np.testing.assert_array_equal(part.toarray(), expected)


@each_split
@settings(max_examples=50)
@given(st.lists(st.integers(1, 9), min_size=3, max_size=40), st.integers(2, 4), seeds)
def test_no_group_is_in_two_parts(split, group_sizes, n_classes, seed):
    groups = shuffled_labels(group_sizes, seed)
    assume(len(groups) > 3)
    y = np.random.default_rng(seed).integers(n_classes, size=len(groups))
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        parts = parts_of(split, y, groups=groups, random_state=seed)
    assert sum(len(set(groups[rows])) for rows in parts) == len(group_sizes)
    assert all(len(rows) for rows in parts)


@each_split
@pytest.mark.parametrize("seed", range(5))
def test_many_uneven_groups_meet_the_sizes_and_shares(split, seed):
    random = np.random.default_rng(seed)
    groups = np.repeat(range(80), random.integers(1, 20, 80))
    chances = random.dirichlet([3, 1, 0.5], 80)
    y = np.array([random.choice(3, p=chances[group]) for group in groups])
    for rows in parts_of(split, y, test_size=0.2, groups=groups, random_state=seed)[1:]:
        np.testing.assert_allclose(np.bincount(y[rows]), 0.2 * np.bincount(y), atol=2)


def test_a_few_groups_get_the_one_split_that_fits():
    sizes = [1, 2, 4, 8, 16, 32, 37]
    groups = np.repeat(list("abcdefg"), 2 * np.array(sizes))
    for seed in range(5):
        _, test = parts_of(SPLITS[0], [0, 1] * 100, groups=groups, random_state=seed)
        assert set(groups[test]) == set("bcde")


@each_split
def test_a_class_in_just_enough_groups_reaches_every_part(split):
    groups = np.arange(600) // 3
    y = np.where(groups < 2 + SPLITS.index(split), "ill", "well")
    for seed in range(10):
        parts = parts_of(split, y, test_size=0.1, groups=groups, random_state=seed)
        assert all("ill" in y[rows] for rows in parts)


def test_a_class_in_one_group_goes_to_training_with_a_warning():
    groups = np.arange(100) // 5
    y = np.where(groups == 7, "ill", "well")
    with pytest.warns(UserWarning, match="test part has no row of 'ill'"):
        train, _ = parts_of(ce.stratified_split, y, groups=groups)
    assert "ill" in y[train]


def test_groups_too_large_for_the_size_bring_a_warning():
    with pytest.warns(UserWarning, match="50% of the rows, not 20%"):
        parts_of(SPLITS[0], [0, 1] * 20, groups=["a"] * 20 + ["b"] * 20, test_size=0.2)


@pytest.mark.parametrize("kind", ["plain", "groups", "multilabel"])
def test_the_seed_decides_the_split(kind):
    y = np.random.default_rng(0).integers(
        2, size=(200, 3 if kind == "multilabel" else 1)
    )
    groups = np.arange(200) // 4 if kind == "groups" else None
    a, b, c = (
        parts_of(SPLITS[0], y, groups=groups, random_state=s)[1] for s in (1, 1, 2)
    )
    np.testing.assert_array_equal(a, b)
    assert len(set(a) & set(c)) < 0.7 * len(a)


@each_split
@settings(max_examples=30)
@given(st.integers(60, 300), st.integers(2, 8), seeds)
def test_each_label_of_a_multilabel_target_keeps_its_share(
    split, n_rows, n_labels, seed
):
    random = np.random.default_rng(seed)
    Y = random.random((n_rows, n_labels)) < random.uniform(0.05, 0.6, n_labels)
    assume(Y.sum(axis=0).min() >= 3)
    for rows in parts_of(split, Y, test_size=0.2, random_state=seed)[1:]:
        assert len(rows) == np.ceil(0.2 * n_rows)
        assert Y[rows].any(axis=0).all()
        np.testing.assert_allclose(Y[rows].sum(0), Y.mean(0) * len(rows), atol=1.5)


def test_multilabel_rows_that_are_all_different_are_split_evenly():
    Y = [list(row) for row in itertools.product([0, 1], repeat=5)]
    _, test = parts_of(ce.stratified_split, Y, test_size=0.25)
    assert np.array(Y)[test].sum(axis=0).tolist() == [4] * 5


def test_a_label_on_one_row_goes_to_training_and_is_named():
    Y = pd.DataFrame({"odd": [0, 1] * 15, "lucky": np.arange(30) == 7})
    with pytest.warns(UserWarning, match="lucky = True"):
        train, _ = parts_of(ce.stratified_split, Y)
    assert 7 in train


@each_split
@pytest.mark.parametrize("groups", [None, np.arange(442) // 2])
def test_measurements_are_refused_even_when_they_are_whole(split, groups):
    X, y = load_diabetes(return_X_y=True)
    for measurements in (y, y + 0.5, X):
        with pytest.raises(ValueError, match="looks like regression"):
            split(X, measurements, groups=groups)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *[
            ({"test_size": s}, "between 0 and 1")
            for s in (0, 1.0, 30.0, "30%", None, True)
        ],
        ({"test_size": 30}, "none to train on"),
        ({"test_size": 0.05}, "2 rows, but it needs 3"),
        ({"test_size": 28}, "training part would have 2 rows"),
        ({"groups": ["a"] * 30}, "1 distinct value"),
        ({"groups": [1, 2]}, "groups has 2 rows"),
        ({"groups": [None, 1, 2] * 10}, "10 missing values"),
        ({"groups": "patient"}, "one row per example"),
        ({"y": [0, 1] * 10}, "X has 30 rows, y has 20 rows"),
        ({"y": [0, 1, None] * 10}, "missing labels"),
        ({"y": [f"id{n}" for n in range(30)]}, "30 different values"),
        ({"X": [1, 2, 3, 4], "y": list("abcd")}, "No class in y"),
    ],
)
def test_bad_input_gets_a_clear_error(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.stratified_split(**{"X": np.zeros((30, 2)), "y": [0, 1, 2] * 10, **options})


def test_three_way_sizes_must_leave_rows_for_training():
    with pytest.raises(ValueError, match=r"validation_size=0\.5 and test_size=0\.5"):
        parts_of(SPLITS[1], [0, 1] * 10, validation_size=0.5, test_size=0.5)


@pytest.mark.parametrize("seed", [np.random.default_rng(0), "42", 0.5, -1])
def test_a_seed_that_cannot_be_used_gets_a_clear_error(seed):
    with pytest.raises(ValueError, match="Try random_state=0"):
        ce.stratified_split(range(10), [0, 1] * 5, random_state=seed)
