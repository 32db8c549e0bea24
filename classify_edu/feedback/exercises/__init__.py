"""The checks of each lesson, in a module named after its exercise ids."""

from collections.abc import Callable
from functools import cache

from ..judges import Judge

JUDGES: dict[str, Callable[[], Judge]] = {}


def exercise(make_judge: Callable[[], Judge]) -> Callable[[], Judge]:
    """Register ``def name()`` of module ``lesson`` as the exercise ``lesson.name``.

    It runs once, when the exercise is first checked.
    """
    lesson = make_judge.__module__.rpartition(".")[2]
    JUDGES[f"{lesson}.{make_judge.__name__}"] = cache(make_judge)
    return make_judge
