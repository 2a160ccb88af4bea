"""Turning each **Predict** into a choice. CONTRIBUTING.md gives the form of its Markdown."""

import re

from bs4 import BeautifulSoup
from sphinx.util.logging import getLogger


def make_choices(page: BeautifulSoup) -> None:
    """Wrap a question, its list of options and its folded answer in a form."""
    for word in page.select("p > strong:first-child"):
        if word.get_text() != "Predict." or not (question := word.parent):
            continue
        options, answer = question.find_next_sibling("ul"), question.find_next_sibling("details")
        if not (options and answer and answer.strong):
            getLogger(__name__).warning(f"this has no options or answer: {question.get_text()}")
            continue
        right = answer.strong.get_text().rstrip(".")
        form = question.wrap(page.new_tag("form", attrs={"class": "predict", "data-right": right}))
        form["autocomplete"] = "off"
        group = page.new_tag("fieldset", attrs={"aria-label": question.get_text()})
        for option in options.select("li > p"):
            letter = re.split(r"\.", option.get_text())[0]
            choice = {"type": "radio", "name": "choice", "value": letter, "required": ""}
            option.name, label = "span", page.new_tag("label")
            label.extend([page.new_tag("input", attrs=choice), option.extract()])
            group.append(label)
        options.decompose()
        form.extend(
            [group, page.new_tag("button", string="Commit"), page.new_tag("output"), answer]
        )
