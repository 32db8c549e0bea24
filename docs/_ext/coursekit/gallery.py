"""Adjust how sphinx-gallery runs the scripts and lays out their pages."""

import re
import warnings
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx_gallery.scrapers import matplotlib_scraper

from .source import FIGURE_COMMENT, GALLERY, alt_texts, read_page

_AFTER_THE_LESSONS = ["mistakes", "project", "recipes"]
_DOWNLOAD_NOTE = re.compile(r"\.\. only:: html\n\n    \.\. note::\n(?:(?: .*)?\n)*")
_warning_scopes: list[warnings.catch_warnings] = []


def section_order(folder: str) -> tuple[int, str]:
    """Sort the numbered lessons first."""
    name = Path(folder).name
    return (_AFTER_THE_LESSONS.index(name) if name in _AFTER_THE_LESSONS else -1, name)


def fail_on_warnings(gallery_conf: Any, fname: str, when: str) -> None:
    """Make a warning an error while a script runs."""
    if when == "before":
        _warning_scopes.append(warnings.catch_warnings(action="error"))
        _warning_scopes[-1].__enter__()
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
    elif _warning_scopes:
        _warning_scopes.pop().__exit__(None, None, None)


def scrape_figures(block: Any, block_vars: Any, gallery_conf: Any) -> str:
    """Save a cell's figures, with its ``# Figure:`` comments as their alt texts."""
    rst: str = matplotlib_scraper(block, block_vars, gallery_conf)
    texts = alt_texts(block.content)
    if len(texts) != rst.count(":alt:"):
        raise ValueError(f"Each figure needs one '# Figure:' comment:\n{block.content}")
    return re.sub(r":alt:.*", lambda _: f":alt: {texts.pop(0)}", rst)


def tidy_page(app: Sphinx, docname: str, source: list[str]) -> None:
    """Hide the alt-text comments, and offer our notebooks in place of the gallery's."""
    script = GALLERY / f"{docname.removeprefix('course/')}.py"
    if not (docname.startswith("course/") and script.exists()):
        return
    page = read_page(script)
    notebooks = {"student": "notebook"}
    if page.exercises:
        notebooks = {"student": "notebook with blanks", "solution": "solved notebook"}
    links = [
        f"`{text} <../../{kind}-notebooks/{page.name}.ipynb>`__"
        for kind, text in notebooks.items()
    ]
    links.append(f":download:`Python script <{script.name}>`")
    downloads = (
        f"\n\n.. container:: ce-downloads\n\n   Download: {' · '.join(links)}\n\n"
    )
    rst = source[0].partition(".. _sphx_glr_download_")[0]
    rst = FIGURE_COMMENT.sub("", _DOWNLOAD_NOTE.sub("", rst, count=1))
    source[0] = re.sub(r"(?m)^(?=\.\. GENERATED FROM)", downloads, rst, count=1)
