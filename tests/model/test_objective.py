import numpy as np
import pytest
from planted import finite_difference

import otica_lib as ol
from otica_lib.learning.constraints import normalise
from otica_lib.model.nonlinearities import NONLINEARITIES


def test_value_is_the_formula_written_out():
    rng, torus, phi = np.random.default_rng(0), ol.Torus(3, 4), np.array([1.0, 0.0, 3.0])
    basis, z = normalise(rng.normal(size=(5, 12))), rng.laplace(size=(700, 3, 5))
    energy = np.einsum("t,sti,ij->sj", phi / 4, (z @ basis) ** 2, torus.matrix())
    prior = np.log(1 - (basis.T @ basis)[np.triu_indices(12, 1)] ** 2).sum()
    expected = -np.sqrt(0.005 + energy).sum() / 700 + 0.7 * prior
    assert ol.Objective(torus, 0.7, temporal_weights=phi).value(basis, z) == pytest.approx(expected)


@pytest.mark.parametrize("nonlinearity", NONLINEARITIES)
@pytest.mark.parametrize("width", [1, 3])
@pytest.mark.parametrize("phi", [None, np.array([1.0, 2.0, 0.5])])
def test_gradient_agrees_with_finite_differences(nonlinearity, width, phi):
    rng = np.random.default_rng(0)
    objective = ol.Objective(ol.Torus(3, 4, width), 0.7, 0.005, nonlinearity, phi)
    basis = normalise(rng.normal(size=(5, 12)))
    z = rng.laplace(size=(40, 5) if phi is None else (40, 3, 5))
    expected = finite_difference(lambda a: objective.value(a, z), basis)
    np.testing.assert_allclose(objective.gradient(basis, z), expected, rtol=1e-5, atol=1e-6)


def test_the_prior_refuses_columns_that_are_not_of_unit_length():
    basis, z = 2 * ol.random_basis(4, 6), np.ones((3, 4))
    for use in (ol.Objective.value, ol.Objective.gradient):
        with pytest.raises(ValueError, match="unit length"):
            use(ol.Objective(ol.Torus(1, 6), alpha=1), basis, z)
        assert np.isfinite(use(ol.Objective(ol.Torus(1, 6)), basis, z)).all()


def test_each_g_is_the_documented_function():
    u = np.array([0.01, 1, 30])
    wanted = {"sqrt": np.sqrt(u), "logcosh": np.log(np.cosh(np.sqrt(u))), "log": np.log(1 + u)}
    for name, cost in wanted.items():
        np.testing.assert_allclose(NONLINEARITIES[name].G(u), -cost)
