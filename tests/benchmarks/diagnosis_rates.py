"""Print how often `diagnose` finds a planted mistake, and accuses honest work."""

import argparse
import warnings

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

LOADERS = {
    "iris": lambda: datasets.load_iris(return_X_y=True),
    "wine": lambda: datasets.load_wine(return_X_y=True),
    "cancer": lambda: datasets.load_breast_cancer(return_X_y=True),
    "digits": lambda: datasets.load_digits(return_X_y=True),
    "banknotes": lambda: ce.load_banknotes(return_X_y=True),
    "islands": lambda: ce.make_islands(1000),
}


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def fitted(model, X_train, X_test, y_train, y_test):
    return model.fit(X_train, y_train), X_train, X_test, y_train, y_test


def one_class_rare(X, y, random):
    """Ask for the last class against the rest, with one such row for six others."""
    is_last = y == y.max()
    rare = random.permutation(np.flatnonzero(is_last))[: (~is_last).sum() // 6]
    rows = np.append(np.flatnonzero(~is_last), rare)
    return X[rows], is_last[rows]


def planted(X, y, seed):
    """Yield the code that should speak, and the arguments of `diagnose`."""
    random = np.random.default_rng(seed)

    def split(X, y):
        return ce.stratified_split(X, y, random_state=seed)

    def knn():
        return KNeighborsClassifier(15)

    X_train, X_test, y_train, y_test = split(X, y)
    yield "tested-on-training-rows", fitted(scaled(knn()), X, X_test, y, y_test)
    apart = scale(X_train), scale(X_test), y_train, y_test
    yield "scaler-refit-on-test", fitted(knn(), *apart)
    yield "scaler-fit-before-split", fitted(knn(), *split(scale(X), y))
    order = np.argsort(y, kind="stable")
    leak = np.argsort(order) if seed % 2 else 10 * y
    yield "target-in-features", fitted(scaled(knn()), *split(np.c_[X, leak], y))
    in_small_units = random.normal(0, 100 * X.std(axis=0).max(), len(X))
    yield "unscaled-features", fitted(knn(), *split(np.c_[X, in_small_units], y))
    timid = scaled(SVC(C=1e-3))
    skewed = split(*one_class_rare(X, y, random))
    yield "accuracy-hides-rare-class", fitted(timid, *skewed)
    noisy = np.where(random.random(len(y)) < 0.4, random.permutation(y), y)
    tree = DecisionTreeClassifier(random_state=seed)
    yield "overfitting", fitted(tree, *split(X, noisy))
    jumbled = split(X, random.permutation(y))
    yield "no-better-than-baseline", fitted(scaled(knn()), *jumbled)
    in_order = train_test_split(X[order], y[order], test_size=0.3, shuffle=False)
    yield "class-missing", fitted(scaled(knn()), *in_order)


def honest(X, y, seed, is_linear):
    """Yield the arguments of `diagnose` for sound workflows."""
    split = X_train, X_test, y_train, y_test = ce.stratified_split(
        X, y, random_state=seed
    )
    yield fitted(scaled(KNeighborsClassifier(15)), *split)
    scaler = StandardScaler().fit(X_train)
    yield fitted(
        SVC(), scaler.transform(X_train), scaler.transform(X_test), y_train, y_test
    )
    # On the islands a line really is useless, and a full-grown forest really overfits.
    leaf = 1 if is_linear else 20
    yield fitted(
        RandomForestClassifier(50, min_samples_leaf=leaf, random_state=seed), *split
    )
    if is_linear:
        yield fitted(scaled(LogisticRegression()), *split)
    skewed = one_class_rare(X, y, np.random.default_rng(seed))
    balanced = scaled(SVC(class_weight="balanced"))
    yield fitted(balanced, *ce.stratified_split(*skewed, random_state=seed))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs=2, type=int, default=[100, 120])
    seeds = range(*parser.parse_args().seeds)
    warnings.simplefilter("ignore")  # The planted mistakes make scikit-learn complain.
    found, accused = [], []
    for name, load in LOADERS.items():
        X, y = load()
        X, y = np.asarray(X), np.unique(y, return_inverse=True)[1]
        for seed in seeds:
            for code, workflow in planted(X, y, seed):
                codes = [finding.code for finding in ce.diagnose(*workflow).findings]
                found.append((code, name, code in codes))
            for workflow in honest(X, y, seed, is_linear=name != "islands"):
                codes = [finding.code for finding in ce.diagnose(*workflow).findings]
                accused.append((name, ", ".join(codes)))
    found = pd.DataFrame(found, columns=["mistake", "data", "found"])
    print(found.pivot_table("found", "mistake", "data", "sum", margins=True))
    print(f"Planted mistakes found: {found['found'].sum()} of {len(found)}")
    charges = pd.Series([charge for charge in accused if charge[1]], dtype=object)
    print(f"Honest workflows accused: {len(charges)} of {len(accused)}")
    print(charges.value_counts().to_string())


if __name__ == "__main__":
    main()
