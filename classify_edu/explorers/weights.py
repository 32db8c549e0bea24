"""Turn and stretch the weights of a logistic model."""

from typing import Any

import numpy as np
from scipy.special import expit, log_expit

from .._labels import ArrayLike, ClassNames, Label, positive_class
from .._messages import listing
from ..plots.shading import DEEPEST
from .explorer import Explorer, controls, legend, readouts, row
from .images import png_address, tints
from .markup import Frames, Markup, Slider, number, pair, short, tag, tally
from .panel import INK, Panel, handle
from .scatter import FAR, Scatter, along_boundary

ANGLES = np.arange(0, 360, 5)
LENGTHS = np.arange(1, 17) / 2
# Rounded, so that a quarter turn is exactly upright.
DIRECTIONS = np.c_[np.cos(np.radians(ANGLES)), np.sin(np.radians(ANGLES))].round(15)
# With spreads further apart than this, one feature would be drawn flat.
_MAX_SPREAD_RATIO = 4


def explore_weights(
    X: ArrayLike,
    y: ArrayLike,
    *,
    pos_label: Label = None,
    class_names: ClassNames = None,
) -> Explorer:
    """Turn and stretch a weight vector, and watch the boundary and the confidence.

    The model is logistic, with the intercept that puts its boundary through the
    mean of ``X``. So on centred data it has none. Direction moves the line and
    changes the accuracy. Length changes only the probabilities and the log loss.

    If one feature spreads over four times as far as the other, both are
    standardised, and the axes say so. Of more than 2,000 rows, that many are drawn.

    Parameters
    ----------
    X : array-like of shape (n_samples, 2)
        The features.
    y : array-like of shape (n_samples,)
        The labels, of two classes.
    pos_label : label, optional
        The class that the arrow points to. It is ``True`` or 1 by default for
        Boolean, 0/1 and −1/1 labels. Other labels need it.
    class_names : mapping or sequence, optional
        The name to show for each label.

    Returns
    -------
    Explorer

    Examples
    --------
    >>> import classify_edu as ce
    >>> X, y = ce.load_banknotes(return_X_y=True)
    >>> explorer = ce.explore_weights(X[["Top", "Bottom"]], y, pos_label="counterfeit")
    """
    scatter = Scatter(X, y, class_names)
    if len(scatter.styles) != 2:
        raise ValueError(
            f"One weight vector separates two classes, but y has "
            f"{listing(scatter.styles)}. Pass the rows of exactly two, or y == a class."
        )
    label = positive_class(scatter.styles, pos_label)
    positive = scatter.styles[label]
    (negative,) = (style for key, style in scatter.styles.items() if key != label)
    spreads = scatter.table.std(ddof=0).replace(0, 1)
    if spreads.max() > _MAX_SPREAD_RATIO * spreads.min():
        standardised = (scatter.table - scatter.table.mean()) / spreads
        scatter.table, spreads[:] = standardised.add_suffix(" (standardised)"), 1
    lengths = LENGTHS / 10 ** np.round(np.log10(spreads.max()))
    angle = Slider("direction", "Direction", [f"{a}°" for a in ANGLES], start=18)
    length = Slider("length", "Length", [short(size) for size in lengths], start=7)

    wrong, losses = _score(scatter, label, lengths)
    weights = (size * direction for direction in DIRECTIONS for size in lengths)
    numbers = {
        "Accuracy": angle.frames(number(1 - rows.mean()) for rows in wrong),
        "Log loss": Frames((angle, length), [*map(number, losses)]),
        "Weights": Frames((angle, length), [*map(pair, weights)]),
        "Rows wrong": angle.frames(map(tally, wrong)),
    }
    colors = negative.color, positive.color
    plot = _plane(scatter, angle, length, lengths, wrong, colors)
    story = (
        f"The arrow is the weight vector. It points to the side called {positive.name}"
        ". Drag on the plot to move its tip. The line passes through the mean of the "
        "rows, and deeper colour means a surer answer."
    )
    return Explorer(
        "Turn and stretch the weights",
        controls(angle, length),
        row(
            [plot, legend(scatter.legend_entries())],
            [
                readouts(numbers),
                tag("p", story, class_="ce-story"),
                *_key(colors, positive.name),
            ],
        ),
        notes=[scatter.note],
    )


