import numpy as np
import pytest
from PIL import Image

from otica_lib import plots
from otica_lib.plots.rendering import render, side_by_side


@pytest.fixture
def panels():
    ramp = np.linspace(0, 1, 12).reshape(3, 4)
    curves = (plots.lines({"a": ([0, 1], [0, k])}, size="full") for k in (1, 2))
    return plots.Panels([plots.heatmap(ramp, label="b", limits=(0, 1)), *curves])


def test_several_panels_save_as_one_figure_and_stay_as_they_were(panels, tmp_path):
    before = np.asarray(side_by_side(render(panels)), int)
    panels.savefig(tmp_path / "all.png")
    saved = np.asarray(Image.open(tmp_path / "all.png").convert("RGB"), int)
    assert saved.shape == before.shape and np.abs(saved - before).mean() < 2
    panels.savefig(tmp_path / "tight.png", dpi=300, bbox_inches="tight")
    assert Image.open(tmp_path / "tight.png").width == pytest.approx(2 * saved.shape[1], rel=0.03)
    np.testing.assert_array_equal(side_by_side(render(panels)), before)


def test_a_slice_saves_too_and_keeps_its_lines_as_lines(panels, tmp_path):
    panels[1:].savefig(tmp_path / "two.svg")
    text = (tmp_path / "two.svg").read_text(encoding="utf-8")
    assert text.count('id="axes_') == 2 and "<image" not in text
