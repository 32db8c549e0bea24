"""Read numbers as people write them: 1,234.5 and 1.234,5, €5, 40% and (12)."""

import math
import re
from collections.abc import Iterable

import pandas as pd

from .sheet import Column, Sheet, tidy

# These mean "no value" in any column. They are compared in lower case.
NO_VALUE = {"", "?", "nan", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!"}
NO_VALUE |= {"#null!", "#spill!", "#calc!", "#nv", "#wert!"}
# These mean it among numbers only: elsewhere "None" or "-" may be an answer.
NO_NUMBER = NO_VALUE | {"na", "n/a", "n.a.", "<na>", "none", "null", "missing"}
NO_NUMBER |= {"unknown", "-", "--", "–", "—", ".", "..", "..."}

_CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩₽₺]|CHF|EUR|GBP|USD"
NUMBER = re.compile(
    rf"""
    (?P<bracket>\()? (?P<sign>[-+−–])? (?:(?P<currency>{_CURRENCY})[ ]?)?
    (?P<inner_sign>(?(sign)|[-−]))?
    (?P<digits>
        \d+ (?:[.,．]\d*)? | [.,]\d+
        | (?!0)\d{{1,3}} (?P<gap>[., '’]) (?:\d{{3}}(?P=gap)|\d\d,)* \d{{3}}
          (?:(?!(?P=gap))[.,]\d+)?
    )
    (?P<exponent>[eE][-+]?\d+)?
    (?:[ ]?(?P<unit>%|{_CURRENCY}|[kcm]?m|[km]?g|lbs?|ml|°[CF]?))?
    (?P<late_sign>(?(sign)|-))? (?(bracket)\))
    """,
    re.VERBOSE,
)
# As a number, a postcode would lose its leading zero and a long code its last digits.
CODE = re.compile(r"0\d+|\d{16,}")
_TWO_WAYS = re.compile(r"(?!0)\d{1,3}[.,]\d{3}")
LEAVE_OUT = "or leave the column out with features=[...]."


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """Collect the decimal marks that some texts show beyond doubt."""
    marks = set()
    for number in filter(None, map(NUMBER.fullmatch, texts)):
        digits = number["digits"]
        if number["gap"] in (".", ",") and not _TWO_WAYS.fullmatch(digits):
            marks.add("." if number["gap"] == "," else ",")
        elif number["exponent"] or not _TWO_WAYS.fullmatch(digits):
            marks.update(mark for mark in ".," if mark in digits)
    return marks


def read_numbers(
    cells: Column, numbers: pd.DataFrame, found: list[re.Match[str]], sheet: Sheet
) -> list[float]:
    """Convert matches, with the decimal mark of their column or else of the file."""
    _check_units(cells, numbers, found, sheet)
    # A workbook's true numbers have no decimal mark to argue about.
    shown = (decimal_marks([tidy(x)]) for x in numbers["cell"] if isinstance(x, str))
    decimal = next((marks.pop() for marks in shown if marks), sheet.decimal)
    values = []
    for cell, row, number in zip(numbers["cell"], numbers["row"], found, strict=True):
        if not isinstance(cell, str):
            values.append(cell)
            continue
        digits = number["digits"]
        in_doubt = not decimal and ("," in digits or sheet.doubts_points)
        if in_doubt and _TWO_WAYS.fullmatch(digits):
            raise ValueError(
                f"{sheet.place(cells, row)}: {number[0]!r} could be "
                f"{digits.replace(',', '.')} or {re.sub('[.,]', '', digits)}, and "
                "nothing in the column settles it. Say which mark comes before the "
                "decimals, with decimal='.' or decimal=','."
            )
        values.append(value := _value_of(number, decimal or "."))
        if math.isnan(value):
            raise ValueError(
                f"{sheet.place(cells, row)}: {number[0]!r} does not have the decimal "
                f"mark {decimal!r} of the other numbers. Write them all one way, "
                f"{LEAVE_OUT}"
            )
    return values


def _check_units(
    cells: Column, numbers: pd.DataFrame, found: list[re.Match[str]], sheet: Sheet
) -> None:
    units = pd.Series([n["currency"] or n["unit"] or "" for n in found])
    units = units.drop_duplicates()
    if units.str.fullmatch(_CURRENCY).any():
        units = units[units != ""]  # A bare 5 among prices is a price.
    first = numbers["text"].iloc[units.index[0]]
    if len(units) > 1:
        row, text = numbers.iloc[units.index[1]][["row", "text"]]
        raise ValueError(
            f"{sheet.place(cells, row)}: {text!r} is not in the same unit as "
            f"{first!r}, so they cannot be compared. Use one unit, {LEAVE_OUT}"
        )
    if unit := units.iloc[0]:
        how = "as fractions, so 50% is 0.5" if unit == "%" else f"without the {unit!r}"
        sheet.notes.append(f"In {cells.name!r}, read values such as {first!r} {how}.")


def _value_of(number: re.Match[str], decimal: str) -> float:
    """Convert a match of ``NUMBER``. It is NaN if it contradicts the decimal mark."""
    digits, other = number["digits"], "," if decimal == "." else "."
    if number["gap"] == decimal or (
        other in digits and number["gap"] != other and not _TWO_WAYS.fullmatch(digits)
    ):
        return float("nan")
    digits = digits.replace(number["gap"] or other, "").replace(decimal, ".")
    value = float(digits.replace("．", ".") + (number["exponent"] or ""))
    signs = number.group("bracket", "sign", "inner_sign", "late_sign")
    value = -value if any(signs) and number["sign"] != "+" else value
    return value / 100 if number["unit"] == "%" else value
