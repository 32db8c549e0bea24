"""Stratified splits and class counts."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold, train_test_split

import classify_edu as ce

from .timing import Case


def make_rows(n_rows):
    random = np.random.default_rng(7)
    return random.normal(size=(n_rows, 6)), random.choice(3, n_rows, p=[0.6, 0.3, 0.1])


def same_rows(ours, peer):
    for our_part, peer_part in zip(ours, peer, strict=True):
        np.testing.assert_array_equal(our_part, peer_part)
    return "the same rows"


def split_once(X, y, test_size=0.3):
    return train_test_split(X, y, test_size=test_size, stratify=y, random_state=0)


def split_twice(X, y):
    X_rest, X_test, y_rest, y_test = split_once(X, y, len(y) // 5)
    X_train, X_val, y_train, y_val = split_once(X_rest, y_rest, len(y) // 5)
    return X_train, X_val, X_test, y_train, y_val, y_test


def first_group_fold(X, y, groups):
    splitter = StratifiedGroupKFold(5, shuffle=True, random_state=0)
    train, test = next(splitter.split(X, y, groups))
    return X[train], X[test], y[train], y[test]


def as_even(ours, peer):
    """Compare how far each label's test rows are from their share, at worst."""

    def miss(y_train, y_test, share):
        y = pd.get_dummies(pd.DataFrame(np.concatenate([y_test, y_train])).astype(str))
        return (y[: len(y_test)].sum() - share * y.sum()).abs().max()

    our_miss, peer_miss = (miss(*split[2:], 0.2) for split in (ours, peer))
    assert our_miss <= max(peer_miss, 1)
    return f"worst class off by {our_miss:.1f} rows; peer {peer_miss:.1f}"


def count_by_hand(train, test):
    counts = {"train": train.value_counts(), "test": test.value_counts()}
    return pd.DataFrame(counts).fillna(0).astype(int).sort_index()


def cases():
    for n_rows in (200, 2000, 1_000_000):
        X, y = make_rows(n_rows)
        size = f"{n_rows:,} rows"
        words = pd.Series(np.array(["oak", "ash", "elm"])[y])
        for kind, data in {"arrays": (X, y), "text": (pd.DataFrame(X), words)}.items():
            yield Case(
                f"`stratified_split`, {kind}",
                size,
                "`train_test_split`",
                partial(ce.stratified_split, *data),
                partial(split_once, *data),
                target=1,
                agree=same_rows,
            )
        yield Case(
            "`stratified_three_way_split`",
            size,
            "`train_test_split` twice",
            partial(ce.stratified_three_way_split, X, y),
            partial(split_twice, X, y),
            agree=same_rows,
        )
        parts = {"train": words[: n_rows // 2], "test": words[n_rows // 2 :]}
        yield Case(
            "`class_counts`",
            size,
            "`value_counts`",
            partial(ce.class_counts, **parts),
            partial(count_by_hand, **parts),
            agree=np.testing.assert_array_equal,
        )
    for n_rows in (600, 6000):
        X, y = make_rows(n_rows)
        groups = np.random.default_rng(8).integers(n_rows // 10, size=n_rows)
        yield Case(
            "`stratified_split`, groups",
            f"{n_rows:,} rows",
            "`StratifiedGroupKFold`",
            partial(ce.stratified_split, X, y, test_size=0.2, groups=groups),
            partial(first_group_fold, X, y, groups),
            agree=as_even,
        )
        labels = (X[:, :3] > [0, 0.5, 1]).astype(int)
        yield Case(
            "`stratified_split`, multilabel",
            f"{n_rows:,} rows",
            "`train_test_split`",
            partial(ce.stratified_split, X, labels, test_size=0.2),
            partial(split_once, X, labels, 0.2),
            agree=as_even,
        )
