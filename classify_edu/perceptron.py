"""The perceptron, written out so that you can read how it learns."""

from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ._labels import ArrayLike
from ._messages import check_count, check_seed, counted, listing, warn


class ScratchPerceptron(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The classical perceptron for two classes, with a record of every update.

    It starts with weights of zero and visits the rows one by one. When a row is on
    the wrong side of the boundary, or on it, the row is added to the weights (for
    the second class) or subtracted from them (for the first). It stops after a
    pass with no mistake. ``history_`` lists the updates.

    Without shuffling, it finds the same weights as scikit-learn's
    ``Perceptron(shuffle=False, tol=None)`` given the same ``max_iter``. Use that
    one for large data: this one is a Python loop, written to be read.

    Parameters
    ----------
    learning_rate : float, default=1.0
        The size of each update. It scales the weights and, rounding aside, leaves
        the boundary where it is.
    max_iter : int, default=100
        The most passes to make over the rows.
    fit_intercept : bool, default=True
        If False, the boundary must go through the origin.
    shuffle : bool, default=False
        Visit the rows in a new random order in each pass.
    random_state : int, numpy.random.RandomState or None, default=None
        The seed for shuffling.

    Attributes
    ----------
    classes_ : numpy.ndarray of shape (2,)
        The labels, sorted. A positive score means ``classes_[1]``.
    coef_ : numpy.ndarray of shape (1, n_features)
        The weights.
    intercept_ : numpy.ndarray of shape (1,)
        The number added to every score.
    converged_ : bool
        Whether every training row ended on its own side. If not, ``fit`` warns.
    n_iter_ : int
        The number of passes made.

    Examples
    --------
    >>> import classify_edu as ce
    >>> model = ce.ScratchPerceptron().fit([[2, 0], [0, 1]], ["yes", "no"])
    >>> model.history_
            epoch  row  weight_0  weight_1  intercept
    update
    1           1    0       2.0       0.0        1.0
    2           1    1       2.0      -1.0        0.0
    >>> model.converged_, model.predict([[3, 1]]).tolist()
    (True, ['yes'])
    """

    classes_: NDArray[Any]

    def __init__(
        self,
        *,
        learning_rate: float = 1.0,
        max_iter: int = 100,
        fit_intercept: bool = True,
        shuffle: bool = False,
        random_state: Any = None,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.fit_intercept = fit_intercept
        self.shuffle = shuffle
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn the weights from the rows ``X`` and their labels ``y``."""
        X, y = self._check_inputs(X, y)
        random = check_random_state(self.random_state)
        signs = np.where(y == self.classes_[1], 1.0, -1.0)
        # The intercept is one more weight, for a feature that is always 1.
        X = np.column_stack([X, np.full(len(X), float(self.fit_intercept))])
        steps = self.learning_rate * signs[:, np.newaxis] * X

        weights = np.zeros(X.shape[1])
        updates: list[tuple[int, int]] = []
        for epoch in range(1, self.max_iter + 1):
            n_before = len(updates)
            for row in random.permutation(len(X)) if self.shuffle else range(len(X)):
                if signs[row] * _dot(X[row], weights) <= 0:  # A mistake.
                    weights += steps[row]
                    updates.append((epoch, row))
            if len(updates) == n_before:
                break

        self.coef_, self.intercept_ = weights[np.newaxis, :-1], weights[-1:]
        self.n_iter_, self._updates, self._steps = epoch, np.array(updates), steps
        n_wrong = int(np.sum(signs * _dot(X, weights) <= 0))
        self.converged_ = n_wrong == 0
        if not self.converged_:
            self._warn_of_mistakes(n_wrong)
        return self

    def decision_function(self, X: ArrayLike) -> NDArray[np.float64]:
        """Return the score of each row: its weighted sum plus the intercept."""
        check_is_fitted(self)
        X = validate_data(self, X, reset=False)
        return np.asarray(X @ self.coef_[0] + self.intercept_[0])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the second class where the score is positive, else the first."""
        is_positive = self.decision_function(X) > 0
        return np.asarray(self.classes_[is_positive.astype(int)])

    @property
    def history_(self) -> pd.DataFrame:
        """A table with one row per update, numbered from 1.

        ``epoch`` is the pass, counted from 1. ``row`` is the position in ``X`` of
        the row that was wrong. ``weight_0``, ``weight_1``, ... and ``intercept``
        are the values after the update.
        """
        check_is_fitted(self)
        epochs, rows = self._updates.T
        history = pd.DataFrame(
            self._steps[rows].cumsum(axis=0) + 0.0,  # Adding zero turns -0.0 into 0.0.
            index=pd.RangeIndex(1, len(rows) + 1, name="update"),
            columns=[*(f"weight_{i}" for i in range(self.n_features_in_)), "intercept"],
        )
        history.insert(0, "epoch", epochs)
        history.insert(1, "row", rows)
        return history

    def _check_inputs(self, X: ArrayLike, y: ArrayLike) -> tuple[Any, Any]:
        """Return ``X`` and ``y`` as arrays, and note the two classes."""
        rate = self.learning_rate
        if not (isinstance(rate, Real) and 0 < rate < np.inf):
            raise ValueError(
                f"learning_rate is {rate!r}, but only a positive step moves the "
                "boundary the right way. Try learning_rate=1.0."
            )
        check_count("max_iter", self.max_iter, example=100)
        check_seed(self.random_state)
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        classes = np.unique(y)
        if len(classes) != 2:
            raise ValueError(
                "Only binary classification is supported: a perceptron separates two "
                f"classes, and y has {counted(len(classes), 'class', 'classes')}, "
                f"{listing(classes)}. Pass the rows of exactly two. For more, use "
                "OneVsRestClassifier(ScratchPerceptron())."
            )
        self.classes_ = classes
        return X, y

    def _warn_of_mistakes(self, n_wrong: int) -> None:
        warn(
            "The perceptron did not converge: after "
            f"{counted(self.n_iter_, 'pass', 'passes')} it still has "
            f"{counted(n_wrong, 'row')} on the boundary or on its wrong side. If a "
            "straight boundary can separate the classes, scale the features or raise "
            "max_iter. If none can, it will never settle: use LogisticRegression().",
            ConvergenceWarning,
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _dot(x: NDArray[np.float64], weights: NDArray[np.float64]) -> Any:
    """Compute ``x @ weights``, adding from left to right as scikit-learn does.

    Another order rounds differently, and a row that lies on the boundary could
    then send the two perceptrons down different paths.
    """
    return np.add.accumulate((x * weights).T)[-1]
