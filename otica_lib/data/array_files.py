"""Decoding the stacks of pictures that NumPy, MATLAB and van Hateren's collection hold."""

from pathlib import Path

import numpy as np

from otica_lib.arguments import Array
from otica_lib.checks import fits_in_memory
from otica_lib.data.levels import luminance
from otica_lib.data.patches import BORDER

THINNEST = 2 + 2 * BORDER
"""The side of the smallest patch, with its border."""


def read_van_hateren(file: Path, short_side: int | None) -> list[Array]:
    """Read the bare 16-bit numbers of an .iml or .imc file."""
    return _pictures(np.fromfile(file, dtype=">u2").reshape(1024, 1536), counted_first=True)


def read_numpy(file: Path, short_side: int | None) -> list[Array]:
    """Read an array whose first axis counts the pictures."""
    fits_in_memory("the whole file", file.stat().st_size // 4)
    return _pictures(np.load(file, allow_pickle=False), counted_first=True)


def read_matlab(file: Path, short_side: int | None) -> list[Array]:
    """Read every array of pictures in a MATLAB file, where the last axis counts them."""
    from scipy.io import loadmat

    try:
        variables = loadmat(file, appendmat=False)
    except NotImplementedError:
        raise ValueError("this is a MATLAB v7.3 file; save it again with -v7") from None
    if {"OL", "OM", "OS"} <= variables.keys():
        # The Kyoto images hold three cones' responses. Luminance is the mean of two of them.
        return _pictures(variables["OL"] / 2 + variables["OM"] / 2, counted_first=False)
    arrays = [value for value in variables.values() if isinstance(value, np.ndarray)]
    arrays += [cell for array in arrays if array.dtype == object for cell in array.T.flat]
    # Numbers, vectors and small tables are notes beside the pictures.
    stacks = [
        a for a in arrays if a.dtype.kind in "biuf" and sum(n >= THINNEST for n in a.shape) > 1
    ]
    if not stacks:
        raise ValueError(f"it holds no array of pictures of at least {THINNEST} × {THINNEST}")
    return [picture for stack in stacks for picture in _pictures(stack, counted_first=False)]


def _pictures(values: np.ndarray, counted_first: bool) -> list[Array]:
    """Split an array into grey pictures, all on one scale."""
    fits_in_memory(f"a stack of shape {values.shape}", 3 * values.size + values.nbytes // 2)
    # Colour comes last, or else where PyTorch or MATLAB put it in a stack.
    places = {3: [2], 4: [3, 1] if counted_first else [2, 3]}.get(values.ndim, [])
    lengths = (1, 3, 4) if counted_first else (1, 3)
    colour = next((axis for axis in places if values.shape[axis] in lengths), None)
    channels = values[..., None] if colour is None else np.moveaxis(values, colour, -1)
    if channels.ndim not in (3, 4):
        raise ValueError(f"expected one picture or a stack of them; got shape {values.shape}")
    grey = luminance(channels)
    if grey.ndim == 2:
        return [grey]
    usual, other = (grey, np.moveaxis(grey, -1, 0))[:: 1 if counted_first else -1]
    return list(other if min(usual.shape[1:]) < THINNEST <= min(other.shape[1:]) else usual)
