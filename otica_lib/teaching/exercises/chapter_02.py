"""Checks for chapter 2, independent component analysis."""

import numpy as np
from numpy.random import Generator

from otica_lib.arguments import Array
from otica_lib.teaching.checker import Function, compare, exercise


@exercise("2.1")
def sparseness_ratio(answer: Function, rng: Generator) -> None:
    def size(y: Array) -> Array:
        return np.abs(y).mean(axis=0)

    compare(
        answer,
        lambda: (rng.laplace(1, rng.uniform(1, 3, 5), (200, 5)),),
        lambda y: size(y) / np.sqrt(size(y**2)),
        {
            "This still grows with the scale. Divide by the root of the mean square.": size,
            "You divided by the mean square. Take its root, so that the scale cancels.": (
                lambda y: size(y) / size(y**2)
            ),
            "np.std subtracts the mean, and this score does not.": (
                lambda y: size(y) / y.std(axis=0)
            ),
            "The norm is the root of a sum. The score needs the root of a mean.": (
                lambda y: size(y) / np.linalg.norm(y, axis=0)
            ),
        },
        "Take absolute values first, and then the mean over axis=0.",
    )


@exercise("2.2")
def amari_distance(answer: Function, rng: Generator) -> None:
    def leak(p: Array) -> float:
        return float(np.mean(p.sum(axis=1) / p.max(axis=1) - 1)) / (len(p) - 1)

    def distance(p: Array) -> float:
        return (leak(p) + leak(p.T)) / 2

    compare(
        answer,
        lambda: (rng.uniform(-1, 1, (n := rng.integers(4, 8), n)),),
        lambda p: distance(np.abs(p)),
        {
            "A source found upside down is still found. Take absolute values first.": distance,
            "This counts only the rows' leaks. Count the columns' too.": (
                lambda p: leak(np.abs(p)) / 2
            ),
            "This counts the rows' leaks twice. Count the columns' too.": (
                lambda p: leak(np.abs(p))
            ),
            "Each leak needs its minus 1: a perfect unmixing should score 0.": (
                lambda p: distance(np.abs(p)) + 1 / (len(p) - 1)
            ),
            "The leaks are right. Now divide their total by 2n(n − 1).": (
                lambda p: distance(np.abs(p)) * 2 * len(p) * (len(p) - 1)
            ),
        },
        "Try it on np.eye(3), which should score 0, and np.ones((3, 3)), which should score 1.",
    )
