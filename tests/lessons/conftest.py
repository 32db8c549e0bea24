import pytest

from tests.lessons.runner import Run


@pytest.fixture(scope="module")
def page(request):
    """The page of the same name: a/test_b.py runs gallery/a/b.py, once."""
    path = request.path
    run = Run(f"{path.parent.name}/{path.stem.removeprefix('test_')}")
    yield run
    run.variables.clear()  # pytest keeps the fixture, and MNIST is large.
