"""`explore`: one call that makes sliders, with a kernel or without one."""

import builtins
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from types import CodeType, FunctionType
from typing import Any

from matplotlib.figure import Figure

from otica_lib.plots.rendering import as_list
from otica_lib.progress import building_book
from otica_lib.teaching.outputs import Control
from otica_lib.teaching.sliders_live import show_live
from otica_lib.teaching.sliders_static import show_static

MOST_FRAMES = 150
PLAY_SECONDS, LONGEST_LOOK = 8, 0.9
"""Play takes this long: many frames make a film, and each of a few gets time to be seen."""


class Slider:
    """The positions of one slider, when a plain list of values does not say enough.

    Parameters
    ----------
    values
        The values, or a dictionary from the text to show to the value to pass.
    label
        The text beside the slider. The default is the parameter's name.
    start
        The value, or dictionary key, to start at. The default is the first.
    play
        Add a button that steps through the positions once.

    Examples
    --------
    >>> slider = teaching.Slider({"narrow": 3, "wide": 7}, "neighbourhood", start="wide")
    >>> slider.values[slider.start]
    7
    """

    def __init__(
        self,
        values: Iterable[Any] | Mapping[Any, Any],
        label: str = "",
        *,
        start: Any = None,
        play: bool = False,
    ) -> None:
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise ValueError(f"a slider needs a list of values; got {values!r}")
        keys = list(values)
        if not keys:
            raise ValueError("a slider needs at least one value")
        self.values = list(values.values()) if isinstance(values, Mapping) else keys
        self.texts = [_text(key) for key in keys]
        if start is not None and _text(start) not in self.texts:
            raise ValueError(f"start={start!r} is not one of the slider's values: {self.texts}")
        self.start = 0 if start is None else self.texts.index(_text(start))
        self.label, self.play = label, play
        self.pace = min(PLAY_SECONDS / len(keys), LONGEST_LOOK) if play else 0


def explore(
    draw: Callable[..., Figure | Sequence[Figure]],
    /,
    *,
    alt: str,
    caption: str = "",
    **parameters: Slider | Iterable[Any],
) -> None:
    """Show what `draw` returns, with a slider for each of its parameters.

    In Jupyter the sliders are ipywidgets. In the built book every frame is drawn in advance, so
    there may be at most 150 of them, and 4 MB in all.

    Parameters
    ----------
    draw
        Takes the parameters by name, and returns a Matplotlib figure or a list of them. It keeps
        the values that its notebook's names have now, whatever later cells assign to them.
    alt, caption
        As for `show`.
    **parameters
        For each, a list of values, a dictionary of named values, or a `Slider`.

    Examples
    --------
    >>> def draw_fan(units):
    ...     return plots.vectors(ol.packed_basis(2, units))
    >>> teaching.explore(draw_fan, units=[2, 3], alt="Evenly spaced lines through the origin.")
    {...}
    """
    sliders = {k: v if isinstance(v, Slider) else Slider(v) for k, v in parameters.items()}
    if not sliders:
        raise ValueError("explore needs a parameter to slide, such as angle=[0, 45, 90]")

    draw = _as_it_is_now(draw, {})

    def frame(position: tuple[int, ...]) -> list[Figure]:
        pairs = zip(sliders.items(), position, strict=True)
        return as_list(draw(**{name: slider.values[index] for (name, slider), index in pairs}))

    controls = [
        Control(s.label or k.replace("_", " "), s.texts, s.start, s.pace)
        for k, s in sliders.items()
    ]
    if not building_book():
        return show_live(frame, controls, alt, caption)
    frames = math.prod(len(slider.values) for slider in sliders.values())
    if frames > MOST_FRAMES:
        raise ValueError(
            f"these sliders make {frames:,} frames, and a page holds at most {MOST_FRAMES}; "
            "give them fewer values, or split the figure"
        )
    return show_static(frame, controls, alt, caption)


def _as_it_is_now(value: Any, seen: dict[int, Any]) -> Any:
    """Copy a function, with the notebook's names that it uses, so that no later cell changes it."""
    if id(value) in seen:
        return seen[id(value)]
    if type(value) is dict:
        kept = seen[id(value)] = {}
        kept.update((key, _as_it_is_now(item, seen)) for key, item in value.items())
    elif isinstance(value, FunctionType) and "__file__" not in value.__globals__:
        names, code = {"__builtins__": builtins}, value.__code__
        copy = FunctionType(code, names, None, value.__defaults__, value.__closure__)
        copy.__kwdefaults__, seen[id(value)] = value.__kwdefaults__, copy
        for name in _names_in(code) & value.__globals__.keys():
            names[name] = _as_it_is_now(value.__globals__[name], seen)
    return seen.get(id(value), value)


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*inner)


def _text(value: object) -> str:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return f"{value:zg}".replace("-", "−") if is_number else str(value)
