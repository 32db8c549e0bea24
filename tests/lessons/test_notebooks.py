"""The notebooks that the build derives from each page."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from coursekit.notebooks import make_notebook
from coursekit.source import read_pages, without_build_comments

PAGES = read_pages()
RST = re.compile(r":\w+:`|(?<!`)``(?!`)|^\s*\.\. |::$|`_|<div|<span|\[[ x]\]", re.M)


def sources(notebook, kind):
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_solution_notebook_is_the_script_in_clean_markdown(page):
    notebook = make_notebook(page, solved=True)
    nbformat.validate(notebook)
    code = [without_build_comments(c.text).strip() for c in page.cells if c.is_code]
    assert sources(notebook, "code") == code
    markdown = "\n".join(sources(notebook, "markdown"))
    assert markdown.startswith("# ")
    assert not RST.findall(markdown)
    prose = "".join(cell.text for cell in page.cells if not cell.is_code)
    assert markdown.count("$$") == 2 * prose.count(".. math::")
    assert markdown.count("<details>") == sum(len(q.options) for q in page.quizzes)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.exercises], ids=lambda page: page.name
)
def test_the_student_notebook_runs_with_its_blanks_untouched(page, tmp_path):
    notebook = make_notebook(page, solved=False)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    problems = [output.text for output in outputs if output.get("name") == "stderr"]
    assert "Warning" not in "".join(problems)
    printed = "".join(output.get("text", "") for output in outputs)
    for exercise in page.exercises:
        assert f"{exercise.id}: not tried yet." in printed
        assert f"{exercise.id}: correct." not in printed
