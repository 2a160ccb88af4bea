"""What every kind of figure sends: HTML to Jupyter, or plain data to the book's builder."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from html import escape
from io import BytesIO
from itertools import product
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from PIL import Image

from otica_lib.plots.rendering import side_by_side
from otica_lib.plots.style import DPI

ROW = "display:flex;flex-wrap:wrap;gap:6px;justify-content:center;align-items:flex-start"
CSS_PIXEL = 96 / DPI
"""A picture's pixel on a page, at which its lettering matches the page's."""

AFTER_A_WIDGET = (
    '<style class="otica-after">.jp-OutputArea-child:has(+ * .otica-after) '
    ".jp-OutputArea-output.jupyter-widgets:not(:has(*)){display:none}</style>"
)
"""A widget dies with its kernel. This hides the error that JupyterLab would put in its place."""

Frame = Callable[[tuple[int, ...]], list[Figure]]
"""Draws the panels for one position of every slider."""


class Control(NamedTuple):
    """What a reader sees of a slider. `pace` is the seconds for a position in play, or 0."""

    label: str
    texts: list[str]
    start: int
    pace: float


def positions(controls: Sequence[Control]) -> Iterator[tuple[int, ...]]:
    """Yield every setting of the sliders, with the last one changing fastest."""
    return product(*(range(len(control.texts)) for control in controls))


def setting(controls: Sequence[Control], position: tuple[int, ...]) -> str:
    """Say in words where the sliders stand."""
    return "; ".join(f"{c.label}: {c.texts[k]}" for c, k in zip(controls, position, strict=True))


def panel_alts(alt: str, count: int) -> list[str]:
    """Return the alt text of each panel. The first describes the whole figure."""
    return [alt, *(f"Panel {k} of {count} of that figure." for k in range(2, count + 1))]


def encode(picture: Image.Image, form: str, **options: int) -> bytes:
    """Return a picture's bytes in a format such as "png"."""
    picture.save(file := BytesIO(), form, **options)
    return file.getvalue()


def data_uri(picture: Image.Image, form: str, **options: int) -> str:
    """Return a picture as text that a page can hold, so that it needs no other file."""
    return f"data:image/{form};base64,{b64encode(encode(picture, form, **options)).decode()}"


def exact_uri(picture: Image.Image) -> str:
    """Return a picture as `data_uri` does, in the smallest form that is quick and loses nothing."""
    return data_uri(picture, "webp", lossless=True, method=1, quality=25)


def caption_html(caption: str) -> str:
    """Return the caption, in which any markup stays text."""
    style = "font-size:0.9em;line-height:1.45;text-align:left;margin:0.5em 0 0"
    return f'<figcaption style="{style}">{escape(caption)}</figcaption>' if caption else ""


def images_html(sources: Sequence[str], sizes: Sequence[Sequence[float]], alt: str) -> str:
    """Return the pictures in a row that wraps."""
    alts = map(escape, panel_alts(alt, len(sources)))
    images = [
        f'<img src="{source}" alt="{text}" width="{width:.0f}" height="{height:.0f}" '
        'decoding="sync" style="max-width:100%;height:auto;background:white">'
        for source, (width, height), text in zip(sources, sizes, alts, strict=True)
    ]
    return f'<div style="{ROW}">{"".join(images)}</div>'


def pictures_html(pictures: Sequence[Image.Image], alt: str) -> str:
    """Return drawn panels in a row that wraps."""
    sizes = [(picture.width * CSS_PIXEL, picture.height * CSS_PIXEL) for picture in pictures]
    return images_html([data_uri(p, "png", compress_level=1) for p in pictures], sizes, alt)


def figure_html(content: str, caption: str) -> str:
    """Return a `<figure>`, in which Jupyter looks for no mathematics."""
    opening = '<figure class="otica-figure tex2jax_ignore" style="margin:0.5em 0">'
    return f"{opening}{content}{caption_html(caption)}</figure>"


def bundle(html: str, alt: str, pictures: Sequence[Image.Image] = ()) -> dict[str, str]:
    """Return an output, with a plain PNG of its pictures for viewers that want one."""
    if not alt.strip():
        raise ValueError("alt is empty; describe the figure for readers who cannot see it")
    forms = {"text/html": html, "text/plain": alt}
    if pictures:
        png = encode(side_by_side(pictures), "png", compress_level=1)
        forms["image/png"] = b64encode(png).decode()
    return forms


def publish(output: dict[str, Any], **options: Any) -> Any:
    """Display an output. With `display_id=True`, return a handle by which to update it."""
    from IPython.display import display  # Slow to import, so not until there is a figure.

    return display(output, raw=True, **options)


def publish_widget(widget: Any) -> None:
    """Display a widget. The next output must hold `AFTER_A_WIDGET`."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    words = "Run this cell to use its controls."
    publish({"application/vnd.jupyter.widget-view+json": view, "text/plain": words})


def hand_to_book(alt: str, caption: str, **content: Any) -> None:
    """Leave a figure's content in the page, where the book's builder will lay it out."""
    data = json.dumps({"alt": alt, "caption": caption, **content})
    data = data.replace("<", "\\u003c")  # No label can end the script.
    publish(bundle(f'<script type="application/json" data-figure>{data}</script>', alt))
