import subprocess
import sys
from io import BytesIO

import imagecodecs
import numpy as np
import pillow_heif
import pytest
import tifffile
from PIL import Image

import otica_lib as ol


def error(path, right):
    (picture,) = ol.load_images(path)
    return np.abs(picture - right).mean()


def encoded(colour, form, **options):
    pillow_heif.register_heif_opener()
    Image.fromarray(colour).save(file := BytesIO(), form, quality=95, **options)
    return file.getvalue()


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("photometric", ["minisblack", "miniswhite", "rgb"])
@pytest.mark.parametrize(
    ("dtype", "white"),
    [("u1", 255), ("u2", 4095), ("u2", 65535), ("i2", 32767), ("u4", 2**32 - 1), ("i4", 2**20)]
    + [("u8", 2**40), ("f2", 1), ("f4", 255), ("f8", 1), ("f8", 65535)],
)
def test_every_type_of_tiff_sample(tmp_path, colour, right, dtype, white, photometric, order):
    levels = {"minisblack": right, "miniswhite": 1 - right, "rgb": colour / 255}[photometric]
    values = (levels.astype(float) * white).astype(dtype)
    tifffile.imwrite(tmp_path / "a.tif", values, photometric=photometric, byteorder=order)
    assert error(tmp_path, right) < 0.004


@pytest.mark.parametrize(
    "layout",
    [
        {"planarconfig": "separate"},
        {"tile": (32, 48), "compression": "zlib"},
        {"rowsperstrip": 7, "compression": "lzw", "predictor": True},
        {"bigtiff": True, "compression": "zstd"},
        {"compression": "jpeg"},
        {"compression": "packbits"},
    ],
    ids=str,
)
def test_every_layout_of_tiff(tmp_path, colour, right, layout):
    values = np.moveaxis(colour, 2, 0) if "planarconfig" in layout else colour
    tifffile.imwrite(tmp_path / "a.tif", values, photometric="rgb", **layout)
    assert error(tmp_path, right) < (0.01 if "jpeg" in layout.values() else 1e-6)


@pytest.mark.parametrize("mode", ["P", "LA", "RGBA", "CMYK", "YCbCr", "1"])
@pytest.mark.parametrize("compression", [None, "tiff_lzw"])
def test_every_meaning_of_a_tiffs_channels(tmp_path, colour, mode, compression):
    image = Image.fromarray(colour).convert(mode, palette=Image.Palette.ADAPTIVE)
    image.save(tmp_path / "a.tif", compression=compression)
    assert error(tmp_path, np.asarray(image.convert("L")) / 255) < 0.004


@pytest.mark.parametrize("mode", ["1", "P"])
def test_a_png_of_few_bits(tmp_path, colour, mode):
    image = Image.fromarray(colour).convert(mode, palette=Image.Palette.ADAPTIVE, colors=16)
    image.save(tmp_path / "a.png")
    assert error(tmp_path, np.asarray(image.convert("L")) / 255) < 0.004


@pytest.mark.parametrize("alpha", [0, 1])
def test_twelve_bit_colour_in_a_png(tmp_path, colour, right, alpha):
    opaque = np.full((*right.shape, alpha), 65535, np.uint16)
    (tmp_path / "a.png").write_bytes(
        imagecodecs.png_encode(np.dstack([colour * np.uint16(16), opaque]))
    )
    assert error(tmp_path, right) < 0.003


@pytest.mark.parametrize("name", ["a.jpg", "a.tif", "a.npy", "a"])
@pytest.mark.parametrize("form", ["HEIF", "JPEG", "PNG", "TIFF", "WEBP", "AVIF"])
def test_a_renamed_file_is_read_by_its_content(tmp_path, colour, right, form, name):
    options = {"compression": "jpeg"} if form == "TIFF" else {}
    (tmp_path / name).write_bytes(encoded(colour, form, **options))
    assert error(tmp_path, right) < 0.01


def test_one_malformed_tag_does_not_spoil_the_picture(tmp_path, colour, right):
    # An orientation of 6, and then a resolution that is text.
    fields = b"\0\2\1\x12\0\3\0\0\0\1\0\6\0\0\1\x1a\0\2\0\0\0\4abc\0\0\0\0\0"
    data = encoded(np.rot90(colour), "JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08" + fields)
    (tmp_path / "a.jpg").write_bytes(data)
    assert error(tmp_path, right) < 0.01


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_is_refused_only_if_it_lacks_pixels(tmp_path, colour, progressive):
    data, path = encoded(colour, "JPEG", progressive=progressive), tmp_path / "a.jpg"
    path.write_bytes(data)
    (whole,) = ol.load_images(path)
    for ending in (data[:-2], data[:-1], data + b"a phone's own notes"):
        path.write_bytes(ending)
        assert error(path, whole) == 0
    for share in np.linspace(0.1, 0.98, 30):
        path.write_bytes(data[: int(share * len(data))])
        with pytest.raises(ValueError, match="a.jpg"):
            ol.load_images(path)


@pytest.mark.parametrize(("dtype", "stray"), [("u2", 65535), ("f4", 1e9), ("f4", -9999)])
@pytest.mark.parametrize("count", [1, 8])
def test_stray_pixels_do_not_set_the_scale(tmp_path, right, dtype, stray, count):
    values = (255 * right).astype(dtype)
    values[50, 60 : 60 + count] = stray
    tifffile.imwrite(tmp_path / "a.tif", values)
    assert error(tmp_path, right) < 0.004


@pytest.mark.parametrize(("name", "mode"), [("a.jpg", "RGB"), ("a.png", "RGBA"), ("a.tif", "RGB")])
@pytest.mark.slow
def test_a_hundred_megapixels_are_ordinary(tmp_path, colour, name, mode):
    large = Image.fromarray(colour).convert(mode).resize((11_600, 8700), Image.Resampling.NEAREST)
    large.save(tmp_path / name, compress_level=1)
    code = "import sys, otica_lib as ol; print(ol.load_images(sys.argv[1])[0].shape)"
    result = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True)
    (tmp_path / name).unlink()
    assert (result.stdout, result.stderr) == ("(384, 512)\n", "")
