"""Several models, cross-validated on the same folds."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from sklearn.utils.parallel import delayed

from .._inputs import Model, check_classifier
from .._labels import ArrayLike
from .scoring import Trial


def compare_models(
    models: Mapping[Any, Model],
    X: ArrayLike,
    y: ArrayLike,
    *,
    cv: Any = None,
    groups: ArrayLike = None,
    scoring: Any = "accuracy",
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Cross-validate several models on identical folds.

    The folds are drawn once, so no model gets easier rows than another, even from
    a splitter with no seed. Your models are cloned, and stay as they are.

    Parameters
    ----------
    models : dict
        Maps a name to a classifier or Pipeline.
    X : array-like of shape (n_samples, n_features)
        The training features. Keep the test rows out of any choice of model.
    y : array-like of shape (n_samples,) or (n_samples, n_labels)
        Their labels.
    cv, groups, scoring, n_jobs : optional
        As in :func:`sweep`.

    Returns
    -------
    pandas.DataFrame
        A row per model, in your order, with the columns of :func:`sweep`. Draw it
        with :func:`plot_sweep`.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.naive_bayes import GaussianNB
    >>> X, y = ce.load_banknotes(return_X_y=True)
    >>> models = {"guess": DummyClassifier(), "naive Bayes": GaussianNB()}
    >>> ce.compare_models(models, X, y)["validation"].round(3).to_dict()
    {'guess': 0.5, 'naive Bayes': 0.995}
    """
    if not isinstance(models, Mapping) or not models:
        raise TypeError(
            f"models is {models!r:.60}, but each model needs a name for its row of the "
            "table. Pass a dict, such as {'tree': DecisionTreeClassifier(), ...}."
        )
    named = {f"models[{name!r}]": model for name, model in models.items()}
    for name, model in named.items():
        check_classifier(model, fitted=False, name=name)
    trial = Trial(X, y, cv, groups, scoring)
    tasks = [
        delayed(trial.refit)(name, model, fold)
        for fold in trial.folds.rows
        for name, model in named.items()
    ]
    index = pd.Index(list(models), name="model", tupleize_cols=False)
    return trial.tabulate(tasks, index, n_jobs)
