"""Decide which columns a model should learn from."""

import re
from typing import Any

import numpy as np

from .._messages import listing
from .layout import find_column
from .sheet import Column

# With fewer rows than this, values can be all different, or consecutive, by chance.
_ENOUGH_ROWS = 20
_ID = re.compile(r"(.* )?(id|uuid|guid|identifier)( (no|nr|num|number))?|id .*")
_UNNAMED = re.compile(r"unnamed (column \w+|[\d ]+)")
_THING = (
    r"row|record|case|sample|serial|obs|observation|patient|student|subject|customer"
    r"|participant|respondent|passenger|user|account|order|item|roll"
)
# PLANTID shows no break between its words, and neither do quantities that end alike.
_JOINED_ID = r"(?!.*(acid|aid|bid|fluid|humid|lipid|liquid|oid|solid)$)[a-z]{3,}id"
_MAYBE_ID = re.compile(
    rf"({_THING})( ?(id|no|nr|num|number|code|names?))?|(first |last |full |sur)?name"
    rf"|index|idx|level 0|key|(s[lr]? )?no|nr|num|number|{_JOINED_ID}"
)
_MEASURE = re.compile(
    r"\b(age|year|month|week|day|hour|minute|second|time|dose|temp|temperature|score"
    r"|size|length|width|height|weight|depth|distance|price|count|kg|[ckm]?m)s?\b"
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(\d{{4}}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d\d(\d\d)?|\d\d?:\d\d\S*"
    rf"|\d\d?[- ]{_MONTH}[- ]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})([ T,]+[\dap].*)?",
    re.IGNORECASE,
)


def named_features(
    features: Any, names: list[str], target: str, source: str
) -> list[str]:
    """Match the features that the user asked for, if any, to the file's columns."""
    if features is None:
        return []
    if isinstance(features, str) or not np.iterable(features):
        features = [features]
    chosen = [find_column(name, names, source) for name in features]
    if target in chosen:
        raise ValueError(
            f"features includes the target {target!r}, so a model could simply copy "
            "the answer. Take it out of the list."
        )
    if not chosen or len(set(chosen)) < len(chosen):
        raise ValueError(
            f"features must name one or more columns, once each, but it is {chosen}. "
            f"Choose from {listing(name for name in names if name != target)}."
        )
    return chosen


def _words(name: Any) -> str:
    """Write ``PassengerId`` and ``passenger_id`` alike, as ``passenger id``."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", str(name).replace("#", " no"))
    return spaced.strip().casefold()


def is_named_as_id(name: str) -> bool:
    """Tell whether a column's name alone says that it is no measurement."""
    return bool(_ID.fullmatch(_words(name)) or _UNNAMED.fullmatch(_words(name)))


def reason_to_leave_out(column: Column) -> str | None:
    """Say why a column is no feature, or return None if it is one."""
    top, name = column.head(200).dropna(), _words(column.name)
    top = top if len(top) >= _ENOUGH_ROWS else column.dropna().head(200)
    if top.empty:
        return "no values"
    if _UNNAMED.fullmatch(name):
        return "no name, like a saved row index"
    is_text = column.dtype.kind not in "iuf"
    if is_text and top.map(_DATE.fullmatch).notna().mean() > 0.9:
        return "dates or times"
    if not is_text and (top % 1).any():
        return None
    # Counting a long column's distinct values is slow, so judge by its top if we can.
    if _ID.fullmatch(name) and top.nunique() > _ENOUGH_ROWS:
        return "an ID"
    if top.nunique() < len(top) / 2 and not _ID.fullmatch(name):
        return None
    values = column.dropna()
    distinct, rows = values.nunique(), len(values)
    if _ID.fullmatch(name) and distinct > min(_ENOUGH_ROWS, rows / 2):
        return "an ID"
    telling = is_text or rows >= _ENOUGH_ROWS or values.is_monotonic_increasing
    if _MAYBE_ID.fullmatch(name) and distinct > 0.9 * rows and telling:
        return "an ID"
    if rows < _ENOUGH_ROWS:
        return None
    if is_text:
        return "different text in nearly every row" if distinct > 0.9 * rows else None
    counts_rows = distinct == rows == values.max() - values.min() + 1
    return "a row number" if counts_rows and not _MEASURE.search(name) else None
