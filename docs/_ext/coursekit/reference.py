"""Show, in the reference, the picture or explorer that a docstring's example makes."""

import contextlib
import doctest
import io
import tomllib
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from docutils import nodes
from sphinx.util.docutils import SphinxDirective

import classify_edu as ce


class ExampleResultDirective(SphinxDirective):
    """Run the examples of a public name, and show what they draw, if anything."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        """Return an image, an explorer or nothing."""
        name = self.arguments[0]
        if not name.startswith(("plot_", "explore_")):
            return []
        variables: dict[str, Any] = {}
        with contextlib.redirect_stdout(io.StringIO()):
            for example in doctest.DocTestParser().get_examples(
                getattr(ce, name).__doc__
            ):
                exec(example.source, variables)
        if "explorer" in variables:
            return [nodes.raw("", variables["explorer"]._repr_html_(), format="html")]
        folder = Path(self.env.srcdir) / "reference"
        alt_texts = tomllib.loads((folder / "alt_texts.toml").read_text("utf-8"))
        figure = plt.gcf()
        figure.savefig(folder / "generated" / f"{name}.png", dpi=200)
        width = f"{figure.get_figwidth() * 100:.0f}px"
        plt.close("all")
        image = f".. image:: {name}.png\n   :alt: {alt_texts[name]}\n   :width: {width}"
        return self.parse_text_to_nodes(image)
