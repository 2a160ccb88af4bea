"""Exercises in the page, under Pyodide. They need `make site`."""

import json
import re
from pathlib import Path

import pytest
from answers import ANSWERS
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from running import CHAPTERS, SOLUTIONS

pytestmark = pytest.mark.slow
START = "notebooks/00_start_here.html"


def exercise(page, name):
    section = page.locator(
        "section[id^=exercise]", has=page.get_by_role("heading", name=f"Exercise {name}:")
    )
    section.scroll_into_view_if_needed()
    return section


def type_answer(page, name, code):
    (section := exercise(page, name)).get_by_role("textbox").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)
    return section


def submit(page, name, code):
    section = type_answer(page, name, code)
    page.keyboard.press("Shift+Enter")
    expect(section.get_by_role("button", name="Check")).to_be_visible(timeout=180_000)
    return section.locator(".verdict").inner_text()


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_every_solution_passes_and_a_mistake_is_named(visit, practice, path):
    page = visit(f"{practice}notebooks/{path.stem}.html")
    names = [name for name in SOLUTIONS if int(name.split(".")[0]) == int(path.stem[:2])]
    for name in names:
        old, new, message = ANSWERS[name][1]
        wrong = submit(page, name, SOLUTIONS[name].replace(old, new))
        assert "not yet right" in wrong and message in wrong
        assert f"{name}: correct" in submit(page, name, SOLUTIONS[name])
    expect(page.locator("#progress summary")).to_contain_text(f"{len(names)} of {len(SOLUTIONS)}")


def test_prints_errors_and_an_endless_loop(visit, practice):
    page, head = visit(practice + START), "def orientation_gap(first, second):\n"
    section = exercise(page, "0.2")
    expect(section.get_by_role("textbox")).to_contain_text("NotImplementedError")
    assert not page.workers  # Python is not loaded until it is needed.
    for code, message in {
        f"{head}    raise NotImplementedError": "not attempted yet",
        f"{head}    return (first": "SyntaxError in line 2",
        f"\n{head}    return frist": 'NameError in line 3, "return frist"',
        "import scipy": "only NumPy",
        "def gap(): pass": "must be called orientation_gap",
        f"{head}    raise SystemExit": "SystemExit in line 2",
        f"{head}    print('<img src=x>')\n    return '<b>x</b>'": "<b>x</b>",
    }.items():
        assert message in submit(page, "0.2", code)
    expect(section.locator(".printed")).to_have_text("<img src=x>")

    type_answer(page, "0.2", f"{head}    while True: print('round')")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(section.locator(".printed")).to_contain_text("and more")
    page.keyboard.press("Enter")
    expect(section.locator(".verdict")).to_contain_text("stopped")
    assert "correct" in submit(page, "0.2", SOLUTIONS["0.2"])
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        faults = Axe().run(page).response["violations"]
        assert not [f["id"] for f in faults if f["impact"] in ("serious", "critical")]


def test_answers_survive_a_reload_and_a_second_tab_and_can_be_downloaded(visit, practice):
    page = visit(practice + START)
    other = page.context.new_page()
    other.goto(practice + START)
    expect(exercise(other, "0.2").get_by_role("textbox")).to_be_visible()
    type_answer(page, "0.2", mine := "def orientation_gap(a, b):\n    return 'é </script>'")
    expect(exercise(other, "0.2").get_by_role("textbox")).to_contain_text("é </script>")
    other.close()
    page.reload()
    with page.expect_download() as download:  # Before any editor has been opened.
        page.get_by_role("button", name="with your answers").dispatch_event("click")
    cells = json.loads(Path(download.value.path()).read_bytes())["cells"]
    first, second = (
        c["source"] for c in cells if re.match("def (firing|orient)", "".join(c["source"]))
    )
    assert second == mine and first.endswith("raise NotImplementedError")
    expect(exercise(page, "0.2").get_by_role("textbox")).to_contain_text("é </script>")


def test_from_disk_an_exercise_is_shown_as_it_is_in_the_notebook(visit):
    section = exercise(visit(START), "0.1")
    expect(section.locator(".tag_check")).to_be_visible()
    assert not section.get_by_role("textbox").count()
