"""A new point, the neighbours that a model finds for it, and their vote."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Polygon
from sklearn.metrics import pairwise_distances
from sklearn.neighbors import KNeighborsClassifier

from .._inputs import Model, check_classifier, check_same_length
from .._labels import ArrayLike, ClassNames, Label, as_labels
from .._messages import counted, listing
from ..regions.features import Floats, as_table
from ..regions.plane import Plane
from .canvas import add_legend, ink
from .classes import (
    class_keys,
    draw_points,
    key,
    name_axes,
    outline,
    place,
    plane_axes,
    point_area,
)
from .colors import ClassStyle, Colors, class_styles


def plot_neighbors(
    model: Model,
    X_train: ArrayLike,
    y_train: ArrayLike,
    point: ArrayLike,
    *,
    colors: Colors = None,
    class_names: ClassNames = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a new point, its k nearest neighbours and their vote.

    The neighbours are the model's own, found after any scaling and drawn in the
    original units. The shaded patch holds every place that is no farther from the
    point than its last neighbour, so a scaler shows as a stretched circle.

    Parameters
    ----------
    model : classifier
        A fitted ``KNeighborsClassifier``, or a Pipeline or search that ends in one.
    X_train : array-like of shape (n_samples, 1) or (n_samples, 2)
        The rows that the model was fitted on, in the same order. A single feature
        is drawn on a number line.
    y_train : array-like of shape (n_samples,)
        Their classes. There may be up to 100.
    point : array-like, dict or float
        The new point in the original units: a value for each column of ``X_train``,
        in order or by name.
    colors, class_names : dict or list, optional
        The colour and the name of each class, as in :func:`plot_classes`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> X = [[1, 1], [2, 3], [3, 1], [4, 4], [5, 2], [6, 4]]
    >>> y = ["ash", "ash", "ash", "oak", "oak", "oak"]
    >>> model = KNeighborsClassifier(n_neighbors=3).fit(X, y)
    >>> ax = ce.plot_neighbors(model, X, y, [3.8, 2.8])
    >>> ax.get_legend().get_title().get_text()
    'Votes: 2 for oak, 1 for ash. Prediction: oak.'
    """
    plane, labels = _neighbor_plane(model, X_train), as_labels(y_train, "y_train")
    check_same_length(X_train=plane.table, y_train=labels)
    styles = class_styles(labels, colors=colors, class_names=class_names)
    spot = _read_point(point, plane)
    neighbors, radius = _find_neighbors(plane, labels, spot)
    caption = _describe_vote(plane, spot, labels.iloc[neighbors].tolist(), styles)

    is_line = len(spot) == 1
    ax = plane_axes(ax, styles, len(spot))
    points, area = place(plane.points), point_area(ax, len(labels))
    start = np.r_[spot, 0][:2]
    draw_points(ax, points, labels, styles)
    outline(ax, points[neighbors], area).set_gid("neighbors")
    ax.scatter(
        start[0], start[1], s=170, marker="*", c=[ink()], ec="white", lw=0.6, zorder=4
    )
    _draw_links(ax, start, points[neighbors], arched=is_line)
    _draw_neighborhood(ax, plane, spot, radius)
    name_axes(ax, plane.table, plane.axes)
    entries = [
        *class_keys(styles),
        (key("*", ink()), "new point"),
        (key("o", edge=ink()), counted(len(neighbors), "nearest neighbour")),
    ]
    add_legend(ax, entries, caption=caption, extend=True)
    return ax


def _neighbor_plane(model: Model, X_train: ArrayLike) -> Plane:
    check_classifier(model, fitted=True)
    n_features = as_table(X_train, "X_train").shape[1]
    if n_features > 2:
        raise ValueError(
            f"X_train has {n_features} features. Neighbours found in that many would "
            "not look nearest in a flat picture. Fit the model on one or two columns, "
            "and pass just those."
        )
    plane = Plane(model, X_train, name="X_train")
    if not isinstance(plane.classifier, KNeighborsClassifier):
        raise TypeError(
            f"model is a {type(plane.classifier).__name__}, which has no k neighbours "
            "to show. Pass a KNeighborsClassifier, or use plot_decision_boundary."
        )
    k, n_rows = plane.classifier.n_neighbors, plane.classifier.n_samples_fit_
    if k > n_rows:
        raise ValueError(
            f"The model wants {k:,} neighbours, but it was fitted on only "
            f"{counted(n_rows, 'row')}. Fit it again with n_neighbors={n_rows} or less."
        )
    return plane


def _read_point(point: ArrayLike, plane: Plane) -> Floats:
    """Return one number for each axis. Names, if there are any, beat the order."""
    columns = plane.table.columns[plane.axes].tolist()
    names: Any = (
        point.keys() if isinstance(point, Mapping | pd.Series | pd.DataFrame) else []
    )
    try:
        is_named = any(isinstance(name, str) for name in names) and (
            isinstance(point, Mapping) or isinstance(columns[0], str)
        )
        values = [point[column] for column in columns] if is_named else point
        spot = np.asarray(values, dtype=float).ravel()
    except (KeyError, TypeError, ValueError):
        spot = np.array([])
    if len(spot) != len(columns) or not np.isfinite(spot).all():
        raise ValueError(
            f"point must be one place, with a number for the "
            f"{'columns' if columns[1:] else 'column'} {listing(columns)}, but it is "
            f"{point!r:.80}. Try point={plane.points[0].round(2).tolist()}."
        )
    return spot


