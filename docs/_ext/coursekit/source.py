"""Read the gallery scripts: their cells, exercises, quizzes and alt texts."""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sphinx_gallery.py_source_parser import (
    remove_config_comments,
    split_code_and_text_blocks,
)

GALLERY = Path(__file__).resolve().parents[3] / "gallery"
MINUTES_BY_LEVEL = {"warm-up": 5, "core": 10, "stretch": 15, "project": 30}

# A directive at the margin: its name, its argument and its indented body.
DIRECTIVE = re.compile(r"^\.\. ([\w-]+):: *(.*)\n((?:(?: .*)?\n)*)", re.MULTILINE)
FIGURE_COMMENT = re.compile(r"^ *# Figure: (.*\n(?: *#.*\n)*)", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    """A stretch of rST prose, or of code."""

    is_code: bool
    text: str


@dataclass(frozen=True)
class Exercise:
    """An ``exercise`` directive, the cell that solves it and its ``discussion``."""

    id: str
    title: str
    level: str
    prompt: str
    solution: str
    discussion: str


@dataclass(frozen=True)
class Option:
    """One answer to a quiz question."""

    is_right: bool
    text: str
    reason: str

    @property
    def explanation(self) -> str:
        """The verdict and the reason, as rST."""
        return f"**{'Right' if self.is_right else 'Not so'}.** {self.reason}"


@dataclass(frozen=True)
class Quiz:
    """A question aimed at one misconception."""

    misconception: str
    question: str
    options: list[Option]


@dataclass(frozen=True)
class Page:
    """One gallery script."""

    path: Path
    cells: list[Cell]

    @property
    def name(self) -> str:
        """The section and file, such as ``3_neighbors/1_banknotes``."""
        return f"{self.path.parent.name}/{self.path.stem}"

    @property
    def title(self) -> str:
        """The page's heading."""
        return first_heading(self.cells[0].text)

    @property
    def quizzes(self) -> list[Quiz]:
        """The quiz questions, in order."""
        return [
            parse_quiz(body)
            for cell in self.cells
            if not cell.is_code
            for name, _, body in directives(cell.text)
            if name == "quiz"
        ]

    @property
    def exercises(self) -> list[Exercise]:
        """The exercises, in order."""
        return [
            self._exercise(position, argument, body)
            for position, cell in enumerate(self.cells)
            if not cell.is_code
            for name, argument, body in directives(cell.text)
            if name == "exercise"
        ]

    def _exercise(self, position: int, exercise_id: str, body: str) -> Exercise:
        match self.cells[position + 1 : position + 3]:
            case [Cell(True, solution), Cell(False, after)] if (
                f'"{exercise_id}"' in solution and after.startswith(".. discussion::")
            ):
                fields, prompt = split_fields(body)
                discussion = next(directives(after))[2]
                return Exercise(
                    exercise_id,
                    fields["title"],
                    fields["level"],
                    prompt,
                    solution,
                    discussion,
                )
        raise ValueError(
            f"{self.name}: exercise {exercise_id} must be followed by one code cell "
            "that checks it, and then by a discussion directive."
        )


def read_page(path: Path) -> Page:
    """Split a script into cells, as the gallery does."""
    blocks = split_code_and_text_blocks(path)[1]
    cells = [Cell(kind == "code", text.strip("\n") + "\n") for kind, text, _ in blocks]
    return Page(path, cells)


def read_pages(section: str = "*") -> list[Page]:
    """Read the pages of the sections that match a glob, in teaching order."""
    return [read_page(path) for path in sorted(GALLERY.glob(f"{section}/*.py"))]


def lesson_folders() -> list[Path]:
    """List the sections that are lessons: those with a number."""
    return sorted(GALLERY.glob("[0-9]*"))


def first_heading(rst: str) -> str:
    """Return the first line that has words on it."""
    return next(line for line in rst.splitlines() if re.search(r"\w", line))


def directives(rst: str) -> Iterator[tuple[str, str, str]]:
    """Yield the name, argument and dedented body of each directive."""
    for name, argument, body in DIRECTIVE.findall(rst):
        yield name, argument, textwrap.dedent(body).strip("\n")


def split_fields(body: str) -> tuple[dict[str, str], str]:
    """Part a directive's ``:name: value`` options from its content."""
    head, _, content = body.partition("\n\n")
    fields = re.findall(r"^:(\w+): (.*(?:\n .*)*)", head, re.MULTILINE)
    return {name: " ".join(value.split()) for name, value in fields}, content


def parse_quiz(body: str) -> Quiz:
    """Read a question and its ``- [x]`` or ``- [ ]`` options, each with a reason."""
    fields, content = split_fields(body)
    question, *items = re.split(r"^- \[([ x])\] ", content, flags=re.MULTILINE)
    options = []
    for mark, item in zip(items[::2], items[1::2], strict=True):
        text, _, reason = item.partition("\n\n")
        reason = textwrap.dedent(reason).strip()
        options.append(Option(mark == "x", " ".join(text.split()), reason))
    if sum(option.is_right for option in options) != 1 or not all(
        option.reason for option in options
    ):
        raise ValueError(f"A quiz needs one right option, and all reasons: {question}")
    return Quiz(fields["misconception"], question.strip(), options)


def alt_texts(code: str) -> list[str]:
    """Return the text of each ``# Figure:`` comment."""
    comments = FIGURE_COMMENT.findall(code)
    return [" ".join(comment.replace("#", " ").split()) for comment in comments]


def without_build_comments(code: str) -> str:
    """Drop the comments that are meant for the build and not for the reader."""
    return remove_config_comments(FIGURE_COMMENT.sub("", code))


def starter(solution: str) -> str:
    """Blank a solution: keep its last statement, and a gap for each name it checks."""
    *working, check = ast.parse(solution).body
    lines = solution.splitlines()
    functions = {
        node.name: node for node in working if isinstance(node, ast.FunctionDef)
    }
    names = [node for node in ast.walk(check) if isinstance(node, ast.Name)]
    gaps = []
    for name in [node.id for node in names if node.id not in ("print", "ce")]:
        if function := functions.get(name):
            first = function.body[0]
            end = first.end_lineno if ast.get_docstring(function) else first.lineno - 1
            gaps += [*lines[function.lineno - 1 : end], "    return ...", ""]
        else:
            gaps.append(f"{name} = ...")
    return "\n".join([*gaps, "", *lines[check.lineno - 1 :]]) + "\n"
