import pytest


@pytest.fixture
def outputs(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda bundle, raw: shown.append(bundle))
    return shown


@pytest.fixture
def in_book(monkeypatch):
    monkeypatch.setenv("OTICA_BOOK", "1")
