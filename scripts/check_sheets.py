"""Train sheets of many sizes with the default settings, and measure the maps that come out."""

import argparse
from collections.abc import Callable
from functools import partial

import otica_lib as ol
from otica_lib.plots import table
from otica_lib.progress import progress

SHEETS = [(10, 20), (7, 29), (3, 67), (15, 15), (20, 20), (25, 31), (32, 32), (13, 115), (44, 45)]
MEASURES = ["median R²", "neighbours' orientation", "spread", "smallest angle"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="files or folders (default: the bundled samples)")
    paths = parser.parse_args().paths or None
    images, rows = ol.load_images(paths), {}

    def still(fit: Callable[..., ol.Model], size: int = 16, dimensions: int = 100) -> ol.Model:
        patches = ol.sample_patches(images, 30_000, size=size, dither=True)
        return fit(ol.fit_whitening(patches, dimensions).transform(patches))

    def moving(torus: ol.Torus) -> ol.Model:
        sequences = ol.sample_sequences(ol.load_videos(), 10_000, dither=True)
        return ol.fit_bubbles(ol.fit_whitening(sequences).transform(sequences), torus)

    recipes = {
        f"OTICA {r} × {c}": partial(still, partial(ol.fit_otica, torus=ol.Torus(r, c)))
        for r, c in [*SHEETS, (64, 64)]
    }
    for size, m, side in ((8, 36, 9), (8, 36, 26), (16, 160, 32)):
        fit = partial(ol.fit_otica, torus=ol.Torus(side, side))
        recipes[f"OTICA {side} × {side}, {m} dimensions"] = partial(still, fit, size, m)
    for units in (200, 2000):
        recipes[f"ICA, {units:,} units"] = partial(still, partial(ol.fit_ica, units=units))
    for side in () if paths else (15, 32):
        recipes[f"bubbles {side} × {side}"] = partial(moving, ol.Torus(side, side))
    for name, train in progress(recipes.items(), "Sheets", len(recipes)):
        model = train()
        assert model.whitening is not None
        found = ol.describe(model, model.whitening)
        rows[name] = {"α": f"{model.alpha:.2g}"} | {key: found.get(key, "") for key in MEASURES}
    print(table(rows, "sheet"))


if __name__ == "__main__":
    main()
