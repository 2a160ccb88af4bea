import numpy as np
import pytest
from PIL import Image

import otica_lib as ol
from otica_lib import checks
from otica_lib.data import images


@pytest.fixture
def export(tmp_path, colour):
    """A phone's export. Each picture is known by its height."""
    folder = tmp_path / "holiday [2026]"
    for rows, name in ((100, "Screenshot.png"), (60, "DCIM/1/a.jpg"), (80, "DCIM/2/a.jpg")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(colour[:rows]).save(folder / name)
    return folder


def heights(paths):
    return [len(picture) for picture in ol.load_images(paths)]


def test_subfolders_are_read_once_each(export):
    (export / "DCIM/loop").symlink_to(export)
    (export / ".thumbnails").mkdir()
    Image.new("L", (50, 50)).save(export / ".thumbnails/a.png")
    assert heights(export) == [60, 80, 100]


def test_patterns_are_expanded(export):
    assert heights(export / "*.png") == [100] and heights(export / "DCIM/?/*.jpg") == [60, 80]
    with pytest.raises(FileNotFoundError, match="heic"):
        heights(export / "*.heic")


@pytest.mark.parametrize(
    ("write", "reason"),
    [
        (lambda path: Image.new("L", (90, 90)).save(path), "constant"),
        (lambda path: Image.effect_noise((24, 24), 50).save(path), "32 × 32"),
        (lambda path: path.write_bytes(b""), "not a picture"),
    ],
)
def test_a_bad_file_is_passed_over_in_a_folder_and_refused_if_named(export, write, reason):
    write(bad := export / "DCIM/bad.png")
    with pytest.warns(ol.SkippedFileWarning, match=f"bad.png.*{reason}"):
        assert heights(export) == [60, 80, 100]
    with pytest.raises(ValueError, match=f"bad.png.*{reason}"):
        ol.sample_patches(ol.load_images([export / "Screenshot.png", bad]), 10)


def test_a_picture_that_is_too_small_for_a_larger_patch_is_passed_over_then(export):
    pictures = ol.load_images(export)
    with pytest.warns(ol.SkippedFileWarning, match="a.jpg is 160 × 60"):
        patches = ol.sample_patches(pictures, 20, size=50)
    np.testing.assert_array_equal(patches, ol.sample_patches(pictures[1:], 20, size=50))
    with pytest.raises(ValueError, match="no file can be used.*2 more files"):
        ol.sample_patches(pictures, 20, size=99)


def test_a_folder_of_nothing_but_small_pictures_is_read(export):
    assert len(ol.sample_patches(ol.load_images(export, short_side=20), 9, size=8, border=0)) == 9


def test_other_kinds_of_file_get_one_line_for_each_kind(export):
    for name in ("a.json", "b.json", "c.json", "d.CR2"):
        (export / name).touch()
    with pytest.warns(ol.SkippedFileWarning) as caught:
        heights(export)
    first, second = (str(warning.message) for warning in caught)
    assert "a.json (and 2 more .json files)" in first and "d.CR2" in second


def test_our_own_results_are_never_read(export, colour):
    Image.fromarray(colour[:70]).save(export / "maps.png")
    assert 70 in heights(export)  # So far it is the user's own.
    (export / "model.npz").touch()
    assert heights(export) == [60, 80, 100]
    with pytest.warns(ol.SkippedFileWarning, match="maps.png: otica learn wrote it"):
        assert heights(export / "*.png") == [100]


def test_too_many_photographs_are_refused_before_any_is_decoded(export, monkeypatch):
    monkeypatch.setattr(checks, "MEMORY_LIMIT", 100_000)
    monkeypatch.setattr(images, "read_picture", lambda *_: pytest.fail("it decoded first"))
    with pytest.raises(ValueError, match="2 of 3 photographs.*short_side"):
        heights(export)
