"""Read CSV and TSV files."""

import csv
import io
import re
import warnings
from contextlib import suppress
from functools import cache, partial
from itertools import islice, zip_longest
from typing import Any

import pandas as pd
from bs4 import UnicodeDammit

from .header import TOP_ROWS, find_header, no_header_error
from .numerals import CODE, NO_NUMBER, NUMBER, decimal_marks
from .sheet import Column, Grid, Sheet, count_filled, fold, tidy

_SEPARATORS = ",;\t|"
_TOP_CHARACTERS = 1_000_000
_LEADING_ZERO = re.compile(r'0(?<![^,;\t|\n "]0)[0-9]+[ "]*(?:$|[,;\t|\n])')
_PLACEHOLDERS = {"NaN", *NO_NUMBER}
_PLACEHOLDERS |= {form(word) for word in NO_NUMBER for form in (str.upper, str.title)}


def read_delimited(
    data: bytes, source: str, target: str, encoding: str | None, decimal: str | None
) -> Sheet:
    """Find the separator and header in the top rows, and let pandas read the rest."""
    text = _tidy_lines(_decode(data, encoding), source)
    sep, rows, header = _find_separator(text, source, target)
    top = io.StringIO(text[:_TOP_CHARACTERS])
    list(islice(_records(top, sep), header + 1))
    body, first_row = text[top.tell() :].rstrip("\n"), header + 2
    del text  # A large file is read faster when its memory can be used again.
    sample = list(zip_longest(*rows[header:], fillvalue=""))
    marks = decimal_marks({cell for column in sample for cell in column[1:]})
    if not decimal and len(marks) == 1:
        decimal = marks.pop()
    # Semicolons are the sign of a country that may write a thousand as 1.000.
    unsure = not decimal and (sep == ";" or bool(marks))

    parse = partial(_parse, body, sep, decimal, target, unsure and "." in body)
    try:
        cells = parse(sample)
    except pd.errors.ParserError:
        # A row further down is longer. Make room, and judge it with the others.
        longest = _count_values(body, sep, source, first_row, strict=True).max()
        sample += [("",)] * (longest - len(sample))
        cells = parse(sample)
    cells.index += first_row
    sheet = Sheet(source, rows[: header + 1], cells, decimal, unsure)

    # pandas pads short rows, and lets a stray quote swallow lines, without a word.
    spans_lines = '"' in body and body.count("\n") >= len(cells)
    padded = cells.iloc[:, -1].hasnans and (
        '"' in body or body.count(sep) != len(cells) * (len(sample) - 1)
    )
    if spans_lines or padded or len(sample) > len(sheet.header):
        sheet.lengths = _count_values(body, sep, source, first_row, strict=spans_lines)
    return sheet


def _decode(data: bytes, encoding: str | None) -> str:
    if encoding:
        return data.decode(encoding).removeprefix("\ufeff")
    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def _tidy_lines(text: str, source: str) -> str:
    """End every line alike, and refuse what is not text."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        row = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(
            f"{source} is not a plain text table: row {row} has a NUL character. If "
            "it is UTF-16, pass encoding='utf-16-le'. If not, save it again as .csv."
        )
    return text


def _find_separator(text: str, source: str, target: str) -> tuple[str, Grid, int]:
    """Return the separator that gives the widest header, the top rows and its place."""
    grids = {sep: _top_rows(text, sep) for sep in _SEPARATORS}
    found = [
        (sep, rows, header)
        for sep, rows in grids.items()
        if (header := find_header(rows, target)) is not None
    ]
    if not found:
        raise no_header_error(source, grids.values(), target)
    return max(found, key=lambda each: count_filled(each[1][each[2]]))


def _records(lines: io.StringIO, sep: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict)


def _top_rows(text: str, sep: str) -> Grid:
    rows = []
    # The wrong separator can make one enormous cell, which the reader refuses.
    with suppress(csv.Error):
        for row in islice(_records(io.StringIO(text[:_TOP_CHARACTERS]), sep), TOP_ROWS):
            rows.append([tidy(cell) for cell in row])
    return rows


def _parse(
    body: str,
    sep: str,
    decimal: str | None,
    target: str,
    doubts_points: bool,
    sample: list[tuple[str, ...]],
) -> pd.DataFrame:
    """Have pandas convert the columns that it cannot get wrong, as it is quick."""
    has_leading_zero = cache(lambda: _LEADING_ZERO.search(body))
    as_text: dict[Any, str] = {}
    blanks: dict[Any, list[str]] = {position: [""] for position in range(len(sample))}
    for position, (name, *column) in enumerate(sample):
        values = set(column) - _PLACEHOLDERS
        whole = all(map(str.isdecimal, values))
        # Codes have one width, and the first to start with 0 may be far down the file.
        widths = set(map(len, values))
        one_width = len(widths) < 2 and 1 not in widths
        if not all(map(NUMBER.fullmatch, values)):
            # Categories are quicker, but pandas may turn those of digits into numbers.
            repeats = len(values) < len(column) / 2
            as_text[position] = "category" if repeats else "object"
        elif doubts_points or (not whole and fold(name) == fold(target)):
            as_text[position] = "object"
        elif not whole:
            blanks[position] = list(_PLACEHOLDERS)
        elif any(map(CODE.fullmatch, values)) or (one_width and has_leading_zero()):
            as_text[position] = "object"
    read: Any = partial(
        pd.read_csv,
        sep=sep,
        names=range(len(sample)),
        dtype=as_text,
        decimal=decimal or ".",
        na_values=blanks,
        keep_default_na=False,
        skipinitialspace=True,
        skip_blank_lines=False,
    )
    data = body.encode()
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.DtypeWarning):
            cells: pd.DataFrame = read(io.BytesIO(data))
    except pd.errors.DtypeWarning:
        # Reading in blocks is quicker, but a late word left a column half converted.
        cells = read(io.BytesIO(data), low_memory=False)
    return cells


def _count_values(
    body: str, sep: str, source: str, first_row: int, strict: bool
) -> Column:
    lengths: list[int] = []
    try:
        lengths.extend(map(len, _records(io.StringIO(body), sep, strict)))
    except csv.Error as error:
        raise ValueError(
            f"{source}, row {first_row + len(lengths)}: a quotation mark is not closed "
            f"where its value ends ({error}), so rows would run together. Remove the "
            "mark, or close it."
        ) from None
    return pd.Series(lengths, index=range(first_row, first_row + len(lengths)))
