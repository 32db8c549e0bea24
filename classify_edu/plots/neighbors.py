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
from .._labels import ArrayLike, ClassNames, as_labels
from .._messages import counted, listing
from ..regions.features import Floats, as_table
from ..regions.plane import Plane
from .canvas import add_legend, ink
from .classes import class_keys, draw_points, key, name_axes, outline, place, plane_axes
from .colors import Colors, class_styles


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
    winner = plane.call("predict", plane.rows(*spot[:, None])).item()
    neighbors, radius, shares = _find_neighbors(plane, labels, spot)
    votes = Counter(labels.iloc[neighbors]).most_common()
    tally = ", ".join(f"{count:,} for {styles[label].name}" for label, count in votes)
    caption = f"Votes: {tally}. Prediction: {styles[winner].name}"
    if plane.classifier.weights not in ("uniform", None):
        caption += (
            f", with {max(shares):.0%} of the vote once it is weighted by distance"
        )
    elif len(votes) > 1 and votes[0][1] == votes[1][1]:
        caption += ", as a tie goes to the label that sorts first"

    ax = plane_axes(ax, styles, len(spot))
    points, start = place(plane.points), np.r_[spot, 0][:2]
    area = draw_points(ax, points, labels, styles)
    # Over a decision boundary, a ring already means a mistake.
    shape = "D" if any(c.get_gid() == "mistakes" for c in ax.collections) else "o"
    outline(ax, points[neighbors], area, shape).set_gid("neighbors")
    ax.scatter(
        start[0], start[1], s=170, marker="*", c=[ink()], ec="white", lw=0.6, zorder=4
    )
    _draw_links(ax, start, points[neighbors], arched=len(spot) == 1)
    _draw_neighborhood(ax, plane, spot, radius)
    name_axes(ax, plane.table, plane.axes)
    entries = [
        *class_keys(styles),
        (key("*", ink()), "new point"),
        (key(shape, edge=ink()), counted(len(neighbors), "nearest neighbour")),
    ]
    add_legend(ax, entries, caption=f"{caption}.", extend=True)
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
) -> tuple[ArrayLike, float, ArrayLike]:
    """Give the neighbours, the farthest one's distance and each class's share.

    The model names rows by position, so check that we hold the rows it means.
    """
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
            return neighbors, measured[neighbors].max(), shares
    raise ValueError(
        f"X_train and y_train ({counted(len(labels), 'row')}) are not the "
        f"{counted(knn.n_samples_fit_, 'row')} that the model was fitted on, so the "
        "wrong points would be marked. Pass exactly what you passed to model.fit, in "
        "the same order and the same units."
    )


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
    places = np.vstack([plane.points, spot])
    spans = np.where(np.ptp(places, axis=0), np.ptp(places, axis=0), 1)
    floor = plane.floor(places.min(axis=0), 2 * spans)
    angles = np.linspace(0, 2 * np.pi, 2 if len(spot) == 1 else 180, endpoint=False)
    directions = np.c_[np.cos(angles), np.sin(angles)][:, : len(spot)] * spans
    reach = np.ones((len(angles), 1))
    for step in 0.5 ** np.arange(1, 15):
        edge = np.maximum(spot + reach * directions, floor)
        reach += np.where(_distances(plane, spot, edge) <= radius, step, -step)[:, None]
    edge = np.maximum(spot + (reach + step) * directions, floor)
    patch = ax.axvspan(*edge[:, 0]) if len(spot) == 1 else ax.add_artist(Polygon(edge))
    patch.set(fc=(0.5, 0.5, 0.5, 0.15), ec="grey", lw=0.8, ls="--", zorder=0.5)
