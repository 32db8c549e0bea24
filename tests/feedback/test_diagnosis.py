"""Each rule has a case where it speaks, and an innocent one where it keeps quiet."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix
from sklearn import datasets
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler, scale
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

IRIS, SPECIES = datasets.load_iris(return_X_y=True, as_frame=True)
PETALS = IRIS.iloc[:, 2:]
WINE = datasets.load_wine(return_X_y=True)
DIGITS = datasets.load_digits(return_X_y=True)


def report(model, X_train, X_test, y_train, y_test):
    return ce.diagnose(model.fit(X_train, y_train), X_train, X_test, y_train, y_test)


def codes(model, *split):
    if len(split) == 2:
        split = ce.stratified_split(*split)
    return [finding.code for finding in report(model, *split).findings]


def tree():
    return DecisionTreeClassifier(max_depth=3, random_state=0)


def two_clouds(n, share, gap, seed=0):
    y = np.arange(n) < n * share
    return np.random.default_rng(seed).normal(size=(n, 2)) + gap * y[:, None], y


def test_training_rows_in_the_test_set_are_found():
    _, X_test, _, y_test = ce.stratified_split(PETALS, SPECIES)
    assert codes(tree(), PETALS, X_test, SPECIES, y_test) == ["tested-on-training-rows"]
    assert codes(tree(), PETALS, PETALS, SPECIES, SPECIES) == [
        "tested-on-training-rows"
    ]


@pytest.mark.parametrize(
    "model",
    [
        tree(),
        KNeighborsClassifier(),
        SVC(),
        RandomForestClassifier(5),
        make_pipeline(StandardScaler(), LogisticRegression()),
    ],
)
def test_a_model_fitted_before_the_split_is_found(model):
    found = ce.diagnose(model.fit(IRIS, SPECIES), *ce.stratified_split(IRIS, SPECIES))
    assert "fitted to 150 rows" in found.findings[0].evidence


@pytest.mark.parametrize("copies", [2, 3])
@pytest.mark.parametrize("kind", [int, str, "category"])
def test_a_table_pasted_again_is_found(copies, kind):
    X, y = pd.concat([IRIS] * copies), pd.concat([SPECIES.astype(kind)] * copies)
    (finding,) = report(tree(), *ce.stratified_split(X, y)).findings
    assert finding.code == "tested-on-training-rows"
    assert f"the same table {copies} times" in finding.evidence


def test_an_experiment_that_repeats_each_setting_is_innocent():
    doses = np.indices((6, 6)).reshape(2, -1).T.repeat(4, axis=0)
    effect = doses.sum(axis=1) + np.random.default_rng(0).normal(size=len(doses))
    assert codes(LogisticRegression(), doses, effect > 5) == []


def test_a_model_fitted_to_the_test_rows_is_found():
    _, X_test, _, y_test = split = ce.stratified_split(IRIS, SPECIES)
    found = ce.diagnose(tree().fit(X_test, y_test), *split)
    assert "fitted to 45 rows" in found.findings[0].evidence


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("rows", [100, 150])
def test_petals_that_repeat_and_separate_are_innocent(seed, rows):
    split = ce.stratified_split(
        PETALS[:rows], SPECIES[:rows], test_size=0.2, random_state=seed
    )
    assert codes(tree(), *split) == []


@pytest.mark.parametrize(
    "standardise",
    [scale, lambda X: (X - X.mean()) / X.std(), lambda X: scale(X).astype("float32")],
)
def test_each_wrong_way_to_scale_is_named(standardise):
    X_train, X_test, *labels = ce.stratified_split(IRIS, SPECIES)
    refit = codes(SVC(), standardise(X_train), standardise(X_test), *labels)
    assert refit == ["scaler-refit-on-test"]
    assert codes(SVC(), standardise(IRIS), SPECIES) == ["scaler-fit-before-split"]


def test_the_training_scaler_is_innocent():
    X_train, X_test, *labels = ce.stratified_split(IRIS, SPECIES)
    scaler = StandardScaler().fit(X_train)
    assert (
        codes(SVC(), scaler.transform(X_train), scaler.transform(X_test), *labels) == []
    )


@pytest.mark.parametrize(
    "leak", [7 - SPECIES, np.arange(150), np.arange(150) / 7 + 1000]
)
def test_a_leaking_column_is_named_unless_the_pipeline_drops_it(leak):
    split = ce.stratified_split(IRIS.assign(code=leak), SPECIES)
    (finding,) = report(tree(), *split).findings
    assert finding.code == "target-in-features"
    assert "X.drop(columns='code')" in finding.fix
    dropping = make_column_transformer(("drop", ["code"]), remainder="passthrough")
    assert codes(make_pipeline(dropping, tree()), *split) == []


@pytest.mark.parametrize("y", [SPECIES, SPECIES == 1])
@pytest.mark.parametrize("convert", [pd.DataFrame, np.array])
def test_typing_the_fix_removes_every_column_of_a_one_hot_label(y, convert):
    X = convert(IRIS.join(pd.get_dummies(y, prefix="is", dtype=float)))
    (finding,) = report(tree(), *ce.stratified_split(X, y)).findings
    session = {"X": X, "np": np}
    exec(finding.fix.split("`")[1], session)
    np.testing.assert_array_equal(session["X"], IRIS)


def test_a_feature_that_marks_one_class_of_three_is_innocent():
    assert codes(tree(), IRIS.assign(small=SPECIES == 0), SPECIES) == []


def test_an_id_with_uneven_steps_is_known_by_its_name():
    uneven = np.arange(150) ** 2
    assert codes(tree(), IRIS.assign(PlantId=uneven), SPECIES) == ["target-in-features"]
    assert codes(tree(), IRIS.assign(area=uneven), SPECIES) == []


def test_columns_dropped_inside_a_threshold_wrapper_are_innocent():
    X = IRIS.assign(answer=SPECIES == 2, tags=[["a", "b"]] * 150)
    keep = make_column_transformer((StandardScaler(), list(IRIS)))
    model = FixedThresholdClassifier(make_pipeline(keep, LogisticRegression()))
    found = report(model, *ce.stratified_split(X, SPECIES == 2))
    assert len(found.notes["Checked, with no sign of"]) == 9


def test_the_simpler_setting_names_the_model_that_has_it():
    model = VotingClassifier([("near", KNeighborsClassifier(1))])
    (finding,) = report(model, *ce.stratified_split(*ce.make_islands())).findings
    assert finding.fix.startswith("Set `n_neighbors=")
    assert "KNeighborsClassifier" in finding.fix


def test_a_perfect_score_on_a_few_rows_is_neither_accused_nor_cleared():
    found = report(tree(), *ce.stratified_split(PETALS[:100:6], SPECIES[:100:6]))
    assert found.ok
    assert "may be luck" in found.notes["Could not be checked"][-1]


def test_scaling_is_advised_only_where_it_helps():
    assert codes(KNeighborsClassifier(), *WINE) == ["unscaled-features"]
    assert codes(make_pipeline(StandardScaler(), KNeighborsClassifier()), *WINE) == []
    assert codes(KNeighborsClassifier(), *DIGITS) == []


def test_a_missed_rare_class_is_shown_beside_the_baseline():
    split = ce.stratified_split(*two_clouds(2000, 0.05, 1))
    finding = report(LogisticRegression(), *split).findings[0]
    assert finding.code == "accuracy-hides-rare-class"
    assert "commonest class gets 0.95" in finding.evidence
    assert codes(LogisticRegression(), *two_clouds(2000, 0.05, 3)) == []


@pytest.mark.parametrize("share", [0.05, 0.25])
def test_giving_up_accuracy_to_catch_a_rare_class_is_innocent(share):
    model = LogisticRegression(class_weight="balanced")
    assert codes(model, *two_clouds(2000, share, 0.8)) == []


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(random_state=0),
        KNeighborsClassifier(1),
        SVC(gamma=10, C=100),
        GridSearchCV(make_pipeline(KNeighborsClassifier(1)), {}),
    ],
)
def test_overfitting_is_found_where_a_simpler_clone_validates_better(model):
    assert codes(model, *ce.make_islands()) == ["overfitting"]


def test_a_forest_that_is_perfect_in_training_and_generalises_is_innocent():
    assert codes(RandomForestClassifier(random_state=0), *DIGITS) == []


def test_a_useless_model_is_told_from_a_modest_one():
    model = LogisticRegression()
    # A useless model has one chance in fifty of a score that looks real.
    found = [codes(model, *two_clouds(3000, 0.5, 0, seed)) for seed in range(20)]
    assert found.count(["no-better-than-baseline"]) >= 19
    assert codes(model, *two_clouds(3000, 0.5, 0.35)) == []


def test_a_class_that_one_part_lacks_is_named():
    split = train_test_split(IRIS, SPECIES, test_size=50, shuffle=False)
    (finding,) = [
        f for f in report(tree(), *split).findings if f.code == "class-missing"
    ]
    assert "training rows have no 2" in finding.evidence
    assert "test rows have no 0 or 1" in finding.evidence


def test_a_messy_pipeline_is_checked_in_full_and_nothing_changes():
    X = IRIS.mask(np.arange(600).reshape(150, 4) % 17 == 0)
    X["soil"] = np.resize(["clay", "sand", None], 150)
    y = SPECIES.map(dict(enumerate("abc"))).astype("category")
    prepare = make_column_transformer(
        (OneHotEncoder(), ["soil"]), remainder=SimpleImputer()
    )
    split = ce.stratified_split(X, y)
    model = make_pipeline(prepare, SVC()).fit(split[0], split[2])
    before, copies = pickle.dumps(model), [part.copy() for part in split]
    found = ce.diagnose(model, *split)
    assert found.ok
    assert list(found.notes) == ["Checked, with no sign of", "Cannot be seen from here"]
    assert len(found.notes["Checked, with no sign of"]) == 9
    assert "no leakage" not in str(found).lower()
    assert pickle.dumps(model) == before
    assert all(part.equals(copy) for part, copy in zip(split, copies, strict=True))


def test_what_cannot_be_checked_is_not_called_checked():
    found = report(
        KNeighborsClassifier(), *ce.stratified_split(csr_matrix(WINE[0]), WINE[1])
    )
    assert "with_mean=False" in found.findings[0].fix
    assert len(found.notes["Could not be checked"]) == 4


def test_a_large_table_is_sampled_and_the_report_says_so():
    found = report(
        LogisticRegression(), *ce.stratified_split(*two_clouds(50_000, 0.5, 1))
    )
    assert found.ok
    assert "samples" in found.title


def test_slips_in_the_arguments_are_explained():
    X_train, X_test, y_train, y_test = ce.stratified_split(IRIS, SPECIES)
    with pytest.raises(ValueError, match="not been fitted"):
        ce.diagnose(tree(), X_train, X_test, y_train, y_test)
    model = tree().fit(X_train, y_train)
    with pytest.raises(ValueError, match="X_train, X_test, y_train, y_test"):
        ce.diagnose(model, X_train, y_train, X_test, y_test)
    with pytest.raises(ValueError, match="cannot predict for X_test"):
        ce.diagnose(model, X_train, X_test.iloc[:, :2], y_train, y_test)
    with pytest.raises(ValueError, match="none of the labels"):
        ce.diagnose(model, X_train, X_test, y_train + 5, y_test + 5)
