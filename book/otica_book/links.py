"""Links that a notebook cannot hold, since in JupyterLab they would lead nowhere.

A bold term leads to the glossary, an appendix's name in italics to that appendix, and a name of
the library to its entry in the reference.
"""

from functools import cache
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.util.logging import getLogger

GLOSSARY = "book/notation"
PACKAGES = {"ol": "otica_lib", "plots": "otica_lib.plots", "teaching": "otica_lib.teaching"}


def add_links(page: BeautifulSoup, app: Any, name: str) -> None:
    """Add every kind of link to one page."""

    def link(element: Tag, target: str, anchor: str, kind: str) -> None:
        if not element.find_parent(["a", "label", "summary", "h1", "h2", "h3"]):
            address = app.builder.get_relative_uri(name, target) + f"#{anchor}" * bool(anchor)
            element.wrap(page.new_tag("a", attrs={"href": address, "class": kind}))

    if name == GLOSSARY:
        for term in page.select("dt"):
            term["id"] = _anchor(term.get_text())
    if not name.startswith("notebooks/"):
        return
    for bold in page.select("strong"):
        text = bold.get_text().casefold()
        if text.endswith((".", "?")):  # A sentence in bold defines nothing.
            continue
        if anchor := _terms(app.env).get(text) or _terms(app.env).get(text.removesuffix("s")):
            link(bold, GLOSSARY, anchor, "term")
        else:
            getLogger(__name__).warning(f"the glossary has no entry for {text!r}", location=name)
    titles = {t.astext(): doc for doc, t in app.env.titles.items() if doc.startswith("book/")}
    for italic in page.select("em"):
        if italic.get_text() in titles:
            link(italic, titles[italic.get_text()], "", "appendix")
    for code in page.select("p code"):
        package, _, rest = code.get_text().partition("(")[0].partition(".")
        if package in PACKAGES:
            if entry := app.env.domains["py"].objects.get(f"{PACKAGES[package]}.{rest}"):
                link(code, entry.docname, entry.node_id, "reference")
            else:
                getLogger(__name__).warning(f"the reference has no {rest}", location=name)


@cache
def _terms(environment: Any) -> dict[str, str]:
    """Map each term to its anchor. Commas separate the terms that share an entry."""
    entries = [term.astext() for term in environment.get_doctree(GLOSSARY).findall(nodes.term)]
    return {
        word.strip().casefold(): _anchor(entry) for entry in entries for word in entry.split(",")
    }


def _anchor(entry: str) -> str:
    return "term-" + nodes.make_id(entry.split(",")[0])
