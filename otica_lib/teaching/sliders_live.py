"""Sliders as ipywidgets, for a running kernel."""

import gc
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from html import escape

from otica_lib.plots.rendering import render
from otica_lib.teaching.outputs import (
    AFTER_A_WIDGET,
    Control,
    Frame,
    bundle,
    figure_html,
    pictures_html,
    positions,
    publish,
    publish_widget,
    setting,
)

DRAWN_AHEAD = 10
"""Sliders with this few positions tend to have the heaviest frames, so all are drawn at once."""


def show_live(frame: Frame, controls: list[Control], alt: str, caption: str) -> None:
    """Display the sliders, and under them an ordinary output, which a saved notebook keeps."""
    import ipywidgets as widgets

    @lru_cache(maxsize=60)
    def drawn(position: tuple[int, ...]) -> dict[str, str]:
        with _without_sweeps():
            pictures = render(frame(position))
        words = f"{caption} ({setting(controls, position)})".lstrip()
        html = figure_html(pictures_html(pictures, alt), words)
        return bundle(AFTER_A_WIDGET + html, alt, pictures)

    first = drawn(tuple(control.start for control in controls))
    if math.prod(len(control.texts) for control in controls) <= DRAWN_AHEAD:
        for position in positions(controls):
            drawn(position)
    problem, rows = widgets.HTML(), []
    sliders: list[widgets.SelectionSlider] = []

    def update(_: object) -> None:
        try:
            figure.update(drawn(tuple(slider.index for slider in sliders)), raw=True)
            problem.value = ""
        except Exception as error:  # Jupyter would hide it in the log console.
            problem.value = f"<b>This position could not be drawn:</b> {escape(repr(error))}"

    for control in controls:
        slider = widgets.SelectionSlider(
            options=[(text, index) for index, text in enumerate(control.texts)],
            value=control.start,
            description=control.label,
            continuous_update=False,
            style={"description_width": "initial"},
            layout={"width": "36em", "max_width": "90%"},
        )
        slider.observe(update, "index")
        sliders.append(slider)
        rows.append(widgets.HBox([slider]))
        if control.pace:
            last, interval = len(control.texts) - 1, round(1000 * control.pace)
            play = widgets.Play(value=control.start, max=last, interval=interval)
            widgets.link((play, "value"), (slider, "index"))
            rows[-1].children += (play,)
    publish_widget(widgets.VBox([*rows, problem]))
    figure = publish(first, display_id=True)


@contextmanager
def _without_sweeps() -> Iterator[None]:
    """Put off garbage collection while a frame is drawn, since a full sweep would stall a move."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
