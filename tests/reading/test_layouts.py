"""However a table is saved, it comes back as the clean one or is refused clearly."""

import io
from datetime import datetime

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

CLEAN = """\
size,legs,note,kind
1.5,4,niño,cat
2.25,2,crème,hen
3.5,4,€5 off,cat
0.75,2,niño,hen
"""
EXPECTED = pd.read_csv(io.StringIO(CLEAN))
HEADER, *LINES = CLEAN.splitlines(keepends=True)
BODY = "".join(LINES)
ROWS = [list(EXPECTED), *EXPECTED.to_numpy().tolist()]
SEMICOLONS = CLEAN.replace(",", ";")

SAME = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "quoted": "".join(f'"{x}"\n'.replace(",", '","') for x in CLEAN.splitlines()),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "split accents": CLEAN.replace("ñ", "n\u0303", 1),
    "empty rows": "\n" + CLEAN.replace("hen\n", "hen\n\n,,,\n  \n"),
    "empty last column": CLEAN.replace("\n", ",\n"),
    "separator after each row of data": HEADER + BODY.replace("\n", ",\n"),
    "row of dashes": HEADER + "-,-,,\n" + BODY,
    "spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "title": 'Farm survey, 2024\n"Two\nlines"\n\n' + CLEAN,
    "details that name the target": "Target,kind\nRows,4\n" + CLEAN,
    "group names": "Body,,Other,\n" + CLEAN,
    "workbook": ROWS,
    "starts at C4": [["Farm"], [], [], *([None, None, *row] for row in ROWS)],
    "second sheet": {"About": [["A farm"]], "Data": ROWS},
    "sheet that explains the columns": {
        "Key": [["Column", "Meaning"], ["size", "in kg"], ["kind", "the animal"]],
        "Data": ROWS,
    },
    "numbers as text": [[str(cell) for cell in row] for row in ROWS],
}


@pytest.mark.parametrize("form", SAME)
def test_each_way_of_saving_gives_the_clean_table_and_no_warning(load, form):
    assert_frame_equal(load(SAME[form], target=" KIND").frame, EXPECTED)


@pytest.mark.parametrize(
    ("content", "name"), [(CLEAN, "T.CSV"), (CLEAN, "t.xlsx"), (ROWS, "t.csv")]
)
def test_contents_count_for_more_than_the_extension(load, content, name):
    assert_frame_equal(load(content, name=name).frame, EXPECTED)


@pytest.mark.parametrize(
    ("content", "phrase"),
    [
        (HEADER + "kg,count,,\n" + BODY, "row 2, with units"),
        (HEADER + "kg,count,text,class\n" + BODY, "row 2, with units"),
        (CLEAN + "8,12,Total,\n", "row 6, with totals"),
        (CLEAN + "8,12,,Total\n", "row 6, with totals"),
        (CLEAN + "Total,12,,cat\n", "row 6, with totals"),
        (CLEAN + "Total,12,,all\n", "row 6, with totals"),
        (CLEAN + "\n8,12,Sum:,\n2,3,Mean,\n", "rows 7 and 8, with totals"),
        (CLEAN.replace("cat\n", "cat\n1.5,4,,cat Total\n", 1), "row 3, with totals"),
        (CLEAN + "\nSource: a farm\n* weighed twice\n", "rows 7 and 8"),
        (CLEAN.replace("hen\n", "hen\n" + HEADER, 1), "row 4, with the column names"),
        ([*ROWS, [], ["Checked in May"]], "row 7"),
        (LINES[0] + CLEAN, "row 1, above the column names"),
    ],
)
def test_rows_that_are_not_data_are_left_out_and_named(load, content, phrase):
    assert_frame_equal(load(content, phrase).frame, EXPECTED)


