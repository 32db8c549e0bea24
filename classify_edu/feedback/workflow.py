"""A fitted model and its split, with what the diagnosis rules need to know."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from scipy.stats import fisher_exact
from sklearn.base import clone
from sklearn.model_selection import (
    FixedThresholdClassifier,
    StratifiedKFold,
    TunedThresholdClassifierCV,
)
from sklearn.pipeline import Pipeline

from .._inputs import (
    Model,
    Rows,
    check_classifier,
    check_same_length,
    list_steps,
    take_rows,
)
from .._labels import ArrayLike, as_labels, class_order
from ..regions.features import as_table

MAX_SCORED = 2000
MAX_REFITTED = 1000
MAX_REFITTED_VALUES = 250_000
MAX_TREES = 20
_ORDER = "The order is diagnose(model, X_train, X_test, y_train, y_test)."


class CannotCheckError(Exception):
    """A rule cannot be applied here. The message says why."""


def sample(n_rows: int, most: int) -> Rows:
    """Pick at most so many positions, the same ones each time."""
    return np.sort(np.random.default_rng(0).choice(n_rows, min(n_rows, most), False))


def chance_of_gap(higher: Any, lower: Any) -> float:
    """Find the chance that one set of rows has so many more Trues by luck alone."""
    counts = [[np.sum(rows), np.sum(~rows)] for rows in (higher, lower)]
    return float(fisher_exact(np.array(counts), alternative="greater")[1])


class Workflow:
    """Each costly fact is worked out when a rule first asks for it."""

    def __init__(
        self,
        model: Model,
        X_train: ArrayLike,
        X_test: ArrayLike,
        y_train: ArrayLike,
        y_test: ArrayLike,
    ) -> None:
        check_classifier(model, fitted=True)
        try:
            check_same_length(X_train=X_train, y_train=y_train)
            check_same_length(X_test=X_test, y_test=y_test)
        except ValueError as error:
            raise ValueError(f"{error} {_ORDER}") from None
        self.model, self.X_train, self.X_test = model, X_train, X_test
        self.y_train = as_labels(y_train, "y_train")
        self.y_test = as_labels(y_test, "y_test")
        self.steps = _open_steps(model)
        known = pd.Series(getattr(model, "classes_", self.y_train))
        if not set(class_order(known)) & set(class_order(self.y_train, self.y_test)):
            raise ValueError(
                "The model predicts none of the labels in y_train or y_test, so it "
                "was fitted to other ones. Pass the same y that you gave to fit."
            )
        self.class_sizes = self.y_train.value_counts().loc[lambda n: n > 0]
        self.train_truth, self.train_guess = self.predict("train")
        self.test_truth, self.test_guess = self.predict("test")

    def predict(self, part: str, among: Rows | None = None) -> tuple[Any, Any]:
        """Return the true and the predicted labels of a sample of one part."""
        X, y = getattr(self, f"X_{part}"), getattr(self, f"y_{part}").to_numpy()
        among = np.arange(len(y)) if among is None else among
        rows = among[sample(len(among), MAX_SCORED)]
        try:
            return y[rows], np.ravel(self.model.predict(take_rows(X, rows)))
        except (ValueError, TypeError, KeyError) as error:
            raise ValueError(
                f"The model cannot predict for X_{part}. Pass the rows in the form "
                f"that you gave to fit. It said: {' '.join(str(error).split()):.200}"
            ) from error

    @cached_property
    def tables(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The training and the test features, with the same column names."""
        if issparse(self.X_train) or issparse(self.X_test):
            raise CannotCheckError("the features are a sparse matrix")
        train, test = as_table(self.X_train), as_table(self.X_test)
        if train.shape[1] != test.shape[1]:
            raise CannotCheckError("X_train and X_test have different columns")
        if set(train.columns) == set(test.columns) and train.columns.is_unique:
            test = test.reindex(columns=train.columns)
        return train, test.set_axis(train.columns, axis=1)

    def transform(self, X: ArrayLike) -> ArrayLike:
        """Pass rows through the fitted steps that come before the classifier."""
        for step in self.steps[:-1]:
            X = step.transform(X)
        return X

    @cached_property
    def right_as_is(self) -> Any:
        """Whether the model, refitted, gets each sampled training row right."""
        return self.validate(self.steps)

    def validate(self, steps: list[Model]) -> Any:
        """Cross-validate clones of some steps, and say which rows they get right."""
        width = np.size(take_rows(self.X_train, np.arange(1)))
        most = int(np.clip(MAX_REFITTED_VALUES // width, 300, MAX_REFITTED))
        rows = sample(len(self.y_train), most)
        X, y = take_rows(self.X_train, rows), self.y_train.iloc[rows].to_numpy()
        right = np.zeros(len(y), dtype=bool)
        try:
            model = _light_clone(steps)
            folds = StratifiedKFold(
                5 if len(y) < 600 else 3, shuffle=True, random_state=0
            )
            for seen, unseen in folds.split(X, y):
                fitted = clone(model).fit(take_rows(X, seen), y[seen])
                right[unseen] = fitted.predict(take_rows(X, unseen)) == y[unseen]
        except (ValueError, TypeError) as error:
            raise CannotCheckError(
                f"a copy of the model could not be cross-validated ({error!s:.100})"
            ) from None
        return right


def _open_steps(model: Model) -> list[Model]:
    """List a model's steps, looking inside a wrapper that only moves its threshold."""
    *before, last = list_steps(model)
    if isinstance(last, FixedThresholdClassifier | TunedThresholdClassifierCV):
        return before + _open_steps(getattr(last, "estimator_", last.estimator))
    return [*before, last]


def _light_clone(steps: list[Model]) -> Model:
    """Join clones into a Pipeline that is seeded and quick to fit."""
    model = Pipeline([(f"step{i}", clone(step)) for i, step in enumerate(steps)])
    settings = model.get_params()
    for name, value in settings.items():
        if name.endswith("__random_state") and value is None:
            model.set_params(**{name: 0})
        # Fewer trees leave a forest much the same. That is not so for boosting.
        if name.endswith("__bootstrap"):
            size = name.replace("bootstrap", "n_estimators")
            model.set_params(**{size: min(settings[size] or MAX_TREES, MAX_TREES)})
    return model
