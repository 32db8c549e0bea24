"""Mistakes that show in the rows themselves. A docstring says what its rule checks."""

from typing import Any

import numpy as np
import pandas as pd

from .._messages import listing, plain
from ..reading.features import is_named_as_id
from ..regions.features import as_table
from .report import Finding
from .workflow import MAX_SCORED, CannotCheckError, Workflow, chance_of_gap, sample

_SCALE_IN_PIPELINE = (
    "The safe way is to split the raw rows, and then to fit "
    "`make_pipeline(StandardScaler(), model)` to the training rows."
)


def tested_on_training_rows(work: Workflow) -> Finding | None:
    """Look for test rows that the model was trained on."""
    train, test = work.tables
    n_train, n_test = len(train), len(test)
    rows = _comparable(pd.concat([train, test], ignore_index=True))
    keys = pd.util.hash_pandas_object(rows, index=False)
    # Rounded or discrete rows coincide by chance, as often as they do within training.
    repeats = keys[:n_train].duplicated(keep=False)
    shared = keys[n_train:].isin(keys[:n_train])
    twice_the_odds = 2 * repeats.mean() / (1 + repeats.mean())
    fix = (
        "Split once, with `X_train, X_test, y_train, y_test = ce.stratified_split(X, "
        "y)`, and call `model.fit(X_train, y_train)`. If rows come in sets, such as "
        "visits of a patient, pass `groups=` too."
    )
    if np.array_equal(keys[:n_train], keys[n_train:]):
        evidence = "The test rows are the training rows."
    elif shared.mean() > twice_the_odds and chance_of_gap(shared, repeats) < 0.001:
        evidence = (
            f"{shared.sum():,} of the {n_test:,} test rows are also training rows, "
            f"of which only {repeats.mean():.0%} have a twin among themselves."
        )
    elif shared.any() and (copies := _copies_of_table(keys, work)) > 1:
        evidence = (
            f"The two parts hold the same table {copies} times over, so "
            f"{shared.sum():,} of the {n_test:,} test rows are also training rows."
        )
        fix = (
            "If the table was pasted or joined to itself, keep one copy with "
            "`table.drop_duplicates()`, and split again."
        )
    elif _rows_seen(work.steps) == n_train + n_test:
        evidence = (
            f"The model was fitted to {n_train + n_test:,} rows, which is the training "
            "and the test rows together."
        )
    elif _rows_seen(work.steps) == n_test != n_train:
        evidence = (
            f"The model was fitted to {n_test:,} rows. That is the size of the test "
            f"part, and the training part has {n_train:,}."
        )
    else:
        return None
    return Finding(
        "tested-on-training-rows", f"{evidence} The test score may reward memory.", fix
    )


def scaler_refit_on_test(work: Workflow) -> Finding | None:
    """Look for a scaler fitted again to the test rows."""
    train, test = work.tables
    if train.equals(test) or not _is_standardised(test):
        return None
    return Finding(
        "scaler-refit-on-test",
        "The test measurements have exactly mean 0 and standard deviation 1, so a "
        "scaler was fitted to them. A prediction now depends on the other test rows.",
        f"Use `scaler.transform(X_test)`, not `fit_transform`. {_SCALE_IN_PIPELINE}",
    )


def scaler_fit_before_split(work: Workflow) -> Finding | None:
    """Look for a scaler fitted before the split."""
    train, test = work.tables
    if _is_standardised(train) or not _is_standardised(train, test):
        return None
    return Finding(
        "scaler-fit-before-split",
        "The training and test rows are exactly standardised together, but not apart, "
        "so the scaler saw the test rows. For a scaler that rarely moves the score, "
        "but the same habit with feature selection can inflate it greatly.",
        _SCALE_IN_PIPELINE,
    )


def target_in_features(work: Workflow) -> Finding | None:
    """Look for a column that copies the label, or a row number that gives it away."""
    train = work.tables[0]
    rows = sample(len(train), MAX_SCORED)
    labels = pd.factorize(work.y_train.iloc[rows])[0]
    if len(rows) < 20 or labels.max() == 0:
        raise CannotCheckError("it takes 20 training rows, of two classes or more")
    some = train.iloc[rows]
    copies, ids, marks = [], [], {}
    for position, (_, column) in enumerate(_comparable(some).items()):
        is_known = _classes_given_by(column, labels)
        if is_known.all():
            copies.append(position)
        elif is_known.any():
            marks[position] = is_known
        elif _sorts(column, labels) and _is_id(train.iloc[:, position]):
            ids.append(position)
    # One-hot encoding spreads a label of three classes or more over several columns.
    if marks and np.any([*marks.values()], axis=0).all():
        copies += marks
    for suspects, why in [
        (copies, "as a copy of the label would"),
        (ids, "as an ID or a row number does when the rows are in order of class"),
    ]:
        if leaks := [p for p in suspects if _reaches_classifier(work, some, p)]:
            return _leak(work, [plain(train.columns[p]) for p in leaks], why)
    return None


def _leak(work: Workflow, names: list[Any], why: str) -> Finding:
    columns = names if len(names) > 1 else names[0]
    removal = f"np.delete(X, {columns}, axis=1)"
    if isinstance(work.X_train, pd.DataFrame):
        removal = f"X.drop(columns={columns!r})"
    return Finding(
        "target-in-features",
        f"The class can be read from column{'s' * (len(names) > 1)} {listing(names)} "
        f"alone, {why}. That will not work on new cases, unless it is a real feature "
        "that is known before the label is.",
        f"Use `X = {removal}`, and mend any list of columns in your Pipeline. Then "
        "split and fit again.",
    )


