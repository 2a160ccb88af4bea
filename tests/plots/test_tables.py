import numpy as np
import pytest

from otica_lib import plots


def test_tables_show_repeats_and_keep_text_as_text():
    table = plots.table({"<i>|": {"a": [1.0, 3.0], "b": np.float32(-0.001), "c": 3}})
    assert table.cells[1][1:] == ["2.00 ± 1.41", "0.00", "3"]
    assert "<i>" not in table._repr_html_() and r"&lt;i&gt;\|" in repr(table)


@pytest.mark.parametrize("one", [[1.234], (1.234,), np.array([1.234]), np.array(1.234)])
def test_one_measurement_is_shown_as_a_number(one):
    assert plots.table({"a": {"b": one}}).cells[1] == ["a", "1.23"]


def test_headings_may_be_numbers():
    assert repr(plots.table({1: {0.5: "a"}})).splitlines()[::2] == ["|  | 0.5 |", "| 1 | a |"]


def test_a_table_saves_as_a_picture_with_its_text(tmp_path):
    plots.table({"$cost^$": {"bits": 1.5}}).savefig(tmp_path / "table.svg")
    assert "$cost^$" in (tmp_path / "table.svg").read_text(encoding="utf-8")
