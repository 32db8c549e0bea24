"""Checks for the lesson on trees, overfitting and the choice of a model."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_wine
from sklearn.ensemble import BaseEnsemble
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import (
    GridSearchCV,
    RandomizedSearchCV,
    StratifiedKFold,
    cross_val_score,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from ...datasets import load_vertebrates, make_islands
from ...sweeps.comparing import compare_models
from ..comparisons import MalformedError, same
from ..judges import Function, Judge, Mistake, Properties, Rule, Value
from . import exercise


def _shares(labels: Any) -> Any:
    return np.unique(labels, return_counts=True)[1] / len(labels)


def _gini(labels: Any) -> float:
    return float(1 - sum(_shares(labels) ** 2))


def _impurity_left(labels: Any, goes_left: Any, *, weighted: bool = True) -> float:
    sides = [labels[goes_left], labels[~goes_left]]
    sizes = [len(side) for side in sides] if weighted else None
    return float(np.average([_gini(side) for side in sides], weights=sizes))


@exercise
def gini() -> Judge:
    """Write Gini impurity."""
    return Function(
        wanted="a function `gini(labels)`",
        cases=[
            ((["cat", "cat", "cat", "dog"],), 6 / 16),
            ((["cat", "cat"],), 0.0),
            (([0, 1, 1, 0],), 0.5),
            ((["ash", "elm", "oak", "oak", "oak"],), 14 / 25),
        ],
        hint="Find each class's share of the labels, then follow the formula for G.",
        mistakes=[
            Mistake(
                "purity",
                lambda labels: 1 - _gini(labels),
                "That is the chance that two draws match, so a pure group gets 1.",
                "Impurity is the chance that they differ.",
            ),
            Mistake(
                "not-squared",
                lambda labels: 0,
                "Your function gives 0 for every group, as the shares add up to 1.",
                "What is the chance of drawing the same class twice?",
            ),
            Mistake(
                "counts",
                lambda labels: 1 - sum((_shares(labels) * len(labels)) ** 2),
                "You squared the number of labels in each class.",
                "The formula needs shares of the group, between 0 and 1.",
            ),
            Mistake(
                "error-rate",
                lambda labels: 1 - max(_shares(labels)),
                "That is the share outside the commonest class.",
                "Every class has its own term in Gini impurity.",
            ),
            Mistake(
                "each-label",
                lambda labels: 1 - len(labels) * sum(_shares(labels) ** 3),
                "You added a term for every label, so a class counts many times.",
                "Loop over the distinct classes.",
            ),
        ],
    )


@exercise
def rival_question() -> Judge:
    """Weigh the impurities that a question leaves."""
    X, kinds = load_vertebrates(return_X_y=True)
    mammal, aquatic = kinds == "mammals", X["Aquatic Creature"] == 1
    right = _impurity_left(mammal, aquatic)
    plain_mean = _impurity_left(mammal, aquatic, weighted=False)
    return Value(
        wanted="one number, the impurity after the split",
        right=right,
        hint="Find the impurity of each row of the cross-tabulation. Combine them.",
        mistakes=[
            Mistake(
                "unweighted",
                plain_mean,
                "That is the plain mean of the two impurities.",
                "The parts differ in size. Let the larger count for more.",
            ),
            Mistake(
                "summed",
                2 * plain_mean,
                "You added the two impurities.",
                "Each should count by its share of the animals.",
            ),
            Mistake(
                "one-part",
                _gini(mammal[aquatic]),
                "That is the impurity of the aquatic animals alone.",
                "A question leaves two parts. Include the other.",
            ),
            Mistake(
                "drop",
                _gini(mammal) - right,
                "That is how far the impurity falls.",
                "Give the impurity that is left.",
            ),
        ],
    )


@exercise
def read_the_tree() -> Judge:
    """Write a drawn tree as code."""
    no, yes = names = ["non-mammals", "mammals"]
    return Function(
        wanted="a function `classify(gives_birth, warm_blooded)`",
        cases=[((0, 0), no), ((0, 1), no), ((1, 0), no), ((1, 1), yes)],
        hint="Follow the arrows to a leaf, and return its class, spelt as it is there.",
        mistakes=[
            Mistake(
                "left-means-yes",
                lambda birth, warm: names[not birth and not warm],
                "Your mammals are cold-blooded and lay eggs: the branches are swapped.",
                "Is `Gives Birth <= 0.5` true or false for an animal that gives birth?",
            ),
            Mistake(
                "root-only",
                lambda birth, warm: names[birth],
                "Your function calls the leopard shark a mammal.",
                "The box to the right of the root is not a leaf. Keep going.",
            ),
            Mistake(
                "skips-root",
                lambda birth, warm: names[warm],
                "Your function asks only about warm blood, so birds become mammals.",
                "Every animal starts at the top of the tree.",
            ),
            Mistake(
                "either",
                lambda birth, warm: names[birth or warm],
                "Your function is content with either trait.",
                "Which answers must an animal give on its way to the mammals' leaf?",
            ),
        ],
    )


def _cuts(values: Any, labels: Any, *, weighted: bool = True) -> "pd.Series[float]":
    """Give the impurity that each cut leaves."""
    ordered = np.unique(values)
    cuts = (ordered[:-1] + ordered[1:]) / 2
    left = [_impurity_left(labels, values <= cut, weighted=weighted) for cut in cuts]
    return pd.Series(left, index=cuts)


@exercise
def best_cut() -> Judge:
    """Search one feature for its best cut."""
    return Function(
        wanted="a function `best_cut(values, labels)`",
        cases=[
            ((np.array([1, 2, 4, 8]), np.array([0, 0, 1, 1])), 3.0),
            ((np.array([9, 1, 5, 2, 2]), np.array([0, 1, 1, 1, 1])), 7.0),
            ((np.arange(1, 9), np.array([0, 1, 0, 0, 1, 1, 0, 1])), 4.5),
            ((np.arange(1, 9), np.array([0, 0, 1, 0, 0, 1, 1, 1])), 5.5),
        ],
        hint="Sort the distinct values, and score both sides of each halfway point.",
        mistakes=[
            Mistake(
                "unweighted",
                lambda x, y: _cuts(x, y, weighted=False).idxmin(),
                "Your search lets a tiny pure side count as much as a large one.",
                "Weight each side's impurity by its size.",
            ),
            Mistake(
                "highest",
                lambda x, y: _cuts(x, y).idxmax(),
                "That is the cut that leaves the most impurity.",
                "A tree wants its parts as pure as possible.",
            ),
            Mistake(
                "impurity",
                lambda x, y: _cuts(x, y).min(),
                "That is the impurity that the best cut leaves.",
                "Return the place of the cut.",
            ),
            Mistake(
                "on-a-value",
                lambda x, y: x[x < _cuts(x, y).idxmin()].max(),
                "You part the right points, but your cut lies on one of them.",
                "Leave room on both sides for new points.",
            ),
        ],
    )


@exercise
def ceiling() -> Judge:
    """Work out a Bayes accuracy."""
    habitats, island = np.array([0.5, 0.3, 0.2]), np.array([0.1, 0.6, 0.8])
    best = np.maximum(island, 1 - island)
    return Value(
        wanted="one number between 0 and 1",
        right=habitats @ best,
        hint="How often is the best answer right in each habitat? Combine the three.",
        mistakes=[
            Mistake(
                "unweighted",
                best.mean(),
                "That treats the three habitats as equally common.",
                "Let each count by its share of the sightings.",
            ),
            Mistake(
                "always-island",
                habitats @ island,
                "That is the accuracy of answering 'island bird' everywhere.",
                "Is that the best answer on open water?",
            ),
            Mistake(
                "baseline",
                1 - habitats @ island,
                "That is the baseline, which answers 'sea bird' everywhere.",
                "The Bayes classifier may answer differently in each habitat.",
            ),
            Mistake(
                "error",
                1 - habitats @ best,
                "That is the Bayes error.",
                "Count the sightings that the rule gets right.",
            ),
        ],
    )


@exercise
def slack() -> Judge:
    """Read the hinge loss off the soft-margin conditions."""
    return Function(
        wanted="a function `slack(label, score)`",
        cases=[
            ((1, 0.25), 0.75),
            ((1, 3.0), 0.0),
            ((1, -0.5), 1.5),
            ((-1, -2.0), 0.0),
            ((-1, -0.6), 0.4),
            ((-1, 2.0), 3.0),
        ],
        hint="Rearrange the first condition for the slack, then apply the second.",
        mistakes=[
            Mistake(
                "perceptron",
                lambda y, z: max(0, -y * z),
                "That is the perceptron's loss, which stops at the boundary.",
                "An SVM also charges a correct point that is inside the margin.",
            ),
            Mistake(
                "negative",
                lambda y, z: 1 - y * z,
                "A point well clear of the margin gets a negative slack.",
                "Look at the second condition: there is no reward for distance.",
            ),
            Mistake(
                "no-label",
                lambda y, z: max(0, 1 - z),
                "Your function treats every point as if its label were +1.",
                "For the label −1, the correct side is where scores are negative.",
            ),
            Mistake(
                "both-ways",
                lambda y, z: abs(1 - y * z),
                "You charge a point for being beyond its own edge of the margin.",
                "Only a shortfall needs slack.",
            ),
        ],
    )


@exercise
def new_feature() -> Judge:
    """Invent a feature that makes a round island separable."""
    X, _ = make_islands()
    distance = np.linalg.norm(X - (10, 6), axis=1)

    def values(feature: Any) -> Any:
        return np.squeeze(np.asarray(feature, dtype=float))

    def separates(feature: Any, others: Any) -> Any:
        island, rest = values(feature)[distance <= 3], values(feature)[others]
        return island.max() < rest.min() or rest.max() < island.min()

    def is_curved(feature: Any) -> bool:
        flat = np.column_stack([X, np.ones(len(X))])
        weights = np.linalg.lstsq(flat, values(feature), rcond=None)[0]
        return not np.allclose(flat @ weights, values(feature))

    return Properties(
        wanted="one number for each row of `X`",
        rules=[
            Rule(
                "one-each",
                lambda feature: values(feature).shape == distance.shape,
                "That is not one number for each row of `X`.",
                "Combine the two columns of the whole table into one.",
            ),
            Rule(
                "linear",
                is_curved,
                "That is a weighted sum of east and north, so any cut is straight.",
                "You need something that grows in every direction from the centre.",
            ),
            Rule(
                "off-centre",
                lambda feature: separates(feature, distance > 5),
                "Some places far out at sea get the same values as the island.",
                "Use both directions, and measure each from the island's centre.",
            ),
            Rule(
                "not-round",
                lambda feature: separates(feature, distance > 3),
                "A cut on your feature surrounds the island, but has the wrong shape.",
                "What do all the places on a circle have in common?",
            ),
        ],
    )


@exercise
def left_out() -> Judge:
    """Measure what a bootstrap sample misses."""
    return Function(
        wanted="a function `left_out(rows)`",
        cases=[
            (([3, 0, 3, 3],), 0.5),
            (([2, 0, 1],), 0.0),
            (([1, 1, 1, 0, 2],), 0.4),
        ],
        hint="The table has as many rows as the sample. How many of them appear?",
        mistakes=[
            Mistake(
                "drawn",
                lambda rows: len(set(rows)) / len(rows),
                "That is the share of the rows that were drawn.",
                "Give the share that were not.",
            ),
            Mistake(
                "count",
                lambda rows: len(rows) - len(set(rows)),
                "That is the number of rows left out.",
                "Turn it into a share of the table.",
            ),
            Mistake(
                "largest-row",
                lambda rows: 1 - len(set(rows)) / (max(rows) + 1),
                "You took the table to end at the largest row that was drawn.",
                "Its last rows may be left out too. How long is a bootstrap sample?",
            ),
        ],
    )


@exercise
def reweight() -> Judge:
    """Write AdaBoost's update of the weights."""

    def boosted(weights: Any, chosen: Any, error: float) -> Any:
        return np.where(chosen, weights * (1 - error) / error, weights)

    def scaled(weights: Any) -> Any:
        return weights / weights.sum()

    return Function(
        wanted="a function `reweight(weights, wrong)`",
        cases=[
            (
                (np.full(4, 0.25), np.array([True, False, False, False])),
                [1 / 2, 1 / 6, 1 / 6, 1 / 6],
            ),
            (
                (np.array([0.1, 0.4, 0.3, 0.2]), np.array([True, False, True, False])),
                [1 / 8, 1 / 3, 3 / 8, 1 / 6],
            ),
        ],
        hint="Find the error, raise the weights of the mistakes, then rescale all.",
        mistakes=[
            Mistake(
                "not-rescaled",
                lambda w, wrong: boosted(w, wrong, w[wrong].sum()),
                "Your weights add up to more than 1.",
                "Scale them all by the same amount at the end.",
            ),
            Mistake(
                "plain-error",
                lambda w, wrong: scaled(boosted(w, wrong, wrong.mean())),
                "Your error counts every mistake alike, whatever its weight.",
                "A mistake on a heavy point must add more to the error.",
            ),
            Mistake(
                "rewards-right",
                lambda w, wrong: scaled(boosted(w, ~wrong, w[wrong].sum())),
                "The points that the tree got right have become heavier.",
                "The next tree should attend to the mistakes.",
            ),
        ],
    )


