"""Pieces of the errors and warnings that every module words alike."""

import difflib
import inspect
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

_PACKAGE = Path(__file__).parent


def plain(value: Any) -> Any:
    """Turn a NumPy scalar into the Python value that a student would type."""
    return value.item() if isinstance(value, np.generic) else value


def listing(values: Iterable[Any], *, last: str = "and", most: int = 8) -> str:
    """Write values as ``'a', 'b' and 'c'``, cutting a long list short."""
    values = list(values)
    words = [repr(plain(value)) for value in values[:most]]
    if len(values) > most:
        words.append(f"{len(values) - most:,} more")
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Write ``1 row`` or ``1,200 rows``."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def suggestion(typed: Any, options: Iterable[Any]) -> str:
    """Return `` Did you mean 'x'?`` for a near miss, else an empty string."""
    by_text = {str(option).casefold(): option for option in options}
    near = difflib.get_close_matches(str(typed).casefold(), by_text, n=1)
    return f" Did you mean {plain(by_text[near[0]])!r}?" if near else ""


def check_choice(name: str, value: Any, options: Iterable[str]) -> None:
    """Refuse an argument that is not one of a few fixed words."""
    options = list(options)
    if not isinstance(value, str) or value not in options:
        raise ValueError(
            f"{name} must be {listing(options, last='or')}, but it is {value!r}."
            f"{suggestion(value, options)}"
        )


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn from the caller's own line, however deep in the library we are."""
    frame, level = inspect.currentframe(), 1
    while frame and Path(frame.f_code.co_filename).is_relative_to(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
