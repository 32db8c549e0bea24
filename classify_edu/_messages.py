"""Pieces of the errors and warnings that every module words alike."""

import difflib
import inspect
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

_PACKAGE = Path(__file__).parent
# Words in scikit-learn's commonest errors, and what to do about each.
_REMEDIES = {
    "contains NaN": "Start a Pipeline with SimpleImputer(), or drop those rows.",
    "string to float": "Drop the text columns, or encode them with OneHotEncoder.",
    "got 1D array": "Pass X.reshape(-1, 1) for one feature, or [X] for one row.",
    "2-dimensional": "Pass X.to_frame() for one feature, X.to_frame().T for one row.",
    "feature names should": "Pass the columns that it was fitted on, in that order.",
    "is expecting": "Pass the columns that it was fitted on, in that order.",
    "must be an int": "Write counts as whole numbers, as in range(1, 11).",
    "n_samples_fit": "A fold trains on only part of the rows: use smaller values.",
    "at least 2 classes": "Each fold needs two classes: stratify, or collect more.",
    "got 1 class": "Each fold needs two classes: stratify, or collect more.",
    "multi_class must": "With more than two classes, use scoring='roc_auc_ovr'.",
    "Input X contains inf": "Replace the infinite values, or drop those rows.",
}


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


def check_count(name: str, value: Any, *, least: int = 1, example: int = 5) -> None:
    """Refuse an argument that is not a whole number, or is too small."""
    if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
        raise ValueError(
            f"{name} is {value!r}, but it must be a whole number of "
            f"{least} or more. Try {name}={example}."
        )


def check_seed(random_state: Any) -> None:
    """Refuse a seed that scikit-learn cannot use, such as NumPy's newer Generator."""
    if not isinstance(random_state, np.random.RandomState | None):
        check_count("random_state", random_state, least=0, example=0)


def check_instance(name: str, value: Any, kind: str) -> None:
    """Refuse a class whose brackets were forgotten."""
    if isinstance(value, type):
        raise TypeError(
            f"{name} is the class {value.__name__} itself. Add brackets to make a "
            f"{kind} from it: {value.__name__}()."
        )


def check_columns(table: Any, columns: list[str], remake: str) -> None:
    """Refuse a table that is not the result of the function that ``remake`` names."""
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"table is a {type(table).__name__}, not a DataFrame. {remake}")
    if missing := [name for name in columns if name not in table]:
        raise ValueError(f"table lacks the columns {listing(missing)}. {remake}")
    if table.empty:
        raise ValueError(f"table has no rows. {remake}")


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    """Reword an error from inside a model: what failed, why, and what to do."""
    try:
        yield
    except (ValueError, TypeError, AttributeError) as error:
        cause = re.split(r"\n|\. Pass ", str(error))[0].rstrip(".:")
        remedy = next((fix for sign, fix in _REMEDIES.items() if sign in cause), "")
        # The first traceback is kept only if we have nothing better to offer.
        message = f"{failure}. {cause}. {remedy}".strip()
        raise ValueError(message) from (None if remedy else error)


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn from the caller's own line, however deep in the library we are."""
    frame, level = inspect.currentframe(), 1
    while frame and Path(frame.f_code.co_filename).is_relative_to(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
