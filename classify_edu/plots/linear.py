"""The line, the positive side and the weight arrow of a linear score."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Polygon

from .._labels import ArrayLike, ClassNames, name_classes
from ..regions.features import Floats
from .canvas import add_legend, ink
from .classes import plane_axes
from .margins import room

# The arrow's length for a weight of 1, as a share of the shorter side of the view.
ARROW_UNIT = 0.1
# With equal scales, a view any flatter than this would be too thin to read.
FLATTEST = 5
LINE_STYLES = ("-", "--", ":", "-.")


def plot_linear_boundary(
    coef: ArrayLike,
    intercept: ArrayLike = 0.0,
    *,
    class_names: ClassNames = None,
    color: Any = None,
    label: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the line where a linear score is zero, over what is on the Axes.

    The score is ``coef[0] * x + coef[1] * y + intercept``. The side where it is
    positive is shaded, and the weights point into that side as an arrow. Both axes
    get the same scale, so that the arrow is seen at right angles to the line.

    The limits of the Axes are kept, unless one side is over five times the other.
    The arrow grows with the weights, by a tenth of the view's shorter side for each
    unit, so pictures with the same limits can be compared. The legend says if the
    arrow had to be stretched or shortened, or if the line is out of view.

    Parameters
    ----------
    coef : array-like of shape (2,) or (1, 2)
        The weights of the horizontal and the vertical feature, such as
        ``model.coef_``. They must be in the units of the picture: for a model
        behind a scaler, draw the scaled points.
    intercept : float, default=0.0
        The score at the origin, such as ``model.intercept_``.
    class_names : dict or list, optional
        The names of the negative and the positive side, such as ``model.classes_``,
        or a dict with the keys 0 and 1.
    color : Matplotlib colour, optional
        The colour of the line, the arrow and the shading.
    label : str, optional
        The line's name in the legend, in place of ``score = 0``.
    ax : matplotlib.axes.Axes, optional
        Where to draw, such as the result of :func:`plot_classes`. The default is a
        new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Examples
    --------
    >>> import classify_edu as ce
    >>> X = [[-2, 1], [-1, 2], [-1, 0], [1, -1], [2, 0], [0, -2]]
    >>> ax = ce.plot_classes(X, ["yes", "yes", "yes", "no", "no", "no"])
    >>> ax = ce.plot_linear_boundary([-2, 2], class_names=["no", "yes"], ax=ax)
    >>> ax.get_aspect()
    1.0
    """
    weights, offset = _check_weights(coef, intercept)
    side = "positive side"
    if class_names is not None:
        side += f": {name_classes([1], class_names)[1]}"
    if color is not None and not is_color_like(color):
        raise ValueError(f"color is {color!r}, which is not a colour. Try 'black'.")
    color = ink() if color is None else color
    length = np.hypot(*weights)
    normal = weights / length
    nearest_to_origin = -offset / length * normal

    ax = plane_axes(ax, {})
    low, high = _fix_view(ax, nearest_to_origin)
    centre, span = (low + high) / 2, np.hypot(*(high - low))
    along = np.array([-normal[1], normal[0]])
    foot = nearest_to_origin + along * (along @ centre)
    # Reach far past the view, in case the limits are widened later.
    reach = 20 * (span + np.hypot(*(foot - centre)))
    ends = foot + reach * np.outer([-1, 1], along)
    earlier = sum(line.get_gid() == "boundary" for line in ax.lines)
    style = LINE_STYLES[earlier % len(LINE_STYLES)]
    line = Line2D(*ends.T, color=color, lw=1.5, ls=style, gid="boundary", zorder=3)
    corners = np.r_[ends, ends[::-1] + reach * normal]
    shading = Polygon(corners, color=color, alpha=0.1, lw=0, zorder=0.5)
    ax.add_artist(line)
    ax.add_artist(shading)

    name = "score = 0" if label is None else str(label)
    tails = foot + np.outer(np.linspace(-span, span, 401) / 2, along)
    tails = tails[((low < tails) & (tails < high)).all(axis=1)]
    if len(tails):
        arrow = _draw_arrow(ax, tails, weights, low, high, color)
        entries = [(line, name), (shading, side), arrow]
    else:
        entries = [(line, f"{name} (out of view)"), (shading, side)]
    add_legend(ax, entries, extend=True)
    return ax


