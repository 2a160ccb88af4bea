import numpy as np
import pytest

import otica_lib as ol


@pytest.mark.parametrize(
    "shape", [(4, 6, 3), (5, 5, 5), (1, 9, 7), (8, 1, 3), (7, 10, 7), (2, 3, 1)]
)
def test_pooling_is_the_neighbourhood_function(shape):
    rows, columns, width = shape
    torus = ol.Torus(*shape)

    def near(a, b, side):
        return min((a - b) % side, (b - a) % side) <= width // 2

    cells = list(np.ndindex(rows, columns))
    h = np.array([[near(r, s, rows) and near(c, d, columns) for s, d in cells] for r, c in cells])
    np.testing.assert_array_equal(torus.matrix(), h)
    np.testing.assert_array_equal(torus.distances() <= width // 2, h)
    values = np.random.default_rng(0).random((3, 4, torus.units))
    np.testing.assert_allclose(torus.pool(values), values @ h)
    assert torus.pool_size == h[0].sum()


@pytest.mark.parametrize(
    ("shape", "message"),
    [((4, 9, 5), "at most 3"), ((9, 9, 4), "odd"), ((0, 9), "rows"), ((9, 2.5), "columns")],
)
def test_impossible_tori(shape, message):
    with pytest.raises(ValueError, match=message):
        ol.Torus(*shape)


@pytest.mark.parametrize("torus", [ol.Torus(2, 3, 1), ol.Torus(1, 6, 1), ol.Torus(1, 6, 3)])
def test_pooling_never_returns_its_input(torus):
    values = np.ones((2, 6))
    assert not np.shares_memory(torus.pool(values), values)
