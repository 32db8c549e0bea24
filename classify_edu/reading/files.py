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
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"{\\rtf": "a rich text document",
}


def find_file(path: Any) -> Path:
    """Return the path of a local file that is small enough to read."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(
            f"path must be the name of a file, such as 'plants.csv', but it is a "
            f"{type(path).__name__}. Save the table to a file and pass its name."
        )
    if re.match(r"(https?|ftp|s3|gs):/|\w{2,}://", str(path), re.IGNORECASE):
        raise ValueError(
            f"{str(path)!r} is a web address, and load_table never downloads. "
            "Save the file on your computer and pass its name."
        )
    if "\n" in str(path):
        raise ValueError(
            f"path has a line break in it: {str(path)!r:.60}. Pass the name of a file, "
            "and write a Windows path with forward slashes: 'C:/data/new.csv'."
        )
    file = Path(path).expanduser()
    if not file.exists():
        near = suggestion(file.name, [other.name for other in file.parent.glob("*")])
        raise FileNotFoundError(
            f"There is no file {file.name!r} in {file.parent.resolve()}.{near} "
            "Put the file in that folder, or pass its whole path."
        )
    if not file.is_file():
        raise ValueError(
            f"{file} is a {'folder' if file.is_dir() else 'device'}, not a file. "
            f"Name one table, such as {str(file / 'plants.csv')!r}."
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
