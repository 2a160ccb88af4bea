"""Accepting arguments, shared by the whole library so that each mistake gets one wording."""

import inspect
import math
import warnings
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating]
Seed = int | np.random.Generator


def whole_number(name: str, value: object, least: int = 1) -> int:
    """Return `value` as an int, or say why it cannot be one."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, at least {least}; got {value!r}")
    return int(value)


def real_number(name: str, value: object, *, allow_zero: bool = False) -> float:
    """Return `value` as a finite, positive float, or say why it cannot be one."""
    number = float(value) if isinstance(value, Real) else math.nan
    if not math.isfinite(number) or number < 0 or (number == 0 and not allow_zero):
        bound = "0 or more" if allow_zero else "above 0"
        raise ValueError(f"{name} must be a finite number, {bound}; got {value!r}")
    return number


def finite_array(name: str, values: ArrayLike, *axes: int, dtype: type = np.float32) -> Array:
    """Return `values` as a non-empty array of finite floats with one of the numbers of `axes`."""
    raw = np.asarray(values)
    if raw.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be an array of real numbers; got {type(values).__name__}")
    if axes and raw.ndim not in axes:
        wanted = " or ".join(map(str, axes))
        raise ValueError(f"{name} must have {wanted} axes; got shape {raw.shape}")
    if raw.size == 0:
        raise ValueError(f"{name} is empty: its shape is {raw.shape}")
    with np.errstate(over="ignore"):
        array: Array = raw.astype(dtype, copy=False)
    # NaN and infinity both reach the extremes, which need no temporary array.
    if not (np.isfinite(array.min()) and np.isfinite(array.max())):
        raise ValueError(f"{name} contains NaN or infinity")
    return array


def as_floats(values: ArrayLike) -> Array:
    """Convert lists and integers, and keep the precision of floats. Cheap enough for a loop."""
    array = np.asarray(values)
    return array if array.dtype.kind == "f" else array.astype(np.float64)


def generator(seed: Seed) -> np.random.Generator:
    """Return the only source of randomness that a function may use."""
    if isinstance(seed, np.random.Generator):
        return seed
    return np.random.default_rng(whole_number("seed", seed, least=0))


def warn(message: str, category: type[Warning]) -> None:
    """Warn at the user's own line, however deep in the library the cause was found."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("otica_lib."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
