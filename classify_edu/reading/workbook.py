"""Read XLSX workbooks."""

import io
import warnings
import zipfile
from datetime import date, time, timedelta
from typing import Any

import openpyxl
import pandas as pd
from openpyxl.workbook import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from .._messages import listing, suggestion
from .header import TOP_ROWS, find_header, no_header_error
from .numerals import decimal_marks
from .sheet import Grid, Sheet, count_filled, fold, name_rows, tidy

MAX_UNPACKED_MEGABYTES = 100
MAX_CELLS = 5_000_000


def read_workbook(
    data: bytes, name: str, target: str, sheet: Any, decimal: str | None
) -> Sheet:
    """Find the sheet and header that have the target, and take the cells' values."""
    page, top, header = _choose(_open(data, name, data_only=False), name, target, sheet)
    source = f"{name}, sheet {page.title!r}"
    if page.max_row * page.max_column > MAX_CELLS:
        raise ValueError(
            f"{source} spans {page.dimensions}, and the limit is {MAX_CELLS:,} cells. "
            "Copy only the table to a new workbook, or save it as .csv."
        )
    notes, first_row = [], header + 2
    formulas = [
        cell.coordinate
        for row in page.iter_rows(min_row=first_row)
        for cell in row
        if cell.data_type == "f"
    ]
    if formulas or any(name.startswith("=") for name in top[header]):
        page = _open(data, name, data_only=True)[page.title]
        top = _top_rows(page)
        notes += _check_results(page, formulas, source)

    cells = _cells(page, first_row)
    hidden = [row for row, style in page.row_dimensions.items() if style.hidden]
    if hidden := [row for row in hidden if row in cells.index]:
        notes.append(
            f"Read the hidden {name_rows(hidden)} too. To leave rows out, delete them."
        )
    marks = decimal_marks({tidy(x) for x in cells.to_numpy().flat if type(x) is str})
    if not decimal and len(marks) == 1:
        decimal = marks.pop()
    return Sheet(source, top[: header + 1], cells, decimal, len(marks) > 1, notes=notes)


def _open(data: bytes, name: str, data_only: bool) -> Workbook:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            megabytes = sum(part.file_size for part in archive.infolist()) / 1e6
        if megabytes <= MAX_UNPACKED_MEGABYTES:
            # Its warnings are about styles and extensions that saving would lose.
            with warnings.catch_warnings(action="ignore"):
                return openpyxl.load_workbook(io.BytesIO(data), data_only=data_only)
    # A damaged workbook can fail in the archive, in its XML or in any of its parts.
    except Exception as error:
        raise ValueError(
            f"{name} is damaged, or is not an .xlsx workbook (it may be .ods, .numbers "
            "or .zip). Open it, and save the table as .xlsx or .csv."
        ) from error
    raise ValueError(
        f"{name} unpacks to {megabytes:,.0f} MB, and the limit for a workbook is "
        f"{MAX_UNPACKED_MEGABYTES} MB. Save the table as .csv, which may be larger."
    )


def _cells(page: Worksheet, first_row: int) -> pd.DataFrame:
    rows = page.iter_rows(min_row=first_row, values_only=True)
    cells = pd.DataFrame([list(map(_value, row)) for row in rows], dtype=object)
    cells = cells.reindex(columns=range(page.max_column))
    cells.index += first_row
    for block in page.merged_cells.ranges:
        # A cell merged downwards says the same of each row. One merged across does not.
        if block.min_row >= first_row and block.min_col == block.max_col:
            value = _value(page.cell(block.min_row, block.min_col).value)
            cells.loc[block.min_row : block.max_row, block.min_col - 1] = value
    return cells


def _top_rows(page: Worksheet) -> Grid:
    rows = page.iter_rows(max_row=min(TOP_ROWS, page.max_row), values_only=True)
    return [[tidy(_value(cell)) for cell in row] for row in rows]


def _choose(
    book: Workbook, name: str, target: str, sheet: Any
) -> tuple[Worksheet, Grid, int]:
    """Return the one sheet that has the target, its top rows and its header."""
    pages = book.worksheets
    if sheet is not None:
        titles = [page.title for page in pages]
        pages = [page for page in pages if fold(page.title) == fold(sheet)]
        if isinstance(sheet, int) and 0 <= sheet < len(titles):
            pages = [book.worksheets[sheet]]
        if not pages:
            raise ValueError(
                f"{name} has no sheet {sheet!r}.{suggestion(sheet, titles)} Set sheet= "
                f"to {listing(titles, last='or')}, or to a position counted from 0."
            )
    tops = {page: _top_rows(page) for page in pages}
    found = [
        (page, top, header)
        for page, top in tops.items()
        if (header := find_header(top, target)) is not None
    ]
    if not found:
        source = name if sheet is None else f"{name}, sheet {pages[0].title!r},"
        raise no_header_error(source, tops.values(), target)
    # A sheet that explains the columns has the target in a list, under full rows.
    tables = [
        (page, top, header)
        for page, top, header in found
        if page.max_column > 3
        or all(count_filled(row) < count_filled(top[header]) for row in top[:header])
    ] or found
    shown = [table for table in tables if table[0].sheet_state == "visible"]
    if len(shown) == 1 or sheet is not None:
        return (shown or tables)[0]
    titles = [page.title for page, _, _ in shown or tables]
    raise ValueError(
        f"{name} has a column {target!r} on {'more than one' if shown else 'a hidden'} "
        f"sheet: {listing(titles)}. Say which to read, as in sheet={titles[0]!r}."
    )


def _check_results(page: Worksheet, formulas: list[str], source: str) -> list[str]:
    """Refuse formulas that a program wrote and no spreadsheet has worked out."""
    advice = "Open the workbook in a spreadsheet program, recalculate it and save it."
    for cell in (page[place] for place in formulas):
        if cell.value is None and cell.data_type == "n":
            raise ValueError(
                f"{source}, row {cell.row}, column {cell.column_letter}: the formula "
                f"has no saved result, so its value is unknown. {advice}"
            )
    if formulas and all(page[place].value == 0 for place in formulas):
        return [f"Every formula gives 0, as if it had never been worked out. {advice}"]
    return []


def _value(cell: Any) -> Any:
    """Keep a number. Give anything else as the text that a CSV file would have."""
    if isinstance(cell, bool | date | time | timedelta):
        return str(cell).removesuffix(" 00:00:00")
    return cell
