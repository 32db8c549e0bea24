"""Turn a page into a student notebook and a solution notebook."""

import re
import textwrap
from pathlib import Path
from string import ascii_uppercase
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
import pypandoc
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .source import (
    DIRECTIVE,
    Page,
    directives,
    parse_quiz,
    split_fields,
    starter,
    without_build_comments,
)

_BREAK = "CELLBREAK"
_ROLE = re.compile(r":(term|doc|ref|func|class):`([^`<]+?)\s*(?:<[^`>]+>)?`")
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def make_notebook(page: Page, *, solved: bool) -> nbformat.NotebookNode:
    """Build a page's notebook, with its solutions or with blanks in their place."""
    solutions = [] if solved else [exercise.solution for exercise in page.exercises]
    prose = [_plain_rst(cell.text, solved) for cell in page.cells if not cell.is_code]
    # One conversion for the whole page keeps the levels of its headings.
    markdown = pypandoc.convert_text(
        f"\n\n{_BREAK}\n\n".join(prose),
        "commonmark+pipe_tables+tex_math_dollars",
        format="rst",
        extra_args=["--wrap=none", "--fail-if-warnings"],
    )
    converted = iter(markdown.replace("\r\n", "\n").split(_BREAK))
    cells = []
    for cell in page.cells:
        if cell.is_code:
            code = starter(cell.text) if cell.text in solutions else cell.text
            cells.append(new_code_cell(without_build_comments(code).strip()))
        elif text := next(converted).strip():
            cells.append(new_markdown_cell(text))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # Random ids would make every build differ.
    return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})


def write_notebooks(pages: list[Page], folder: Path) -> None:
    """Write both notebooks of each page, and an archive of each kind."""
    for kind in ("student", "solution"):
        root = folder / f"{kind}-notebooks"
        root.mkdir(parents=True, exist_ok=True)
        with ZipFile(root.with_suffix(".zip"), "w", ZIP_DEFLATED) as archive:
            for page in pages:
                path = root / f"{page.name}.ipynb"
                path.parent.mkdir(exist_ok=True)
                nbformat.write(make_notebook(page, solved=kind == "solution"), path)
                archive.write(path, path.relative_to(folder))


def _plain_rst(rst: str, solved: bool) -> str:
    """Rewrite what only Sphinx understands as rST that pandoc does."""

    def rewrite(match: re.Match[str]) -> str:
        name, argument, body = next(directives(match[0]))
        if name == "exercise":
            fields, prompt = split_fields(body)
            return (
                f"**Exercise ({fields['level']}): {fields['title']}**\n\n{prompt}\n\n"
            )
        if name == "discussion":
            return f"{body}\n\n" if solved else ""
        if name == "quiz":
            return _quiz_rst(body)
        if name == "admonition":
            body = re.sub(r"\A:class:.*\n+", "", body)
            # The empty comment ends any list, which would swallow the quotation.
            return "..\n\n" + textwrap.indent(f"**{argument}**\n\n{body}\n\n", "   ")
        return match[0]

    return _ROLE.sub(_role_rst, DIRECTIVE.sub(rewrite, rst))


def _role_rst(match: re.Match[str]) -> str:
    role, text = match.groups()
    if role in ("func", "class"):
        return f"``ce.{text.rpartition('.')[2]}``"
    return text


def _quiz_rst(body: str) -> str:
    quiz = parse_quiz(body)
    parts = [f"**Quiz.** {quiz.question}"]
    for letter, option in zip(ascii_uppercase, quiz.options, strict=False):
        parts += [
            f"**{letter}.** {option.text}",
            f".. raw:: html\n\n   <details><summary>Is it {letter}?</summary>",
            option.explanation,
            ".. raw:: html\n\n   </details>",
        ]
    return "\n\n".join(parts) + "\n\n"
