import numpy as np
import pytest
from scipy import integrate
from scipy.optimize import minimize

import otica_lib as ol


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
