import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.pages import SITE, Visit, launch


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def site():
    """The address of the built site, served on loopback."""
    handler = functools.partial(QuietHandler, directory=SITE)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """Open a page. The test fails if it has a script error or reaches outside."""
    visits = []

    def open_page(address, **options):
        visits.append(Visit(browser.new_context(**options), address))
        return visits[-1].page

    yield open_page
    for each in visits:
        each.page.context.close()
    assert not [problem for each in visits for problem in each.problems]
