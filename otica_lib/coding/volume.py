"""The volume of {E ≤ 1}, which normalises the model's density, and directions drawn from it.

Vol = (volume of the unit ball) × (mean over unit vectors u of E(u)^−m)
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from otica_lib.arguments import Array
from otica_lib.model.norm import Norm
from otica_lib.progress import progress

DIRECTIONS = 20_000
"""For a pooled model, these give an error of about 0.0002 bit per dimension."""
LEAST_EFFECTIVE_SAMPLES = 500
"""With fewer, a handful of directions rule the mean, and its error cannot be trusted either."""
CHAINS, STAGES = 1200, (40, 160, 640)
"""Annealing tries ever more stages, until about half of its chains count."""
LEAPS, FIRST_LEAP, LONGEST_LEAP = 5, 0.25, 0.35
"""Five leaps carry a point about one standard deviation, far enough to forget where it was."""
ACCEPTED = 0.7
"""The share of moves to keep, near which Hamiltonian Monte Carlo is most efficient."""


class Volume(NamedTuple):
    """The natural log of a volume, its standard error, and the evidence behind it."""

    log: float
    error: float
    effective_samples: float


def log_ball(dimensions: int) -> float:
    """Return the log of the volume of the round unit ball."""
    return dimensions / 2 * math.log(math.pi) - math.lgamma(dimensions / 2 + 1)


def random_directions(count: int, dimensions: int, rng: Generator) -> Array:
    """Return rows drawn uniformly from the unit sphere."""
    points = rng.standard_normal((count, dimensions), np.float32)
    return points / np.sqrt(np.vecdot(points, points))[:, None]


def log_volume(norm: Norm, rng: Generator) -> Volume:
    """Use the closed form if there is one, then plain Monte Carlo, and annealing if that fails."""
    m, units = norm.basis.shape
    norm.require_full_rank()
    balanced = norm.balanced()
    if units == m and norm.torus.pool_size == 1:  # A stretched octahedron.
        return Volume(m * math.log(2) - math.lgamma(m + 1) + norm.log_stretch, 0.0, math.inf)
    mean = mean_of_exponentials(-m * np.log(balanced(random_directions(DIRECTIONS, m, rng))))
    for stages in (*STAGES, None):
        if mean.effective_samples >= LEAST_EFFECTIVE_SAMPLES:
            return mean._replace(log=log_ball(m) + mean.log + norm.log_stretch)
        if stages:
            mean = mean_of_exponentials(anneal(balanced, CHAINS, np.linspace(0, 1, stages), rng)[1])
    raise ValueError(
        f"the normaliser rests on only {mean.effective_samples:.0f} effective samples, and needs "
        f"{LEAST_EFFECTIVE_SAMPLES}; this model is too far from round to be measured"
    )


def mean_of_exponentials(logs: Array) -> Volume:
    """Average exp(logs) without overflow."""
    weights = np.exp(logs.astype(np.float64) - logs.max())
    error = weights.std() / weights.mean() / math.sqrt(len(weights))
    effective = weights.sum() ** 2 / np.sum(weights**2)
    return Volume(float(logs.max() + np.log(weights.mean())), float(error), float(effective))


def anneal(norm: Norm, chains: int, powers: Array, rng: Generator) -> tuple[Array, Array]:
    """Move random directions u through the densities E(u)^(−m · power), as power goes from 0 to 1.

    This is annealed importance sampling, with Hamiltonian Monte Carlo for the moves. Return the
    directions and the logs of their weights, whose mean estimates the mean of E(u)^−m.
    """
    m = len(norm.basis)

    def tilt(points: Array) -> tuple[Array, Array]:
        """Return m log E(direction), and its gradient."""
        energy, slope = norm.with_slope(points)
        squares = np.vecdot(points, points)
        gradient = slope @ norm.basis.T / energy[:, None] - points / squares[:, None]
        return m * np.log(energy / np.sqrt(squares)), m * gradient

    # The points keep a Gaussian's radius, so that they can move freely off the sphere.
    points, step = rng.standard_normal((chains, m), np.float32), FIRST_LEAP
    (cost, force), log_weights = tilt(points), np.zeros(chains)
    stages = zip(powers[1:].tolist(), np.diff(powers), strict=True)
    for power, rise in progress(stages, "Annealing", len(powers) - 1):
        log_weights -= rise * cost
        speed = rng.standard_normal(points.shape, np.float32)
        before = power * cost + (np.vecdot(points, points) + np.vecdot(speed, speed)) / 2
        trial, trial_force = points, force
        for _ in range(LEAPS):
            speed -= step / 2 * (trial + power * trial_force)
            trial = trial + step * speed
            trial_cost, trial_force = tilt(trial)
            speed -= step / 2 * (trial + power * trial_force)
        after = power * trial_cost + (np.vecdot(trial, trial) + np.vecdot(speed, speed)) / 2
        keep = rng.exponential(size=chains) > after - before
        points[keep], cost[keep], force[keep] = trial[keep], trial_cost[keep], trial_force[keep]
        step = min(LONGEST_LEAP, step * math.exp(keep.mean() - ACCEPTED))
    return points / np.linalg.norm(points, axis=1, keepdims=True), log_weights
