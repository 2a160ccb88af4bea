import numpy as np
import pytest

import otica_lib as ol
from otica_lib import teaching


def test_replay_shows_each_snapshot_beside_its_score(small, monkeypatch):
    given = {}
    monkeypatch.setattr(teaching.sliders, "explore", lambda d, **k: given.update(k, draw=d))
    model = ol.fit_otica(small.z, ol.Torus(4, 8), steps=100, snapshots=3)
    teaching.replay(model, small.whitening, scores=[7, 8, 9], alt="A sheet.")
    assert given["index"].texts == ["0", "25", "100"]
    sheet, curve = given["draw"](1)
    assert curve.axes[0].lines[1].get_xydata().tolist() == [[25, 8]]
    tile = sheet.axes[0].images[0].get_array()[9:17, :8, 0]
    unit = ol.basis_images(model.snapshots[1], small.whitening)[8]
    np.testing.assert_allclose(tile / 127.5 - 1, unit / abs(unit).max(), atol=0.01)


def test_a_model_without_snapshots_says_how_to_get_them(small):
    with pytest.raises(ValueError, match="snapshots=10"):
        teaching.replay(ol.Model.from_basis(np.eye(16)), small.whitening, alt="A sheet.")
