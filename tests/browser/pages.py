"""The built pages, and what we ask of any page in a browser."""

import os
import re
import shutil
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

SITE = Path(__file__).parents[2] / "docs" / "_build" / "html"
PAGES = sorted(
    path.relative_to(SITE).as_posix()
    for path in SITE.rglob("*.html")
    if "_static" not in path.parts
)
OUTSIDE = re.compile(r"^(?!http://127\.0\.0\.1:|file:|data:|blob:)")
# Preloading asks for the theme's imported style sheets at the wrong address.
AXE = {"resultTypes": ["violations"], "preload": False}
PHONE = {"width": 375, "height": 700}


def launch(playwright):
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser"]
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Chromium, or give its path in the CHROMIUM variable."
    return playwright.chromium.launch(executable_path=path)


class Visit:
    def __init__(self, context, address):
        self.problems = []
        self.page = page = context.new_page()
        context.route(OUTSIDE, self._refuse)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._note_errors)  # A missing file is one of these.
        page.goto(address)

    def _refuse(self, route):
        self.problems.append(f"Request to {route.request.url}")
        route.abort()

    def _note_errors(self, message):
        if message.type == "error":
            self.problems.append(f"{message.text} {message.location['url']}")


def violations(page):
    """List what axe finds, in the light theme and then in the dark one."""
    found = []
    page.add_style_tag(content="* { transition: none !important }")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        page.wait_for_function(
            "s => (document.documentElement.dataset.theme ?? s) === s", arg=scheme
        )
        for rule in Axe().run(page, options=AXE).response["violations"]:
            found += [(scheme, rule["id"], n["html"][:150]) for n in rule["nodes"][:3]]
    return found


def sideways_scroll(page):
    """Measure how many pixels too wide the page is for a phone."""
    page.set_viewport_size(PHONE)
    return page.evaluate("document.documentElement.scrollWidth") - PHONE["width"]


def unrendered_formulas(page):
    """Wait for MathJax, and list the formulas that it did not set."""
    if page.locator(".math").count():
        page.wait_for_function("window.MathJax?.startup?.promise")
        page.evaluate("MathJax.startup.promise.then(() => true)")
    # MathJax sets an unknown command in red, without calling it an error.
    broken = "mjx-merror, [data-mjx-error], [mathcolor=red]"
    return page.locator(
        f".math:not(:has(mjx-container)), .math:has({broken})"
    ).all_text_contents()
