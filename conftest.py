"""The names that the examples in docstrings take for granted."""

import numpy as np
import pytest

import otica_lib
from otica_lib import plots, teaching


@pytest.fixture(autouse=True)
def _doctest_setting(doctest_namespace, request, monkeypatch):
    doctest_namespace.update(np=np, ol=otica_lib, plots=plots, teaching=teaching)
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(request.getfixturevalue("tmp_path"))
