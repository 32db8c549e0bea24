"""Feature tables, groups and models, as the public functions accept them."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import is_clusterer, is_outlier_detector, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from ._labels import ArrayLike, as_column, as_labels
from ._messages import check_instance, counted

Model: TypeAlias = Any
Rows: TypeAlias = np.ndarray[Any, np.dtype[np.intp]]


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
    check_instance(name, model, "model")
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
    if is_sklearn and (is_clusterer(model) or is_outlier_detector(model)):
        raise TypeError(
            f"{name} ({kind}) learns without labels, so the groups that it predicts "
            "are not your classes. Use a classifier, such as KNeighborsClassifier()."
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


def list_steps(model: Model) -> list[Model]:
    """List what a row passes through, opening up Pipelines and fitted searches."""
    if type(model) in (GridSearchCV, RandomizedSearchCV):
        return list_steps(model.best_estimator_)
    if type(model) is FrozenEstimator:
        return list_steps(model.estimator)
    if type(model) is Pipeline:
        return [inner for _, step in model.steps for inner in list_steps(step)]
    return [] if model is None or isinstance(model, str) else [model]
