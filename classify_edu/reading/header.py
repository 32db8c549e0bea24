"""Find the row of column names, using the one name that we know."""

from collections.abc import Iterable
from statistics import median_low

from .._messages import listing, suggestion
from .sheet import Grid, count_filled, fold

TOP_ROWS = 200


def _reach(row: list[str]) -> int:
    """Count the cells up to the last one that is filled."""
    return max((place + 1 for place, cell in enumerate(row) if cell), default=0)


def find_header(rows: Grid, target: str) -> int | None:
    """Return the position of the header among the top rows, if it is there."""
    wanted, matches = fold(target), []
    for position, row in enumerate(rows):
        if count_filled(row) > 1 and wanted in map(str.casefold, row):
            # Export details may mention the target too, but do not span the table.
            below = [_reach(other) for other in rows[position + 1 :][:20] if any(other)]
            width = median_low(below or [0])
            if _reach(row) >= width and count_filled(row) > width / 2:
                return position
            matches.append(position)
    return max(matches, key=lambda match: count_filled(rows[match]), default=None)


def no_header_error(source: str, grids: Iterable[Grid], target: str) -> ValueError:
    """Explain a target that heads no column, however the file is cut into cells."""
    widest = [max(rows, key=count_filled, default=[]) for rows in grids]
    names = [name for name in max(widest, key=count_filled, default=[]) if name]
    if len(names) < 2 or names[0].startswith(("<", "{", "[{")):
        found = f"it has text such as {names[0]!r:.60}" if names else "it is empty"
        return ValueError(
            f"{source} is not a table of two or more columns: {found}. Save it from a "
            "spreadsheet as .xlsx, or as .csv with commas, semicolons or tabs."
        )
    near = suggestion(target, names)
    near = near or suggestion(target, [name for row in widest for name in row])
    return ValueError(
        f"{source} has no column named {target!r}.{near} The names seem to be "
        f"{listing([name[:40] for name in names], most=20)}. Set target= to the column "
        "of classes. If those are values, add a row of names above them; if they are "
        "garbled, name the file's encoding, as in encoding='cp1251'."
    )
