import numpy as np
import pytest

import otica_lib as ol


@pytest.mark.parametrize(("shape", "stride"), [((97, 130), 2), ((60, 61), 16), ((5, 3), 3)])
def test_denoising_keeps_a_clean_picture_of_any_shape(photos, shape, stride):
    clean = ol.unseen_images()[0][: shape[0], : shape[1]]
    found = ol.denoise(clean, photos.tica(), photos.whitening, 1e-4, stride=stride)
    np.testing.assert_allclose(found, clean, atol=2e-3)


def test_a_learned_prior_denoises_better_than_a_random_one(photos):
    clean, model = ol.unseen_images()[0][:160, 100:260], photos.otica(10)
    noisy = np.random.default_rng(0).normal(clean, 0.1)

    def quality(basis):
        prior = ol.Model.from_basis(basis, model.torus)
        return ol.psnr(ol.denoise(noisy, prior, photos.whitening, 0.1, stride=4), clean)

    assert quality(model.basis) > quality(ol.packed_basis(100, 200)) + 0.3 > 26
    assert quality(9 * model.basis) == pytest.approx(quality(model.basis), abs=0.01)


def test_a_picture_on_the_wrong_scale_is_refused(small):
    with pytest.raises(ValueError, match="255"):
        ol.denoise(255 * np.eye(20), None, small.whitening, 0.1)


def test_with_no_model_it_is_the_wiener_filter():
    # In 2 × 2 patches, a checkerboard is one component, whose variance here is 3σ².
    waves = np.array([[1, -1, -1, 1], [1, 1, -1, -1], [1, -1, 1, -1]]) / 2
    whitening = ol.Whitening(np.zeros(4), waves, np.array([0.03, 1, 1]))
    board = 0.2 * (-1) ** np.indices((8, 8)).sum(axis=0)
    found = ol.denoise(0.5 + board, None, whitening, 0.1, stride=1)
    np.testing.assert_allclose(found[1:-1, 1:-1], 0.5 + 0.75 * board[1:-1, 1:-1], atol=1e-5)
