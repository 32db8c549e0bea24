"""The cells of a file before they are interpreted, and the words for their places."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import pandas as pd
from openpyxl.utils import get_column_letter

from .._messages import listing

Column: TypeAlias = "pd.Series[Any]"
Grid: TypeAlias = list[list[str]]

_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


@dataclass
class Sheet:
    """A header and the cells under it, numbered by row as a spreadsheet shows them."""

    source: str
    # The rows from the first down to the header, as text.
    top: Grid
    cells: pd.DataFrame
    # The file's decimal mark, or None when its top rows do not show it.
    decimal: str | None
    # Whether there is a reason to doubt that 1.234 is a little over one.
    doubts_points: bool = False
    # How many values each row of a text file has, where that may differ.
    lengths: "Column | None" = None
    notes: list[str] = field(default_factory=list)

    @property
    def header(self) -> list[str]:
        """The names of the columns."""
        return self.top[-1]

    def place(self, column: Column, row: int) -> str:
        """Begin a message about one cell."""
        return f"{self.source}, row {row}, column {column.name!r}"


def tidy(cell: Any) -> str:
    """Return a cell's text, without differences that nobody can see."""
    if not isinstance(cell, str):
        return "" if pd.isna(cell) else str(cell).removesuffix(".0")
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def fold(cell: Any) -> str:
    """Return the form in which names and labels are compared."""
    return tidy(cell).casefold()


def count_filled(row: list[str]) -> int:
    """Count the cells that have something in them."""
    return len(row) - row.count("")


def letter(position: int) -> str:
    """Name a column as a spreadsheet does, or by number beyond its alphabet."""
    return get_column_letter(position + 1) if position < 16_384 else str(position + 1)


def name_rows(rows: Any) -> str:
    """Write ``row 4`` or ``rows 4 and 9``."""
    return f"row{'s' * (len(rows) > 1)} {listing(rows, most=5)}"
