"""Write each lesson's page of the teaching guide, from the lesson itself."""

import math
import textwrap
from pathlib import Path
from string import ascii_uppercase

from classify_edu.feedback.checking import judge_of
from classify_edu.feedback.judges import Properties

from .source import (
    DIRECTIVE,
    FIGURE_COMMENT,
    MINUTES_BY_LEVEL,
    Exercise,
    Page,
    first_heading,
    lesson_folders,
    read_pages,
)

WORDS_PER_MINUTE = 75  # Slow, to leave time for the code and the figures.
MINUTES_PER_QUIZ = 2


def write_guide(folder: Path) -> None:
    """Write a page for each lesson, and a table of their timings."""
    folder.mkdir(parents=True, exist_ok=True)
    totals = []
    for lesson in lesson_folders():
        pages = read_pages(lesson.name)
        header = (lesson / "GALLERY_HEADER.rst").read_text(encoding="utf-8")
        link = f":doc:`/teaching/generated/{lesson.name}`"
        totals.append([link, *map(sum, zip(*map(_minutes, pages), strict=True))])
        _write(folder / f"{lesson.name}.rst", _lesson_page(header, pages))
    _write(folder / "timings.txt", _timings("Lesson", totals))


def _write(path: Path, text: str) -> None:
    # Touching an unchanged file would make Sphinx read it again.
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def _lesson_page(header: str, pages: list[Page]) -> str:
    title = first_heading(header)
    parts = [
        ":nosearch:",  # A student's search should not land in the answer key.
        _heading(f"Teaching lesson {title}", "="),
        header.partition("\n\n")[2],
        _heading("Suggested timing", "-"),
        _timings("Page", [[f":doc:`/course/{p.name}`", *_minutes(p)] for p in pages]),
        _heading("Common misconceptions", "-"),
        "Each quiz question is aimed at one false belief.",
    ]
    for page in [page for page in pages if page.quizzes]:
        parts.append(f".. rubric:: {page.title}")
        for quiz in page.quizzes:
            ((letter, right),) = (
                pair
                for pair in zip(ascii_uppercase, quiz.options, strict=False)
                if pair[1].is_right
            )
            answer = f"**Answer {letter}:** {right.text} {right.reason}"
            body = textwrap.indent(f"{quiz.question}\n\n{answer}", "   ")
            parts.append(f"#. **False belief:** {quiz.misconception}\n\n{body}")
    parts.append(_heading("Answer key", "-"))
    parts += [_answer(page, exercise) for page in pages for exercise in page.exercises]
    return "\n\n".join(parts) + "\n"


def _answer(page: Page, exercise: Exercise) -> str:
    judge = judge_of(exercise.id)
    hints = judge.rules if isinstance(judge, Properties) else judge.mistakes
    code = textwrap.indent(FIGURE_COMMENT.sub("", exercise.solution), "   ")
    return "\n\n".join(
        [
            _heading(exercise.title, "^"),
            f"``{exercise.id}``, {exercise.level}, in :doc:`/course/{page.name}`.",
            exercise.prompt,
            f".. code-block:: python\n\n{code}",
            exercise.discussion,
            "The check recognises these wrong answers:",
            "\n".join(f"- {hint.evidence.replace('`', '``')}" for hint in hints),
        ]
    )


def _minutes(page: Page) -> list[int]:
    """Estimate the reading, the quizzes and the exercises of a page."""
    prose = "\n".join(cell.text for cell in page.cells if not cell.is_code)
    words = len(DIRECTIVE.sub("", prose).split())
    return [
        5 * math.ceil(words / WORDS_PER_MINUTE / 5),
        MINUTES_PER_QUIZ * len(page.quizzes),
        sum(MINUTES_BY_LEVEL[exercise.level] for exercise in page.exercises),
    ]


def _timings(what: str, rows: list[list[str | int]]) -> str:
    sums = [sum(map(int, column)) for column in list(zip(*rows, strict=True))[1:]]
    table = [[what, "Reading", "Quizzes", "Exercises"], *rows, ["In all", *sums]]
    lines = ["   * - " + "\n     - ".join(map(str, row)) for row in table]
    return ".. list-table:: Minutes\n   :header-rows: 1\n\n" + "\n".join(lines) + "\n"


def _heading(text: str, rule: str) -> str:
    return f"{text}\n{rule * len(text)}"
