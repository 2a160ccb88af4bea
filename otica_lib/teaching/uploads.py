"""A button that saves a reader's own files beside the notebook."""

from html import escape
from itertools import count
from pathlib import Path
from typing import Any

from otica_lib.progress import building_book


def upload(folder: str) -> Path:
    """Show a button in Jupyter that saves a reader's own files.

    Parameters
    ----------
    folder
        Where to save them. A file that is already there is never replaced.

    Returns
    -------
    pathlib.Path
        The folder.

    Examples
    --------
    >>> teaching.upload("my-files").name
    VBox(...)
    'my-files'
    """
    path = Path(folder)
    if building_book():
        return path
    import ipywidgets as widgets
    from IPython.display import display

    button, report = widgets.FileUpload(multiple=True), widgets.HTML()

    def save(change: Any) -> None:
        names = [keep(path, file["name"], bytes(file["content"])).name for file in change["new"]]
        report.value = escape(f"Saved {', '.join(names)} in {path}.")

    path.mkdir(parents=True, exist_ok=True)
    button.observe(save, "value")
    display(widgets.VBox([button, report]))
    return path


def keep(folder: Path, name: str, content: bytes) -> Path:
    """Save a file, under a new name if a different file already has this one."""
    wanted = target = folder / Path(name).name
    numbers = count(2)
    while target.exists() and target.read_bytes() != content:
        target = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
    target.write_bytes(content)
    return target