@pytest.mark.parametrize("label", ["total loss", "average", "Kind"])
def test_a_rare_class_is_not_taken_for_a_total_or_a_header(load, label):
    assert load(CLEAN + f"9,4,niño,{label}\n").target.iloc[-1] == label


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("crème", "a,b"), "row 3: found 5 values for 4"),
        (CLEAN + BODY * 60 + "1,5,4,x,cat\n", "row 246: found 5 values for 4"),
        ("kind,a,b\ncat,1,2\nhen,3\n", "row 3: found 2 values for 3"),
        (CLEAN.replace("crème", '"crème'), "row 3: a quotation mark"),
        (CLEAN.replace("niño", '"niño'), "row 2: a quotation mark"),
        (CLEAN.replace("crème,hen", "crème,"), "row 3, column 'kind': the label is"),
        (CLEAN.replace("hen", "?"), "rows 3 and 5, column 'kind': the label is"),
        ("Title\n\nx,kind\n1,a\n\n2,\n3,b\n", "row 6, column 'kind'"),
        ("text,kind\ngood,a\nbad,b\nfine,\n", "row 4, column 'kind'"),
        ("x,kind\n1,0\n2,1\n4,1\n5,1\n12,3\n", "row 6.*looks like totals"),
        ("kind,x,kind\na,1,a\n", "columns 'A' and 'C'"),
        ("a,b,kind\nu,v,x\nkind,b,a\ny,v,u\n", "row 3: the column names come again"),
        (HEADER, "no rows of data"),
        (ROWS[:1], "no rows of data"),
        (CLEAN.replace("kind", "kinds"), "Did you mean 'kinds'"),
        (SEMICOLONS.replace("kind", "kinds"), "Did you mean 'kinds'"),
        (BODY, "add a row of names"),
        ("kind\ncat\nhen\n", "not a table of two or more columns"),
        ('{"size": 1, "legs": 4}', "not a table"),
        ("\n \n", "it is empty"),
        ([], "it is empty"),
    ],
)
def test_a_doubtful_layout_is_refused_with_its_place(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


def test_a_spare_separator_far_down_the_file_does_no_harm(load):
    assert load(CLEAN + BODY * 60 + "1,4,niño,cat,\n").frame.shape == (245, 4)


def test_quoted_text_may_hold_separators_quotes_and_line_breaks(load):
    table = load('note,kind\n"a, ""b""\nc",x\n5" nail,y\n')
    assert table.data["note"].tolist() == ['a, "b" c', '5" nail']


def test_columns_that_share_a_name_are_both_kept(load):
    table = load("x,x,kind\n1,2,a\n3,4,b\n", "shared a name")
    assert table.data.to_dict("list") == {
        "x (column A)": [1, 3],
        "x (column B)": [2, 4],
    }


def test_names_spread_over_two_rows_are_joined(load):
    def merge(book):
        book["Data"].merge_cells("A1:B1")
        book["Data"].merge_cells("C1:C2")

    rows = [["Petal", None, "kind"], ["length", "width"], [1, 2, "a"], [3, 4, "b"]]
    table = load(rows, "row 2", edit=merge)
    assert table.data.to_dict("list") == {"Petal length": [1, 3], "Petal width": [2, 4]}


def test_a_cell_merged_downwards_belongs_to_each_of_its_rows(load):
    rows = [["x", "kind"], [1, "a"], [5, None], [3, "b"]]
    table = load(rows, edit=lambda book: book["Data"].merge_cells("B2:B3"))
    assert table.target.tolist() == ["a", "a", "b"]


def test_two_sheets_with_the_target_need_a_choice(load):
    sheets = {"Old": ROWS[:3], "New": ROWS}
    with pytest.raises(ValueError, match=r"'Old' and 'New'.*sheet='Old'"):
        load(sheets)
    with pytest.raises(ValueError, match="Did you mean 'New'"):
        load(sheets, sheet="News")
    assert [len(load(sheets, sheet=name).frame) for name in ("new", 0)] == [4, 2]


def test_a_hidden_sheet_is_read_only_on_request(load):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    assert len(load({"New": ROWS, "Old": ROWS[:3]}, edit=hide).frame) == 4
    sheets = {"About": [["A farm"]], "Old": ROWS[:3]}
    with pytest.raises(ValueError, match="hidden sheet: 'Old'"):
        load(sheets, edit=hide)
    assert len(load(sheets, edit=hide, sheet="Old").frame) == 2


def test_hidden_rows_are_read_and_named(load):
    def hide(book):
        book["Data"].row_dimensions[3].hidden = True

    assert_frame_equal(load(ROWS, "hidden row 3", edit=hide).frame, EXPECTED)


def test_dates_in_a_workbook_come_back_as_in_a_text_file(load):
    rows = [["day", "x", "kind"], [datetime(2024, 1, 31), 1, "a"]]
    assert load(rows, "'day' (dates").frame["day"].tolist() == ["2024-01-31"]


def test_a_long_file_is_tidied_like_a_short_one(load):
    rows = BODY * 80
    content = HEADER + rows + ",,,\n" + HEADER + rows.replace("hen", "Hen ", 1)
    table = load(
        content + "9,9,Total,\n\nSource: a farm\n", "names", "totals", "merged"
    )
    assert_frame_equal(table.frame, pd.concat([EXPECTED] * 160, ignore_index=True))


def test_a_long_file_keeps_its_booleans_and_counts_its_gaps(load):
    table = load("x,y,kind\n" + "TRUE,u,true\n,?,false\n" * 150, "300 missing values")
    assert table.data["x"].sum() == 150
    assert table.target.tolist() == [True, False] * 150


def test_a_word_far_down_a_huge_number_column_is_placed(load):
    with pytest.raises(ValueError, match="row 600002, column 'a': 'tall' is not a num"):
        load("a,kind\n" + "1.5,yes\n2.5,no\n" * 300_000 + "tall,no\n")


def test_long_columns_of_words_are_left_out_only_if_they_stay_different(load):
    towns = [*(f"t{n}" for n in range(1000)), "?", *["Leeds"] * 999]
    rows = "".join(f" w{n},{town},{n % 2}\n" for n, town in enumerate(towns))
    table = load(f"note,town,kind\n{rows}", "Left out of data", "1 missing value")
    assert table.feature_names == ["town"]
    assert table.frame["note"].tolist() == [f"w{n}" for n in range(2000)]
