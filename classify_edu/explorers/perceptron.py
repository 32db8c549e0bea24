"""Watch a perceptron learn, one update at a time."""

import copy
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

from .._inputs import Model, check_classifier, check_same_length, list_steps
from .._labels import ArrayLike, ClassNames, as_labels
from ..perceptron import ScratchPerceptron
from .explorer import Explorer, controls, legend, readouts, row
from .markup import Markup, Slider, pair, short, tag, tally
from .panel import INK, Axis, Panel, handle
from .scatter import FAR, Scatter, along_boundary, two_features

MAX_UPDATES = 400
_NOW = {"stroke": INK, "stroke_width": 2}
_BEFORE = {"stroke": "#666", "stroke_dasharray": "5 3"}
_CULPRIT = {"fill": "none", "stroke": "#c4002b", "stroke_width": 2.5}


def explore_perceptron(
    model: Model, X: ArrayLike, y: ArrayLike, *, class_names: ClassNames = None
) -> Explorer:
    """Step or play through a perceptron's updates.

    Each frame shows the row that was wrong, the line before and after the update
    that it caused, and the rows that are wrong now. Of more than 400 updates, the
    first 399 and the last are shown. Of more than 2,000 rows, that many are drawn.
    Rows are numbered by position, from 0.

    Parameters
    ----------
    model : ScratchPerceptron, or a Pipeline or search that ends in one
        Fitted or not: a clone is fitted. For a Pipeline, the plane shows the rows
        as its last step sees them.
    X : array-like of shape (n_samples, 2)
        The features.
    y : array-like of shape (n_samples,)
        The labels, of two classes.
    class_names : mapping or sequence, optional
        The name to show for each label.

    Returns
    -------
    Explorer

    Examples
    --------
    >>> import classify_edu as ce
    >>> X = [[1, 3], [2, 4], [1, 1], [3, 1], [4, 2], [4, 4]]
    >>> y = ["ash", "ash", "ash", "oak", "oak", "oak"]
    >>> explorer = ce.explore_perceptron(ce.ScratchPerceptron(), X, y)
    """
    perceptron, seen, names = _fit_clone(model, X, y)
    scatter = Scatter(seen, y, class_names)
    scatter.table.columns = pd.Index(names or scatter.table.columns)
    history = perceptron.history_
    n_updates = len(history)
    states = np.vstack([np.zeros(3), history.iloc[:, -3:]])  # Weights, then intercept.
    shown = np.array([*range(min(n_updates, MAX_UPDATES)), n_updates])
    updates = history.loc[shown[1:]]
    slider = Slider("update", "Update", [f"{n:,} of {n_updates:,}" for n in shown])

    wrong = [_wrong_rows(perceptron, states[n], seen, scatter.labels) for n in shown]
    before, after = states[np.maximum(shown - 1, 0)], states[shown]
    numbers = {
        "Rows wrong": slider.frames(map(tally, wrong)),
        "Pass": slider.frames(["none yet", *map(str, updates["epoch"])]),
        "Weights": slider.frames(map(pair, after)),
        "Intercept": slider.frames(map(short, after[:, 2])),
    }
    colors = [scatter.styles[label].color for label in perceptron.classes_]
    story = _story(perceptron, scatter, updates["row"])
    is_cut = n_updates > MAX_UPDATES
    skipped = f"Updates {MAX_UPDATES} to {n_updates - 1:,} are skipped."
    return Explorer(
        "Watch the perceptron learn",
        controls(slider, play=True),
        row(
            _plane(scatter, slider, before, after, updates["row"], wrong, colors),
            [
                readouts(numbers),
                tag("p", slider.frames(story), class_="ce-story"),
                _progress(slider, [rows.sum() for rows in wrong], is_cut),
            ],
        ),
        notes=[scatter.note, skipped if is_cut else ""],
    )


