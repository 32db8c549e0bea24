"""Feature tables, models and folds, as the public functions accept them."""

import warnings
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    RandomizedSearchCV,
    StratifiedGroupKFold,
    StratifiedKFold,
    check_cv,
)
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from ._labels import ArrayLike, as_column, as_labels
from ._messages import counted, listing, warn

Model: TypeAlias = Any
Rows: TypeAlias = np.ndarray[Any, np.dtype[np.intp]]

N_FOLDS = 5


def count_rows(data: ArrayLike, name: str = "X") -> int:
    """Count the rows of a list, array, table or sparse matrix."""
    if getattr(data, "shape", ()):
        return int(data.shape[0])
    if isinstance(data, str | dict) or not np.iterable(data):
        raise TypeError(
            f"{name} must have one row per example, but it is a "
            f"{type(data).__name__}. Pass a list, an array or a DataFrame. From a "
            "loaded data set, take its .data and its .target."
        )
    return len(data)  # type: ignore[arg-type]


def check_same_length(**named: ArrayLike) -> None:
    """Refuse arguments whose rows cannot be paired up. ``None`` is skipped."""
    lengths = {k: count_rows(v, k) for k, v in named.items() if v is not None}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{k} has {counted(n, 'row')}" for k, n in lengths.items())
        raise ValueError(
            f"The lengths differ: {found}. Rows are paired by position, so check "
            "that these all come from the same part of your split."
        )


def take_rows(data: ArrayLike, rows: Rows) -> ArrayLike:
    """Pick rows by position, keeping the kind of container and any index."""
    if isinstance(data, pd.DataFrame | pd.Series | pd.Index):
        return data.take(rows)
    if isinstance(data, list | tuple | range):
        return [data[row] for row in rows.tolist()]
    if isinstance(data, np.ndarray) and data.flags.c_contiguous:
        return data.take(rows, axis=0)  # Several times quicker than data[rows].
    return data.tocsr()[rows] if hasattr(data, "tocsr") else data[rows]


def check_classifier(model: Model, *, fitted: bool, name: str = "model") -> None:
    """Refuse anything but a classifier, and an unfitted one if ``fitted``."""
    if isinstance(model, type):
        raise TypeError(
            f"{name} is the class {model.__name__} itself. Add brackets to make a "
            f"model from it: {model.__name__}()."
        )
    kind = type(model).__name__
    if not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise TypeError(
            f"{name} must be a classifier, with fit and predict methods, but it is a "
            f"{kind}. Check the order of the arguments; a Pipeline must end in a "
            "classifier."
        )
    is_sklearn = hasattr(model, "__sklearn_tags__")
    if is_sklearn and is_regressor(model):
        raise TypeError(
            f"{name} is a regressor ({kind}): it predicts numbers, not classes. Use a "
            "classifier, such as LogisticRegression() or DecisionTreeClassifier()."
        )
    if fitted and is_sklearn:
        try:
            check_is_fitted(model)
        except NotFittedError:
            raise ValueError(
                f"{name} ({kind}) has not been fitted, so it cannot predict yet. "
                "Call model.fit(X_train, y_train) first."
            ) from None


def label_columns(y: ArrayLike) -> "list[pd.Series[Any]]":
    """Return the one column of ordinary labels, or each column of a multilabel y."""
    if hasattr(y, "toarray"):
        y = y.toarray()
    is_list = isinstance(y, list | tuple)
    shape = (len(y), *np.shape(y[0])) if is_list and y else getattr(y, "shape", ())
    if len(shape) != 2 or shape[1] < 2:
        return [as_labels(y)]
    return [as_labels(column) for _, column in pd.DataFrame(y).items()]


def as_groups(groups: ArrayLike) -> "pd.Series[Any]":
    """Return the group of each row, refusing rows that have none."""
    column = as_column(groups, "groups")
    if column.hasnans:
        raise ValueError(
            f"groups has {counted(column.isna().sum(), 'missing value')}, so those "
            "rows could end up apart from their own group. Fill them in, or drop them."
        )
    return column


def make_folds(
    cv: Any, X: ArrayLike, y: ArrayLike, groups: ArrayLike = None
) -> list[tuple[Rows, Rows]]:
    """List the training and validation rows of each fold.

    ``cv=None`` shuffles, because tables often come sorted. Anything else means
    what it does in scikit-learn.
    """
    check_same_length(X=X, y=y, groups=groups)
    columns = label_columns(y)
    labels = columns[0] if len(columns) == 1 else None
    if groups is not None:
        groups = as_groups(groups)
    splitter = _make_splitter(cv, y, labels is not None, groups)
    with warnings.catch_warnings():
        # These two are given below, in plainer words.
        warnings.filterwarnings("ignore", "The least populated|The groups parameter")
        try:
            pairs = list(splitter.split(X, y, groups))
        except (ValueError, TypeError) as error:
            raise ValueError(
                f"The rows cannot be cut into folds. {str(error).rstrip('.')}. Each "
                "fold needs rows of its own, so ask for fewer, as in cv=3. A splitter "
                "for groups needs groups=..., and one fixed split goes in a list: "
                "cv=[(train_rows, validation_rows)]."
            ) from None
    if not pairs:
        raise ValueError(
            "cv holds no folds. The result of splitter.split(...) can be used only "
            "once, so pass the splitter itself."
        )
    n_rows = len(columns[0])
    folds = [(_positions(a, n_rows), _positions(b, n_rows)) for a, b in pairs]
    _warn_of_leaks(folds, groups, n_rows)
    if labels is not None:
        is_stratified = isinstance(splitter, StratifiedKFold | StratifiedGroupKFold)
        _warn_of_missing_classes(folds, labels, is_stratified)
    return folds


