"""How much the built book's pages load, and how quickly their controls answer, in Chromium."""

import shutil
import statistics
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import nbformat
from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import Rows
from otica_lib.teaching.editions import sources

# Works every control, and waits until the new pictures are decoded and laid out.
MOVES = """async () => {
  const times = [];
  const time = async (figure, move) => {
    const start = performance.now();
    move();
    await new Promise(done => setTimeout(done));
    await Promise.all([...figure.querySelectorAll(".otica-panels img")].map(i => i.decode()));
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  };
  for (const figure of document.querySelectorAll("figure:has([type=range], [data-pad])")) {
    figure.scrollIntoView();
    await new Promise(done => setTimeout(done, 500));  // As a reader nears it, its frames load.
    for (const input of figure.querySelectorAll("[type=range]")) {
      for (let position = 0; position <= input.max; position++) {
        input.value = position;
        await time(figure, () => input.dispatchEvent(new Event("input", {bubbles: true})));
      }
    }
    for (const pad of figure.querySelectorAll("[data-pad]")) {
      const key = () => pad.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
      for (let move = 0; move < 20; move++) await time(figure, key);
    }
  }
  return times;
}"""
LOADED = "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"
SITE = Path("book/_build/html").resolve()


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *values: object) -> None:
        pass


def time_pages() -> Rows:
    rows: Rows = {}
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(SITE)))
    Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for file in sorted(SITE.glob("notebooks/*.html")):
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            address = f"http://127.0.0.1:{server.server_port}/notebooks/{file.name}"
            page.goto(address, wait_until="networkidle")
            first, times = page.evaluate(LOADED), page.evaluate(MOVES)
            rows[file.stem] = {
                "kB before scrolling": round(first / 1000),
                "kB in all": round(page.evaluate(LOADED) / 1000),
                "move, median ms": round(statistics.median(times)),
                "move, worst ms": round(max(times)),
            }
            rows[file.stem] |= _time_checks(page, file.with_suffix(".ipynb").name)
            page.close()
        server.shutdown()
    return rows


def _time_checks(page: Page, chapter: str) -> dict[str, object]:
    """Check each worked solution in turn. The first one waits for Python to start."""
    cells = nbformat.read(sources() / "solutions" / chapter, 4).cells
    answers = [
        c.source
        for c in cells
        if c.cell_type == "code" and "solution" in c.metadata.get("tags", [])
    ]
    seconds = []
    for section, answer in zip(
        page.locator("section[id^=exercise]:has(.tag_exercise pre)").all(), answers, strict=True
    ):
        section.scroll_into_view_if_needed()
        section.get_by_role("textbox").fill(answer)
        start = time.perf_counter()
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(
            "s => s.querySelector('[data-status=correct]')",
            arg=section.element_handle(),
            timeout=120_000,
        )
        seconds.append(time.perf_counter() - start)
    return {
        "first check, s": seconds[0],
        "later checks, s": ", ".join(f"{s:.2f}" for s in seconds[1:]),
    }
