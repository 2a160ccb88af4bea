import numpy as np
import pytest
from planted import finite_difference
from scipy.linalg import polar

import otica_lib as ol
from otica_lib.learning.constraints import ORTHONORMAL, UNIT_LENGTH, normalise, orthonormalise
from otica_lib.learning.likelihood import log_likelihood, log_likelihood_gradient
from otica_lib.learning.minibatch import Minibatches
from otica_lib.learning.nonlinearities import NONLINEARITIES
from otica_lib.learning.norm import Norm
from otica_lib.learning.normaliser import random_directions


@pytest.mark.parametrize(
    "shape", [(4, 6, 3), (5, 5, 5), (1, 9, 7), (8, 1, 3), (7, 10, 7), (2, 3, 1)]
)
def test_pooling_is_the_neighbourhood_function(shape):
    rows, columns, width = shape
    torus = ol.Torus(*shape)

    def near(a, b, side):
        return min((a - b) % side, (b - a) % side) <= width // 2

    cells = list(np.ndindex(rows, columns))
    h = np.array([[near(r, s, rows) and near(c, d, columns) for s, d in cells] for r, c in cells])
    np.testing.assert_array_equal(torus.matrix(), h)
    np.testing.assert_array_equal(torus.distances() <= width // 2, h)
    values = np.random.default_rng(0).random((3, 4, torus.units))
    np.testing.assert_allclose(torus.pool(values), values @ h)
    assert torus.pool_size == h[0].sum()


@pytest.mark.parametrize(
    ("shape", "message"),
    [((4, 9, 5), "at most 3"), ((9, 9, 4), "odd"), ((0, 9), "rows"), ((9, 2.5), "columns")],
)
def test_impossible_tori(shape, message):
    with pytest.raises(ValueError, match=message):
        ol.Torus(*shape)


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


def test_likelihood_gradient_agrees_with_finite_differences():
    rng, torus = np.random.default_rng(0), ol.Torus(1, 5)
    basis, z = rng.normal(size=(3, 5)), rng.laplace(size=(40, 3))
    directions = random_directions(60_000, 3, rng).astype(float)
    expected = finite_difference(lambda a: log_likelihood(Norm(a, torus), z, directions), basis)
    found = log_likelihood_gradient(Norm(basis, torus), z, directions)
    np.testing.assert_allclose(found, expected, atol=0.01)
    assert np.abs(expected).max() > 0.2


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


def test_the_prior_refuses_columns_that_are_not_of_unit_length():
    basis, z = 2 * ol.random_basis(4, 6), np.ones((3, 4))
    for use in (ol.Objective.value, ol.Objective.gradient):
        with pytest.raises(ValueError, match="unit length"):
            use(ol.Objective(ol.Torus(1, 6), alpha=1), basis, z)
        assert np.isfinite(use(ol.Objective(ol.Torus(1, 6)), basis, z)).all()


@pytest.mark.parametrize("torus", [ol.Torus(2, 3, 1), ol.Torus(1, 6, 1), ol.Torus(1, 6, 3)])
def test_pooling_never_returns_its_input(torus):
    values = np.ones((2, 6))
    assert not np.shares_memory(torus.pool(values), values)
