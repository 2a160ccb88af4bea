import numpy as np
import pytest
from scipy.linalg import polar

from otica_lib.learning.constraints import ORTHONORMAL, UNIT_LENGTH, orthonormalise


@pytest.mark.parametrize("step", [0, 0.001, 0.03, 0.08, 0.3, 10])
@pytest.mark.parametrize("shape", [(64, 64), (64, 20), (20, 64)])
def test_orthonormalise_is_the_polar_factor_after_any_step(step, shape):
    rng = np.random.default_rng(0)
    moved = np.float32(polar(rng.normal(size=shape))[0] + step * rng.normal(size=shape))
    np.testing.assert_allclose(orthonormalise(moved), polar(moved)[0], atol=1e-3)


@pytest.mark.parametrize("constraint", [ORTHONORMAL, UNIT_LENGTH])
def test_a_tangent_step_stays_on_the_surface_to_first_order(constraint):
    rng = np.random.default_rng(0)
    basis = polar(rng.normal(size=(6, 4)))[0]
    moved = basis + 1e-4 * constraint.tangent(basis, rng.normal(size=(6, 4)))
    np.testing.assert_allclose(constraint.restore(moved), moved, atol=1e-6)
    assert np.abs(moved - basis).max() > 5e-5
