import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta
from sklearn.datasets import load_iris, make_classification
from sklearn.metrics import balanced_accuracy_score

import classify_edu as ce
from coursekit.source import GALLERY, read_page

RESULT = re.compile(
    r"Test accuracy: \d+% \((\d+) of (\d+); interval (\d+%) to (\d+%)\)\n"
)


def run(**settings):
    """Run the page with other settings at the top, and without its example."""
    source = read_page(GALLERY / "project/your_own_data.py")
    top, example, *rest = [cell.text for cell in source.cells if cell.is_code]
    assert "def write_example" in example
    for name, value in settings.items():
        top, changes = re.subn(rf"(?m)^{name} = .*", f"{name} = {value!r}", top)
        assert changes == 1
    variables = {}
    try:
        exec("\n".join([top, *rest]), variables)
    finally:
        plt.close("all")
    return variables


def assert_ends_in_one_honest_score(variables, printed):
    X_test, y_test = variables["X_test"], variables["y_test"]
    (result,) = RESULT.finditer(printed)
    assert result.end() == len(printed)
    right, total = int(result[1]), int(result[2])
    assert (right, total) == (
        sum(variables["final"].predict(X_test) == y_test),
        len(y_test),
    )
    low = beta.ppf(0.025, right, total - right + 1)
    high = beta.ppf(0.975, right + 1, total - right) if right < total else 1
    assert result.groups()[2:] == (f"{low:.0%}", f"{high:.0%}")
    chance = 1 / y_test.nunique()
    assert balanced_accuracy_score(y_test, variables["predictions"]) > chance + 0.15
    assert "could not be cross-validated" not in printed


def assert_the_threshold_belongs_to_the_tested_model(variables):
    positive, choice = variables["positive"], variables["choice"]
    scores = ce.positive_scores(
        variables["model"], variables["X_test"], pos_label=positive
    )
    flagged = variables["predictions"] == positive
    assert np.array_equal(flagged, scores >= variables["threshold"])
    flagged = variables["final"].predict(variables["X_val"]) == positive
    assert flagged.sum() == choice["tp"] + choice["fp"]


def test_the_example_ends_in_one_honest_score(page):
    assert_ends_in_one_honest_score(page.variables, page.printed)
    assert_the_threshold_belongs_to_the_tested_model(page.variables)


def test_the_example_is_messy_and_its_warnings_are_printed(page):
    assert page.printed.count("Warning: ") == len(page.caught) == 3
    assert page.text_columns == ["Soil", "Bench"]
    assert page.X[["Water", "Soil"]].isna().any().all()
    assert page.positive == "failed"
    assert page.report.ok


def test_the_prose_matches_the_results(page):
    league, curve, table = page.league["validation"], page.curve, page.table
    balanced = (table["recall"] + 1 - table["fpr"]) / 2
    water = pd.qcut(page.X["Water"], 5)
    failures = (page.y == "failed").groupby(water, observed=True).mean().to_numpy()
    strange = page.X_test.head(1).assign(Soil="peat", Water=np.nan)
    prepare = page.model["prepare"]
    encoded = pd.Series(prepare.transform(strange)[0], prepare.get_feature_names_out())
    with page.claims(given="0 1 20 95% 999") as claims:
        claims.holds("divided by the number of classes", league["baseline"] == 0.5)
        claims.holds("becomes all zeros", not encoded.filter(like="Soil").any())
        claims.holds("a gap counts as one more category", "Soil_nan" in encoded)
        claims.holds("all four beat the baseline", league.drop("baseline").min() > 0.6)
        claims.holds("RBF SVM validates best", page.winner == "RBF SVM")
        claims.holds(
            "well ahead of logistic", league["RBF SVM"] > league["logistic"] + 0.1
        )
        claims.holds("too dry *or* too wet", min(failures[[0, -1]]) > 1.5 * failures[2])
        claims.holds("keeps rising with C", curve["train"].is_monotonic_increasing)
        claims.holds("peaks and then falls", page.best_value in page.values[1:-1])
        claims.holds(
            "gives the best balanced accuracy",
            np.isclose(
                balanced[table["threshold"] == page.choice["threshold"]], balanced.max()
            ).all(),
        )
        claims.holds(
            "most seedlings of both classes",
            page.is_right.groupby(page.y_test).mean().min() > 0.7,
        )


@pytest.fixture
def machines(tmp_path):
    """All numbers, with semicolons and decimal commas, and a rare class labelled 0."""
    X, y = make_classification(900, 6, weights=[0.06], flip_y=0, random_state=3)
    table = pd.DataFrame(X.round(2)).add_prefix("Fühler ").assign(Läuft=y)
    path = tmp_path / "machines.csv"
    table.to_csv(path, sep=";", decimal=",", index=False, encoding="cp1252")
    return str(path)


@pytest.mark.parametrize(("setting", "positive"), [(None, 0), (1, 1)])
def test_numbers_with_a_rare_class(machines, setting, positive, capsys):
    variables = run(FILE=machines, TARGET="Läuft", POSITIVE=setting)
    assert_ends_in_one_honest_score(variables, capsys.readouterr().out)
    assert_the_threshold_belongs_to_the_tested_model(variables)
    assert variables["positive"] == positive
    assert not variables["text_columns"]


def test_a_small_workbook_of_three_classes_with_gaps(tmp_path, capsys):
    iris = load_iris(as_frame=True)
    table = iris.data.assign(Species=iris.target_names[iris.target]).iloc[::5].copy()
    table.iloc[::7, 0] = np.nan
    table.to_excel(tmp_path / "flowers.xlsx", startrow=3, startcol=2, index=False)
    variables = run(FILE=str(tmp_path / "flowers.xlsx"), TARGET="species")
    assert_ends_in_one_honest_score(variables, capsys.readouterr().out)
    assert variables["counts"].sum(axis=1).tolist() == [10, 10, 10]
    assert variables["final"] is variables["model"]


@pytest.mark.parametrize("n_classes", [2, 6])
def test_tab_separated_text_with_gaps_and_rare_categories(n_classes, tmp_path, capsys):
    random = np.random.default_rng(0)
    cap, stem = random.integers(6, size=300), random.integers(2, size=300)
    kind = (cap + stem) % n_classes
    table = pd.DataFrame(
        {
            "cap": np.array(["red", "tan", "grey", "white", "pink", "brown"])[cap],
            "stem": np.array(["thin", "thick"])[stem],
            "wood": [f"wood {number}" for number in random.geometric(0.1, 300)],
            "kind": kind == 1 if n_classes == 2 else [f"kind {k}" for k in kind],
        }
    )
    table.loc[::15, "cap"] = np.nan
    table.to_csv(tmp_path / "fungi.tsv", sep="\t", index=False)
    variables = run(FILE=str(tmp_path / "fungi.tsv"), TARGET="kind")
    assert_ends_in_one_honest_score(variables, capsys.readouterr().out)
    assert not variables["number_columns"]
    assert len(variables["counts"]) == n_classes
    if n_classes == 2:
        assert_the_threshold_belongs_to_the_tested_model(variables)
