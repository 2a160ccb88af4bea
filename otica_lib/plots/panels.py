"""What the functions of `plots` return: one panel, or several that save as one figure."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

WIDEST_ROW = 11.2
"""Inches: room for three "half" panels, which fills a slide."""


class Panel(Figure):
    """A Matplotlib figure that Jupyter can show without pyplot, and that nothing needs to close.

    Examples
    --------
    >>> panel = plots.lines({"": ([0, 1], [0, 1])})
    >>> _ = panel.axes[0].axhline(0.5)
    >>> panel.savefig("line.pdf")
    """

    def _repr_png_(self) -> bytes:
        self.savefig(file := BytesIO(), format="png", dpi=100)
        return file.getvalue()


class Panels(list[Figure]):
    """A list of panels, which shows and saves as one figure. So does a slice of it.

    Examples
    --------
    >>> both = plots.Panels([plots.picture(np.eye(4)), plots.bars({"a": 1})])
    >>> both.savefig("both.svg")
    """

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Panels(found) if isinstance(index, slice) else found

    def savefig(self, file: Any, **options: Any) -> None:
        """Save the panels side by side, in rows.

        Parameters
        ----------
        file, **options
            As for Matplotlib's `savefig`. A PDF or an SVG keeps its lines and its text.
        """
        self._joined().savefig(file, **options)

    def _repr_png_(self) -> bytes:
        return self._joined()._repr_png_()

    def _joined(self) -> Panel:
        sizes = np.array([panel.get_size_inches() for panel in self])
        corners, (width, height) = in_rows(sizes, WIDEST_ROW)
        whole = Panel(figsize=(width, height), dpi=self[0].dpi, facecolor="white")
        for panel, (left, top), size in zip(self, corners, sizes, strict=True):
            corner = left / width, 1 - (top + size[1]) / height
            whole.add_artist(_Inset(panel, corner, *size / (width, height)))
        return whole


def in_rows(
    sizes: Iterable[Iterable[float]], widest: float
) -> tuple[list[tuple[float, float]], tuple[float, float]]:
    """Set boxes out as words on a page. Return their top left corners, and the size of it all."""
    corners, left, top, right, bottom = [], 0.0, 0.0, 0.0, 0.0
    for width, height in sizes:
        if left and left + width > widest:
            left, top = 0.0, bottom
        corners.append((left, top))
        left += width
        right, bottom = max(right, left), max(bottom, top + height)
    return corners, (right, bottom)


class _Inset(Rectangle):
    """A place in one figure, in which another figure draws itself."""

    def __init__(self, panel: Figure, corner: tuple[float, float], *size: float) -> None:
        super().__init__(corner, *size)
        self.panel = panel

    def draw(self, renderer: RendererBase) -> None:
        panel, dpi, home = self.panel, self.panel.dpi, self.panel.bbox_inches.get_points().copy()
        panel.dpi = self.figure.dpi
        panel.bbox_inches.set_points(self.get_window_extent(renderer).get_points() / panel.dpi)
        try:
            panel.draw(renderer)
        finally:
            panel.bbox_inches.set_points(home)
            panel.dpi = dpi
