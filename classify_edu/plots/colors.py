"""The colour and the marker of each class, the same in every picture."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import is_color_like, to_hex

from .._labels import ArrayLike, ClassNames, Label, as_labels, class_order, name_classes
from .._messages import counted, listing, plain, suggestion

Colors: TypeAlias = Mapping[Any, Any] | Sequence[Any] | None

MAX_CLASSES = 100

# Mostly from the palettes that Okabe and Ito, and Paul Tol, made for colour-blindness.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#882255", "#56b4e9", "#d55e00"),
    *("#332288", "#cc79a7", "#ddcc77", "#225522", "#bbbbbb", "#222222"),
)
MARKERS = ("o", "X", "^", "s", "D", "v", "P", "*", "<", ">", "p", "d")


class ClassStyle(NamedTuple):
    """How the pictures show one class."""

    name: str
    color: str
    marker: str


def class_colors(y: ArrayLike) -> dict[Label, str]:
    """Give the colour that every picture uses for each class.

    Colours follow the order of the classes: the category order, else sorted order.
    The first twelve suit colour-blind readers. To keep them fixed while you filter
    rows, make ``y`` categorical or pass this dict to a picture as ``colors``.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        The labels, with at most 100 classes.

    Returns
    -------
    dict
        A colour such as ``"#0072b2"`` for each label.

    Examples
    --------
    >>> import classify_edu as ce
    >>> ce.class_colors(["oak", "ash", "oak"])
    {'ash': '#0072b2', 'oak': '#e69f00'}
    """
    return {label: style.color for label, style in class_styles(as_labels(y)).items()}


def class_styles(
    *parts: "pd.Series[Any]", colors: Colors = None, class_names: ClassNames = None
) -> dict[Label, ClassStyle]:
    """Give a name, colour and marker to each class that occurs in some labels."""
    classes = class_order(*parts)
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"The labels have {len(classes):,} different values, and a picture can "
            f"show at most {MAX_CLASSES} classes. Check that you passed the class "
            "column, not a measurement or an ID, or select the rows of a few classes."
        )
    # A class that was filtered out keeps its place, so the others keep their looks.
    order = class_order(*parts, unused=True)
    chosen = _chosen_colors(colors, classes)
    if isinstance(colors, Mapping) and set(order) <= set(chosen):
        order = class_order(*parts, pd.Series(list(chosen)), unused=True)
    names = name_classes(classes, class_names)
    spare = (_nth_color(place) for place in count(len(order)))
    styles = {}
    for place, label in enumerate(order):
        color = chosen.get(label) or _nth_color(place)
        while label not in chosen and color in chosen.values():
            color = next(spare)
        if label in names:
            marker = MARKERS[place % len(MARKERS)]
            styles[label] = ClassStyle(names[label], color, marker)
    return styles


def _nth_color(place: int) -> str:
    if place < len(PALETTE):
        return PALETTE[place]
    # Steps of the golden ratio spread out evenly and never repeat.
    return to_hex(colormaps["turbo"](place * 0.618034 % 1))


def _chosen_colors(colors: Colors, classes: list[Label]) -> dict[Label, str]:
    """Check the user's ``colors``, and key them by label."""
    if colors is None:
        return {}
    example = f"colors={{{classes[0]!r}: 'black', ...}}"
    if isinstance(colors, str | set) or not np.iterable(colors):
        raise TypeError(
            f"colors must give each class its own colour, but it is {colors!r:.60}. "
            f"Pass a dict, such as {example}."
        )
    if not isinstance(colors, Mapping | pd.Series):
        if len(colors) < len(classes):
            raise ValueError(
                f"colors has {counted(len(colors), 'colour')} for the classes "
                f"{listing(classes)}. Give one for each, or a dict: {example}."
            )
        colors = dict(zip(classes, colors, strict=False))
    colors = dict(colors)
    unknown = [label for label in colors if label not in classes]
    if unknown and any(label not in colors for label in classes):
        raise ValueError(
            f"colors has a colour for {listing(unknown)}, but the classes are "
            f"{listing(classes)}. Use those as its keys: {example}."
            f"{suggestion(unknown[0], classes)}"
        )
    for color in colors.values():
        if not is_color_like(color):
            raise ValueError(
                f"colors holds {color!r}, which Matplotlib does not know as a colour. "
                "Use a name such as 'red' or a code such as '#0072b2'."
            )
    return {plain(label): to_hex(color) for label, color in colors.items()}
