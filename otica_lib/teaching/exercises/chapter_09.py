"""Checks for chapter 9, beyond the papers."""

import numpy as np
from numpy.random import Generator

from otica_lib.arguments import Array
from otica_lib.teaching.checker import Function, compare, exercise


@exercise("9.1")
def model_mean(answer: Function, rng: Generator) -> None:
    sizes = iter([3, 10, 400, 400])

    def inputs() -> tuple[Array, Array, int]:
        m = next(sizes)
        return rng.normal(size=(50, 2)), 9 * m * np.exp(rng.normal(0, 1 / m, 50)), m

    def weighted(values: Array, energies: Array, m: int) -> Array:
        return np.average(values, axis=0, weights=(energies / energies[0]) ** -m)

    compare(
        answer,
        inputs,
        weighted,
        {
            "Every weight vanished, leaving 0/0. Rescale before taking the power.": (
                lambda *x: [np.nan, np.nan]
            ),
            "This favours high energies. The model thinks that low ones are probable.": (
                lambda values, energies, m: weighted(values, energies, -m)
            ),
            "This is the plain mean. Weight each direction.": lambda v, *_: v.mean(axis=0),
        },
        "The weights are proportional to E to the power −m, and must add up to 1.",
    )


@exercise("9.2")
def shrink(answer: Function, rng: Generator) -> None:
    def soft(y: Array, threshold: float) -> Array:
        return y - np.clip(y, -threshold, threshold)

    compare(
        answer,
        lambda: (rng.normal(0, 2, (20, 3)), rng.uniform(0.4, 0.7), rng.uniform(2, 4)),
        lambda y, sigma, beta: soft(y, beta * sigma**2),
        {
            "Check the threshold: the derivative has σ squared in it.": (
                lambda y, sigma, beta: soft(y, beta * sigma)
            ),
            "Small responses have overshot through zero. They should stop there.": (
                lambda y, sigma, beta: y - beta * sigma**2 * np.sign(y)
            ),
            "The small responses are right, but the large ones must shrink too.": (
                lambda y, sigma, beta: y * (np.abs(y) > beta * sigma**2)
            ),
            "The sizes are right, but the negative responses have lost their sign.": (
                lambda y, sigma, beta: np.abs(soft(y, beta * sigma**2))
            ),
        },
        "For y above zero, the derivative is (y − noisy) / σ² + β.",
    )
