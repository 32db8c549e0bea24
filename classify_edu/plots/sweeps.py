"""The picture of a sweep, or of a comparison of models."""

import textwrap
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .._messages import listing
from .canvas import add_legend, check_axes, get_axes, ink, literal

# Unlike the colours of the first classes, so that a curve is not taken for a class.
LOOKS: dict[str, dict[str, Any]] = {
    "train": {"label": "training", "color": "#8c8c8c", "marker": "s", "ls": "--"},
    "validation": {"label": "validation", "color": "#8a4fbf", "marker": "o", "ls": "-"},
}
COLUMNS = ["train", "validation", "train_std", "validation_std"]
MOST_MARKERS = 40
MOST_NAMES = 100
LETTERS_PER_INCH = 11


def plot_sweep(
    table: pd.DataFrame, *, log_x: bool = False, ax: Axes | None = None
) -> Axes:
    """Draw the training and validation scores from a sweep or a comparison.

    Numbers are drawn as curves. Values that include ``None`` or text are evenly
    spaced, in your order; models, and values with long names, get a row each. Bands
    and bars reach one standard deviation over the folds each way. They show how much
    the folds disagree, and are not confidence intervals. A ring marks the best
    validation score, or the first of several that tie.

    Parameters
    ----------
    table : pandas.DataFrame
        The result of :func:`sweep` or :func:`compare_models`. Unless its values are
        all numbers, it may have up to 100 rows.
    log_x : bool, default=False
        Use a logarithmic axis, for positive values such as 0.01, 0.1, 1 and 10.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes drawn on.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X, y = ce.make_islands()
    >>> tree = DecisionTreeClassifier(random_state=0)
    >>> table = ce.sweep(tree, X, y, param_name="max_depth", param_range=range(1, 16))
    >>> ax = ce.plot_sweep(table)
    """
    _check_table(table)
    check_axes(ax)
    is_number = [_is_number(value) for value in table.index]
    is_models = table.index.name == "model"
    is_curve = all(is_number) and not is_models
    _check_values(table.index, is_curve, log_x)
    names = [_write(value) for value in table.index]
    height = max(3.0, 1.5 + 0.42 * len(table))
    in_rows = is_models or not (is_curve or _fit_side_by_side(names, ax))
    ax = get_axes(ax, figsize=(6.4, height) if in_rows else None)

    places = table.index.to_numpy(float) if is_curve else np.arange(len(table))
    is_joined = not in_rows and (is_curve or sum(is_number) > 1)
    # Dots stand a little apart, so that their bars do not hide each other.
    shifts = {"train": 0.0 if is_joined else -0.13, "validation": 0.0}
    entries = []
    for part, look in LOOKS.items():
        scores, spread = table[part].to_numpy(), table[f"{part}_std"].to_numpy()
        if is_joined:
            handle = _draw_curve(ax, places, scores, spread, look)
        else:
            handle = _draw_dots(
                ax, places + shifts[part], scores, spread, look, in_rows
            )
        entries.append((handle, look["label"]))
    entries.append(_ring_best(ax, table, places, names, in_rows))

    value_axis, score_axis = (ax.yaxis, ax.xaxis) if in_rows else (ax.xaxis, ax.yaxis)
    score_axis.set_label_text(literal(table.attrs.get("scoring", "score")))
    score_axis.grid(visible=True, alpha=0.3)
    ax.set_axisbelow(True)
    if not is_models:
        value_axis.set_label_text(literal(_parameter(table)))
    if log_x:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:g}")
    elif is_curve:
        is_whole = bool(np.all(places % 1 == 0))
        steps = [1, 2, 5, 10]
        ax.xaxis.set_major_locator(
            MaxNLocator("auto", steps=steps, integer=is_whole, min_n_ticks=1)
        )
    else:
        _name_places(ax, names, in_rows)
    has_spread = table[COLUMNS[2:]].to_numpy().any()
    caption = f"{'Bands' if is_joined else 'Bars'}: ±1 standard deviation over folds"
    add_legend(ax, entries, caption=caption if has_spread else "")
    return ax


