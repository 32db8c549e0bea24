"""What must be true of every exercise and quiz."""

import pytest

import classify_edu as ce
from classify_edu.feedback.checking import exercise_ids, judge_of
from classify_edu.feedback.judges import Properties
from coursekit.source import lesson_folders, read_pages, starter

PAGES = read_pages()
EXERCISES = [exercise for page in PAGES for exercise in page.exercises]
QUIZZES = [quiz for page in PAGES for quiz in page.quizzes]
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.id)


def test_the_lessons_and_the_checks_have_the_same_ids():
    assert sorted(exercise.id for exercise in EXERCISES) == sorted(exercise_ids())


def test_there_is_enough_practice():
    assert len(EXERCISES) >= 40
    assert len({quiz.misconception for quiz in QUIZZES}) == len(QUIZZES) >= 50
    for lesson in lesson_folders():
        assert sum(len(page.exercises) for page in read_pages(lesson.name)) >= 6


def test_neither_place_nor_length_gives_the_right_option_away():
    places = [[option.is_right for option in q.options].index(True) for q in QUIZZES]
    assert max(map(places.count, places)) <= 0.45 * len(QUIZZES)
    longest = [max(quiz.options, key=lambda o: len(o.text)) for quiz in QUIZZES]
    assert sum(option.is_right for option in longest) <= 0.45 * len(QUIZZES)


@each_exercise
def test_an_untouched_blank_is_not_tried_yet(exercise, capsys):
    exec(starter(exercise.solution), {"ce": ce})
    assert capsys.readouterr().out.startswith(f"{exercise.id}: not tried yet.")


@each_exercise
def test_each_known_mistake_gets_its_own_hint(exercise):
    judge = judge_of(exercise.id)
    hints = judge.rules if isinstance(judge, Properties) else judge.mistakes
    assert len({h.code for h in hints}) == len({h.evidence for h in hints}) >= 2
    # The rules of an open task are tried in its lesson's test_checks.py.
    for mistake in getattr(judge, "mistakes", []):
        assert ce.check(exercise.id, mistake.answer).findings == (mistake.finding(),)


@each_exercise
def test_nonsense_gets_a_report_and_not_a_traceback(exercise):
    def explode(*arguments):
        raise RuntimeError("boom")

    for answer in [None, "?", [], {}, [[1], [2, 3]], object(), explode, float("nan")]:
        assert not ce.check(exercise.id, answer).ok
