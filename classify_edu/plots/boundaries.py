"""A model's regions, with the points on top and its mistakes ringed."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from .._inputs import Model, check_same_length
from .._labels import ArrayLike, ClassNames, Label, as_labels, positive_class
from .._messages import check_choice, listing
from ..regions.features import Floats, feature_name
from ..regions.grid import RESOLUTION, predict_grid, two_feature_plane
from ..regions.plane import Plane
from .canvas import add_legend, check_axes, ink
from .classes import class_keys, draw_points, key, name_axes, outline, plane_axes
from .colors import Colors, class_styles
from .shading import (
    draw_borders,
    draw_margins,
    draw_regions,
    draw_shades,
    find_shades,
    support_rows,
)


def plot_decision_boundary(
    model: Model,
    X: ArrayLike,
    y: ArrayLike,
    *,
    features: Any = None,
    shade: str = "class",
    pos_label: Label = None,
    colors: Colors = None,
    class_names: ClassNames = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw where a fitted model predicts each class, and ring its mistakes.

    The regions are those of :func:`decision_regions`. A model of more than two
    features is shown as a slice. A caption then says what is held fixed, and how
    many points lie in a region other than the class that the model gives them. The
    rings always mark the mistakes of the whole model.

    Parameters
    ----------
    model : classifier
        A fitted classifier, Pipeline or search, with up to 100 classes.
    X : array-like of shape (n_samples, n_features)
        The rows to draw, with all of the model's features.
    y : array-like of shape (n_samples,)
        Their true classes.
    features : pair of str or int, optional
        The names or positions of the horizontal and the vertical feature. Needed
        when there are more than two. The others are held at their median, or at
        their most frequent value if they are not numbers.
    shade : {"class", "probability", "score"}, default="class"
        Fill each region evenly, or shade it by ``predict_proba`` or by
        ``decision_function``. For an SVM, ``"score"`` adds the margins and marks
        the support vectors among the rows of ``X``. With more than two classes the
        shade is the highest probability, or the best score's lead over the next,
        unless you name a ``pos_label``. Most models are shaded on a grid half as
        fine as that of the boundary.
    pos_label : label, optional
        The class whose probability or score is shaded. With two classes the default
        is the second of ``model.classes_``. The colour bar names it.
    colors, class_names : dict or list, optional
        The colour and the name of each class, as in :func:`plot_classes`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new figure. The regions fill any wider
        limits that are already set. To zoom in, set the limits afterwards.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> X, y = ce.load_banknotes(return_X_y=True)
    >>> X = X[["Top", "Bottom"]]
    >>> model = KNeighborsClassifier(n_neighbors=5).fit(X, y)
    >>> ax = ce.plot_decision_boundary(model, X, y)
    >>> ax.get_xlabel(), ax.get_ylabel()
    ('Top', 'Bottom')
    """
    check_choice("shade", shade, ["class", "probability", "score"])
    check_axes(ax)
    plane, labels = two_feature_plane(model, X, features), as_labels(y)
    check_same_length(X=plane.table, y=labels)
    predicted = plane.call("predict", plane.accepted(plane.table))
    known = _known_classes(model, predicted, labels)
    styles = class_styles(labels, known, colors=colors, class_names=class_names)
    if pos_label is not None:
        pos_label = positive_class(known, pos_label, "the model")
    xs, ys = _grid(plane, ax)
    shades = None if shade == "class" else find_shades(plane, xs, ys, shade)
    classes, codes = predict_grid(plane, xs, ys)
    if not set(classes.tolist()) <= set(styles):  # A model with no ``classes_``.
        known = pd.concat([known, pd.Series(classes)])
        styles = class_styles(labels, known, colors=colors, class_names=class_names)
    caption = _slice_caption(plane, predicted) if plane.fixed else ""

    ax = plane_axes(ax, styles)
    ax.set(xlim=(xs[0], xs[-1]), ylim=(ys[0], ys[-1]))
    entries, border = class_keys(styles), draw_borders(ax, xs, ys, codes)
    if shades is None:
        draw_regions(ax, xs, ys, codes, [styles[label] for label in classes.tolist()])
    else:
        in_order = {label: styles[label] for label in known.tolist()}
        draw_shades(ax, shades, in_order, pos_label)
        entries += draw_margins(ax, plane, shades, border, classes.take(codes))
    area = draw_points(ax, plane.points, labels, styles)
    if shade == "score" and len(support := support_rows(plane)):
        outline(ax, plane.points[support], area, "s").set(alpha=0.5, gid="support")
        entries.append((key("s", edge="grey"), "support vector"))
    wrong = predicted != labels.to_numpy()
    if wrong.any():
        outline(ax, plane.points[wrong], area).set_gid("mistakes")
        count = f"misclassified ({wrong.sum():,} of {len(wrong):,})"
        entries.append((key("o", edge=ink()), count))
    name_axes(ax, plane.table, plane.axes)
    add_legend(ax, entries, caption=caption, extend=True)
    return ax


def _known_classes(
    model: Model, predicted: ArrayLike, labels: "pd.Series[Any]"
) -> "pd.Series[Any]":
    """List the model's classes, and refuse labels that have nothing in common."""
    known = as_labels(getattr(model, "classes_", predicted), "The model's output")
    if hasattr(model, "classes_") and not set(known) & set(labels.unique()):
        raise ValueError(
            f"The model predicts {listing(known)}, but y has "
            f"{listing(labels.unique())}, so every point would count as a mistake. "
            "Pass the same kind of labels that the model was fitted on."
        )
    return known


def _grid(plane: Plane, ax: Axes | None) -> list[Floats]:
    """Span the data, and any wider limits that the user has set."""
    grid = plane.grid(RESOLUTION)
    if ax is not None:
        is_free = ax.get_autoscalex_on(), ax.get_autoscaley_on()
        for axis, limits in enumerate([ax.get_xlim(), ax.get_ylim()]):
            if not is_free[axis]:
                along = plane.points[:, axis]
                fits = min(limits) < along.min() and along.max() < max(limits)
                ends = [*limits] if fits else [*limits, *grid[axis][[0, -1]]]
                grid[axis] = np.linspace(min(ends), max(ends), RESOLUTION)
    return grid


def _slice_caption(plane: Plane, predicted: ArrayLike) -> str:
    """Say what a slice holds fixed, and how many points it misrepresents."""
    if len(plane.fixed) <= 4:
        held = ", ".join(
            f"{feature_name(plane.table, position)} = "
            + (f"{value:g}" if isinstance(value, float) else str(value))
            for position, value in plane.fixed.items()
        )
    else:
        are_numbers = all(isinstance(value, float) for value in plane.fixed.values())
        typical = "medians" if are_numbers else "medians or most frequent values"
        held = f"the other {len(plane.fixed):,} features at their {typical}"
    misplaced = np.count_nonzero(plane.ask(*plane.points.T) != predicted)
    return (
        f"A slice with {held}. Here {misplaced:,} of {len(predicted):,} points "
        f"{'lies' if misplaced == 1 else 'lie'} in a region other than the class "
        "that the full model predicts."
    )
