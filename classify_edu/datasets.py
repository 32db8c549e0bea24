"""The data sets of the course. All ship with the package."""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import Bunch, check_random_state

from ._messages import check_choice, check_count, check_seed

_DATA = files("classify_edu_data")
_MNIST_ROWS = {"all": slice(None), "train": slice(60_000), "test": slice(60_000, None)}
_VERTEBRATE_FILES = {"train": "vertebrate.csv", "test": "vertebrate_test.csv"}
_ISLAND_CENTRES = [(6, 14), (10, 6), (14, 14)]
_ISLAND_VARIANCE = 3.5
_SEA_WIDTH = 20


def table_bunch(
    frame: pd.DataFrame,
    *,
    target: str,
    features: list[str],
    description: str,
    filename: str,
    return_X_y: bool,
) -> Any:
    """Package a table the way that scikit-learn's loaders do."""
    X, y = frame.reindex(columns=features), frame[target].copy()
    if return_X_y:
        return X, y
    return Bunch(
        data=X,
        target=y,
        frame=frame,
        feature_names=features,
        target_names=sorted(y.unique().tolist()),
        DESCR=description,
        filename=filename,
    )


@cache
def _description(title: str) -> str:
    """Return one section of the data's README."""
    sections = (_DATA / "README.md").read_text(encoding="utf-8").split("\n## ")
    return next(section.strip() for section in sections if section.startswith(title))


def _package(
    frame: pd.DataFrame, target: str, title: str, filename: str, return_X_y: bool
) -> Any:
    """Package one of our own tables, in which every other column is a feature."""
    return table_bunch(
        frame,
        target=target,
        features=list(frame.columns.drop(target)),
        description=_description(title),
        filename=filename,
        return_X_y=return_X_y,
    )


def load_banknotes(*, return_X_y: bool = False) -> Any:
    """Load six measurements of 100 genuine and 100 counterfeit Swiss banknotes.

    Parameters
    ----------
    return_X_y : bool, default=False
        Return ``(data, target)`` in place of the Bunch.

    Returns
    -------
    sklearn.utils.Bunch
        ``data`` is a DataFrame of the measurements in millimetres, ``target`` a
        Series of ``"genuine"`` and ``"counterfeit"``, and ``frame`` holds both.
        Also ``feature_names``, ``target_names``, ``DESCR`` (origin and terms) and
        ``filename``, the path of the workbook.

    Examples
    --------
    >>> import classify_edu as ce
    >>> ce.load_banknotes().frame.head(2)
        Status  Length   Left  Right  Bottom  Top  Diagonal
    0  genuine   214.8  131.0  131.1     9.0  9.7     141.0
    1  genuine   214.6  129.7  129.7     8.1  9.5     141.7
    """
    filename = str(_DATA / "banknotes.xlsx")
    frame = pd.read_excel(filename, engine="openpyxl")
    return _package(frame, "Status", "Swiss banknotes", filename, return_X_y)


def load_vertebrates(*, subset: str = "train", return_X_y: bool = False) -> Any:
    """Load six yes/no traits and the class of a few animals.

    Parameters
    ----------
    subset : {"train", "test"}, default="train"
        The 15 animals to learn from, or the 4 to test on, the platypus among them.
    return_X_y : bool, default=False
        Return ``(data, target)`` in place of the Bunch.

    Returns
    -------
    sklearn.utils.Bunch
        The same fields as :func:`load_banknotes`, with rows indexed by animal.

    Examples
    --------
    >>> import classify_edu as ce
    >>> X, y = ce.load_vertebrates(subset="test", return_X_y=True)
    >>> print(y["platypus"], X.loc["platypus", "Gives Birth"])
    mammals 0
    """
    check_choice("subset", subset, _VERTEBRATE_FILES)
    filename = str(_DATA / _VERTEBRATE_FILES[subset])
    frame = pd.read_csv(filename, index_col="Name")
    return _package(frame, "Class", "Vertebrates", filename, return_X_y)


def load_mnist(*, subset: str = "all", return_X_y: bool = False) -> Any:
    """Load the MNIST handwritten digits, in their original order.

    Parameters
    ----------
    subset : {"all", "train", "test"}, default="all"
        All 70,000 images (440 MB in memory), the first 60,000 or the last 10,000.
    return_X_y : bool, default=False
        Return ``(data, target)`` in place of the Bunch.

    Returns
    -------
    sklearn.utils.Bunch
        ``data`` has a row of 784 pixels per image, from 0 (paper) to 255 (ink).
        They are floats, because bytes would wrap round in arithmetic. ``images``
        views the same pixels as 28 × 28, and ``target`` holds the digits as
        integers. Also ``feature_names``, ``target_names``, ``DESCR``, ``filename``.

    Examples
    --------
    >>> import classify_edu as ce
    >>> X, y = ce.load_mnist(subset="test", return_X_y=True)
    >>> X.shape, y[:5].tolist()
    ((10000, 784), [7, 2, 1, 0, 4])
    """
    check_choice("subset", subset, _MNIST_ROWS)
    filename = str(_DATA / "mnist.npz")
    with np.load(filename) as archive:
        X = archive["images"][_MNIST_ROWS[subset]].astype(np.float64)
        y = archive["labels"][_MNIST_ROWS[subset]].astype(np.int64)
    if return_X_y:
        return X, y
    return Bunch(
        data=X,
        target=y,
        images=X.reshape(-1, 28, 28),
        feature_names=[f"pixel_{row}_{column}" for row, column in np.ndindex(28, 28)],
        target_names=np.arange(10),
        DESCR=_description("MNIST"),
        filename=filename,
    )


def make_islands(
    n_samples: int = 1500, *, random_state: Any = 50
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Generate three round islands of class 1 in a square sea of class 0.

    Half of the points are normal, with variance 3.5, around (6, 14), (10, 6) and
    (14, 14). The other half are uniform between 0 and 20. The classes overlap, so
    no model can expect an accuracy above 0.773 on new points.

    Parameters
    ----------
    n_samples : int, default=1500
        The number of points, 6 or more.
    random_state : int, numpy.random.RandomState or None, default=50
        The seed. The default gives the points of the lesson on trees.

    Returns
    -------
    X : numpy.ndarray of shape (n_samples, 2)
        The points, island by island and then the sea. Shuffle before you split.
    y : numpy.ndarray of shape (n_samples,)
        1 for an island point, 0 for a sea point.

    Examples
    --------
    >>> import classify_edu as ce
    >>> X, y = ce.make_islands(6)
    >>> X.shape, y.tolist()
    ((6, 2), [1, 1, 1, 0, 0, 0])
    """
    check_count("n_samples", n_samples, least=6, example=1500)
    check_seed(random_state)
    random = check_random_state(random_state)
    n_land = n_samples // 2
    centres = np.array(_ISLAND_CENTRES)[np.arange(n_land) * 3 // n_land]
    land = centres + np.sqrt(_ISLAND_VARIANCE) * random.standard_normal((n_land, 2))
    sea = random.uniform(0, _SEA_WIDTH, (n_samples - n_land, 2))
    labels = np.repeat(np.array([1, 0], dtype=np.int64), [len(land), len(sea)])
    return np.vstack([land, sea]), labels
