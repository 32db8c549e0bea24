"""Name the columns, and tell rows of data from units, totals and footnotes."""

import re
from collections import Counter
from typing import Any

import pandas as pd

from .._messages import counted, listing, suggestion
from .numerals import NO_NUMBER, NO_VALUE, NUMBER
from .sheet import Column, Sheet, count_filled, fold, letter, name_rows, tidy

_TOTAL = re.compile(r"((grand |sub-?)?total(e?s|e)?|sum|summe|gesamt)\W*(\(.*\))?")
_STATISTIC = re.compile(r"(average|avg|mean|median|count|std|sd)\W*")
_SUBTOTAL = re.compile(r".+ (sub-?)?total|total .+|subtotal")
_MOST_END_ROWS = 50
_FOOTNOTE = re.compile(r"[*#†`]|(notes?|sources?)\b", re.IGNORECASE)


def find_column(name: Any, names: list[str], source: str) -> str:
    """Match a name that the user typed, in any letter case, to one column."""
    found = [other for other in names if other == tidy(name)]
    found = found or [other for other in names if fold(other) == fold(name)]
    if len(found) > 1:
        places = [letter(place) for place, other in enumerate(names) if other in found]
        raise ValueError(
            f"{source} has {name!r} at the top of columns {listing(places)}, so it is "
            "unclear which you mean. Rename all but one of them."
        )
    if not found:
        raise ValueError(
            f"{source} has no column named {name!r}.{suggestion(name, names)} "
            f"Choose from {listing(names, last='or', most=20)}."
        )
    return found[0]


def lay_out(sheet: Sheet, target: str) -> tuple[pd.DataFrame, str]:
    """Return the rows of data under their final names, and the target's name."""
    target = find_column(target, sheet.header, sheet.source)
    position, cells = sheet.header.index(target), sheet.cells
    _note_rows_above(sheet)
    # Every row that is not data has an odd label, so only those rows need a look.
    counts = cells[position].value_counts()
    nameless = [label for label in counts.index if fold(label) in NO_VALUE]
    unlabelled = cells[position].isna() | cells[position].isin(nameless)
    blank = _texts(cells[unlabelled]).isin(["", "-", "–", "—"]).all(axis=1)
    if blank.any():
        cells = cells.drop(blank.index[blank])
    odd = unlabelled | sheet.cells[position].isin(counts.index[counts == 1])

    header = sheet.header + [""] * (cells.shape[1] - len(sheet.header))
    second = _second_header(cells, header, odd)
    for kind, rows in {
        "the column names again": _repeated_headers(sheet, header, position, counts),
        "units or more names": second,
        "totals or notes": _totals_and_notes(cells, header, position, odd),
    }.items():
        if rows := [row for row in rows if row in cells.index]:
            found = listing(filter(None, map(tidy, cells.loc[rows[0]])), most=3)
            sheet.notes.append(f"Left out {name_rows(rows)}, with {kind}: {found}.")
            cells = cells.drop(rows)
    if second:
        header = _join_headers(header, list(map(tidy, sheet.cells.loc[second[0]])))
    if cells.empty:
        raise ValueError(
            f"{sheet.source} has column names in row {len(sheet.top)}, but no rows of "
            "data under them. Check that the whole table was saved."
        )
    _check_lengths(sheet, cells)
    if len(rows := cells.index[unlabelled[cells.index]].tolist()):
        raise ValueError(
            f"{sheet.source}, {name_rows(rows)}, column {target!r}: the label is "
            "missing, and a model cannot learn from a row without one. Fill it in, or "
            "delete the row if it is a total, a note or an unknown case."
        )
    return _name_columns(sheet, cells, header), header[position]


