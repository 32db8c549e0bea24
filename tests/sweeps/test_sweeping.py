import os
import subprocess
import sys

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris, make_multilabel_classification
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import accuracy_score, make_scorer, recall_score
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    ShuffleSplit,
    StratifiedKFold,
    cross_validate,
    validation_curve,
)
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
TREE = DecisionTreeClassifier(random_state=0)
KNN = make_pipeline(StandardScaler(), KNeighborsClassifier())
X, y = ce.make_islands(120)
WORDS = np.where(y, "land", "sea")
DEPTHS = {"param_name": "max_depth", "param_range": [3, 1, None]}


def assert_matches_validation_curve(model, X, y, cv=None, **options):
    table = ce.sweep(model, X, y, cv=cv, **options)
    train, validation = validation_curve(model, X, y, cv=cv or FOLDS, **options)
    expected = [train.mean(1), validation.mean(1), train.std(1), validation.std(1)]
    assert list(table) == ["train", "validation", "train_std", "validation_std"]
    np.testing.assert_allclose(table.T, expected, rtol=0, atol=1e-15)
    assert list(table.index) == list(options["param_range"])
    assert table.index.name == options["param_name"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"cv": 3},
        {"cv": [(np.arange(0, 120, 3), np.arange(1, 120, 3))]},
        {"cv": GroupKFold(3), "groups": np.arange(120) % 9},
        {"scoring": "roc_auc"},
        {"scoring": "f1"},
        {"scoring": None},
        {"scoring": make_scorer(recall_score, pos_label=0)},
        {"scoring": lambda model, X, y: model.get_n_leaves()},
    ],
)
def test_scores_are_those_of_validation_curve(options):
    assert_matches_validation_curve(TREE, X, y, **DEPTHS, **options)


@pytest.mark.parametrize(
    "labels",
    [list(WORDS), pd.Series(WORDS, index=range(120, 0, -1), dtype="category"), y == 1],
)
def test_a_pipeline_gets_column_names_and_any_labels(labels):
    table = pd.DataFrame(X, columns=["east", "north"]).assign(note="text")
    scale = make_column_transformer((StandardScaler(), ["east", "north"]))
    options = {"param_name": "svc__kernel", "param_range": ["rbf", "linear"]}
    assert_matches_validation_curve(
        make_pipeline(scale, SVC()), table, labels, **options
    )


def test_texts_kernels_and_multilabel_targets_can_be_swept():
    texts = [
        f"{word} near{int(east)}" for word, east in zip(WORDS, X[:, 0], strict=True)
    ]
    model = make_pipeline(CountVectorizer(), MultinomialNB())
    alphas = {"param_name": "multinomialnb__alpha", "param_range": [0.1, 100]}
    assert_matches_validation_curve(model, texts, y, **alphas)
    costs = {"param_name": "C", "param_range": [0.001, 0.01]}
    assert_matches_validation_curve(SVC(kernel="precomputed"), X @ X.T, y, **costs)
    data = make_multilabel_classification(random_state=0)
    assert_matches_validation_curve(TREE, *data, cv=KFold(3), **DEPTHS)


@pytest.mark.parametrize(
    ("model", "name", "values"),
    [
        (TREE, "max_depth", [2, None]),
        (TREE, "max_features", [1, 1.0]),
        (TREE, "class_weight", [{0: 1, 1: 5}, "balanced"]),
        (
            make_pipeline(MinMaxScaler(), TREE),
            "minmaxscaler__feature_range",
            [(0, 1), (0, 2)],
        ),
        (KNN, "standardscaler", [MinMaxScaler(), "passthrough"]),
    ],
)
def test_the_index_holds_the_values_just_as_they_were_given(model, name, values):
    table = ce.sweep(model, X, y, param_name=name, param_range=iter(values))
    assert repr(list(table.index)) == repr(values)


def test_the_model_and_the_data_stay_as_they_were():
    model, data = make_pipeline(StandardScaler(copy=False), SVC()), X.copy()
    ce.sweep(model, data, y, param_name="svc__C", param_range=[5, 7])
    assert model[-1].C == 1
    assert not hasattr(model[0], "mean_")
    np.testing.assert_array_equal(data, X)


def test_default_folds_are_not_fooled_by_sorted_rows():
    options = {"param_name": "n_neighbors", "param_range": [15]}
    shuffled, in_order = (
        ce.sweep(KNeighborsClassifier(), *ce.make_islands(), cv=cv, **options)
        for cv in (None, 5)
    )
    assert shuffled.loc[15, "validation"] == pytest.approx(0.73, abs=0.01)
    assert in_order.loc[15, "validation"] == pytest.approx(0.67, abs=0.01)


