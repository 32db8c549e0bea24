"""The arguments, the choice of features, the limits and what comes back."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_iris
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce
from classify_edu.reading import files, workbook

SMALL = "a,b,kind\n1.5,x,yes\n2.5,y,no\n"
IRIS = load_iris(as_frame=True).frame.rename(columns={"target": "kind"})


def repack(path, change):
    """Return a workbook's bytes with its first sheet's XML changed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(packed, "w", 8) as new:
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, change(part) if "sheet1" in name else part)
    return packed.getvalue()


def test_the_bundled_workbook_comes_back_as_its_own_loader_gives_it():
    bundled = ce.load_banknotes()
    table = ce.load_table(bundled.filename, target="Status")
    assert table.keys() == bundled.keys()
    assert_frame_equal(table.frame, bundled.frame)
    assert table.target_names == bundled.target_names


def test_a_messy_file_goes_straight_into_a_pipeline_and_is_not_changed(write):
    content = (
        "id;day;size;town;pet;empty;kind\n1;31.01.2024;1,5;Köln;TRUE;;a\n"
        "2;01.02.2024;?;;FALSE;;b\n3;02.02.2024;2,5;Bonn;;;a\n"
    )
    path = write(content)
    with pytest.warns(UserWarning, match="Left out|missing") as caught:
        X, y = ce.load_table(path, target="kind", return_X_y=True)
    text = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder())
    prepare = make_column_transformer(
        (SimpleImputer(), make_column_selector(dtype_include="number")),
        (text, make_column_selector(dtype_exclude="number")),
    )
    model = make_pipeline(prepare, DecisionTreeClassifier(random_state=0)).fit(X, y)
    assert list(X) == ["size", "town", "pet"]
    assert len(prepare.get_feature_names_out()) == 4
    assert model.score(X, y) == 1
    assert path.read_bytes() == content.encode()
    assert {warning.filename for warning in caught} == {__file__}


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("", range(150)),
        ("Unnamed: 0", range(150)),
        ("Id", range(1, 151)),
        ("PassengerId", np.arange(150) * 7 % 151),
        ("PLANTID", np.arange(150) * 7 % 151),
        ("loanid", np.arange(150) * 13),
        ("patient_id", np.arange(150) // 3),
        ("Nummer", range(1001, 1151)),
        ("tag", [f"F{n}" for n in range(150)]),
        ("ID", [*range(149), "12b"]),
    ],
)
def test_an_id_is_left_out_of_data_but_kept_in_frame(load, name, values):
    content = pd.concat([pd.Series(values, name=name), IRIS], axis=1).to_csv(
        index=False
    )
    table = load(content, f"kept in frame: '{name or 'Unnamed'}")
    assert_frame_equal(table.data, IRIS.drop(columns="kind"))
    assert table.frame.iloc[:, 0].astype(str).tolist() == list(map(str, values))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("income", np.arange(150) ** 2),
        ("year", range(1870, 2020)),
        ("dose", range(150)),
        ("refractive index", np.linspace(1.3, 1.6, 150)),
        ("acid", np.arange(150) * 3),
        ("URICACID", np.arange(150) * 3),
        ("amountpaid", np.arange(150) * 3),
        ("highest bid", np.arange(150) * 3),
        ("HIGHESTBID", np.arange(150) * 3),
        ("carotenoid", np.arange(150) * 3),
        ("shop_id", np.arange(150) % 4),
    ],
)
def test_a_measurement_that_is_unique_or_rising_is_not_an_id(load, name, values):
    assert name in load(IRIS.assign(**{name: values}).to_csv(index=False)).data


def test_features_choose_and_order_the_columns_and_silence_the_rest(load):
    content = "id,a,bad,kind\n1,1.5,2,x\n2,2.5,3,y\n3,1.0,oops,x\n"
    table = load(content, features=["A", "id"])
    assert table.feature_names == list(table.data) == ["a", "id"]
    assert table.frame["bad"].tolist() == ["2", "3", "oops"]


def test_ids_that_differ_in_case_stay_apart(load):
    table = load("id,x,kind\na1,1,x\nA1,5,y\nb2,2,y\n", "'id' (an ID)")
    assert table.frame["id"].tolist() == ["a1", "A1", "b2"]


def test_encoding_names_any_other(load):
    table = load("x,kind\n1,кот\n2,пёс\n".encode("cp1251"), encoding="cp1251")
    assert table.target_names == ["кот", "пёс"]


def test_formulas_give_their_saved_results(write, load):
    path = write([["x", "kind"], [2, "a"], ["=A2*2", "b"]], "formulas.xlsx")

    def saved(result):
        return repack(path, lambda xml: xml.replace(b"</f>", b"</f><v>%d</v>" % result))

    assert load(saved(4)).data["x"].tolist() == [2, 4]
    assert load(saved(0), "Every formula gives 0").data["x"].tolist() == [2, 0]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (SMALL, {"features": ["a", "kind"]}, "includes the target"),
        (SMALL, {"features": ["aa"]}, "Did you mean 'a'"),
        (SMALL, {"features": []}, "one or more columns"),
        (SMALL, {"features": ["a", "A"]}, "once each"),
        (SMALL, {"sheet": "Data"}, "has no sheet"),
        (SMALL, {"decimal": ";"}, "decimal must be"),
        ("id,kind\n1,a\n2,b\n", {}, "nothing to learn from"),
        (b"", {}, "is empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", {"name": "t.xlsx"}, "old .xls workbook"),
        (b"%PDF-1.7", {}, "a PDF"),
        (b"PK\x03\x04 cut short", {}, "is damaged"),
        (SMALL.encode("utf-16-le"), {}, "encoding='utf-16-le'"),
    ],
)
def test_a_wrong_argument_or_file_gets_its_cause(load, content, options, message):
    with pytest.raises(ValueError, match=message):
        load(content, **options)


def test_a_path_that_is_no_local_file_gets_its_cause(write, tmp_path):
    path = write(SMALL, "plants.csv")
    with pytest.raises(FileNotFoundError, match=r"Did you mean 'plants\.csv'"):
        ce.load_table(tmp_path / "plant.csv", target="kind")
    with pytest.raises(FileNotFoundError, match="not of a folder"):
        ce.load_table(tmp_path, target="kind")
    with pytest.raises(TypeError, match="never downloads"):
        ce.load_table(path.as_uri(), target="kind")
    with pytest.raises(TypeError, match="forward slashes"):
        ce.load_table("C:\new.csv", target="kind")
    with pytest.raises(TypeError, match="must name a file"):
        ce.load_table(IRIS, target="kind")
    with pytest.raises(TypeError, match="name of one column"):
        ce.load_table(path, target=["kind"])


def test_a_file_over_the_limit_is_refused(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate((files.MAX_MEGABYTES + 1) * 10**6)
    with pytest.raises(ValueError, match="251 MB, and the limit is 250"):
        ce.load_table(path, target="kind")


def test_a_workbook_is_measured_unpacked(write, load, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_MEGABYTES", 1)
    small = repack(write([["x", "kind"], [1, "a"]]), lambda xml: xml + b" " * 2_000_000)
    assert len(small) < 20_000
    with pytest.raises(ValueError, match="unpacks to 2 MB"):
        load(small)


def test_a_far_away_cell_does_not_make_millions_of_empty_ones(load):
    with pytest.raises(ValueError, match="spans A1:Z1000000"):
        load([["x", "kind"], [1, "a"]], edit=lambda b: b["Data"].cell(10**6, 26, "x"))
