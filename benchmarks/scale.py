"""How time and memory grow, up to ten times the usual size."""

import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np

import otica_lib as ol
from benchmarks.timing import Rows, median_time, timed
from otica_lib.data.files import SAMPLES


def cost(work: Callable[[], object]) -> tuple[float, float]:
    """Return the seconds, and the peak of the memory that the work allocates, in MB."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return timed(work)[1], peak


def growth() -> Rows:
    images = ol.load_images()

    def prepare(count: int, size: int = 16, dimensions: int = 100) -> np.ndarray:
        x = ol.sample_patches(images, count, size=size)
        return ol.fit_whitening(x, dimensions).transform(x)

    def pool(columns: int) -> Callable[[], object]:
        values = np.ones((20 * columns, 256), np.float32).T
        return lambda: median_time(partial(ol.Torus(20, columns).pool, values), 1000)

    usual, many, wide = prepare(30_000), prepare(300_000), prepare(30_000, 32, 400)
    jobs = {
        "read 13 → 130 photographs": [
            partial(ol.load_images, [SAMPLES / "photographs"] * copies) for copies in (1, 10)
        ],
        "sample and whiten 30,000 → 300,000 patches": [
            partial(prepare, count) for count in (30_000, 300_000)
        ],
        "fit 2× to 30,000 → 300,000 patches": [
            partial(ol.fit_otica, z, ol.Torus(10, 20)) for z in (usual, many)
        ],
        "50 steps: 400 units in 100 → 4,000 in 400 dimensions": [
            partial(ol.fit_otica, usual, ol.Torus(20, 20), steps=50),
            partial(ol.fit_otica, wide, ol.Torus(50, 80), steps=50),
        ],
        "pool 1,000 times: 400 → 4,000 units": [pool(20), pool(200)],
        "pool 1,000 times: 4,000 → 40,000 units": [pool(200), pool(2000)],
    }
    rows: Rows = {}
    for name, pair in jobs.items():
        (time, memory), (big_time, big_memory) = map(cost, pair)  # type: ignore[call-overload]
        rows[name] = {
            "seconds": f"{time:.2f} → {big_time:.2f}",
            "MB": f"{memory:.0f} → {big_memory:.0f}",
        }
    return rows
