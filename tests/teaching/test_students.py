import numpy as np
import pytest

import otica_lib as ol
from otica_lib.teaching import binder_note, student_seed


@pytest.mark.parametrize(
    "name", ["Your Name", "", " name ", "<your name here>", "YOUR_NAME", "..."]
)
def test_a_placeholder_is_refused(name):
    with pytest.raises(ValueError, match="your own name"):
        student_seed(name)


def test_the_untouched_cell_runs_but_its_result_seeds_nothing():
    reminder = student_seed("type your name here")
    for use in (np.random.default_rng, lambda seed: ol.random_basis(2, 2, seed=seed)):
        with pytest.raises((TypeError, ValueError), match="No seed yet"):
            use(reminder)


def test_names_in_any_script_have_their_own_seeds():
    seeds = {student_seed(name) for name in ("学生", "طالب", "Namé", "Student 1", "Student 2")}
    assert len(seeds) == 5 and all(isinstance(seed, int) for seed in seeds)


def test_the_note_about_binder_is_shown_on_binder_alone(outputs, monkeypatch):
    monkeypatch.delenv("BINDER_LAUNCH_HOST", raising=False)
    binder_note()
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "yes")
    binder_note()
    (note,) = outputs
    assert "nothing is saved" in note.data
