"""Activity in space and time: making bubbles, detecting them, and measuring their extent."""

import numpy as np
from numpy.typing import ArrayLike

from otica_lib.arguments import Array, Seed, finite_array, generator, real_number, whole_number
from otica_lib.checks import fits_in_memory
from otica_lib.data.labels import labelled
from otica_lib.data.whitening import whitening_of
from otica_lib.model.energy import temporal_kernel
from otica_lib.model.model import Model
from otica_lib.model.topography import Torus, require_torus


def synthetic_bubbles(
    torus: Torus,
    count: int,
    frames: int,
    *,
    duration: int | None = None,
    strength: float = 0.6,
    seed: Seed = 0,
) -> tuple[Array, Array]:
    """Draw sources that share their loudness with neighbours in space and time.

    A source is Gaussian noise times a scale exp(strength · g). The hidden g is noise of unit
    variance, pooled over the torus's neighbourhood and over `duration` frames. By default it
    lasts the whole sequence.

    Parameters
    ----------
    torus
        The sheet on which the units lie.
    count, frames
        The number of sequences, and the length of each.
    duration
        The frames for which a scale lasts.
    strength
        The deviation of the log of a scale.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    sources : (count, frames, units) array
        What a model is to recover.
    scales : (count, frames, units) array
        Their hidden volumes.

    Examples
    --------
    >>> sources, scales = ol.synthetic_bubbles(ol.Torus(1, 12, 5), 100, frames=8, seed=0)
    >>> sources.shape
    (100, 8, 12)
    """
    count, frames = whole_number("count", count), whole_number("frames", frames)
    require_torus(torus)
    span = 1 if duration is None else whole_number("duration", duration)
    fits_in_memory(f"count={count:,} at {frames=}", 5 * count * (frames + span) * torus.units)
    rng, steps = generator(seed), 1 if duration is None else frames
    noise = rng.standard_normal((count, steps + span - 1, torus.units), np.float32)
    lasting = sum((noise[:, lag : lag + steps] for lag in range(1, span)), noise[:, :steps])
    hidden = torus.pool(lasting) / (span * torus.pool_size) ** 0.5
    scales = np.exp(real_number("strength", strength, allow_zero=True) * hidden)
    sources = scales * rng.standard_normal((count, frames, torus.units), np.float32)
    return sources, np.broadcast_to(scales, sources.shape)


def bubble_activity(
    model: Model, whitened: ArrayLike, temporal_weights: ArrayLike | None = None
) -> Array:
    """Return each bubble detector's output b_i(t) through a whole clip (bubbles paper, eq. 2).

    Parameters
    ----------
    model
        Any model, still or not.
    whitened : (frames, dimensions) or (clips, frames, dimensions) array
        One window of the clip, followed through time.
    temporal_weights
        The kernel φ, earliest frame first, centred on each frame in turn. The default is the
        model's own. Near the ends of the clip the mean is over the frames that exist.

    Returns
    -------
    (frames, units) or (clips, frames, units) array

    Examples
    --------
    >>> flash = [[0], [0], [3], [0], [0]]
    >>> ol.bubble_activity(ol.Model.from_basis([[1]]), flash, [1, 1, 1]).ravel().tolist()
    [0.0, 3.0, 3.0, 3.0, 0.0]
    """
    from scipy.ndimage import correlate1d

    weights = model.temporal_weights if temporal_weights is None else temporal_weights
    kernel = temporal_kernel([1] if weights is None else weights)
    energy = model.objective.torus.pool(np.square(model.accept(whitened) @ model.basis))
    present = correlate1d(np.ones_like(energy[..., :1]), kernel, axis=-2, mode="constant")
    total = correlate1d(energy, kernel, axis=-2, mode="constant")
    return np.divide(total, present, out=total, where=present > 0)


def correlation_by_distance(responses: ArrayLike, torus: Torus) -> Array:
    """Return the mean correlation of y² between units 0, 1, 2, … steps apart on the torus.

    Parameters
    ----------
    responses : (samples, units) or (samples, frames, units) array
        The values of y.
    torus
        The sheet on which the units lie.

    Returns
    -------
    (distances,) array
        It starts at distance 0, where it is 1. A diagonal step counts as one.

    Examples
    --------
    >>> ring = ol.Torus(1, 12, 5)
    >>> curve = ol.correlation_by_distance(ol.synthetic_bubbles(ring, 20_000, 1)[0], ring)
    >>> bool(curve[1] > 0.1 > curve[6])
    True
    """
    energy = _standard_energy(responses)
    if energy.shape[-1] != require_torus(torus).units:
        raise ValueError(f"the torus has {torus.units} units; got shape {energy.shape}")
    rows, distance = energy.reshape(-1, torus.units), torus.distances().ravel()
    correlation = rows.T @ rows / len(rows)
    return np.bincount(distance, correlation.ravel()) / np.bincount(distance)


def correlation_by_lag(responses: ArrayLike) -> Array:
    """Return the mean correlation of each unit's y² with its own, 0, 1, 2, … frames later.

    Parameters
    ----------
    responses : (sequences, frames, units) array
        The values of y.

    Returns
    -------
    (frames,) array
        It starts at lag 0, where it is 1.

    Examples
    --------
    >>> sources, _ = ol.synthetic_bubbles(ol.Torus(1, 12), 2000, frames=8, duration=4)
    >>> curve = ol.correlation_by_lag(sources)
    >>> bool(curve[1] > 0.1 > curve[5])
    True
    """
    energy = _standard_energy(finite_array("responses", responses, 3))
    products = (energy @ energy.swapaxes(1, 2)).mean(axis=0) / energy.shape[-1]
    return np.array([products.diagonal(lag).mean() for lag in range(len(products))])


def swap_frames(sequences: ArrayLike, *, seed: Seed = 0) -> Array:
    """Deal each frame out to a random sequence: the same pictures, with no coherence in time.

    Parameters
    ----------
    sequences : (sequences, frames, numbers) array
        Of pixels, whitened coordinates or responses.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    (sequences, frames, numbers) array

    Examples
    --------
    >>> sequences = np.arange(24.0).reshape(4, 3, 2)
    >>> np.array_equal(np.sort(ol.swap_frames(sequences), axis=0), sequences)
    True
    """
    given, rng = finite_array("sequences", sequences, 3), generator(seed)
    count, frames, _ = given.shape
    donors = rng.permuted(np.tile(np.arange(count), (frames, 1)), axis=1).T
    return labelled(given[donors, np.arange(frames)], whitening_of(sequences))


def _standard_energy(responses: ArrayLike) -> Array:
    energy = np.square(finite_array("responses", responses, 2, 3), order="C")
    rows = energy.reshape(-1, energy.shape[-1])
    rows -= rows.mean(axis=0, dtype=np.float64).astype(np.float32)
    deviation = np.sqrt(np.einsum("tu,tu->u", rows, rows, dtype=np.float64) / len(rows))
    if not deviation.all():
        raise ValueError(f"unit {deviation.argmin()} has constant energy, so it has no correlation")
    rows /= deviation.astype(np.float32)
    return energy
