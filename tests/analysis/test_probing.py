import numpy as np
import pytest

import otica_lib as ol


def test_a_quadrature_pair_ignores_phase_and_a_single_unit_does_not(photos):
    filters = ol.gabor(16, 7.5, 7.5, np.pi / 3, 0.2, [0, np.pi / 2], 2.5, 2.5).reshape(2, 256)
    pair = (photos.whitening.components @ filters.T) * photos.whitening.variances[:, None] ** 0.5
    model = ol.Model.from_basis(np.c_[pair, 1e-3 * pair[:, 0]], ol.Torus(1, 3))
    simple, pooled = (ol.drift_responses(model, photos.whitening, c) for c in ("simple", "complex"))
    np.testing.assert_allclose(ol.f1_f0(simple), np.pi / 2, atol=0.02)
    assert ol.f1_f0(pooled).max() < 1e-5 and ol.f1_f0(pooled, 2).max() < 0.05
    curves = ol.tuning_curves(model, photos.whitening, 0, "complex")
    peaks = {name: x[y.argmax()] for name, (x, y) in curves.items()}
    assert peaks["orientation"] == pytest.approx(60) and peaks["frequency"] == pytest.approx(0.2)
    assert abs(peaks["position"]) <= 0.5 and curves["phase"][1].min() > 0.9


def test_learned_pools_are_more_phase_invariant_than_their_units_or_shuffled_pools(photos):
    def ripple(model):
        return np.median(ol.f1_f0(ol.drift_responses(model, photos.whitening, "complex"), 2))

    model = photos.otica(10)
    assert ripple(model) < ripple(ol.Model.from_basis(model.basis)) / 2
    assert ripple(model) < ripple(ol.shuffled(model))


def test_position_is_varied_across_the_stripes():
    pixels = ol.Whitening(np.zeros(256), np.eye(256), np.ones(256))
    field = ol.gabor(16, 7.5, 7.5, np.pi / 3, 0.2, 0, width=1.5, length=5).reshape(256, 1)
    shifts, curve = ol.tuning_curves(ol.Model.from_basis(field), pixels, 0, "simple")["position"]
    # Two Gaussian envelopes overlap roughly as a Gaussian of their joint variance.
    np.testing.assert_allclose(
        curve, np.exp(-(shifts**2) / 2 / (1.5**2 + (16 / 12) ** 2)), atol=0.07
    )
