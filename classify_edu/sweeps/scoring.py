"""The plain method: fit a fresh model on each fold, and score it twice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import check_scoring, get_scorer_names
from sklearn.utils import get_tags
from sklearn.utils.parallel import Parallel

# Plain tqdm draws with text, so a notebook needs no widgets to show it.
from tqdm import tqdm

from .._inputs import (
    Model,
    Rows,
    label_columns,
    make_folds,
    take_rows,
)
from .._labels import ArrayLike, class_order
from .._messages import listing, suggestion

Fold: TypeAlias = tuple[Rows, Rows]
# A training score and a validation score.
Scores: TypeAlias = tuple[float, float]

SECONDS_BEFORE_PROGRESS_BAR = 2
_SCORINGS_OF_ONE_CLASS = ("precision", "recall", "f1", "jaccard")


@dataclass
class Trial:
    """The data and the measure that every candidate model is tried on."""

    X: ArrayLike
    y: ArrayLike
    scoring: Any

    def parts(self, model: Model, fold: Fold) -> list[tuple[Any, Any]]:
        """Return ``(X, y)`` for the training rows, then for the validation rows."""
        parts = [(take_rows(self.X, rows), self.y[rows]) for rows in fold]
        if get_tags(model).input_tags.pairwise:
            # A precomputed kernel has a column for each row, too.
            return [(take_rows(X.T, fold[0]).T, y) for X, y in parts]
        return parts

    def score(self, model: Model, X: ArrayLike, y: ArrayLike) -> float:
        """Score a fitted model."""
        if self.scoring == "accuracy" and y.ndim == 1:
            # On small data, the scorer's input checks take longer than the fit.
            return float(np.mean(np.ravel(model.predict(X)) == y))
        score = float(check_scoring(model, self.scoring)(model, X, y))
        if np.isnan(score):
            raise ValueError(
                "The score is NaN, as when a fold lacks one of the classes"
            )
        return score

    def refit(self, name: str, model: Model, fold: Fold) -> list[Scores]:
        """Fit a clone of the model on one fold, and score it on both parts."""
        with blaming(name):
            train, validation = self.parts(model, fold)
            fitted = clone(model).fit(*train)
            return [(self.score(fitted, *train), self.score(fitted, *validation))]


def prepare(
    X: ArrayLike, y: ArrayLike, cv: Any, groups: ArrayLike, scoring: Any
) -> tuple[Trial, list[Fold]]:
    """Check what ``sweep`` and ``compare_models`` share, and draw the folds."""
    columns = label_columns(y)
    classes = class_order(columns[0])
    if len(columns) == 1 and len(classes) == 1:
        raise ValueError(
            f"y has only the class {listing(classes)}, so there is nothing to tell "
            "apart. Check the step that selected the rows."
        )
    _check_scoring(scoring, classes)
    y = np.asarray(columns[0]) if len(columns) == 1 else np.column_stack(columns)
    return Trial(X, y, scoring), make_folds(cv, X, y, groups)


def _check_scoring(scoring: Any, classes: list[Any]) -> None:
    """Refuse a measure that could not score any model on these classes."""
    if getattr(scoring, "__module__", "").startswith("sklearn.metrics") and hasattr(
        scoring, "__name__"
    ):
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
    is_binary = set(classes) <= {0, 1} or set(classes) <= {-1, 1}
    if scoring in _SCORINGS_OF_ONE_CLASS and not is_binary:
        choice = f"pos_label={classes[0]!r}"
        if len(classes) > 2:
            choice = f"labels=[{classes[0]!r}], average='macro'"
        raise ValueError(
            f"scoring={scoring!r} is about one class, and y has {listing(classes)}. "
            f"Name the one to catch, as in scoring=make_scorer({scoring}_score, "
            f"{choice}), or average over them all with scoring='{scoring}_macro'."
        )


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Name the candidate in any error, where scikit-learn would record a NaN."""
    try:
        yield
    except (ValueError, TypeError, AttributeError) as error:
        cause = str(error).partition("\n")[0].rstrip(".:")
        raise ValueError(
            f"{name} could not be fitted and scored. {cause}. {_advice(cause)}"
        ) from error


def _advice(cause: str) -> str:
    """Say what to do about the commonest reasons for a failed fit."""
    remedies = {
        "contains NaN": "Start a Pipeline with SimpleImputer(), or drop those rows.",
        "string to float": "Drop the text columns, or encode them with OneHotEncoder.",
        "got 1D array": "For a single feature, pass X.reshape(-1, 1).",
        "2-dimensional container": "For a single feature, pass X.to_frame().",
        "must be an int": "Write counts as whole numbers, as in range(1, 11).",
        "n_samples_fit": "A fold trains on only part of the rows: use smaller values.",
    }
    found = (remedy for sign, remedy in remedies.items() if sign in cause)
    return next(found, "Correct that, or leave this one out.")


def run(tasks: Sequence[Any], n_jobs: int | None) -> list[Scores]:
    """Run joblib tasks that each give a list of scores, and join the lists."""
    results = Parallel(n_jobs=n_jobs, return_as="generator")(tasks)
    with tqdm(
        results,
        desc="Fitting",
        total=len(tasks),
        unit="fit",
        delay=SECONDS_BEFORE_PROGRESS_BAR,
        leave=False,
    ) as progress:
        return [scores for result in progress for scores in result]


def summarise(
    scores: list[Scores], index: "pd.Index[Any]", scoring: Any
) -> pd.DataFrame:
    """Average scores that are listed fold by fold, each with every candidate."""
    by_fold = np.reshape(scores, (-1, len(index), 2))
    # Folds go last, so that sums round as they do for validation_curve's arrays.
    by_candidate = np.ascontiguousarray(by_fold.transpose(1, 2, 0))
    table = pd.DataFrame(
        np.hstack([by_candidate.mean(axis=2), by_candidate.std(axis=2)]),
        index=index,
        columns=["train", "validation", "train_std", "validation_std"],
    )
    table.attrs["scoring"] = scoring if isinstance(scoring, str) else "score"
    return table