def _distances(plane: Plane, spot: Floats, places: Floats) -> Floats:
    """Measure from the new point to some places, in the way that the model does."""
    knn = plane.classifier
    rows = plane.transform(plane.rows(*np.vstack([spot, places]).T))
    rows = as_table(rows).to_numpy(float)
    rows = rows - rows[0] if knn.effective_metric_ == "euclidean" else rows
    options = knn.effective_metric_params_
    return np.ravel(
        pairwise_distances(rows[:1], rows[1:], knn.effective_metric_, **options)
    )


def _find_neighbors(
    plane: Plane, labels: "pd.Series[Any]", spot: Floats
) -> tuple[ArrayLike, float]:
    """Ask the model for the neighbours, and check that we hold the rows it means."""
    knn, query = plane.classifier, plane.transform(plane.rows(*spot[:, None]))
    (distances,), (neighbors,) = knn.kneighbors(query)
    shares = pd.Series(knn.predict_proba(query)[0], index=knn.classes_)
    if len(labels) == knn.n_samples_fit_:
        measured = _distances(plane, spot, plane.points)
        votes = Counter(labels.iloc[neighbors])
        our_shares = [votes[label] / len(neighbors) for label in shares.index]
        if (
            np.allclose(measured[neighbors], distances, atol=1e-4 * measured.max())
            and set(shares.index[shares > 0]) <= set(votes)
            and (knn.weights != "uniform" or np.allclose(our_shares, shares))
        ):
            return neighbors, measured[neighbors].max()
    raise ValueError(
        f"X_train and y_train ({counted(len(labels), 'row')}) are not the "
        f"{counted(knn.n_samples_fit_, 'row')} that the model was fitted on, so the "
        "wrong points would be marked. Pass exactly what you passed to model.fit, in "
        "the same order and the same units."
    )


def _describe_vote(
    plane: Plane, spot: Floats, voters: list[Label], styles: dict[Label, ClassStyle]
) -> str:
    winner = styles[plane.call("predict", plane.rows(*spot[:, None])).item()].name
    votes = Counter(voters).most_common()
    tally = ", ".join(f"{count:,} for {styles[label].name}" for label, count in votes)
    note = ""
    if plane.classifier.weights not in ("uniform", None):
        share = plane.call("predict_proba", plane.rows(*spot[:, None])).max()
        note = f", with {share:.0%} of the vote once it is weighted by distance"
    elif len(votes) > 1 and votes[0][1] == votes[1][1]:
        note = ", as a tie goes to the label that sorts first"
    return f"Votes: {tally}. Prediction: {winner}{note}."


def _draw_links(ax: Axes, start: Floats, ends: Floats, *, arched: bool) -> None:
    """Join the point to each neighbour, and count those that hide one another."""
    way = np.linspace(0, 1, 33 if arched else 2)
    links = start + way[:, None] * (ends - start)[:, None]
    if arched:
        widths = abs(ends[:, :1] - start[0])
        links[..., 1] += 8 * way * (1 - way) * widths / (widths.max() or 1)
    ax.add_collection(LineCollection(list(links), colors=ink(), lw=0.8, zorder=1.8))
    for end, count in Counter(map(tuple, ends)).items():
        if count > 1:
            ax.annotate(
                f"×{count}", end, (6, 5), textcoords="offset points", size="small"
            )


def _draw_neighborhood(ax: Axes, plane: Plane, spot: Floats, radius: float) -> None:
    """Shade the places within ``radius`` of the point, as the model measures it."""
    if radius == 0:
        return
    # Search outwards in each direction for the edge. That works for any metric.
    spans = np.ptp(np.vstack([plane.points, spot]), axis=0)
    if len(spot) == 1:
        directions = np.array([[-1.0], [1.0]])
    else:
        angles = np.linspace(0, 2 * np.pi, 180, endpoint=False)
        directions = np.c_[np.cos(angles), np.sin(angles)]
    directions = directions * np.where(spans, spans, 1)
    inside, outside = np.zeros((len(directions), 1)), np.full((len(directions), 1), 2.0)
    for _ in range(14):
        middle = (inside + outside) / 2
        is_near = _distances(plane, spot, spot + middle * directions)[:, None] <= radius
        inside, outside = np.where(is_near, [middle, outside], [inside, middle])
    edge = spot + outside * directions
    style: dict[str, Any] = {
        "facecolor": (0.5, 0.5, 0.5, 0.15),
        "edgecolor": "grey",
        "lw": 0.8,
        "ls": "--",
    }
    if len(spot) == 1:
        ax.axvspan(*edge[:, 0], zorder=0.5, **style)
    else:
        ax.add_artist(Polygon(edge, zorder=0.5, **style))
