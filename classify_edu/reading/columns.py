"""Turn a column of cells into numbers, text or class labels.

Each distinct cell is looked at once, however many rows repeat it.
"""

import re
import unicodedata
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from .._messages import counted, listing
from .numerals import CODE, LEAVE_OUT, NO_NUMBER, NO_VALUE, NUMBER, read_numbers
from .sheet import Column, Sheet, tidy

_TRUTH = {"true": 1, "false": 0}
_NO_TEXT = NO_VALUE | {"n/a"}
_WHOLE = re.compile(r"([-+]?\d{1,15})(\.0*|,00?)?([eE]\+?0+)?")
_MOST_CATEGORIES = 100


def read_feature(cells: Column, sheet: Sheet) -> Column:
    """Return numbers or text, with NaN for each gap, as scikit-learn wants them."""
    if cells.dtype.kind in "iuf":
        return _finish_numbers(cells, sheet)
    codes, distinct = _distinct(cells)
    values = _as_numbers(cells, distinct, sheet)
    if values is None:
        return _spread(_as_text(cells, distinct, _NO_TEXT, sheet), codes, cells)
    return _finish_numbers(_spread(values, codes, cells), sheet)


def read_as_written(cells: Column) -> Column:
    """Return a column that no model will see, as text."""
    texts = [tidy(cell) or None for cell in cells.tolist()]
    return _spread(texts, np.arange(len(texts)), cells)


def is_all_different_words(cells: Column) -> bool:
    """Tell whether a long column starts like names or comments, with no repeat."""
    if cells.dtype != object:
        return False
    top = set(map(tidy, cells.head(1000)))
    return len(top) == 1000 and not any(map(NUMBER.fullmatch, top))


def read_labels(cells: Column, sheet: Sheet) -> Column:
    """Return whole numbers, Booleans or text: labels that a classifier accepts."""
    codes, distinct = _distinct(cells)
    texts = distinct["text"].tolist()
    numeric = all(map(NUMBER.fullmatch, texts))
    whole = list(map(_WHOLE.fullmatch, texts))
    if numeric and not all(whole) and len(texts) > min(20, len(cells) / 2):
        raise ValueError(
            f"{sheet.source}, column {cells.name!r}, holds measurements such as "
            f"{listing(texts[:3])}, so this looks like regression. Set target= to a "
            "column of classes, or add one that sorts these values into bands."
        )
    if len(texts) > max(20, len(cells) / 2):
        sheet.notes.append(
            f"{cells.name!r} has {len(texts):,} classes in {len(cells):,} rows, too "
            "many to learn. Check that target= names the column of classes."
        )
    labels: list[Any]
    if all(whole) and not any(map(CODE.fullmatch, texts)):
        labels = [int(number[1]) for number in whole if number]
    elif all(text.casefold() in _TRUTH for text in texts):
        labels = [text.casefold() == "true" for text in texts]
    else:
        labels = _as_text(cells, distinct, set(), sheet)
        words = distinct[[not number for number in whole]]
        if 0 < len(words) < len(texts) - 1:
            row, word = words.iloc[0][["row", "text"]]
            sheet.notes.append(
                f"{cells.name!r} has {word!r} (row {row}) among whole numbers, so "
                "all labels are text. If that is no class, correct or delete the row."
            )
    return _spread(labels, codes, cells)


def _distinct(cells: Column) -> tuple[Any, pd.DataFrame]:
    """List each distinct cell with its text, its first row and its count."""
    codes, found = pd.factorize(cells)
    values = found.to_numpy(object)
    present = codes >= 0
    rows = np.zeros(len(values), dtype=int)
    rows[codes[present][::-1]] = cells.index[present][::-1]
    distinct = pd.DataFrame(
        {"cell": values, "text": list(map(tidy, values))}, dtype=object
    )
    return codes, distinct.assign(row=rows, count=np.bincount(codes[present]))


def _spread(values: list[Any], codes: Any, cells: Column) -> Column:
    """Give each row the value of its distinct cell. An empty cell has code -1."""
    series = pd.Series(values, dtype=None if values else float)
    column = series.where(series.notna()).array.take(codes, allow_fill=True)
    return pd.Series(column, index=cells.index, name=cells.name)