def class_missing(work: Workflow) -> Finding | None:
    """Look for a class that one part lacks."""
    train, test = set(work.y_train.unique()), set(work.y_test.unique())
    gaps = [
        f"The {part} rows have no {listing(sorted(lacking), last='or')}, so {cost}."
        for part, lacking, cost in [
            ("training", test - train, "the model can never give that answer"),
            ("test", train - test, "the test score says nothing about those cases"),
        ]
        if lacking
    ]
    if not gaps:
        return None
    return Finding(
        "class-missing",
        " ".join(gaps),
        "Split with `ce.stratified_split(X, y)`. A class with a single row needs more "
        "rows, or merging with another.",
    )


def _comparable(table: pd.DataFrame) -> pd.DataFrame:
    """Turn cells that may hold anything, such as lists, into text."""
    kinds = {name: str for name, dtype in table.dtypes.items() if dtype == "object"}
    return table.astype(kinds) if kinds else table


def _copies_of_table(keys: "pd.Series[Any]", work: Workflow) -> int:
    """Find the number that divides every row's count. Chance makes uneven counts."""
    labels = pd.concat([work.y_train, work.y_test], ignore_index=True)
    counts = keys.groupby([keys, labels], sort=False, observed=True).size()
    return int(np.gcd.reduce(counts.to_numpy())) if len(counts) >= 20 else 1


def _rows_seen(steps: list[Any]) -> int | None:
    """Count the rows that a model was fitted to, if one of its steps keeps a record."""
    for step in reversed(steps):
        if hasattr(step, "tree_"):
            return int(step.tree_.n_node_samples[0])
        if getattr(step, "max_samples", 0) is None:  # A forest draws as many as it has.
            return len(step.estimators_samples_[0])
        for name in ("shape_fit_", "n_samples_fit_", "n_samples_seen_"):
            if hasattr(step, name):
                return int(np.ravel(getattr(step, name))[0])
    return None


def _is_standardised(*parts: pd.DataFrame) -> bool:
    """Say whether every measurement has mean 0 and deviation 1, but for rounding."""
    found = False
    for position, dtype in enumerate(parts[0].dtypes):
        if dtype.kind != "f":
            continue
        column = pd.concat([part.iloc[:, position] for part in parts]).dropna()
        values = column.to_numpy(float)
        if np.isin(values, (0, 1)).all():  # A constant, or a one-hot column.
            continue
        tolerance = 1e-4 if dtype.itemsize < 8 else 1e-7
        # pandas divides by n - 1, where scikit-learn divides by n.
        spreads = [1, np.sqrt(1 - 1 / len(values))]
        errors = abs(values.mean()), np.abs(values.std() - spreads).min()
        if not max(errors) < tolerance:
            return False
        found = True
    return found


def _classes_given_by(column: "pd.Series[Any]", labels: Any) -> Any:
    """Say which classes a column of few values picks out. A measurement has more."""
    values = pd.factorize(column, use_na_sentinel=False)[0]
    n_values, n_classes = values.max() + 1, labels.max() + 1
    if n_values > min(2 * n_classes, len(labels) / 5):
        return np.zeros(n_classes, dtype=bool)
    counts = np.zeros((n_values, n_classes))
    np.add.at(counts, (values, labels), 1)
    right = np.bincount(labels, counts.argmax(axis=1)[values] == labels)
    is_caught = right >= 0.97 * np.bincount(labels)
    if is_caught.all():
        return is_caught
    # Otherwise it takes a value that all of one class has, and no other row.
    is_alone = counts == counts.sum(axis=1, keepdims=True)
    return (is_alone & (counts == counts.sum(axis=0))).any(axis=0)


def _sorts(column: "pd.Series[Any]", labels: Any) -> bool:
    """Say whether ordering the rows by a column nearly orders them by class."""
    if column.dtype.kind not in "iuf" or column.hasnans or not column.is_unique:
        return False
    changes = np.count_nonzero(np.diff(labels[np.argsort(column.to_numpy())]))
    by_chance = len(labels) * (1 - np.sum((np.bincount(labels) / len(labels)) ** 2))
    return bool(changes < 0.25 * by_chance)


def _is_id(column: "pd.Series[Any]") -> bool:
    """Say whether a column is called an ID, or counts in equal steps, with gaps."""
    if is_named_as_id(str(column.name)):
        return True
    gaps = np.diff(np.sort(column.to_numpy(float)))
    if gaps.min() == 0:
        return False
    steps = gaps / gaps.min()
    return bool(np.median(steps) <= 3 and np.allclose(steps, steps.round(), 1e-3))


def _reaches_classifier(work: Workflow, rows: pd.DataFrame, position: int) -> bool:
    """Say whether a column gets past the steps of a Pipeline, which may drop it."""
    if rows.shape[1] == 1:
        return True
    changed = rows.copy()
    changed.isetitem(position, rows.iloc[::-1, position].array)
    is_named = isinstance(work.X_train, pd.DataFrame)
    one, other = (
        as_table(work.transform(table if is_named else table.to_numpy()))
        for table in (rows, changed)
    )
    return not one.equals(other)
