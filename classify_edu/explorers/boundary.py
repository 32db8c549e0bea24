"""Slide a hyperparameter, and watch the regions and the scores."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from .._inputs import Model
from .._labels import ArrayLike, ClassNames
from .._messages import plain
from ..plots.shading import TINT
from ..plots.sweeps import LOOKS
from ..regions.grid import decision_regions
from ..sweeps.sweeping import sweep
from .explorer import Explorer, controls, legend, readouts, row
from .images import png_address, tints
from .markup import Markup, Slider, number, short, tag, tally
from .panel import INK, Axis, Panel, handle
from .scatter import Scatter

MAX_VALUES = 100
_RESOLUTION = 320
_DASHES = {"--": "5 3", "-": "none"}


def explore_boundary(
    model: Model,
    X: ArrayLike,
    y: ArrayLike,
    *,
    param_name: str,
    param_range: Iterable[Any],
    cv: Any = None,
    groups: ArrayLike = None,
    scoring: Any = "accuracy",
    class_names: ClassNames = None,
) -> Explorer:
    """Slide a hyperparameter, and see the regions change beside the sweep's curves.

    The regions are those of a clone fitted to all of ``X``. The curves are those of
    :func:`sweep`, with the values evenly spaced in the order given. Of more than
    2,000 rows, that many are drawn.

    Parameters
    ----------
    model : classifier
        Fitted or not: clones are fitted.
    X : array-like of shape (n_samples, 2)
        The training features.
    y : array-like of shape (n_samples,)
        The training labels.
    param_name : str
        The setting to vary, such as ``"max_depth"``.
    param_range : iterable
        Its values, at most 100.
    cv, groups, scoring
        As in :func:`sweep`.
    class_names : mapping or sequence, optional
        The name to show for each label.

    Returns
    -------
    Explorer

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X, y = ce.make_islands(300)
    >>> tree = DecisionTreeClassifier(random_state=0)
    >>> explorer = ce.explore_boundary(
    ...     tree, X, y, param_name="max_depth", param_range=range(1, 11)
    ... )
    """
    scatter = Scatter(X, y, class_names)
    if np.iterable(param_range) and not isinstance(param_range, str):
        param_range = list(islice(param_range, MAX_VALUES + 1))
        if len(param_range) > MAX_VALUES:
            raise ValueError(
                "An explorer stores a picture for each value, so param_range can have "
                f"at most {MAX_VALUES}, and it has more. Take larger steps."
            )
    options = {"cv": cv, "groups": groups, "scoring": scoring}
    scores = sweep(
        model, X, y, param_name=param_name, param_range=param_range, **options
    )
    name = param_name.rpartition("__")[2]
    slider = Slider("value", name, [_text(value) for value in param_range])
    models = (
        clone(model).set_params(**{param_name: clone(value, safe=False)})
        for value in param_range
    )
    regions, wrong = _regions(models, X, scatter, slider)
    measure = scoring if isinstance(scoring, str) else "score"
    numbers = {
        f"Training {measure}": slider.frames(map(number, scores["train"])),
        f"Validation {measure}": slider.frames(map(number, scores["validation"])),
        "Rows ringed": slider.frames(map(tally, wrong)),
    }
    how = (
        "The regions and rings come from a fit to all these rows. The scores are means "
        "over the folds, and each band is one standard deviation."
    )
    return Explorer(
        f"Slide {name}",
        controls(slider),
        row(
            [regions, legend(scatter.legend_entries())],
            _curves(scores, slider, measure),
        ),
        readouts(numbers),
        notes=[how, scatter.note],
    )


def _text(value: Any) -> str:
    return short(value) if isinstance(plain(value), float) else str(value)


def _regions(
    models: Iterable[Model], X: ArrayLike, scatter: Scatter, slider: Slider
) -> tuple[Markup, list[Any]]:
    """Fit each model and draw its regions. Also return the rows that it gets wrong."""
    classes = pd.Index(list(scatter.styles))
    colors = tints([style.color for style in scatter.styles.values()], TINT)
    pictures, wrong = [], []
    for model in models:
        model.fit(X, scatter.labels)
        xs, ys, labels = decision_regions(model, X, resolution=_RESOLUTION)
        codes = classes.get_indexer(pd.Index(labels.ravel())).reshape(labels.shape)
        pictures.append(png_address(codes[::-1], colors))
        wrong.append(model.predict(X) != scatter.labels.to_numpy())
    x_name, y_name = map(str, scatter.table)
    panel = Panel(_grid_axis(x_name, xs), _grid_axis(y_name, ys))
    size = {"width": panel.width, "height": panel.height}
    plot = panel.draw(
        f"The rows, over the regions predicted at the chosen {slider.label}",
        tag("image", href=slider.frames(pictures), **size),
        scatter.draw(panel, slider, wrong),
    )
    return plot, wrong


def _grid_axis(name: str, centres: Any) -> Axis:
    half = (centres[1] - centres[0]) / 2
    return Axis(name, centres[0] - half, centres[-1] + half)


def _curves(scores: pd.DataFrame, slider: Slider, measure: str) -> list[Markup]:
    """Draw the training and validation scores, and mark the present value."""
    steps = np.arange(len(scores))
    means = scores[list(LOOKS)].to_numpy()
    spreads = scores[[f"{column}_std" for column in LOOKS]].to_numpy()
    low, high = (means - spreads).min(), (means + spreads).max()
    pad = 0.06 * (high - low) or 0.05
    texts = [text if len(text) <= 12 else text[:11] + "…" for text in slider.texts]
    stride = 1 + len(texts) * (max(map(len, texts)) + 1) // 40
    x = Axis(slider.label, -0.5, len(steps) - 0.5, list(enumerate(texts))[::stride])
    panel = Panel(x, Axis(measure, low - pad, high + pad))
    cursor = slider.frames(panel.moves(steps, panel.y.high))
    shapes = [tag("path", d=f"M0 0V{panel.height}", stroke=INK, transform=cursor)]
    entries = []
    for look, mean, spread in zip(LOOKS.values(), means.T, spreads.T, strict=True):
        color, dashes = look["color"], _DASHES[look["ls"]]
        band = [*steps, *steps[::-1]], [*(mean + spread), *(mean - spread)[::-1]]
        style = {"stroke": color, "stroke_dasharray": dashes, "stroke_width": 2}
        shapes += [
            panel.line(*band, fill=color, opacity=0.15),
            panel.line(steps, mean, **style),
            handle(fill=color, transform=slider.frames(panel.moves(steps, mean))),
        ]
        entries.append((tag("path", d="M-10 0h20", **style), look["label"]))
    plot = panel.draw(
        f"Training and validation {measure} against {slider.label}",
        *shapes,
        drag=slider.frames(panel.places(steps, low)),
    )
    return [plot, legend(entries)]
