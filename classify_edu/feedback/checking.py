"""Check the answer to an exercise."""

import importlib
import pkgutil
from collections.abc import Iterator
from typing import Any

from .._messages import suggestion
from . import exercises
from .comparisons import MalformedError
from .judges import NOT_TRIED, Judge
from .report import Finding, Report

_LESSONS = [module.name for module in pkgutil.iter_modules(exercises.__path__)]


def check(exercise: str, answer: Any) -> Report:
    """Check your answer to an exercise, and name the mistake if it is a known one.

    Any correct approach passes, in a list, an array or a table alike. A wrong
    answer, or a function that raises an error, gives a report and not a traceback.

    Parameters
    ----------
    exercise : str
        The id that the exercise gives, such as ``"knn.scale_test"``.
    answer : object
        What the exercise asks for. Pass a function by its name, without calling it.

    Returns
    -------
    Report
        ``ok`` is true for a right answer. Otherwise its one finding says what
        went wrong and what to try.

    Examples
    --------
    >>> import classify_edu as ce
    >>> print(ce.check("knn.scale_test", ...))
    knn.scale_test: not tried yet.
    [not-tried] The answer is still `...`.
      Next: Put your code in its place.
    """
    finding = _find_fault(judge_of(exercise), answer)
    if finding is None:
        return Report(f"{exercise}: correct.")
    verdict = "not tried yet" if finding is NOT_TRIED else "not right yet"
    return Report(f"{exercise}: {verdict}.", (finding,))


def exercise_ids() -> list[str]:
    """List the id of every exercise."""
    for lesson in _LESSONS:
        importlib.import_module(f".{lesson}", exercises.__name__)
    return list(exercises.JUDGES)


def judge_of(exercise: str) -> Judge:
    """Return the judge of an exercise, loading only its own lesson."""
    if not isinstance(exercise, str):
        raise TypeError(
            f"check needs the exercise's id first, but got {exercise!r:.40}."
            ' Write it as ce.check("knn.scale_test", answer).'
        )
    lesson = exercise.partition(".")[0]
    if lesson in _LESSONS:
        importlib.import_module(f".{lesson}", exercises.__name__)
    if exercise not in exercises.JUDGES:
        near = suggestion(exercise, exercise_ids())
        raise ValueError(
            f"There is no exercise {exercise!r}."
            f"{near or ' Copy the id from the last line of the exercise.'}"
        )
    return exercises.JUDGES[exercise]()


def _find_fault(judge: Judge, answer: Any) -> Finding | None:
    parts = answer if isinstance(answer, tuple | list) else [answer]
    if any(part is ... for part in parts):
        return NOT_TRIED
    try:
        # A judge looks several times, and a generator or a map can be read only once.
        return judge.judge(list(answer) if isinstance(answer, Iterator) else answer)
    except MalformedError as error:
        problem = str(error)
    except Exception as error:  # A student's object can fail in any way.
        problem = f"Using it raised {type(error).__name__}: {error!s:.200}"
    return Finding(
        "malformed",
        f"Your answer, of type {type(answer).__name__}, has the wrong form. {problem}",
        f"The exercise asks for {judge.wanted}.",
    )
