"""The exact log-likelihood of a patch's direction: −m log E(z) − log Vol, up to a constant."""

import numpy as np

from otica_lib.arguments import Array
from otica_lib.coding.volume import mean_of_exponentials
from otica_lib.model.norm import Norm


def log_likelihood(norm: Norm, patches: Array, directions: Array) -> float:
    """Return the mean over patches, with Vol estimated from uniformly random `directions`.

    It is measured from the model in which all directions are equally probable, in nats.
    """
    m = len(norm.basis)
    tilt = np.log(norm(patches) / np.linalg.norm(patches, axis=1)).mean(dtype=np.float64)
    volume = mean_of_exponentials(-m * np.log(norm.balanced()(directions))).log + norm.log_stretch
    return float(-m * tilt - volume)


def log_likelihood_gradient(norm: Norm, patches: Array, directions: Array) -> Array:
    """Lower the energy of real patches, and raise it where the model puts its own probability."""
    # Without the stretch, few directions would land where a lopsided model puts its probability.
    stretched = directions @ norm.stretch.astype(directions.dtype)
    m, points = len(norm.basis), np.concatenate([patches, stretched])
    energy, slope = norm.with_slope(points)
    imagined = (energy[len(patches) :].min() / energy[len(patches) :]) ** m
    real = np.full(len(patches), -1 / len(patches), energy.dtype)
    weights = m * np.concatenate([real, imagined / imagined.sum()]) / energy
    return (points * weights[:, None]).T @ slope
