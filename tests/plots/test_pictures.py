import numpy as np

from otica_lib import plots
from otica_lib.plots.rendering import render


def test_a_sheet_puts_each_unit_in_its_place_on_a_symmetric_grey_scale():
    tiles = np.zeros((6, 2, 2))
    tiles[1, 0, 1], tiles[5, 1, 0] = 7, -0.1
    (picture,) = render(plots.sheet(tiles, 3, zoom=10))
    cells = np.asarray(picture)[11:-6:10, 11:-6:10, 0]
    assert cells.shape == (5, 8) and (cells[0, 4], cells[4, 6], cells[0, 0]) == (255, 0, 128)


def test_a_shared_limit_keeps_the_tiles_contrasts():
    drawn = plots.sheet([[[0.5]], [[-1]]], 2, limit=1).axes[0].images[0].get_array()
    assert drawn[0, :, 0].tolist() == [191, 255, 0]  # With a white line between them.


def test_a_mosaic_is_the_picture_that_was_cut_up():
    whole = np.arange(24).reshape(4, 6)
    patches = [whole[r : r + 2, c : c + 2].ravel() for r in (0, 2) for c in (0, 2, 4)]
    drawn = plots.mosaic(patches, 3, limits=(0, 255)).axes[0].images[0].get_array()
    np.testing.assert_array_equal(drawn[..., 0], whole)


def test_a_box_encloses_exactly_its_pixels():
    (box,) = plots.picture(np.eye(9), box=(1, 4, 3)).axes[0].patches
    assert box.get_bbox().extents.tolist() == [3.5, 0.5, 6.5, 3.5]


def test_activity_has_time_to_the_right_and_zero_in_the_middle_if_it_has_a_sign():
    values = np.array([[0, 1], [2, 3], [4, -5]])
    signed, plain = (plots.activity(v, 6, label="y").axes[0].images[0] for v in (values, values**2))
    np.testing.assert_array_equal(signed.get_array(), values.T)
    assert signed.get_clim() == (-6, 6) and plain.get_clim() == (0, 6)


def test_a_bow_tie_has_the_first_unit_across_and_large_values_at_the_top():
    first = np.linspace(-2.9, 2.9, 999)
    drawn = plots.bow_tie(first, np.abs(first)).axes[0].images[0].get_array()
    assert drawn.argmax(axis=0)[[0, 10, 20]].tolist() == [0, 10, 0]
