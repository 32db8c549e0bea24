"""The picture of a sweep, or of a comparison of models."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from pandas.api.types import is_float, is_integer

from .._messages import check_columns, listing
from .canvas import add_legend, check_axes, get_axes, ink, literal
from .margins import room

# Unlike the colours of the first classes, so that a curve is not taken for a class.
LOOKS: dict[str, dict[str, Any]] = {
    "train": {"label": "training", "color": "#8c8c8c", "marker": "s", "ls": "--"},
    "validation": {"label": "validation", "color": "#8a4fbf", "marker": "o", "ls": "-"},
}
COLUMNS = ["train", "validation", "train_std", "validation_std"]
MAY_EXCEED_ONE = ("score", "positive_likelihood_ratio")
MOST_NAMES = 100
LETTERS_PER_LINE = 25
POINTS_PER_LETTER = 6.5
NEW_AXES_WIDTH = 400


def plot_sweep(
    table: pd.DataFrame, *, log_x: bool = False, ax: Axes | None = None
) -> Axes:
    """Draw the training and validation scores from a sweep or a comparison.

    Numbers are drawn as curves. Values that include ``None`` or text are evenly
    spaced, in your order; models, and values with long names, get a row each. Bands
    and bars reach one standard deviation over the folds each way. They show how much
    the folds disagree, and are not confidence intervals. They stop at 1 where no
    score can be higher. A ring marks the best validation score, the one that
    ``table["validation"].idxmax()`` finds, and the legend says if others tie.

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
    is_models = table.index.name == "model"
    is_number = [_is_number(value) and not is_models for value in table.index]
    _check_values(table.index, all(is_number), log_x)
    names = [_write(value) for value in table.index]
    letters = (room(ax)[0] if ax else NEW_AXES_WIDTH) / POINTS_PER_LETTER
    longest = max(map(len, names))
    is_curve = all(is_number) or sum(is_number) > 1
    in_rows = is_models or not (is_curve or len(names) * (longest + 1) <= letters)
    row_height = 0.5 if longest > LETTERS_PER_LINE else 0.35
    ax = get_axes(ax, (6.4, 1.6 + row_height * max(len(table), 3)) if in_rows else None)

    places = table.index.to_numpy(float) if all(is_number) else np.arange(len(table))
    entries = [
        (_draw_scores(ax, table, part, places, is_curve, in_rows), look["label"])
        for part, look in LOOKS.items()
    ]
    entries.append(_ring_best(ax, table, places, names, in_rows))
    if in_rows:
        _name_rows(ax, names)
    elif all(is_number):
        _number_axis(ax, places, log_x)
    else:
        _name_places(ax, names, is_number, letters)

    value_axis, score_axis = (ax.yaxis, ax.xaxis) if in_rows else (ax.xaxis, ax.yaxis)
    if not is_models:
        parameter = str(table.index.name or "value").rpartition("__")[2]
        value_axis.set_label_text(literal(parameter))
    score_axis.set_label_text(table.attrs.get("scoring", "score").replace("_", " "))
    score_axis.grid(visible=True, alpha=0.3)
    ax.set_axisbelow(True)
    spread = "standard deviation over the folds" if letters > 45 else "std. dev."
    caption = f"{'Bands' if is_curve else 'Bars'}: ±1 {spread}"
    add_legend(
        ax, entries, caption=caption if table[COLUMNS[2:]].any(axis=None) else ""
    )
    return ax


def _draw_scores(
    ax: Axes, table: pd.DataFrame, part: str, places: Any, is_curve: bool, in_rows: bool
) -> Any:
    """Draw one column of scores with its spread, and return its legend handle."""
    look, order = LOOKS[part], np.argsort(places, kind="stable")
    places, scores = places[order], table[part].to_numpy()[order]
    spread = table[f"{part}_std"].to_numpy()[order]
    low, high = scores - spread, scores + spread
    if table.attrs.get("scoring", "score") not in MAY_EXCEED_ONE:
        high = np.minimum(high, 1)
    if is_curve:
        if spread.any():
            ax.fill_between(places, low, high, color=look["color"], alpha=0.18, lw=0)
        # Markers that touched would hide the line.
        size = 4 if room(ax)[0] / len(places) > 7 else 0
        return ax.plot(places, scores, markersize=size, **look)[0]
    if part == "train":
        # Stand aside, so that one bar does not hide the other.
        places = places - (0.22 if in_rows else 0.1)
    if spread.any():
        (ax.hlines if in_rows else ax.vlines)(places, low, high, color=look["color"])
    points = (scores, places) if in_rows else (places, scores)
    return ax.plot(*points, markersize=5, **{**look, "ls": "none"})[0]


