"""Every entry of the reference has its parameters, its result and an example."""

import dataclasses
import inspect
import re

import pytest

import otica_lib as ol
from otica_lib import plots, teaching

ENTRIES = {name: getattr(m, name) for m in (ol, plots, teaching) for name in m.__all__}


def described(entry, *headings):
    """Return the names that stand at the margin under these headings, a list for each line."""
    parts = re.split(r"\n\n(\w+)\n-+\n", inspect.getdoc(entry))
    sections = dict(zip(parts[1::2], parts[2::2], strict=True))
    lines = [line for heading in headings for line in sections.get(heading, "").splitlines()]
    return [re.findall(r"\w+", line.split(" : ")[0]) for line in lines if line[:1].strip()]


@pytest.mark.parametrize("name", ENTRIES)
def test_an_entry_is_complete(name):
    entry = ENTRIES[name]
    assert described(entry, "Examples")
    if inspect.isfunction(entry):
        signature = inspect.signature(entry)
        assert set(sum(described(entry, "Parameters"), [])) == set(signature.parameters)
        assert bool(described(entry, "Returns")) == (signature.return_annotation is not None)
    elif dataclasses.is_dataclass(entry) or hasattr(entry, "_fields"):
        fields = sum(described(entry, "Parameters", "Attributes"), [])
        assert set(fields) == set(inspect.signature(entry).parameters)
        # Sphinx garbles a line that names two attributes.
        assert all(len(line) == 1 for line in described(entry, "Attributes"))
