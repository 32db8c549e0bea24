"""Every size from one ensemble: a small one is the start of a large one."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.ensemble import (
    AdaBoostClassifier,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.utils import check_array

from .._inputs import Model

FORESTS = (RandomForestClassifier, ExtraTreesClassifier)
BOOSTERS = (AdaBoostClassifier, GradientBoostingClassifier)


def understands(model: Model, param_name: str) -> bool:
    """Accept the ensembles whose members do not depend on how many follow them."""
    return type(model) in FORESTS + BOOSTERS and param_name == "n_estimators"


def usable(values: set[int], n_train: int) -> set[int]:
    """Accept every size."""
    return values


def predictions(
    model: Model, X_fit: Any, y_fit: Any, X: Any, values: list[int]
) -> Iterator[tuple[int, Any]]:
    """Yield each size with the labels that an ensemble of that size would predict."""
    if type(model) in FORESTS:
        yield from _grow(model, X, values)
        return
    for size, labels in enumerate(model.staged_predict(X), start=1):
        if size in values:
            yield size, labels
    # Boosting can stop early, and would then stop there for any larger size.
    yield from ((value, labels) for value in values if value > size)


def _grow(forest: Model, X: Any, sizes: list[int]) -> Iterator[tuple[int, Any]]:
    """Add up a forest's probabilities tree by tree, and read them at some sizes."""
    X = check_array(
        X, dtype=np.float32, accept_sparse="csr", ensure_all_finite="allow-nan"
    )
    total = np.zeros((X.shape[0], len(forest.classes_)))
    for size, member in enumerate(forest.estimators_, start=1):
        # The class shares in each row's leaf: predict_proba without its slow checks.
        total += member.tree_.predict(X)
        if size in sizes:
            # Dividing can round two totals to a tie, as it does in the forest itself.
            yield size, forest.classes_[np.argmax(total / size, axis=1)]