def _ring_best(
    ax: Axes, table: pd.DataFrame, places: Any, names: list[str], in_rows: bool
) -> tuple[Any, str]:
    """Ring the best validation score, and return its entry for the legend."""
    scores = table["validation"].to_numpy()
    best = scores.argmax()
    # Equal counts of right answers can differ in the last digit once averaged.
    n_ties = np.isclose(scores, scores[best], rtol=1e-12, atol=0).sum() - 1
    score = f"{scores[best]:.3f}" + (f", tied with {n_ties} more" if n_ties else "")
    is_short = len(names[best]) <= 20
    text = f"best: {names[best]} ({score})" if is_short else f"best: {score}"
    point = (scores[best], places[best]) if in_rows else (places[best], scores[best])
    style: dict[str, Any] = {"markersize": 11, "fillstyle": "none", "color": ink()}
    return ax.plot(*point, "o", label=literal(text), **style)[0], text


def _number_axis(ax: Axes, values: Any, log_x: bool) -> None:
    """Put ticks at round numbers, written in full: no depth of 2.5, and no 10⁰."""
    if log_x:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:g}")
        ax.xaxis.set_minor_locator(NullLocator())
        if values.max() < 100 * values.min():
            ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    elif np.all(values % 1 == 0):
        whole = MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
        ax.xaxis.set_major_locator(whole)


def _name_places(
    ax: Axes, names: list[str], is_number: list[bool], letters: float
) -> None:
    """Name evenly spaced values, skipping numbers that would crowd their neighbours."""
    step = letters / len(names)
    shown = [place for place, number in enumerate(is_number) if not number]
    for place in np.flatnonzero(is_number).tolist():
        if all(
            abs(place - other) * step > len(names[place] + names[other]) / 2 + 1
            for other in shown
        ):
            shown.append(place)
    ax.set_xticks(sorted(shown), [literal(names[place]) for place in sorted(shown)])
    ax.set_xlim(-0.5, len(names) - 0.5)


def _name_rows(ax: Axes, names: list[str]) -> None:
    """Name each row, in type that is small enough to keep the rows apart."""
    width, height = room(ax)
    row_height = max(height - 45, 30) / len(names)  # The legend will take the rest.
    size = np.clip(min(row_height / 1.2, width / 26), 6, ax.xaxis.label.get_fontsize())
    n_lines = int(np.clip(row_height // (1.1 * size), 1, 3))
    labels = []
    for name in names:
        # Cut out the middle, since names that begin alike differ at the end.
        lines = textwrap.wrap(name, LETTERS_PER_LINE)
        if len(lines) > n_lines:
            rest = " ".join(lines[n_lines - 1 :])
            half = LETTERS_PER_LINE // 2
            lines[n_lines - 1 :] = [f"{rest[:half]}…{rest[-half:]}"]
        labels.append(literal("\n".join(lines)))
    ax.set_yticks(range(len(names)), labels, fontsize=size, linespacing=1)
    ax.set_ylim(len(names) - 0.5, -0.6)


def _is_number(value: Any) -> bool:
    return (is_integer(value) or is_float(value)) and bool(np.isfinite(value))


def _write(value: Any) -> str:
    return f"{value:.4g}" if isinstance(value, float) else " ".join(str(value).split())


def _check_table(table: Any) -> None:
    remake = "Pass the whole table from ce.sweep(...) or ce.compare_models(...)."
    check_columns(table, COLUMNS, remake)
    if not np.isfinite(table[COLUMNS].to_numpy(float)).all():
        raise ValueError(f"table has missing scores. {remake}")
    if table.index.name is None and table.columns[0] not in COLUMNS:
        raise ValueError(
            "The values that were tried must be the index of table, or row numbers "
            f"would be drawn. Pass table.set_index({table.columns[0]!r})."
        )


def _check_values(values: "pd.Index[Any]", are_numbers: bool, log_x: bool) -> None:
    if log_x and not (are_numbers and min(values) > 0):
        raise ValueError(
            f"A logarithmic axis shows only positive numbers, and the table has "
            f"{listing(values)}. Leave out log_x=True."
        )
    if not are_numbers and len(values) > MOST_NAMES:
        raise ValueError(
            f"table has {len(values):,} names, and a picture can label {MOST_NAMES}. "
            "Draw the best ones: table.nlargest(20, 'validation')."
        )
