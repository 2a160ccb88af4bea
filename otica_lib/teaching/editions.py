"""The student, solutions and nbgrader editions, all made from `notebooks/`."""

import copy
import hashlib
import json
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from otica_lib.data.files import replacing

SOLUTION_LINK = re.compile(r"\[Worked solution\]\(solutions/[^)]*#Solution-([\d.]+)\)")


def sources() -> Path:
    """Return the folder of the chapters, wherever the package is installed."""
    return Path(str(files("otica_lib.notebooks")))


def write_edition(
    folder: Path, edition: str, solutions: bool = False
) -> Iterator[tuple[Path, bool]]:
    """Write each notebook, and yield its path and whether it was written.

    The student edition gets a notebook for each worked solution, if asked or if it has a folder
    for them. An existing file is replaced only if it is exactly as this function left it.
    """
    linked = edition == "student" and (solutions or (folder / "solutions").is_dir())
    for chapter in sorted(sources().glob("*.ipynb")):
        notebooks = {chapter.name: make_edition(chapter, edition, linked)}
        for name, notebook in (notebooks | (_single_solutions(chapter) if linked else {})).items():
            notebook.metadata["otica"] = {"edition": edition}
            notebook.metadata["otica"]["fingerprint"] = _fingerprint(nbformat.writes(notebook))
            (target := folder / name).parent.mkdir(parents=True, exist_ok=True)
            if free := not target.exists() or _is_untouched(target, edition):
                with replacing(target) as temporary:
                    temporary.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8")
            yield target, free


def make_edition(chapter: Path, edition: str, linked: bool = False) -> NotebookNode:
    """Pair the chapter's `exercise` cells, in order, with the sections of its solutions."""
    notebook = nbformat.read(chapter, 4)
    sections = _solution_sections(chapter.parent / "solutions" / chapter.name)
    count = sum(_tagged(cell, "exercise") for cell in notebook.cells)
    if count != len(sections):
        raise ValueError(f"{chapter.name} has {count} exercises and {len(sections)} solutions")
    pointer = "The book has a worked solution." if edition == "student" else ""
    pointer = r"[Worked solution](solutions/\1.ipynb)" if linked else pointer
    cells, remaining, number, marks = [], iter(sections), "", 0
    for cell in notebook.cells:
        if prompt := re.match(r"#+ Exercise (\S+?):.*?(\d+) marks?\b", cell.source, re.DOTALL):
            number, marks = prompt[1].replace(".", "-"), int(prompt[2])
        cell.source = SOLUTION_LINK.sub(pointer, cell.source).rstrip()
        section = next(remaining) if _tagged(cell, "exercise") else []
        if edition == "solutions" and section:
            section[0].source = "##" + section[0].source.splitlines()[0]
            cells += [part for part in section if not _tagged(part, "check")]
        elif edition == "nbgrader":
            cells.append(_for_nbgrader(cell, section, number, marks))
        else:
            cells.append(cell)
    notebook.cells = cells
    return notebook


def _single_solutions(chapter: Path) -> dict[str, NotebookNode]:
    """Make a notebook of each worked solution alone. Its heading links back to the exercise."""
    path, notebooks = chapter.parent / "solutions" / chapter.name, {}
    whole, sections = nbformat.read(path, 4), _solution_sections(path)
    imports = next(cell for cell in whole.cells if cell.cell_type == "code")
    for place, (heading, *rest) in enumerate(sections):
        earlier = [cell for section in sections[:place] for cell in section]
        folded = [
            nbformat.from_dict({**cell, "metadata": imports.metadata})
            for cell in _answers_called(earlier, rest)
        ]
        cells = [heading, imports, *folded, *rest]
        number = heading.source.split()[2]
        notebooks[f"solutions/{number}.ipynb"] = nbformat.from_dict({**whole, "cells": cells})
    return notebooks


def _answers_called(earlier: list[NotebookNode], cells: list[NotebookNode]) -> list[NotebookNode]:
    """Return the earlier worked answers that these cells call, directly or through each other."""
    code, called = "\n".join(cell.source for cell in cells if cell.cell_type == "code"), []
    for cell in reversed(earlier):
        name = re.match(r"def (\w+\()", cell.source)
        if _tagged(cell, "solution") and name and name[1] in code:
            called.append(cell)
            code += cell.source
    return called[::-1]


def _tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def _solution_sections(path: Path) -> list[list[NotebookNode]]:
    sections: list[list[NotebookNode]] = []
    for cell in nbformat.read(path, 4).cells if path.exists() else []:
        if cell.source.startswith("## Solution "):
            sections.append([])
        if sections:
            sections[-1].append(cell)
    return sections


def _for_nbgrader(
    cell: NotebookNode, section: list[NotebookNode], number: str, marks: int
) -> NotebookNode:
    """Mark answers and checks as nbgrader expects. Written answers are marked by hand."""
    cell = copy.deepcopy(cell)
    if section:
        answer = next(part.source for part in section if _tagged(part, "solution"))
        if cell.cell_type == "code":
            # The student keeps the stub's signature and docstring, up to its last line.
            stub = cell.source.rpartition("\n")[0]
            if not answer.startswith(stub):
                raise ValueError(f"solution {number} must begin as its stub does")
            body = answer.removeprefix(stub)
            cell.source = f"{stub}\n    ### BEGIN SOLUTION{body}\n    ### END SOLUTION"
            role = {"solution": True, "grade": False, "locked": False}
        else:
            cell.source = answer
            role = {"solution": True, "grade": True, "locked": False}
    elif _tagged(cell, "check"):
        # nbgrader gives full marks to any cell that does not raise.
        cell.source = re.sub(r"\)\s*$", ", strict=True)", cell.source)
        role = {"solution": False, "grade": True, "locked": True}
    else:
        return cell
    name = f"{'answer' if section else 'check'}-{number}"
    points = {"points": marks} if role["grade"] else {}
    cell.metadata["nbgrader"] = {"schema_version": 3, "grade_id": name, **role, **points}
    return cell


def _fingerprint(text: str) -> str:
    notebook = json.loads(text)
    notebook["metadata"]["otica"].pop("fingerprint", None)
    return hashlib.sha256(json.dumps(notebook, sort_keys=True).encode()).hexdigest()


def _is_untouched(path: Path, edition: str) -> bool:
    try:
        text = path.read_text(encoding="utf-8")
        stamp = json.loads(text)["metadata"]["otica"]
        return bool(stamp == {"edition": edition, "fingerprint": _fingerprint(text)})
    except (ValueError, LookupError, TypeError, AttributeError):
        return False  # Whatever it is, it is somebody's work.
