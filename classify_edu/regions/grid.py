"""The class that a model predicts at each point of a grid."""

from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._inputs import Model
from .._labels import ArrayLike
from .borders import follow_borders
from .features import Floats
from .plane import Plane
from .svm import svm_regions
from .trees import tree_regions

RESOLUTION = 512
MAX_RESOLUTION = 2048
# Each returns positions in ``classes_``, with -1 where only the model can decide,
# or None for a model that it does not understand.
FAST_CASES = (tree_regions, svm_regions, follow_borders)


class Regions(NamedTuple):
    """A grid of predictions: ``labels[i, j]`` belongs to ``(xs[j], ys[i])``."""

    xs: Floats
    ys: Floats
    labels: NDArray[Any]


def decision_regions(
    model: Model,
    X: ArrayLike,
    *,
    features: Any = None,
    resolution: int = RESOLUTION,
    exact: bool = False,
) -> Regions:
    """Find the class that a fitted model predicts at each point of a grid.

    The grid reaches 5% of each feature's range beyond the data, or stops short of
    zero for a step such as a logarithm. The answer equals ``predict`` everywhere
    for linear models, trees and forests. For other models, such as nearest
    neighbours, up to 0.15% of the grid may differ, but never at the grid point
    nearest to a row of ``X``. That share is checked on a random sample of the grid,
    and a model that is too ragged to pass is asked about every point. A sample can
    be unlucky: where you need certainty, pass ``exact=True``.

    Parameters
    ----------
    model : classifier
        A fitted classifier, Pipeline or search.
    X : array-like of shape (n_samples, n_features)
        Rows with all of the model's features. They set the extent of the grid.
    features : pair of str or int, optional
        The names or positions of the horizontal and the vertical feature. Needed
        when there are more than two. The others are held at their median, or at
        their most frequent value if they are not numbers.
    resolution : int, default=512
        The number of grid points along each axis, from 2 to 2,048.
    exact : bool, default=False
        Call ``predict`` on every grid point, however long that takes.

    Returns
    -------
    xs : numpy.ndarray of shape (resolution,)
        The values of the horizontal feature, in increasing order.
    ys : numpy.ndarray of shape (resolution,)
        The values of the vertical feature, in increasing order.
    labels : numpy.ndarray of shape (resolution, resolution)
        ``labels[i, j]`` is the predicted label at ``(xs[j], ys[i])``. The three
        arrays come as a named tuple.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X = [[0, 0], [0, 10], [10, 0], [10, 10]]
    >>> tree = DecisionTreeClassifier().fit(X, ["west", "west", "east", "east"])
    >>> regions = ce.decision_regions(tree, X, resolution=2)
    >>> regions.xs.tolist()
    [-0.5, 10.5]
    >>> regions.labels.tolist()
    [['west', 'east'], ['west', 'east']]
    """
    if not isinstance(resolution, Integral) or not 2 <= resolution <= MAX_RESOLUTION:
        raise ValueError(
            f"resolution is {resolution!r}, but it counts the grid points along each "
            f"axis: a whole number from 2 to {MAX_RESOLUTION:,}. Try resolution=512."
        )
    plane = two_feature_plane(model, X, features)
    xs, ys = plane.grid(resolution)
    codes = None if exact else _try_fast_cases(plane, xs, ys)
    if codes is None:
        return Regions(xs, ys, plane.ask_grid(xs, ys))
    return Regions(xs, ys, plane.classifier.classes_.take(codes))


def two_feature_plane(model: Model, X: ArrayLike, features: Any) -> Plane:
    """Set up the plane, refusing a single feature."""
    plane = Plane(model, X, features)
    if len(plane.axes) < 2:
        raise ValueError(
            "Regions need two features, one for each axis, but only one was given. "
            "Fit the model on two or more columns, and name two in features=[...]."
        )
    return plane


def predict_grid(
    plane: Plane, xs: Floats, ys: Floats
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return some classes, and which of them is predicted at each grid point."""
    codes = _try_fast_cases(plane, xs, ys)
    if codes is not None:
        return plane.classifier.classes_, codes
    codes, classes = pd.factorize(plane.ask_grid(xs, ys).ravel())
    return np.asarray(classes), codes.reshape(len(ys), len(xs))


def _try_fast_cases(plane: Plane, xs: Floats, ys: Floats) -> NDArray[Any] | None:
    for fast_case in FAST_CASES:
        codes = fast_case(plane, xs, ys)
        if codes is not None:
            i, j = np.divmod(np.flatnonzero(codes < 0), len(xs))
            if len(i):
                labels = plane.ask(xs[j], ys[i])
                codes[i, j] = np.searchsorted(plane.classifier.classes_, labels)
            return codes
    return None