@exercise
def fold_by_fold() -> Judge:
    """Compare two models on each fold."""
    X, y = make_islands()
    X_train, _, y_train, _ = train_test_split(X, y, test_size=0.8, random_state=1)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)

    def leads(X: Any, y: Any, cv: Any) -> Any:
        svm = cross_val_score(SVC(gamma=0.01), X, y, cv=cv)
        return svm - cross_val_score(KNeighborsClassifier(20), X, y, cv=cv)

    right = leads(X_train, y_train, folds)
    return Value(
        wanted="five differences, one for each fold",
        right=right,
        hint="Cross-validate both models with the given folds, then subtract.",
        mistakes=[
            Mistake(
                "reversed",
                -right,
                "Those are the leads of the neighbours over the SVM.",
                "Subtract the other way round.",
            ),
            Mistake(
                "no-sign",
                abs(right),
                "Without their signs, the gaps do not say who won each fold.",
                "Keep a loss as a negative number.",
            ),
            Mistake(
                "mean",
                right.mean(),
                "That is the mean lead, which hides how the folds differ.",
                "Subtract the scores before any averaging.",
            ),
            Mistake(
                "other-folds",
                leads(X_train, y_train, 5),
                "Those come from unshuffled folds, which the contest did not use.",
                "Pass the given `StratifiedKFold` as `cv` both times.",
            ),
            Mistake(
                "all-rows",
                leads(X, y, folds),
                "Your folds include the test points.",
                "Compare models on the training points alone.",
            ),
        ],
    )


