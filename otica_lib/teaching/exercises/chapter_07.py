"""Checks for chapter 7, spatiotemporal bubbles."""

import numpy as np
from numpy.random import Generator

from otica_lib.arguments import Array
from otica_lib.model.topography import Torus
from otica_lib.teaching.checker import Function, compare, exercise


@exercise("7.1")
def detector_output(answer: Function, rng: Generator) -> None:
    def delayed(values: Array, kernel: Array) -> Array:
        return np.apply_along_axis(np.convolve, 0, values, kernel)[: len(values)]

    compare(
        answer,
        lambda: (rng.normal(size=(11, 6)), Torus(1, 6).matrix(), rng.uniform(0.1, 1, 4)),
        lambda y, h, kernel: delayed(y**2 @ h, kernel),
        {
            "You averaged over time before squaring, which lets the responses cancel.": (
                lambda y, h, kernel: delayed(y, kernel) ** 2 @ h
            ),
            "You pooled the units before squaring. Pool their energies.": (
                lambda y, h, kernel: delayed((y @ h) ** 2, kernel)
            ),
            "This pools over time only. Pool over neighbours too.": (
                lambda y, h, kernel: delayed(y**2, kernel)
            ),
            "The kernel is back to front: kernel[0] belongs to the present frame.": (
                lambda y, h, kernel: delayed(y**2 @ h, kernel[::-1])
            ),
            "The end of the recording has wrapped round to its start.": (
                lambda y, h, kernel: delayed(np.tile(y**2 @ h, (2, 1)), kernel)[len(y) :]
            ),
            "This looks into the future. Frame t should use frames t, t − 1, and so on.": (
                lambda y, h, kernel: delayed(y[::-1] ** 2 @ h, kernel)[::-1]
            ),
        },
        "At frame 0, only kernel[0] should contribute.",
    )


@exercise("7.2")
def splice(answer: Function, rng: Generator) -> None:
    def moved(x: Array, shift: int, axis: int = 0) -> Array:
        late = np.arange(x.shape[1])[:, None] >= x.shape[1] / 2
        return np.where(late, np.roll(x, shift, axis), x)

    compare(
        answer,
        lambda: (rng.normal(size=(5, 2 * int(rng.integers(2, 6)), 3)),),
        lambda x: moved(x, -1),
        {
            "Each sequence has the ending of the one before. It should take from the next.": (
                lambda x: moved(x, 1)
            ),
            "Whole sequences have moved. Keep each first half where it is.": (
                lambda x: np.roll(x, -1, axis=0)
            ),
            "Nothing has changed: every sequence still has its own ending.": lambda x: x,
        },
        "Sequences are axis 0, and frames are axis 1.",
    )
