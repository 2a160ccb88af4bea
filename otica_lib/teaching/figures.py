"""Showing panels and diagrams with a caption and alt text, in Jupyter and in the book."""

from base64 import b64encode
from importlib.resources import files
from xml.etree import ElementTree

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from PIL import Image

from otica_lib.plots.rendering import as_list, render
from otica_lib.progress import building_book
from otica_lib.teaching.outputs import (
    bundle,
    exact_uri,
    figure_html,
    hand_to_book,
    images_html,
    pictures_html,
    publish,
)
from otica_lib.teaching.sliders_static import show_static

ElementTree.register_namespace("", "http://www.w3.org/2000/svg")


def show(*panels: Figure, alt: str, caption: str = "") -> None:
    """Display figures in a row that wraps.

    Parameters
    ----------
    *panels
        Matplotlib figures.
    alt
        Describes them to someone who cannot see them.
    caption
        Plain text to go under them.

    Examples
    --------
    >>> teaching.show(plots.picture(np.eye(4)), alt="A white diagonal on black.")
    {...}
    """
    if building_book():
        return show_static(lambda _: as_list(panels), [], alt, caption)
    pictures = render(panels)
    return publish(bundle(figure_html(pictures_html(pictures, alt), caption), alt, pictures))


def diagram(name: str, *, alt: str, caption: str = "", **pictures: ArrayLike) -> None:
    """Display one of the book's diagrams, each part of which is a panel.

    Parameters
    ----------
    name
        That of an SVG file in `otica_lib/teaching/diagrams`.
    alt, caption
        As for `show`.
    **pictures : (height, width) arrays
        Grey pictures from 0 to 1, for the diagram's `<image>` elements with these ids.

    Examples
    --------
    >>> teaching.diagram("torus", alt="A sheet is rolled into a tube, and then into a ring.")
    {...}
    """
    drawing = ElementTree.fromstring((files(__package__) / f"diagrams/{name}.svg").read_bytes())
    for image in drawing.iterfind(".//{*}image"):
        grey = np.clip(np.asarray(pictures[image.attrib.pop("id")]), 0, 1)
        image.set("href", exact_uri(Image.fromarray(np.uint8(255 * grey))))
    parts = drawing.findall("{*}svg")
    for part in parts:
        del part.attrib["x"]
    texts = [ElementTree.tostring(part, "unicode") for part in parts]
    if building_book():
        return hand_to_book(alt, caption, drawings=texts)
    sources = [f"data:image/svg+xml;base64,{b64encode(t.encode()).decode()}" for t in texts]
    sizes = [[int(part.attrib[side]) for side in ("width", "height")] for part in parts]
    return publish(bundle(figure_html(images_html(sources, sizes, alt), caption), alt))