def _texts(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.astype(object).map(tidy)


def _note_rows_above(sheet: Sheet) -> None:
    """Pass over a title quietly, but speak of rows that could be data."""
    if like_data := [
        number
        for number, row in enumerate(sheet.top[:-1], start=1)
        if count_filled(row) >= count_filled(sheet.header)
        and any(map(NUMBER.fullmatch, row))
    ]:
        sheet.notes.append(
            f"Left out {name_rows(like_data)}, above the column names. To use such a "
            "row as data, move it below them."
        )


def _repeated_headers(
    sheet: Sheet, header: list[str], position: int, counts: Column
) -> list[int]:
    """Find the headers that come along when files are pasted together."""
    names, rows = [name.casefold() for name in header], []
    like_names = [label for label in counts.index if (fold(label) or None) in names]
    for row, *cells in sheet.cells[sheet.cells[position].isin(like_names)].itertuples():
        texts = list(map(fold, cells))
        if texts == names:
            rows.append(row)
        elif sorted(texts) == sorted(names):
            raise ValueError(
                f"{sheet.source}, row {row}: the column names come again in another "
                "order, so the rows below do not line up. Put them in one order."
            )
    return rows


def _second_header(cells: pd.DataFrame, header: list[str], odd: Column) -> list[int]:
    """Find a first row that has words, and nothing else, above the numbers."""
    if len(cells) < 2 or not odd[cells.index[0]]:
        return []
    top = _texts(cells.head(20))
    numbers = top.map(lambda text: bool(NUMBER.fullmatch(text)))
    above = top.iloc[0][numbers.iloc[1:].mean() > 0.5]
    words = [text for text in above if text.casefold() not in NO_NUMBER]
    # One word in a row that has a label is more likely a slip in a row of data.
    is_sparse = top.iloc[0].isin(["", "-"]).sum() > header.count("")
    is_header = not numbers.iloc[0].any() and len(words) >= (1 if is_sparse else 2)
    return [cells.index[0]] if is_header else []


def _join_headers(upper: list[str], lower: list[str]) -> list[str]:
    """Turn "Petal" over "length" and "width" into two names. Units change nothing."""
    under = [below for above, below in zip(upper, lower, strict=True) if not above]
    names = [name for name in upper if name]
    if not any(under) and len(set(names)) == len(names):
        return upper
    groups = pd.Series([name or None for name in upper]).ffill().fillna("")
    return [
        f"{group} {below}".strip() if below else above
        for group, above, below in zip(groups, upper, lower, strict=True)
    ]


def _totals_and_notes(
    cells: pd.DataFrame, header: list[str], position: int, odd: Column
) -> list[int]:
    """Find subtotals among the rows, and totals and footnotes under them."""
    rare = cells[position][odd[cells.index]].dropna().astype(object).map(fold)
    subtotals = {row: x for row, x in rare.items() if _SUBTOTAL.fullmatch(x)}
    # "Oak total" is a subtotal if oak is a class. "Total loss" may be a class itself.
    classes = {"", *map(fold, cells[position].unique())} if subtotals else set()
    rows: list[Any] = [
        row
        for row, label in subtotals.items()
        if re.sub(r" ?(sub-?)?total ?", "", label) in classes
    ]
    for row in cells.index[:0:-1][:_MOST_END_ROWS]:
        filled = cells.loc[row].map(fold).loc[lambda texts: texts != ""]
        words = filled[[not (NUMBER.fullmatch(x) or x in NO_NUMBER) for x in filled]]
        if words.empty or not (odd[row] or _TOTAL.fullmatch(filled.iloc[0])):
            break
        word, column = words.iloc[0], cells[words.index[0]]
        is_total = (column == column[row]).sum() == 1 and (
            _TOTAL.fullmatch(word) or (_STATISTIC.fullmatch(word) and len(words) == 1)
        )
        is_note = len(filled) == 1 and (
            len(header) > 2 or row - 1 not in cells.index or _FOOTNOTE.match(word)
        )
        if not (is_total or is_note or row in rows):
            break
        rows.append(row)
    return sorted(set(rows))


def _check_lengths(sheet: Sheet, cells: pd.DataFrame) -> None:
    if sheet.lengths is None:
        return
    lengths, width = sheet.lengths[cells.index], len(sheet.header)
    named = max(place + 1 for place, name in enumerate(sheet.header) if name)
    spilt = _texts(cells.iloc[:, width:].dropna(how="all")).ne("").any(axis=1)
    ragged = lengths[(lengths < named) | lengths.index.isin(spilt.index[spilt])]
    if len(ragged):
        advice = (
            "Put quotes round any value with the separator in it, or name every column."
            if ragged.iloc[0] > width
            else "Add a separator for each value that is missing."
        )
        raise ValueError(
            f"{sheet.source}, row {ragged.index[0]}: found "
            f"{counted(ragged.iloc[0], 'value')} for {width} column names, so values "
            f"may be in the wrong columns. {advice}"
        )


def _name_columns(sheet: Sheet, cells: pd.DataFrame, header: list[str]) -> pd.DataFrame:
    """Give each column a name of its own, and drop those with nothing at all."""
    names, uses = {}, Counter(header)
    for position, name in enumerate(header):
        if name and uses[name] == 1:
            names[position] = name
        elif name or any(map(tidy, cells[position].dropna())):
            names[position] = f"{name or 'Unnamed'} (column {letter(position)})"
    if twins := [names[place] for place in names if uses[header[place] or "\n"] > 1]:
        sheet.notes.append(f"Renamed columns that shared a name: {listing(twins)}.")
    return cells[list(names)].set_axis(list(names.values()), axis=1)
