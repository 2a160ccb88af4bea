"""The limit on memory, and the check of a request against it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MEMORY_LIMIT = 4 * 2**30
"""The most bytes that one request may need. Raise it if your machine has room."""
HEADROOM = 1.2
"""A request's arrays are counted. This allows for Python, its libraries and small temporaries."""
_RESERVED: ContextVar[int] = ContextVar("reserved", default=0)


def fits_in_memory(request: str, floats: int) -> None:
    """Refuse, before any work, a request that needs too many float32 numbers at once."""
    needed = 4 * HEADROOM * (floats + _RESERVED.get())
    if needed > MEMORY_LIMIT:
        raise ValueError(
            f"{request} would need {math.ceil(needed / 2**30 * 10) / 10:,.1f} GB of memory in all; "
            f"the limit is {MEMORY_LIMIT / 2**30:g} GB (otica_lib.checks.MEMORY_LIMIT)"
        )


@contextmanager
def reserving(request: str, floats: int) -> Iterator[None]:
    """Count these numbers against every request in the block, for work that is yet to come."""
    fits_in_memory(request, floats)
    token = _RESERVED.set(_RESERVED.get() + floats)
    try:
        yield
    finally:
        _RESERVED.reset(token)
