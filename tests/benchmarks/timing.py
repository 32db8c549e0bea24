"""Time our function and its peer in turns, so that both meet the same machine."""

import gc
import io
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

import matplotlib.pyplot as plt

MIN_ROUNDS = 3
MAX_ROUNDS = 41
SECONDS_PER_CASE = 2.0
NO_SLOWER = 1 / 1.1


@dataclass
class Case:
    work: str
    size: str
    peer_name: str
    ours: Callable[[], object]
    peer: Callable[[], object]
    target: float = NO_SLOWER
    # Given both results, asserts that they agree. It may return a remark to print.
    agree: Callable[[object, object], str | None] | None = None


def to_png(drawn):
    """Finish a picture, given as an Axes or a Figure, as a user would."""
    drawn.figure.savefig(io.BytesIO(), format="png")
    plt.close(drawn.figure)
    return drawn


def measure(case, clock=time.perf_counter):
    """Return our median seconds, the peer's, and the remark on their agreement."""
    start = clock()
    results = case.ours(), case.peer()
    rounds = int(SECONDS_PER_CASE / max(clock() - start, 1e-6))
    remark = case.agree(*results) if case.agree else None
    del results
    ours, peer = [], []
    for _ in range(min(max(rounds, MIN_ROUNDS), MAX_ROUNDS)):
        for run, seconds in [(case.ours, ours), (case.peer, peer)]:
            gc.collect()
            start = clock()
            run()
            seconds.append(clock() - start)
    return statistics.median(ours), statistics.median(peer), remark or ""
