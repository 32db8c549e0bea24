"""Fast case: each leaf of a tree is a rectangle, so paint it and predict nothing."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

from .features import Floats
from .plane import Plane, ScaledGrid

TREES = (DecisionTreeClassifier, ExtraTreeClassifier)
FORESTS = (RandomForestClassifier, ExtraTreesClassifier)
# We add up in another order than the forest does, so it settles closer votes.
ROUNDING = 1e-6


def tree_regions(plane: Plane, xs: Floats, ys: Floats) -> NDArray[Any] | None:
    """Give the likeliest class of a tree or forest at each grid point."""
    leaves = _leaves(plane, xs, ys)
    if leaves is None:
        return None
    boxes, votes = leaves
    codes = np.zeros((len(ys), len(xs)), dtype=np.int32)
    if type(plane.classifier) in TREES:
        winners = votes.argmax(axis=1)
        for (left, right, bottom, top), code in zip(boxes, winners, strict=True):
            codes[bottom:top, left:right] = code
        return codes
    # Whole votes add up exactly, and then a tie goes to the first class.
    rounding = 0 if (votes == votes.round()).all() else ROUNDING
    best = np.full(codes.shape, -1.0)
    for code, total in enumerate(_add_up(boxes, votes, len(xs))):
        codes[total > best] = code
        codes[abs(total - best) < rounding] = -1
        best = np.maximum(best, total)
    return codes


def tree_probabilities(plane: Plane, xs: Floats, ys: Floats) -> Floats | None:
    """Give what ``predict_proba`` would, with the classes along the last axis."""
    leaves = _leaves(plane, xs, ys)
    if leaves is None:
        return None
    totals = np.dstack(list(_add_up(*leaves, len(xs))))
    return np.asarray(totals / totals[0, 0].sum())


def _leaves(plane: Plane, xs: Floats, ys: Floats) -> tuple[NDArray[Any], Floats] | None:
    """List the box of each leaf that meets the grid, and its vote for each class."""
    model = plane.classifier
    if type(model) not in TREES + FORESTS or model.n_outputs_ > 1:
        return None
    grid = plane.scaled(xs, ys)
    if grid is None:
        return None
    trees = [tree.tree_ for tree in getattr(model, "estimators_", [model])]
    nodes, boxes = _descend(trees, grid)
    votes = np.concatenate([tree.value[:, 0] for tree in trees])[nodes]
    return boxes, votes


def _descend(trees: list[Any], grid: ScaledGrid) -> tuple[NDArray[Any], NDArray[Any]]:
    """Walk down all trees at once, cutting each node's box in two for its children.

    A box is ``left, right, bottom, top``, as the limits of a slice of the grid.
    """
    sizes = [tree.node_count for tree in trees]
    roots = np.cumsum(sizes) - sizes
    feature, threshold, lower, upper = (
        np.concatenate([getattr(tree, name) for tree in trees])
        for name in ("feature", "threshold", "children_left", "children_right")
    )
    root_of = np.repeat(roots, sizes)
    # Trees round their input to float32 before they compare it.
    xs, ys, row = (values.astype(np.float32) for values in (grid.xs, grid.ys, grid.row))

    nodes, boxes = roots, np.tile([0, len(xs), 0, len(ys)], (len(trees), 1))
    leaf_nodes, leaf_boxes = [], []
    while len(nodes):
        is_leaf = lower[nodes] < 0
        leaf_nodes.append(nodes[is_leaf])
        leaf_boxes.append(boxes[is_leaf])
        nodes, boxes = nodes[~is_leaf], boxes[~is_leaf]
        # A split on a fixed feature sends the whole box one way: cut at its edge.
        cut = np.where(row[feature[nodes]] <= threshold[nodes], len(xs), 0)
        for axis, values in zip(grid.axes, (xs, ys), strict=True):
            along = feature[nodes] == axis
            cut[along] = np.searchsorted(values, threshold[nodes[along]], side="right")
        each, start = np.arange(len(nodes)), 2 * (feature[nodes] == grid.axes[1])
        cut = cut.clip(boxes[each, start], boxes[each, start + 1])
        below, above = boxes.copy(), boxes
        below[each, start + 1] = above[each, start] = cut
        nodes = np.r_[lower[nodes], upper[nodes]] + np.tile(root_of[nodes], 2)
        boxes = np.r_[below, above]
        seen = (boxes[:, 0] < boxes[:, 1]) & (boxes[:, 2] < boxes[:, 3])
        nodes, boxes = nodes[seen], boxes[seen]
    return np.concatenate(leaf_nodes), np.concatenate(leaf_boxes)


def _add_up(boxes: NDArray[Any], votes: Floats, size: int) -> Iterator[Floats]:
    """Sum the boxes for one class after another.

    Only the four corners of a box are marked. Running totals then fill it in.
    """
    left, right, bottom, top = boxes.T
    rows, columns = np.r_[bottom, top, bottom, top], np.r_[left, right, right, left]
    corners = rows * (size + 1) + columns
    for share in votes.T:
        signed = np.r_[share, share, -share, -share]
        marks = np.bincount(corners, signed, (size + 1) ** 2)
        yield marks.reshape(size + 1, -1).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
