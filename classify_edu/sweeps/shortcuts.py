"""Sweeps in which the model with the largest value answers for the smaller ones."""

from types import ModuleType
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from .._inputs import Model
from . import ensembles, neighbors
from .scoring import Fold, Scores, Trial, blaming


def find_shortcut(
    model: Model, param_name: str, values: list[Any], trial: Trial
) -> ModuleType | None:
    """Return the module that fully understands this sweep, if there is one."""
    if trial.scoring != "accuracy" or trial.y.ndim > 1:
        return None
    if not all(type(value) is int and value > 0 for value in values):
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
    named: list[tuple[str, Model]],
    values: list[int],
    fold: Fold,
) -> list[Scores]:
    """Score every value on one fold, refitting those that the shortcut leaves out."""
    train: dict[int, float] = {}
    validation: dict[int, float] = {}
    if usable := sorted(shortcut.usable(set(values), len(fold[0]))):
        name, largest = named[values.index(usable[-1])]
        with blaming(name):
            parts = trial.parts(largest, fold)
            fitted = clone(largest).fit(*parts[0])
            for accuracies, (X, y) in zip((train, validation), parts, strict=True):
                last, X = _last_step(fitted, X)
                for value, labels in shortcut.predictions(last, X, parts[0][1], usable):
                    accuracies[value] = float(np.mean(labels == y))
    return [
        (train[value], validation[value])
        if value in train and value in validation
        else trial.refit(*candidate, fold)[0]
        for value, candidate in zip(values, named, strict=True)
    ]


def _last_step(model: Model, X: Any) -> tuple[Model, Any]:
    """Return the last step of a fitted Pipeline, and the rows as it sees them."""
    while type(model) is Pipeline:
        *transformers, model = (step for _, step in model.steps)
        for transformer in transformers:
            if transformer not in (None, "passthrough"):
                X = transformer.transform(X)
    return model, X
