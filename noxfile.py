"""Project tasks. `nox` runs the everyday checks; `nox --list` shows every session."""

import shutil
import tempfile
import tomllib
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"

ROOT = Path(__file__).parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SITE = ROOT / "docs" / "_build" / "html"
GENERATED = ["_build", "course", "reference/generated", "teaching/generated"]
SPHINX = ["-W", "-n", "-q", "-d", "docs/_build/doctrees", "docs", str(SITE)]
LIBRARY_TESTS = ["tests", "--ignore=tests/browser", "--ignore=tests/lessons"]


def install(session: nox.Session, *groups: str) -> None:
    """Install the package, editable, with some dependency groups."""
    session.install("-e", ".", *nox.project.dependency_groups(PROJECT, *groups))


def pytest(session: nox.Session, *arguments: str) -> None:
    """Run tests in two processes of one thread each. A lesson's page runs once."""
    options = ["-q", "-n", "2", "--dist", "loadfile", *arguments, *session.posargs]
    threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    session.run("pytest", *options, env=threads)


@nox.session
def lint(session: nox.Session) -> None:
    """Check the style of all code."""
    session.install(*nox.project.dependency_groups(PROJECT, "lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")


@nox.session
def types(session: nox.Session) -> None:
    """Check the library's types, strictly."""
    install(session, "types")
    session.run("mypy")


@nox.session
def tests(session: nox.Session) -> None:
    """Run the library's unit tests."""
    install(session, "test", "dask")
    pytest(session, *LIBRARY_TESTS)


@nox.session
def doctests(session: nox.Session) -> None:
    """Run the examples in the docstrings, the README and the docs."""
    install(session, "test")
    pages = [str(page) for page in (ROOT / "docs").glob("manual/*.md")]
    options = ["--doctest-modules", "--doctest-glob=*.md"]
    session.run("pytest", "-q", *options, "classify_edu", "README.md", *pages)


@nox.session
def lessons(session: nox.Session) -> None:
    """Check each lesson's results, prose, exercises and notebooks."""
    install(session, "lessons")
    pytest(session, "tests/lessons")


@nox.session
def docs(session: nox.Session) -> None:
    """Run the whole gallery and build the site from scratch."""
    install(session, "docs")
    # The gallery reruns a page when its script changes, but not when the library does.
    for folder in GENERATED:
        shutil.rmtree(ROOT / "docs" / folder, ignore_errors=True)
    session.log("Running every lesson. This takes a few minutes.")
    session.run("sphinx-build", *SPHINX)
    session.log(f"Open {(SITE / 'index.html').as_uri()}")


@nox.session(default=False)
def live(session: nox.Session) -> None:
    """Serve the site, and rebuild a page whenever you save it."""
    install(session, "docs")
    session.install("sphinx-autobuild")
    ignored = [f"--ignore={ROOT / 'docs' / folder}" for folder in GENERATED]
    options = ["--watch=gallery", "--re-ignore=__pycache__", *ignored]
    session.run("sphinx-autobuild", *options, *SPHINX[1:], *session.posargs)


@nox.session(default=False)
def browser(session: nox.Session) -> None:
    """Test the built site and the explorers in Chromium (on PATH, or $CHROMIUM)."""
    if not (SITE / "index.html").exists():
        session.error("There is no site to test yet. Run `nox -s docs` first.")
    install(session, "browser")
    pytest(session, "tests/browser", "--dist", "load")
    session.run("python", "-m", "tests.benchmarks.redraw")


@nox.session(default=False)
def benchmarks(session: nox.Session) -> None:
    """Time each public function beside its peer."""
    install(session)
    session.run("python", "-m", "tests.benchmarks", *session.posargs)


@nox.session(default=False)
def diagnosis(session: nox.Session) -> None:
    """Measure how often diagnose is right."""
    install(session)
    session.run("python", "-m", "tests.benchmarks.diagnosis_rates", *session.posargs)


@nox.session(default=False, python="3.11")
def oldest(session: nox.Session) -> None:
    """Test the library on the oldest dependencies that it declares."""
    floors = [name.replace(">=", "==") for name in PROJECT["project"]["dependencies"]]
    # Later releases of pyparsing warn about calls that this Matplotlib makes.
    session.install(*floors, "pyparsing<3.3")
    install(session, "test")
    pytest(session, *LIBRARY_TESTS, "--ignore=tests/sweeps/test_dask.py")
    session.run("pytest", "-q", "--doctest-modules", "classify_edu")


@nox.session(default=False, python="3.13")
def newest(session: nox.Session) -> None:
    """Test the library and the lessons on a recent Python and the newest releases."""
    install(session, "lessons", "dask")
    pytest(session, "tests", "--ignore=tests/browser", "-k", "not student_notebook")


@nox.session(default=False)
@nox.parametrize("route", ["folder", "wheel", "git"])
def installed(session: nox.Session, route: str) -> None:
    """Install the package as a user would, and use it outside the checkout."""
    with tempfile.TemporaryDirectory() as elsewhere:
        source = {"folder": str(ROOT), "git": f"git+{ROOT.as_uri()}"}.get(route)
        if source is None:
            session.install("build")
            # With no options, the wheel is built from the sdist.
            session.run("python", "-m", "build", "--outdir", elsewhere, silent=True)
            source = str(next(Path(elsewhere).glob("*.whl")))
        session.install(source)
        scripts = [ROOT / "tests/use_installed.py", *ROOT.glob("gallery/3_*/1_*.py")]
        with session.chdir(elsewhere):
            for script in scripts:
                copy = shutil.copy(script, elsewhere)
                session.run("python", copy, env={"MPLBACKEND": "agg"}, silent=True)
