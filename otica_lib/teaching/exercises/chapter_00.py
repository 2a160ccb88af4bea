"""Checks for chapter 0, the first look at V1."""

import numpy as np
from numpy.random import Generator

from otica_lib.arguments import Array
from otica_lib.teaching.checker import Function, compare, exercise


@exercise("0.1")
def firing_rates(answer: Function, rng: Generator) -> None:
    def sums(field: Array, stimuli: Array) -> Array:
        return np.tensordot(stimuli, field)

    compare(
        answer,
        lambda: (rng.normal(size=(4, 5)), rng.normal(size=(30, 4, 5))),
        lambda *x: np.maximum(sums(*x), 0),
        {
            "The sums are right, but a firing rate cannot be negative.": sums,
            "A negative sum should silence the cell. Here it makes the cell fire.": (
                lambda *x: np.abs(sums(*x))
            ),
            "You cut off the negative parts before adding, which removes the inhibition.": (
                lambda field, stimuli: np.maximum(field * stimuli, 0).sum(axis=(1, 2))
            ),
            "np.max finds the largest entry. np.maximum compares each entry with 0.": (
                lambda *x: sums(*x).max()
            ),
        },
        "Each stimulus needs one sum, over all of its pixels.",
    )


@exercise("0.2")
def orientation_gap(answer: Function, rng: Generator) -> None:
    def gap(first: Array, second: Array, period: float = 180) -> Array:
        return np.abs((first - second + period / 2) % period - period / 2)

    compare(
        answer,
        lambda: tuple(rng.uniform(-200, 400, (2, 40))),
        gap,
        {
            "This is the plain difference, but 175° and 5° are only 10° apart.": (
                lambda a, b: np.abs(a - b)
            ),
            "This treats them as directions. An orientation repeats after 180°, not 360°.": (
                lambda a, b: gap(a, b, 360)
            ),
            "Orientations repeat every 180°, not 90°. A difference of 100° is a gap of 80°.": (
                lambda a, b: np.abs(a - b) % 90
            ),
            "This always turns the same way. Above 90°, the other way is shorter.": (
                lambda a, b: (a - b) % 180
            ),
            "This never goes the other way round, which is shorter above 90°.": (
                lambda a, b: np.abs(a - b) % 180
            ),
        },
        "Every gap should be from 0 to 90, even for inputs below 0 or above 180.",
    )
