"""Feature tables, models and folds, as the public functions accept them."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, check_cv
from sklearn.utils.validation import check_is_fitted

from ._labels import ArrayLike, as_column
from ._messages import counted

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


def make_folds(
    cv: Any, X: ArrayLike, y: ArrayLike, groups: ArrayLike = None
) -> list[tuple[Rows, Rows]]:
    """List the training and validation rows of each fold.

    ``cv=None`` shuffles, because tables often come sorted. Anything else means
    what it does in scikit-learn.
    """
    if groups is not None:
        groups = as_column(groups, "groups")
    if cv is None:
        splitter = StratifiedKFold if groups is None else StratifiedGroupKFold
        cv = splitter(N_FOLDS, shuffle=True, random_state=0)
    return list(check_cv(cv, y, classifier=True).split(X, y, groups))
