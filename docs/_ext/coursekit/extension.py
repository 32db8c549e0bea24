"""Plug the course into Sphinx."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from . import gallery, practice
from .guide import write_guide
from .notebooks import write_notebooks
from .reference import ExampleResultDirective
from .source import read_pages


def _write_guide(app: Sphinx) -> None:
    write_guide(Path(app.srcdir) / "teaching" / "generated")


def _write_notebooks(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        write_notebooks(read_pages(), Path(app.outdir))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the directives and the build steps."""
    app.add_directive("exercise", practice.ExerciseDirective)
    app.add_directive("discussion", practice.DiscussionDirective)
    app.add_directive("quiz", practice.QuizDirective)
    app.add_directive("example-result", ExampleResultDirective)
    app.connect("builder-inited", _write_guide)
    app.connect("source-read", gallery.tidy_page)
    # Before Sphinx collects the images and downloads of the nodes that move.
    app.connect("doctree-read", practice.fold_solutions, priority=100)
    app.connect("build-finished", _write_notebooks)
    return {"parallel_read_safe": True}
