"""Checks for chapter 10, the capstone."""

import tracemalloc
from functools import partial

import numpy as np
from numpy.random import Generator

from otica_lib.analysis.angles import random_basis
from otica_lib.analysis.bubbles import correlation_by_distance
from otica_lib.arguments import Array
from otica_lib.data.patches import sample_patches
from otica_lib.data.whitening import fit_whitening
from otica_lib.learning.fit import fit_otica
from otica_lib.model.objective import EPSILON, Objective
from otica_lib.model.prior import cosines, log_prior_gradient, spread
from otica_lib.model.topography import Torus
from otica_lib.teaching.checker import Function, Mistake, compare, exercise, numbers


@exercise("10.1")
def whitening_matrix(answer: Function, rng: Generator) -> None:
    for m in (3, 5):
        patches = rng.normal(size=(500, 8)) @ rng.normal(size=(8, 8)) + rng.uniform(2, 4, 8)
        _whitened(patches, answer(patches, m), m)


@exercise("10.2")
def pool(answer: Function, rng: Generator) -> None:
    def flat(rows: int, columns: int) -> Array:
        return np.kron(*(np.tri(n, k=1) - np.tri(n, k=-2) for n in (rows, columns)))

    def cross(rows: int, columns: int) -> Array:
        row, column = np.divmod(np.arange(rows * columns), columns)
        in_line = (row[:, None] == row) | (column[:, None] == column)
        return Torus(rows, columns).matrix() * in_line

    def inputs() -> tuple[Array, int, int]:
        rows, columns = int(rng.integers(4, 6)), int(rng.integers(6, 9))
        return rng.random((3, rows * columns)), rows, columns

    compare(
        answer,
        inputs,
        lambda v, *grid: Torus(*grid).pool(v),
        {
            "The edges do not wrap round, so this is a flat sheet.": lambda v, *g: v @ flat(*g),
            "This pools a cross of five. The corners of the square are missing.": (
                lambda v, *grid: v @ cross(*grid)
            ),
            "This is the mean of each pool. Return the sum.": lambda v, *g: Torus(*g).pool(v) / 9,
            "Rows and columns are swapped in the reshape.": (
                lambda v, rows, columns: Torus(columns, rows).pool(v)
            ),
            "Each unit belongs to its own pool.": lambda v, *g: Torus(*g).pool(v) - v,
        },
        "Pooling an array of ones should give 9 everywhere.",
    )
    rows, columns = 30, 31
    tracemalloc.start()
    try:
        answer(np.ones((1, rows * columns)), rows, columns)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    if peak >= (rows * columns) ** 2:  # One byte for each pair of units.
        raise Mistake(
            "The sums are right, but this builds a table of every pair of units, such as h. For "
            "a million units that would not fit in memory. Shift the sheet instead."
        )


@exercise("10.3")
def prior_gradient(answer: Function, rng: Generator) -> None:
    compare(
        answer,
        lambda: (random_basis(6, 9, seed=rng).astype(float),),
        log_prior_gradient,
        {
            "This is exactly half the gradient: did you differentiate the square?": (
                lambda a: log_prior_gradient(a) / 2
            ),
            "This is twice the gradient: the sum counts each pair only once.": (
                lambda a: 2 * log_prior_gradient(a)
            ),
            "This pulls the units together. The prior should push them apart.": (
                lambda a: -log_prior_gradient(a)
            ),
            "The logarithm's derivative is missing: divide by 1 − C².": (
                lambda a: -2 * a @ cosines(a)
            ),
        },
        "Is the diagonal of C exactly zero before you divide?",
    )


@exercise("10.4")
def data_gradient(answer: Function, rng: Generator) -> None:
    def right(basis: Array, z: Array, rows: int, columns: int, width: int = 3) -> Array:
        return Objective(Torus(rows, columns, width)).gradient(basis, z)

    def one_way(basis: Array, z: Array, rows: int, columns: int) -> Array:
        y = z @ basis
        return -z.T @ (y / np.sqrt(EPSILON + Torus(rows, columns).pool(y**2))) / len(z)

    compare(
        answer,
        lambda: (random_basis(6, 20, seed=rng).astype(float), rng.laplace(size=(30, 6)), 4, 5),
        right,
        {
            "Each unit hears only its own pool. Pool 1/S as well, on the way back.": one_way,
            "Nothing is pooled, so this is the gradient of ICA.": partial(right, width=1),
            "This is exactly half the gradient: did you differentiate the square?": (
                lambda *x: right(*x) / 2
            ),
            "This is twice the gradient: the root's derivative has a ½.": lambda *x: 2 * right(*x),
            "This is the sum over the patches. Divide by T.": lambda *x: len(x[1]) * right(*x),
            "This points downhill. The objective has a minus sign.": lambda *x: -right(*x),
        },
        "Does your pool pass its own check?",
    )


