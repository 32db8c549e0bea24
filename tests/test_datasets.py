import hashlib
import re
from importlib.resources import files

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import classify_edu as ce

DATA = files("classify_edu_data")


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def test_the_readme_has_the_checksum_of_every_data_file():
    readme = (DATA / "README.md").read_text(encoding="utf-8")
    listed = {name: sum_ for sum_, name in re.findall(r"([0-9a-f]{64})  (\S+)", readme)}
    shipped = [f for f in DATA.iterdir() if f.name.endswith((".csv", ".npz", ".xlsx"))]
    assert listed == {file.name: sha256(file.read_bytes()) for file in shipped}


def test_the_banknotes_have_the_published_means():
    notes = ce.load_banknotes()
    assert notes.feature_names == [
        "Length",
        "Left",
        "Right",
        "Bottom",
        "Top",
        "Diagonal",
    ]
    assert notes.target.tolist() == ["genuine"] * 100 + ["counterfeit"] * 100
    assert notes.target_names == ["counterfeit", "genuine"]
    means = [
        [214.823, 130.300, 130.193, 10.530, 11.133, 139.450],
        [214.969, 129.943, 129.720, 8.305, 10.168, 141.517],
    ]
    np.testing.assert_allclose(notes.data.groupby(notes.target).mean(), means)


def test_the_banknotes_keep_their_quirks():
    X, y = ce.load_banknotes(return_X_y=True)
    wrong = LinearDiscriminantAnalysis().fit(X, y).predict(X) != y
    assert np.flatnonzero(wrong).tolist() == [69]
    assert X["Diagonal"][:100].nsmallest(2).tolist() == [139.6, 140.6]
    assert X.duplicated(["Top", "Bottom"]).sum() == 20
    assert X.assign(y=y).duplicated(["Top", "Bottom", "y"]).sum() == 20


@pytest.mark.parametrize(
    ("load", "credit"), [(ce.load_banknotes, "Flury"), (ce.load_vertebrates, "Tan")]
)
def test_a_table_comes_with_its_credit_and_can_be_changed_safely(load, credit):
    bunch = load()
    assert credit in bunch.DESCR
    assert "MNIST" not in bunch.DESCR
    bunch.data.iloc[0, 0] = -5
    assert bunch.frame[bunch.feature_names].equals(load(return_X_y=True)[0])


def test_only_mammals_are_warm_blooded_and_give_birth_until_the_platypus():
    X, y = ce.load_vertebrates(return_X_y=True)
    counts = {"mammals": 5, "reptiles": 3, "fishes": 3, "amphibians": 2, "birds": 2}
    assert y.value_counts().to_dict() == counts
    assert ((X["Warm-blooded"] & X["Gives Birth"]) == (y == "mammals")).all()
    X_test, y_test = ce.load_vertebrates(subset="test", return_X_y=True)
    assert list(X_test) == list(X)
    assert list(y_test.index) == ["gila monster", "platypus", "owl", "dolphin"]
    assert list(y_test) == ["reptiles", "mammals", "birds", "mammals"]


def test_mnist_is_the_original_in_its_original_order():
    mnist = ce.load_mnist()
    assert (mnist.data.dtype, mnist.target.dtype) == (np.float64, np.int64)
    assert mnist.images.shape == (70_000, 28, 28)
    assert np.shares_memory(mnist.images, mnist.data)
    assert "LeCun" in mnist.DESCR
    assert sha256(mnist.data.astype(np.uint8)) == (
        "5b92582eb909c82a9bfefcd44acbe9233be3eb5b419a44cf211022ad2bf4bf96"
    )
    assert sha256(mnist.target.astype(np.uint8)) == (
        "671ff9d70b4811116d55c3dd479efa7a981e2e62753ef7a6d5c15fea81e63d27"
    )


def idx_md5(array):
    """Return the MD5 sum of the IDX file that would hold these bytes."""
    header = np.array([0x800 + array.ndim, *array.shape], ">u4").tobytes()
    return hashlib.md5(header + array.astype(np.uint8).tobytes()).hexdigest()


def test_the_mnist_training_part_has_the_published_sums():
    train = ce.load_mnist(subset="train")
    assert idx_md5(train.images) == "6bbc9ace898e44ae57da46a324031adb"
    assert idx_md5(train.target) == "a25bea736e30d166cdddb491f175f624"
    assert train.target[:5].tolist() == [5, 0, 4, 1, 9]
    counts = [5923, 6742, 5958, 6131, 5842, 5421, 5918, 6265, 5851, 5949]
    assert np.bincount(train.target).tolist() == counts
    pixels = train.data.ravel()
    mean, mean_square = pixels.mean() / 255, pixels @ pixels / len(pixels) / 255**2
    assert mean == pytest.approx(0.13066, abs=1e-5)
    assert (mean_square - mean**2) ** 0.5 == pytest.approx(0.30811, abs=1e-5)


def test_the_mnist_test_part_has_the_published_sums():
    X, y = ce.load_mnist(subset="test", return_X_y=True)
    assert idx_md5(X.reshape(-1, 28, 28)) == "2646ac647ad5339dbf082846283269ea"
    assert idx_md5(y) == "27ae3e4e09519cfbb04c329615203637"
    counts = [980, 1135, 1032, 1010, 982, 892, 958, 1028, 974, 1009]
    assert np.bincount(y).tolist() == counts


@pytest.mark.parametrize("load", [ce.load_mnist, ce.load_vertebrates])
def test_a_misspelt_subset_gets_a_suggestion(load):
    with pytest.raises(ValueError, match="Did you mean 'train'"):
        load(subset="training")


def test_the_default_islands_are_the_points_of_the_lesson():
    X, y = ce.make_islands()
    points = [
        (3.0808485, 13.94204621),
        (1.76466494, 3.7452046),
        (7.45080691, 0.31260003),
    ]
    np.testing.assert_allclose(X[[0, 750, 1499]], points, atol=1e-6)
    assert y.tolist() == [1] * 750 + [0] * 750


def test_the_islands_have_the_documented_centres_and_spread():
    X, y = ce.make_islands(60_000, random_state=1)
    islands = X[y == 1].reshape(3, -1, 2)
    np.testing.assert_allclose(islands.mean(1), [(6, 14), (10, 6), (14, 14)], atol=0.06)
    np.testing.assert_allclose(islands.var(1), 3.5, atol=0.15)
    assert (X[y == 0].min(), X[y == 0].max()) == pytest.approx((0, 20), abs=0.01)


@pytest.mark.parametrize("n_samples", [6, 7, 100, 1001])
def test_any_number_of_island_points_is_met_exactly(n_samples):
    X, y = ce.make_islands(n_samples)
    assert X.shape == (n_samples, 2)
    assert y.sum() == n_samples // 2


@pytest.mark.parametrize("n_samples", [5, -1, 100.0, "100"])
def test_an_impossible_number_of_island_points_is_refused(n_samples):
    with pytest.raises(ValueError, match="6 or more"):
        ce.make_islands(n_samples)