def _check_weights(coef: ArrayLike, intercept: ArrayLike) -> tuple[Floats, float]:
    try:
        weights, offset = np.asarray(coef, float), np.asarray(intercept, float)
    except (TypeError, ValueError):
        raise TypeError(
            f"coef and intercept must be numbers, but they are {coef!r:.40} and "
            f"{intercept!r:.40}. For a fitted model and an Axes, type "
            "plot_linear_boundary(model.coef_, model.intercept_, ax=ax)."
        ) from None
    if weights.size != 2 or offset.size != 1:
        raise ValueError(
            f"A line needs two weights and one intercept, but coef has the shape "
            f"{weights.shape} and intercept {offset.shape}. For more features or "
            "classes, use plot_decision_boundary(model, X, y)."
        )
    if not np.isfinite([*weights.flat, offset.item()]).all() or not weights.any():
        raise ValueError(
            f"The weights {weights.ravel().tolist()} and the intercept {offset.item()} "
            "give the same score, or none, everywhere, so there is no line to draw. "
            "Use finite numbers with a weight that is not zero, such as coef=[0, 1]."
        )
    return weights.ravel(), offset.item()


def _fix_view(ax: Axes, on_line: Floats) -> tuple[Floats, Floats]:
    """Settle the limits, with equal scales. Return the lower and the upper corner."""
    limits = np.array([ax.get_xlim(), ax.get_ylim()])
    if not ax.has_data():
        is_free = [ax.get_autoscalex_on(), ax.get_autoscaley_on()]
        limits[is_free] = np.array([-2, 2]) * max(1, *abs(on_line))
    sides = np.diff(limits)
    growth = np.maximum(abs(sides).max() / FLATTEST / abs(sides) - 1, 0)
    limits += growth * sides * [-0.5, 0.5]
    # With auto=None, points that are drawn later can still bring themselves into view.
    ax.set_xlim(*limits[0], auto=None)
    ax.set_ylim(*limits[1], auto=None)
    ax.set_aspect("equal")
    return limits.min(axis=1), limits.max(axis=1)


def _draw_arrow(
    ax: Axes, tails: Floats, weights: Floats, low: Floats, high: Floats, color: Any
) -> tuple[Line2D, str]:
    """Draw the weights from a place on the line that leaves room for the arrow."""
    normal, unit = weights / np.hypot(*weights), ARROW_UNIT * min(high - low)
    gaps = np.where(normal > 0, high - tails, tails - low)
    space = 0.93 * (gaps / np.maximum(abs(normal), 1e-12)).min(axis=1)
    true_length = unit * np.hypot(*weights)
    length = min(max(true_length, 0.7 * unit), 4.5 * unit, space.max())
    # Start at the origin if the line runs through it, else near the middle.
    is_central = (abs(low + high) < 0.6 * (high - low)).all()
    anchor = np.zeros(2) if is_central else tails.mean(axis=0)
    tails = tails[space >= length]
    tail = tails[np.hypot(*(tails - anchor).T).argmin()]
    arrow = FancyArrowPatch(
        tuple(tail),
        tuple(tail + length * normal),
        arrowstyle="-|>",
        mutation_scale=np.clip(min(room(ax)) / 16, 6, 13),
        shrinkA=0,
        shrinkB=0,
        color=color,
        linewidth=1.5,
        zorder=4,
    )
    ax.add_artist(arrow)
    text = "weights ({:.3g}, {:.3g})".format(*weights + 0.0).replace("-", "−")
    note = "" if length == true_length else ", not to scale"
    symbol = Line2D([], [], ls="none", marker=r"$\rightarrow$", ms=11, mew=0.4, c=color)
    return symbol, text + note
