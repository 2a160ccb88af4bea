"""The models. They differ only in what is pooled, in the prior, and in the constraint."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from otica_lib.arguments import Array, Seed, warn, whole_number
from otica_lib.data.whitening import white_samples
from otica_lib.learning.constraints import ORTHONORMAL, UNIT_LENGTH
from otica_lib.learning.training import STEPS, Training
from otica_lib.model.energy import temporal_kernel
from otica_lib.model.model import Model
from otica_lib.model.objective import EPSILON, Objective
from otica_lib.model.prior import spread
from otica_lib.model.topography import Torus

LEAST_SPREAD = 0.5
"""Below this a basis counts as collapsed. Sound ones have about 0.9, and collapsed ones about 0."""
DOUBLINGS = 8
"""Tries at α. One smooth photograph, the hardest case that we know, needs three."""
UNPOOLED_PULL = 1 / 12
"""α for ICA at 2×. Without pools there is little to gain by copying, and more only adds noise."""


class CollapseWarning(UserWarning):
    """The α that was asked for let the basis lose some directions of the space.

    Examples
    --------
    >>> import warnings
    >>> z = np.random.default_rng(0).standard_normal((2000, 4))
    >>> with warnings.catch_warnings(action="ignore", category=ol.CollapseWarning):
    ...     model = ol.fit_otica(z, ol.Torus(3, 3), alpha=0, steps=200)
    >>> ol.spread(model.basis) < 0.5
    True
    """


def fit_otica(
    whitened: ArrayLike,
    torus: Torus,
    *,
    alpha: float | None = None,
    epsilon: float = EPSILON,
    nonlinearity: str = "sqrt",
    steps: int = STEPS,
    seed: Seed = 0,
    optimiser: str = "adam",
    init: ArrayLike | None = None,
    snapshots: int = 0,
) -> Model:
    """Learn an overcomplete topographic basis: unit vectors, kept apart by the prior.

    Parameters
    ----------
    whitened : (samples, dimensions) array
        White patches, from `Whitening.transform`.
    torus
        The sheet of units. It may hold more units than there are dimensions.
    alpha
        The weight of the prior. By default it starts at (k/3) · 2m/n, for a k × k
        neighbourhood, m dimensions and n units, or at a quarter of that if k = 1. It is doubled
        until the `spread` of the basis is at least 0.5.
        A value that you give is obeyed, with a `CollapseWarning` if it fails.
    epsilon, nonlinearity
        See `Objective`.
    steps
        The number of gradient steps.
    seed
        An int or a NumPy Generator.
    optimiser
        "adam" is the fast minibatch rule. "paper" is the papers' full-batch rule.
    init : (dimensions, units) array, optional
        The starting basis. The default is random.
    snapshots
        How many copies of the basis to keep on the way, for a training-step slider.

    Returns
    -------
    Model
        Its basis is (dimensions, units).

    Examples
    --------
    >>> patches = ol.sample_patches(ol.load_images(), 5000, size=8, seed=0)
    >>> whitened = ol.fit_whitening(patches, dimensions=32).transform(patches)
    >>> ol.fit_otica(whitened, ol.Torus(8, 8), steps=200, seed=0).basis.shape
    (32, 64)
    """
    objective = Objective(torus, 0, epsilon, nonlinearity)
    training = Training(steps, seed, optimiser, init, snapshots)
    return _fit_with_prior("otica", white_samples(whitened, 2), objective, training, alpha)


def fit_tica(
    whitened: ArrayLike,
    torus: Torus,
    *,
    epsilon: float = EPSILON,
    nonlinearity: str = "sqrt",
    steps: int = STEPS,
    seed: Seed = 0,
    optimiser: str = "adam",
    init: ArrayLike | None = None,
    snapshots: int = 0,
) -> Model:
    """Learn an orthonormal topographic basis.

    Parameters
    ----------
    whitened : (samples, dimensions) array
        White patches, from `Whitening.transform`.
    torus
        The sheet of units, of which there are at most as many as dimensions.
    epsilon, nonlinearity, steps, seed, optimiser, init, snapshots
        As for `fit_otica`.

    Returns
    -------
    Model
        Its basis is (dimensions, units).

    Examples
    --------
    >>> patches = ol.sample_patches(ol.load_images(), 5000, size=8, seed=0)
    >>> whitened = ol.fit_whitening(patches, dimensions=36).transform(patches)
    >>> basis = ol.fit_tica(whitened, ol.Torus(6, 6), steps=200, seed=0).basis
    >>> np.allclose(basis.T @ basis, np.eye(36), atol=1e-4)
    True
    """
    objective = Objective(torus, 0, epsilon, nonlinearity)
    training = Training(steps, seed, optimiser, init, snapshots)
    return _fit_orthonormal("tica", white_samples(whitened, 2), objective, training)


def fit_ica(
    whitened: ArrayLike,
    units: int | None = None,
    *,
    alpha: float | None = None,
    epsilon: float = EPSILON,
    nonlinearity: str = "sqrt",
    steps: int = STEPS,
    seed: Seed = 0,
    optimiser: str = "adam",
    init: ArrayLike | None = None,
    snapshots: int = 0,
) -> Model:
    """Learn sparse units with no map.

    Parameters
    ----------
    whitened : (samples, dimensions) array
        White patches, from `Whitening.transform`.
    units
        By default, as many as dimensions. The basis is orthonormal unless there are more: then the
        prior takes over.
    alpha, epsilon, nonlinearity, steps, seed, optimiser, init, snapshots
        As for `fit_otica`.

    Returns
    -------
    Model
        Its basis is (dimensions, units), and it has no torus.

    Examples
    --------
    >>> sources = np.random.default_rng(0).laplace(size=(2000, 4))
    >>> whitened = ol.fit_whitening(sources, dimensions=4).transform(sources)
    >>> ol.fit_ica(whitened, steps=100).kind, ol.fit_ica(whitened, units=6, steps=100).kind
    ('ica', 'overcomplete-ica')
    """
    samples = white_samples(whitened, 2)
    units = samples.shape[1] if units is None else whole_number("units", units)
    objective = Objective(Torus(1, units, neighbourhood=1), 0, epsilon, nonlinearity)
    training = Training(steps, seed, optimiser, init, snapshots)
    return replace(_fit_by_size("ica", samples, objective, training, alpha), torus=None)


def fit_bubbles(
    whitened: ArrayLike,
    torus: Torus,
    *,
    temporal_weights: ArrayLike | None = None,
    alpha: float | None = None,
    epsilon: float = EPSILON,
    nonlinearity: str = "sqrt",
    steps: int = STEPS,
    seed: Seed = 0,
    optimiser: str = "adam",
    init: ArrayLike | None = None,
    snapshots: int = 0,
) -> Model:
    """Learn a map from sequences, pooling over time as well as over neighbours.

    Parameters
    ----------
    whitened : (samples, frames, dimensions) array
        White sequences, from `Whitening.transform`.
    torus
        The sheet of units. The basis is orthonormal unless they outnumber the dimensions.
    temporal_weights : (frames,) array, optional
        The kernel φ. The default is all ones.
    alpha, epsilon, nonlinearity, steps, seed, optimiser, init, snapshots
        As for `fit_otica`.

    Returns
    -------
    Model
        Its basis is (dimensions, units).

    Examples
    --------
    >>> sequences = np.random.default_rng(0).laplace(size=(500, 5, 9))
    >>> whitened = ol.fit_whitening(sequences, dimensions=9).transform(sequences)
    >>> ol.fit_bubbles(whitened, ol.Torus(3, 6), steps=100).kind
    'overcomplete-bubbles'
    """
    samples = white_samples(whitened, 3)
    frames = samples.shape[1]
    weights = temporal_kernel(np.ones(frames) if temporal_weights is None else temporal_weights)
    if len(weights) != frames:
        raise ValueError(f"temporal_weights must be {frames} numbers, one for each frame")
    objective = Objective(torus, 0, epsilon, nonlinearity, weights)
    training = Training(steps, seed, optimiser, init, snapshots)
    return _fit_by_size("bubbles", samples, objective, training, alpha)


def _fit_by_size(
    kind: str, samples: Array, objective: Objective, training: Training, alpha: float | None
) -> Model:
    if objective.torus.units > samples.shape[-1]:
        return _fit_with_prior(f"overcomplete-{kind}", samples, objective, training, alpha)
    if alpha:
        raise ValueError(
            f"alpha has no effect on an orthonormal basis; leave it out, or ask for more than "
            f"{samples.shape[-1]} units"
        )
    return _fit_orthonormal(kind, samples, objective, training)


def _fit_orthonormal(kind: str, samples: Array, objective: Objective, training: Training) -> Model:
    units, dimensions = objective.torus.units, samples.shape[-1]
    if units > dimensions:
        raise ValueError(
            f"the torus has {units} units, but at most {dimensions} can be orthonormal in "
            f"{dimensions} dimensions; use a smaller torus, or OTICA (fit_otica)"
        )
    return training.fit(kind, objective, samples, ORTHONORMAL)


def _fit_with_prior(
    kind: str, samples: Array, objective: Objective, training: Training, alpha: float | None
) -> Model:
    first = _first_alpha(objective.torus, samples.shape[-1])
    for weight in first * 2.0 ** np.arange(DOUBLINGS) if alpha is None else [alpha]:
        objective = replace(objective, alpha=weight)
        model = training.fit(kind, objective, samples, UNIT_LENGTH)
        if spread(model.basis) >= LEAST_SPREAD:
            return model
    collapse = (
        f"the basis collapsed at alpha={objective.alpha:g}: its spread is "
        f"{spread(model.basis):.2f}, where 1 covers every direction equally"
    )
    if alpha is None:
        raise ValueError(f"{collapse}. Train for more steps, or from another init")
    warn(f"{collapse}. Raise alpha, or leave it out", CollapseWarning)
    return model


def _first_alpha(torus: Torus, dimensions: int) -> float:
    """The prior sums over pairs and the data term over units, so α must fall as 1/n."""
    pull = UNPOOLED_PULL if torus.pool_size == 1 else np.sqrt(torus.pool_size) / 3
    return float(pull * 2 * dimensions / torus.units)
