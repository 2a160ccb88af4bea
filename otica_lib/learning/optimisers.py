"""Two ways uphill. Neither knows about images, and both yield the basis after every step."""

from collections.abc import Callable, Iterator

import numpy as np

from otica_lib.arguments import Array
from otica_lib.learning.constraints import Constraint, column_dots

GROWTH, RETREAT = 1.2, 0.5
"""The papers' rate grows slowly and falls fast, so that most steps gain."""
MOMENTUM = 0.85
"""The share of the momentum that survives a step, so that about seven batches are averaged."""
POWER_MEMORY = 100
"""Steps over which a gradient's size is averaged: steady, yet able to follow growing batches."""


def gradient_ascent(
    evaluate: Callable[[Array], tuple[float, Array]],
    basis: Array,
    constraint: Constraint,
    steps: int,
    rate: float = 0.1,
) -> Iterator[Array]:
    """Follow the papers' rule: step along the exact gradient, then restore the constraint.

    The papers give no learning rate, so it adapts: it grows after a step that gains, and a step
    that loses is taken back and halved. `evaluate` returns the objective and its gradient.
    """
    value, gradient = evaluate(basis)
    for _ in range(steps):
        trial = constraint.restore(basis + rate * gradient)
        trial_value, trial_gradient = evaluate(trial)
        if trial_value > value:
            basis, value, gradient = trial, trial_value, trial_gradient
            rate *= GROWTH
        else:
            rate *= RETREAT
        yield basis


def adam(
    estimate: Callable[[Array, float], Array],
    basis: Array,
    constraint: Constraint,
    steps: int,
    rate: float,
    memory: float = MOMENTUM,
) -> Iterator[Array]:
    """Follow a noisy gradient with Adam (with Nesterov's momentum), on the constraint surface.

    `estimate(basis, done)` returns an estimate of the gradient, where `done` runs from 0 to 1.
    `rate` is the furthest that a column moves in a step. Large noisy steps shake the map into
    order; in the second half of the run they shrink to zero, and it sets.
    """
    momentum, power = np.zeros_like(basis), np.zeros_like(basis[0])
    for step in range(1, steps + 1):
        done = (step - 1) / steps
        gradient = constraint.tangent(basis, estimate(basis, done))
        squares = column_dots(gradient, gradient)
        if constraint.couples_columns:  # Columns that must turn together need one step size.
            squares = np.full_like(squares, squares.mean())
        power = power + max(1 / POWER_MEMORY, 1 / step) * (squares - power)
        momentum = memory * momentum + gradient
        direction = gradient + memory * momentum  # Nesterov's look ahead.
        length = rate * (1 - memory) * min(1, 2 * (1 - done))
        basis = constraint.restore(basis + direction * (length / (np.sqrt(power) + 1e-12)))
        yield basis
