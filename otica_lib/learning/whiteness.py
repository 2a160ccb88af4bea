"""The check that samples are white, which every model assumes."""

import numpy as np
from numpy.typing import ArrayLike

from otica_lib.checks import Array, finite_array
from otica_lib.data.labels import labelled
from otica_lib.data.whitening import whitening_of


def white_samples(whitened: ArrayLike, axes: int) -> Array:
    """Return the samples as float32, or say why no model can be trained on them."""
    samples = finite_array("whitened", whitened, axes)
    rows = samples.reshape(-1, samples.shape[-1])
    count, dimensions = rows.shape
    if count < dimensions:
        raise ValueError(
            f"{count} samples have rank at most {count}, too few for {dimensions} dimensions; "
            "use more samples"
        )
    with np.errstate(over="ignore", invalid="ignore"):
        moments = np.nan_to_num(rows.T @ rows / count, nan=1e30, posinf=1e30, neginf=-1e30)
    variances = np.linalg.eigvalsh(moments.astype(np.float64))
    # A part of a white set is only roughly white: its variances scatter by about (1 ± √(m/T))².
    # Squaring that again allows for heavy tails.
    scatter = np.sqrt(dimensions / len(samples))
    lowest, highest = max(1 - scatter, 0.03) ** 4 / 2, 2 * (1 + scatter) ** 4
    if variances[0] < lowest or variances[-1] > highest:
        raise ValueError(
            f"the data is not white: its variance runs from {max(variances[0], 0):.2g} to "
            f"{variances[-1]:.2g} with direction, and should be 1. Whiten it first, with "
            "fit_whitening(x, dimensions).transform(x), fitted to these same patches"
        )
    return labelled(samples, whitening_of(whitened))
