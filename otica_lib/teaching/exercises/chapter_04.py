"""Checks for chapter 4, quasi-orthogonality."""

import numpy as np
from numpy.random import Generator

from otica_lib.analysis.angles import random_basis, welch_angle
from otica_lib.arguments import Array
from otica_lib.model.prior import cosines
from otica_lib.teaching.checker import Function, compare, exercise


@exercise("4.1")
def welch_ratio(answer: Function, rng: Generator) -> None:
    def ratio(basis: Array, diagonal: int = 0, missing: int = 1) -> float:
        m, n = basis.shape
        mean = (np.sum(cosines(basis) ** 2) + diagonal * n) / (n * (n - missing))
        return float(mean / np.cos(np.radians(welch_angle(m, n))) ** 2)

    compare(
        answer,
        lambda: (random_basis(int(rng.integers(3, 6)), int(rng.integers(8, 14)), seed=rng),),
        ratio,
        {
            "This includes each vector's cosine with itself. Leave out the diagonal.": (
                lambda a: ratio(a, diagonal=1, missing=0)
            ),
            "The sum still includes the diagonal, which adds n to it.": (
                lambda a: ratio(a, diagonal=1)
            ),
            "You divided by n², but only n(n − 1) entries are off the diagonal.": (
                lambda a: ratio(a, missing=0)
            ),
        },
        "The basis has m rows and n columns, and the limit is (n − m) / (m (n − 1)).",
    )


@exercise("4.2")
def interference_share(answer: Function, rng: Generator) -> None:
    def leak(basis: Array, variances: Array) -> Array:
        return cosines(basis) ** 2 @ variances

    compare(
        answer,
        lambda: (random_basis(4, 9, seed=rng), rng.uniform(0.3, 3, 9)),
        lambda a, v: leak(a, v) / (leak(a, v) + v),
        {
            "This is the interference's variance. Divide it by the response's.": leak,
            "This is the source's share. The interference is the rest.": (
                lambda a, v: v / (leak(a, v) + v)
            ),
            "You divided by the source's variance. The whole includes the interference.": (
                lambda a, v: leak(a, v) / v
            ),
            "Scaling a variable by a cosine scales its variance by the cosine squared.": (
                lambda a, v: 1 - v / (a.T @ a @ v)
            ),
        },
        "Unit i receives the variance of source j, times their squared cosine.",
    )
