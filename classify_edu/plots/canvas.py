"""What every picture needs: an Axes, text that stays text, and a legend."""

import textwrap
from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.legend import Legend
from matplotlib.textpath import text_to_path
from matplotlib.transforms import ScaledTranslation

# The room beside each legend entry's text, in font sizes.
_SPACING = {"handlelength": 1.4, "handletextpad": 0.5, "columnspacing": 1.3}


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
    font = FontProperties(size="small")
    size = font.get_size_in_points()
    width = ax.get_position(original=True).width * _points(ax, ax.figure.bbox.width)
    letters = max(int(width / (0.58 * size)), 16)
    pairs: list[tuple[Artist | None, str]] = []
    caption = literal(textwrap.fill(caption, letters))
    old = ax.get_legend()
    if extend and old:
        texts = [text.get_text() for text in old.get_texts()]
        pairs += zip(old.legend_handles, texts, strict=True)
        caption = caption or old.get_title().get_text()
    pairs += [(key, literal(textwrap.fill(text, letters - 4))) for key, text in entries]

    # Drop below the tick labels and the axis label.
    drop = 16 + sum(
        FontProperties(size=plt.rcParams[key]).get_size_in_points()
        for key in ("xtick.labelsize", "axes.labelsize")
    )
    below = ScaledTranslation(0, -drop / 72, ax.figure.dpi_scale_trans)
    taken = _depth(ax, old) if old else 0
    legend = ax.legend(
        [key for key, _ in pairs],  # type: ignore[misc]
        [""] * len(pairs),
        ncols=_count_columns([text for _, text in pairs], font, width),
        title=caption or None,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + below,
        prop=font,
        title_fontsize=size,
        frameon=False,
        borderpad=0,
        borderaxespad=0,
        **_SPACING,
    )
    # Set afterwards, because Matplotlib may skip a text that starts with "_".
    for artist, (_, text) in zip(legend.get_texts(), pairs, strict=True):
        artist.set_text(text)
    legend.get_title().set_multialignment("center")
    if not is_laid_out(ax):
        shrink(ax, bottom=_depth(ax, legend) - taken)
    return legend


def is_laid_out(ax: Axes) -> bool:
    """Say whether the figure makes room by itself for what lies outside an Axes."""
    engine = ax.figure.figure.get_layout_engine()
    return isinstance(engine, ConstrainedLayoutEngine | TightLayoutEngine)


def shrink(ax: Axes, *, bottom: float = 0, right: float = 0) -> None:
    """Give up some pixels at the edges of the Axes, leaving its neighbours alone."""
    x, y, width, height = ax.get_position(original=True).bounds
    lift = min(bottom / ax.figure.bbox.height, 0.7 * height)
    trim = min(right / ax.figure.bbox.width, 0.7 * width)
    ax.set_position((x, y + lift, width - trim, height - lift))
    ax.set_in_layout(True)  # So that a later tight_layout() still moves it.


def _points(ax: Axes, pixels: float) -> float:
    return pixels * 72 / ax.figure.dpi


def _depth(ax: Axes, legend: Legend) -> float:
    """Measure how many pixels a legend reaches below its Axes."""
    return max(ax.bbox.y0 - legend.get_window_extent().y0, 0)


def _count_columns(texts: list[str], font: FontProperties, width: float) -> int:
    """Find the fewest columns that give the fewest rows within ``width`` points."""
    gap = sum(_SPACING.values()) * font.get_size_in_points()
    widths = [
        gap
        + max(
            text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]
            for line in text.split("\n")
        )
        for text in texts
    ]
    for n_rows in range(1, len(texts)):
        n_columns = -(-len(texts) // n_rows)
        if sum(map(max, np.array_split(widths, n_columns))) <= width:
            return n_columns
    return 1
