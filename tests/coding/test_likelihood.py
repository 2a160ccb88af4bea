import numpy as np
from planted import finite_difference

import otica_lib as ol
from otica_lib.coding.likelihood import log_likelihood, log_likelihood_gradient
from otica_lib.coding.volume import random_directions
from otica_lib.model.norm import Norm


def test_likelihood_gradient_agrees_with_finite_differences():
    rng, torus = np.random.default_rng(0), ol.Torus(1, 5)
    basis, z = rng.normal(size=(3, 5)), rng.laplace(size=(40, 3))
    directions = random_directions(60_000, 3, rng).astype(float)
    expected = finite_difference(lambda a: log_likelihood(Norm(a, torus), z, directions), basis)
    found = log_likelihood_gradient(Norm(basis, torus), z, directions)
    np.testing.assert_allclose(found, expected, atol=0.01)
    assert np.abs(expected).max() > 0.2


def test_maximum_likelihood_saves_more_than_otica_does(photos):
    def bits(model):
        return ol.coding_length(
            model, photos.z_test, train=photos.z, radial="gamma"
        ).bits_per_dimension

    best = ol.fit_maximum_likelihood(photos.z, ol.Torus(20, 20), init=photos.otica(20).basis)
    tica, double, fourfold = bits(photos.tica()), bits(photos.otica(10)), bits(photos.otica(20))
    assert tica - bits(best) >= 2 * (tica - double) > 0
    assert tica - bits(best) >= 1.5 * (tica - fourfold) > 1.5 * (tica - double)
