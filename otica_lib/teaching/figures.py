"""Showing panels with a caption and alt text, in Jupyter and in the book."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from html import escape
from io import BytesIO
from itertools import product
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from PIL import Image

from otica_lib.plots.rendering import render, side_by_side
from otica_lib.plots.style import DPI

ROW = "display:flex;flex-wrap:wrap;gap:6px;justify-content:center;align-items:flex-start"


Frame = Callable[[tuple[int, ...]], list[Image.Image]]
"""Draws the panels for one position of every slider."""


class Control(NamedTuple):
    """What a reader sees of a slider."""

    label: str
    texts: list[str]
    start: int
    play: bool


def positions(controls: Sequence[Control]) -> Iterator[tuple[int, ...]]:
    """Yield every setting of the sliders, with the last one changing fastest."""
    return product(*(range(len(control.texts)) for control in controls))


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
    pictures = render(panels)
    sources = [data_uri(picture, "png") for picture in pictures]
    publish({"text/html": figure_html(pictures, sources, alt, caption)}, pictures, alt)


def encode(picture: Image.Image, form: str, **options: int) -> bytes:
    """Return a picture's bytes in a format such as "png"."""
    picture.save(file := BytesIO(), form, **options)
    return file.getvalue()


def data_uri(picture: Image.Image, form: str, **options: int) -> str:
    """Return a picture as text that a page can hold, so that it needs no other file."""
    return f"data:image/{form};base64,{b64encode(encode(picture, form, **options)).decode()}"


def css_width(picture: Image.Image) -> int:
    """Return the width at which the picture's lettering matches the page's."""
    return round(picture.width * 96 / DPI)


def caption_html(caption: str) -> str:
    """Return the caption, in which any markup stays text."""
    style = "font-size:0.9em;line-height:1.45;text-align:left;margin:0.5em 0 0"
    return f'<figcaption style="{style}">{escape(caption)}</figcaption>' if caption else ""


def figure_html(
    pictures: Sequence[Image.Image], sources: Sequence[str], alt: str, caption: str, top: str = ""
) -> str:
    """Return a `<figure>` that holds `top`, the pictures and the caption."""
    if not alt.strip():
        raise ValueError("alt is empty; describe the figure for readers who cannot see it")
    count = len(pictures)
    alts = [escape(alt), *(f"Panel {k} of {count} of that figure." for k in range(2, count + 1))]
    images = [
        f'<img src="{source}" alt="{text}" width="{css_width(picture)}" '
        'style="max-width:100%;height:auto">'
        for picture, source, text in zip(pictures, sources, alts, strict=True)
    ]
    return (
        f'<figure class="otica-figure tex2jax_ignore" style="margin:0.5em 0">{top}'
        f'<div style="{ROW}">{"".join(images)}</div>{caption_html(caption)}</figure>'
    )


def publish(bundle: dict[str, Any], pictures: Sequence[Image.Image], alt: str) -> None:
    """Display an output, with a plain PNG for printing and for viewers that run no script."""
    from IPython.display import display  # Slow to import, so not until there is a figure.

    png = b64encode(encode(side_by_side(pictures), "png", compress_level=1)).decode()
    display({**bundle, "image/png": png, "text/plain": alt}, raw=True)
