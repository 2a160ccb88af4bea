"""Checks for chapter 6, cortical maps."""

import numpy as np
from numpy.random import Generator

from otica_lib.arguments import Array
from otica_lib.teaching.checker import Function, compare, exercise


@exercise("6.1")
def mean_orientation(answer: Function, rng: Generator) -> None:
    def direction(angles: Array) -> float:
        return float(np.arctan2(np.sin(angles).sum(), np.cos(angles).sum()))

    centres = iter([2.9, 0.2, 2.0, 1.0])
    compare(
        answer,
        lambda: (rng.normal(next(centres), 0.4, 100) % np.pi,),
        lambda a: direction(2 * a) / 2 % np.pi,
        {
            "This is the ordinary mean, which does not know that π is the same as 0.": np.mean,
            "This averages them as directions. Double the angles first.": direction,
            "The orientation is right, but negative. Bring it into the range from 0 to π.": (
                lambda a: direction(2 * a) / 2
            ),
            "You doubled the angles, and did not halve the result.": (
                lambda a: direction(2 * a) % np.pi
            ),
        },
        "The mean of 0.1 and π − 0.3 should be π − 0.1.",
    )


@exercise("6.2")
def winding_number(answer: Function, rng: Generator) -> None:
    # A total that should be whole falls just short of it only now and then, so it takes many
    # walks to be sure of meeting one. With two turns or more, "one short" is not also "zero".
    windings = [2, -2, 3, -3, 4, -4, 5, -5] * 50 + [1, -1, 0]
    turns = iter(windings)

    def walk() -> tuple[Array]:
        count = rng.integers(20, 40)
        angles = next(turns) * np.pi * (np.arange(count) + 0.5) / count
        return ((angles + rng.uniform(-0.1, 0.1, count)) % np.pi,)

    def half_turns(steps: Array) -> float:
        return float(np.angle(np.exp(2j * steps)).sum() / (2 * np.pi))

    def right(a: Array) -> float:
        return half_turns(np.diff(a, append=a[0]))

    compare(
        answer,
        walk,
        right,
        {
            "This is zero for every walk. Wrap each step into ±π/2 before you add them.": (
                lambda a: 0
            ),
            "The sign is reversed. A step is the next orientation minus this one.": (
                lambda a: -right(a)
            ),
            "This is in radians. Divide by π to count half-turns.": lambda a: right(a) * np.pi,
            "The walk is not closed. Add the step from the last point to the first.": (
                lambda a: half_turns(np.diff(a))
            ),
            "This is one short. int() turns 1.999999 into 1: use round().": (
                lambda a: right(a) - np.sign(right(a))
            ),
            "This is one too low. Rounding down turns −2.000001 into −3: use round().": (
                lambda a: right(a) - 1
            ),
        },
        "Orientations that climb steadily from 0 to just below π should give 1.",
        trials=len(windings),
    )
