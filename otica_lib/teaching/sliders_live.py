"""Sliders as ipywidgets, for a running kernel."""

import gc
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from html import escape

from otica_lib.plots.rendering import render
from otica_lib.teaching.outputs import (
    Control,
    Frame,
    caption_html,
    css_width,
    encode,
    positions,
    publish,
)

DRAWN_AHEAD = 10
"""Sliders with this few positions tend to have the heaviest frames, so all are drawn at once."""


def show_live(frame: Frame, controls: list[Control], alt: str, caption: str) -> None:
    """Display the widgets. A move replaces the pictures in place, so that nothing flickers."""
    import ipywidgets as widgets

    start = tuple(control.start for control in controls)
    pictures = render(frame(start))

    @lru_cache(maxsize=150)
    def drawn(position: tuple[int, ...]) -> list[tuple[bytes, int]]:
        with _without_sweeps():
            panels = pictures if position == start else render(frame(position))
        return [(encode(p, "png", compress_level=1), css_width(p)) for p in panels]

    if math.prod(len(control.texts) for control in controls) <= DRAWN_AHEAD:
        for position in positions(controls):
            drawn(position)
    images = [widgets.Image(layout={"max_width": "100%"}) for _ in pictures]
    problem, rows = widgets.HTML(), []
    sliders: list[widgets.SelectionSlider] = []

    def update(_: object = None) -> None:
        try:
            panels = drawn(tuple(slider.index for slider in sliders))
            for image, panel in zip(images, panels, strict=True):
                with image.hold_sync():
                    image.value, image.width = panel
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
    update()
    panels = widgets.Box(images, layout={"flex_flow": "row wrap", "align_items": "flex-start"})
    # An Image widget takes no alt text, so screen readers get it from the line below.
    words = f'<span role="img" aria-label="{escape(alt)}"></span>{caption_html(caption)}'
    box = widgets.VBox([*rows, problem, panels, widgets.HTML(words)])
    publish(box._repr_mimebundle_(), alt, pictures)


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
