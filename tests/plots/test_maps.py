import numpy as np
import pytest

import otica_lib as ol
from otica_lib import plots
from otica_lib.plots.rendering import render

TORUS = ol.Torus(3, 4)


def colour_at(panel, column, row):
    pixels = np.asarray(render(panel)[0])[::-1].astype(int)
    x, y = panel.axes[0].transData.transform((column, row)).astype(int)
    return pixels[y, x]


@pytest.fixture(scope="module")
def gabors():
    """Twelve units, in which every parameter rises with the unit's number."""
    n = np.arange(12)
    return ol.fit_gabors(
        ol.gabor(16, 5 + n / 2, 9 + n / 9, 0.1 + n / 4, 0.15 + n / 99, n / 8, 2, 2)
    )


def test_orientation_has_a_cyclic_colour_in_reading_order():
    angles = np.full(12, np.pi / 2)
    angles[[1, 6, 11]] = 0.01, np.pi - 0.01, np.pi / 4
    panel = plots.orientation_map(angles, TORUS, pinwheels=False)
    level, also, oblique, upright = (
        colour_at(panel, column + 0.3, row + 0.3)
        for row, column in [(0, 1), (1, 2), (2, 3), (0, 0)]
    )
    assert abs(level - also).max() < 5 and level.min() > 200 and upright.max() < 70
    assert oblique[2] > oblique[0] + 50


def test_each_stripe_is_drawn_anticlockwise_from_horizontal():
    panel = plots.orientation_map(np.full(12, np.radians(30)), TORUS)
    ends = panel.axes[0].transData.transform(panel.axes[0].lines[1].get_xydata()[:2])
    right, up = ends[1] - ends[0]
    assert np.degrees(np.arctan2(up, right)) % 180 == pytest.approx(30, abs=0.1)


@pytest.mark.parametrize(("sign", "symbol"), [(1, "+"), (-1, "_")])
def test_a_pinwheel_is_marked_with_its_sign_above_the_frame(sign, symbol):
    row, column = np.mgrid[:8, :8]
    angles = sign * np.arctan2(2.5 - row, column - 4.5) / 2 + 0.1
    (axes, _) = plots.orientation_map(angles, ol.Torus(8, 8)).axes
    marks = [line for line in axes.lines if [4.5, 2.5] in line.get_xydata().tolist()]
    assert [line.get_marker() for line in marks] == ["o", symbol]
    assert min(line.zorder for line in marks) > axes.spines["right"].zorder


def test_each_map_shows_its_own_parameter(gabors):
    wanted = np.degrees(gabors.orientation), gabors.frequency, np.degrees(gabors.phase)
    for panel, values in zip(plots.parameter_maps(gabors, TORUS), wanted, strict=True):
        drawn = panel.axes[0].images[0].get_array()
        np.testing.assert_allclose(drawn, values.reshape(3, 4), atol=1e-4)


def test_neighbour_scatters_pair_adjacent_units_only(gabors):
    x = plots.neighbour_scatters(gabors, TORUS, 16)[0].axes[0].lines[0].get_xydata()
    pairs = np.round(2 * (x - 5)).astype(int).tolist()
    assert len(pairs) == 24 and sorted(b for a, b in pairs if a == 11) == [3, 8]


def test_centres_are_drawn_as_in_the_patch(gabors):
    (axes,) = plots.parameter_distributions(gabors, 16)[1].axes
    np.testing.assert_allclose(axes.lines[0].get_xydata()[0], [5, 9], atol=0.01)
    assert axes.yaxis_inverted()


def test_a_neighbourhood_wraps_round():
    drawn = plots.neighbourhood(ol.Torus(4, 4), 0).axes[0].images[0].get_array()
    assert drawn.tolist() == [[2, 1, 0, 1], [1, 1, 0, 1], [0, 0, 0, 0], [1, 1, 0, 1]]


def test_no_unit_falls_off_the_polar_plot():
    gabors = ol.fit_gabors(ol.gabor(16, 8, 8, np.pi / 4, np.array([0.2, 0.6]), 0, 3, 3))
    axes = plots.parameter_distributions(gabors, 16)[0].axes[0]
    assert 0.55 < axes.lines[0].get_ydata().max() < axes.get_ylim()[1]
