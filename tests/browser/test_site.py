"""Every page of the built site, and the things that a reader does on it."""

import functools
import re
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import (
    PAGES,
    SITE,
    sideways_scroll,
    unrendered_formulas,
    violations,
)

each_page = pytest.mark.parametrize("name", PAGES)
LESSON = "course/2_geometry/2_confidence.html"


@functools.cache
def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(params=["http", "file"])
def root(request, site):
    return site if request.param == "http" else SITE.as_uri()


@each_page
def test_a_page_is_whole_accessible_and_fits_a_phone(visit, site, name):
    page = visit(f"{site}/{name}")
    page.evaluate(
        "document.querySelectorAll('article details').forEach(d => d.open = true)"
    )
    assert not unrendered_formulas(page)
    broken = "[...document.images].filter(i => !i.naturalWidth).map(i => i.src)"
    assert not page.evaluate(broken)
    assert not violations(page)
    assert sideways_scroll(page) <= 0


@each_page
def test_internal_links_lead_somewhere(name):
    path = SITE / name
    for link in parse(path).select("a[href]"):
        address = urlsplit(link["href"])
        if not address.scheme:
            target = (path.parent / unquote(address.path)) if address.path else path
            assert target.is_file(), link
            if address.fragment:
                assert unquote(address.fragment) in ids(target.resolve()), link


@functools.cache
def ids(path):
    return {element["id"] for element in parse(path).select("[id]")}


@each_page
def test_figures_say_what_they_show_and_no_markup_leaks(name):
    soup = parse(SITE / name)
    for image in soup.select("article img:not(.sphx-glr-thumbcontainer img)"):
        assert len(image.get("alt", "").split()) >= 10, image
    prose = " ".join(
        text
        for text in soup.select_one("main").find_all(string=True)
        if not text.find_parent(["code", "pre", "script", "style"])
        and not text.find_parent(class_=["math", "sig"])
    )
    assert not re.findall(r".{0,30}(?:``|:\w+:`|\S\*\*|\$\w|\\[a-z]{3}).{0,30}", prose)


def test_no_figure_is_cut_off_at_its_edge():
    def touches_edge(path):
        with Image.open(path) as image:
            is_ink = np.asarray(image.convert("L")) < 200
        return is_ink[[0, -1]].any() or is_ink[:, [0, -1]].any()

    figures = [p for p in SITE.glob("_images/*.png") if "thumb" not in p.name]
    assert figures
    assert not [path.name for path in figures if touches_edge(path)]


def test_a_quiz_option_explains_itself_by_keyboard(visit, root):
    quiz = visit(f"{root}/{LESSON}").locator(".ce-quiz").first
    for kind, verdict in [(".ce-wrong", "Not so."), (".ce-right", "Right.")]:
        option = quiz.locator(kind).first
        expect(option.get_by_text(verdict, exact=True)).to_be_hidden()
        option.locator("summary").press("Enter")
        expect(option.get_by_text(verdict, exact=True)).to_be_visible()


def test_a_solution_and_its_output_stay_folded_until_opened(visit, root):
    page = visit(f"{root}/{LESSON}")
    exercise = page.locator(".ce-exercise").first
    expect(exercise.locator("pre").first).to_contain_text("...")
    expect(exercise.get_by_text(": correct.")).to_be_hidden()
    exercise.get_by_text("Show a solution").click()
    expect(exercise.get_by_text(": correct.")).to_be_visible()
    assert not unrendered_formulas(page)


def test_search_finds_a_glossary_term(visit, root):
    page = visit(f"{root}/search.html")
    box = page.locator("main input[type=search]")
    box.fill("specificity")
    box.press("Enter")
    page.locator("ul.search a[href*='glossary.html']").first.click()
    expect(page.locator("#term-specificity")).to_be_visible()


@pytest.mark.parametrize("kind", ["student", "solution"])
def test_the_archives_hold_a_notebook_for_every_page(kind):
    pages = [p for p in PAGES if p.startswith("course/") and "index" not in p]
    with ZipFile(SITE / f"{kind}-notebooks.zip") as archive:
        assert sorted(archive.namelist()) == [
            f"{kind}-notebooks/{page[len('course/') : -len('html')]}ipynb"
            for page in pages
        ]
