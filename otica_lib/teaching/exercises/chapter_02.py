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

    def crossed(p: Array) -> float:
        return float(np.mean(p.sum(axis=1) / p.max(axis=0) - 1)) / (len(p) - 1)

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
            "You took 1 from each total. Take 1 from every row's ratio, and every column's.": (
                lambda p: distance(np.abs(p)) + 1 / len(p)
            ),
            "Each row has its own largest entry. You divided by the largest of them all.": (
                lambda p: (np.abs(p).sum() / np.abs(p).max() / len(p) - 1) / (len(p) - 1)
            ),
            "A row's sum is divided by a column's largest entry. Use one axis for both.": (
                lambda p: (crossed(np.abs(p)) + crossed(np.abs(p.T))) / 2
            ),
            "p / p.max(axis=1) divides the columns. To divide the rows, add keepdims=True.": (
                lambda p: (crossed(np.abs(p.T)) + leak(np.abs(p.T))) / 2
            ),
            "The leaks are right. Now divide their total by 2n(n − 1).": (
                lambda p: distance(np.abs(p)) * 2 * len(p) * (len(p) - 1)
            ),
            "Python reads / 2 * n * (n - 1) from left to right. Put the divisor in brackets.": (
                lambda p: distance(np.abs(p)) * (len(p) * (len(p) - 1)) ** 2
            ),
            "You took the mean of the leaks, and divided again. Take their total.": (
                lambda p: distance(np.abs(p)) / len(p)
            ),
            "This is twice the distance: there are n rows and n columns, so divide by 2n(n − 1).": (
                lambda p: 2 * distance(np.abs(p))
            ),
        },
        "Print your leaks for [[2, -1], [0, 4]]. The rows' should be 0.5 and 0, the columns' 0 "
        "and 0.25, and the distance 0.1875.",
    )
