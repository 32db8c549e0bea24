"""One model, cross-validated at each value of one parameter."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import partial
from typing import Any

import pandas as pd
from sklearn.base import clone
from sklearn.utils.parallel import delayed

from .._inputs import Model, check_classifier
from .._labels import ArrayLike, is_list
from .._messages import listing, plain
from .scoring import Trial
from .shortcuts import find_shortcut, score_with_shortcut


def sweep(
    model: Model,
    X: ArrayLike,
    y: ArrayLike,
    *,
    param_name: str,
    param_range: Iterable[Any],
    cv: Any = None,
    groups: ArrayLike = None,
    scoring: Any = "accuracy",
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Cross-validate a model at each value of one parameter.

    The scores are those of scikit-learn's ``validation_curve`` on the same folds.
    Your model is cloned, and stays as it is. A value that cannot be fitted raises
    an error that names it. Work that takes over two seconds shows a progress bar;
    set the environment variable ``TQDM_DISABLE=1`` before starting Python to hide it.

    Parameters
    ----------
    model : classifier or Pipeline
        Put any scaler inside it, so that each fold is scaled on its own.
    X : array-like of shape (n_samples, n_features)
        The training features. Keep the test rows out of any choice of value.
    y : array-like of shape (n_samples,) or (n_samples, n_labels)
        Their labels.
    param_name : str
        The parameter to vary. In a Pipeline it starts with the name of its step,
        as in ``"svc__C"``.
    param_range : iterable
        The values to try: numbers, text, ``None`` or anything else the model takes.
    cv : int, splitter or list of (train, validation) positions, optional
        By default, five stratified folds, shuffled with a fixed seed. Anything else
        means what it does in scikit-learn, so ``cv=5`` does not shuffle. For one
        fixed split, pass ``[(train_rows, validation_rows)]``.
    groups : array-like of shape (n_samples,), optional
        The default folds keep rows with the same value together.
    scoring : str or scorer, default="accuracy"
        The name of a scikit-learn measure, or the result of ``make_scorer``.
    n_jobs : int, optional
        How many fits joblib runs at once; -1 uses every core. Inside
        ``joblib.parallel_config(backend="dask")`` they run on a Dask cluster.

    Returns
    -------
    pandas.DataFrame
        A row per value, in your order. ``train`` and ``validation`` are the mean
        scores, and ``train_std`` and ``validation_std`` their standard deviations
        over the folds (``ddof=0``). Draw it with :func:`plot_sweep`.

    Notes
    -----
    Some sweeps of accuracy need only one fit per fold, for the same scores:
    ``n_neighbors`` with uniform weights, and ``n_estimators`` of a random forest,
    extra trees, AdaBoost or gradient boosting.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X, y = ce.make_islands()
    >>> tree = DecisionTreeClassifier(random_state=0)
    >>> table = ce.sweep(tree, X, y, param_name="max_depth", param_range=[1, 5, None])
    >>> table[["train", "validation"]].round(2)
               train  validation
    max_depth
    1           0.58        0.56
    5           0.73        0.70
    None        1.00        0.67
    """
    check_classifier(model, fitted=False)
    _check_parameter(model, param_name)
    values = [plain(value) for value in param_range] if is_list(param_range) else []
    if not values:
        raise ValueError(
            f"param_range is {param_range!r:.60}, but it must list the values of "
            f"{param_name} to try, such as param_range=[1, 2, 5] or range(1, 31)."
        )
    vary = partial(_vary, model, param_name)
    trial = Trial(X, y, cv, groups, scoring)
    folds = trial.folds.rows
    if trial.is_accuracy and (shortcut := find_shortcut(model, param_name, values)):
        score_all = delayed(score_with_shortcut)
        tasks = [score_all(shortcut, trial, vary, values, fold) for fold in folds]
    else:
        named = [vary(value) for value in values]
        tasks = [delayed(trial.refit)(*one, fold) for fold in folds for one in named]
    return trial.tabulate(tasks, _index(values, param_name), n_jobs)


def _vary(model: Model, param_name: str, value: Any) -> tuple[str, Model]:
    """Return a clone of the model that is set to one value, after a name for it."""
    return f"{param_name}={value!r}", clone(model).set_params(**{param_name: value})


def _check_parameter(model: Model, param_name: str) -> None:
    """Refuse a name that the model lacks, and say which one was probably meant."""
    known = list(clone(model).get_params())
    if param_name in known:
        return
    endings = [name.rpartition("__")[2] for name in known]
    near = get_close_matches(str(param_name).rpartition("__")[2], endings, n=1)
    meant = [name for name, end in zip(known, endings, strict=True) if end in near]
    hint = f"Did you mean {listing(meant, last='or')}? " if meant else ""
    if any("__" in name for name in meant):
        hint += "The name of a step comes before the name of its parameter. "
    raise ValueError(
        f"This {type(model).__name__} has no parameter {param_name!r}. {hint}"
        "To see them all, print model.get_params()."
    )


def _index(values: list[Any], param_name: str) -> "pd.Index[Any]":
    """Make an index from which the best value can go straight back into the model."""
    kinds = {type(value) for value in values}
    # To max_features and its like, 1 is a count and 1.0 is a share.
    is_count = param_name.rpartition("__")[2].startswith(("max_", "min_", "n_"))
    is_uniform = kinds in ({int}, {float}) or (kinds == {int, float} and not is_count)
    dtype = None if is_uniform else object
    return pd.Index(values, dtype=dtype, name=param_name, tupleize_cols=False)
