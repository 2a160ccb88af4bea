import math

import numpy as np
import pytest

import otica_lib as ol
from otica_lib.coding.volume import anneal, log_ball, log_volume, mean_of_exponentials
from otica_lib.model.norm import Norm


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
    assert abs(found.log - exact.log) < min(4 * found.error, 0.1)


@pytest.mark.parametrize(("m", "width"), [(8, 3), (64, 1)], ids=["plain", "annealed"])
def test_the_stated_error_is_the_scatter_between_seeds(m, width):
    norm = Norm(ol.random_basis(m, m + 4), ol.Torus(1, m + 4, width))
    logs, errors, _ = np.transpose([log_volume(norm, np.random.default_rng(s)) for s in range(16)])
    assert 0.55 < logs.std(ddof=1) / errors.mean() < 1.6


def test_the_effective_samples_of_known_weights():
    found = mean_of_exponentials(np.log([1.0, 1, 2]) - 2000)
    assert found.effective_samples == pytest.approx(16 / 6)
    assert found.log == pytest.approx(math.log(4 / 3) - 2000)


def test_an_estimate_that_rests_on_too_few_samples_is_refused(monkeypatch):
    monkeypatch.setattr("otica_lib.coding.volume.STAGES", (2,))
    with pytest.raises(ValueError, match="effective samples"):
        volume(np.c_[np.eye(100), np.eye(100)], ol.Torus(2, 100, 1))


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
