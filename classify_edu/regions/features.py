"""The table of features, and the columns of it that become a picture's axes."""

from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._inputs import count_rows
from .._labels import ArrayLike
from .._messages import counted, listing, suggestion

Floats: TypeAlias = NDArray[np.float64]


def as_table(X: ArrayLike, name: str = "X") -> pd.DataFrame:
    """Return the features as a DataFrame. A flat list is a single feature."""
    if count_rows(X, name) == 0:
        raise ValueError(f"{name} is empty. Check the step that selected its rows.")
    if getattr(X, "ndim", 2) > 2:
        raise ValueError(
            f"{name} must have a row per example and a column per feature, but its "
            f"shape is {X.shape}. Flatten it with {name}.reshape(len({name}), -1)."
        )
    if isinstance(X, list | tuple):
        lengths = {len(row) for row in X if isinstance(row, list | tuple)}
        if len(lengths) > 1:
            raise ValueError(
                f"The rows of {name} have {listing(sorted(lengths))} values. Every row "
                "needs one value for each feature. Check the brackets and commas."
            )
    dense = X.toarray() if hasattr(X, "toarray") else X
    return pd.DataFrame(dense, copy=False).infer_objects()


def choose_features(table: pd.DataFrame, features: Any, name: str = "X") -> list[int]:
    """Return the positions of the one or two columns to draw."""
    columns, count = table.columns.tolist(), table.shape[1]
    example = f"features={columns[:2]!r}"
    if features is None:
        if count not in (1, 2):
            raise ValueError(
                f"{name} has {count} features ({listing(columns)}), and a "
                f"picture has two axes. Choose two, for example {example}."
            )
        return list(range(count))
    if isinstance(features, str) or not np.iterable(features):
        features = [features]
    chosen = []
    for feature in features:
        if np.ndim(feature) == 0 and feature in columns:
            chosen.append(columns.index(feature))
        elif isinstance(feature, int | np.integer) and -count <= feature < count:
            chosen.append(int(feature) % count)
        else:
            raise ValueError(
                f"{name} has no feature {feature!r:.60}. Its columns are "
                f"{listing(columns)}. Give their names or positions, for example "
                f"{example}.{suggestion(feature, columns)}"
            )
    if len(chosen) not in (1, 2) or len(set(chosen)) < len(chosen):
        raise ValueError(
            f"features is {[columns[at] for at in chosen]!r:.80}, but a picture needs "
            f"two different columns, one for each axis. Try {example}."
        )
    return chosen


def coordinates(table: pd.DataFrame, chosen: list[int], name: str = "X") -> Floats:
    """Return the chosen columns as numbers, refusing what has no place on an axis."""
    columns = []
    for position in chosen:
        column = table.iloc[:, position]
        if column.dtype.kind not in "biuf":
            raise TypeError(
                f"Column {column.name!r} of {name} holds {column.dtype} values such as "
                f"{listing(column.unique()[:2])}, and an axis needs numbers. Choose "
                "numeric columns, or convert this one with pd.to_numeric."
            )
        values = column.to_numpy(dtype=float, na_value=np.nan)
        bad = np.flatnonzero(~np.isfinite(values))
        if len(bad):
            raise ValueError(
                f"Column {column.name!r} of {name} has "
                f"{counted(len(bad), 'missing (NaN) or infinite value')}, the first at "
                f"position {bad[0]}. Such a row has no place in the picture. Fill "
                "them in, or drop those rows from both the features and the labels."
            )
        columns.append(values)
    return np.column_stack(columns)


def feature_name(table: pd.DataFrame, position: int) -> str:
    """Name a column for a reader: ``feature 0`` if it has only a number."""
    label = table.columns[position]
    return f"feature {label}" if isinstance(label, Integral) else str(label)
