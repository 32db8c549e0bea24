"""Time what has no peer: explorers, diagnose and the exercise checks."""

import statistics
from functools import partial

from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce
from classify_edu.feedback.checking import exercise_ids


def seconds(work, clock):
    start = clock()
    work()
    return clock() - start


def explorers():
    for n in (300, 3000):
        X, y = ce.make_islands(n, random_state=7)
        size, centred = f"{n:,} rows", X - X.mean(axis=0)
        perceptron, sides = ce.ScratchPerceptron(), centred @ [1, 2] > 0
        apart = centred + sides[:, None]
        yield (
            "explore_perceptron",
            size,
            partial(ce.explore_perceptron, perceptron, apart, sides),
        )
        yield "explore_weights", size, partial(ce.explore_weights, X, y)
        for model, name, values in [
            (DecisionTreeClassifier(), "max_depth", range(1, 21)),
            (KNeighborsClassifier(), "n_neighbors", range(1, 31)),
        ]:
            work = partial(
                ce.explore_boundary, model, X, y, param_name=name, param_range=values
            )
            yield f"explore_boundary, {len(values)} of {name}", size, work
    for n in (60_000, 600_000):
        X, y = ce.make_islands(n, random_state=7)
        yield (
            "explore_threshold",
            f"{n:,} scores",
            partial(ce.explore_threshold, y, X[:, 0] + y),
        )


def diagnoses():
    forest = RandomForestClassifier(500, random_state=0)
    for name, model, (X, y) in [
        ("SVC, tumours", SVC(), load_breast_cancer(return_X_y=True)),
        ("500 trees, islands", forest, ce.make_islands()),
        ("tree, islands", DecisionTreeClassifier(), ce.make_islands(1_000_000)),
        (
            "SGD, MNIST",
            SGDClassifier(max_iter=5, tol=None),
            ce.load_mnist(return_X_y=True),
        ),
    ]:
        X_train, _, y_train, _ = split = ce.stratified_split(X, y)
        work = partial(ce.diagnose, model.fit(X_train, y_train), *split)
        yield f"diagnose, {name}", f"{len(y):,} rows", work


def report(clock):
    print("\n| Work | Size | Seconds |\n| --- | --- | --: |")
    for jobs in (explorers(), diagnoses()):
        for name, size, work in jobs:
            median = statistics.median(seconds(work, clock) for _ in range(3))
            print(f"| {name} | {size} | {median:.2f} |", flush=True)
    first_calls = [
        seconds(partial(ce.check, name, 0), clock) for name in exercise_ids()
    ]
    size, slowest = f"{len(first_calls)} exercises", max(first_calls)
    print(f"| check, the slowest first call | {size} | {slowest:.2f} |")
