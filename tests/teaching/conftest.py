from types import SimpleNamespace

import pytest


@pytest.fixture
def outputs(monkeypatch):
    """What is displayed, with each update in the place of the output that it changes."""
    shown = []

    def display(output, **_):
        place = len(shown)
        shown.append(output)
        return SimpleNamespace(update=lambda new, raw: shown.__setitem__(place, new))

    monkeypatch.setattr("IPython.display.display", display)
    return shown


@pytest.fixture
def in_book(monkeypatch):
    monkeypatch.setenv("OTICA_BOOK", "1")
