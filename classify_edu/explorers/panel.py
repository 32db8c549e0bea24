"""A pair of axes drawn in SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from .markup import Frames, Markup, tag, to_json

INK = "#222"
_TOP, _RIGHT, _BOTTOM = 8, 14, 42
_LETTER_WIDTH = 6.8


@dataclass(frozen=True)
class Axis:
    """The name and limits of an axis, and its ticks if they are not round numbers."""

    name: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]] = ()
    is_count: bool = False


@dataclass(frozen=True)
class Panel:
    """Turns data into pixels. The origin of the pixels is the plot's top left."""

    x: Axis
    y: Axis
    width: int = 290
    height: int = 290

    def pixels(self, xs: Any, ys: Any) -> tuple[Any, Any]:
        """Return where some data fall."""
        across = (np.asarray(xs, float) - self.x.low) / (self.x.high - self.x.low)
        down = (self.y.high - np.asarray(ys, float)) / (self.y.high - self.y.low)
        return (across * self.width).round(1), (down * self.height).round(1)

    def places(self, xs: Any, ys: Any) -> list[str]:
        """Write each point as ``x y``, in pixels."""
        across, down = np.broadcast_arrays(*self.pixels(xs, ys))
        return [f"{x:g} {y:g}" for x, y in zip(across.flat, down.flat, strict=True)]

    def moves(self, xs: Any, ys: Any) -> list[str]:
        """Write the transform that moves a shape to each point."""
        return [f"translate({place})" for place in self.places(xs, ys)]

    def line(self, xs: Any, ys: Any, **style: Any) -> Markup:
        """Join points with a line."""
        path = "M" + "L".join(place for place, _ in groupby(self.places(xs, ys)))
        return tag("path", d=path, **{"fill": "none", "stroke_width": 2} | style)

    def draw(
        self, description: str, *shapes: Markup, drag: Frames | None = None
    ) -> Markup:
        """Frame shapes with axes.

        ``drag`` gives a place for each slider position; a pointer picks the nearest.
        """
        x_ticks = _ticks(self.x, self.width, 60)
        y_ticks = _ticks(self.y, self.height, 45)
        left = 28 + _LETTER_WIDTH * max(3, *(len(text) for _, text in y_ticks))
        size = {"width": self.width, "height": self.height}
        parts = [tag("rect", fill="#fff", **size), tag("svg", *shapes, **size)]
        parts.append(tag("rect", class_="ce-frame", **size))
        for value, text in x_ticks:
            x = self.pixels(value, 0)[0]
            parts.append(tag("path", d=f"M{x} {self.height}v4", class_="ce-frame"))
            parts.append(tag("text", text, x=x, y=self.height + 17))
        for value, text in y_ticks:
            y = self.pixels(0, value)[1]
            parts.append(tag("path", d=f"M0 {y}h-4", class_="ce-frame"))
            parts.append(tag("text", text, x=-7, y=round(y + 4, 1), class_="ce-end"))
        turned = f"translate({12 - left:g} {self.height / 2}) rotate(-90)"
        parts += [
            _name(self.x, self.width, x=self.width / 2, y=self.height + 36),
            _name(self.y, self.height, transform=turned),
        ]
        box = -left, -_TOP, left + self.width + _RIGHT, _TOP + self.height + _BOTTOM
        return tag(
            "svg",
            *parts,
            viewBox=" ".join(f"{edge:g}" for edge in box),
            role="img",
            aria_label=description,
            **({"data_drag": to_json(drag.for_script())} if drag else {}),
        )


def handle(**style: Any) -> Markup:
    """Draw the dot that marks the present position."""
    return tag(
        "circle", r=5.5, stroke="#fff", stroke_width=1.5, **{"fill": INK} | style
    )


def _ticks(axis: Axis, length: int, gap: int) -> Sequence[tuple[float, str]]:
    if axis.ticks:
        return axis.ticks
    locator = MaxNLocator(
        max(length // gap, 2) + 1, steps=[1, 2, 5, 10], integer=axis.is_count
    )
    values = locator.tick_values(axis.low, axis.high)
    step = values[1] - values[0]
    unit, suffix = (1e6, "M") if step >= 5e5 else (1e3, "k") if step >= 500 else (1, "")
    return [
        (v, f"{v / unit:z.10g}{suffix if v else ''}".replace("-", "−"))
        for v in values
        if axis.low <= v <= axis.high
    ]


def _name(axis: Axis, length: int, **place: Any) -> Markup:
    room = int((length + 30) / _LETTER_WIDTH)
    text = axis.name if len(axis.name) <= room else axis.name[: room - 1] + "…"
    return tag("text", text, class_="ce-name", **place)
