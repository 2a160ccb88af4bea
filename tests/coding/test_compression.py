import numpy as np
import pytest
from scipy.fft import dctn
from skimage.metrics import peak_signal_noise_ratio

import otica_lib as ol


def test_psnr_and_the_dct_agree_with_other_libraries():
    a, b = np.random.default_rng(0).random((2, 8, 8))
    assert ol.psnr(a, b) == pytest.approx(peak_signal_noise_ratio(a, b, data_range=1), abs=1e-4)
    np.testing.assert_allclose(
        4 * np.sum(ol.dct_images(8) * a, axis=(1, 2)), dctn(a).ravel()[1:], atol=1e-4
    )


def test_gaussian_noise_codes_a_little_above_shannons_bound():
    x = np.random.default_rng(0).normal(0, 0.1, (6000, 16))
    found = ol.rate_distortion(
        np.eye(16).reshape(16, 4, 4), x[:3000], train=x[3000:], steps=[0.1, 0.02]
    )
    excess = found.bits_per_pixel - (found.psnr - 20) / (20 * np.log10(2))
    assert ((excess > 0.15) & (excess < 0.4)).all()  # A fine uniform quantiser loses 0.25 bit.


def test_the_right_overcomplete_dictionary_beats_the_pixels_whatever_its_scale():
    rng, atoms = np.random.default_rng(0), ol.random_basis(16, 24).T
    x = (rng.normal(size=(4000, 24)) * (rng.random((4000, 24)) < 0.06)) @ atoms

    def code(images):
        return ol.rate_distortion(images.reshape(-1, 4, 4), x[:2000], train=x[2000:], steps=[0.1])

    sparse, plain = code(atoms), code(np.eye(16))
    assert sparse.bits_per_pixel < plain.bits_per_pixel / 2 and sparse.psnr > plain.psnr
    assert code(atoms * np.arange(1, 25)[:, None]).psnr == pytest.approx(sparse.psnr, abs=0.05)


def test_the_code_tables_come_from_the_training_patches():
    x, pixels = np.random.default_rng(0).normal(0, 0.3, (2000, 4)), np.eye(4).reshape(4, 2, 2)
    matched, faint = (ol.rate_distortion(pixels, x, train=t, steps=[0.05]) for t in (x, x / 30))
    assert faint.bits_per_pixel > matched.bits_per_pixel + 5
