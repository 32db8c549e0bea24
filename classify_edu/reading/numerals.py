"""Read numbers as people write them: 1,234.5 and 1.234,5, €5, 40% and (12)."""

import re
from collections.abc import Iterable

# These mean "no value" in any column. They are compared in lower case.
NO_VALUE = {"", "?", "nan", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!"}
NO_VALUE |= {"#null!", "#spill!", "#calc!", "#nv", "#wert!"}
# These mean it among numbers only: elsewhere "None" or "-" may be an answer.
NO_NUMBER = NO_VALUE | {"na", "n/a", "n.a.", "<na>", "none", "null", "missing"}
NO_NUMBER |= {"unknown", "-", "--", "–", "—", ".", "..", "..."}

CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩₽₺]|CHF|EUR|GBP|USD"
NUMBER = re.compile(
    rf"""
    (?P<bracket>\()? (?P<sign>[-+−–])? (?:(?P<currency>{CURRENCY})[ ]?)?
    (?P<inner_sign>(?(sign)|[-−]))?
    (?P<digits>
        \d+ (?:[.,．]\d*)? | [.,]\d+
        | (?!0)\d{{1,3}} (?P<gap>[., '’]) (?:\d{{3}}(?P=gap)|\d\d,)* \d{{3}}
          (?:(?!(?P=gap))[.,]\d+)?
    )
    (?P<exponent>[eE][-+]?\d+)?
    (?:[ ]?(?P<unit>%|{CURRENCY}|[kcm]?m|[km]?g|lbs?|ml|°[CF]?))?
    (?P<late_sign>(?(sign)|-))? (?(bracket)\))
    """,
    re.VERBOSE,
)
# As a number, a postcode would lose its leading zero and a long code its last digits.
CODE = re.compile(r"0\d+|\d{16,}")
TWO_WAYS = re.compile(r"(?!0)\d{1,3}[.,]\d{3}")


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """Collect the decimal marks that some texts show beyond doubt."""
    marks = set()
    for number in filter(None, map(NUMBER.fullmatch, texts)):
        digits = number["digits"]
        if number["gap"] in (".", ",") and not TWO_WAYS.fullmatch(digits):
            marks.add("." if number["gap"] == "," else ",")
        elif number["exponent"] or not TWO_WAYS.fullmatch(digits):
            marks.update(mark for mark in ".," if mark in digits)
    return marks


def unit_of(number: re.Match[str]) -> str:
    """Return the currency or unit written beside a number, if any."""
    return number["currency"] or number["unit"] or ""


def value_of(number: re.Match[str], decimal: str) -> float:
    """Convert a match of ``NUMBER``. It is NaN if it contradicts the decimal mark."""
    digits, other = number["digits"], "," if decimal == "." else "."
    if number["gap"] == decimal or (
        other in digits and number["gap"] != other and not TWO_WAYS.fullmatch(digits)
    ):
        return float("nan")
    digits = digits.replace(number["gap"] or other, "").replace(decimal, ".")
    value = float(digits.replace("．", ".") + (number["exponent"] or ""))
    signs = number.group("bracket", "sign", "inner_sign", "late_sign")
    value = -value if any(signs) and number["sign"] != "+" else value
    return value / 100 if number["unit"] == "%" else value
