import numpy as np
import pytest
from scipy import stats

import otica_lib as ol

PIXELS = ol.Whitening(np.zeros(256), np.eye(256), np.ones(256))
TORUS = ol.Torus(10, 10)


def test_a_planted_sheet_is_described_by_its_own_numbers():
    rng = np.random.default_rng(0)
    row, column = np.mgrid[:10, :10].reshape(2, -1) * np.pi / 5 + 0.3
    orientation = np.angle(np.sin(column) + 1j * np.sin(row)) / 2 % np.pi
    frequency = 0.2 * np.exp(0.2 * np.cos(2 * orientation) + 0.1 * np.sin(4 * orientation))
    (x, y), phase = rng.uniform(5, 10, (2, 100)), rng.uniform(0, 1, 100)
    pictures = ol.gabor(16, x, y, orientation, frequency, phase, 2, 3).reshape(100, -1)
    found = ol.describe(ol.Model.from_basis(pictures.T, TORUS), PIXELS)

    def gap(values):
        return stats.kstest(values, "uniform").statistic

    wanted = {
        "median length": 3,
        "median length ÷ width": 1.5,
        "position unevenness": (gap((x + 0.5) / 16) + gap((y + 0.5) / 16)) / 2,
        "orientation unevenness": gap(orientation / np.pi),
        "frequency unevenness": gap(np.pi * frequency**2),
        "phase unevenness": gap(phase / (np.pi / 2)),
        "frequency from orientation": 1,
        "pinwheels": 4,
        "pinwheels per Λ²": 4 * ol.column_spacing(orientation, TORUS) ** 2 / 100,
    }
    assert {name: found[name] for name in wanted} == pytest.approx(wanted, abs=0.01)
