"""One score per row, pointing towards the class that you want to catch."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils.parallel import delayed

from ._folds import Fold, Folds
from ._inputs import Model, check_classifier
from ._labels import ArrayLike, Label, as_labels, class_order, positive_class
from ._messages import counted, explaining

Scores: TypeAlias = "np.ndarray[Any, Any] | pd.Series[float]"


def positive_scores(model: Model, X: ArrayLike, *, pos_label: Label = None) -> Scores:
    """Score each row, so that a higher score means more like ``pos_label``.

    The usual ``model.predict_proba(X)[:, 1]`` scores whichever class sorts
    second, which may not be the one you want. This finds the right column, or
    the right sign for a model that only has ``decision_function``.

    Parameters
    ----------
    model : fitted classifier
        Any classifier, Pipeline or search with ``predict_proba`` or
        ``decision_function``. It may know more than two classes.
    X : array-like of shape (n_samples, n_features)
        The rows to score.
    pos_label : label, optional
        The class to catch. It is ``True`` or 1 by default for Boolean, 0/1 and
        −1/1 labels. Other labels need it.

    Returns
    -------
    ndarray or pandas.Series of shape (n_samples,)
        The probability of ``pos_label`` if the model gives one, else its decision
        score. If ``X`` is a DataFrame, this is a Series with the same index.

    See Also
    --------
    out_of_fold_scores : Honest scores for the training rows.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> X, y = [[1], [2], [3], [4]], ["fake", "fake", "real", "real"]
    >>> model = KNeighborsClassifier(n_neighbors=2).fit(X, y)
    >>> ce.positive_scores(model, [[1], [2.5], [4]], pos_label="fake")
    array([1. , 0.5, 0. ])
    """
    check_classifier(model, fitted=True)
    _check_gives_scores(model)
    classes = list(getattr(model, "classes_", []))
    if not classes or np.ndim(classes[0]):
        raise ValueError(
            "model.classes_ must be one list of classes, to say which score is whose. "
            "If y has several columns, fit a model to the one that you want to score."
        )
    column = classes.index(positive_class(classes, pos_label, "model.classes_"))
    has_probability = hasattr(model, "predict_proba")
    if not has_probability and len(classes) > 2:
        _check_scores_classes_not_pairs(model)
    with explaining("The model could not score X"):
        if has_probability:
            scores = np.asarray(model.predict_proba(X))[:, column]
        elif len(classes) == 2:
            # The single decision score is in favour of the second class.
            scores = np.ravel(model.decision_function(X)) * (1 if column == 1 else -1)
        else:
            scores = np.asarray(model.decision_function(X))[:, column]
    return _indexed_like(X, scores)


def out_of_fold_scores(
    model: Model,
    X: ArrayLike,
    y: ArrayLike,
    *,
    pos_label: Label = None,
    cv: Any = None,
    groups: ArrayLike = None,
    n_jobs: int | None = None,
) -> Scores:
    """Score each row with a copy of the model that was fitted without that row.

    These are the scores to pick a threshold on. A model is too sure of the rows
    it was fitted to, and the test rows must be kept for the final check. Slow
    work shows a progress bar, as in :func:`sweep`.

    Parameters
    ----------
    model : classifier
        Fitted or not. Only copies of it are fitted.
    X : array-like of shape (n_samples, n_features)
        The training rows.
    y : array-like of shape (n_samples,)
        Their labels.
    pos_label : label, optional
        The class to catch, as in :func:`positive_scores`.
    cv : int, splitter or iterable, optional
        By default, five stratified folds, shuffled with a fixed seed. Anything
        else means what it does in scikit-learn. Each row must be held out once.
    groups : array-like of shape (n_samples,), optional
        The default folds keep the rows of a group, such as a patient, together.
    n_jobs : int, optional
        How many folds to fit at once. -1 uses every processor.

    Returns
    -------
    ndarray or pandas.Series of shape (n_samples,)
        The scores of :func:`positive_scores`, in the order of the rows. If ``X``
        is a DataFrame, this is a Series with the same index.

    Examples
    --------
    One fake lies among the real notes. The copy that never saw it is fooled.

    >>> import classify_edu as ce
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> X = [[1], [2], [7], [8], [9], [20]]
    >>> y = ["fake", "fake", "real", "real", "real", "fake"]
    >>> model = KNeighborsClassifier(n_neighbors=1)
    >>> ce.out_of_fold_scores(model, X, y, pos_label="fake", cv=3)
    array([1., 1., 0., 0., 0., 0.])
    """
    check_classifier(model, fitted=False)
    _check_gives_scores(model)
    labels = as_labels(y)
    positive = positive_class(class_order(labels), pos_label)
    folds = Folds(cv, X, [labels], groups)
    held_out = np.concatenate([validation for _, validation in folds.rows])
    _check_folds(folds, held_out, positive)
    tasks = [delayed(_score_fold)(model, folds, fold, positive) for fold in folds.rows]
    scores = np.empty(len(labels))
    scores[held_out] = np.concatenate(folds.run(tasks, n_jobs))
    return _indexed_like(X, scores)


def _score_fold(model: Model, folds: Folds, fold: Fold, positive: Label) -> Scores:
    with explaining("The model could not be fitted"):
        train, (X_held_out, _) = folds.parts(model, fold)
        copy = clone(model).fit(*train)
    return positive_scores(copy, X_held_out, pos_label=positive)


def _indexed_like(X: ArrayLike, scores: ArrayLike) -> Scores:
    if isinstance(X, pd.DataFrame | pd.Series):
        return pd.Series(scores, index=X.index, dtype=float, name="score")
    return np.asarray(scores)


def _check_gives_scores(model: Model) -> None:
    if not (hasattr(model, "predict_proba") or hasattr(model, "decision_function")):
        raise TypeError(
            f"This {type(model).__name__} has neither predict_proba nor "
            "decision_function, so it gives no scores to put a threshold on. Use a "
            "model that does, such as LogisticRegression(); for a VotingClassifier, "
            "set voting='soft'."
        )


def _check_scores_classes_not_pairs(model: Model) -> None:
    # Three classes make three pairs, so the shape of the scores would not tell.
    model = getattr(model, "best_estimator_", model)
    params = model.get_params() if hasattr(model, "get_params") else {}
    for name, value in params.items():
        if name.endswith("decision_function_shape") and value == "ovo":
            raise ValueError(
                f"With {name}='ovo' the model scores pairs of classes, so no column "
                "belongs to one class. Set it to 'ovr', which predicts the same."
            )


def _check_folds(folds: Folds, held_out: ArrayLike, positive: Label) -> None:
    is_positive = folds.y == positive
    n_wrong = np.count_nonzero(np.bincount(held_out, minlength=len(is_positive)) != 1)
    if n_wrong:
        raise ValueError(
            f"cv holds out {counted(int(n_wrong), 'row')} never or more than once, "
            "but each row needs exactly one score. Leave cv out, or pass folds such "
            "as StratifiedKFold(5, shuffle=True, random_state=0)."
        )
    for train, _ in folds.rows:
        n_seen = is_positive[train].sum()
        if n_seen in (0, len(train)):
            raise ValueError(
                f"One fold would be fitted on {'only' if n_seen else 'no'} rows of "
                f"the class {positive!r}, so its scores would mean nothing. That class "
                f"has {is_positive.sum():,} of the {len(is_positive):,} rows. Use the "
                "default cv, with at least two rows (or groups) of each class."
            )
