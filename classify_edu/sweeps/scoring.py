"""The plain method: fit a fresh model on each fold, and score it twice."""

from collections.abc import Sequence
from inspect import isfunction
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import check_scoring, get_scorer_names

from .._folds import Fold, Folds
from .._inputs import Model, label_columns
from .._labels import ArrayLike, check_two_classes, class_order, has_default_positive
from .._messages import explaining, listing, suggestion

# A training score and a validation score.
Scores: TypeAlias = tuple[float, float]

_SCORINGS_OF_ONE_CLASS = ("precision", "recall", "f1", "jaccard")


class Trial:
    """The folds and the measure that every candidate model is tried on."""

    def __init__(
        self, X: ArrayLike, y: ArrayLike, cv: Any, groups: ArrayLike, scoring: Any
    ) -> None:
        columns = label_columns(y)
        classes = class_order(columns[0])
        _check_scoring(scoring, classes)
        self.scoring, self.folds = scoring, Folds(cv, X, columns, groups)
        if len(columns) == 1:
            check_two_classes(classes)
            self._check_folds_for_roc()
        self.is_accuracy = scoring == "accuracy" and len(columns) == 1

    def refit(self, name: str, model: Model, fold: Fold) -> list[Scores]:
        """Fit a clone of the model on one fold, and score it on both parts."""
        # The error names the candidate, where scikit-learn would record a NaN.
        with explaining(f"{name} could not be fitted and scored"):
            train, validation = self.folds.parts(model, fold)
            fitted = clone(model).fit(*train)
            return [(self._score(fitted, *train), self._score(fitted, *validation))]

    def tabulate(
        self, tasks: Sequence[Any], index: "pd.Index[Any]", n_jobs: int | None
    ) -> pd.DataFrame:
        """Run tasks that score every candidate, fold by fold, and average them."""
        by_fold = np.reshape(self.folds.run(tasks, n_jobs), (-1, len(index), 2))
        # Folds go last, so that sums round as they do for validation_curve's arrays.
        scores = np.ascontiguousarray(by_fold.transpose(1, 2, 0))
        table = pd.DataFrame(
            np.hstack([scores.mean(axis=2), scores.std(axis=2)]),
            index=index,
            columns=["train", "validation", "train_std", "validation_std"],
        )
        is_named = isinstance(self.scoring, str)
        table.attrs["scoring"] = self.scoring if is_named else "score"
        return table

    def _score(self, model: Model, X: ArrayLike, y: ArrayLike) -> float:
        if self.is_accuracy:
            # On small data, the scorer's input checks take longer than the fit.
            return float(np.mean(np.ravel(model.predict(X)) == y))
        score = float(check_scoring(model, self.scoring)(model, X, y))
        if np.isnan(score):
            raise ValueError("The score is NaN, as when a fold lacks a class")
        return score

    def _check_folds_for_roc(self) -> None:
        if self.scoring not in ("roc_auc", "roc_auc_ovr", "roc_auc_ovo"):
            return
        if absent := self.folds.lacking(s for fold in self.folds.rows for s in fold):
            raise ValueError(
                f"A fold has no row of {listing(absent, last='or')} on one side, and "
                f"scoring={self.scoring!r} needs every class. Use stratified folds, "
                "and no more of them than the rarest class has rows, as in cv=2."
            )


def _check_scoring(scoring: Any, classes: list[Any]) -> None:
    """Refuse a measure that could not score any model on these classes."""
    if isfunction(scoring) and scoring.__module__.startswith("sklearn.metrics"):
        raise TypeError(
            f"scoring is the function {scoring.__name__}, which compares labels and "
            f"cannot score a model. Write scoring=make_scorer({scoring.__name__})."
        )
    if scoring is None or callable(scoring):
        return
    if not isinstance(scoring, str) or scoring not in get_scorer_names():
        raise ValueError(
            f"scoring is {scoring!r}, but it must be a single measure: one of "
            "sklearn.metrics.get_scorer_names(), or the result of make_scorer."
            f"{suggestion(scoring, get_scorer_names())}"
        )
    if scoring in _SCORINGS_OF_ONE_CLASS and not has_default_positive(classes):
        choice = f"pos_label={classes[0]!r}"
        if len(classes) > 2:
            choice = f"labels=[{classes[0]!r}], average='macro'"
        raise ValueError(
            f"scoring={scoring!r} is about one class, and y has {listing(classes)}. "
            f"Name the one to catch, as in scoring=make_scorer({scoring}_score, "
            f"{choice}), or average over them all with scoring='{scoring}_macro'."
        )
