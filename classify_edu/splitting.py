"""Stratified splits that cope with rare classes, groups and multilabel targets."""

import math
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedShuffleSplit

from ._inputs import Rows, as_groups, check_same_length, label_columns, take_rows
from ._labels import ArrayLike
from ._messages import check_seed, counted, listing, warn
from .balancing import balanced_parts


def stratified_split(
    X: ArrayLike,
    y: ArrayLike,
    *,
    test_size: float = 0.3,
    groups: ArrayLike = None,
    random_state: Any = 0,
) -> tuple[Any, Any, Any, Any]:
    """Split rows into a training and a test part with the same class shares.

    Ordinary labels give the same rows as ``train_test_split(X, y, stratify=y)``
    with the same size and seed. If that would leave a rare class out of a part,
    rows are swapped so that both parts have it. A class with a single row goes to
    training, with a warning. Every row lands in exactly one part.

    Parameters
    ----------
    X : array-like of shape (n_samples, ...)
        The features: a list, array, DataFrame or sparse matrix.
    y : array-like of shape (n_samples,) or (n_samples, n_labels)
        The labels. With several columns, the shares of each column are kept.
    test_size : float or int, default=0.3
        The share of the rows to test on, rounded up, or their number.
    groups : array-like of shape (n_samples,), optional
        Rows with the same value, such as one patient's, stay on one side.
    random_state : int, numpy.random.RandomState or None, default=0
        The seed.

    Returns
    -------
    X_train, X_test, y_train, y_test : array-like
        Containers of the kind that you passed, with their index if they had one.

    Notes
    -----
    With groups or several label columns, the split comes from a search. It first
    gives every part every class, then brings sizes and shares close to their aims.
    It tries every split of up to 14 groups (9 for three parts), so the seed then
    only breaks ties. For more, it swaps groups while that helps, which gets close
    to the best split but may miss it. A warning says if a part lacks a class or is
    far from the size you asked for.

    Examples
    --------
    >>> import classify_edu as ce
    >>> y = ["well"] * 98 + ["ill"] * 2
    >>> X = [[row] for row in range(100)]
    >>> X_train, X_test, y_train, y_test = ce.stratified_split(X, y, test_size=0.2)
    >>> ce.class_counts(train=y_train, test=y_test)
          train  test
    ill       1     1
    well     79    19
    """
    return _split(X, y, {"test": test_size}, groups, random_state)


def stratified_three_way_split(
    X: ArrayLike,
    y: ArrayLike,
    *,
    validation_size: float = 0.2,
    test_size: float = 0.2,
    groups: ArrayLike = None,
    random_state: Any = 0,
) -> tuple[Any, Any, Any, Any, Any, Any]:
    """Split rows into training, validation and test parts with the same class shares.

    Fit on the first part, choose between models on the second, and score your
    choice once on the third. Rare classes, groups and multilabel targets are
    treated as in :func:`stratified_split`. A class with one or two rows cannot be
    in all three parts, so it goes to training, with a warning.

    Parameters
    ----------
    X : array-like of shape (n_samples, ...)
        The features: a list, array, DataFrame or sparse matrix.
    y : array-like of shape (n_samples,) or (n_samples, n_labels)
        The labels. With several columns, the shares of each column are kept.
    validation_size, test_size : float or int, default=0.2
        Each is a share of *all* the rows, rounded up, or a number of rows.
    groups : array-like of shape (n_samples,), optional
        Rows with the same value, such as one patient's, stay in one part.
    random_state : int, numpy.random.RandomState or None, default=0
        The seed.

    Returns
    -------
    X_train, X_val, X_test, y_train, y_val, y_test : array-like
        Containers of the kind that you passed, with their index if they had one.

    Examples
    --------
    >>> import classify_edu as ce
    >>> X, y = ce.load_banknotes(return_X_y=True)
    >>> *X_parts, y_train, y_val, y_test = ce.stratified_three_way_split(X, y)
    >>> ce.class_counts(train=y_train, validation=y_val, test=y_test)
                 train  validation  test
    counterfeit     60          20    20
    genuine         60          20    20
    """
    held_out = {"validation": validation_size, "test": test_size}
    return _split(X, y, held_out, groups, random_state)


def _split(
    X: ArrayLike,
    y: ArrayLike,
    held_out: dict[str, float],
    groups: ArrayLike,
    random_state: Any,
) -> tuple[Any, ...]:
    """Return the parts of ``X`` and then those of ``y``, training first."""
    check_seed(random_state)
    columns = label_columns(y)
    check_same_length(X=X, y=y, groups=groups)
    sizes = _count_part_rows(held_out, len(columns[0]))
    numbered = [_number_classes(column) for column in columns]
    if groups is None and len(columns) == 1:
        parts = _stratified_parts(*numbered[0], sizes, random_state)
    else:
        groups = None if groups is None else pd.factorize(as_groups(groups))[0]
        if len(columns) > 1:
            numbered = [
                (codes, [f"{column.name} = {label}" for label in classes])
                for column, (codes, classes) in zip(columns, numbered, strict=True)
            ]
        parts = balanced_parts(numbered, groups, sizes, random_state)
    return tuple(take_rows(data, rows) for data in (X, y) for rows in parts)


