"""Turning panels into pictures."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from otica_lib.plots.panels import WIDEST_ROW, in_rows
from otica_lib.plots.style import DPI


def as_list(panels: Figure | Sequence[Figure]) -> list[Figure]:
    """Take one figure as a list of one, and refuse anything that is not a figure."""
    figures: list[Any] = list(panels) if isinstance(panels, list | tuple) else [panels]
    for figure in figures or [None]:
        if not isinstance(figure, Figure):
            raise TypeError(f"expected a Matplotlib figure or a list of them; got {figure!r:.60}")
    return figures


def render(panels: Figure | Sequence[Figure]) -> list[Image.Image]:
    """Draw one figure, or several, as pictures."""
    pictures = []
    for figure in as_list(panels):
        if figure.canvas.manager is not None:  # Otherwise pyplot would show it a second time.
            sys.modules["matplotlib.pyplot"].close(figure)
        figure.set_dpi(DPI)
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        pictures.append(Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"))
    return pictures


def side_by_side(pictures: Sequence[Image.Image]) -> Image.Image:
    """Join drawn panels into one picture."""
    corners, (width, height) = in_rows([picture.size for picture in pictures], WIDEST_ROW * DPI)
    whole = Image.new("RGB", (round(width), round(height)), "white")
    for picture, (left, top) in zip(pictures, corners, strict=True):
        whole.paste(picture, (round(left), round(top)))
    return whole