K = {"model": KNN, "param_name": "kneighborsclassifier__n_neighbors"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({**K, "param_name": "n_neighbors"}, "'kneighborsclassifier__n_neighbors'"),
        (
            {**K, "param_name": "knn__n_neighbors"},
            "'kneighborsclassifier__n_neighbors'",
        ),
        ({**K, "param_name": "n_neighbours"}, "'kneighborsclassifier__n_neighbors'"),
        ({"param_name": "maxdepth"}, "Did you mean 'max_depth'"),
        ({"param_name": "tree__max_depth"}, "Did you mean 'max_depth'"),
        ({"param_name": "zzz"}, r"get_params\(\)"),
        *[
            ({"param_range": r}, "must list the values")
            for r in (5, "gini", [], {"a": 1})
        ],
        ({"param_range": [1, 0]}, "max_depth=0 could not be fitted"),
        ({"param_range": np.linspace(1, 5, 3)}, r"max_depth=1\.0 could not.*whole"),
        ({**K, "param_range": [1, 100]}, "n_neighbors=100 could not.*smaller"),
        (
            {
                **K,
                "param_range": [1],
                "X": X * [1, np.nan],
                "model": make_pipeline(KNN[-1]),
            },
            "SimpleImputer",
        ),
        ({"X": X[:, 0]}, "reshape"),
        ({"X": pd.DataFrame({"kind": WORDS})}, "OneHotEncoder"),
        ({"X": X[:50]}, "X has 50 rows, y has 120 rows"),
        ({"y": X[:, 0]}, "regression"),
        ({"y": [1] * 120}, "only the class 1"),
        ({"model": DecisionTreeClassifier}, "Add brackets"),
        ({"scoring": "acuracy"}, "Did you mean 'accuracy'"),
        ({"scoring": ["accuracy", "f1"]}, "single measure"),
        ({"scoring": accuracy_score}, r"make_scorer\(accuracy_score\)"),
        ({"scoring": "recall", "y": WORDS}, "recall_score, pos_label='land'"),
        ({"scoring": "f1", "y": np.arange(120) % 3}, "f1_macro"),
        ({"scoring": "roc_auc", "y": np.arange(120) % 3}, "roc_auc_ovr"),
        ({"scoring": "roc_auc", "y": np.arange(120) < 3}, "no row of True on one"),
        ({"model": SVC(), "param_name": "C", "y": np.arange(120) < 1}, "two classes"),
        ({"param_range": [0], "y": np.arange(120) < 3}, "max_depth=0 could not"),
        ({"scoring": lambda model, X, y: np.nan}, "score is NaN"),
    ],
)
def test_bad_input_gets_a_clear_error(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.sweep(**{"model": TREE, "X": X, "y": y, **DEPTHS, **options})


def test_compared_models_get_the_scores_of_cross_validate():
    models = {"tree": TREE, "neighbours": KNN, "guess": DummyClassifier()}
    data = load_iris(return_X_y=True)
    table = ce.compare_models(models, *data, scoring="f1_macro")
    assert list(table.index) == list(models)
    for name, model in models.items():
        scores = cross_validate(
            model, *data, cv=FOLDS, scoring="f1_macro", return_train_score=True
        )
        train, validation = scores["train_score"], scores["test_score"]
        expected = [train.mean(), validation.mean(), train.std(), validation.std()]
        assert table.loc[name].tolist() == expected


def test_compared_models_share_folds_even_if_the_splitter_never_repeats():
    cv = ShuffleSplit(3, test_size=0.5, random_state=np.random.RandomState(0))
    table = ce.compare_models({"a": TREE, "b": TREE}, X, y, cv=cv)
    assert table.loc["a"].tolist() == table.loc["b"].tolist()


@pytest.mark.parametrize(
    ("models", "message"),
    [
        ([TREE], "Pass a dict"),
        ({}, "Pass a dict"),
        ({"svm": SVC}, r"models\['svm'\] is the class"),
        ({"tree": TREE, "svm": SVC(C=-1)}, r"models\['svm'\] could not be fitted"),
    ],
)
def test_a_model_that_cannot_be_compared_is_named(models, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.compare_models(models, X, y)


def test_parallel_fits_give_the_same_table():
    with joblib.parallel_config(backend="threading"):
        table = ce.sweep(TREE, X, y, n_jobs=2, **DEPTHS)
    pd.testing.assert_frame_equal(table, ce.sweep(TREE, X, y, **DEPTHS))


def test_work_that_ends_before_the_delay_shows_no_progress_bar(monkeypatch, capsys):
    monkeypatch.setattr("classify_edu._folds.SECONDS_BEFORE_PROGRESS_BAR", 3600)
    ce.sweep(TREE, X, y, **DEPTHS)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("disable", ["", "1"])
def test_the_environment_can_hide_the_progress_bar(disable):
    script = (
        "import classify_edu as ce, classify_edu._folds as folds\n"
        "folds.SECONDS_BEFORE_PROGRESS_BAR = 0\n"
        "from sklearn.dummy import DummyClassifier\n"
        "ce.compare_models({'guess': DummyClassifier()}, *ce.make_islands(30))"
    )
    result = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, "TQDM_DISABLE": disable},
        capture_output=True,
        check=True,
    )
    assert (b"0/5" in result.stderr) == (not disable)
