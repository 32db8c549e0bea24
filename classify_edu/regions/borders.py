"""Fast case: predict a coarse grid, then look closely only where the class changes.

A cell whose four corners agree is filled with their class. For a linear model that
is always right, since its regions are convex. Other models can hide a speck inside
such a cell, so a random sample of the grid is checked against the model at the end.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter, minimum_filter
from sklearn import discriminant_analysis, linear_model, naive_bayes, neighbors, svm
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.neural_network import MLPClassifier

from .features import Floats
from .plane import Plane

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
    svm.LinearSVC,
    svm.NuSVC,
    svm.SVC,
)
COARSE_CELLS = 64
# Each round searches farther from the borders (as a share of the grid's side), then
# checks a sample of this size and allows this many mistakes. A grid that is 0.15%
# wrong would pass a round less than once in a hundred tries.
ROUNDS = ((0, 3100, 0), (0.01, 9400, 5), (0.03, 18_600, 15), (1, 18_600, 15))


def follow_borders(plane: Plane, xs: Floats, ys: Floats) -> NDArray[Any] | None:
    """Give the predicted class at each grid point, asking about few of them."""
    model, size = plane.classifier, len(xs)
    if type(model) not in MODELS or size < 4 * COARSE_CELLS:
        return None
    # Three linear SVMs that vote can leave a thin wedge, and "linear" promises exact.
    if getattr(model, "kernel", None) == "linear" and len(model.classes_) > 2:
        return None
    if np.ndim(model.classes_[0]):  # Several labels for each row.
        return None
    survey = _Survey(plane, xs, ys, step=2 ** int(np.log2(size / COARSE_CELLS)))
    random = np.random.default_rng(0)
    for reach, n_checked, n_allowed in ROUNDS:
        if reach:
            survey.comb(round(reach * size))
        sample = random.choice(survey.codes.size, n_checked, replace=False)
        mistakes = survey.ask(np.sort(sample))
        survey.spread(mistakes)
        if len(mistakes) <= n_allowed:
            return survey.codes[:size, :size]
    return np.where(survey.asked, survey.codes, -1)[:size, :size]


class _Survey:
    """A grid of classes, some of them asked of the model and the rest guessed."""

    def __init__(self, plane: Plane, xs: Floats, ys: Floats, step: int) -> None:
        self.plane = plane
        # Repeat the last values, so that the grid divides into whole cells.
        extra = -(len(xs) - 1) % step
        self.xs, self.ys = (np.pad(v, (0, extra), mode="edge") for v in (xs, ys))
        self.size = len(self.xs)
        self.codes = np.zeros((self.size, self.size), dtype=np.int32)
        self.asked = np.zeros(self.codes.shape, dtype=bool)
        wanted = np.zeros_like(self.asked)
        wanted[::step, ::step] = True
        x, y = plane.points.T
        wanted[_nearest(ys, y), _nearest(xs, x)] = True
        self.ask(np.flatnonzero(wanted))
        while step > 1:
            step //= 2
            self.halve_cells(step)
        self.trace_borders()

    def ask(self, places: NDArray[Any]) -> NDArray[Any]:
        """Predict at flat positions in the grid. Return those we had guessed wrong."""
        places = places[~self.asked.take(places)]
        if not len(places):
            return places
        i, j = np.divmod(places, self.size)
        labels = self.plane.ask(self.xs[j], self.ys[i])
        codes = np.searchsorted(self.plane.classifier.classes_, labels)
        mistakes = places[codes != self.codes.take(places)]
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
        self.ask(np.flatnonzero(wanted))

    def trace_borders(self) -> None:
        """Make sure that the points on both sides of every border were predicted."""
        flat, on_border = self.codes.ravel(), np.zeros(self.codes.size, dtype=bool)
        for gap in (1, self.size):
            differs = flat[:-gap] != flat[gap:]
            on_border[:-gap] |= differs
            on_border[gap:] |= differs
        self.spread(self.ask(np.flatnonzero(on_border)))

    def comb(self, reach: int) -> None:
        """Look for specks: predict every second point within ``reach`` of a border."""
        coarse, wanted = self.codes[::2, ::2], np.zeros_like(self.asked)
        wanted[::2, ::2] = maximum_filter(coarse, reach) > minimum_filter(coarse, reach)
        self.spread(self.ask(np.flatnonzero(wanted)))

    def spread(self, mistakes: NDArray[Any]) -> None:
        """Predict around each wrong guess, and so on until no more turn up."""
        while len(mistakes):
            # Each call to the model has a fixed cost, so a few mistakes get a wide net.
            reach = int(np.clip(np.sqrt(200 / len(mistakes)), 1, 8))
            near = np.arange(-reach, reach + 1)
            around = mistakes[:, None] + (near[:, None] * self.size + near).ravel()
            wanted = np.zeros_like(self.asked)
            wanted.put(around, True, mode="clip")
            mistakes = self.ask(np.flatnonzero(wanted))


def _nearest(grid: Floats, values: Floats) -> NDArray[np.intp]:
    return np.searchsorted((grid[:-1] + grid[1:]) / 2, values)
