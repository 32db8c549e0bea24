"""Every k from one search: the k nearest rows are the start of a longer list."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.neighbors import KDTree, KNeighborsClassifier

from .._inputs import Model, Rows, take_rows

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
    model: Model, X_fit: Any, y_fit: Any, X: Any, values: list[int]
) -> Iterator[tuple[int, Any]]:
    """Yield each k with the labels that a model fitted with that k would predict."""
    copy_of: Any = slice(None)
    if _searches_a_tree(model, X_fit):
        # Rounded data repeat themselves, and a tree gives equal rows equal answers.
        _, first, copy_of = np.unique(
            np.asarray(X, dtype=float), axis=0, return_index=True, return_inverse=True
        )
        X, copy_of = take_rows(X, first), copy_of.ravel()
    # Row i of the ballots is the vote of training row i: a 1 under its class.
    ballots = (y_fit[:, np.newaxis] == model.classes_).astype(np.int32)
    distances, nearest = model.kneighbors(X, values[-1] + 1)
    is_tied = np.diff(distances, axis=1) <= TIE_TOLERANCE * distances[:, 1:]
    search_again = _make_search(model, X_fit, X)
    votes = np.zeros((len(nearest), len(model.classes_)), dtype=np.int32)
    # Only the votes of rows that are clearly nearer than the first row left out.
    sure_votes = votes.copy()

    for k in range(1, values[-1] + 1):
        votes += ballots.take(nearest[:, k - 1], axis=0)
        np.copyto(sure_votes, votes, where=~is_tied[:, k - 1, np.newaxis])
        if k not in values:
            continue
        winners = votes.argmax(axis=1)
        # A search for k rows might give the tied places to other rows. That matters
        # only where there are enough such places to wipe out the sure lead.
        tied = np.flatnonzero(is_tied[:, k - 1])
        sure = np.sort(sure_votes.take(tied, axis=0), axis=1)
        doubtful = tied[np.ptp(sure[:, -2:], axis=1) <= k - sure.sum(axis=1)]
        if len(doubtful):
            recount = ballots.take(search_again(doubtful, k).T, axis=0).sum(axis=0)
            winners[doubtful] = recount.argmax(axis=1)
        yield k, model.classes_[winners[copy_of]]


def _searches_a_tree(model: Model, X_fit: Any) -> bool:
    is_narrow = model.n_features_in_ <= MOST_FEATURES_FOR_TREE
    return model.algorithm in ("auto", "kd_tree") and is_narrow and not issparse(X_fit)


def _make_search(model: Model, X_fit: Any, X: Any) -> Callable[[Rows, int], Any]:
    """Return a search for some rows of ``X`` that breaks ties as the model does."""
    if _searches_a_tree(model, X_fit):
        # The tree that the model builds for itself, without its slow input checks.
        tree = KDTree(X_fit, model.leaf_size, metric=model.effective_metric_)
        points = np.asarray(X, dtype=float)
        return lambda rows, k: tree.query(points[rows], k, return_distance=False)
    # Brute force rounds differently for a few rows, so it is asked about them all.
    return lambda rows, k: model.kneighbors(X, k, return_distance=False)[rows]