def _draw_curve(ax: Axes, x: Any, scores: Any, spread: Any, look: Any) -> Any:
    order = np.argsort(x, kind="stable")
    x, scores, spread = x[order], scores[order], spread[order]
    if spread.any():
        low, high = scores - spread, scores + spread
        ax.fill_between(x, low, high, color=look["color"], alpha=0.18, linewidth=0)
    size = 4 if len(x) <= MOST_MARKERS else 0
    return ax.plot(x, scores, markersize=size, **look)[0]


def _draw_dots(
    ax: Axes, places: Any, scores: Any, spread: Any, look: Any, in_rows: bool
) -> Any:
    if spread.any():
        draw_bars = ax.hlines if in_rows else ax.vlines
        draw_bars(places, scores - spread, scores + spread, color=look["color"])
    xy = (scores, places) if in_rows else (places, scores)
    return ax.plot(*xy, markersize=5.5, **{**look, "ls": "none"})[0]


def _ring_best(
    ax: Axes, table: pd.DataFrame, places: Any, names: list[str], in_rows: bool
) -> tuple[Any, str]:
    """Ring the best validation score, and return its entry for the legend."""
    scores = table["validation"].to_numpy()
    # Equal counts of right answers can differ in the last digit once averaged.
    best, *ties = np.flatnonzero(np.isclose(scores, scores.max(), rtol=1e-12, atol=0))
    tie_note = f", tied with {len(ties)} more" if ties else ""
    text = f"best: {names[best]} ({scores[best]:.3f}{tie_note})"
    point = (scores[best], places[best]) if in_rows else (places[best], scores[best])
    (ring,) = ax.plot(
        *point, "o", markersize=12, fillstyle="none", color=ink(), label=literal(text)
    )
    return ring, text


def _name_places(ax: Axes, names: list[str], in_rows: bool) -> None:
    """Write each value or model beside its place on the axis."""
    places = range(len(names))
    if in_rows:
        letters = int(np.clip(0.45 * _count_letters(ax), 12, 32))
        wrapped = [
            textwrap.fill(name, letters, max_lines=3, placeholder="…") for name in names
        ]
        ax.set_yticks(places, [literal(name) for name in wrapped])
        ax.set_ylim(len(names) - 0.5, -0.6)
    else:
        ax.set_xticks(places, [literal(name) for name in names])
        ax.set_xlim(-0.5, len(names) - 0.5)


def _count_letters(ax: Axes | None) -> float:
    """Estimate how many letters fit across the Axes, or across a new one."""
    return LETTERS_PER_INCH * (ax.bbox.width / ax.figure.dpi if ax else 5.5)


def _fit_side_by_side(names: list[str], ax: Axes | None) -> bool:
    return len(names) * (max(map(len, names)) + 0.5) <= _count_letters(ax)


def _parameter(table: pd.DataFrame) -> str:
    """Return the name of the swept parameter, without the name of its step."""
    return str(table.index.name or "value").rpartition("__")[2]


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and type(value) is not bool and abs(value) < np.inf


def _write(value: Any) -> str:
    return f"{value:.4g}" if isinstance(value, float) else " ".join(str(value).split())


def _check_table(table: Any) -> None:
    remake = "Pass the whole table from ce.sweep(...) or ce.compare_models(...)."
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"table is a {type(table).__name__}, not a DataFrame. {remake}")
    if missing := [name for name in COLUMNS if name not in table]:
        raise ValueError(f"table lacks the columns {listing(missing)}. {remake}")
    if table.empty or not np.isfinite(table[COLUMNS].to_numpy(float)).all():
        raise ValueError(f"table has no rows, or has missing scores. {remake}")


def _check_values(values: "pd.Index[Any]", is_curve: bool, log_x: bool) -> None:
    if log_x and not (is_curve and min(values) > 0):
        raise ValueError(
            f"A logarithmic axis shows only positive numbers, and the table has "
            f"{listing(values)}. Leave out log_x=True."
        )
    if not is_curve and len(values) > MOST_NAMES:
        raise ValueError(
            f"table has {len(values):,} names, and a picture can label {MOST_NAMES}. "
            "Draw the best ones: table.nlargest(20, 'validation')."
        )
