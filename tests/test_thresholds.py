import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, norm
from sklearn.metrics import confusion_matrix, f1_score, precision_recall_curve
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import classify_edu as ce
from classify_edu.histograms import score_histograms
from classify_edu.thresholds import row_at

COUNTS = ["tn", "fp", "fn", "tp"]
SMALL = ce.threshold_table([0, 1, 1, 0, 1], [1, 2, 3, 4, 5])

any_score = st.floats(-1e9, 1e9) | st.integers(-3, 3).map(lambda step: step / 10)
share = st.integers(0, 10).map(lambda tenths: tenths / 10)
# Random scores are sometimes backwards.
random_scores = pytest.mark.filterwarnings("ignore:These scores rank")


@st.composite
def scored_rows(draw):
    y = np.array([True, False, *draw(st.lists(st.booleans(), max_size=25))])
    return y, np.array([draw(any_score) for _ in y])


def count(y, flagged):
    return np.bincount(2 * y + flagged, minlength=4).tolist()


@random_scores
@given(scored_rows())
def test_each_row_counts_the_scores_at_or_above_its_threshold(rows):
    y, scores = rows
    table = ce.threshold_table(y, scores)
    assert table["threshold"].tolist() == [np.inf, *sorted(set(scores), reverse=True)]
    expected = [count(y, scores >= threshold) for threshold in table["threshold"]]
    assert table[COUNTS].to_numpy().tolist() == expected


@random_scores
@given(scored_rows(), any_score | st.sampled_from([-np.inf, np.inf]))
def test_rows_and_histograms_are_right_at_any_threshold(rows, threshold):
    y, scores = rows
    table = ce.threshold_table(y, scores)
    row = row_at(table, threshold)
    assert row[COUNTS].tolist() == count(y, scores >= threshold)
    edges, positives, others = score_histograms(table, split_at=threshold)
    assert len(edges) < 65
    assert positives.tolist() == np.histogram(scores[y], edges)[0].tolist()
    assert (positives.sum(), others.sum()) == (y.sum(), (~y).sum())
    flagged = edges[:-1] >= threshold
    assert (positives @ flagged, others @ flagged) == (row["tp"], row["fp"])


@pytest.mark.parametrize("n_voters", [50, 100, 300])
def test_evenly_spread_votes_make_a_level_histogram(n_voters):
    scores = np.repeat(np.arange(n_voters + 1) / n_voters, 2)
    table = ce.threshold_table([0, 1] * (n_voters + 1), scores)
    _, positives, _ = score_histograms(table, split_at=0.5)
    assert len(set(positives[1:-1])) == 1


def test_measures_agree_with_scikit_learn_and_inputs_are_unchanged():
    rng = np.random.default_rng(0)
    y = rng.random(200) < 0.3
    scores = rng.normal(y).round(1)
    before = scores.copy()
    table = ce.threshold_table(y, scores)
    np.testing.assert_array_equal(scores, before)
    precision, recall, _ = precision_recall_curve(y, scores)
    np.testing.assert_array_equal(table["precision"], [np.nan, *precision[-2::-1]])
    np.testing.assert_array_equal(table["recall"], recall[::-1])
    for row in table[1::7].itertuples():
        assert row.f1 == pytest.approx(f1_score(y, scores >= row.threshold))
        assert row.fpr == pytest.approx(np.mean(scores[~y] >= row.threshold))


@pytest.mark.parametrize(
    ("y", "pos_label"),
    [
        ([-1, 1, 1, -1, 1], None),
        (pd.Series([False, True, True, False, True], dtype="boolean"), None),
        (pd.Series([0, 1, 1, 0, 1], dtype="Int64", index=[4, 3, 2, 1, 0]), None),
        (pd.DataFrame({"y": list("baaba")}), "a"),
        (pd.Categorical(list("baaba"), categories=list("cba")), "a"),
        ([1, 0, 0, 2, 0], 0),
    ],
)
def test_any_kind_of_label_gives_the_same_table(y, pos_label):
    scores = pd.Series([1, 2, 3, 4, 5], dtype=object)
    table = ce.threshold_table(y, scores, pos_label=pos_label)
    pd.testing.assert_frame_equal(table, SMALL)
    assert table.attrs["pos_label"] == (1 if pos_label is None else pos_label)