def _fit_clone(model: Model, X: ArrayLike, y: ArrayLike) -> tuple[Any, Any, list[str]]:
    """Return a fitted perceptron, the rows that it saw, and any new names for them."""
    check_classifier(model, fitted=False)
    labels = as_labels(y)
    check_same_length(X=X, y=labels)
    is_search = hasattr(model, "error_score")
    *steps, last = list_steps(model.estimator if is_search else model)
    if not isinstance(last, ScratchPerceptron):
        raise TypeError(
            f"model ends in a {type(last).__name__}, which keeps no record of updates. "
            "Pass ce.ScratchPerceptron(), or a Pipeline that ends in it."
        )
    if not steps:
        two_features(X)  # Refuse a wrong X before a long fit.
    fitted = clone(model).fit(X, labels)
    *steps, perceptron = list_steps(fitted.best_estimator_ if is_search else fitted)
    if not steps:
        return perceptron, X, []
    if perceptron.n_features_in_ != 2:
        raise ValueError(
            "This explorer draws a plane, so the perceptron needs two features, but "
            f"the Pipeline gives it {perceptron.n_features_in_}. Pass two columns of "
            "X, and leave out any step that adds more."
        )
    prepare, names = make_pipeline(*steps), []
    if all(hasattr(step, "get_feature_names_out") for step in steps):
        names = [name.rpartition("__")[2] for name in prepare.get_feature_names_out()]
    return perceptron, prepare.transform(X), [f"{name}, transformed" for name in names]


def _plane(
    scatter: Scatter,
    slider: Slider,
    before: Any,
    after: Any,
    culprits: Any,
    wrong: list[Any],
    colors: list[str],
) -> list[Markup]:
    """Draw the rows, the line before and after each update, and the row behind it."""
    panel = scatter.panel()
    old, new = (
        slider.frames(along_boundary(panel, state[:2], state[2]) for state in states)
        for states in (before, after)
    )
    side = {"y": -FAR, "width": FAR, "height": 2 * FAR, "opacity": 0.2}
    sides = [tag("rect", x=-FAR, fill=colors[0], **side)]
    sides += [tag("rect", x=0, fill=colors[1], **side)]
    moves = ["scale(0)", *panel.moves(*scatter.table.to_numpy()[culprits].T)]
    plot = panel.draw(
        "The two classes, and the perceptron's boundary after the chosen update",
        tag("g", *sides, tag("path", d=f"M0 {-FAR}V{FAR}", **_NOW), transform=new),
        tag("path", d=f"M0 {-FAR}V{FAR}", transform=old, **_BEFORE),
        scatter.draw(panel, slider, wrong),
        tag("circle", r=10, transform=slider.frames(moves), **_CULPRIT),
    )
    key = [
        (tag("circle", r=7, **_CULPRIT), "caused this update"),
        (tag("path", d="M-10 0h20", **_NOW), "line now"),
        (tag("path", d="M-10 0h20", **_BEFORE), "line before"),
    ]
    return [plot, legend(scatter.legend_entries() + key)]


def _wrong_rows(
    perceptron: Model, state: Any, X: ArrayLike, y: "pd.Series[Any]"
) -> Any:
    """Ask the perceptron itself, turned back to an earlier state."""
    earlier = copy.copy(perceptron)
    earlier.coef_, earlier.intercept_ = state[np.newaxis, :2], state[2:]
    return earlier.predict(X) != y.to_numpy()


def _progress(slider: Slider, n_wrong: list[int], is_cut: bool) -> Markup:
    """Draw the number of wrong rows after each update: it need not fall steadily."""
    last, most = len(n_wrong) - 1, max(n_wrong)
    # Where updates are skipped, the last frame is off the scale, so it is not joined.
    ticks = [*((n, str(n)) for n in range(0, last, 100)), (last, "last")] * is_cut
    panel = Panel(
        Axis("update", -0.04 * last, 1.04 * last, ticks, is_count=True),
        Axis("rows wrong", -0.08 * most, 1.08 * most, is_count=True),
        height=105,
    )
    steps, joined = np.arange(last + 1), slice(last if is_cut else None)
    return panel.draw(
        "The number of wrong rows after each update",
        panel.line(steps[joined], n_wrong[joined], stroke="#777", stroke_width=1.5),
        handle(transform=slider.frames(panel.moves(steps, n_wrong))),
        drag=slider.frames(panel.places(steps, 0)),
    )


def _story(perceptron: Model, scatter: Scatter, rows: Any) -> list[str]:
    """Say in words what happened in each frame."""
    negative, positive = perceptron.classes_
    story = [
        "The weights start at zero, so there is no line yet. Every score is 0, and "
        f"every row is called {scatter.styles[negative].name}."
    ]
    for position, label in zip(rows, scatter.labels.iloc[rows], strict=True):
        score, change = (
            ("above", "added") if label == positive else ("below", "subtracted")
        )
        story.append(
            f"Row {position:,} is {scatter.styles[label].name}, but its score was not "
            f"{score} 0. The update {change} that row."
        )
    if perceptron.converged_:
        story[-1] += " Every row is now on its own side, so the learning stops."
    else:
        story[-1] += " The passes have run out, and the line has not settled."
    return story
