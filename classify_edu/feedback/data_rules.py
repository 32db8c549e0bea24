"""Mistakes that show in the rows themselves. A docstring says what its rule checks."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from scipy.stats import fisher_exact

from .._messages import listing, plain
from .report import Finding
from .workflow import MAX_SCORED, CannotCheckError, Workflow, sample

_SCALE_IN_PIPELINE = (
    "The safe way is to split the raw rows, and then to fit "
    "`make_pipeline(StandardScaler(), model)` to the training rows."
)


def tested_on_training_rows(work: Workflow) -> Finding | None:
    """Look for test rows that the model was trained on."""
    train, test = work.tables
    n_train, n_test = len(train), len(test)
    rows = pd.concat([train, test], ignore_index=True)
    try:
        keys = pd.util.hash_pandas_object(rows, index=False)
    except TypeError:
        raise CannotCheckError(
            "some cells hold lists, which cannot be compared"
        ) from None
    # Rounded or discrete rows coincide by chance, as often as they do within training.
    repeats = int(keys[:n_train].duplicated(keep=False).sum())
    shared = int(keys[n_train:].isin(keys[:n_train]).sum())
    counts = [[shared, n_test - shared], [repeats, n_train - repeats]]
    odds_ratio, chance = fisher_exact(counts, alternative="greater")
    if np.array_equal(keys[:n_train], keys[n_train:]):
        evidence = "The test rows are the training rows."
    elif odds_ratio > 2 and chance < 0.001:
        evidence = (
            f"{shared:,} of the {n_test:,} test rows also occur in the training rows, "
            f"of which only {repeats / n_train:.0%} have a twin among themselves."
        )
    elif _rows_seen(work.steps[-1]) == n_train + n_test:
        evidence = (
            f"The model was fitted to {n_train + n_test:,} rows, which is the training "
            "and the test rows together."
        )
    else:
        return None
    return Finding(
        "tested-on-training-rows",
        f"{evidence} The test score may reward memory.",
        "Split once, with `X_train, X_test, y_train, y_test = ce.stratified_split(X, "
        "y)`, and call `model.fit(X_train, y_train)`. If rows come in sets, such as "
        "visits of a patient, pass `groups=` too.",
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
    for position, (name, column) in enumerate(some.items()):
        if _copies(column, labels):
            what = "is the label in another form: its value alone gives the class"
        elif _sorts(column, labels) and _is_row_number(train.iloc[:, position]):
            what = "looks like a row number, and the rows were in order of class"
        else:
            continue
        if _reaches_classifier(work, some, position):
            is_named = isinstance(work.X_train, pd.DataFrame)
            named, numbered = (
                f"X.drop(columns={name!r})",
                f"np.delete(X, {name}, axis=1)",
            )
            return Finding(
                "target-in-features",
                f"Column {plain(name)!r} {what}. New cases will not come with it.",
                "Unless it really is known before the label is, remove it with "
                f"`X = {named if is_named else numbered}`, then split and fit again.",
            )
    return None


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


def _rows_seen(classifier: Any) -> int | None:
    """Count the rows that a classifier was fitted to, if it keeps a record."""
    if hasattr(classifier, "tree_"):
        return int(classifier.tree_.n_node_samples[0])
    if hasattr(classifier, "shape_fit_"):
        return int(classifier.shape_fit_[0])
    return getattr(classifier, "n_samples_fit_", None)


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


def _copies(column: "pd.Series[Any]", labels: Any) -> bool:
    """Say whether a few values name every class. A real measurement has more."""
    values = pd.factorize(column, use_na_sentinel=False)[0]
    if values.max() + 1 > min(2 * (labels.max() + 1), len(labels) / 5):
        return False
    counts = np.zeros((values.max() + 1, labels.max() + 1))
    np.add.at(counts, (values, labels), 1)
    is_right = counts.argmax(axis=1)[values] == labels
    return bool((np.bincount(labels, is_right) / np.bincount(labels)).min() >= 0.97)


def _sorts(column: "pd.Series[Any]", labels: Any) -> bool:
    """Say whether ordering the rows by a column nearly orders them by class."""
    if column.dtype.kind not in "iuf" or column.hasnans or not column.is_unique:
        return False
    changes = np.count_nonzero(np.diff(labels[np.argsort(column.to_numpy())]))
    by_chance = len(labels) * (1 - np.sum((np.bincount(labels) / len(labels)) ** 2))
    return bool(changes < 0.25 * by_chance)


def _is_row_number(column: "pd.Series[Any]") -> bool:
    """Say whether values count in equal steps, with gaps for the other parts."""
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
    outputs = []
    for table in (rows, changed):
        is_named = isinstance(work.X_train, pd.DataFrame)
        seen = work.transform(table if is_named else table.to_numpy())
        outputs.append(pd.DataFrame(seen.toarray() if issparse(seen) else seen))
    return not outputs[0].equals(outputs[1])
