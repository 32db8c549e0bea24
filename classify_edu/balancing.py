"""The search behind splits with groups or with several label columns.

A *unit* is what must stay whole: a group, or else a single row. Its *tally* counts
its rows of each class, and ends with its size. The search gives each unit a part,
so that the tallies of each part add up to that part's share of the whole.
"""

from collections.abc import Callable
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import check_random_state

from ._inputs import Rows
from ._messages import counted, listing, warn

Tallies: TypeAlias = NDArray[np.float64]
# The class number of each row, and the name of each class.
Column: TypeAlias = tuple[Rows, Any]
# Takes one or many sums of tallies, and the number of the part that would hold them.
Cost: TypeAlias = Callable[[Tallies, int], Any]

MOST_SPLITS_TO_LIST = 20_000
UNITS_TO_DEAL = 300
N_SWAP_CANDIDATES = 24
SIZE_TOLERANCE = 0.1
GOLDEN_RATIO = (1 + 5**0.5) / 2


def balanced_parts(
    columns: list[Column],
    groups: Rows | None,
    sizes: dict[str, int],
    random_state: Any,
) -> list[Rows]:
    """Return the shuffled rows of each part, with no group in two of them."""
    random = check_random_state(random_state)
    n_rows, n_parts = sum(sizes.values()), len(sizes)
    units = np.arange(n_rows) if groups is None else groups
    n_units = int(units.max()) + 1
    if n_units < n_parts:
        raise ValueError(
            f"groups has {counted(n_units, 'distinct value')}, too few for {n_parts} "
            "parts, since no group may be in two. It should say whose row each is, "
            "as a column of patient numbers does."
        )
    units = random.permutation(n_units)[units]
    tallies = _tally(columns, units, n_units)
    classes = [name for _, names in columns for name in names]
    wanted = np.array(list(sizes.values()))
    cost = _make_cost(tallies.sum(axis=0), wanted, exact_sizes=groups is None)
    if n_units * np.log(n_parts) <= np.log(MOST_SPLITS_TO_LIST):
        splits = np.indices([n_parts] * n_units, np.int8).reshape(n_units, -1).T
    else:
        # Swapping gets stuck more often among few units, so those get more tries.
        tries = range(max(UNITS_TO_DEAL // n_units, 1))
        splits = np.array(
            [_deal_and_swap(tallies, wanted, cost, random) for _ in tries]
        )
    costs = sum(cost((splits == part) @ tallies, part) for part in range(n_parts))
    part_of = splits[np.argmin(costs)]

    for part, name in enumerate(sizes):
        _warn_if_poor(name, (part_of == part) @ tallies, classes, sizes)
    shuffled = random.permutation(n_rows)
    return [shuffled[part_of[units[shuffled]] == part] for part in range(n_parts)]


def _tally(columns: list[Column], units: Rows, n_units: int) -> Tallies:
    """Return a row for each unit: its count of each class, then its size."""
    counts = [
        np.bincount(codes * n_units + units, minlength=len(names) * n_units)
        for codes, names in columns
    ]
    cells = np.concatenate([*counts, np.bincount(units)], dtype=float)
    return cells.reshape(-1, n_units).T


def _make_cost(total: Tallies, wanted: Rows, *, exact_sizes: bool) -> Cost:
    """Return a function that says how far a part is from what was asked."""
    aims = np.outer(wanted / wanted.sum(), total)
    # One row too many matters more in a rare class than in a common one.
    weights = 1 / total
    # Each fine outweighs all before it: uneven shares, a class that is not tested,
    # a class that is not learned, a part that is empty or of the wrong size.
    fine = 2 * total.sum()
    fines = np.full(aims.shape, fine)
    fines[0] *= len(wanted)
    fines[:, -1] = 2 * fines.sum()
    if exact_sizes:
        weights[-1] = fines[0, -1]
    return lambda sums, part: (
        (sums - aims[part]) ** 2 @ weights + (sums == 0) @ fines[part]
    )


def _deal_and_swap(
    tallies: Tallies, wanted: Rows, cost: Cost, random: np.random.RandomState
) -> Rows:
    """Deal the units out like cards, then swap them while that lowers the cost."""
    # Units with equal tallies are of one kind. Each kind gets its own rarity, so
    # sorting by it brings like units together.
    rarity = tallies @ (random.uniform(1, 1.01, tallies.shape[1]) / tallies.sum(axis=0))
    # Multiples of the golden ratio scatter neighbours evenly between 0 and 1.
    scatter = (random.uniform() + GOLDEN_RATIO * np.arange(len(tallies))) % 1
    deck = np.argsort(rarity, kind="stable")[np.argsort(scatter)]
    # A last unit with no rows turns a swap into a plain move.
    tallies = np.vstack([tallies, np.zeros(tallies.shape[1])])
    part_of = np.full(len(tallies), -1)
    part_of[deck] = np.searchsorted(wanted.cumsum(), tallies[deck, -1].cumsum())
    sums = np.array([(part_of == part) @ tallies for part in range(len(wanted))])

    def cost_of_moving(moved: Tallies, source: int, to: int) -> Any:
        return cost(sums[source] - moved, source) + cost(sums[to] + moved, to)

    def candidates(source: int, to: int) -> Rows:
        """Pick one unit of each kind: the most promising, and some at random."""
        members = np.flatnonzero(part_of == source)
        members = members[~pd.Index(rarity[members]).duplicated()]
        if len(members) > 2 * N_SWAP_CANDIDATES:
            one_row = cost_of_moving(np.eye(tallies.shape[1]), source, to)
            harm = tallies @ (one_row - cost_of_moving(tallies[-1], source, to))
            best = members[np.argsort(harm[members], kind="stable")[:N_SWAP_CANDIDATES]]
            members = np.append(best, random.choice(members, N_SWAP_CANDIDATES))
        return np.append(-1, members)

    improved = True
    while improved:
        improved = False
        for a, b in combinations(range(len(wanted)), 2):
            leaving, arriving = candidates(a, b), candidates(b, a)
            moved = tallies[leaving, np.newaxis] - tallies[arriving]
            costs = cost_of_moving(moved, a, b)
            i, j = np.unravel_index(np.argmin(costs), costs.shape)
            # The first pair moves nothing. The margin keeps rounding from looping.
            if costs[i, j] < costs[0, 0] * (1 - 1e-12):
                part_of[[leaving[i], arriving[j], -1]] = b, a, -1
                sums[a] -= moved[i, j]
                sums[b] += moved[i, j]
                improved = True
    return part_of[:-1]


def _warn_if_poor(
    part: str, sums: Tallies, classes: list[Any], sizes: dict[str, int]
) -> None:
    """Say so if the best split found lacks a class, or misses its size by far."""
    n_rows = sum(sizes.values())
    if missing := [label for label, n in zip(classes, sums, strict=False) if n == 0]:
        warn(
            f"The {part} part has no row of {listing(missing)}: too few rows or groups "
            "have it to supply every part. Scores will not say how well it is "
            "recognised. Collect more, or merge rare classes."
        )
    elif part != "training" and abs(sums[-1] - sizes[part]) > SIZE_TOLERANCE * n_rows:
        warn(
            f"The {part} part has {sums[-1] / n_rows:.0%} of the rows, not "
            f"{sizes[part] / n_rows:.0%}, because it takes whole groups and needs "
            "every class. With so few groups, prefer cross-validation."
        )
