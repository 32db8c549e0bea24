"""Whether a student's answer says the same as ours, in whatever container."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._messages import counted, listing, plain


class MalformedError(Exception):
    """The answer is not the kind of thing that was asked for."""


def same(answer: Any, expected: Any, tolerance: float) -> bool:
    """Compare by the kind of ``expected``, or raise ``MalformedError``.

    A tuple is several answers in order, a dict is answers by name, a set ignores
    order, and anything else is an array of numbers or of text.
    """
    if isinstance(expected, dict):
        named = dict(answer) if isinstance(answer, Mapping | pd.Series) else {}
        if named.keys() != expected.keys():
            raise MalformedError(f"It should have the keys {listing(expected)}.")
        return same([named[key] for key in expected], (*expected.values(),), tolerance)
    if isinstance(expected, tuple):
        parts = _as_list(answer)
        if len(parts) != len(expected):
            raise MalformedError(f"It has {counted(len(parts), 'part')}.")
        for number, (part, wanted) in enumerate(zip(parts, expected, strict=True), 1):
            try:
                if not same(part, wanted, tolerance):
                    return False
            except MalformedError as error:
                raise MalformedError(f"Look at part {number}. {error}") from None
        return True
    if isinstance(expected, set):
        return {*map(_tidy, _as_list(answer))} == {*map(_tidy, expected)}
    return _same_array(answer, np.squeeze(np.asarray(expected)), tolerance)


def _same_array(answer: Any, expected: Any, tolerance: float) -> bool:
    found = np.squeeze(np.array(_as_list(answer), dtype=object))
    wants_text = expected.dtype.kind in "OU"
    allowed = str if wants_text else (int, float, np.number, np.bool_)
    for value in found.flat:
        if not isinstance(value, allowed):
            raise MalformedError(f"It holds {plain(value)!r:.40}.")
    if found.shape != expected.shape:
        size = f"the shape {found.shape}" if found.ndim else "a single value"
        raise MalformedError(f"It has {size}.")
    if wants_text:
        return [*map(_tidy, found.flat)] == [*map(_tidy, expected.flat)]
    return np.allclose(found.astype(float), expected, 0, tolerance, equal_nan=True)


def _as_list(answer: Any) -> list[Any]:
    if isinstance(answer, pd.DataFrame | np.matrix):
        answer = np.asarray(answer)
    if isinstance(answer, Mapping):
        answer = answer.values()
    if isinstance(answer, str) or not np.iterable(answer):
        answer = [answer]
    return [
        part[()] if isinstance(part, np.ndarray) else part  # Unwraps a 0-d array.
        for part in answer
    ]


def _tidy(value: Any) -> Any:
    return value.strip().casefold() if isinstance(value, str) else value
