import math

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.optimize import minimize

import otica_lib as ol
from otica_lib.learning.norm import Norm
from otica_lib.learning.normaliser import anneal, log_ball, log_volume, mean_of_exponentials


def volume(basis, torus):
    return log_volume(Norm(np.float32(basis), torus), np.random.default_rng(0))


def test_one_pool_of_everything_is_an_ellipsoid():
    basis = np.random.default_rng(0).normal(size=(7, 9))
    expected = log_ball(7) - 7 * math.log(9) - np.linalg.slogdet(basis @ basis.T)[1] / 2
    assert volume(basis, ol.Torus(3, 3)).log == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("m", [2, 5, 100])
def test_doubled_ica_is_an_octahedron(m):
    # Doubling the units takes the closed form away. In 100 dimensions this needs annealing.
    basis = np.linalg.qr(np.random.default_rng(0).normal(size=(m, m)))[0] * np.linspace(1, 2, m)
    exact = volume(basis, ol.Torus(1, m, 1))
    assert exact.log == pytest.approx(
        math.log(2**m / math.factorial(m) / abs(np.linalg.det(basis))), abs=1e-5
    )
    found = volume(np.c_[basis, basis] / 2, ol.Torus(2, m, 1))
    assert abs(found.log - exact.log) < 4 * found.error and found.effective_samples >= 500
    assert 0 < found.error < 0.001 * 100 * math.log(2)


@pytest.mark.parametrize("width", [1, 3])
@pytest.mark.parametrize("m", [2, 3])
def test_the_normaliser_agrees_with_quadrature(m, width):
    norm = Norm(np.random.default_rng(m).normal(size=(m, 6)), ol.Torus(1, 6, width))
    heights, weights = np.polynomial.legendre.leggauss(400) if m == 3 else ([0.0], [1.0])
    turn, total = np.linspace(0, 2 * np.pi, 2000, endpoint=False), 0
    for height, weight in zip(heights, weights, strict=True):
        ring = np.c_[np.cos(turn), np.sin(turn)] * math.sqrt(1 - height**2)
        total += weight * 2 * np.pi * np.mean(norm(np.c_[ring, 0 * turn + height][:, :m]) ** -m) / m
    found = volume(norm.basis, norm.torus)
    assert abs(found.log - math.log(total)) < 4 * found.error


def test_annealing_agrees_with_plain_monte_carlo_on_a_real_model(photos):
    norm, rng = photos.otica(10).norm.balanced(), np.random.default_rng(0)
    plain = log_volume(norm, rng)
    annealed = mean_of_exponentials(anneal(norm, 1000, np.linspace(0, 1, 20), rng)[1])
    assert abs(annealed.log + log_ball(100) - plain.log) < 4 * math.hypot(
        plain.error, annealed.error
    )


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
    assert plain.monte_carlo_error < 0.001 and plain.effective_samples >= 500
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


def test_lewickis_estimate_is_close_to_quadrature():
    angles = np.radians([0, 60, 120])
    basis, theta = np.array([np.cos(angles), np.sin(angles)]), np.pi / 2 * 1.5**0.5
    z = np.random.default_rng(0).laplace(scale=3**-0.5, size=(200, 3)) @ basis.T
    line = np.linspace(-30, 30, 6001)
    s = (z @ np.linalg.pinv(basis).T)[:, None] + line[:, None] * np.linalg.svd(basis)[2][-1]
    density = integrate.trapezoid(np.prod(theta / np.pi / np.cosh(theta * s), axis=2), line) / 1.5
    found = ol.lewicki_length(ol.Model.from_basis(basis), z).bits_per_dimension
    assert found == pytest.approx(-np.log2(density).mean() / 2, abs=0.1)


@pytest.mark.parametrize("contrast", [0.01, 1, 30])
def test_sparse_coefficients_agree_with_scipy(contrast):
    basis, z = (
        ol.random_basis(6, 14).astype(float),
        contrast * np.random.default_rng(0).normal(size=6),
    )
    (s,) = ol.sparse_coefficients(ol.Model.from_basis(basis), [z])
    theta, null = np.pi / 2 * (14 / 6) ** 0.5, np.linalg.svd(basis)[2][6:]

    def cost(t):
        return np.logaddexp(theta * (s + t @ null), -theta * (s + t @ null)).sum()

    np.testing.assert_allclose(basis @ s, z, atol=1e-4)
    assert cost(np.zeros(8)) - minimize(cost, np.ones(8)).fun < 1e-3


def test_maximum_likelihood_saves_more_than_otica_does(photos):
    def bits(model):
        return ol.coding_length(
            model, photos.z_test, train=photos.z, radial="gamma"
        ).bits_per_dimension

    best = ol.fit_maximum_likelihood(photos.z, ol.Torus(20, 20), init=photos.otica(20).basis)
    tica, double, fourfold = bits(photos.tica()), bits(photos.otica(10)), bits(photos.otica(20))
    assert tica - bits(best) >= 2 * (tica - double) > 0
    assert tica - bits(best) >= 1.5 * (tica - fourfold) > 1.5 * (tica - double)


def test_by_default_a_model_beats_the_baseline_with_no_basis(photos):
    ours = ol.coding_length(photos.otica(10), photos.z_test, train=photos.z)
    baseline = ol.spherical_length(photos.z_test, train=photos.z)
    assert ours.bits_per_dimension < baseline.bits_per_dimension
    assert "exponential radius" in repr(ours) and "exponential radius" in repr(baseline)
    assert "gamma radius" in repr(ol.spherical_length(photos.z, train=photos.z, radial="gamma"))
