"""HTML and SVG whose text and attributes follow sliders."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np


class Markup(str):
    """Finished HTML. Every other string is escaped on its way into a tag."""


@dataclass(frozen=True)
class Slider:
    """A control, with the text to show beside each of its positions."""

    name: str
    label: str
    texts: Sequence[str]
    start: int = 0

    def frames(self, values: Iterable[Any]) -> "Frames":
        """Tie one value to each position."""
        return Frames((self,), list(values))


@dataclass(frozen=True)
class Frames:
    """A value for each position of some sliders, the last of them changing fastest.

    With ``pieces``, a value is a string of 0s and 1s that picks the pieces to join.
    That keeps a changing subset of many points small.
    """

    sliders: tuple[Slider, ...]
    values: Sequence[Any]
    pieces: Sequence[str] = ()

    def first(self) -> Any:
        """Return the value to show before any slider has moved."""
        starts = [slider.start for slider in self.sliders]
        sizes = [len(slider.texts) for slider in self.sliders]
        value = self.values[int(np.ravel_multi_index(starts, sizes))]
        if self.pieces:
            return "".join(
                p for p, on in zip(self.pieces, value, strict=True) if on == "1"
            )
        return value

    def for_script(self) -> dict[str, Any]:
        """Return what explorer.js reads."""
        names = [slider.name for slider in self.sliders]
        return {"by": names, "values": self.values, "pieces": self.pieces or None}


def tag(element: str, /, *children: Any, **attributes: Any) -> Markup:
    """Write an element. An only child, or any attribute, may be ``Frames``."""
    named = {key.rstrip("_").replace("_", "-"): v for key, v in attributes.items()}
    changing = {key: v for key, v in named.items() if isinstance(v, Frames)}
    named |= {key: frames.first() for key, frames in changing.items()}
    if children and isinstance(children[0], Frames):
        changing["text"], children = children[0], (children[0].first(),)
    if changing:
        named["data-frames"] = to_json({k: v.for_script() for k, v in changing.items()})
    # Single quotes round an attribute spare the many double quotes of its JSON.
    opening = element + "".join(
        f" {key}='{escape(str(value), quote=False).replace(chr(39), '&#39;')}'"
        for key, value in named.items()
    )
    if element == "input":
        return Markup(f"<{opening}>")
    inside = "".join(c if isinstance(c, Markup) else escape(str(c)) for c in children)
    return Markup(f"<{opening}>{inside}</{element}>")


def to_json(value: Any) -> str:
    """Write compact JSON."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def number(value: float) -> str:
    """Write a measure for people: fixed decimals, and a word where there is none."""
    return "undefined" if np.isnan(value) else f"{value:z.3f}".replace("-", "−")


def short(value: float) -> str:
    """Write a number to three figures, as a power of ten if it is tiny or huge."""
    return f"{float(f'{value:.3g}'):z,g}".replace("-", "−")


def pair(weights: Any) -> str:
    """Write two weights."""
    return f"({short(weights[0])}, {short(weights[1])})"


def tally(is_wrong: Any) -> str:
    """Write ``3 of 150``."""
    return f"{is_wrong.sum():,} of {len(is_wrong):,}"
