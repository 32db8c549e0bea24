"""Move each explorer, and compare what it shows with scikit-learn."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron
from sklearn.model_selection import StratifiedKFold, cross_validate
from sklearn.neighbors import KNeighborsClassifier

import classify_edu as ce
from tests.browser.pages import PAGES, PHONE, SITE, sideways_scroll, violations

IRIS_X, IRIS_Y = (part[:100] for part in load_iris(return_X_y=True))
PETALS, SEPALS = IRIS_X[:, 2:], IRIS_X[:, :2]
ISLANDS = ce.make_islands(200)
TRUTH = np.arange(60_000) % 10 == 0
SCORES = np.random.default_rng(0).normal(size=60_000) + 2 * TRUTH - 1
MAKERS = {
    "perceptron": lambda **k: ce.explore_perceptron(
        ce.ScratchPerceptron(), PETALS, IRIS_Y, **k
    ),
    "weights": lambda **k: ce.explore_weights(SEPALS, IRIS_Y, **k),
    "boundary": lambda **k: ce.explore_boundary(
        KNeighborsClassifier(),
        *ISLANDS,
        param_name="n_neighbors",
        param_range=[1, 5, 9],
        **k,
    ),
    "threshold": lambda **k: ce.explore_threshold(TRUTH, SCORES, **k),
}
each_kind = pytest.mark.parametrize("kind", MAKERS)


@pytest.fixture
def show(visit, tmp_path):
    def save_and_open(kind, class_names=None, **options):
        explorer = MAKERS[kind](class_names=class_names)
        return visit(explorer.save(tmp_path / "explorer.html").as_uri(), **options)

    return save_and_open


def text(page, name):
    return page.locator(f"[data-value='{name}']").inner_text()


def value(page, name):
    words = text(page, name).replace("−", "-").replace(",", "").replace("°", "")
    return float(words.split()[0])


def drag(page, start, end):
    box = page.locator("[data-drag]").bounding_box()
    for press, (x, y) in [(page.mouse.down, start), (page.mouse.up, end)]:
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        press()


def test_the_perceptron_steps_as_scikit_learns_does(show):
    page = show("perceptron")
    peer, n_updates = Perceptron(), 0
    for row in np.tile(np.arange(100), 4):
        sign = 2 * IRIS_Y[row] - 1
        if not n_updates or sign * peer.decision_function(PETALS[[row]]) <= 0:
            peer.partial_fit(PETALS[[row]], IRIS_Y[[row]], classes=[0, 1])
            n_updates += 1
            page.get_by_role("button", name="Next").click()
            assert value(page, "Rows wrong") == (peer.predict(PETALS) != IRIS_Y).sum()
            assert value(page, "Intercept") == peer.intercept_[0]
            expect(page.locator(".ce-story")).to_contain_text(f"Row {row} ")
    assert text(page, "update") == f"{n_updates} of {n_updates}"
    page.get_by_role("button", name="Back").click()
    page.get_by_role("button", name="Play").click()
    expect(page.locator("[data-value='Rows wrong']")).to_have_text("0 of 100")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_dragging_the_weights_gives_scikit_learns_accuracy_and_log_loss(show):
    page = show("weights")
    for place, quadrant in [((0.8, 0.7), 3), ((0.45, 0.3), 1)]:
        drag(page, (0.5, 0.5), place)
        angle = np.radians(value(page, "direction"))
        assert angle // (np.pi / 2) == quadrant
        weights = value(page, "length") * np.array([np.cos(angle), np.sin(angle)])
        chances = 1 / (1 + np.exp(-(SEPALS - SEPALS.mean(axis=0)) @ weights))
        assert text(page, "Accuracy") == f"{np.mean((chances > 0.5) == IRIS_Y):.3f}"
        assert text(page, "Log loss") == f"{metrics.log_loss(IRIS_Y, chances):.3f}"
    accuracy, loss = text(page, "Accuracy"), text(page, "Log loss")
    page.get_by_role("slider", name="Length").press("End")
    assert text(page, "Accuracy") == accuracy
    assert text(page, "Log loss") != loss


def test_sliding_k_gives_scikit_learns_scores_and_new_regions(show):
    page = show("boundary")
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    pictures = set()
    for k in (1, 5, 9):
        peer = KNeighborsClassifier(k)
        scores = cross_validate(peer, *ISLANDS, cv=folds, return_train_score=True)
        assert value(page, "value") == k
        assert text(page, "Training accuracy") == f"{scores['train_score'].mean():.3f}"
        assert text(page, "Validation accuracy") == f"{scores['test_score'].mean():.3f}"
        n_wrong = (peer.fit(*ISLANDS).predict(ISLANDS[0]) != ISLANDS[1]).sum()
        rings = page.locator("path[data-frames*=pieces][fill=none]").get_attribute("d")
        assert value(page, "Rows ringed") == rings.count("M") == n_wrong
        pictures.add(page.locator("image").get_attribute("href"))
        page.get_by_role("slider").press("ArrowRight")
    assert len(pictures) == 3


def test_dragging_the_threshold_gives_scikit_learns_counts(show):
    page = show("threshold")
    seen = []
    for x in (0.3, 0.55, 0.8):
        drag(page, (0.5, 0.5), (x, 0.5))
        seen.append(value(page, "threshold"))
        flagged = seen[-1] <= SCORES
        counts = [value(page, cell) for cell in ("TN", "FP", "FN", "TP")]
        assert counts == metrics.confusion_matrix(TRUTH, flagged).ravel().tolist()
        assert (
            text(page, "Precision") == f"{metrics.precision_score(TRUTH, flagged):.3f}"
        )
        assert text(page, "Recall") == f"{metrics.recall_score(TRUTH, flagged):.3f}"
    assert seen[0] < seen[1] < seen[2]


def test_a_finger_moves_the_slider_and_the_plot(show):
    page = show("threshold", has_touch=True, viewport=PHONE)
    page.get_by_role("slider").tap(position={"x": 15, "y": 15})
    assert value(page, "threshold") < -2
    page.locator("[data-drag]").tap(position={"x": 270, "y": 80})
    assert value(page, "threshold") > 2


@each_kind
def test_a_saved_explorer_is_accessible_and_keeps_labels_as_text(show, kind):
    names = ["</script><b>it's", "<img src=x> $1 & $2 " + "long" * 15]
    page = show(kind, class_names=names)
    page.get_by_role("slider").first.press("End")
    for name in names:
        expect(page.locator(".ce-legend").first).to_contain_text(name)
    assert page.locator("img, .ce-legend b").count() == 0
    assert not violations(page)
    assert sideways_scroll(page) <= 0


@each_kind
def test_the_first_frame_shows_with_scripts_off(show, kind):
    still, live = show(kind, java_script_enabled=False), show(kind)
    expect(still.locator("svg[role=img]").first).to_be_visible()
    expect(still.get_by_text("needs JavaScript")).to_be_visible()
    live.get_by_role("slider").first.press("ArrowRight")
    assert live.locator("dl").inner_text() != still.locator("dl").inner_text()
    live.get_by_role("slider").first.press("ArrowLeft")
    assert (
        live.locator("ce-explorer").inner_html()
        == still.locator("ce-explorer").inner_html()
    )


def test_explorers_on_one_page_are_independent(visit, tmp_path):
    path = tmp_path / "two.html"
    path.write_text(
        "<meta charset=utf-8>" + 2 * MAKERS["weights"]()._repr_html_(), "utf-8"
    )
    first, second = visit(path.as_uri()).locator("ce-explorer").all()
    before = first.inner_html()
    second.get_by_role("slider").first.press("End")
    assert first.inner_html() == before != second.inner_html()


@pytest.mark.parametrize(
    "name", [name for name in PAGES if b"<ce-explorer" in (SITE / name).read_bytes()]
)
def test_the_explorers_of_the_site_are_light_and_move_from_a_stick(visit, name):
    for explorer in visit((SITE / name).as_uri()).locator("ce-explorer").all():
        assert (
            len(explorer.inner_html().encode()) <= 290_000
        )  # Script and style: 10 KB.
        before = explorer.locator("dl").inner_text()
        explorer.get_by_role("slider").first.press("End")
        assert explorer.locator("dl").inner_text() != before
