"""Mistakes that show in the predictions. A docstring says what its rule checks."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import issparse
from scipy.stats import binom
from sklearn.base import clone
from sklearn.preprocessing import StandardScaler

from .._inputs import Model, take_rows
from .._messages import counted, plain
from ..intervals import binomial_interval
from .report import Finding
from .workflow import CannotCheckError, Workflow, chance_of_gap

# The commonest class has at least this many times the rows of each.
RARE, MINORITY = 4, 1.5


def unscaled_features(work: Workflow) -> Finding | None:
    """Look for features whose scales hold the model back."""
    *before, classifier = work.steps
    is_tree = hasattr(classifier, "feature_importances_")
    if is_tree or (before and isinstance(before[-1], StandardScaler)):
        return None
    first = work.transform(take_rows(work.X_train, np.arange(1)))
    scaler = StandardScaler(with_mean=not issparse(first))
    plain_way, scaled = work.right_as_is, work.validate([*before, scaler, classifier])
    if scaled.mean() < plain_way.mean() + 0.03 or _luck(scaled, plain_way) > 0.01:
        return None
    how = f"Put `{scaler}` just before the last step of your Pipeline"
    return Finding(
        "unscaled-features",
        "Standardising the features raises the cross-validated accuracy on training "
        f"rows from {plain_way.mean():.2f} to {scaled.mean():.2f}.",
        f"{how if before else f'Use `model = make_pipeline({scaler}, model)`'}, and "
        "fit again.",
    )


def accuracy_hides_rare_class(work: Workflow) -> Finding | None:
    """Look for a rare class that the model mostly misses."""
    accuracy = np.mean(work.test_guess == work.test_truth)
    for label, caught, total in _small_classes(work, RARE):
        if caught < total / 2 and binomial_interval(caught, total)[1] < accuracy - 0.05:
            return Finding(
                "accuracy-hides-rare-class",
                f"The accuracy is {accuracy:.3f}, but always guessing the commonest "
                f"class gets {_baseline(work).mean():.3f}. The model finds "
                f"{caught:,} of {counted(total, 'test row')} of the class {label!r}.",
                "Read `classification_report(y_test, model.predict(X_test))`. To catch "
                'more, try `class_weight="balanced"` if the model has it, or lower the '
                "threshold with `ce.out_of_fold_scores` and `ce.pick_threshold`.",
            )
    return None


def overfitting(work: Workflow) -> Finding | None:
    """Look for a gap between training and test, where a simpler model does better."""
    train = work.train_guess == work.train_truth
    test = work.test_guess == work.test_truth
    if train.mean() < test.mean() + 0.08 or chance_of_gap(train, test) >= 0.01:
        return None
    *before, classifier = work.steps
    scores = {
        (name, value): work.validate(
            [*before, clone(classifier).set_params(**{name: value})]
        ).mean()
        for name, value in _simpler_settings(classifier, len(work.right_as_is))
    }
    as_is = work.right_as_is.mean()
    if max(scores.values(), default=0) < as_is + 0.02:
        return None
    path, value = max(scores, key=scores.__getitem__)
    inner, _, name = path.rpartition("__")
    owner = classifier.get_params().get(inner, classifier)
    return Finding(
        "overfitting",
        f"The accuracy is {train.mean():.2f} on training rows but {test.mean():.2f} on "
        f"test rows. With `{name}={value!r}`, cross-validation on training rows rises "
        f"from {as_is:.2f} to {scores[path, value]:.2f}.",
        f"Set `{name}={value!r}` in your {type(owner).__name__} and fit again, or "
        "look for a better value with `ce.sweep` on the training rows.",
    )


def no_better_than_baseline(work: Workflow) -> Finding | None:
    """Look for a score that always guessing the commonest class would match."""
    right, baseline = work.test_guess == work.test_truth, _baseline(work)
    if _luck(right, baseline) < 0.02:
        return None
    is_ahead = right.all() or right.sum() > baseline.sum()
    if is_ahead and _luck(np.ones_like(right), baseline) >= 0.02:
        raise CannotCheckError("on so few test rows, even a perfect score may be luck")
    # A model may give up accuracy on purpose, to catch a smaller class.
    for label, caught, total in _small_classes(work, MINORITY):
        alarms = work.test_guess[work.test_truth != label] == label
        if chance_of_gap(np.arange(total) < caught, alarms) < 0.005:
            return None
    return Finding(
        "no-better-than-baseline",
        f"The accuracy is {right.mean():.2f} on {counted(len(right), 'test row')}, and "
        f"always answering {plain(work.class_sizes.index[0])!r} gets "
        f"{baseline.mean():.2f}. The model is not clearly ahead of that.",
        "Check that the rows of X and y line up, and that X_test went through the same "
        "scaler as X_train. Then try other models, beside a `DummyClassifier()`, with "
        "`ce.compare_models`. You may need more rows, or better features.",
    )


def _luck(better: Any, worse: Any) -> float:
    """Find the chance of so many wins by luck, on rows where two models differ."""
    wins, losses = np.sum(better & ~worse), np.sum(worse & ~better)
    return float(binom.cdf(losses, wins + losses, 0.5))


def _baseline(work: Workflow) -> Any:
    return work.test_truth == work.class_sizes.index[0]


def _small_classes(work: Workflow, skew: float) -> Iterator[tuple[Any, int, int]]:
    """Yield the few rarest classes, with their test rows caught and in all."""
    sizes = work.class_sizes
    for label in sizes.index[skew * sizes <= sizes.max()][:-6:-1]:
        rows = np.flatnonzero(work.y_test == label)
        if len(rows):
            truth, guess = work.predict("test", among=rows)
            yield plain(label), int(np.sum(guess == truth)), len(truth)


def _simpler_settings(classifier: Model, n_rows: int) -> Iterator[tuple[str, Any]]:
    """Yield a few changes that each hold a classifier back."""
    root = round(n_rows**0.5)
    for name, value in classifier.get_params().items():
        match name.rpartition("__")[2], value:
            case "min_samples_leaf", int():
                yield from ((name, n) for n in (root // 3, root) if n > value)
            case "max_depth", None | int() if value is None or value > 5:
                yield name, 5
            case "n_neighbors", int():
                yield from ((name, n) for n in (root // 2, root) if n > value)
            case "C", float() | int():
                yield from ((name, value / n) for n in (10, 100))
            case "gamma", _ if value != "scale" and hasattr(classifier, "support_"):
                yield name, "scale"
            case "alpha", float():
                yield name, value * 100
