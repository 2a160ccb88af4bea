"""The rivals. Each returns the basis that it found."""

import warnings
from contextlib import suppress

import numpy as np
from picard import picard
from scipy.optimize import least_squares, minimize
from sklearn.decomposition import FastICA

import otica_lib as ol
from otica_lib.analysis.gabors import bounds, starting_points
from otica_lib.arguments import Array
from otica_lib.learning.constraints import UNIT_LENGTH, normalise, orthonormalise


def lbfgs(objective: ol.Objective, z: Array, evaluations: int = 200) -> Array:
    """SciPy's L-BFGS on the library's float32 gradient, through the normalising of the columns."""
    start = normalise(orthonormalise(ol.random_basis(z.shape[1], objective.torus.units)))
    best, count = (-np.inf, start), 0

    def loss(flat: Array) -> tuple[float, Array]:
        nonlocal best, count
        if (count := count + 1) > evaluations:
            raise StopIteration
        raw = flat.reshape(start.shape).astype(np.float32)
        value, gradient = objective.value_and_gradient(basis := normalise(raw), z)
        best = max(best, (value, basis), key=lambda pair: pair[0])
        slope = UNIT_LENGTH.tangent(basis, gradient) / np.linalg.norm(raw, axis=0)
        return -value, -slope.ravel().astype(np.float64)

    with suppress(StopIteration):
        minimize(loss, start.ravel(), jac=True, method="L-BFGS-B", options={"ftol": 0, "gtol": 0})
    return best[1]


def fastica(z: Array) -> Array:
    return FastICA(whiten=False, max_iter=1000, random_state=0).fit(z).components_.T


def picard_o(z: Array) -> Array:
    with warnings.catch_warnings(action="ignore"):  # It says that 50 steps have not converged.
        return picard(z.T, whiten=False, extended=False, max_iter=50, random_state=0)[1].T


def gabor_loop(images: Array) -> Array:
    """Fit one unit at a time from the library's starts and bounds, and return each R²."""
    size = images.shape[-1]
    rows, columns = np.divmod(np.arange(size**2), size)
    lower, upper = (limit.astype(float) for limit in bounds(size))

    def residual(p: Array, target: Array) -> Array:
        x, y, angle, wavenumber, log_width, log_length, even, odd = p
        across = np.sin(angle) * (columns - x) + np.cos(angle) * (rows - y)
        along = np.cos(angle) * (columns - x) - np.sin(angle) * (rows - y)
        distance = (across / np.exp(log_width)) ** 2 + (along / np.exp(log_length)) ** 2
        wave = even * np.cos(wavenumber * across) - odd * np.sin(wavenumber * across)
        return np.exp(-distance / 2) * wave - target

    pictures = images / np.ptp(images, axis=(1, 2), keepdims=True)
    costs = [
        least_squares(residual, start.astype(float), bounds=(lower, upper), args=[p.ravel()]).cost
        for start, p in zip(starting_points(pictures), pictures, strict=True)
    ]
    return 1 - 2 * np.array(costs) / (size**2 * pictures.var(axis=(1, 2)))
