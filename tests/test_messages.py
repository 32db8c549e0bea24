import numpy as np
import pytest

import classify_edu as ce
from classify_edu._messages import check_choice, counted, listing, plain, suggestion


def test_numpy_scalars_become_what_a_student_would_type():
    values = [np.int64(1), np.str_("a"), np.True_, None]
    assert repr([plain(value) for value in values]) == "[1, 'a', True, None]"


@pytest.mark.parametrize(
    ("values", "options", "text"),
    [
        ([], {}, ""),
        (["a"], {}, "'a'"),
        (np.array([1, 2]), {"last": "or"}, "1 or 2"),
        ("abc", {}, "'a', 'b' and 'c'"),
        (range(1502), {"most": 2}, "0, 1 and 1,500 more"),
    ],
)
def test_a_listing_reads_as_english(values, options, text):
    assert listing(values, **options) == text


def test_a_count_agrees_with_its_noun():
    assert [counted(n, "row") for n in (0, 1, 1200)] == [
        "0 rows",
        "1 row",
        "1,200 rows",
    ]
    assert counted(2, "class", "classes") == "2 classes"


def test_only_a_near_miss_gets_a_suggestion():
    assert suggestion("GENUIN", ["fake", "Genuine"]) == " Did you mean 'Genuine'?"
    assert suggestion("1", np.arange(3)) == " Did you mean 1?"
    assert suggestion("zebra", ["fake", "Genuine"]) == ""


@pytest.mark.parametrize("value", ["tset", None, ["test"]])
def test_a_wrong_choice_is_told_the_right_ones(value):
    check_choice("subset", "test", ["train", "test"])
    with pytest.raises(ValueError, match="subset must be 'train' or 'test'"):
        check_choice("subset", value, ["train", "test"])


def test_a_warning_points_at_the_line_that_called_the_library():
    with pytest.warns(UserWarning, match="too few rows") as caught:
        ce.stratified_split(range(11), [0, 1] * 5 + [2])
    assert caught[0].filename == __file__
