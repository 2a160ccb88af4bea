import numpy as np
import pytest
from scipy.io import savemat

import otica_lib as ol


def save(path, values):
    np.save(path, values) if path.suffix == ".npy" else savemat(path, {"photos": values})
    return np.array(ol.load_images(path))


def noise(*shape):
    return np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)


@pytest.mark.parametrize("shape", [(260, 120, 160), (40, 40, 50), (30, 20, 20), (500, 8, 8)])
def test_each_format_counts_pictures_along_its_own_axis(tmp_path, shape):
    stack = noise(*shape)
    np.testing.assert_allclose(save(tmp_path / "a.npy", stack), stack / 255, atol=1e-6)
    if shape[1] > 8:
        found = save(tmp_path / "a.mat", np.moveaxis(stack, 0, -1))
        np.testing.assert_allclose(found, stack / 255, atol=1e-6)


def test_the_other_way_is_taken_only_where_pictures_would_be_too_thin(tmp_path):
    stack = noise(10, 48, 64)
    np.testing.assert_allclose(save(tmp_path / "a.mat", stack), stack / 255, atol=1e-6)
    found = save(tmp_path / "a.npy", np.moveaxis(stack, 0, -1))
    np.testing.assert_allclose(found, stack / 255, atol=1e-6)


@pytest.mark.parametrize("channels", [1, 3])
@pytest.mark.parametrize(
    ("name", "axes"), [("a.npy", (0, 1, 2, 3)), ("a.npy", (0, 3, 1, 2)), ("a.mat", (1, 2, 3, 0))]
)
@pytest.mark.parametrize("count", [1, 5])
def test_a_channel_axis(tmp_path, name, axes, channels, count):
    stack = noise(count, 40, 50, channels)
    expected = stack @ ([0.299, 0.587, 0.114] if channels == 3 else [1]) / 255
    np.testing.assert_allclose(save(tmp_path / name, stack.transpose(axes)), expected, atol=1e-6)


def test_a_colour_picture_in_matlab_is_one_picture(tmp_path, colour, right):
    np.testing.assert_allclose(save(tmp_path / "a.mat", colour), [right], atol=1e-6)


def test_cone_responses_are_one_picture(tmp_path, colour):
    savemat(tmp_path / "a.mat", dict(zip(["OL", "OM", "OS"], np.float32(colour.T), strict=True)))
    (found,) = ol.load_images(tmp_path)
    np.testing.assert_allclose(found, colour.T[:2].mean(axis=0) / 255, atol=1e-6)


def test_every_picture_in_a_matlab_file_is_read(tmp_path):
    cells = np.empty(2, object)
    cells[:] = noise(40, 50), noise(60, 50)
    savemat(tmp_path / "a.mat", {"one": noise(50, 50), "more": cells, "camera": np.eye(3)})
    assert sorted(len(picture) for picture in ol.load_images(tmp_path)) == [40, 50, 60]