def _as_text(
    cells: Column, distinct: pd.DataFrame, gaps: set[str], sheet: Sheet
) -> list[Any]:
    """Tidy each text, and merge spellings of one category into the commonest."""
    texts = [None if text.casefold() in gaps else text for text in distinct["text"]]
    if gaps and len(texts) > _MOST_CATEGORIES:
        return texts
    groups = defaultdict(list)
    for place in np.argsort(-distinct["count"].to_numpy(), kind="stable"):
        if texts[place]:
            key = unicodedata.normalize("NFKC", texts[place]).casefold()
            groups[key.removesuffix(".")].append(place)
    # If case is all that tells the values apart, as in AA, Aa and aa, it matters.
    if len(groups) == 1 and len(next(iter(groups))) <= 2:
        return texts
    merged = []
    for places in groups.values():
        # Spaces round a feature's values are not worth a warning.
        if len({texts[place] if gaps else place for place in places}) > 1:
            spellings = listing(distinct["cell"].iloc[places])
            merged.append(f"{spellings} into {texts[places[0]]!r}")
        for place in places:
            texts[place] = texts[places[0]]
    if merged:
        sheet.notes.append(
            f"In {cells.name!r}, merged {'; '.join(merged[:8])}. They differ only in "
            "letter case, spaces, a full stop or how letters are stored. If they mean "
            "different things, rename them in the file."
        )
    return texts


def _as_numbers(cells: Column, distinct: pd.DataFrame, sheet: Sheet) -> Any:
    """Return a number for each distinct cell, or None for a column of text."""
    texts = distinct["text"].tolist()
    matches = list(map(NUMBER.fullmatch, texts))
    if not any(matches):
        rest = (text.casefold() for text in texts)
        if all(text in _TRUTH or text in NO_NUMBER - {"none"} for text in rest):
            return [_TRUTH.get(text.casefold(), np.nan) for text in texts]
        return None
    is_number = np.array([match is not None for match in matches])
    is_gap = np.array([text.casefold() in NO_NUMBER for text in texts])
    numbers, words = distinct[is_number], distinct[~is_number & ~is_gap]
    n_numbers, n_words = numbers["count"].sum(), words["count"].sum()
    whole = all(map(str.isdecimal, numbers["text"]))
    if whole and any(map(CODE.fullmatch, numbers["text"])):
        return None
    # Many different numbers beside a word or two are measurements, however few rows.
    measured = len(numbers) > 15 and len(words) <= 3
    if n_words > n_numbers and not measured:
        return None
    if n_words:
        row, word = words.iloc[0][["row", "text"]]
        # Many words among whole numbers make categories, such as 1, 2 and "3 or more".
        if whole and not measured and n_words > max(2, n_numbers / 20):
            sheet.notes.append(
                f"Kept {cells.name!r} as text: beside numbers it has {n_words:,} "
                f"values such as {word!r:.40} (row {row}). If it is a measurement, "
                "correct those or leave them empty."
            )
            return None
        raise ValueError(
            f"{sheet.place(cells, row)}: {word!r:.60} is not a number, but the column "
            f"has {counted(n_numbers, 'number')}. Correct the cell, empty it if the "
            f"value is unknown, {LEAVE_OUT}"
        )
    values = np.full(len(texts), np.nan)
    values[is_number] = read_numbers(cells, numbers, [*filter(None, matches)], sheet)
    return values.tolist()


def _finish_numbers(numbers: Column, sheet: Sheet) -> Column:
    """Refuse infinity, and store whole numbers as integers."""
    if numbers.dtype.kind != "f":
        return numbers
    values = numbers.to_numpy()
    if len(rows := numbers.index[np.isinf(values)]):
        raise ValueError(
            f"{sheet.place(numbers, rows[0])}: the value is infinite, which "
            f"no model accepts. Correct the cell, empty it, {LEAVE_OUT}"
        )
    if np.array_equal(values, values.round()) and np.abs(values).max() < 2**53:
        return numbers.astype("int64")
    return numbers