def _make_splitter(cv: Any, y: ArrayLike, can_stratify: bool, groups: ArrayLike) -> Any:
    if cv is None:
        if groups is None:
            kind = StratifiedKFold if can_stratify else KFold
        elif groups.nunique() < N_FOLDS:
            raise ValueError(
                f"groups has {counted(groups.nunique(), 'distinct value')}, too few "
                f"for {N_FOLDS} folds. To hold out one group at a time, pass "
                "cv=LeaveOneGroupOut()."
            )
        else:
            kind = StratifiedGroupKFold if can_stratify else GroupKFold
        return kind(N_FOLDS, shuffle=True, random_state=0)
    if isinstance(cv, type):
        raise TypeError(
            f"cv is the class {cv.__name__} itself. Add brackets to make a splitter "
            f"from it: cv={cv.__name__}()."
        )
    if np.isscalar(cv) and not (isinstance(cv, Integral) and int(cv) >= 2):
        raise ValueError(
            f"cv is {cv!r}, but it counts folds, and it takes two or more to train on "
            "one and validate on another. Try cv=5. For a single split, pass "
            "cv=StratifiedShuffleSplit(1, test_size=0.3, random_state=0)."
        )
    return check_cv(cv, y, classifier=True)


def _positions(side: ArrayLike, n_rows: int) -> Rows:
    """Return one side of a fold as row positions. It may come as a Boolean mask."""
    rows = np.asarray(side)
    if rows.dtype == bool and rows.shape == (n_rows,):
        rows = np.flatnonzero(rows)
    if rows.size == 0:
        raise ValueError(
            "One of the folds has no rows to train on, or none to validate on. Ask for "
            "fewer folds, or check the rows that you passed as cv."
        )
    is_positions = rows.ndim == 1 and rows.dtype.kind in "iu"
    if not (is_positions and -n_rows <= rows.min() and rows.max() < n_rows):
        raise ValueError(
            f"cv must list rows by position, from 0 to {n_rows - 1}, but it holds "
            f"{side!r:.60}. Pass cv=[(train_rows, validation_rows)] with positions in "
            "this X, not the rows themselves or the labels of a table's index."
        )
    return rows


def _warn_of_leaks(
    folds: list[tuple[Rows, Rows]], groups: ArrayLike, n_rows: int
) -> None:
    """Warn if a fold validates on a row, or a group, that it also trains on."""
    owners = np.arange(n_rows) if groups is None else pd.factorize(groups)[0]
    if any(np.bincount(owners[a], minlength=n_rows)[owners[b]].any() for a, b in folds):
        kind, fix = "rows", "Give each fold two sets of rows that do not overlap."
        if groups is not None:
            kind = "groups"
            fix = "Leave cv out, or pass cv=StratifiedGroupKFold()."
        warn(
            f"This cv puts the same {kind} on both sides of a fold, so the validation "
            f"scores may be too good. {fix}"
        )


def _warn_of_missing_classes(
    folds: list[tuple[Rows, Rows]], labels: "pd.Series[Any]", is_stratified: bool
) -> None:
    """Warn if a class is too small for stratified folds, or a fold cannot learn it."""
    codes, classes = pd.factorize(labels)
    is_small = np.bincount(codes) < len(folds)
    trained = [np.bincount(codes[rows], minlength=len(classes)) for rows, _ in folds]
    is_unseen = np.min(trained, axis=0) == 0
    if is_stratified and is_small.any():
        warn(
            f"y has fewer rows of {listing(classes[is_small])} than there are folds "
            f"({len(folds)}), so some folds cannot test for it and the scores are "
            "rough. Ask for fewer folds, as in cv=2, or merge the rare classes."
        )
    elif is_unseen.any():
        warn(
            f"A fold trains on no row of {listing(classes[is_unseen])}, so its model "
            "can never predict it. If the rows are sorted by class, leave cv out for "
            "shuffled, stratified folds. If the class is rare, merge it with another."
        )


def list_steps(model: Model) -> list[Model]:
    """List what a row passes through, opening up Pipelines and fitted searches."""
    if type(model) in (GridSearchCV, RandomizedSearchCV):
        return list_steps(model.best_estimator_)
    if type(model) is FrozenEstimator:
        return list_steps(model.estimator)
    if type(model) is Pipeline:
        return [inner for _, step in model.steps for inner in list_steps(step)]
    return [] if model is None or isinstance(model, str) else [model]
