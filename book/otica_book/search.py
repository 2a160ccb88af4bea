"""An index of passages, so that a search result lands on the sentence that it quotes."""

import copy
import json
import unicodedata
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

PASSAGES = "h1, h2, h3, h4, p, tr, figcaption > span, dt.sig, dl.myst > dt"
PAGES: dict[str, dict[str, Any]] = {}


def collect(page: BeautifulSoup, name: str) -> None:
    """Give each passage of prose an anchor, and record it with its section and what it defines."""
    passages: list[list[object]] = []
    section = ""
    for element in page.select(PASSAGES):
        # A table is searched by rows, a term with its definition, and a quiz not at all.
        if element.find_parent(["tr", "form"]) or element.css.closest("dl.myst > dd"):
            continue
        text = _words(element)
        defines = [_words(bold) for bold in element.select("a.term")]
        if element.name[0] == "h":
            section, defines = text, [text]
        elif element.name == "dt" and (definition := element.find_next_sibling("dd")):
            defines = [_words(element.select_one(".descname") or element)]
            text = f"{defines[0]}: {_words(definition.p or definition)}"
        if text:
            element.attrs.setdefault("id", f"passage-{len(passages)}")
            passages.append([element["id"], section, text, " ".join(defines)])
    PAGES[name] = {
        "address": f"{name}.html",
        "title": _words(page.h1 or page),
        "passages": passages,
    }


def write_index(app: Any, error: Exception | None) -> None:
    """Write the index as a script, which a page on disk may load too."""
    if not error:
        order = sorted(PAGES, key=lambda name: ("solutions" in name, name.startswith("book"), name))
        index = json.dumps([PAGES[name] for name in order], ensure_ascii=False)
        Path(app.outdir, "passages.js").write_text(f"window.passages={index}", encoding="utf-8")


def _words(element: Tag) -> str:
    plain = copy.copy(element)
    for mark in plain.select(".headerlink"):
        mark.decompose()
    for formula in plain.select("math"):
        formula.replace_with(unicodedata.normalize("NFKC", formula.get_text()))
    return " ".join(plain.get_text(" " * (element.name == "tr")).split())
