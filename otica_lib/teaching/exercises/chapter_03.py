"""Checks for chapter 3, topographic ICA."""

import numpy as np
from numpy.random import Generator

from otica_lib.arguments import Array
from otica_lib.model.topography import Torus
from otica_lib.teaching.checker import Function, compare, exercise


@exercise("3.1")
def ring_matrix(answer: Function, rng: Generator) -> None:
    compare(
        answer,
        lambda: (int(rng.integers(12, 20)), int(rng.choice([3, 5, 7]))),
        lambda n, width: Torus(1, n, width).matrix(),
        {
            "This is a line, not a ring: the first unit and the last are neighbours too.": (
                lambda n, width: np.abs(np.arange(n)[:, None] - np.arange(n)) <= width // 2
            ),
            "The width counts both sides and the centre, so it reaches width // 2 each way.": (
                lambda n, width: Torus(1, n).distances() <= width
            ),
            "A unit belongs to its own neighbourhood, so the diagonal is 1.": (
                lambda n, width: Torus(1, n, width).matrix() - np.eye(n)
            ),
        },
        "Every row should hold exactly `width` ones, centred on the diagonal.",
    )


@exercise("3.2")
def ring_energy_correlation(answer: Function, rng: Generator) -> None:
    def responses() -> tuple[Array, int]:
        volume = np.exp(Torus(1, 9, 5).pool(rng.normal(0, 0.25, (400, 9))))
        return volume * rng.normal(size=(400, 9)), int(rng.integers(1, 4))

    def pairs(values: Array, d: int, matrix: Function = np.corrcoef) -> Array:
        return np.roll(matrix(values.T), -d, axis=1).diagonal()

    compare(
        answer,
        responses,
        lambda y, d: pairs(y**2, d).mean(),
        {
            "This correlates the responses. Square them, to get energies.": (
                lambda y, d: pairs(y, d).mean()
            ),
            "This is a covariance. Divide each energy by its standard deviation.": (
                lambda y, d: pairs(y**2, d, lambda e: np.cov(e, bias=True)).mean()
            ),
            "Subtract each unit's mean energy before you multiply.": (
                lambda y, d: pairs(y**2 / np.std(y**2, 0), d, lambda e: e @ e.T / len(y)).mean()
            ),
            "This leaves out the pairs that wrap round the ring.": (
                lambda y, d: pairs(y**2, d)[:-d].mean()
            ),
        },
        "Roll along the units, which are axis 1, and standardise each column separately.",
        tolerance=0.005,
    )
