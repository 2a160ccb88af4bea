"""Races: how long the library takes to reach each peer's score on fresh patches."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import otica_lib as ol
from benchmarks import peers
from benchmarks.timing import median_time, timed
from otica_lib.arguments import Array
from otica_lib.learning.constraints import UNIT_LENGTH
from otica_lib.learning.minibatch import Minibatches
from otica_lib.learning.optimisers import adam
from otica_lib.learning.rules import RATE

Row = tuple[str, dict[str, object]]
Fit = Callable[..., ol.Model]
LADDER = (50, 70, 100, 140, 200, 250, 300, 400, 500, 600, 800, 1000, 1200, 1600, 2400, 3600)


def row(peer: str, theirs: float, their_time: float, ours: float, our_time: float) -> dict:
    return {
        "peer": peer,
        "its score": theirs,
        "its time": f"{their_time:.3g} s",
        "our score": ours,
        "our time": f"{our_time:.3g} s",
        "ratio": f"{their_time / our_time:.0f}×",
    }


def race(fit: Fit, test: Array, peer: str, target: float, their_time: float) -> dict:
    """Train afresh for ever more steps, until the median of three seeds reaches the target."""
    for steps in LADDER:
        runs = [timed(partial(fit, steps=steps, seed=seed)) for seed in range(3)]
        score = statistics.median(model.score(test) for model, _ in runs)
        if score >= target:
            break
    result = row(peer, target, their_time, score, statistics.median(t for _, t in runs))
    return result | {"steps": steps} | ({} if score >= target else {"ratio": "not reached"})


def against_the_papers(name: str, fit: Fit, test: Array, steps: int) -> Iterator[Row]:
    default = fit()
    # The peer is given the α that the default settled on, so it never has to search for one.
    fit = partial(fit, alpha=default.alpha) if default.alpha else fit
    theirs, seconds = timed(lambda: fit(optimiser="paper", steps=steps))
    peer, target = f"papers' rule, {steps} steps", theirs.score(test)
    yield name, race(fit, test, peer, target, seconds)
    if name == "OTICA 2×":
        yield f"{name}, defaults", row(peer, target, seconds, default.score(test), median_time(fit))


def still_races(paths: list[str] | None) -> Iterator[Row]:
    images = ol.load_images(paths)
    x, fresh = (ol.sample_patches(images, 30_000, seed=seed) for seed in (0, 1))
    whitening = ol.fit_whitening(x)
    z, test = whitening.transform(x), whitening.transform(fresh)

    for name, torus in (("OTICA 2×", ol.Torus(10, 20)), ("OTICA 4×", ol.Torus(20, 20))):
        yield from against_the_papers(name, partial(ol.fit_otica, z, torus), test, 1000)
        model = ol.fit_otica(z, torus)
        basis, seconds = timed(partial(peers.lbfgs, model.objective, z))
        fit = partial(ol.fit_otica, z, torus, alpha=model.alpha)
        yield name, race(fit, test, "L-BFGS", model.objective.value(basis, test), seconds)
    yield from against_the_papers("TICA", partial(ol.fit_tica, z, ol.Torus(10, 10)), test, 500)

    fit = partial(ol.fit_ica, z, nonlinearity="logcosh", epsilon=1e-9)
    for peer, method in (("FastICA", peers.fastica), ("Picard-O", peers.picard_o)):
        basis, seconds = timed(partial(method, z))
        yield "ICA", race(fit, test, peer, fit(steps=1).objective.value(basis, test), seconds)

    pictures = ol.basis_images(model, whitening)
    theirs, seconds = timed(lambda: peers.gabor_loop(pictures))
    ours, our_time = ol.fit_gabors(pictures).r_squared, median_time(lambda: ol.fit_gabors(pictures))
    yield "400 Gabors", row("least_squares", theirs.mean(), seconds, ours.mean(), our_time)


def video_races(paths: list[str] | None) -> Iterator[Row]:
    clips = ol.load_videos(paths)
    whitening = ol.fit_whitening(x := ol.sample_sequences(clips, 10_000))
    fit = partial(ol.fit_bubbles, whitening.transform(x), ol.Torus(10, 20))
    test = whitening.transform(ol.sample_sequences(clips, 5000, seed=1))
    yield from against_the_papers("bubbles 2×", fit, test, 1000)


def step_cost(z: Array, torus: ol.Torus, batch: int, steps: int = 200) -> dict[str, object]:
    """Time whole training steps, and the four matrix products that no step can avoid."""
    batches = Minibatches(ol.Objective(torus, 1), z, np.random.default_rng(0))
    basis, rows = ol.random_basis(z.shape[1], torus.units), z[:batch]

    def train() -> None:
        for _ in adam(lambda at, _: batches.gradient(at, batch), basis, UNIT_LENGTH, steps, RATE):
            pass

    def multiply() -> None:
        for _ in range(steps):
            np.matmul(rows.T, rows @ basis)
            np.matmul(basis, basis.T @ basis)

    whole, products = (1000 * median_time(work, 7) / steps for work in (train, multiply))
    return {"step (ms)": whole, "products (ms)": products, "ratio": whole / products}