@exercise("10.5")
def learn_map(answer: Function, rng: Generator) -> None:
    m, torus = 12, Torus(5, 5)  # Small enough to train in a page within a second.
    patches = sample_patches([_dead_leaves(rng)], 8000, size=4, seed=rng).astype(float)
    result = answer(patches, m, torus.rows, torus.columns)
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise Mistake("Return two things: the whitening matrix, and then the basis.")
    z, basis = _whitened(patches, result[0], m), numbers(result[1])
    if basis.shape != (m, torus.units):
        raise Mistake(f"The basis has shape {basis.shape}, and should be {(m, torus.units)}.")
    if not np.isfinite(basis).all():
        raise Mistake("The basis holds NaN. If it collapsed, two units became exact copies.")
    if not np.allclose(np.linalg.norm(basis, axis=0), 1, atol=0.01):
        raise Mistake("The columns do not have unit length. Restore it after every step.")
    collapsed = spread(basis) < 0.5 or np.abs(cosines(basis)).max() > 0.9
    # With no prior the units pile on to a sparse pattern. Going downhill, they pile up anywhere.
    size = np.abs(z @ basis).mean() / np.abs(z @ random_basis(m, torus.units, seed=rng)).mean()
    if size > (0.9 if collapsed else 1.005):
        raise Mistake(
            "The units are no sparser than random ones, so the steps go downhill. We maximise L: "
            "add both gradients as they are, and add the step to the basis."
        )
    if collapsed:
        raise Mistake("The basis has collapsed. Is the prior added, with the right sign?")
    by_distance = correlation_by_distance(z @ basis, torus)
    if by_distance[1] < 1.4 * by_distance[-1]:
        raise Mistake(
            "There is no map: neighbours are hardly more alike than distant units. Check the "
            "pooling, that the steps go uphill and are large enough, and that you remove the "
            "gradient's component along each vector."
        )
    # Measure the climb from evenly spread random vectors, as a share of the library's.
    theirs = fit_otica(z, torus, alpha=1, steps=200, seed=rng, snapshots=2)
    start, top = (theirs.objective.value(snapshot, z) for snapshot in theirs.snapshots)
    share = (theirs.objective.value(basis, z) - start) / (top - start)
    if share < 0.9:
        raise Mistake(
            f"There is a map, but it has climbed only {max(share, 0):.0%} as far as the library's, "
            "and needs 90%. Do your four parts pass their checks? Does the rate fall to zero?"
        )


def _dead_leaves(rng: Generator, side: int = 192) -> Array:
    """Pile up discs of all sizes and greys. They have a photograph's edges, and need no file."""
    picture, (row, column) = np.full((side, side), 0.5), np.indices((side, side))
    for radius in np.sort(3 / np.sqrt(rng.uniform(0.002, 1, 300)))[::-1]:
        y, x = rng.uniform(0, side, 2)
        box = tuple(slice(max(0, int(c - radius - 1)), int(c + radius + 2)) for c in (y, x))
        cover = np.clip(radius - np.hypot(row[box] - y, column[box] - x), 0, 1)
        picture[box] += cover * (rng.random() - picture[box])
    return rng.normal(picture, 0.02)


def _whitened(patches: Array, given: object, m: int) -> Array:
    """Apply a student's whitening matrix, or say what is wrong with it."""
    matrix = numbers(given)
    if matrix.shape != (patches.shape[1], m):
        raise Mistake(f"W has shape {matrix.shape}, and should be {(patches.shape[1], m)}.")
    if not np.isfinite(matrix).all():
        raise Mistake("W holds NaN or infinity. Did you keep the weakest components by mistake?")
    z = (patches - patches.mean(axis=0)) @ matrix
    white = np.allclose(z.T @ z / len(z), np.eye(m), atol=0.01)
    if not white and np.allclose(np.mean((patches @ matrix) ** 2, axis=0), 1, atol=0.005):
        raise Mistake("Subtract the mean patch before you form the covariance.")
    if not np.allclose(z.var(axis=0), 1, atol=0.01):
        raise Mistake(
            "The whitened coordinates do not have variance 1. Divide each eigenvector by the "
            "root of its eigenvalue."
        )
    if not white:
        raise Mistake("The whitened coordinates are correlated. The eigenvectors are columns.")
    strongest = fit_whitening(patches, m).transform(patches)
    if np.sum((z.T @ strongest / len(z)) ** 2) < m - 0.1:
        raise Mistake("This is white, but these are not the strongest components.")
    return z
