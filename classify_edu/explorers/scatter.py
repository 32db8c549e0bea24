"""Rows of two features as points in a panel, for the explorers that show a plane."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.markers import MarkerStyle

from .._inputs import check_same_length
from .._labels import ArrayLike, ClassNames, as_labels
from ..plots.colors import ClassStyle, class_styles
from ..regions.features import as_table, coordinates, feature_name
from .markup import Frames, Markup, Slider, tag
from .panel import INK, Axis, Panel

MAX_DRAWN = 2000
FAR = 2000  # Pixels: well outside any panel.


def two_features(X: ArrayLike) -> pd.DataFrame:
    """Return ``X`` as a table of two named columns of numbers."""
    table = as_table(X)
    if table.shape[1] != 2:
        raise ValueError(
            "This explorer draws a plane, so X needs exactly two columns, but it has "
            f"{table.shape[1]}. Pick two: X[['a', 'b']], or X[:, :2] of an array."
        )
    names = [feature_name(table, position) for position in (0, 1)]
    return pd.DataFrame(coordinates(table, [0, 1]), columns=names)


class Scatter:
    """The points of each class, with the colours and markers of the figures."""

    def __init__(self, X: ArrayLike, y: ArrayLike, class_names: ClassNames) -> None:
        self.table, self.labels = two_features(X), as_labels(y)
        check_same_length(X=self.table, y=self.labels)
        self.styles = class_styles(self.labels, class_names=class_names)
        n_rows = len(self.labels)
        # Evenly spaced rows of each class in turn keep the shares of the classes.
        by_class = np.argsort(pd.factorize(self.labels)[0], kind="stable")
        picks = np.linspace(0, n_rows - 1, min(n_rows, MAX_DRAWN)).round().astype(int)
        firsts = np.flatnonzero(~self.labels.duplicated())
        self._drawn = np.union1d(by_class[picks], firsts)
        self._radius = float(np.clip(16 / len(self._drawn) ** 0.3, 1.8, 4))
        self.note = ""
        if len(self._drawn) < n_rows:
            self.note = (
                f"Only {len(self._drawn):,} of the {n_rows:,} rows are drawn. "
                "The numbers count them all."
            )

    def panel(self, *, same_scale: bool = False) -> Panel:
        """Make a panel with a little room round the points."""
        low, high = self.table.min().to_numpy(), self.table.max().to_numpy()
        reach = 0.58 * np.where(high > low, high - low, 1)
        if same_scale:
            reach[:] = reach.max()
        x, y = (
            Axis(str(name), middle - r, middle + r)
            for name, middle, r in zip(self.table, (low + high) / 2, reach, strict=True)
        )
        return Panel(x, y)

    def draw(self, panel: Panel, slider: Slider, wrong: Iterable[Any]) -> Markup:
        """Draw the rows, and ring those that are wrong at each place of a slider."""
        places = np.array(panel.places(*self.table.to_numpy()[self._drawn].T))
        labels = self.labels.iloc[self._drawn]
        points = [
            _marks(places[(labels == label).to_numpy(bool)], style, self._radius)
            for label, style in self.styles.items()
        ]
        masks = ["".join(np.where(rows[self._drawn], "1", "0")) for rows in wrong]
        ring = _circle(self._radius + 2.2)
        path = Frames((slider,), masks, [f"M{place}{ring}" for place in places])
        # Rings go underneath, or a crowd of them would black out the points.
        rings = tag("path", d=path, fill="none", stroke=INK, stroke_width=0.8)
        return tag("g", rings, *points)

    def legend_entries(self) -> list[tuple[Markup, str]]:
        """Pair each class's marker with its name, and a ring with its meaning."""
        entries = [(_marks(["0 0"], s, 4.5), s.name) for s in self.styles.values()]
        return [*entries, (tag("circle", r=6, fill="none", stroke=INK), "wrong")]


def _marks(places: Iterable[str], style: ClassStyle, radius: float) -> Markup:
    """Draw a class's Matplotlib marker at some places."""
    outline = _circle(radius)
    if style.marker != "o":
        marker = MarkerStyle(style.marker)
        corners = marker.get_transform().transform(marker.get_path().vertices)[:-1]
        corners = (corners * [2.2 * radius, -2.2 * radius]).round(1)
        steps = np.diff(corners, axis=0, prepend=0)
        outline = "m" + " ".join(f"{step:.3g}" for step in steps.round(1).flat) + "z"
    path = "".join(f"M{place}{outline}" for place in places)
    return tag("path", d=path, fill=style.color, stroke="#fff", paint_order="stroke")


def along_boundary(panel: Panel, weights: Any, intercept: float) -> str:
    """Write the transform that puts x = 0 on a boundary, its positive side at x > 0."""
    spans = np.array([panel.x.high - panel.x.low, panel.y.low - panel.y.high])
    size = np.array([panel.width, panel.height])
    slope = weights * spans / size  # How fast the score grows per pixel.
    middle = [(axis.low + axis.high) / 2 for axis in (panel.x, panel.y)]
    score, steepness = weights @ middle + intercept, np.hypot(*slope)
    # Weights of zero have no boundary: one side covers everything.
    shift = -score / steepness if steepness else (-FAR if score > 0 else FAR)
    return (
        f"translate({size[0] / 2} {size[1] / 2}) "
        f"rotate({np.degrees(np.arctan2(slope[1], slope[0])):.2f}) "
        f"translate({np.clip(shift, -FAR / 2, FAR / 2):.1f})"
    )


def _circle(radius: float) -> str:
    r = round(radius, 1)
    return f"m{-r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"
