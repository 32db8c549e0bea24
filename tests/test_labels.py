import numpy as np
import pandas as pd
import pytest

from classify_edu._labels import as_labels, class_order, name_classes, positive_class


@pytest.mark.parametrize(
    "container",
    [
        list,
        tuple,
        iter,
        np.array,
        pd.Series,
        pd.Index,
        pd.Categorical,
        pd.DataFrame,
        lambda values: [[value] for value in values],
        lambda values: np.array(values, dtype=object),
    ],
)
@pytest.mark.parametrize("values", [["b", "a"], [2, 1], [True, False], [1.0, 0.0]])
def test_labels_may_come_in_any_container(container, values):
    assert as_labels(container(values)).tolist() == values


def test_labels_keep_their_index_and_name():
    y = pd.DataFrame({"kind": ["a", "b"]}, index=[7, 3])
    pd.testing.assert_series_equal(as_labels(y), y["kind"])


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ("Status", "one value per row, but it is 'Status'"),
        (None, "one value per row"),
        ({"a", "b"}, "one value per row"),
        (np.zeros((3, 2)), r"shape is \(3, 2\)"),
        ([], "is empty"),
        (["a", None, np.nan], "2 missing labels, the first at position 1"),
        (pd.array([1, None], dtype="Int64"), "1 missing label"),
        (pd.Categorical(["a", None]), "1 missing label"),
        ([1, "a"], "mixes kinds"),
        ([0.5, 1.0], "looks like regression"),
        ([1.0, np.inf], "looks like regression"),
    ],
)
def test_what_cannot_be_classes_is_refused_by_name(y, message):
    with pytest.raises((ValueError, TypeError), match=f"y_true .*{message}"):
        as_labels(y, "y_true")


@pytest.mark.parametrize(
    ("parts", "order"),
    [
        ([[10, 9], [2]], [2, 9, 10]),
        ([[1, 1]], [1]),
        ([[True, False]], [False, True]),
        ([pd.Categorical(["hi", "lo"], ["lo", "mid", "hi"]), ["b"]], ["lo", "hi", "b"]),
    ],
)
def test_classes_are_in_category_order_or_else_sorted(parts, order):
    assert repr(class_order(*map(as_labels, parts))) == repr(order)


def test_an_unused_category_can_keep_its_place():
    y = as_labels(pd.Categorical(["hi"], ["lo", "hi"]))
    assert class_order(y, unused=True) == ["lo", "hi"]


def test_text_and_numbers_cannot_be_ordered_together():
    with pytest.raises(TypeError, match="partly text"):
        class_order(as_labels([1]), as_labels(["1"]))


@pytest.mark.parametrize(
    ("classes", "given", "positive"),
    [
        ([0, 1], None, 1),
        ([-1, 1], None, 1),
        ([False, True], None, True),
        ([0, 1], 0, 0),
        ([False, True], 1, True),
        (np.array(["a", "b", "c"]), "a", "a"),
    ],
)
def test_the_positive_class_follows_scikit_learn(classes, given, positive):
    assert repr(positive_class(classes, given)) == repr(positive)


@pytest.mark.parametrize(
    ("classes", "given", "message"),
    [
        (["fake", "real"], None, "pos_label='fake'"),
        ([1, 2], None, "pos_label=1"),
        ([0], None, "1 is not in y"),
        (["fake", "real"], "Fake", "Did you mean 'fake'"),
        ([0, 1], [0, 1], "is not in y"),
    ],
)
def test_the_positive_class_is_never_guessed(classes, given, message):
    with pytest.raises(ValueError, match=message):
        positive_class(classes, given)


@pytest.mark.parametrize(
    ("classes", "names", "texts"),
    [
        ([0, 2], None, ["0", "2"]),
        ([0, 2], np.array(["a", "b", "c"]), ["a", "c"]),
        ([False, True], ["no", "yes"], ["no", "yes"]),
        (["f", "r"], {"r": "real", "f": "fake"}, ["fake", "real"]),
        (["fake", "real"], ["real", "fake"], ["fake", "real"]),
    ],
)
def test_classes_are_named_by_label(classes, names, texts):
    assert name_classes(classes, names) == dict(zip(classes, texts, strict=True))


@pytest.mark.parametrize("names", ["ab", ["a", "b"], {1: "a"}])
def test_names_that_miss_a_class_are_refused(names):
    with pytest.raises((ValueError, TypeError), match="class_names="):
        name_classes([1, 2], names)
