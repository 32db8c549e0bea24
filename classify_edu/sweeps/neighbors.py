"""Every k from one search: the k nearest rows are the start of a longer list."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.neighbors import KNeighborsClassifier

from .._inputs import Model, take_rows

# With more features than this, scikit-learn searches by brute force, not by a tree.
MOST_FEATURES_FOR_TREE = 15
TIE_TOLERANCE = 1e-6


def understands(model: Model, param_name: str) -> bool:
    """Accept a plain majority vote among neighbours, by an ordinary distance."""
    return (
        type(model) is KNeighborsClassifier
        and param_name == "n_neighbors"
        and model.weights == "uniform"
        and model.metric in ("minkowski", "euclidean", "manhattan", "chebyshev")
        and model.p in (1, 2)
        and not model.metric_params
    )


def usable(values: set[int], n_train: int) -> set[int]:
    """Leave out k of half the rows or more, where scikit-learn changes its search."""
    return {k for k in values if k < n_train // 2}


def predictions(
    model: Model, X: Any, y_train: Any, values: list[int]
) -> Iterator[tuple[int, Any]]:
    """Yield each k with the labels that a model fitted with that k would predict."""
    train_codes = np.searchsorted(model.classes_, y_train)
    distances, nearest = model.kneighbors(X, values[-1] + 1)
    is_tied = np.diff(distances, axis=1) <= TIE_TOLERANCE * distances[:, 1:]
    rows = np.arange(len(nearest))
    votes = np.zeros((len(rows), len(model.classes_)), dtype=int)
    n_tied = np.zeros(len(rows), dtype=int)

    for k in range(1, values[-1] + 1):
        votes[rows, train_codes[nearest[:, k - 1]]] += 1
        # How many of the k voters are just as far away as the first row left out.
        n_tied = (n_tied + 1) * is_tied[:, k - 1]
        if k not in values:
            continue
        winners = votes.argmax(axis=1)
        # A search for k rows might have picked others in their place, and each
        # replacement could cut the winner's lead by two.
        tied = np.flatnonzero(n_tied)
        top_two = np.sort(votes[tied], axis=1)[:, -2:]
        doubtful = tied[top_two[:, -1] - top_two[:, 0] <= 2 * n_tied[tied]]
        if len(doubtful):
            # Brute force rounds differently for a few rows than for all of them.
            asked = doubtful if _searches_a_tree(model, X) else rows
            voters = model.kneighbors(take_rows(X, asked), k, return_distance=False)
            recount = np.zeros_like(votes[asked])
            np.add.at(recount, (rows[: len(asked), np.newaxis], train_codes[voters]), 1)
            winners[asked] = recount.argmax(axis=1)
        yield k, model.classes_[winners]


def _searches_a_tree(model: Model, X: Any) -> bool:
    """Tell whether each row's neighbours are found without regard to other rows."""
    is_narrow = model.n_features_in_ <= MOST_FEATURES_FOR_TREE
    return model.algorithm != "brute" and is_narrow and not issparse(X)
