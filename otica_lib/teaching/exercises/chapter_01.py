"""Checks for chapter 1, natural images."""

import numpy as np
from numpy.random import Generator

from otica_lib.arguments import Array
from otica_lib.teaching.checker import Function, compare, exercise


@exercise("1.1")
def symmetric_whitener(answer: Function, rng: Generator) -> None:
    def power(covariance: Array, exponent: float) -> Array:
        variances, vectors = np.linalg.eigh(covariance)
        return vectors * variances**exponent @ vectors.T

    compare(
        answer,
        lambda: (np.cov(rng.normal(size=(5, 12))),),
        lambda c: power(c, -0.5),
        {
            "You divided by the variances. Divide by the standard deviations.": (
                lambda c: power(c, -1)
            ),
            "This multiplies by the standard deviations, which undoes whitening.": (
                lambda c: power(c, 0.5)
            ),
            "This rotates and rescales, but does not rotate back.": (
                lambda c: power(c, -0.5) @ np.linalg.eigh(c)[1]
            ),
        },
        "W should be symmetric, and W @ covariance @ W should be the identity.",
    )


@exercise("1.2")
def excess_kurtosis(answer: Function, rng: Generator) -> None:
    def moment(x: Array, order: int) -> Array:
        return np.mean((x - x.mean(axis=0)) ** order, axis=0)

    compare(
        answer,
        lambda: (rng.laplace(rng.uniform(1, 3, 4), rng.uniform(1, 3, 4), (20_000, 4)),),
        lambda x: moment(x, 4) / moment(x, 2) ** 2 - 3,
        {
            "This is the plain kurtosis. Subtract 3, so that a Gaussian scores 0.": (
                lambda x: moment(x, 4) / moment(x, 2) ** 2
            ),
            "These columns do not have mean zero. Subtract each one's mean first.": (
                lambda x: np.mean(x**4, axis=0) / np.mean(x**2, axis=0) ** 2 - 3
            ),
            "Divide by the square of the variance, so that the scale cancels.": (
                lambda x: moment(x, 4) / moment(x, 2) - 3
            ),
            "These columns do not have variance 1. Divide by its square.": (
                lambda x: moment(x, 4) - 3
            ),
        },
        "Rows are samples, so take each mean over axis=0.",
    )
