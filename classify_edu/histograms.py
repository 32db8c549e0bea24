"""The scores of the two classes as histograms, read from a threshold table."""

from typing import Any

import numpy as np
import pandas as pd


def score_histograms(
    table: pd.DataFrame, *, n_bins: int = 40, split_at: float | None = None
) -> tuple[Any, Any, Any]:
    """Return the edges of about ``n_bins`` equal bins, and two counts for each bin.

    The counts are of the positive rows, then of the other rows. A bin holds its
    left edge but not its right. One edge falls on ``split_at``, if that lies among
    the scores, so that no bar is partly flagged.
    """
    ascending = table["threshold"].to_numpy()[::-1]
    scores = ascending[:-1]
    low, high = scores[0], scores[-1]
    width = score_span(low, high) / n_bins
    # Votes come in equal steps. Bins that held now two steps and now three would
    # draw a comb that is not in the data.
    step = np.diff(scores).min(initial=width)
    if width / 20 < step < width:
        width = step * round(width / step)
    anchor = split_at if split_at is not None and low <= split_at <= high else low
    offsets = np.arange((low - anchor) // width - 1, (high - anchor) // width + 3)
    # The nudge keeps a score that is on an edge, but for rounding, to its right.
    edges = anchor + width * np.where(offsets == 0, 0, offsets - 1e-4)
    first, last = np.searchsorted(edges, [low, high], side="right")
    edges = edges[first - 1 : last + 1]
    # The rows in a bin are those flagged at its left edge but not at its right.
    rows = len(table) - 1 - np.searchsorted(ascending, edges)
    positives, others = (-np.diff(table[n].to_numpy()[rows]) for n in ("tp", "fp"))
    return edges, positives, others


def score_span(low: float, high: float) -> float:
    """Return ``high - low``, or a usable width if they are equal but for rounding."""
    if high - low > 1e-9 * abs(high) + 1e-200:
        return high - low
    return abs(high) if abs(high) > 1e-9 else 1.0
