"""How far a share that was counted on a sample may be from the true share."""

from typing import Any

import numpy as np
from scipy.special import betaincinv

from ._labels import ArrayLike


def lower_bound(hits: ArrayLike, trials: ArrayLike, confidence: float) -> Any:
    """Return the exact one-sided (Clopper–Pearson) lower bound on a share.

    If the true share were any lower, a sample would show this many hits, or
    more, with a probability below ``1 - confidence``.

    >>> print(lower_bound(10, 10, 0.95).round(2))
    0.74
    """
    bound = betaincinv(hits, np.subtract(trials, hits) + 1, 1 - confidence)
    return np.where(np.equal(hits, 0), 0.0, bound)[()]


def binomial_interval(
    hits: ArrayLike, trials: ArrayLike, confidence: float = 0.95, *, sides: int = 2
) -> tuple[Any, Any]:
    """Return the exact lower and upper bounds on the share ``hits / trials``.

    With ``sides=2`` the two hold together at this confidence. With ``sides=1``
    each holds by itself. With no trials they are 0 and 1.

    >>> print(np.round(binomial_interval(9, 10), 3))
    [0.555 0.997]
    """
    each = 1 - (1 - confidence) / sides
    misses = np.subtract(trials, hits)
    return lower_bound(hits, trials, each), 1 - lower_bound(misses, trials, each)
