"""Regions and the pictures of the plane, beside scikit-learn and Matplotlib."""

from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

from .timing import NO_SLOWER, Case, to_png

SIZES = (300, 3000)
SEED = 2718
# Each model, with its target at the two sizes.
COSTLY = {
    "RBF SVC": (SVC(), 10, 10),
    "500-tree forest": (RandomForestClassifier(500, random_state=0), 10, 5),
    "15-NN": (KNeighborsClassifier(15), 4, 4),
    "1-NN": (KNeighborsClassifier(1), 2, 2),
}
CHEAP = {
    "linear model": LogisticRegression(),
    "single tree": DecisionTreeClassifier(random_state=0),
}
EXACT = (LogisticRegression, DecisionTreeClassifier, RandomForestClassifier)


def new_axes():
    return plt.subplots()[1]


def scatter_by_hand(ax, X, y):
    for label, marker in enumerate("oX"):
        ax.scatter(*X[y == label].T, marker=marker, edgecolors="white", label=label)
    ax.set(xlabel="feature 0", ylabel="feature 1")
    ax.legend(loc="upper right")  # Quicker than the default search for a free spot.
    return ax


def our_classes(X, y):
    return to_png(ce.plot_classes(X, y))


def classes_by_hand(X, y):
    return to_png(scatter_by_hand(new_axes(), X, y))


def our_boundary(model, X, y, shade="class"):
    return to_png(ce.plot_decision_boundary(model, X, y, shade=shade))


def corners(X):
    pad = 0.05 * np.ptp(X, axis=0)
    return np.array([X.min(axis=0) - pad, X.max(axis=0) + pad])


def display(model, X, y, method="predict"):
    """Draw the peer on our grid, and return what it predicted there."""
    shown = DecisionBoundaryDisplay.from_estimator(
        model,
        corners(X),
        grid_resolution=512,
        eps=0,
        response_method=method,
        ax=new_axes(),
    )
    if method == "predict_proba":
        shown.figure_.colorbar(shown.surface_, label="probability of 1")
    to_png(scatter_by_hand(shown.ax_, X, y))
    return shown.response


def predict_everywhere(model, X):
    xs, ys = np.linspace(*corners(X), 512).T
    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(xs, ys)])
    return model.predict(grid).reshape(512, 512)


def grids_agree(model, X, ours, peer):
    truth = peer if isinstance(peer, np.ndarray) else predict_everywhere(model, X)
    share = np.mean(ce.decision_regions(model, X).labels != truth)
    assert share <= (0 if isinstance(model, EXACT) else 0.0015), share
    return f"{share:.4%} of the grid differs from predict"


def our_line(X, y):
    return to_png(ce.plot_linear_boundary([1, 2], -30, ax=ce.plot_classes(X, y)))


def line_by_hand(X, y):
    ax, x = new_axes(), np.array([0, 20])
    ax.plot(x, (30 - x) / 2, label="score = 0")
    ax.fill_between(x, (30 - x) / 2, 20, alpha=0.1, label="positive side")
    ax.arrow(10, 10, 1, 2, head_width=0.4, label="weights (1, 2)")
    ax.set_aspect("equal")
    return to_png(scatter_by_hand(ax, X, y))


def our_neighbors(model, X, y):
    return to_png(ce.plot_neighbors(model, X, y, [10, 10]))


def neighbors_by_hand(model, X, y):
    ax = new_axes()
    (distances,), (rows,) = model.kneighbors([[10, 10]])
    ax.scatter(10, 10, marker="*", label="new point")
    ax.scatter(*X[rows].T, s=120, fc="none", ec="black", label="5 nearest neighbours")
    for row in X[rows]:
        ax.plot([10, row[0]], [10, row[1]], color="black")
    ax.add_patch(plt.Circle((10, 10), distances.max(), alpha=0.15))
    ax.set_title(f"Votes: {np.bincount(y[rows])}. {model.predict([[10, 10]])}")
    return to_png(scatter_by_hand(ax, X, y))


def colors_by_hand(y):
    return dict(zip(np.unique(y), plt.colormaps["tab10"].colors, strict=False))


def cases():
    for at, n_rows in enumerate(SIZES):
        X, y = ce.make_islands(n_rows, random_state=SEED)
        size = f"{n_rows:,} points"
        for name, (model, *targets) in COSTLY.items():
            model.fit(X, y)
            yield Case(
                f"plot_decision_boundary, {name}",
                size,
                "DecisionBoundaryDisplay",
                partial(our_boundary, model, X, y),
                partial(display, model, X, y),
                targets[at],
                partial(grids_agree, model, X),
            )
        for name, model in CHEAP.items():
            model.fit(X, y)
            yield Case(
                f"plot_decision_boundary, {name}",
                size,
                "plot_classes",
                partial(our_boundary, model, X, y),
                partial(our_classes, X, y),
                1 / 1.4,
                partial(grids_agree, model, X),
            )
        model = CHEAP["linear model"]
        yield Case(
            "plot_decision_boundary, probability",
            size,
            "DecisionBoundaryDisplay",
            partial(our_boundary, model, X, y, "probability"),
            partial(display, model, X, y, "predict_proba"),
        )
        model = HistGradientBoostingClassifier(max_iter=10).fit(X, y)
        yield Case(
            "decision_regions, no fast case",
            size,
            "predict on a meshgrid",
            partial(ce.decision_regions, model, X),
            partial(predict_everywhere, model, X),
            NO_SLOWER,
            partial(grids_agree, model, X),
        )
        model = KNeighborsClassifier(5).fit(X, y)
        for work, ours, peer, inputs in [
            ("plot_classes", our_classes, classes_by_hand, (X, y)),
            ("plot_linear_boundary", our_line, line_by_hand, (X, y)),
            ("plot_neighbors", our_neighbors, neighbors_by_hand, (model, X, y)),
        ]:
            yield Case(
                work, size, "Matplotlib", partial(ours, *inputs), partial(peer, *inputs)
            )
        names = np.array(["sea", "island"], dtype=object)[y]
        yield Case(
            "class_colors",
            size,
            "np.unique and zip",
            partial(ce.class_colors, names),
            partial(colors_by_hand, names),
        )
