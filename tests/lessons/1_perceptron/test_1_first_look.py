import numpy as np
import pytest


def test_the_flat_picture_and_its_line_match_the_reference(page):
    shares = page.camera.explained_variance_ratio_
    assert shares == pytest.approx([0.4427, 0.1897], abs=0.002)
    assert page.model.score(page.flat, page.y) == pytest.approx(0.9561, abs=0.002)
    assert str(shares.round(4)) in page.printed
    assert f"correct side: {page.model.score(page.flat, page.y):.4f}" in page.printed


def test_the_tables_are_shown(page):
    for text in ["(569, 30)", "[5.1 3.5 1.4 0.2]", "(150, 4) (150,)", "ndarray"]:
        assert text in page.printed


def test_the_prose_matches_the_results(page):
    flat, y, names = page.flat, page.y, list(page.cancer.target_names)
    scores = page.model.decision_function(flat)
    wrong = page.model.predict(flat) != y
    across, up = page.model.coef_[0]
    setosa, versicolor, virginica = np.split(page.petals, 3)
    with page.claims(given="0 1 2 3 60 200 1936") as claims:
        claims.says("{} rows and {} columns", *page.X.shape)
        claims.says("we have {} features", page.X.shape[1])
        claims.says("{} means malignant", names.index("malignant"))
        claims.says("this first tumour was {}", names[y[0]])
        claims.says("about {:.0%} of the", page.camera.explained_variance_ratio_.sum())
        claims.holds(
            "benign ones crowd together on the left",
            flat[y == 1, 0].mean() < 0 < flat[y == 0, 0].mean()
            and flat[y == 1, 0].std() < flat[y == 0, 0].std(),
        )
        claims.holds("A steep straight line", -across > abs(up))
        claims.holds("lie close to the line", np.median(abs(scores[wrong])) < 2)
        claims.says("about {:.0%} of the tumours", 1 - wrong.mean())
        claims.says("{} samples and {} features", *page.iris.data.shape)
        claims.holds("Setosa sits alone", (setosa.max(0) < versicolor.min(0)).all())
        claims.holds("overlap slightly", (virginica.min(0) < versicolor.max(0)).all())
        claims.says("The petal is {} cm long", page.petal_length)
