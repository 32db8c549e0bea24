"""Sweeps in which the model with the largest value answers for the smaller ones."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from .._folds import Fold
from .._inputs import Model
from .._messages import explaining
from . import ensembles, neighbors
from .scoring import Scores, Trial


def find_shortcut(
    model: Model, param_name: str, values: list[Any]
) -> ModuleType | None:
    """Return the module that fully understands this sweep, if there is one."""
    if not all(type(value) is int and value > 0 for value in values):
        return None
    # A step that overwrites its input would spoil the rows that are shared here.
    if any(k.endswith("__copy") and not v for k, v in model.get_params().items()):
        return None
    while type(model) is Pipeline:
        step, model = model.steps[-1]
        if not param_name.startswith(f"{step}__"):
            return None
        param_name = param_name.removeprefix(f"{step}__")
    modules = (neighbors, ensembles)
    return next((m for m in modules if m.understands(model, param_name)), None)


def score_with_shortcut(
    shortcut: ModuleType,
    trial: Trial,
    vary: Callable[[int], tuple[str, Model]],
    values: list[int],
    fold: Fold,
) -> list[Scores]:
    """Score every value on one fold, refitting those that the shortcut leaves out."""
    train: dict[int, float] = {}
    validation: dict[int, float] = {}
    if usable := sorted(shortcut.usable(set(values), len(fold[0]))):
        name, largest = vary(usable[-1])
        with explaining(f"{name} could not be fitted and scored"):
            parts = trial.folds.parts(largest, fold)
            last, X_fit, parts = _fit(largest, parts)
            for scores, (X, y) in zip([train, validation], parts, strict=True):
                answers = shortcut.predictions(last, X_fit, parts[0][1], X, usable)
                for value, labels in answers:
                    scores[value] = np.count_nonzero(labels == y) / len(y)
    return [
        (train[value], validation[value])
        if value in train
        else trial.refit(*vary(value), fold)[0]
        for value in values
    ]


def _fit(model: Model, parts: list[Any]) -> tuple[Model, Any, list[Any]]:
    """Fit a Pipeline. Return its last step, and the data as that step sees them."""
    X, y = parts[0]
    while type(model) is Pipeline:
        head, model = model[:-1], model[-1]
        if len(head):
            X = head.fit_transform(X, y)
        for _, step in head.steps:
            if step not in (None, "passthrough"):
                parts = [(step.transform(rows), labels) for rows, labels in parts]
    return model.fit(X, y), X, parts