@pytest.mark.parametrize(
    ("y", "scores", "message"),
    [
        (["a", "b"], [0.1, 0.2], "pos_label='a'"),
        ([1, 1], [0.1, 0.2], "only the class 1"),
        ([0.1, 0.2], [0, 1], "order of the arguments"),
        ([0, 1], [0.1], "y_score has 1 row"),
        ([0, 1], np.eye(2), "positive_scores"),
        ([0, 1], ["0", "1"], "only numbers"),
        ([0, 1], [0.1, None], "position 1"),
        ([0, 1], pd.Series([0.1, None], dtype="Float64"), "position 1"),
        ([0, 1], [-np.inf, 0.1], "position 0"),
    ],
)
def test_slips_with_labels_and_scores_are_named(y, scores, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ce.threshold_table(y, scores)


def test_predictions_in_place_of_scores_get_a_warning():
    with pytest.warns(UserWarning, match="seems to come from predict"):
        ce.threshold_table([0, 1, 1], [0, 1, 0])


def test_the_other_classes_scores_get_a_warning():
    X, y = ce.load_banknotes(return_X_y=True)
    area = np.mean(np.greater.outer(X["Top"][:100].array, X["Top"][100:].array))
    assert area < 0.2
    with pytest.warns(UserWarning, match=r"'genuine' worse than chance.* 0\.1\d\d"):
        ce.threshold_table(y, X["Top"], pos_label="genuine")


def test_scores_that_are_merely_useless_get_no_warning():
    rng = np.random.default_rng(0)
    for n in [6, 60, 6000] * 10:
        assert len(ce.threshold_table(np.arange(n) % 2, rng.random(n))) == n + 1


@random_scores
@given(scored_rows(), share, st.permutations(["precision", "recall"]))
def test_a_floor_on_one_measure_maximises_the_other(rows, floor, measures):
    floored, other = measures
    table = ce.threshold_table(*rows)
    allowed = table[table[floored] >= floor].dropna()
    if allowed.empty:
        with pytest.raises(ValueError, match="best attainable"):
            ce.pick_threshold(table, **{f"min_{floored}": floor})
    else:
        best = ce.pick_threshold(table, **{f"min_{floored}": floor})
        pairs = zip(allowed[other], allowed[floored], strict=True)
        assert (best[other], best[floored]) == max(pairs)


@random_scores
@given(scored_rows(), st.integers(0, 9), st.integers(1, 9))
def test_costs_are_minimised_and_no_aim_maximises_f1(rows, fp_cost, fn_cost):
    table = ce.threshold_table(*rows)
    costs = fp_cost * table["fp"] + fn_cost * table["fn"]
    best = ce.pick_threshold(table, fp_cost=fp_cost / 10, fn_cost=fn_cost / 10)
    assert costs[best.name] == costs.min()
    assert best["f1"] == table["f1"][costs == costs.min()].max()
    assert ce.pick_threshold(table)["f1"] == table["f1"].max()


def test_an_aim_out_of_reach_quotes_the_best_attainable():
    table = ce.threshold_table([1, 1, 0], [0.2, 0.5, 0.9])
    with pytest.raises(ValueError, match=r"best attainable precision is 0\.67\."):
        ce.pick_threshold(table, min_precision=0.9)
    with pytest.raises(ValueError, match=r"is 0\.667\."):
        ce.pick_threshold(table, min_precision=0.67)


def test_aims_combine():
    both = ce.pick_threshold(SMALL, min_precision=0.7, min_recall=0.3)
    assert both["threshold"] == 2
    costs = {"fp_cost": 1, "fn_cost": 100}
    assert ce.pick_threshold(SMALL, min_precision=0.9, **costs)["threshold"] == 5
    with pytest.raises(ValueError, match=r"together with min_precision=0\.9.*0\.33"):
        ce.pick_threshold(SMALL, min_precision=0.9, min_recall=0.5)


def test_flagging_nothing_can_be_cheapest():
    table = ce.threshold_table([1, 0], [1.0, 2.0])
    best = ce.pick_threshold(table, fp_cost=5, fn_cost=1)
    assert best[["threshold", "precision_low", "precision_high"]].tolist() == [
        np.inf,
        0,
        1,
    ]


def test_the_row_carries_exact_intervals_even_from_a_saved_table():
    best = ce.pick_threshold(pd.read_csv(io.StringIO(SMALL.to_csv(index=False))))
    bounds = best["precision_low":].tolist()
    expected = [*binomtest(3, 4).proportion_ci(), *binomtest(3, 3).proportion_ci()]
    assert bounds == pytest.approx(expected)


@pytest.mark.parametrize("model", [KNeighborsClassifier(), SVC()])
def test_scikit_learn_gets_the_same_counts_from_the_picked_threshold(model):
    X, y = ce.load_banknotes(return_X_y=True)
    X, fake = X[["Left", "Right"]], "counterfeit"
    scores = ce.positive_scores(model.fit(X, y), X, pos_label=fake)
    table = ce.threshold_table(y, scores, pos_label=fake)
    best = ce.pick_threshold(table, min_recall=0.9)
    fixed = FixedThresholdClassifier(model, threshold=best["threshold"], pos_label=fake)
    matrix = confusion_matrix(y == fake, fixed.fit(X, y).predict(X) == fake)
    assert matrix.ravel().tolist() == best[COUNTS].tolist()


@pytest.mark.parametrize("measure", ["precision", "recall"])
@pytest.mark.parametrize("n_rows", [500, 3000])
def test_confidence_makes_a_miss_on_fresh_data_rare(measure, n_rows):
    """Scores are normal, so the true measures at any threshold are known."""
    rng = np.random.default_rng(n_rows)
    picks = {None: [], 0.95: []}
    for _ in range(200):
        y = rng.random(n_rows) < 0.4
        table = ce.threshold_table(y, rng.normal(2.5 * y))
        for confidence, rows in picks.items():
            aim = {f"min_{measure}": 0.9, "confidence": confidence}
            rows.append(ce.pick_threshold(table, **aim))

    def share_missed(rows):
        thresholds = [row["threshold"] for row in rows]
        recall, fpr = norm.sf(thresholds, loc=2.5), norm.sf(thresholds)
        true = {"recall": recall, "precision": recall / (recall + 1.5 * fpr)}
        return np.mean(true[measure] < 0.9)

    assert min(row[f"{measure}_low"] for row in picks[0.95]) >= 0.9
    assert share_missed(picks[None]) > 0.35
    assert share_missed(picks[0.95]) < 0.08  # 5%, and two standard errors.


def test_too_few_rows_for_the_confidence_are_refused():
    with pytest.raises(ValueError, match=r"lower bound on recall.* 0\.37.*more rows"):
        ce.pick_threshold(SMALL, min_recall=0.9, confidence=0.95)


@pytest.mark.parametrize(
    ("table", "aim", "message"),
    [
        (SMALL, {"min_precision": 90}, "write min_precision=0.9"),
        (SMALL, {"min_recall": "0.9"}, "is a share"),
        (SMALL, {"min_recall": 0.5, "confidence": 95}, "write confidence=0.95"),
        (SMALL, {"min_recall": 0.5, "confidence": 0.05}, "write confidence=0.95"),
        (SMALL, {"fn_cost": 10}, "fp_cost=None"),
        (SMALL, {"fp_cost": -1, "fn_cost": 1}, "not negative"),
        (SMALL, {"fp_cost": 0, "fn_cost": 0}, "not both zero"),
        ([0.1, 0.9], {}, "threshold_table"),
        (SMALL[["threshold"]], {}, "lacks the columns"),
        (SMALL[:0], {}, "no rows"),
        (SMALL.sort_values("f1"), {}, "sort_index"),
    ],
)
def test_slips_with_aims_are_named(table, aim, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ce.pick_threshold(table, **aim)
