"""Promises about the package as a whole."""

import ast
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

import classify_edu as ce

PACKAGE = Path(ce.__file__).parent
MODULES = sorted(PACKAGE.rglob("*.py"))
LAYERS = {
    "_messages": 0,
    "_labels": 1,
    "_inputs": 2,
    "_folds": 3,
    "plots": 5,
    "explorers": 6,
    "feedback": 6,
}
COMPUTING = 4
each_module = pytest.mark.parametrize(
    "path", MODULES, ids=lambda p: str(p.relative_to(PACKAGE))
)


def dotted(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)


def imports(path):
    package = dotted(path).rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            module = importlib.util.resolve_name(module, package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@each_module
def test_imports_run_one_way(path):
    part = dotted(path).split(".")[1]
    layer = LAYERS.get(part, COMPUTING)
    for name in imports(path):
        library, other, *_ = [*name.split("."), ""]
        if library == "classify_edu" and other != part:
            below = LAYERS.get(other, COMPUTING)
            assert below < layer or below == layer == COMPUTING, name
        assert library != "matplotlib" or layer > COMPUTING, name


@each_module
def test_no_private_name_of_another_library_is_imported(path):
    others = [name for name in imports(path) if not name.startswith("classify_edu.")]
    assert not [name for name in others if "._" in name]


def test_every_public_name_has_an_example_and_is_in_the_reference():
    reference = (PACKAGE.parent / "docs/reference/index.rst").read_text("utf-8").split()
    assert set(ce.__all__) <= set(reference)
    functions = [name for name in ce.__all__ if name.islower()]
    assert [name for name in functions if ">>>" not in getattr(ce, name).__doc__] == []


def test_using_the_library_changes_no_global_state(tmp_path):
    script = """if True:
        import warnings, matplotlib as mpl, numpy as np
        import bs4, openpyxl, pandas, scipy.stats, sklearn.linear_model, tqdm
        mpl.use("agg")
        def state():
            seed = str(np.random.get_state())
            return dict(mpl.rcParams), list(warnings.filters), seed
        before = state()
        from classify_edu import *
        X, y = make_islands(60)
        model = sklearn.linear_model.LogisticRegression().fit(X, y)
        plot_decision_boundary(model, X, y)
        plot_sweep(sweep(model, X, y, param_name="C", param_range=[1, 2]))
        explore_threshold(y, positive_scores(model, X))
        diagnose(model, *stratified_split(X, y))
        assert state() == before
    """
    subprocess.run([sys.executable, "-c", script], check=True, cwd=tmp_path)
    assert not list(tmp_path.iterdir())
