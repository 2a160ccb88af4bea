"""Figures for the built book, which has no kernel: every frame is drawn in advance."""

from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from otica_lib.plots.panels import Panel
from otica_lib.plots.rendering import render
from otica_lib.teaching.outputs import CSS_PIXEL, Control, Frame, exact_uri, hand_to_book, positions

MOST_BYTES = 4_000_000


class Drawn(NamedTuple):
    """A panel for a page. One without `lettering` may be shrunk, so its title is kept as text."""

    source: str
    width: float
    height: float
    lettering: bool
    title: str


def show_static(frame: Frame, controls: list[Control], alt: str, caption: str) -> None:
    """Draw every frame. A panel that a slider leaves alone is stored once."""
    panels: dict[Drawn, int] = {}
    frames = []
    for position in positions(controls):
        frames.append([panels.setdefault(_draw(p), len(panels)) for p in frame(position)])
        if len(frames[-1]) != len(frames[0]):
            raise ValueError("draw must return the same number of figures at every position")
        if sum(len(panel.source) for panel in panels) > MOST_BYTES:
            raise ValueError(
                f"the frames of this figure come to more than {MOST_BYTES / 1e6:g} MB; "
                "give the sliders fewer values, or draw smaller panels"
            )
    hand_to_book(alt, caption, controls=controls, frames=frames, panels=list(panels))


def _draw(panel: Figure) -> Drawn:
    (picture,), title = render(panel), ""
    lettering = not isinstance(panel, Panel) or any(axes.axison for axes in panel.axes)
    if not lettering:
        left, bottom, right, top = np.round(panel.axes[0].bbox.extents)
        picture = picture.crop((left, picture.height - top, right, picture.height - bottom))
        title = panel.axes[0].get_title()
    size = picture.width * CSS_PIXEL, picture.height * CSS_PIXEL
    return Drawn(exact_uri(picture), *size, lettering, title)
