"""Checks for chapter 5, overcomplete topographic ICA."""

from functools import partial

import numpy as np
from numpy.random import Generator

from otica_lib.analysis.angles import min_angles
from otica_lib.arguments import Array
from otica_lib.learning.constraints import UNIT_LENGTH, normalise
from otica_lib.teaching.checker import Function, compare, exercise


@exercise("5.1")
def log_gradient(answer: Function, rng: Generator) -> None:
    def slope(a: Array, z: Array, h: Array, g: Function = lambda u: -1 / (1 + u)) -> Array:
        return 2 * z.T @ (z @ a * (g((z @ a) ** 2 @ h.T) @ h)) / len(z)

    mistakes: dict[str, Function] = {
        "This is exactly half the gradient: did you differentiate the square?": (
            lambda *x: slope(*x) / 2
        ),
        "This is the sum over the patches. The data term is their mean.": (
            lambda a, z, h: slope(a, z, h) * len(z)
        ),
        "This points downhill. G is minus a logarithm, so g is negative.": lambda *x: -slope(*x),
        "This is the gradient for the square root. Differentiate the new G.": partial(
            slope, g=lambda u: -0.5 / np.sqrt(0.005 + u)
        ),
        "The feedback uses G itself. It needs the derivative, g.": partial(
            slope, g=lambda u: -np.log1p(u)
        ),
    }
    compare(
        answer,
        lambda: (normalise(rng.normal(size=(4, 7))), rng.laplace(size=(30, 4)), rng.random((5, 7))),
        slope,
        mistakes,
        "Test each link of the chain against a finite difference.",
    )


@exercise("5.2")
def smallest_angles(answer: Function, rng: Generator) -> None:
    def nearest(products: Array) -> Array:
        return np.degrees(np.arccos((products - np.diag(np.diag(products))).max(axis=0)))

    mistakes = {
        "These are radians. Convert them to degrees.": lambda a: np.radians(min_angles(a)),
        "A vector and its negative are the same unit: take the cosines' absolute values.": (
            lambda a: nearest(normalise(a).T @ normalise(a))
        ),
        "A dot product is a cosine only for vectors of unit length. Normalise the columns.": (
            lambda a: nearest(np.abs(a.T @ a))
        ),
        "These are the angles between rows. The units are the columns.": lambda a: min_angles(a.T),
    }
    compare(
        answer,
        lambda: (rng.normal(size=(5, 12)) * rng.uniform(0.1, 0.4, 12),),
        min_angles,
        mistakes,
        "Did you leave out each unit's cosine with itself, and take the largest of the rest?",
    )


@exercise("5.4")
def sphere_step(answer: Function, rng: Generator) -> None:
    def moved(basis: Array, slope: Array, rate: float) -> Array:
        return basis + rate * UNIT_LENGTH.tangent(basis, slope)

    mistakes = {
        "This is the paper's step. First remove the gradient's part along each vector.": (
            lambda a, d, rate: normalise(a + rate * d)
        ),
        "The step is right, but the columns no longer have unit length.": moved,
        "This goes downhill. We are maximising, so add the step.": (
            lambda a, d, rate: normalise(moved(a, d, -rate))
        ),
        "You normalised the rows. Each unit is a column: use axis=0.": (
            lambda *x: normalise(moved(*x).T).T
        ),
    }
    compare(
        answer,
        lambda: (normalise(rng.normal(size=(4, 6))), rng.normal(size=(4, 6)), rng.uniform(0.2, 1)),
        lambda *x: normalise(moved(*x)),
        mistakes,
        "Each column needs only its own dot product with its own gradient.",
    )