def _score(scatter: Scatter, label: Label, lengths: Any) -> tuple[Any, list[float]]:
    """List the wrong rows of each direction, and the log loss at each length."""
    is_positive = (scatter.labels == label).to_numpy(bool)
    centred = (scatter.table - scatter.table.mean()).to_numpy()
    wrong, losses = [], []
    for direction in DIRECTIONS:
        scores = centred @ direction
        wrong.append((scores > 0) != is_positive)
        margins = np.where(is_positive, scores, -scores)
        losses += [-log_expit(size * margins).mean() for size in lengths]
    return wrong, losses


def _plane(
    scatter: Scatter,
    angle: Slider,
    length: Slider,
    lengths: Any,
    wrong: Any,
    colors: tuple[str, str],
) -> Markup:
    """Draw the shading, the boundary, the rows and the arrow."""
    panel, mean = scatter.panel(same_scale=True), scatter.table.mean().to_numpy()
    # The longest arrow reaches nine tenths of the way to the nearest edge.
    x, y = panel.pixels(*mean)
    room = 0.9 * max(min(x, y, panel.width - x, panel.height - y), 40)
    arrows = (room * lengths / lengths[-1]).round(1)
    tips = [
        f"{x + a * dx:.1f} {y - a * dy:.1f}" for dx, dy in DIRECTIONS for a in arrows
    ]
    line = tag("path", d=f"M0 {-FAR}V{FAR}", stroke=INK, stroke_width=1.5)
    turn = angle.frames(along_boundary(panel, d, -d @ mean) for d in DIRECTIONS)
    # One outline with a white edge, so that the arrow shows among crowded points.
    outlines = length.frames(
        f"M{a} 0l-12-6v4.7H0v2.6H{a - 12:.1f}v4.7z" for a in arrows
    )
    edge = {"stroke": "#fff", "stroke_width": 2.5, "paint_order": "stroke"}
    aim = angle.frames(f"translate({x} {y}) rotate({-a})" for a in ANGLES)
    return panel.draw(
        "The two classes, the weight arrow, its boundary and the probability shading",
        tag("g", _shading(panel, length, lengths, colors), line, transform=turn),
        scatter.draw(panel, angle, wrong),
        tag("g", tag("path", d=outlines, fill=INK, **edge), handle(), transform=aim),
        drag=Frames((angle, length), tips),
    )


def _strip(probabilities: Any, colors: tuple[str, str]) -> str:
    """Make a row of pixels, one in the colour of each probability."""
    sides = np.take(colors, probabilities > 0.5)
    palette = tints(sides, DEEPEST * np.abs(2 * probabilities - 1))
    return png_address([np.arange(len(palette))], palette)


def _shading(
    panel: Panel, slider: Slider, lengths: Any, colors: tuple[str, str]
) -> Markup:
    """Stretch one row of pixels along the boundary: only distance from it matters."""
    reach = round(1.5 * panel.width)
    pixels = (np.arange(256) - 127.5) / 128 * reach
    distances = pixels * (panel.x.high - panel.x.low) / panel.width
    strips = slider.frames(_strip(expit(size * distances), colors) for size in lengths)
    box = {"x": -reach, "y": -reach, "width": 2 * reach, "height": 2 * reach}
    return tag("image", href=strips, preserveAspectRatio="none", **box)


def _key(colors: tuple[str, str], name: str) -> list[Markup]:
    """Draw the colour bar."""
    strip = _strip(np.linspace(0, 1, 64), colors)
    bar = tag("image", href=strip, width=280, height=12, preserveAspectRatio="none")
    ticks = [tag("text", f"{p:g}", x=280 * p, y=26) for p in (0, 0.25, 0.5, 0.75, 1)]
    scale = tag("svg", bar, *ticks, viewBox="-10 0 300 30", aria_hidden="true")
    return [tag("p", f"Probability of {name}", class_="ce-note"), scale]
