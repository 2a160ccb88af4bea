"""The two learning rules. Each joins an objective to an optimiser, and yields every basis."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from otica_lib.arguments import Array
from otica_lib.learning.constraints import Constraint
from otica_lib.learning.minibatch import Minibatches
from otica_lib.learning.optimisers import adam, gradient_ascent
from otica_lib.model.objective import Objective

RATE = 0.8
"""Enough for a unit to change its place on the map. At 0.2 or at 2, the map is less smooth."""
WIDE_SHARE, WIDER_BY = 0.25, 2
"""Pools start one ring of units wider, which lays out the map's plan before its details."""
FIRST_BATCH = 4
"""Samples for each dimension. Early steps need only the rough way uphill."""
LAST_BATCH = 1700
"""Samples. The noise of the last steps stays in the result, but four times as many gain little."""
BATCH_MULTIPLE = 8
"""Processors multiply float32 numbers eight at a time."""


def papers_rule(
    objective: Objective,
    whitened: Array,
    basis: Array,
    constraint: Constraint,
    steps: int,
    rng: np.random.Generator,
) -> Iterator[Array]:
    """Use every sample at every step, in double precision."""
    start = constraint.restore(basis.astype(np.float64))
    samples = whitened.astype(np.float64)
    return gradient_ascent(
        lambda basis: objective.value_and_gradient(basis, samples), start, constraint, steps
    )


def fast_rule(
    objective: Objective,
    whitened: Array,
    basis: Array,
    constraint: Constraint,
    steps: int,
    rng: np.random.Generator,
) -> Iterator[Array]:
    """Use Adam on growing minibatches, with wider pools at first to lay out the map's outline."""
    early = late = Minibatches(objective, whitened, rng)
    torus = objective.torus
    if 1 < torus.neighbourhood < torus.widest:
        wide = replace(torus, neighbourhood=torus.neighbourhood + WIDER_BY)
        early = Minibatches(replace(objective, torus=wide), whitened, rng)
    # Pooling averages out noise, so models that pool more responses need fewer samples.
    quiet = np.cbrt(torus.pool_size * whitened[0, ..., 0].size)
    first, last = FIRST_BATCH * len(basis) / quiet, LAST_BATCH / quiet

    def estimate(basis: Array, done: float) -> Array:
        count = BATCH_MULTIPLE * int(1 + first * (last / first) ** done // BATCH_MULTIPLE)
        return (early if done < WIDE_SHARE else late).gradient(basis, count)

    return adam(estimate, basis, constraint, steps, RATE)


RULES = {"adam": fast_rule, "paper": papers_rule}
