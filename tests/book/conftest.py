import os
import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

FLAGS = "--disable-quic --no-first-run --disable-background-networking --disable-component-update"
LOCAL = re.compile(r"file:|data:|blob:|http://127\.0\.0\.1:")


def need(found, what):
    """Skip on a machine without something, but never in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(what)
    return found


@pytest.fixture(scope="session")
def site():
    html = Path(__file__).parents[2] / "book" / "_build" / "html"
    need((html / "searchindex.js").exists(), "the book is not built: run `make book`")
    return html


@pytest.fixture(scope="module")
def browser():
    paths = filter(None, map(shutil.which, ["chromium", "google-chrome", "chromium-browser"]))
    path = need(next(paths, None), "Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=[*FLAGS.split(), "--disable-sync"]
        )


@pytest.fixture(scope="session")
def address(site):
    """Serve the built book from this machine, as a web server would."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def visit(browser, site):
    """Open pages, from disk unless they have an address. Nothing may go wrong or leave the site."""
    contexts, problems = [], []

    def open_page(name, phone=False, **options):
        size = {"width": 390, "height": 844} if phone else {"width": 1280, "height": 720}
        contexts.append(browser.new_context(viewport=size, has_touch=phone, **options))
        tab = contexts[-1].new_page()
        tab.on("console", lambda note: note.type == "error" and problems.append(note.text))
        tab.on("pageerror", lambda error: problems.append(str(error)))
        tab.on("request", lambda asked: LOCAL.match(asked.url) or problems.append(asked.url))
        tab.goto(name if "://" in name else f"{site.as_uri()}/{name}")
        tab.evaluate("document.fonts.ready")
        return tab

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def practice(site, address):
    need((site / "_static/practice").exists(), "the page has no Python: run `make site`")
    return address
