"""What every picture needs: an Axes, text that stays text, and a legend."""

import textwrap
from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.textpath import text_to_path
from matplotlib.transforms import ScaledTranslation

from .margins import font_size, reserve, reserve_for_y_axis, room

# The room beside each legend entry's text, in font sizes.
_SPACING = {"handlelength": 1.4, "handletextpad": 0.5, "columnspacing": 1.3}
# How many points wider than its Axes a legend may be.
_OVERHANG = 24


def check_axes(ax: Any) -> None:
    """Refuse an ``ax`` that is neither one Axes nor None."""
    if ax is not None and not isinstance(ax, Axes):
        raise TypeError(
            f"ax must be one Matplotlib Axes to draw on, but it is a "
            f"{type(ax).__name__}. After fig, axes = plt.subplots(1, 2), pass "
            "ax=axes[0]; or leave ax out for a new figure."
        )


def get_axes(ax: Axes | None, figsize: tuple[float, float] | None = None) -> Axes:
    """Return ``ax``, or the Axes of a new figure. Check other inputs first."""
    check_axes(ax)
    return ax or plt.subplots(figsize=figsize, layout="constrained")[1]


def literal(text: Any) -> str:
    """Escape a user's text, or Matplotlib would read ``$1 to $5`` as a formula."""
    return str(text).replace("$", r"\$")


def ink() -> Any:
    """Return the colour of text, which shows up on any style's background."""
    return plt.rcParams["text.color"]


def wrapped(text: str, width: float, size: Any) -> str:
    """Break text between words, into lines of about ``width`` points."""
    letters = max(int(width / (0.58 * font_size(size))), 12)
    lines = text.split("\n")
    return "\n".join(
        textwrap.fill(line, letters, break_long_words=False) for line in lines
    )


def add_legend(
    ax: Axes,
    entries: Iterable[tuple[Any, str]],
    *,
    caption: str = "",
    extend: bool = False,
) -> Legend:
    """Put a legend of ``(handle, text)`` pairs under the Axes, clear of the data.

    Texts and the caption are shown as typed: do not pass them through `literal`.
    With ``extend``, what the present legend says is kept.
    """
    old, (width, height) = ax.get_legend(), room(ax)
    width += _OVERHANG
    shown: list[tuple[Any, str]] = []
    title = literal(caption)
    if extend and old:
        texts = [text.get_text() for text in old.get_texts()]
        shown += zip(old.legend_handles, texts, strict=True)
        title = title or old.get_title().get_text()
    before = [_looks(*entry) for entry in shown]
    new = [(handle, literal(text)) for handle, text in entries]
    shown += [entry for entry in new if _looks(*entry) not in before]

    # Use smaller type until the legend leaves most of the height to the picture.
    for size in font_size("small") * np.array([1, 0.88, 0.78]):
        title = wrapped(title.replace("\n", " "), width, size)
        texts = [wrapped(text, width - 2 * size, size) for _, text in shown]
        columns = _arrange(texts, size, width)
        n_lines = max(len("\n".join(column).split("\n")) for column in columns)
        if 1.5 * size * (n_lines + len(title.splitlines())) < 0.4 * height:
            break

    # Drop below the tick labels and the axis label.
    drop = 12 + font_size(plt.rcParams["xtick.labelsize"])
    drop += font_size(ax.xaxis.label.get_fontsize()) * (
        1 + 1.2 * ax.get_xlabel().count("\n")
    )
    below = ScaledTranslation(0, -drop / 72, ax.figure.dpi_scale_trans)
    legend = ax.legend(
        [handle for handle, _ in shown],
        [""] * len(shown),
        ncols=len(columns),
        title=title or None,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + below,
        fontsize=size,
        title_fontsize=size,
        frameon=False,
        borderpad=0.5,  # Keeps the legend off the title of any panel below.
        borderaxespad=0,
        **_SPACING,
    )
    # Set afterwards, because Matplotlib may skip a text that starts with "_".
    for artist, text in zip(legend.get_texts(), texts, strict=True):
        artist.set_text(text)
    legend.get_title().set_multialignment("center")
    depth = (ax.bbox.y0 - legend.get_window_extent().y0) * 72 / ax.figure.dpi
    reserve(ax, bottom=depth)
    reserve_for_y_axis(ax)
    return legend


def _looks(handle: Any, text: str) -> list[Any]:
    """Describe a legend entry well enough to spot a repeat."""
    if not isinstance(handle, Line2D):
        return [text.split(), isinstance(handle, Patch) and handle.get_facecolor()]
    color = to_hex(handle.get_markerfacecolor())
    return [text.split(), handle.get_marker(), handle.get_linestyle(), color]


def _arrange(texts: list[str], size: float, width: float) -> list[Any]:
    """Deal texts into columns, for the fewest rows that fit in ``width`` points."""
    font = FontProperties(size=size)
    widths = [
        sum(_SPACING.values()) * size
        + max(
            text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]
            for line in text.split("\n")
        )
        for text in texts
    ]
    n_columns = 1
    for n_rows in range(len(texts), 0, -1):
        count = -(-len(texts) // n_rows)
        if sum(map(max, np.array_split(widths, count))) <= width:
            n_columns = count
    return np.array_split(np.array(texts), n_columns)
