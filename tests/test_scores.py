import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    ShuffleSplit,
    StratifiedKFold,
    cross_val_predict,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import classify_edu as ce

X, y = ce.load_banknotes(return_X_y=True)
X = (X - X.mean())[["Top", "Bottom"]]
IRIS = load_iris(return_X_y=True)


@pytest.mark.parametrize("label", ["counterfeit", "genuine"])
@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(),
        make_pipeline(StandardScaler(), SVC()),
        GridSearchCV(SVC(), {"C": [1, 2]}, cv=2),
    ],
)
def test_scores_point_towards_the_class_asked_for(model, label):
    scores = ce.positive_scores(model.fit(X, y), X, pos_label=label)
    assert roc_auc_score(y == label, scores) > 0.98


@pytest.mark.parametrize(
    ("model", "method"),
    [(KNeighborsClassifier(), "predict_proba"), (SVC(), "decision_function")],
)
def test_one_of_many_classes_gets_its_own_column(model, method):
    expected = getattr(model.fit(*IRIS), method)(IRIS[0])[:, 2]
    scores = ce.positive_scores(model, IRIS[0], pos_label=2)
    np.testing.assert_array_equal(scores, expected)


def test_a_probability_is_preferred_and_true_is_the_default_class():
    model = LogisticRegression().fit(X, y == "genuine")
    expected = model.predict_proba(X)[:, 1]
    np.testing.assert_array_equal(ce.positive_scores(model, X), expected)


def test_an_index_survives_and_rows_are_taken_by_position():
    model = LogisticRegression().fit(X, y)
    relabelled = X.set_axis(X.index[::-1])
    scores = ce.out_of_fold_scores(model, relabelled, y, pos_label="genuine")
    assert scores.index.equals(relabelled.index)
    assert roc_auc_score(y == "genuine", scores) > 0.98
    scores = ce.positive_scores(model, relabelled, pos_label="genuine")
    assert scores.index.equals(relabelled.index)


@pytest.mark.parametrize(
    ("model", "pos_label", "message"),
    [
        (SVC(), "genuine", "not been fitted"),
        (LinearRegression(), "genuine", "regressor"),
        (SVC().fit(X, y), None, "pos_label='counterfeit'"),
        (SVC().fit(X, y), "Genuine", "Did you mean 'genuine'"),
        (VotingClassifier([("svc", SVC())]).fit(X, y), "genuine", "voting='soft'"),
        (KNeighborsClassifier().fit(X, X > 0), None, "several columns"),
        (make_pipeline(SVC(decision_function_shape="ovo")).fit(*IRIS), 2, "pairs"),
    ],
)
def test_a_model_that_cannot_score_the_class_is_refused(model, pos_label, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ce.positive_scores(model, X, pos_label=pos_label)


@pytest.mark.parametrize("cv", [None, 3])
@pytest.mark.parametrize("container", [pd.DataFrame, np.array, np.ndarray.tolist])
def test_out_of_fold_scores_are_those_of_cross_val_predict(cv, container):
    folds = cv or StratifiedKFold(5, shuffle=True, random_state=0)
    model, rows = SVC(), container(X.to_numpy())
    expected = -cross_val_predict(model, X, y, cv=folds, method="decision_function")
    scores = ce.out_of_fold_scores(model, rows, y, pos_label="counterfeit", cv=cv)
    np.testing.assert_allclose(scores, expected)
    assert not hasattr(model, "classes_")


def test_no_row_is_scored_by_a_model_that_saw_its_group():
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(100), 3)
    noise, labels = rng.normal(size=(100, 2))[groups], (groups % 2)
    memoriser = KNeighborsClassifier(1)
    leaky = ce.out_of_fold_scores(memoriser, noise, labels)
    honest = ce.out_of_fold_scores(memoriser, noise, labels, groups=groups)
    assert roc_auc_score(labels, leaky) > 0.9
    assert roc_auc_score(labels, honest) < 0.65


def test_the_model_sees_the_real_labels_so_class_weights_work():
    plain, weighted = (
        ce.out_of_fold_scores(
            LogisticRegression(class_weight=weights), X, y, pos_label="genuine"
        )
        for weights in (None, {"genuine": 10})
    )
    assert weighted.mean() > plain.mean() + 0.03


def test_a_precomputed_kernel_is_cut_both_ways():
    kernel = X.to_numpy() @ X.to_numpy().T
    np.testing.assert_allclose(
        ce.out_of_fold_scores(SVC(kernel="precomputed"), kernel, y == "genuine"),
        ce.out_of_fold_scores(SVC(kernel="linear"), X, y == "genuine"),
        atol=1e-6,
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cv": ShuffleSplit(random_state=0)}, "exactly one score"),
        ({"cv": KFold(2)}, "fitted on no rows of the class 'genuine'"),
        ({"groups": [1, 2]}, "groups has 2 rows"),
    ],
)
def test_folds_that_cannot_score_every_row_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        ce.out_of_fold_scores(SVC(), X, y, pos_label="genuine", **options)


@pytest.mark.parametrize("labels", [[1] + [0] * 199, [0] + [1] * 199])
def test_a_class_of_one_row_gets_an_error_and_no_warning_besides(labels, recwarn):
    with pytest.raises(ValueError, match="at least two rows"):
        ce.out_of_fold_scores(SVC(), X, labels)
    assert not recwarn


@pytest.mark.parametrize(
    ("rows", "remedy"),
    [
        (X.where(X > 0), "SimpleImputer"),
        (X.assign(Top="high"), "OneHotEncoder"),
        (X.assign(Top=np.inf), "Replace the infinite"),
    ],
)
def test_features_that_the_model_refuses_get_a_remedy(rows, remedy):
    model = LogisticRegression().fit(X, y == "genuine")
    with pytest.raises(ValueError, match=f"could not score X.*{remedy}"):
        ce.positive_scores(model, rows)
    with pytest.raises(ValueError, match=f"could not be fitted.*{remedy}") as caught:
        ce.out_of_fold_scores(model, rows, y == "genuine")
    assert caught.value.__cause__ is None


def test_other_columns_than_the_fitted_ones_get_a_remedy():
    model = LogisticRegression().fit(X, y == "genuine")
    with pytest.raises(ValueError, match="columns that it was fitted on"):
        ce.positive_scores(model, X[["Bottom", "Top"]])
