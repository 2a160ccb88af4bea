import numpy as np
import pytest

import otica_lib as ol
from otica_lib.learning.minibatch import Minibatches
from otica_lib.model.nonlinearities import NONLINEARITIES


@pytest.mark.parametrize("nonlinearity", NONLINEARITIES)
@pytest.mark.parametrize("phi", [None, np.float32([1, 3])])
def test_minibatches_are_unbiased(small, nonlinearity, phi):
    z = small.z if phi is None else small.z.reshape(-1, 2, 16)
    objective, basis = (
        ol.Objective(ol.Torus(4, 6), 0.1, 0.005, nonlinearity, phi),
        ol.random_basis(16, 24),
    )
    batches = Minibatches(objective, z, np.random.default_rng(0))
    mean = np.mean([batches.gradient(basis, 500) for _ in range(400)], axis=0)
    np.testing.assert_allclose(mean, objective.gradient(basis, z), atol=0.005)


def test_minibatches_are_far_quieter_than_plain_ones(photos):
    model, rng = photos.otica(10), np.random.default_rng(0)
    exact = model.objective.gradient(model.basis, photos.z)
    ours = Minibatches(model.objective, photos.z, rng).gradient(model.basis, 500)
    plain = model.objective.gradient(model.basis, photos.z[:500])
    assert np.sum((ours - exact) ** 2) < np.sum((plain - exact) ** 2) / 5
