"""Checks for the lesson on nearest neighbours."""

from functools import cache
from typing import Any

from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler, scale

from ...datasets import load_banknotes
from ..judges import Judge, Mistake, Value
from . import exercise


@cache
def _notes() -> tuple[Any, Any]:
    """Return all six measurements, and 1 for each counterfeit."""
    notes = load_banknotes()
    return notes.data, (notes.target == "counterfeit").astype(int)


def _split() -> Any:
    """Return the lesson's split of the two margins."""
    X, y = _notes()
    return train_test_split(
        X[["Top", "Bottom"]], y, test_size=0.3, stratify=y, random_state=52
    )


@exercise
def scale_test() -> Judge:
    """Scale the test notes with the training scaler."""
    X_train, X_test, _, _ = _split()
    return Value(
        wanted="the scaled test notes, in 60 rows and 2 columns",
        right=StandardScaler().fit(X_train).transform(X_test),
        hint="Use the means and standard deviations of the training notes.",
        mistakes=[
            Mistake(
                "refitted",
                scale(X_test),
                "You fitted a scaler to the test notes.",
                "Keep what the scaler learned from the training notes.",
            ),
            Mistake(
                "unscaled",
                X_test,
                "These are still millimetres.",
                "A scaler returns new values. Keep what it returns.",
            ),
        ],
    )