def _parts(model: Any) -> list[Any]:
    """List the steps of a pipeline, looking inside a search."""
    if isinstance(model, Pipeline):
        return [part for _, step in model.steps for part in _parts(step)]
    is_search = isinstance(model, GridSearchCV | RandomizedSearchCV)
    return _parts(model.estimator) if is_search else [model]


def _of_kind(entries: Any, *kinds: type) -> dict[Any, Any]:
    return {n: m for n, m in entries.items() if isinstance(_parts(m)[-1], kinds)}


def _outputs(model: Any, X: Any) -> Any:
    has_scores = hasattr(model, "decision_function")
    return model.decision_function(X) if has_scores else model.predict_proba(X)


@exercise
def wine_contest() -> Judge:
    """Choose a model and assess it, from start to finish."""
    X, y = load_wine(return_X_y=True, as_frame=True)
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.3, stratify=y, random_state=0
    )

    def by_distance(answer: Any) -> dict[Any, Any]:
        return _of_kind(answer[0], SVC, LinearSVC, KNeighborsClassifier)

    def is_varied(answer: Any) -> bool:
        entries, standings, champion, _ = answer
        if set(standings.index) != set(entries) or not is_classifier(champion):
            raise MalformedError("The table and champion must come from the entries.")
        families = {type(_parts(model)[-1]).__name__ for model in entries.values()}
        return len(families - {"DummyClassifier"}) >= 3 and bool(by_distance(answer))

    def is_seeded(answer: Any) -> bool:
        kinds = DecisionTreeClassifier, BaseEnsemble, SGDClassifier, MLPClassifier
        models = _of_kind(answer[0], *kinds).values()
        return all(_parts(model)[-1].random_state is not None for model in models)

    def is_scaled(model: Any) -> bool:
        preparation = clone(make_pipeline(*_parts(model)[:-1], "passthrough"))
        spreads = np.asarray(preparation.fit_transform(X_train, y_train)).std(axis=0)
        return bool(spreads.max() < 15 * spreads.min())

    def compared_on_training_rows(answer: Any) -> bool:
        # One quick entry is enough to show which rows were used.
        name, model = next(iter(by_distance(answer).items()))
        ours = compare_models({name: model}, X_train, y_train).loc[name]
        return same(answer[1].loc[name, ours.index], ours, 0.001)

    def leads_the_table(answer: Any) -> bool:
        entries, standings, champion, _ = answer
        best = standings["validation"] >= standings["validation"].max() - 1e-9
        return repr(champion) in [repr(entries[name]) for name in standings.index[best]]

    def rows_for(champion: Any, rows: Any) -> Any:
        return rows if hasattr(champion, "feature_names_in_") else rows.to_numpy()

    def fitted_to_training_rows(answer: Any) -> bool:
        champion = answer[2]
        if not hasattr(champion, "classes_"):
            return False
        ours = clone(champion).fit(rows_for(champion, X_train), y_train)
        rows = rows_for(champion, X)
        return same(_outputs(champion, rows), _outputs(ours, rows), 0.01)

    def is_test_score(answer: Any) -> bool:
        *_, champion, promise = answer
        score = champion.score(rows_for(champion, X_test), y_test)
        return same(promise, score, 0.0005) or same(promise, round(score, 2), 0)

    return Properties(
        wanted="the tuple `(entries, standings, champion, promise)`",
        rules=[
            Rule(
                "few-families",
                is_varied,
                "The contest needs three families, with an SVM or neighbours in it.",
                "Add other kinds of model. A baseline or a new setting is not one.",
            ),
            Rule(
                "unscaled",
                lambda answer: all(map(is_scaled, by_distance(answer).values())),
                "A model that relies on distances gets the raw features, so proline "
                "drowns out the rest.",
                "Give it a fair chance, with a pipeline that evens out their spread.",
            ),
            Rule(
                "unseeded",
                is_seeded,
                "A model that uses chance has no seed, so its scores will not repeat.",
                "Give it a `random_state`.",
            ),
            Rule(
                "compared-on-other-rows",
                compared_on_training_rows,
                "The table does not come from the default folds of the training rows.",
                "Keep the test wines out of the comparison, and leave `cv` alone.",
            ),
            Rule(
                "not-the-leader",
                leads_the_table,
                "The champion is not the entry that does best on unseen folds.",
                "Choose by the `validation` column, not by training or test scores.",
            ),
            Rule(
                "not-fitted-to-training-rows",
                fitted_to_training_rows,
                "The champion has not been fitted to just the training wines.",
                "`compare_models` fits only copies. Fit yours, without the test wines.",
            ),
            Rule(
                "not-the-test-score",
                is_test_score,
                "The promise is not the champion's accuracy on wines that had no part "
                "in fitting or choosing it.",
                "Training and winning validation scores both flatter. What is left?",
            ),
        ],
    )