def _number_classes(labels: "pd.Series[Any]") -> tuple[Rows, ArrayLike]:
    """Give the classes numbers in sorted order, which decides scikit-learn's rows."""
    codes, classes = pd.factorize(np.asarray(labels), sort=True)
    is_crowded = len(classes) > max(20, len(labels) / 3)
    if is_crowded and np.mean(np.bincount(codes) == 1) > 0.25:
        raise ValueError(
            f"y has {len(classes):,} different values in {len(labels):,} rows, many of "
            "them only once, so this looks like regression or a column of IDs. Pass "
            "the column of classes, or make some with pd.qcut(y, 3, labels=False)."
        )
    return codes, classes


def _count_part_rows(held_out: dict[str, Any], n_rows: int) -> dict[str, int]:
    """Turn the sizes that were asked for into a number of rows for every part."""
    sizes = {}
    for part, size in held_out.items():
        if isinstance(size, int | np.integer) and size is not True and size >= 1:
            sizes[part] = int(size)
        elif isinstance(size, float | np.floating) and 0 < size < 1:
            sizes[part] = math.ceil(size * n_rows)
        else:
            raise ValueError(
                f"{part}_size is {size!r}, but it must be a share between 0 and 1, or "
                f"a whole number of rows. For 20%, write {part}_size=0.2."
            )
    n_held = sum(sizes.values())
    if n_held >= n_rows:
        asked = " and ".join(f"{part}_size={size}" for part, size in held_out.items())
        raise ValueError(
            f"With {asked}, {counted(n_held, 'row')} of {n_rows:,} would be held out, "
            "leaving none to train on. Ask for a smaller share, such as 0.2."
        )
    return {"training": n_rows - n_held, **sizes}


def _stratified_parts(
    codes: Rows, classes: ArrayLike, sizes: dict[str, int], random_state: Any
) -> list[Rows]:
    """Hold out one part after another, the test part first."""
    counts = np.bincount(codes)
    is_rare = counts < len(sizes)
    _check_room(classes, counts, sizes)

    rest = np.flatnonzero(~is_rare[codes])
    # Renumber without the rare classes, in a small type that sorts quickly.
    new_code = (np.cumsum(~is_rare) - 1).astype(np.min_scalar_type(-len(counts)))
    codes_left = new_code[codes]
    parts: list[Rows] = []
    for n_parts_left, n_held in reversed(list(enumerate(sizes.values()))[1:]):
        kept, held = _hold_out(codes_left[rest], n_held, n_parts_left, random_state)
        rest, parts = rest[kept], [rest[held], *parts]
    if is_rare.any():
        warn(
            f"y has too few rows of {listing(classes[is_rare])} to put one in each of "
            f"the {len(sizes)} parts. They all went to training, so no score will say "
            "how well they are recognised. Check for a misspelt label, or collect more."
        )
        rest = np.concatenate([rest, np.flatnonzero(is_rare[codes])])
    return [rest, *parts]


def _check_room(classes: ArrayLike, counts: Rows, sizes: dict[str, int]) -> None:
    """Refuse a split in which some part is too small to hold every class."""
    is_common = counts >= len(sizes)
    n_common = int(is_common.sum())
    if n_common == 0:
        raise ValueError(
            f"No class in y has a row for each of the {len(sizes)} parts: it holds "
            f"{listing(classes, most=3)}. Check that y is the column of labels."
        )
    for part, size in reversed(sizes.items()):
        needed = n_common + (counts[~is_common].sum() if part == "training" else 0)
        if size < needed:
            fix = "Hold out fewer" if part == "training" else f"Set {part}_size to more"
            raise ValueError(
                f"The {part} part would have {counted(size, 'row')}, but it needs "
                f"{needed} to hold every class. {fix} rows, or merge the rare classes."
            )


def _hold_out(
    codes: Rows, n_held: int, n_keep: int, random_state: Any
) -> tuple[Rows, Rows]:
    """Split as scikit-learn does, then swap rows if a class is short on one side.

    Each class needs one row held out, and ``n_keep`` rows kept for the other parts.
    """
    splitter = StratifiedShuffleSplit(1, test_size=n_held, random_state=random_state)
    kept, held = next(splitter.split(codes, codes))
    counts = np.bincount(codes)
    drawn = np.bincount(codes[held], minlength=len(counts))
    wanted = np.clip(drawn, 1, counts - n_keep)
    if np.array_equal(wanted, drawn):
        return kept, held

    # Restore the size at the expense of the class that is furthest from its share.
    while excess := np.sign(wanted.sum() - n_held):
        can_change = wanted > 1 if excess > 0 else wanted < counts - n_keep
        surplus = excess * (wanted - counts * n_held / len(codes))
        wanted[np.argmax(np.where(can_change, surplus, -np.inf))] -= excess
    queue = np.concatenate([held, kept])
    place_in_class = pd.Series(queue).groupby(codes[queue]).cumcount().to_numpy()
    is_held = place_in_class < wanted[codes[queue]]
    return queue[~is_held], queue[is_held]
