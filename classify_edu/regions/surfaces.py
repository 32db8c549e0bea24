"""How sure a model is across the grid: its probabilities and its scores."""

from itertools import combinations

import numpy as np

from .features import Floats
from .plane import Plane
from .svm import SVMS, one_against_one, svm_duels
from .trees import tree_probabilities

# A model with no fast case is asked about every other point. Borders are unaffected.
STRIDE = 2


def probabilities(plane: Plane, xs: Floats, ys: Floats) -> Floats:
    """Give each class's probability along the last axis, maybe on a coarser grid."""
    painted = tree_probabilities(plane, xs, ys)
    if painted is not None:
        return painted
    return plane.ask_grid(xs[::STRIDE], ys[::STRIDE], "predict_proba")


def leads(plane: Plane, xs: Floats, ys: Floats) -> Floats:
    """Give each class's lead in score over its strongest rival, in the same layout.

    With two classes, the lead of the second is the model's ``decision_function``.
    """
    n_classes = len(plane.classifier.classes_)
    duels = svm_duels(plane, xs, ys)
    if duels is None:
        xs, ys = xs[::STRIDE], ys[::STRIDE]
        if n_classes == 2 or not isinstance(plane.classifier, SVMS):
            scores = plane.ask_grid(xs, ys, "decision_function")
            if n_classes == 2:
                return np.dstack([-scores, scores])
            runner_up, best = np.dsplit(np.sort(scores)[..., -2:], 2)
            return np.asarray(scores - np.where(scores == best, runner_up, best))
        rows = plane.transform(plane.rows(*(v.ravel() for v in np.meshgrid(xs, ys))))
        scores = one_against_one(plane.classifier).decision_function(rows)
        pairs = zip(combinations(range(n_classes), 2), scores.T, strict=True)
        duels = ((*pair, score.reshape(len(ys), -1), 0.0) for pair, score in pairs)
    lead = np.full((n_classes, len(ys), len(xs)), np.inf)
    for first, second, score, _ in duels:
        lead[first] = np.minimum(lead[first], score)
        lead[second] = np.minimum(lead[second], -score)
    return np.moveaxis(lead, 0, -1)
