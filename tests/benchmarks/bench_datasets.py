"""The bundled data, beside reading or drawing it by hand."""

from functools import partial
from importlib.resources import files

import numpy as np
import pandas as pd

import classify_edu as ce

from .timing import Case

DATA = files("classify_edu_data")


def same_data(ours, peer):
    for our_part, peer_part in zip(ours, peer, strict=True):
        np.testing.assert_array_equal(our_part, peer_part)
    return "the same data"


def close_data(ours, peer):
    np.testing.assert_allclose(np.column_stack(ours), np.column_stack(peer))
    return "the same data"


def read_banknotes():
    frame = pd.read_excel(DATA / "banknotes.xlsx")
    return frame.drop(columns="Status"), frame["Status"]


def read_vertebrates():
    frame = pd.read_csv(DATA / "vertebrate.csv", index_col="Name")
    return frame.drop(columns="Class"), frame["Class"]


def read_mnist(rows):
    with np.load(DATA / "mnist.npz") as archive:
        return archive["images"][rows].astype(float), archive["labels"][rows]


def draw_islands(n_points):
    random = np.random.RandomState(50)
    land = [
        random.multivariate_normal(centre, 3.5 * np.eye(2), n_points // 6)
        for centre in [(6, 14), (10, 6), (14, 14)]
    ]
    sea = random.uniform(0, 20, (n_points // 2, 2))
    return np.vstack([*land, sea]), np.repeat([1, 0], n_points // 2)


def cases():
    for load, size, peer_name, peer in [
        (ce.load_banknotes, "200 rows", "`read_excel`", read_banknotes),
        (ce.load_vertebrates, "15 rows", "`read_csv`", read_vertebrates),
    ]:
        ours = partial(load, return_X_y=True)
        yield Case(f"`{load.__name__}`", size, peer_name, ours, peer, agree=same_data)
    for subset, n_images in [("test", 10_000), ("all", 70_000)]:
        yield Case(
            "`load_mnist`",
            f"{n_images:,} images",
            "`numpy.load`",
            partial(ce.load_mnist, subset=subset, return_X_y=True),
            partial(read_mnist, slice(-n_images, None)),
            agree=same_data,
        )
    for n_points in (1500, 15_000):
        yield Case(
            "`make_islands`",
            f"{n_points:,} points",
            "`multivariate_normal`",
            partial(ce.make_islands, n_points),
            partial(draw_islands, n_points),
            agree=close_data,
        )
