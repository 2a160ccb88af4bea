"""How units respond: their tails, their dependence, their tuning and their activity in time."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from otica_lib.plots.charts import Curves, Series, histograms, lines
from otica_lib.plots.panels import Panel, Panels
from otica_lib.plots.pictures import heatmap
from otica_lib.plots.style import Options

STIMULI = {
    "orientation": "orientation (degrees)",
    "frequency": "frequency (cycles/pixel)",
    "position": "sideways shift (pixels)",
    "phase": "phase (degrees)",
}


def tails(samples: Series, reach: float = 8, **axis: Any) -> Panel:
    """Draw densities on a log scale, on which the standard Gaussian is a parabola.

    Parameters
    ----------
    samples : {name: (count,) array}
        Each with a variance near 1.
    reach
        How far the axis runs on either side of zero.
    **axis
        As for `lines`.

    Returns
    -------
    Panel

    Examples
    --------
    >>> plots.tails({"Laplace": np.random.default_rng(0).laplace(size=9000)}).savefig("tails.png")
    """
    bins = np.linspace(-reach, reach, 50)
    gaussian = {"Gaussian": (bins, np.exp(-(bins**2) / 2) / np.sqrt(2 * np.pi))}
    scale: Options = {"ylabel": "density (log scale)", "yscale": "log", "ylim": (2e-4, 9)}
    options = {"legend": "upper left", **scale, **axis}
    return histograms(samples, bins, curves=gaussian, density=True, **options)


def bow_tie(first: ArrayLike, second: ArrayLike, **axis: Any) -> Panel:
    """Draw a histogram of the second unit's response, in a column for each value of the first's.

    Parameters
    ----------
    first, second : (samples,) arrays
        Two units' responses, each with a variance near 1.
    **axis
        As for `lines`.

    Returns
    -------
    Panel

    Examples
    --------
    >>> plots.bow_tie(*np.random.default_rng(0).normal(size=(2, 9000))).savefig("band.png")
    """
    edges = np.linspace(-3, 3, 22)
    counts = np.histogram2d(np.asarray(second), np.asarray(first), [edges, edges])[0][::-1]
    labels: Options = {"xlabel": "first unit's response", "ylabel": "second unit's response"}
    paint: Options = {"extent": (-3, 3, -3, 3), "limits": (0, 1), "label": "relative frequency"}
    return heatmap(counts / counts.max(axis=0).clip(1), **paint, **{**labels, **axis})


def tuning(cells: Mapping[str, Curves]) -> Panels:
    """Draw a panel for each property of the stimulus, with a curve for each named cell.

    Parameters
    ----------
    cells : {name: curves}
        The result of `tuning_curves` for each cell.

    Returns
    -------
    Panels
        Orientation, frequency, position and phase.

    Examples
    --------
    >>> whitening = ol.fit_whitening(ol.sample_patches(ol.load_images(), 2000), dimensions=9)
    >>> curves = ol.tuning_curves(ol.Model.from_basis(np.eye(9)), whitening, 0, "simple")
    >>> plots.tuning({"simple": curves}).savefig("tuning.png")
    """
    scale: Options = {"ylabel": "response (best = 1)", "ylim": (-0.03, 1.45), "size": "third"}
    panels = Panels()
    for name, label in STIMULI.items():
        curves = {cell: found[name] for cell, found in cells.items()}
        panels.append(lines(curves, xlabel=label, legend="upper right" * (not panels), **scale))
    return panels


def activity(values: ArrayLike, limit: float, *, label: str, **axis: Any) -> Panel:
    """Colour units' activity through time: red and blue if it has a sign, and else by its size.

    Parameters
    ----------
    values : (frames, units) array
        Time runs to the right.
    limit
        The size at which the colours end.
    label, **axis
        As for `heatmap`.

    Returns
    -------
    Panel

    Examples
    --------
    >>> sources, _ = ol.synthetic_bubbles(ol.Torus(1, 40, 7), 1, frames=80, duration=9)
    >>> plots.activity(sources[0], 8, label="source").savefig("bubbles.png")
    """
    array = np.asarray(values)
    (frames, units), signed = array.shape, array.min() < 0
    paint: Options = {
        "colours": "RdBu_r" if signed else "magma",
        "limits": (-limit * signed, limit),
    }
    options = {"xlabel": "frame", "ylabel": "unit", **paint, **axis}
    return heatmap(array.T, label=label, extent=(-0.5, frames - 0.5, units - 0.5, -0.5), **options)
