"""load_table beside pandas, which is told what load_table has to find out."""

import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import classify_edu as ce

from .timing import Case

WITHIN_FIVE_TIMES = 1 / 5


def numeric(rows, random):
    table = pd.DataFrame(random.normal(50, 20, (rows, 6)).round(4), columns=[*"abcdef"])
    return table.assign(kind=random.integers(0, 3, rows))


def mixed(rows, random):
    return pd.DataFrame(
        {
            "id": np.arange(rows),
            "age": random.integers(18, 90, rows),
            "income": random.lognormal(10, 1, rows).round(2),
            "height": np.where(random.random(rows) < 0.05, np.nan, 1.7),
            "town": random.choice(["Málaga", "Köln", "Leeds", "Paris, TX"], rows),
            "plan": random.choice(["basic", "plus", "family"], rows),
            "kind": random.choice(["stays", "leaves"], rows),
        }
    )


def named(rows, random):
    return mixed(rows, random).assign(id=[f"C{row:07}" for row in range(rows)])


def emails(rows, random):
    return named(rows, random).rename(columns={"id": "email"})


def load_quietly(path):
    with warnings.catch_warnings(action="ignore"):
        return ce.load_table(path, target="kind").frame


def cases():
    european = {"sep": ";", "decimal": ","}
    forms = [
        ("numbers", numeric, {}),
        ("numbers, text and gaps", mixed, {}),
        ("semicolons and decimal commas", mixed, european),
        ("a text ID", named, {}),
        ("a different text in each row", emails, {}),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for rows in (10_000, 1_000_000):
            for form, make, options in forms:
                path = Path(folder, "table.csv")
                make(rows, np.random.default_rng(7)).to_csv(
                    path, index=False, **options
                )
                yield Case(
                    f"load_table, {form}",
                    f"{rows:,} rows",
                    "pandas.read_csv",
                    partial(load_quietly, path),
                    partial(pd.read_csv, path, **options),
                    # The goal is for large files. Small ones take a fixed moment.
                    target=WITHIN_FIVE_TIMES if rows == 1_000_000 else 0,
                    agree=pd.testing.assert_frame_equal,
                )
        for rows in (1_000, 10_000):
            path = Path(folder, "table.xlsx")
            mixed(rows, np.random.default_rng(7)).to_excel(path, index=False)
            yield Case(
                "load_table, workbook",
                f"{rows:,} rows",
                "pandas.read_excel",
                partial(load_quietly, path),
                partial(pd.read_excel, path),
                target=WITHIN_FIVE_TIMES,
                agree=pd.testing.assert_frame_equal,
            )
