"""What a reader can do on a page."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
CHAPTER_5 = "notebooks/05_overcomplete_tica.html"
each_screen = pytest.mark.parametrize("phone", [False, True], ids=["projector", "phone"])


def training(page):
    figure = page.locator(".otica-figure:has([data-pace])").first
    figure.scroll_into_view_if_needed()
    return figure, figure.locator("input"), figure.locator("img").first


def test_play_takes_its_time_rests_at_the_end_and_stops(visit):
    page = visit(CHAPTER_5)
    figure, slider, _ = training(page)
    slider.press("Home")
    page.wait_for_function("document.querySelector('img[src^=data]')")
    page.clock.install()
    page.clock.pause_at(2e9)
    button = figure.locator("[data-pace]")
    button.click()
    for wait, position, label in ((1900, 2, "Stop"), (6000, 8, "Stop"), (9000, 8, "Play")):
        page.clock.run_for(wait)
        expect(slider).to_have_value(str(position))
        expect(button).to_have_text(label)
    button.click()
    button.click()
    page.clock.run_for(5000)
    expect(slider).to_have_value("0")


def test_after_back_the_thumb_and_the_picture_agree(visit):
    page = visit(CHAPTER_5)
    figure, slider, picture = training(page)
    slider.press("End")
    page.get_by_role("link", name="Chapter 6", exact=True).click()
    page.go_back()
    figure.scroll_into_view_if_needed()
    page.wait_for_function("document.querySelector('figure:has([data-pace]) img[src^=data]')")
    shown = picture.get_attribute("src"), figure.locator("output").inner_text()
    slider.dispatch_event("input")
    assert (picture.get_attribute("src"), figure.locator("output").inner_text()) == shown


@each_screen
@pytest.mark.parametrize("kind", ["[data-pace]", "otica-scene"])
def test_a_figure_is_saved_whole_and_as_it_stands(visit, phone, kind):
    page, saved = visit(CHAPTER_5, phone), []
    figure = page.locator(f".otica-figure:has({kind})").first
    for key in ("Home", "ArrowRight"):
        figure.locator("input[type=range], [data-pad]").press(key)
        with page.expect_download() as download:
            figure.get_by_role("button", name="Save figure").click()
        saved.append(np.asarray(Image.open(download.value.path()).convert("L"), float))
    height, width = saved[0].shape
    assert width > max(1600, height) and (saved[0] != saved[1]).any()
    assert min(part.std() for part in np.array_split(saved[0], 4, axis=1)) > 15


@each_screen
def test_the_explorer_follows_the_pointer_the_keys_and_the_view(visit, phone):
    page = visit("book/index.html", phone)
    sheet, words = page.locator("[data-pad]"), page.locator("otica-scene output")
    box = sheet.bounding_box()
    place = {"x": box["width"] * 19.5 / 20, "y": box["height"] * 2.5 / 10}
    (sheet.tap if phone else sheet.hover)(position=place)
    expect(words).to_contain_text("Row 2, column 19:")
    curve = page.locator("polyline").first.get_attribute("points")
    sheet.press("ArrowRight")
    sheet.press("ArrowUp")
    expect(words).to_contain_text("Row 1, column 0:")
    assert page.locator("polyline").first.get_attribute("points") != curve
    looks = set()
    for view in ("fields", "orientation", "frequency", "position", "phase"):
        page.get_by_role("radio", name=view).check()
        looks.add(sheet.screenshot())
    assert len(looks) == 5


@pytest.mark.parametrize("name", ["02_ica", "04_quasi_orthogonality"])
def test_a_vector_can_be_dragged(visit, name):
    page = visit(f"notebooks/{name}.html")
    plane = page.get_by_role("slider", name="angle of the vector")
    plane.locator("circle").hover()
    page.mouse.down()
    x, y = plane.locator("g").first.evaluate("g => [g.getScreenCTM().e, g.getScreenCTM().f]")
    page.mouse.move(x - 50, y - 50, steps=4)
    page.mouse.up()
    page.mouse.move(x, y - 50)
    expect(plane).to_have_attribute("aria-valuenow", "135")
    plane.press("ArrowRight")
    expect(page.locator("otica-scene output")).to_contain_text("136°")


@pytest.mark.parametrize(("choice", "verdict"), [("0°", "is right"), ("90°", "answer is A")])
def test_a_prediction_is_explained_once_it_is_made(visit, choice, verdict):
    form = visit(CHAPTER_5).locator(".predict").first
    form.get_by_role("button", name="Commit").click()  # With nothing chosen.
    expect(form.locator("details p")).to_be_hidden()
    form.get_by_text(f". {choice}").click()
    form.get_by_role("button", name="Commit").click()
    expect(form.locator("output")).to_contain_text(verdict)
    expect(form.locator("details p")).to_be_visible()
    expect(form.locator(".right")).to_have_text("A. 0°")


@each_screen
def test_each_search_result_lands_on_its_passage(visit, phone):
    page = visit("book/index.html", phone)
    page.keyboard.press("Control+k")
    page.keyboard.type("whitening")
    page.keyboard.press("Enter")
    results = page.locator("#search-results li")
    expect(results.nth(20)).to_be_visible()
    assert any("Rotating data" in text for text in results.all_inner_texts()[:3])
    assert "import " not in page.locator("#search-results").inner_text()
    for number in (0, 1, 2, 8, 14, 20):
        results.nth(number).locator("a").click()
        expect(page.locator(":target mark").first).to_be_in_viewport()
        page.go_back()
    page.locator("#query").fill("<img src=x> ((")
    expect(page.locator("#search-count")).to_contain_text("No passage")


def test_the_menu_on_a_phone_and_the_choice_of_colours(visit):
    page = visit("book/index.html", phone=True)
    page.get_by_role("button", name="Dark").click()
    page.get_by_role("button", name="Contents").click()
    page.locator("#contents a", has_text="Cortical maps").first.click()
    expect(page.locator("article h1")).to_contain_text("Cortical maps")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
