"""Fast case: on a grid, the score of an SVM is a single matrix product.

The RBF kernel splits into a factor for each axis, because
``exp(-gamma * (dx**2 + dy**2)) == exp(-gamma * dx**2) * exp(-gamma * dy**2)``.
"""

import copy
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.sparse import issparse
from scipy.spatial.distance import cdist
from sklearn.svm import SVC, NuSVC

from .._inputs import Model
from .features import Floats
from .plane import Plane, ScaledGrid

SVMS = (SVC, NuSVC)
# Relative to the size of its terms, a score this near zero could have either sign.
ROUNDING = 1e-11


def svm_regions(plane: Plane, xs: Floats, ys: Floats) -> NDArray[Any] | None:
    """Give the class that wins most duels at each grid point, as the SVM does."""
    svm, duels = plane.classifier, svm_duels(plane, xs, ys)
    if duels is None or (svm.break_ties and len(svm.classes_) > 2):
        return None
    wins = np.zeros((len(svm.classes_), len(ys), len(xs)), dtype=np.int16)
    unsure = np.zeros(wins.shape[1:], dtype=bool)
    for first, second, score, rounding in duels:
        wins[first] += score > 0
        wins[second] += score <= 0
        unsure |= abs(score) <= rounding
    return np.where(unsure, -1, wins.argmax(axis=0))


def svm_duels(
    plane: Plane, xs: Floats, ys: Floats
) -> Iterator[tuple[int, int, Floats, float]] | None:
    """Give each pair of classes, the score in favour of the first, and its error."""
    svm = plane.classifier
    if type(svm) not in SVMS or svm.kernel not in ("rbf", "linear"):
        return None
    grid = plane.scaled(xs, ys)
    if grid is None or issparse(svm.support_vectors_):
        return None
    gamma = _find_gamma(svm) if svm.kernel == "rbf" else 0.0
    return None if gamma is None else _duels(svm, grid, gamma)


def one_against_one(svm: Model) -> Model:
    """Copy an SVM so that ``decision_function`` gives a score for each pair."""
    return copy.copy(svm).set_params(decision_function_shape="ovo")


def _duels(
    svm: Model, grid: ScaledGrid, gamma: float
) -> Iterator[tuple[int, int, Floats, float]]:
    vectors = svm.support_vectors_
    x, y = vectors[:, grid.axes].T
    others, held = (np.delete(v, grid.axes, axis=-1) for v in (vectors, grid.row))
    largest = max(abs(values).max() for values in (vectors, grid.xs, grid.ys, grid.row))
    if svm.kernel == "rbf":
        across = _bell(gamma * (x[:, None] - grid.xs) ** 2)
        up = _bell(gamma * (y[:, None] - grid.ys) ** 2)
        up *= _bell(gamma * ((others - held) ** 2).sum(axis=1))[:, None]
    for first, second, members, weights, intercept in _pairs(svm):
        rounding = ROUNDING * (abs(weights).sum() + abs(intercept))
        if svm.kernel == "rbf":
            score = (up[members].T * weights) @ across[members]
        else:
            heights = weights @ y[members] * grid.ys + weights @ others[members] @ held
            score = heights[:, None] + weights @ x[members] * grid.xs
            rounding *= 1 + largest**2
        score += intercept
        yield first, second, score, rounding


def _pairs(svm: Model) -> Iterator[tuple[int, int, NDArray[Any], Floats, float]]:
    """Unpack the support vectors, weights and intercept of each pair of classes."""
    n_classes = len(svm.classes_)
    owner = np.repeat(np.arange(n_classes), svm.n_support_)
    sign = -1 if n_classes == 2 else 1  # A two-class score favours the second.
    for pair, (first, second) in enumerate(combinations(range(n_classes), 2)):
        members = np.flatnonzero((owner == first) | (owner == second))
        rival = np.where(owner[members] == first, second - 1, first)
        weights = sign * svm.dual_coef_[rival, members]
        yield first, second, members, weights, sign * svm.intercept_[pair]


def _bell(exponent: Floats) -> Floats:
    # Tinier numbers change nothing, and multiplying them is very slow.
    return np.exp(-np.minimum(exponent, 100))


def _find_gamma(svm: Model) -> float | None:
    """Find the gamma that reproduces the SVM's own scores, or None if none does.

    With ``gamma="scale"`` the value depends on training rows that we may not have.
    """
    vectors = svm.support_vectors_
    guess = svm.gamma
    if isinstance(guess, str):
        spread = (guess == "scale" and vectors.var()) or 1.0
        guess = 1 / (vectors.shape[1] * spread)
    # Probe beside a few vectors: right on top of one, gamma would hardly matter.
    _, _, members, weights, intercept = next(_pairs(svm))
    probes = vectors[members[:: len(members) // 8 + 1]] + 0.3 / np.sqrt(guess or 1)
    distances = cdist(probes, vectors[members], "sqeuclidean")
    if hasattr(svm, "feature_names_in_"):
        probes = pd.DataFrame(probes, columns=svm.feature_names_in_)
    scores = one_against_one(svm).decision_function(probes)
    scores = -scores if scores.ndim == 1 else scores[:, 0]

    def misfit(log_factor: Floats) -> Floats:
        kernel = _bell(guess * np.exp(log_factor) * distances)
        return np.asarray((kernel @ weights + intercept - scores) / abs(weights).sum())

    log_factor = np.zeros(1)
    if svm.gamma == "scale":
        log_factor = least_squares(misfit, 0, method="lm", xtol=1e-15, ftol=1e-15).x
    is_right = abs(misfit(log_factor)).max() < ROUNDING / 1000
    is_telling = abs(misfit(log_factor + 0.1)).max() > ROUNDING * 1e5
    return float(guess * np.exp(log_factor[0])) if is_right and is_telling else None
