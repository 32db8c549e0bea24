"""The judges, on made-up exercises. The real ones are tested with their lessons."""

import numpy as np
import pandas as pd
import pytest

import classify_edu as ce
from classify_edu.feedback import exercises
from classify_edu.feedback.judges import Function, Mistake, Properties, Rule, Value


@pytest.fixture
def verdict(monkeypatch):
    def code_for(judge, answer):
        monkeypatch.setitem(exercises.JUDGES, "made.up", lambda: judge)
        report = ce.check("made.up", answer)
        return report.findings[0].code if report.findings else "ok"

    return code_for


def value(right, *mistakes):
    return Value(wanted="it", right=right, hint="Look again.", mistakes=mistakes)


@pytest.mark.parametrize(
    ("right", "answer", "code"),
    [
        (2 / 3, 0.667, "ok"),
        (2 / 3, np.array(2 / 3), "ok"),
        (2 / 3, pd.Series([2 / 3]), "ok"),
        (2 / 3, 0.67, "rounded"),
        (2 / 3, 66.67, "percentage"),
        ((0.5, 0.25), [50, 25], "percentage"),
        (2 / 3, 0.5, "wrong"),
        (2 / 3, "0.667", "malformed"),
        (2 / 3, ..., "not-tried"),
        ([1, 0, 1], pd.Series([True, False, True], index=[5, 3, 1]), "ok"),
        ([1, 0, 1], (n for n in [1, 0, 1]), "ok"),
        ([1, 0, 1], (n for n in [1, 1, 1]), "wrong"),
        ([1, 1, 1], 1, "malformed"),
        ([[1, 2], [3, 4]], pd.DataFrame([[1, 2], [3, 4]]), "ok"),
        ([[1, 2], [3, 4]], [[1, 3], [2, 4]], "wrong"),
        ("oak", " Oak", "ok"),
        ({"a", "b"}, ["b", "a"], "ok"),
        ({"a": 1, "b": 2}, pd.Series({"b": 2, "a": 1}), "ok"),
        ({"a": 1, "b": 2}, {"a": 1}, "malformed"),
        (([1, 2], 3), [np.array([1, 2]), 3], "ok"),
        (([1, 2], 3), ([1, 2], ...), "not-tried"),
    ],
)
def test_a_value_is_judged_whatever_holds_it(verdict, right, answer, code):
    assert verdict(value(right), answer) == code


def test_a_known_wrong_value_is_named_even_in_another_shape(verdict):
    judge = value(0.5, Mistake("per-row", [1, 0], "Those are rows.", "Average."))
    assert verdict(judge, np.array([True, False])) == "per-row"


def empties_its_input(numbers):
    total = sum(numbers) / len(numbers)
    numbers.clear()
    return total


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (np.mean, "ok"),
        (empties_its_input, "ok"),
        (np.sum, "total"),
        (np.median, "wrong"),
        (lambda numbers: ..., "not-tried"),
        (print, "no-return"),
        (lambda numbers: 1 / 0, "raised"),
        (lambda: 1, "raised"),
        (lambda numbers: exit(), "raised"),
        (3.0, "malformed"),
    ],
)
def test_a_function_is_run_on_fresh_copies_of_its_cases(verdict, answer, code, capsys):
    judge = Function(
        wanted="a mean",
        cases=[(([1, 2, 6],), 3), (([4],), 4)],
        hint="Add and divide.",
        mistakes=[Mistake("total", sum, "That is the total.", "Divide.")],
    )
    assert [verdict(judge, answer), verdict(judge, answer)] == [code, code]
    assert not capsys.readouterr().out


def test_an_open_task_reports_the_first_rule_that_is_broken(verdict):
    rules = [
        Rule("odd", lambda n: n % 2 == 0, "", ""),
        Rule("small", lambda n: n > 9, "", ""),
    ]
    judge = Properties(wanted="a number", rules=rules)
    codes = [verdict(judge, answer) for answer in (3, 4, 10, None)]
    assert codes == ["odd", "small", "ok", "malformed"]


def test_an_unknown_id_suggests_the_nearest():
    with pytest.raises(ValueError, match=r"Did you mean 'knn\.scale_test'"):
        ce.check("kNN.scale-test", 1)


def test_swapped_arguments_are_explained():
    with pytest.raises(TypeError, match="id first"):
        ce.check(0.5, "knn.scale_test")


def test_a_report_keeps_text_as_text_in_html():
    finding = ce.Finding("<i>", "Column `<b>` leaks.", "</div>")
    html = ce.Report("<script>", (finding,), {"<u>": ["<s>"]})._repr_html_()
    assert "<code>&lt;b&gt;</code>" in html
    assert not any(tag in html for tag in ("<script>", "<i>", "<b>", "<u>", "<s>"))
    assert html.count("</div>") == 1
