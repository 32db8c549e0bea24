"""Each cell becomes the number, text or label that its author meant."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def column(values, sep=","):
    rows = (f'"{value}"{sep}{"ab"[row % 2]}\n' for row, value in enumerate(values))
    return f"x{sep}kind\n" + "".join(rows)


def labels(values):
    return "x,kind\n" + "".join(f"0.5,{value}\n" for value in values)


@pytest.mark.parametrize("sep", ",;\t")
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["1,234.5", "1,000"], [1234.5, 1000]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1.234", "0.125"], [1.234, 0.125]),
        (["1\u202f234,5", "12\xa0000"], [1234.5, 12000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["−5", "(7)", "3-", "+2"], [-5, -7, -3, 2]),
        (["1.5E+03", "２５"], [1500, 25]),
    ],
)
def test_numbers_are_read_as_people_write_them(load, written, meant, sep):
    assert load(column(written, sep)).data["x"].tolist() == meant


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.integers(-(10**10), 10**10), min_size=2, max_size=6),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(",;\t"),
)
def test_any_amount_survives_any_convention(load, cents, marks, sep):
    written = [f"{c / 100:,.2f}".translate(str.maketrans(",.", marks)) for c in cents]
    read = load(column(written, sep)).data["x"]
    assert read.tolist() == pytest.approx([c / 100 for c in cents], rel=1e-14)


@pytest.mark.parametrize(
    ("written", "meant", "phrase"),
    [
        (["50%", "12.5 %"], [0.5, 0.125], "as fractions"),
        (["$1,200.50", "-$3", "($4)", "5"], [1200.5, -3, -4, 5], "without the '$'"),
        (["5,50 €", "1.000 €"], [5.5, 1000], "without the '€'"),
        (["70 kg", "65kg"], [70, 65], "without the 'kg'"),
    ],
)
def test_a_shared_unit_is_taken_off_and_reported(load, written, meant, phrase):
    assert load(column(written), phrase).data["x"].tolist() == meant


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (column(["12", "1,234"]), "row 3, column 'x': '1,234' could be 1.234 or 1234"),
        (column(["12", "1.234"], ";"), "row 3, column 'x': '1.234' could be"),
        (column([7] * 300 + ["1.234"], ";"), "row 302, column 'x': '1.234' could be"),
        (column(["1.5", "2,5"]), "row 3, column 'x': '2,5' does not have the decimal"),
        (column(["1.5", "2", "tall"]), "row 4, column 'x': 'tall' is not a number"),
        (column([1.5] * 300 + ["tall"]), "row 302, column 'x': 'tall' is not a"),
        (column([*range(20)] + ["refused"] * 30), "row 22, column 'x': 'refused'"),
        (column([1.5] * 300 + ["inf"]), "row 302, column 'x': the value is infinite"),
        (column(["$5", "€5"]), "row 3, column 'x': '€5' is not in the same unit"),
        (column(["5%", "5"]), "row 3, column 'x': '5' is not in the same unit"),
        (labels([1.5, 2.25, 3.5]), "looks like regression"),
        ([["x", "kind"], [1, "a"], ["=A2*2", "b"]], "row 3, column A: the formula"),
    ],
)
def test_a_doubtful_value_is_refused_with_its_place(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


@pytest.mark.parametrize(
    "content", [column(["1,234"]), [["x", "kind"], ["1,234", "a"]]]
)
def test_decimal_settles_a_number_that_could_be_read_two_ways(load, content):
    assert load(content, decimal=".").data["x"].tolist() == [1234]
    assert load(content, decimal=",").data["x"].tolist() == [1.234]


def test_other_columns_can_settle_the_decimal_mark(load):
    assert load("x;y;kind\n1.200;0,5;a\n").data["x"].tolist() == [1200]
    assert load('x,y,kind\n"1,200",0.5,a\n').data["x"].tolist() == [1200]


def test_a_true_number_in_a_workbook_is_never_reinterpreted(load):
    table = load([["x", "kind"], [1.234, "a"], ["2,5", "b"]])
    assert table.data["x"].tolist() == [1.234, 2.5]


@pytest.mark.parametrize("number", [2, 2.5])
@pytest.mark.parametrize("gap", ["", "?", "n/a", "#DIV/0!", "NA", " - ", "NaN"])
def test_gaps_among_numbers_are_counted_and_no_row_is_lost(load, gap, number):
    rows = [["x", "kind"], [number, "a"], [gap, "b"]]
    for content in (column([number, gap]), rows):
        table = load(content, "1 in 'x' (first in row 3)")
        np.testing.assert_array_equal(table.data["x"], [number, np.nan])


@pytest.mark.parametrize(
    "written",
    [
        ["02134", "90210"],
        ["90210"] * 300 + ["02134"],
        ["12345678901234567", "12345678901234568"],
        ["None", "NA", "-", "some"],
        ["AA", "Aa", "aa"],
        ["A1", "B2", "3"],
    ],
)
def test_codes_and_categories_stay_as_written(load, written):
    assert load(column(written)).data["x"].tolist() == written


def test_whole_numbers_among_many_words_are_categories(load):
    written = ["2", "3", "4", "5more"] * 3
    assert load(column(written), "Kept 'x' as text").data["x"].tolist() == written


def test_true_and_false_are_numbers_as_features_and_booleans_as_labels(load):
    table = load("x,kind\nTRUE,true\nfalse,False\n")
    assert table.data["x"].dtype == "int64"
    assert table.data["x"].tolist() == [1, 0]
    assert table.target.dtype == bool


@pytest.mark.parametrize(
    ("written", "meant", "phrase"),
    [
        (["Yes", "yes ", "yes", "yes"], "yes", "'yes', 'Yes' and 'yes ' into 'yes'"),
        (["cafe\u0301", "caf\xe9"], "caf\xe9", "merged"),
        ([">50K", ">50K", ">50K."], ">50K", "merged"),
        (["yes", "yes", "ｙｅｓ"], "yes", "merged"),
    ],
)
def test_spellings_of_one_label_become_one_class(load, written, meant, phrase):
    assert load(labels([*written, "no"]), phrase).target_names == sorted([meant, "no"])


def test_spellings_of_a_single_class_are_merged_too(load):
    assert load(labels(["yes", "Yes"]), "merged").target_names == ["yes"]


def test_spellings_of_one_category_are_merged(load):
    table = load(column(["Male", "male", "male", "female"]), "into 'male'")
    assert table.data["x"].tolist() == ["male", "male", "male", "female"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["None", "NA", "mild"], ["None", "NA", "mild"]),
        (["+", "-"], ["+", "-"]),
        (["1.0", "-1", "1"], [1, -1, 1]),
        (["01", "02"] * 9, ["01", "02"] * 9),
        (["1.1", "1.10"] * 9, ["1.1", "1.10"] * 9),
        (["1.1", "1.2"] * 2, ["1.1", "1.2"] * 2),
    ],
)
def test_labels_keep_their_meaning(load, written, meant):
    assert load(labels(written)).target.tolist() == meant


@pytest.mark.parametrize("numbers", [[0, 1], [-1, 1]])
def test_a_word_among_numbered_classes_is_pointed_out(load, numbers):
    assert "NA" in load(labels([*numbers, "NA"]), "'NA' (row 4)").target_names


def test_a_target_with_a_class_for_each_row_is_pointed_out(load):
    assert len(load(labels(range(0, 90, 3)), "30 classes in 30 rows").frame) == 30
