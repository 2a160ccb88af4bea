import gc
import json
from urllib.request import urlopen

import ipywidgets
import numpy as np
import pytest
from PIL import Image

from otica_lib import plots, progress
from otica_lib.teaching import Slider, explore, show


def grey(level=0.5, size=4):
    return plots.picture(np.full((size, size), level), zoom=4)


def handed_over(html):
    return json.loads(html[html.index("{") : html.rindex("<")])


def widgets_of(bundle):
    name = "IPY_MODEL_" + bundle["application/vnd.jupyter.widget-view+json"]["model_id"]
    *rows, problem = ipywidgets.widget_serialization["from_json"](name, None).children
    return rows, problem


def test_live_sliders_replace_the_picture_in_place_and_remember_frames(outputs):
    calls = []

    def draw(level, size):
        calls.append((level, size))
        return grey(level, size)

    explore(
        draw, alt="Grey.", level=Slider(np.linspace(0, 1, 11), start=0.3, play=True), size={"a": 4}
    )
    rows, _ = widgets_of(outputs[0])
    (slider, play), before = rows[0].children, outputs[1]["image/png"]
    play.value = 10
    assert slider.index == 10 and outputs[1]["image/png"] != before and calls[-1] == (1, 4)
    assert "level: 1; size: a" in outputs[1]["text/html"]  # A saved notebook has no sliders.
    assert len(calls) == len(set(calls)) and gc.isenabled() and not gc.get_freeze_count()
    count, slider.index = len(calls), 3
    assert outputs[1]["image/png"] == before and len(calls) == count and len(outputs) == 2


def test_a_figure_keeps_what_its_notebooks_names_meant_when_it_was_made(outputs):
    notebook = {"grey": grey, "explore": explore}
    cell = (
        "field, table = 0.05, {'step': lambda k: field * k}\n"
        "def tuning(k): return max(table['step'](j) for j in range(k + 1))\n"
        "explore(lambda k: grey(tuning(k)), alt='Grey.', k=range(20))"
    )
    exec(cell, notebook)
    exec("field = tuning = max = table['step'] = None", notebook)
    rows, problem = widgets_of(outputs[0])
    rows[0].children[0].index = 10
    show(grey(0.5), alt="Grey.")
    assert not problem.value and outputs[1]["image/png"] == outputs[2]["image/png"]


def test_a_live_slider_shows_its_error(outputs):
    explore(lambda n: grey(1 / (11 - n)), alt="Grey.", n=range(12))
    rows, problem = widgets_of(outputs[0])
    rows[0].children[0].index = 11
    assert "ZeroDivisionError" in problem.value


def test_static_sliders_hold_every_frame_once_and_keep_text_as_text(outputs, in_book):
    nasty = '</script><b a="'
    slider = Slider({nasty: 0, "b": 0.5, "c": 1}, nasty)
    explore(lambda level: [grey(level), grey(0.2)], alt=nasty, caption=nasty, level=slider)
    html = outputs[0]["text/html"]
    assert html.count("data:image/webp") == 4 and html.count("<") == 2
    assert handed_over(html)["controls"] == [[nasty, [nasty, "b", "c"], 0, 0]]


def test_the_book_gets_a_pictures_exact_pixels_and_its_title_as_text(outputs, in_book):
    noise = np.random.default_rng(0).integers(256, size=(30, 40))
    show(plots.picture(noise, limits=(0, 255), title="noise", zoom=1), alt="Noise.")
    ((source, *_, lettering, title),) = handed_over(outputs[0]["text/html"])["panels"]
    with urlopen(source) as file:
        np.testing.assert_array_equal(Image.open(file).convert("L"), noise)
    assert title == "noise" and not lettering


def test_play_gives_a_few_frames_time_to_be_seen_and_makes_a_film_of_many():
    assert Slider(range(6), play=True).pace == 0.9 and Slider(range(80), play=True).pace == 0.1


def test_oversized_sliders_are_refused(outputs, in_book):
    with pytest.raises(ValueError, match="400 frames"):
        explore(lambda a, b: pytest.fail("drawn"), alt="A.", a=range(20), b=range(20))
    noise = np.random.default_rng(0).random
    with pytest.raises(ValueError, match="4 MB"):
        explore(lambda a: plots.picture(noise((900, 900)), zoom=1), alt="A.", a=range(20))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: explore(grey, alt="A."), "needs a parameter"),
        (lambda: explore(grey, alt="A.", level=[]), "at least one"),
        (lambda: explore(grey, alt="A.", level=3), "list of values"),
        (lambda: explore(lambda a: None, alt="A.", a=[1]), "Matplotlib figure"),
        (lambda: Slider([1, 2], start=3), "not one of"),
        (lambda: show(grey(), alt=" "), "alt is empty"),
    ],
)
def test_mistakes_are_named(outputs, call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_a_pyplot_figure_is_shown_once(outputs):
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    show(plt.subplots()[0], alt="Empty axes.")
    assert len(outputs) == 1 and not plt.get_fignums()


@pytest.mark.parametrize(
    ("terminal", "book", "bar"), [(1, "", True), (0, "", False), (1, "1", False)]
)
def test_progress_shows_only_where_someone_is_watching(monkeypatch, capsys, terminal, book, bar):
    monkeypatch.setattr(progress, "PATIENCE", -1)
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    monkeypatch.delitem(progress.sys.modules, "ipykernel", raising=False)
    monkeypatch.setenv("OTICA_BOOK", book)
    assert list(progress.progress(range(5), "Counting", 5)) == [0, 1, 2, 3, 4]
    assert ("Counting" in capsys.readouterr().err) == bar


def test_in_jupyter_progress_is_a_line_that_empties_itself(outputs, monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", -1)
    monkeypatch.setitem(progress.sys.modules, "ipykernel", None)
    seen = [
        outputs[-1]["text/plain"] for step in progress.progress(range(3), "Counting", 3) if step
    ]
    assert "Counting" in seen[0] and outputs == [{"text/plain": ""}] and not capsys.readouterr().err
