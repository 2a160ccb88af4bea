import numpy as np
import pytest
from scipy import stats

import otica_lib as ol


@pytest.mark.parametrize("m", [2, 3, 10, 100])
def test_cosine_density_is_a_shifted_beta(m):
    c = np.linspace(-0.95, 0.95, 21)
    expected = stats.beta((m - 1) / 2, (m - 1) / 2, loc=-1, scale=2).pdf(c)
    np.testing.assert_allclose(ol.cosine_density(c, m), expected)
    sample = ol.random_basis(m, 4000)[0]
    assert stats.kstest(sample, stats.beta((m - 1) / 2, (m - 1) / 2, -1, 2).cdf).pvalue > 0.001


def test_the_prior_reaches_the_welch_bound_where_that_is_possible():
    icosahedron = np.degrees(np.arctan(2))
    assert ol.welch_angle(3, 6) == pytest.approx(icosahedron)
    np.testing.assert_allclose(ol.min_angles(ol.packed_basis(3, 6)), icosahedron, atol=0.2)
    assert 80 < ol.min_angles(ol.packed_basis(100, 200)).min() < ol.welch_angle(100, 200)


def test_angles_ignore_sign_and_length():
    np.testing.assert_allclose(ol.min_angles([[1, -5, 0], [0, 0, 2]]), [0, 0, 90], atol=1e-6)


def test_basis_images_are_what_a_unit_adds_to_a_patch(small):
    basis = ol.random_basis(16, 5)
    expected = small.whitening.inverse_transform(basis.T) - small.whitening.mean
    np.testing.assert_allclose(
        ol.basis_images(basis, small.whitening).reshape(5, 64), expected, atol=1e-6
    )


def test_the_angles_of_a_large_basis_are_those_of_the_whole_matrix():
    basis = ol.random_basis(30, 1100)
    nearest = np.sort(np.abs(basis.T @ basis), axis=0)[-2]
    np.testing.assert_allclose(ol.min_angles(basis), np.degrees(np.arccos(nearest)), atol=1e-3)
