"""Use an installed copy from outside the checkout. `nox -s installed` runs this."""

import sys
from importlib.metadata import version
from pathlib import Path

import classify_edu as ce

package = Path(ce.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists()
assert ce.__version__ == version("classify_edu")
assert all(callable(getattr(ce, name)) for name in ce.__all__)

assert ce.load_mnist().data.shape == (70_000, 784)
assert len(ce.load_vertebrates().data) == 15
assert "platypus" in ce.load_vertebrates(subset="test").data.index
notes = ce.load_table(ce.load_banknotes().filename, target="Status")

explorer = ce.explore_threshold(
    notes.target, notes.data["Top"], pos_label="counterfeit"
)
page = explorer.save("explorer.html").read_text(encoding="utf-8")
assert "customElements.define" in page
assert "ce-explorer {" in page
