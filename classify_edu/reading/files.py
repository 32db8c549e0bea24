"""Check a path, and tell from its contents which kind of file it is."""

import os
import re
from pathlib import Path
from typing import Any

from .._messages import suggestion
from .delimited import read_delimited
from .sheet import Sheet
from .workbook import read_workbook

MAX_MEGABYTES = 250
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF document",
    b"\x1f\x8b": "a compressed archive",
}


def find_file(path: Any) -> Path:
    """Return the path of a local file that is small enough to read."""
    if not isinstance(path, str | os.PathLike) or re.search(r"\w\w://|\n", str(path)):
        raise TypeError(
            f"path must name a file on your computer, but it is {path!r:.60}. Save the "
            "table there, as load_table never downloads, and pass its name with "
            "forward slashes: 'C:/data/plants.csv'."
        )
    file = Path(path).expanduser()
    if not file.is_file():
        near = suggestion(file.name, [other.name for other in file.parent.glob("*.*")])
        raise FileNotFoundError(
            f"There is no file {file.name!r} in {file.parent.resolve()}.{near} Pass "
            "the whole path of one table, not of a folder."
        )
    if (megabytes := file.stat().st_size / 1e6) > MAX_MEGABYTES:
        raise ValueError(
            f"{file.name} takes {megabytes:,.0f} MB, and the limit is {MAX_MEGABYTES} "
            "MB. Save fewer rows, or use pandas.read_csv(path, nrows=100_000)."
        )
    return file


def read_sheet(
    file: Path, target: str, sheet: Any, encoding: str | None, decimal: str | None
) -> Sheet:
    """Read the table that has the target. Extensions are often wrong, so look in."""
    data = file.read_bytes()
    if not data:
        raise ValueError(f"{file.name} is empty. Save or download it again.")
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise ValueError(
                f"{file.name} is {kind}, which load_table cannot read. Open it, and "
                "save the table as .xlsx (with no password) or as .csv."
            )
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, file.name, target, sheet, decimal)
    if sheet is not None:
        raise ValueError(
            f"{file.name} is a text file, so it has no sheet {sheet!r}. "
            "Leave out sheet=."
        )
    return read_delimited(data, file.name, target, encoding, decimal)
