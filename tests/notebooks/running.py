"""Running a notebook in this process, so that tests can look at its variables and figures."""

import ast
import re
from dataclasses import dataclass, field

import nbformat
import numpy as np

from otica_lib import teaching
from otica_lib.teaching.editions import sources

CHAPTERS = sorted(sources().glob("*.ipynb"))


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def code_by_exercise(folder, tag):
    found = {}
    for chapter in CHAPTERS:
        notebook = nbformat.read(chapter.parent / folder / chapter.name, 4)
        code = [cell.source for cell in tagged(notebook, tag) if cell.cell_type == "code"]
        names = [re.search(r'"(.*)"', cell.source)[1] for cell in tagged(notebook, "check")]
        found |= zip(names, code, strict=True)
    return found


STUBS, SOLUTIONS = code_by_exercise(".", "exercise"), code_by_exercise("solutions", "solution")


@dataclass
class Explorer:
    draw: object
    sliders: dict
    first: list = field(default_factory=list)

    def frame(self, **moved):
        values = {k: s.values[moved.get(k, s.start)] for k, s in self.sliders.items()}
        panels = self.draw(**values)
        return panels if isinstance(panels, list) else [panels]


@dataclass
class Run:
    names: dict = field(default_factory=dict)
    panels: list = field(default_factory=list)
    explorers: list = field(default_factory=list)
    outputs: list = field(default_factory=list)
    verdicts: list = field(default_factory=list)


def reseed(monkeypatch, shift):
    """Change what every whole-number seed gives, in the notebook and in the library alike."""
    usual = np.random.default_rng
    monkeypatch.setattr(
        np.random, "default_rng", lambda s=None: usual([s, shift] if isinstance(s, int) else s)
    )


def run(notebook, monkeypatch, pixels=None):
    """Execute every code cell. `pixels` fingerprints a slider's first frame as it is made."""
    result = Run()

    def explore(draw, /, *, alt, caption, **given):
        slider = teaching.Slider
        sliders = {k: v if isinstance(v, slider) else slider(v) for k, v in given.items()}
        explorer = Explorer(teaching.sliders._as_it_is_now(draw, {}), sliders)
        explorer.first = pixels and pixels(explorer.frame())
        result.explorers.append(explorer)

    monkeypatch.setattr(teaching, "explore", explore)
    monkeypatch.setattr(teaching.sliders, "explore", explore)
    monkeypatch.setattr("IPython.display.display", lambda *shown, **_: result.outputs.extend(shown))
    monkeypatch.setattr(teaching, "show", lambda *p, alt, caption: result.panels.extend(p))
    for cell in notebook.cells:
        if "check" in cell.metadata.get("tags", []):
            result.verdicts.append(eval(cell.source, result.names))
        elif cell.cell_type == "code":
            exec(compile(ast.parse(cell.source), cell.id, "exec"), result.names)
    return result
