"""Angles between basis vectors, and what chance and geometry allow."""

import math

import numpy as np
from numpy.typing import ArrayLike

from otica_lib.arguments import Array, Seed, finite_array, generator, whole_number
from otica_lib.checks import fits_in_memory
from otica_lib.learning.constraints import UNIT_LENGTH, normalise
from otica_lib.learning.optimisers import adam
from otica_lib.model.prior import log_prior_gradient

BLOCK = 512
"""Units compared with all the others at once, so that memory is linear in their number."""
RATE = 0.2
"""The prior's gradient has no noise, and there is no map to shake into order: steps are small."""


def min_angles(basis: ArrayLike) -> Array:
    """Return each unit's angle to its nearest other unit, in degrees, ignoring signs.

    Parameters
    ----------
    basis : (dimensions, units) array
        One vector to a column.

    Returns
    -------
    (units,) array
        From 0 to 90.

    Examples
    --------
    >>> ol.min_angles([[1, 0, 1], [0, 1, 1]]).round()
    array([45., 45., 45.])
    """
    vectors = finite_array("basis", basis, 2, dtype=np.float64)
    if not vectors.any(axis=0).all():
        raise ValueError("basis has a column of zeros, which makes no angle")
    units, nearest = normalise(vectors), []
    for start in range(0, units.shape[1], BLOCK):
        products = units[:, start : start + BLOCK].T @ units
        np.fill_diagonal(products[:, start:], 0)
        nearest.append(np.abs(products, out=products).max(axis=1))
    return np.degrees(np.arccos(np.minimum(np.concatenate(nearest), 1)))


def plane_basis(degrees: ArrayLike) -> Array:
    """Return unit vectors in the plane, for the two-dimensional toys.

    Parameters
    ----------
    degrees : (units,) array
        The direction of each, anticlockwise from the first axis.

    Returns
    -------
    (2, units) array

    Examples
    --------
    >>> ol.plane_basis([0, 60]).round(2).tolist()
    [[1.0, 0.5], [0.0, 0.87]]
    """
    angles = np.radians(finite_array("degrees", degrees, 1, dtype=np.float64))
    return np.array([np.cos(angles), np.sin(angles)])


def random_basis(dimensions: int, units: int, *, seed: Seed = 0) -> Array:
    """Return unit vectors in independent, uniformly random directions.

    Parameters
    ----------
    dimensions, units
        The length of each vector, m, and their number, n.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    (dimensions, units) array

    Examples
    --------
    >>> bool(ol.min_angles(ol.random_basis(1000, 10)).min() > 80)
    True
    """
    shape = whole_number("dimensions", dimensions), whole_number("units", units)
    fits_in_memory(f"a basis of shape {shape}", 2 * shape[0] * shape[1])
    return normalise(generator(seed).standard_normal(shape, np.float32))


def packed_basis(dimensions: int, units: int, *, steps: int = 300, seed: Seed = 0) -> Array:
    """Return unit vectors pushed apart by the quasi-orthogonal prior alone, with no data.

    Parameters
    ----------
    dimensions, units
        The length of each vector, m, and their number, n.
    steps
        The number of gradient steps.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    (dimensions, units) array

    Examples
    --------
    >>> ol.min_angles(ol.packed_basis(2, 3)).round()
    array([60., 60., 60.])
    """
    basis = random_basis(dimensions, units, seed=seed)
    fits_in_memory(f"the prior on {units:,} units", 3 * units**2)
    steps = whole_number("steps", steps)
    for latest in adam(lambda at, _: log_prior_gradient(at), basis, UNIT_LENGTH, steps, RATE):
        basis = latest
    return basis


def welch_angle(dimensions: int, units: int) -> float:
    """Return the Welch bound in degrees: some pair of the units must be at least this close.

    Parameters
    ----------
    dimensions, units
        The length of each vector, m, and their number, n.

    Returns
    -------
    float
        90 if n ≤ m.

    Examples
    --------
    >>> round(ol.welch_angle(100, 200), 1)
    85.9
    """
    m, n = whole_number("dimensions", dimensions), whole_number("units", units)
    return 90.0 if n <= m else math.degrees(math.acos(math.sqrt((n - m) / (m * (n - 1)))))


def cosine_density(cosine: ArrayLike, dimensions: int) -> Array:
    """Return the density of the cosine between two random directions (eq. 7, for one pair).

    Parameters
    ----------
    cosine : array
        The values at which to give it.
    dimensions
        Of the space, m.

    Returns
    -------
    array
        Of the same shape as `cosine`.

    Examples
    --------
    >>> ol.cosine_density([0.0, 0.5], dimensions=3)  # Archimedes: uniform on a sphere
    array([0.5, 0.5])
    """
    c = finite_array("cosine", cosine, dtype=np.float64)
    m = whole_number("dimensions", dimensions, least=2)
    constant = math.exp(math.lgamma(m / 2) - math.lgamma((m - 1) / 2)) / math.sqrt(math.pi)
    inside = np.abs(c) < 1
    return constant * np.where(inside, 1 - c**2, 1) ** ((m - 3) / 2) * inside
