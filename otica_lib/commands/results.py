"""The folder of results, which changes only when every result is ready, for one run at a time."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from otica_lib.data.files import RESULTS


@contextmanager
def results_folder(out: Path, overwrite: bool) -> Iterator[Path]:
    """Claim `out`, and yield a temporary folder, whose files move there if all goes well."""
    from filelock import FileLock, Timeout

    line = out.absolute(), *out.absolute().parents
    new = list(takewhile(lambda folder: not folder.exists(), line))
    if not (nearest := line[len(new)]).is_dir() or not os.access(nearest, os.W_OK):
        raise ValueError(f"cannot write to --out: {nearest} is not a folder that can be changed")
    with ExitStack() as undo:
        for folder in reversed(new):
            folder.mkdir(exist_ok=True)
            undo.callback(_tidy, folder.rmdir)  # It goes only if it is still empty.
        lock = out / ".otica.lock"
        try:  # The system releases the lock even if the run is killed.
            held = FileLock(lock).acquire(timeout=0)
        except Timeout:
            raise ValueError(f"another run is writing to {out}; choose another --out") from None
        undo.callback(_tidy, lock.unlink)
        undo.enter_context(held)
        for name in RESULTS:
            if (out / name).exists() and not overwrite:
                raise ValueError(f"{out / name} exists; choose another --out, or add --overwrite")
        staging = Path(undo.enter_context(tempfile.TemporaryDirectory(dir=out, prefix=".otica-")))
        yield staging
        for name in RESULTS:
            if (staging / name).exists():
                (staging / name).replace(out / name)
            else:  # An earlier model's map would pass for this one's.
                (out / name).unlink(missing_ok=True)


def _tidy(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()
