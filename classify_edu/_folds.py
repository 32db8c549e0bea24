"""Cross-validation: drawing the folds, and working through them."""

import warnings
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    StratifiedGroupKFold,
    StratifiedKFold,
    check_cv,
)
from sklearn.utils import get_tags
from sklearn.utils.parallel import Parallel

# Plain tqdm draws with text, so a notebook needs no widgets to show it.
from tqdm import tqdm

from ._inputs import Model, Rows, as_groups, check_same_length, take_rows
from ._labels import ArrayLike, Label
from ._messages import check_instance, counted, listing, warn

# The rows to train on, then the rows to validate on.
Fold: TypeAlias = tuple[Rows, Rows]

N_FOLDS = 5
SECONDS_BEFORE_PROGRESS_BAR = 2


class Folds:
    """The features, their checked columns of labels, and the rows of each fold.

    ``cv=None`` shuffles, because tables often come sorted. Anything else means
    what it does in scikit-learn.
    """

    def __init__(
        self, cv: Any, X: ArrayLike, columns: list[ArrayLike], groups: ArrayLike = None
    ) -> None:
        self.X = X
        self.y = np.column_stack(columns) if columns[1:] else np.asarray(columns[0])
        check_same_length(X=X, y=self.y, groups=groups)
        self.groups = None if groups is None else as_groups(groups)
        self.splitter = self._choose_splitter(cv)
        self.rows = [(self._positions(a), self._positions(b)) for a, b in self._cut()]

    def parts(self, model: Model, fold: Fold) -> list[tuple[Any, Any]]:
        """Return ``(X, y)`` for the training rows, then for the validation rows."""
        parts = [(take_rows(self.X, rows), self.y[rows]) for rows in fold]
        if hasattr(model, "__sklearn_tags__") and get_tags(model).input_tags.pairwise:
            # A precomputed kernel has a column for each row, too.
            return [(take_rows(np.transpose(X), fold[0]).T, y) for X, y in parts]
        return parts

    def lacking(self, sides: Iterable[Rows]) -> list[Label]:
        """List the classes that are absent from any of these sets of rows."""
        codes, classes = pd.factorize(self.y)
        counts = [np.bincount(codes[rows], minlength=len(classes)) for rows in sides]
        return list(classes[np.min(counts, axis=0) == 0])

    def run(self, tasks: Sequence[Any], n_jobs: int | None) -> list[Any]:
        """Run joblib tasks on these folds, with a progress bar if they are slow."""
        with tqdm(
            Parallel(n_jobs=n_jobs, return_as="generator")(tasks),
            desc="Fitting",
            total=len(tasks),
            unit="fit",
            delay=SECONDS_BEFORE_PROGRESS_BAR,
            leave=False,
        ) as progress:
            results = list(progress)
        # These are doubts about the scores, so they wait until there are scores.
        self._warn_of_leaks()
        if self.y.ndim == 1:
            self._warn_of_missing_classes()
        return results

    def _choose_splitter(self, cv: Any) -> Any:
        check_instance("cv", cv, "splitter")
        if np.isscalar(cv) and not (isinstance(cv, Integral) and int(cv) >= 2):
            raise ValueError(
                f"cv is {cv!r}, but it counts folds, and it takes two or more to train "
                "on one and validate on another. Try cv=5. For a single split, pass "
                "cv=StratifiedShuffleSplit(1, test_size=0.3, random_state=0)."
            )
        if cv is not None:
            return check_cv(cv, self.y, classifier=True)
        if self.groups is None:
            kind = StratifiedKFold if self.y.ndim == 1 else KFold
        elif (n_groups := self.groups.nunique()) >= N_FOLDS:
            kind = StratifiedGroupKFold if self.y.ndim == 1 else GroupKFold
        else:
            raise ValueError(
                f"groups has {counted(n_groups, 'distinct value')}, too few for "
                f"{N_FOLDS} folds. To hold out one group at a time, pass "
                "cv=LeaveOneGroupOut()."
            )
        return kind(N_FOLDS, shuffle=True, random_state=0)

    def _cut(self) -> list[Any]:
        with warnings.catch_warnings():
            # We give these two ourselves, in plainer words.
            warnings.filterwarnings("ignore", "The least populated|The groups param")
            try:
                pairs = list(self.splitter.split(self.X, self.y, self.groups))
            except (ValueError, TypeError) as error:
                raise ValueError(
                    f"The rows cannot be cut into folds. {str(error).rstrip('.')}. "
                    "Each fold needs rows of its own, so ask for fewer, as in cv=3. A "
                    "splitter for groups needs groups=..., and one fixed split goes in "
                    "a list: cv=[(train_rows, validation_rows)]."
                ) from None
        if not pairs:
            raise ValueError(
                "cv holds no folds. The result of splitter.split(...) can be used only "
                "once, so pass the splitter itself."
            )
        return pairs

    def _positions(self, side: ArrayLike) -> Rows:
        """Return one side of a fold as positions. It may come as a Boolean mask."""
        try:
            rows: Rows = np.arange(len(self.y))[np.asarray(side)]
        except IndexError:
            rows = np.array([], dtype=int)
        if rows.ndim != 1 or rows.size == 0:
            raise ValueError(
                "Each fold needs rows to train on and rows to validate on, but cv "
                f"holds {side!r:.60}. Pass cv=[(train_rows, validation_rows)] with "
                f"positions from 0 to {len(self.y) - 1}, not the rows themselves or "
                "the labels of a table's index."
            )
        return rows

    def _warn_of_leaks(self) -> None:
        """Warn if a fold validates on a row, or a group, that it also trains on."""
        owners, kind = np.arange(len(self.y)), "rows"
        fix = "Give each fold two sets of rows that do not overlap."
        if self.groups is not None:
            owners, kind = pd.factorize(self.groups)[0], "groups"
            fix = "Leave cv out, or pass cv=StratifiedGroupKFold()."
        if any(np.isin(owners[b], owners[a], kind="table").any() for a, b in self.rows):
            warn(
                f"This cv puts the same {kind} on both sides of a fold, so the "
                f"validation scores may be too good. {fix}"
            )

    def _warn_of_missing_classes(self) -> None:
        """Warn if stratified folds cannot test a class, or a fold cannot learn one."""
        is_stratified = isinstance(
            self.splitter, StratifiedKFold | StratifiedGroupKFold
        )
        codes, classes = pd.factorize(self.y)
        small = classes[np.bincount(codes) < len(self.rows)]
        if is_stratified and len(small):
            warn(
                f"y has fewer rows of {listing(small)} than there are folds "
                f"({len(self.rows)}), so some folds cannot test for it and the scores "
                "are rough. Ask for fewer folds, as in cv=2, or merge the rare classes."
            )
        elif unseen := self.lacking(train for train, _ in self.rows):
            warn(
                f"A fold trains on no row of {listing(unseen, last='or')}, so its "
                "model can never predict it. If the rows are sorted by class, leave cv "
                "out for shuffled, stratified folds. If it is rare, merge it with "
                "another class."
            )
