"""A model knows the whitening that it was trained with, and refuses any other."""

import copy
import pickle
from types import SimpleNamespace

import numpy as np
import pytest

import otica_lib as ol

TORUS = ol.Torus(4, 8)
USES = {
    "basis_images": lambda m, w, z: ol.basis_images(m, w),
    "a bare basis": lambda m, w, z: ol.basis_images(m.basis, w),
    "a snapshot": lambda m, w, z: ol.basis_images(m.snapshots[1], w),
    "a shuffled model": lambda m, w, z: ol.basis_images(ol.shuffled(m), w),
    "a wrapped basis": lambda m, w, z: ol.basis_images(ol.Model.from_basis(m.basis), w),
    "filter_images": lambda m, w, z: ol.filter_images(m, w),
    "describe": lambda m, w, z: ol.describe(m, w),
    "probe": lambda m, w, z: ol.probe(m, w, np.eye(8)),
    "denoise": lambda m, w, z: ol.denoise(np.eye(16), m, w, 0.1),
    "save_model": lambda m, w, z: ol.save_model("model.npz", m, w),
    "score": lambda m, w, z: m.score(z),
    "part of the data": lambda m, w, z: m.score(z[:100:2].copy()),
    "the objective": lambda m, w, z: m.objective.gradient(m.basis, z),
    "coding_length": lambda m, w, z: ol.coding_length(m, z, train=z),
    "draw_patches": lambda m, w, z: ol.draw_patches(m, 2, train=z),
    "lewicki_length": lambda m, w, z: ol.lewicki_length(m, z[:5]),
    "bubble_activity": lambda m, w, z: ol.bubble_activity(m, z[:9], [1, 1]),
}


@pytest.fixture(scope="module")
def trained(small):
    x = ol.sample_patches(ol.load_images(), 4000, size=8, dither=True, seed=1)
    model = ol.fit_otica(small.z, TORUS, steps=50, snapshots=3)
    return SimpleNamespace(model=model, x=x, other=ol.fit_whitening(x, 16))


def through_a_file(model):
    ol.save_model("kept.npz", model, model.whitening)
    return ol.load_model("kept.npz")[0]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    "keep", [copy.copy, copy.deepcopy, through_a_file, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_only_its_own_whitening_is_accepted(small, trained, use, keep, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = keep(trained.model)
    with pytest.raises(ValueError, match="another whitening.*run the cells after it"):
        USES[use](model, trained.other, trained.other.transform(trained.x))
    assert not (tmp_path / "model.npz").exists()
    again = ol.fit_whitening(small.x, 16)  # The same cell, run again on the same patches.
    USES[use](model, again, again.transform(trained.x))


def test_arrays_that_users_whitened_are_taken_on_trust(small, trained):
    by_hand = (small.x - small.whitening.mean) @ small.whitening.components.T
    by_hand /= np.sqrt(small.whitening.variances)
    model = ol.fit_otica(by_hand, TORUS, steps=50)
    assert model.whitening is None and ol.basis_images(model, small.whitening).shape == (32, 8, 8)
    assert trained.model.score(by_hand) == pytest.approx(trained.model.score(small.z), abs=1e-3)


def test_what_is_computed_from_white_data_is_a_plain_array(small, trained):
    for result in (small.z @ trained.model.basis, 2 * small.z, small.z.mean(axis=0)):
        assert type(result) is np.ndarray


def test_data_cannot_return_through_another_whitening(small, trained):
    with pytest.raises(ValueError, match="another whitening"):
        trained.other.inverse_transform(small.z)
