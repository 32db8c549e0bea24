"""Fast case: predict a coarse grid, then look closely only where the class changes.

A cell whose four corners agree is filled with their class. For a linear model that
is always right, since its regions are convex. Other models can hide a speck inside
such a cell, so a random sample of the grid is checked against the model at the end.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter
from sklearn import discriminant_analysis, linear_model, naive_bayes, neighbors, svm
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.neural_network import MLPClassifier

from .._inputs import Model, Rows
from ..perceptron import ScratchPerceptron
from .features import Floats
from .plane import Plane

Mask: TypeAlias = NDArray[np.bool_]

# Not trees, nor anything built from them: their slivers slip between the corners.
MODELS = (
    discriminant_analysis.LinearDiscriminantAnalysis,
    discriminant_analysis.QuadraticDiscriminantAnalysis,
    GaussianProcessClassifier,
    linear_model.LogisticRegression,
    linear_model.LogisticRegressionCV,
    linear_model.Perceptron,
    linear_model.RidgeClassifier,
    linear_model.SGDClassifier,
    MLPClassifier,
    naive_bayes.GaussianNB,
    neighbors.KNeighborsClassifier,
    ScratchPerceptron,
    svm.LinearSVC,
    svm.NuSVC,
    svm.SVC,
)
COARSE_CELLS = 32
MIN_SIZE = 256  # A smaller grid is quick enough to predict in full.
# A lead of one vote tends to last for this share of the gap between training rows.
STEADY_PER_VOTE = 0.1
# The size of the sample so far, and the mistakes that it may hold. A grid that is
# 0.15% wrong would pass each of these checks less than once in a hundred tries.
CHECKS = ((3100, 0), (6200, 2), (9400, 5), (18_600, 15))


def follow_borders(plane: Plane, xs: Floats, ys: Floats) -> NDArray[Any] | None:
    """Give the predicted class at each grid point, asking about few of them."""
    model, size = plane.classifier, len(xs)
    if type(model) not in MODELS or size < MIN_SIZE:
        return None
    if np.ndim(model.classes_[0]):  # Several labels for each row.
        return None
    # Three linear SVMs that vote can leave a thin wedge, and "linear" promises exact.
    if getattr(model, "kernel", None) == "linear" and len(model.classes_) > 2:
        return None
    survey = _Survey(plane, xs, ys, step=2 ** int(np.log2(size / COARSE_CELLS)))
    if not survey.passes_checks():
        survey.spread(survey.ask(survey.lattice(2)))
        if not survey.passes_checks():
            survey.codes[~survey.asked] = -1
    return survey.codes[:size, :size]


class _Survey:
    """A grid of classes, some of them asked of the model and the rest guessed."""

    def __init__(self, plane: Plane, xs: Floats, ys: Floats, step: int) -> None:
        self.plane = plane
        # Repeat the last values, so that the grid divides into whole cells.
        extra = -(len(xs) - 1) % step
        self.xs, self.ys = (np.pad(v, (0, extra), mode="edge") for v in (xs, ys))
        self.size = len(self.xs)
        self.codes = np.zeros((self.size, self.size), dtype=np.int16)
        self.asked = np.zeros(self.codes.shape, dtype=bool)
        # Over how many grid steps a vote of neighbours is likely to stay the same.
        self.steady = np.full(self.codes.shape, np.inf, dtype=np.float32)
        self.random = np.random.default_rng(0)

        wanted = self.lattice(step)
        x, y = plane.points.T
        self.data_places = _nearest(ys, y), _nearest(xs, x)
        wanted[self.data_places] = True
        self.ask(wanted)
        while step > 1:
            step //= 2
            self.halve_cells(step)
        self.trace_borders()

    def lattice(self, step: int) -> Mask:
        """Select every ``step``-th point along both axes."""
        wanted = np.zeros_like(self.asked)
        wanted[::step, ::step] = True
        return wanted

    def ask(self, wanted: Mask) -> Rows:
        """Predict the wanted points. Return the flat positions of wrong guesses."""
        places = np.flatnonzero(wanted & ~self.asked)
        if not len(places):
            return places
        i, j = np.divmod(places, self.size)
        x, y, model = self.xs[j], self.ys[i], self.plane.classifier
        if _counts_votes(model):
            shares = self.plane.ask(x, y, "predict_proba")
            codes = shares.argmax(axis=1)
            runner_up, best = np.sort(shares)[:, -2:].T
            lead = (best - runner_up) * model.n_neighbors
            row_spacing = self.size / np.sqrt(model.n_samples_fit_)
            steady = STEADY_PER_VOTE * lead * row_spacing
            self.steady.put(places, np.where(runner_up > 0, steady, np.inf))
        else:
            codes = np.searchsorted(model.classes_, self.plane.ask(x, y))
        mistakes: Rows = places[codes != self.codes.take(places)]
        self.codes.put(places, codes)
        self.asked.put(places, True)
        return mistakes

    def halve_cells(self, step: int) -> None:
        """Fill in every ``step``-th point. Ask where the corners around it differ."""
        level = np.s_[::step, ::step]
        corners = self.codes[:: 2 * step, :: 2 * step]
        guess = corners.repeat(2, axis=1).repeat(2, axis=0)[:-1, :-1]
        np.copyto(self.codes[level], guess, where=~self.asked[level])
        across, up = corners[:, :-1] != corners[:, 1:], corners[:-1] != corners[1:]
        wanted = np.zeros_like(self.asked)
        wanted[level][::2, 1::2] = across
        wanted[level][1::2, ::2] = up
        wanted[level][1::2, 1::2] = across[:-1] | across[1:] | up[:, :-1]
        if step > 1:
            # A speck may hide beside a close vote, or a row that differs from its cell.
            in_doubt = self.steady[level] < step
            i, j = self.data_places
            is_odd = self.codes[i, j] != guess[i // step, j // step]
            in_doubt[i[is_odd] // step, j[is_odd] // step] = True
            wanted[level] |= maximum_filter(in_doubt, size=3)
        self.ask(wanted)

    def trace_borders(self) -> None:
        """Make sure that the points on both sides of every border were predicted."""
        flat, on_border = self.codes.ravel(), np.zeros(self.codes.size, dtype=bool)
        for gap in (1, self.size):
            differs = flat[:-gap] != flat[gap:]
            on_border[:-gap] |= differs
            on_border[gap:] |= differs
        self.spread(self.ask(on_border.reshape(self.codes.shape)))

    def passes_checks(self) -> bool:
        """Compare a growing random sample with the model, and mend what it finds."""
        mistakes, n_checked = np.array([], dtype=np.intp), 0
        for sample_size, n_allowed in CHECKS:
            wanted = np.zeros_like(self.asked)
            sample = self.random.integers(wanted.size, size=sample_size - n_checked)
            wanted.put(sample, True)
            mistakes, n_checked = np.r_[mistakes, self.ask(wanted)], sample_size
            if len(mistakes) <= n_allowed:
                break
        self.spread(mistakes)
        return len(mistakes) <= n_allowed

    def spread(self, mistakes: Rows) -> None:
        """Predict around each wrong guess, and so on until no more turn up."""
        while len(mistakes):
            # Each call to the model has a fixed cost, so a few mistakes get a wide net.
            reach = int(np.clip(np.sqrt(300 / len(mistakes)), 1, 8))
            near = np.arange(-reach, reach + 1)
            around = mistakes[:, None] + (near[:, None] * self.size + near).ravel()
            wanted = np.zeros_like(self.asked)
            wanted.put(around, True, mode="clip")
            mistakes = self.ask(wanted)


def _counts_votes(model: Model) -> bool:
    """Say whether neighbours vote equally, so that we can see how close a vote was."""
    return (
        type(model) is neighbors.KNeighborsClassifier
        and model.weights == "uniform"
        and len(model.classes_) > 1
    )


def _nearest(grid: Floats, values: Floats) -> Rows:
    return np.searchsorted((grid[:-1] + grid[1:]) / 2, values)
