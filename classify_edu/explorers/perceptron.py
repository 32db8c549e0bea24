"""Watch a perceptron learn, one update at a time."""

import copy
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from .._inputs import Model, check_classifier, check_same_length
from .._labels import ArrayLike, ClassNames, as_labels
from ..perceptron import ScratchPerceptron
from .explorer import Explorer, controls, legend, readouts, row
from .markup import Markup, Slider, short, tag
from .panel import INK, Axis, Panel, handle
from .scatter import FAR, Scatter, along_boundary, two_features

MAX_UPDATES = 500


def explore_perceptron(
    model: Model, X: ArrayLike, y: ArrayLike, *, class_names: ClassNames = None
) -> Explorer:
    """Step or play through a perceptron's updates.

    Each frame shows the row that was wrong, the line before and after the update
    that it caused, and the rows that are wrong now. Of more than 500 updates, the
    first 499 and the last are shown. Of more than 2,000 rows, that many are drawn.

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
    steps, perceptron = _fit_clone(model, X, y)
    seen = steps.transform(X) if steps else X
    scatter = Scatter(seen, y, class_names)
    if steps and all(hasattr(step, "get_feature_names_out") for step in steps):
        names = steps.get_feature_names_out()
        scatter.table.columns = pd.Index([f"{name}, transformed" for name in names])
    panel = scatter.panel()
    history = perceptron.history_
    n_updates = len(history)
    states = np.vstack([np.zeros(3), history.iloc[:, -3:]])  # Weights, then intercept.
    shown = np.array([*range(min(n_updates, MAX_UPDATES)), n_updates])
    updates = history.loc[shown[1:]]
    slider = Slider("update", "Update", [f"{n:,} of {n_updates:,}" for n in shown])

    wrong = [_wrong_rows(perceptron, states[n], seen, scatter.labels) for n in shown]
    lines, old_lines = (
        slider.frames(along_boundary(panel, state[:2], state[2]) for state in chosen)
        for chosen in (states[shown], states[np.maximum(shown - 1, 0)])
    )
    negative, positive = (scatter.styles[label] for label in perceptron.classes_)
    side = {"y": -FAR, "width": FAR, "height": 2 * FAR, "opacity": 0.2}
    solid: dict[str, Any] = {"stroke": INK, "stroke_width": 2}
    dashed: dict[str, Any] = {"stroke": "#666", "stroke_dasharray": "5 3"}
    culprit: dict[str, Any] = {"fill": "none", "stroke": "#c4002b", "stroke_width": 2.5}
    culprits = panel.moves(*scatter.table.to_numpy()[updates["row"]].T)
    plot = panel.draw(
        "The two classes, and the perceptron's boundary after the chosen update",
        tag(
            "g",
            tag("rect", x=-FAR, fill=negative.color, **side),
            tag("rect", x=0, fill=positive.color, **side),
            tag("path", d=f"M0 {-FAR}V{FAR}", **solid),
            transform=lines,
        ),
        tag("path", d=f"M0 {-FAR}V{FAR}", transform=old_lines, **dashed),
        *scatter.points(panel),
        scatter.rings(panel, slider, wrong),
        tag(
            "circle", r=10, transform=slider.frames(["scale(0)", *culprits]), **culprit
        ),
    )
    key = legend(
        [
            *scatter.legend_entries(),
            (tag("circle", r=7, **culprit), "caused this update"),
            (tag("path", d="M-10 0h20", **solid), "line now"),
            (tag("path", d="M-10 0h20", **dashed), "line before"),
        ]
    )
    numbers = {
        "Rows wrong": [f"{rows.sum():,} of {len(rows):,}" for rows in wrong],
        "Pass": ["none yet", *map(str, updates["epoch"])],
        "Weights": [f"({short(a, 3)}, {short(b, 3)})" for a, b, _ in states[shown]],
        "Intercept": [short(intercept, 3) for intercept in states[shown, 2]],
    }
    story = _story(perceptron, scatter, updates["row"])
    skipped = f"Updates {MAX_UPDATES} to {n_updates - 1:,} are skipped."
    return Explorer(
        "Watch the perceptron learn",
        controls(slider, play=True),
        row(
            [plot, key],
            [
                readouts({name: slider.frames(v) for name, v in numbers.items()}),
                tag("p", slider.frames(story), class_="ce-story"),
                _progress(slider, [rows.sum() for rows in wrong]),
            ],
        ),
        notes=[scatter.note, skipped if n_updates > MAX_UPDATES else ""],
    )


def _fit_clone(model: Model, X: ArrayLike, y: ArrayLike) -> tuple[Any, Any]:
    """Fit a clone. Return the steps before its perceptron, if any, and that."""
    check_classifier(model, fitted=False)
    labels = as_labels(y)
    check_same_length(X=X, y=labels)
    last = getattr(model, "estimator", model)
    if not isinstance(last, Pipeline):
        two_features(X)  # Refuse a wrong X before a long fit.
    if not isinstance(
        last[-1] if isinstance(last, Pipeline) else last, ScratchPerceptron
    ):
        raise TypeError(
            f"model is a {type(model).__name__}, which keeps no record of perceptron "
            "updates. Pass ce.ScratchPerceptron(), or a Pipeline that ends in it."
        )
    fitted = clone(model).fit(X, labels)
    fitted = getattr(fitted, "best_estimator_", fitted)
    return (fitted[:-1], fitted[-1]) if isinstance(fitted, Pipeline) else (None, fitted)


def _wrong_rows(
    perceptron: Model, state: Any, X: ArrayLike, y: "pd.Series[Any]"
) -> Any:
    """Ask the perceptron itself, turned back to an earlier state."""
    earlier = copy.copy(perceptron)
    earlier.coef_, earlier.intercept_ = state[np.newaxis, :2], state[2:]
    return earlier.predict(X) != y.to_numpy()


def _progress(slider: Slider, n_wrong: list[int]) -> Markup:
    """Draw the number of wrong rows after each update: it need not fall steadily."""
    last, most = len(n_wrong) - 1, max(n_wrong)
    panel = Panel(
        Axis("update", -0.04 * last, 1.04 * last, is_count=True),
        Axis("rows wrong", -0.08 * most, 1.08 * most, is_count=True),
        height=105,
    )
    steps = np.arange(last + 1)
    return panel.draw(
        "The number of wrong rows after each update",
        panel.line(steps, n_wrong, stroke="#777", stroke_width=1.5),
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
