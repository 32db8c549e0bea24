"""Room for what lies outside an Axes, in a figure that does not make it by itself."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox


class _Margins:
    """Places an Axes inside its slot, even after ``tight_layout`` moves the slot."""

    def __init__(self, ax: Axes) -> None:
        self.points = {"left": 0.0, "right": 0.0, "bottom": 0.0}
        self.find_slot: Any = ax.get_axes_locator()
        self.get_subplotspec = ax.get_subplotspec
        # Noted now, because savefig swaps the engine for a placeholder.
        engine = ax.figure.figure.get_layout_engine()
        self.is_constrained = isinstance(engine, ConstrainedLayoutEngine)

    def __call__(self, ax: Axes, renderer: Any) -> Bbox:
        slot = ax.get_position(original=True)
        slot = self.find_slot(ax, renderer) if self.find_slot else slot
        width, height = _figure_size(ax)
        left, right = (
            min(self.points[side] / width, 0.4 * slot.width)
            for side in ("left", "right")
        )
        bottom = min(self.points["bottom"] / height, 0.8 * slot.height)
        if self.is_constrained:
            # That layout makes the room, but too little of it under equal scales.
            left, right, bottom = 0, 0, 0 if ax.get_aspect() == "auto" else bottom
        return Bbox.from_extents(
            slot.x0 + left, slot.y0 + bottom, slot.x1 - right, slot.y1
        )


def reserve(ax: Axes, **points: float) -> None:
    """Keep some points free at the ``left``, ``right`` or ``bottom`` of the slot."""
    margins: Any = ax.get_axes_locator()
    if not isinstance(margins, _Margins):
        margins = _Margins(ax)
        ax.set_axes_locator(margins)
    margins.points |= points
    ax.apply_aspect(margins(ax, None))


def reserve_for_y_axis(ax: Axes) -> None:
    """Keep the vertical axis's text on the figure, and off the Axes next to it."""
    axis = ax.yaxis
    n_lines = len(ax.get_ylabel().splitlines())
    needed = 16 + 1.2 * font_size(axis.label.get_fontsize()) * n_lines
    if axis.get_tick_params().get("labelleft", True):
        places = axis.get_majorticklocs().tolist()
        ticks = "\n".join(axis.get_major_formatter().format_ticks(places)).split("\n")
        letters = max((len(tick) for tick in ticks if "$" not in tick), default=4)
        needed += 0.65 * font_size(plt.rcParams["ytick.labelsize"]) * letters
    ours = ax.get_position(original=True)
    slots = [other.get_position(original=True) for other in ax.figure.axes]
    row = [slot for slot in slots if slot.y0 < ours.y1 and ours.y0 < slot.y1]
    # The narrowest gap on either side counts, so that a row's panels come out alike.
    gaps = [max(ours.x0 - slot.x1, slot.x0 - ours.x1) for slot in row]
    free = min([ours.x0, *(gap for gap in gaps if gap >= 0)])
    free *= _figure_size(ax)[0]
    reserve(ax, left=max(needed - free, 0))


def room(ax: Axes) -> tuple[float, float]:
    """Measure the slot of an Axes in points, less the width that is reserved."""
    slot = ax.get_position(original=True)
    place: Any = ax.get_axes_locator()
    inside = place(ax, None) if place else slot
    width, height = _figure_size(ax)
    return inside.width * width, slot.height * height


def _figure_size(ax: Axes) -> tuple[float, float]:
    box, points_per_pixel = ax.figure.bbox, 72 / ax.figure.dpi
    return box.width * points_per_pixel, box.height * points_per_pixel


def font_size(size: Any) -> float:
    """Turn a size such as ``"small"`` into points."""
    return FontProperties(size=size).get_size_in_points()
