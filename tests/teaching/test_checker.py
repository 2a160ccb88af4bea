import sys

import numpy as np
import pytest

from otica_lib.teaching import Mistake, check, checker, compare, exercise


@pytest.fixture(autouse=True)
def doubling():
    @exercise("test")
    def judge(answer, rng):
        compare(answer, lambda: (rng.normal(size=(2, 3)),), lambda x: 2 * x, {}, "Double it.")

    yield
    del checker.JUDGES["test"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda x: x, "exactly 0.5 times"),
        (lambda x: -2 * x, "sign is wrong"),
        (lambda x: 2 * x.T, "transpose"),
        (lambda x: x[0], "shape (3,), and should have shape (2, 3)"),
        (lambda x: x / 0, "NaN or infinity"),
        (lambda x: x + 2, "Entry ["),
        (lambda x: None, "a return"),
        (lambda x: 2j * x, "real numbers"),
        (lambda x: [x, 1], "real numbers"),
        (lambda x: x @ x, "raised ValueError in line"),
        (np.ones(3), "no brackets"),
    ],
)
def test_faults_that_any_answer_can_have(answer, message):
    profiler = sys.getprofile()
    assert message in check("test", answer).message
    assert sys.getprofile() is profiler


def test_strict_checks_raise_unless_the_answer_is_right():
    def stub(x):
        raise NotImplementedError

    assert check("test", lambda x: x + x, strict=True)
    for answer in (stub, abs):
        with pytest.raises(Mistake):
            check("test", answer, strict=True)


def test_a_students_text_stays_text():
    assert "<script" not in check("test", lambda x: "<script>")._repr_html_()


def test_an_unknown_exercise_lists_the_known_ones():
    with pytest.raises(ValueError, match="5.1"):
        check("99", abs)
