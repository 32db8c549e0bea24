"""Load a table of one's own, in the form that the bundled loaders give."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .._messages import check_choice, counted, warn
from ..datasets import table_bunch
from .columns import is_all_different_words, read_as_written, read_feature, read_labels
from .features import is_named_as_id, named_features, reason_to_leave_out
from .files import find_file, read_sheet
from .layout import lay_out
from .sheet import Column, Sheet, tidy


def load_table(
    path: str | os.PathLike[str],
    *,
    target: str,
    features: Iterable[str] | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    return_X_y: bool = False,
) -> Any:
    r"""Load your own CSV, TSV or XLSX file for classification.

    The target's name is enough to find the separator, the sheet and the row of
    column names. A warning tells you of data that was merged, missing or left out.
    What could be read in two ways gets an error with its row and column. The file
    is never changed. :doc:`/manual/files` lists every case.

    Parameters
    ----------
    path : str or pathlib.Path
        A file on your computer. A text file may take up to 250 MB. A workbook may
        unpack to 100 MB, and its table's sheet may span 5 million cells.
    target : str
        The name of the column of classes, in any letter case. It must be in the
        first 200 rows.
    features : list of str, optional
        The columns to learn from, in order. By default, all the others except IDs,
        row numbers, dates and empty columns.
    sheet : str or int, optional
        A sheet's name, or its position counted from 0. It is needed only when the
        target is on several sheets, or on a hidden one.
    encoding : str, optional
        The encoding of a text file that is not in UTF-8, UTF-16 or Windows-1252,
        such as ``"cp1251"`` or ``"shift_jis"``.
    decimal : {".", ","}, optional
        The mark before the decimals. It is needed only when nothing in the file
        settles what ``1,234`` means.
    return_X_y : bool, default=False
        Return ``(data, target)`` in place of the Bunch.

    Returns
    -------
    sklearn.utils.Bunch
        The same fields as :func:`load_banknotes`. Each column of ``data`` holds
        numbers or text, with NaN for a gap. ``frame`` also has the columns that
        were left out, and ``DESCR`` records how the file was read.

    Examples
    --------
    >>> import classify_edu as ce
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "trees.csv")
    ...     _ = path.write_text("Our survey\n\nHeight;Tree\n12,5;oak\n8,25;elm\n")
    ...     trees = ce.load_table(path, target="tree")
    >>> trees.frame
       Height Tree
    0   12.50  oak
    1    8.25  elm
    """
    if not isinstance(target, str) or not tidy(target):
        raise TypeError(
            f"target must be the name of one column, but it is {target!r:.60}. Type "
            "the name as it appears in the file, in quotes: target='species'."
        )
    if decimal is not None:
        check_choice("decimal", decimal, [".", ","])
    file = find_file(path)
    table = read_sheet(file, target, sheet, encoding, decimal)
    cells, target = lay_out(table, target)
    asked = named_features(features, list(cells.columns), target, table.source)
    frame, features = _read_columns(cells, target, asked, table)
    _check_last_row(frame, target, table)
    _note_gaps(frame, features, table)

    # Only now, so that an error is never buried under warnings.
    for note in table.notes:
        warn(f"{table.source}: {note}")
    summary = (
        f"{table.source}: {counted(len(frame), 'row')} under the column names in row "
        f"{len(table.top)}, with {counted(len(features), 'feature')} and the target "
        f"{target!r}."
    )
    frame.index = pd.RangeIndex(len(frame))
    return table_bunch(
        frame,
        target=target,
        features=features,
        description="\n".join([summary, *table.notes]),
        filename=str(file),
        return_X_y=return_X_y,
    )


def _read_columns(
    cells: pd.DataFrame, target: str, features: list[str], table: Sheet
) -> tuple[pd.DataFrame, list[str]]:
    """Read every column, but report the faults of only those that will be used."""
    columns, notes = {target: read_labels(cells[target], table)}, {}
    for name in cells.columns.drop(target):
        # Interpreting a million different texts is slow, and no model will see them.
        is_unasked_text = name not in features and is_all_different_words(cells[name])
        if is_unasked_text and reason_to_leave_out(cells[name]):
            columns[name] = read_as_written(cells[name])
            continue
        own = replace(table, notes=[])
        try:
            columns[name], notes[name] = read_feature(cells[name], own), own.notes
        except ValueError:
            if name in features if features else not is_named_as_id(name):
                raise
            columns[name] = read_as_written(cells[name])
    features = features or _choose_features(columns, target, table)
    for name in filter(notes.get, notes):
        if name in features:
            table.notes += notes[name]
        else:
            columns[name] = read_as_written(cells[name])
    ordered = {name: columns[name] for name in cells.columns}
    return pd.DataFrame(ordered, copy=False), features


def _check_last_row(frame: pd.DataFrame, target: str, table: Sheet) -> None:
    """Catch a row of sums with no word to mark it, whose label is a sum as well."""
    labels = frame[target]
    if labels.dtype.kind != "i" or (labels == labels.iloc[-1]).sum() > 1:
        return
    numbers = frame.select_dtypes("number")
    if len(frame) >= 5 and np.allclose(numbers.iloc[:-1].sum(), numbers.iloc[-1]):
        raise ValueError(
            f"{table.place(labels, frame.index[-1])}: each number in this row is the "
            "sum of those above it, so it looks like totals, not data. Delete the row."
        )


def _choose_features(
    columns: dict[str, Column], target: str, table: Sheet
) -> list[str]:
    reasons = {
        name: reason_to_leave_out(column)
        for name, column in columns.items()
        if name != target
    }
    features = [name for name, reason in reasons.items() if not reason]
    unfit = ", ".join(f"{name!r} ({why})" for name, why in reasons.items() if why)
    if not features:
        raise ValueError(
            f"{table.source} has nothing to learn from beside {target!r}, only "
            f"{unfit}. To use a column anyway, name it in features=[...]."
        )
    if unfit:
        table.notes.append(
            f"Left out of data, but kept in frame: {unfit}. A model would memorise "
            "such a column, or gain nothing from it. To choose for yourself, pass "
            "features=[...]."
        )
    return features


def _note_gaps(frame: pd.DataFrame, features: list[str], table: Sheet) -> None:
    gaps = {name: frame.index[frame[name].isna()] for name in features}
    found = [
        f"{len(rows):,} in {name!r} (first in row {rows[0]})"
        for name, rows in gaps.items()
        if len(rows)
    ]
    if found:
        more = f" and others in {counted(len(found) - 8, 'column')}" * (len(found) > 8)
        table.notes.append(
            f"Found {counted(sum(map(len, gaps.values())), 'missing value')}: "
            f"{', '.join(found[:8])}{more}. They are NaN, and no row was dropped. "
            "Fill them in with SimpleImputer, inside your Pipeline."
        )
