"""Fast case: predict a coarse grid, then look closely only where the class changes.

A cell whose four corners agree is filled with their class. For a linear model that
is always right, since its regions are convex. Other models can hide a speck inside
such a cell, so a random sample of the filled points is checked at the end.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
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
# If 0.15% of a grid were wrong, a sample this large would show it 999 times in 1,000.
SAMPLE = 4600


def follow_borders(plane: Plane, xs: Floats, ys: Floats) -> NDArray[Any] | None:
    """Give the predicted class at each grid point, asking about few of them."""
    if type(plane.classifier) not in MODELS or len(xs) < 2 * COARSE_CELLS:
        return None
    if np.ndim(plane.classifier.classes_[0]):  # Several labels for each row.
        return None
    step = 2 ** int(np.log2(len(xs) / COARSE_CELLS))
    survey = _Survey(plane, xs, ys, step)
    while True:
        survey.sketch(step)
        if step == 1 or survey.passes_spot_check():
            return survey.codes[: len(ys), : len(xs)]
        step //= 2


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
        self.random = np.random.default_rng(0)
        j, i = (
            np.rint((along - values[0]) / (values[1] - values[0])).astype(int)
            for along, values in zip(plane.points.T, (xs, ys), strict=True)
        )
        self.ask(np.unique(i * self.size + j))

    def ask(self, places: NDArray[Any]) -> NDArray[Any]:
        """Predict at flat positions in the grid. Return those we had guessed wrong."""
        places = places[~self.asked.take(places)]
        if not len(places):
            return places
        i, j = np.divmod(places, self.size)
        labels = self.plane.ask(self.xs[j], self.ys[i])
        codes = np.searchsorted(self.plane.classifier.classes_, labels)
        wrong = places[codes != self.codes[i, j]]
        self.codes[i, j], self.asked[i, j] = codes, True
        return wrong

    def sketch(self, step: int) -> None:
        """Predict every ``step``-th point, then halve the cells that a border cuts."""
        wanted = np.zeros_like(self.asked)
        wanted[::step, ::step] = True
        self.ask(np.flatnonzero(wanted))
        while step > 1:
            corners = self.codes[::step, ::step]
            step //= 2
            guess = corners.repeat(2, axis=0).repeat(2, axis=1)[:-1, :-1]
            level = np.s_[::step, ::step]
            np.copyto(self.codes[level], guess, where=~self.asked[level])
            across, up = corners[:, :-1] != corners[:, 1:], corners[:-1] != corners[1:]
            wanted[level][::2, 1::2] = across
            wanted[level][1::2, ::2] = up
            wanted[level][1::2, 1::2] = across[:-1] | across[1:] | up[:, :-1]
            self.ask(np.flatnonzero(wanted))
        self.trace()

    def trace(self) -> None:
        """Follow every border until the points on both sides have been predicted."""
        codes, on_border = self.codes, np.zeros_like(self.asked)
        across, up = codes[:, :-1] != codes[:, 1:], codes[:-1] != codes[1:]
        on_border[:, :-1] |= across
        on_border[:, 1:] |= across
        on_border[:-1] |= up
        on_border[1:] |= up
        wrong, reach = self.ask(np.flatnonzero(on_border)), 1
        while len(wrong):
            # Each call to the model has a fixed cost, so take longer strides at the end.
            reach = int(np.clip(np.sqrt(200 / len(wrong)), 1, 8))
            near = np.arange(-reach, reach + 1)
            around = wrong[:, None] + (near[:, None] * self.size + near).ravel()
            wrong = self.ask(np.unique(around.clip(0, codes.size - 1)))

    def passes_spot_check(self) -> bool:
        """Say whether a random sample of the grid was guessed without a mistake."""
        places = self.random.integers(self.codes.size, size=SAMPLE)
        return not len(self.ask(np.sort(places)))
