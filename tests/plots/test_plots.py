import numpy as np

import otica_lib as ol
from otica_lib import plots
from otica_lib.plots.rendering import render


def test_a_sheet_puts_each_unit_in_its_place_on_a_symmetric_grey_scale():
    tiles = np.zeros((6, 2, 2))
    tiles[1, 0, 1], tiles[5, 1, 0] = 7, -0.1
    (picture,) = render(plots.sheet(tiles, 3, zoom=10))
    cells = np.asarray(picture)[11:-6:10, 11:-6:10, 0]
    assert cells.shape == (5, 8) and (cells[0, 4], cells[4, 6], cells[0, 0]) == (255, 0, 128)


def test_tables_show_repeats_and_keep_text_as_text():
    table = plots.table({"<i>|": {"a": [1.0, 3.0], "b": np.float32(-0.001), "c": 3}})
    assert table.cells[1][1:] == ["2.00 ± 1.41", "0.00", "3"]
    assert "<i>" not in table._repr_html_() and r"&lt;i&gt;\|" in repr(table)


def test_no_unit_falls_off_the_polar_plot():
    gabors = ol.fit_gabors(ol.gabor(16, 8, 8, np.pi / 4, np.array([0.2, 0.6]), 0, 3, 3))
    axes = plots.parameter_distributions(gabors, 16)[0].axes[0]
    assert 0.55 < axes.lines[0].get_ydata().max() < axes.get_ylim()[1]
