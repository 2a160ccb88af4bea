"""The surfaces on which a basis must stay, and how to get back to them after a step."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from otica_lib.arguments import Array

PASSES = 6
"""Of Newton–Schulz. A step of training needs two or three, and beyond six an SVD is as quick."""
SAFE_ERROR = 1.9
"""Newton–Schulz diverges if its error has an eigenvalue above 2."""


class Constraint(NamedTuple):
    """`tangent(basis, step)` keeps the part of a step along the surface; `restore` returns to it.

    `couples_columns` says whether moving one column forces the others to move.
    """

    tangent: Callable[[Array, Array], Array]
    restore: Callable[[Array], Array]
    couples_columns: bool = False


def column_dots(first: Array, second: Array) -> Array:
    """Return the dot product of each column with its partner."""
    dots: Array = np.einsum("ij,ij->j", first, second)
    return dots


def normalise(basis: Array) -> Array:
    """Scale each column to unit length."""
    return basis / np.sqrt(column_dots(basis, basis))


def orthonormalise(basis: Array) -> Array:
    """Return the nearest matrix with orthonormal columns (or rows, if it is wide)."""
    tolerance = np.finfo(basis.dtype).eps ** 0.25
    if basis.shape[0] >= basis.shape[1]:
        # Newton–Schulz: each pass squares the error for two products, far cheaper than an SVD.
        basis = basis * float(np.sqrt(basis.shape[1] / np.vdot(basis, basis)))
        for _ in range(PASSES):
            error = basis.T @ basis
            error.flat[:: len(error) + 1] -= 1
            # Both norms bound the error's eigenvalues. The second is tighter, and costs more.
            if np.linalg.norm(error) > SAFE_ERROR and np.linalg.norm(error @ error) > SAFE_ERROR**2:
                break
            error *= 0.5
            basis = basis - basis @ error
            if 2 * np.abs(error).max() < tolerance:
                return basis
    left, _, right = np.linalg.svd(basis, full_matrices=False)
    return left @ right


def _along_spheres(basis: Array, step: Array) -> Array:
    return step - basis * column_dots(basis, step)


def _along_rotations(basis: Array, step: Array) -> Array:
    overlap = basis.T @ step
    return step - basis @ ((overlap + overlap.T) / 2)


FREE = Constraint(lambda basis, step: step, lambda basis: basis)
UNIT_LENGTH = Constraint(_along_spheres, normalise)
ORTHONORMAL = Constraint(_along_rotations, orthonormalise, couples_columns=True)
