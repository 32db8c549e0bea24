"""The object that explorers return, and the parts that they all have."""

from collections.abc import Iterable, Mapping
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

from .markup import Frames, Markup, Slider, tag

# Jupyter takes the arrow keys and Enter from any control that does not carry this.
_KEEP_KEYS = {"data_lm_suppress_shortcuts": "true"}


class Explorer:
    """An interactive picture that needs no kernel, server or network.

    Leave it on the last line of a notebook cell to see it, or ``save`` it as one
    HTML file. Every frame was computed when it was made. The ``explore_``
    functions make these; you do not call this class yourself.

    Examples
    --------
    >>> import classify_edu as ce
    >>> ce.explore_threshold([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    <Explorer: Move the threshold. Show it in a notebook, or call .save("name.html")>
    """

    def __init__(self, title: str, *parts: Markup, notes: Iterable[str] = ()) -> None:
        self.title = title
        self._parts = (*parts, *(tag("p", n, class_="ce-note") for n in notes if n))

    def save(self, path: str | PathLike[str]) -> Path:
        """Write a web page that holds the explorer, and return its path.

        Parameters
        ----------
        path : str or path-like
            A name that ends in ``.html``. A file of that name is replaced.
        """
        file = Path(path).expanduser()
        if file.suffix.lower() not in (".html", ".htm"):
            raise ValueError(
                f"An explorer is saved as a web page, but {file.name!r} does not end "
                f"in .html. Try save({(file.stem or 'explorer') + '.html'!r})."
            )
        file.write_text(
            "<!doctype html><html lang='en' style='background:Canvas'>"
            "<meta charset='utf-8'>"
            "<meta name='viewport' content='width=device-width, initial-scale=1'>"
            "<meta name='color-scheme' content='light dark'>"
            f"<link rel='icon' href='data:,'>{tag('title', self.title)}"
            "<main style='margin:auto;max-width:54rem;font-family:sans-serif'>"
            f"{tag('h1', 'classify_edu explorer', style='font-size:1rem')}"
            f"{self._repr_html_()}</main></html>",
            encoding="utf-8",
        )
        return file

    def __repr__(self) -> str:
        how = 'Show it in a notebook, or call .save("name.html")'
        return f"<Explorer: {self.title}. {how}>"

    def _repr_html_(self) -> str:
        still = "This is the first frame. Moving it needs JavaScript."
        body = tag(
            "ce-explorer",
            tag("p", self.title, class_="ce-title"),
            *self._parts,
            tag("p", still, class_="ce-still"),
            role="group",
            aria_label=self.title,
            # These stop a page from reading "$...$" in a label as a formula.
            class_="tex2jax_ignore mathjax_ignore",
        )
        return f"{_asset('style', 'css')}{body}{_asset('script', 'js')}"


def controls(*sliders: Slider, play: bool = False) -> Markup:
    """Make a labelled range input for each slider, and buttons that step the first."""
    rows = [
        tag(
            "label",
            tag("span", slider.label),
            tag(
                "input",
                type="range",
                name=slider.name,
                min=0,
                max=len(slider.texts) - 1,
                value=slider.start,
                autocomplete="off",
                aria_label=slider.label,
                aria_valuetext=slider.frames(slider.texts),
                **_KEEP_KEYS,
            ),
            tag(
                "b",
                slider.frames(slider.texts),
                data_value=slider.name,
                # Room for the longest text keeps the slider still under a finger.
                style=f"width:{min(max(8, *map(len, slider.texts)), 22) + 1}ch",
            ),
        )
        for slider in sliders
    ]
    if play:
        buttons = [
            tag("button", text, type="button", data_action=text.lower(), **_KEEP_KEYS)
            for text in ("Back", "Play", "Next")
        ]
        rows.append(tag("div", *buttons, class_="ce-buttons"))
    return tag("div", *rows, class_="ce-controls")


def readouts(values: Mapping[str, Frames]) -> Markup:
    """Give the numbers of the present frame as text."""
    cells = [
        tag("div", tag("dt", k), tag("dd", v, data_value=k)) for k, v in values.items()
    ]
    return tag("dl", *cells, class_="ce-readouts", aria_live="polite")


def legend(entries: Iterable[tuple[Markup, Any]]) -> Markup:
    """Pair small SVG shapes, drawn round the origin, with what they mean."""
    paper = tag("rect", x=-11, y=-9, width=22, height=18, rx=3, fill="#fff")
    box = {"viewBox": "-11 -9 22 18", "aria_hidden": "true"}
    items = [
        tag("span", tag("svg", paper, shape, **box), text) for shape, text in entries
    ]
    return tag("div", *items, class_="ce-legend")


def row(*columns: Iterable[Markup]) -> Markup:
    """Set columns side by side, or one above another on a narrow screen."""
    return tag("div", *(tag("div", *column) for column in columns), class_="ce-row")


def _asset(element: str, suffix: str) -> Markup:
    text = (files(__package__) / f"explorer.{suffix}").read_text(encoding="utf-8")
    return tag(element, Markup(text))
