"""A model seen on a plane: two features vary and any others are held fixed."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import (
    MaxAbsScaler,
    MinMaxScaler,
    RobustScaler,
    StandardScaler,
)

from .._inputs import Model, check_classifier, list_steps
from .._labels import ArrayLike
from .._messages import counted, listing
from .features import Floats, as_table, choose_features, coordinates

PADDING = 0.05
# Wide models are asked in batches, so that memory does not grow with the grid.
VALUES_PER_BATCH = 2**21
# Each of these changes one feature at a time and keeps its values in order.
SCALERS = (StandardScaler, MinMaxScaler, MaxAbsScaler, RobustScaler)


class ScaledGrid(NamedTuple):
    """A grid in the units that the last step of a model sees."""

    xs: Floats
    ys: Floats
    axes: list[int]  # The positions of those two features.
    row: Floats  # One whole row, for the values of the others.


class Plane:
    """Ask a fitted model about places on the plane of two columns of ``X``."""

    def __init__(
        self, model: Model, X: ArrayLike, features: Any = None, name: str = "X"
    ) -> None:
        check_classifier(model, fitted=True)
        self.model = model
        *self.transformers, self.classifier = steps = list_steps(model)
        _check_neighbors(self.classifier)
        given = _match_columns(steps[0], as_table(X, name), name)
        chosen = choose_features(given, features, name)
        self.points = coordinates(given, chosen, name)
        # The axes follow the order of X, but the model wants its own order.
        names = getattr(steps[0], "feature_names_in_", None)
        self.table = given if names is None else given[names]
        self.axes = chosen
        if names is not None:
            self.axes = self.table.columns.get_indexer(given.columns[chosen]).tolist()
        self.fixed = {
            position: _typical(self.table.iloc[:, position])
            for position in range(self.table.shape[1])
            if position not in self.axes
        }
        self.wants_table = names is not None or (
            isinstance(X, pd.DataFrame) and not hasattr(steps[0], "n_features_in_")
        )

    def grid(self, resolution: int) -> list[Floats]:
        """Space values evenly along each axis, a little beyond the data."""
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        span = np.where(high > low, high - low, np.where(low, abs(low), 10))
        pad = PADDING * span
        return list(np.linspace(self.floor(low, pad), high + pad, resolution).T)

    def floor(self, low: Floats, pad: Floats) -> Floats:
        """Go ``pad`` below ``low``, but not past zero if the model cannot go there."""
        try:
            with np.errstate(invalid="raise", divide="raise"):
                self.transform(self.rows(*(low - pad)[:, None]))
        except (ValueError, FloatingPointError):  # Such as a logarithm or a root.
            pad = np.where(low < 0, pad, np.minimum(pad, low / 2))
        return low - pad

    def rows(self, *along: Floats) -> ArrayLike:
        """Build the model's input from the values along each axis."""
        columns = self.fixed | dict(zip(self.axes, along, strict=True))
        if all(isinstance(value, float) for value in self.fixed.values()):
            numbers = np.empty((len(along[0]), len(columns)), order="F")
            for position, values in columns.items():
                numbers[:, position] = values
            if not self.wants_table:
                return numbers
            return pd.DataFrame(numbers, columns=self.table.columns, copy=False)
        rows = pd.DataFrame(dict(sorted(columns.items())))
        dtypes = self.table.dtypes.tolist()
        kinds = {at: dtypes[at] for at in self.fixed if dtypes[at].kind not in "iuf"}
        return self.accepted(rows.astype(kinds).set_axis(self.table.columns, axis=1))

    def accepted(self, rows: pd.DataFrame) -> ArrayLike:
        """Hand over rows as the model met them: with column names or without."""
        # A copy, because a step such as StandardScaler(copy=False) writes to its input.
        return rows.copy() if self.wants_table else rows.to_numpy(copy=True)

    def ask(self, x: Floats, y: Floats, method: str = "predict") -> NDArray[Any]:
        """Call a method of the model at each place ``(x[i], y[i])``."""
        size = max(min(VALUES_PER_BATCH // self.table.shape[1], 2**15), 1)
        batches = (
            self.rows(x[start : start + size], y[start : start + size])
            for start in range(0, len(x), size)
        )
        return np.concatenate([self.call(method, rows) for rows in batches])

    def ask_grid(self, xs: Floats, ys: Floats, method: str = "predict") -> NDArray[Any]:
        """Call a method at every point of a grid. Rows of the answer follow ``ys``."""
        answers = self.ask(np.tile(xs, len(ys)), np.repeat(ys, len(xs)), method)
        return answers.reshape(len(ys), len(xs), *answers.shape[1:])

    def call(self, method: str, rows: ArrayLike) -> NDArray[Any]:
        """Call a method of the model, and explain a refusal."""
        try:
            answers = np.asarray(getattr(self.model, method)(rows))
        except (ValueError, IndexError) as error:
            reason = str(error).partition("\n")[0]
            raise ValueError(
                "The model could not predict for the picture. It must accept the "
                "columns of X, any missing values in them, and any number along the "
                f"two axes. It said: {reason}"
            ) from error
        if method != "predict":
            return answers
        if answers.size != len(rows):
            raise ValueError(
                "The model predicts several labels for each row, and a region has "
                "one colour. Fit it to one column of y, and draw that model."
            )
        return answers.ravel()

    def transform(self, rows: ArrayLike) -> ArrayLike:
        """Pass rows through the steps that come before the classifier."""
        for step in self.transformers:
            rows = step.transform(rows)
        return rows

    def scaled(self, xs: Floats, ys: Floats) -> ScaledGrid | None:
        """Return the grid as the classifier sees it, if it is still a grid there."""
        if any(type(step) not in SCALERS for step in self.transformers):
            return None
        rows = np.asarray(self.transform(self.rows(xs, ys)))
        if rows.dtype != float or not np.isfinite(rows).all():
            return None
        xs, ys = rows[:, self.axes].T
        return ScaledGrid(xs, ys, self.axes, rows[0])


def _check_neighbors(knn: Model) -> None:
    """Refuse a k that is too large, which ``fit`` lets through."""
    if isinstance(knn, KNeighborsClassifier) and knn.n_neighbors > knn.n_samples_fit_:
        raise ValueError(
            f"The model wants {knn.n_neighbors:,} neighbours, but it was fitted on "
            f"only {counted(knn.n_samples_fit_, 'row')}. Fit it again with "
            f"n_neighbors={knn.n_samples_fit_} or less."
        )


def _match_columns(first_step: Model, table: pd.DataFrame, name: str) -> pd.DataFrame:
    """Keep the columns that the model was fitted on, under the names it knows."""
    names = list(getattr(first_step, "feature_names_in_", []))
    if names and any(isinstance(column, str) for column in table.columns):
        missing = [column for column in names if column not in table.columns]
        if missing:
            raise ValueError(
                f"The model was fitted on {listing(names)}, but {name} lacks "
                f"{listing(missing)}. Pass all of the model's columns, or fit a new "
                "model on the ones you want to draw."
            )
        return table.loc[:, table.columns.isin(names)]
    expected = getattr(first_step, "n_features_in_", table.shape[1])
    if table.shape[1] != expected:
        raise ValueError(
            f"The model was fitted on {counted(expected, 'feature')}, but {name} has "
            f"{table.shape[1]}. Pass the same columns that the model was fitted on, "
            "or fit a new model on the ones you want to draw."
        )
    return table.set_axis(names, axis=1) if names else table


def _typical(column: "pd.Series[Any]") -> Any:
    """Return the median of numbers, or the most frequent value of anything else."""
    present = column.dropna()
    if present.empty:
        return np.nan
    is_numeric = column.dtype.kind in "iuf"
    return float(present.median()) if is_numeric else present.mode().iloc[0]
