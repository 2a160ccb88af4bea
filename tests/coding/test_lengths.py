import numpy as np
import pytest
from scipy import stats

import otica_lib as ol


@pytest.mark.parametrize("radial", ["exponential", "gamma"])
def test_the_density_integrates_to_one(radial):
    model = ol.Model.from_basis(ol.random_basis(2, 5), ol.Torus(1, 5))
    train = np.random.default_rng(0).laplace(size=(2000, 2))
    axis = np.arange(-20, 20, 0.05) + 0.025
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    bits = ol.coding_length(model, grid, train=train, radial=radial).per_patch
    assert np.sum(2.0 ** (-2 * bits)) * 0.05**2 == pytest.approx(1, abs=0.003)


def test_the_gamma_radius_agrees_with_scipy():
    z = np.random.default_rng(0).standard_t(4, size=(5000, 1))
    density = stats.gamma(*stats.gamma.fit(np.abs(z), floc=0)).pdf(np.abs(z[:, 0])) / 2
    np.testing.assert_allclose(
        ol.spherical_length(z, train=z, radial="gamma").per_patch, -np.log2(density), atol=1e-4
    )


@pytest.mark.parametrize("radial", ["exponential", "gamma"])
def test_scaling_and_tiling_change_nothing(photos, radial):
    def length(model):
        return ol.coding_length(model, photos.z_test, train=photos.z, radial=radial)

    model = photos.otica(10)
    plain = length(model)
    for same in (
        ol.Model.from_basis(37 * model.basis, model.torus),
        ol.Model.from_basis(np.c_[model.basis, model.basis], ol.Torus(20, 20)),
    ):
        assert length(same).bits_per_dimension == pytest.approx(plain.bits_per_dimension, abs=1e-5)


def test_what_has_no_density_is_refused(small):
    flat = ol.random_basis(16, 15) @ ol.random_basis(15, 30)
    with pytest.raises(ValueError, match="rank 15"):
        ol.coding_length(ol.Model.from_basis(flat), small.z, train=small.z)
    with pytest.raises(ValueError, match="rank 15"):
        ol.lewicki_length(ol.Model.from_basis(flat), small.z)
    model = ol.Model.from_basis(np.eye(16))
    with pytest.raises(ValueError, match="dither"):
        ol.coding_length(model, 0 * small.z, train=small.z, radial="gamma")
    with pytest.raises(ValueError, match="radial"):
        ol.coding_length(model, small.z, train=small.z, radial="normal")
    with pytest.raises(ValueError, match="64 dimensions"):
        ol.coding_length(model, small.x, train=small.z)


def test_draws_from_ica_are_laplacian_sources():
    rng = np.random.default_rng(0)
    basis = rng.normal(size=(30, 30))
    train = rng.laplace(size=(20_000, 30)) @ np.linalg.inv(basis)
    drawn = ol.draw_patches(ol.Model.from_basis(basis), 1000, train=train, radial="exponential")
    assert stats.kstest((drawn @ basis).ravel(), "laplace").statistic < 0.012


def test_by_default_a_model_beats_the_baseline_with_no_basis(photos):
    ours = ol.coding_length(photos.otica(10), photos.z_test, train=photos.z)
    baseline = ol.spherical_length(photos.z_test, train=photos.z)
    assert ours.bits_per_dimension < baseline.bits_per_dimension
    assert "exponential radius" in repr(ours) and "exponential radius" in repr(baseline)
    assert "gamma radius" in repr(ol.spherical_length(photos.z, train=photos.z, radial="gamma"))


def test_the_stated_errors_are_the_scatter_of_the_length(small):
    model = ol.Model.from_basis(ol.random_basis(16, 32), ol.Torus(4, 8))
    by_seed = [ol.coding_length(model, small.z, train=small.z, seed=s) for s in range(20)]
    by_part = [ol.coding_length(model, part, train=small.z) for part in np.split(small.z, 20)]
    for lengths, error in ((by_seed, "monte_carlo_error"), (by_part, "standard_error")):
        scatter = np.std([length.bits_per_dimension for length in lengths], ddof=1)
        assert 0.55 < scatter / np.mean([getattr(length, error) for length in lengths]) < 1.6
