import numpy as np

from otica_lib.learning.constraints import FREE, UNIT_LENGTH
from otica_lib.learning.optimisers import adam, gradient_ascent


def test_adam_leaves_the_callers_gradient_and_start_alone():
    gradient, start = np.ones((3, 2)), np.eye(3, 2)
    gradient.flags.writeable = start.flags.writeable = False
    *_, last = adam(lambda basis, done: gradient, start, FREE, 5, 0.1)
    assert (last > start).all()


def test_adam_finds_the_top_eigenvector():
    matrix, start = np.diag([1.0, 5, 2]), np.full((3, 1), 3**-0.5)
    *_, last = adam(lambda basis, done: matrix @ basis, start, UNIT_LENGTH, 300, 0.3)
    np.testing.assert_allclose(np.abs(last[:, 0]), [0, 1, 0], atol=1e-3)


def test_adams_steps_are_as_long_as_its_rate_and_then_shrink_to_nothing():
    path = np.array(list(adam(lambda basis, done: basis * 0 + 7, np.zeros((1, 1)), FREE, 200, 0.1)))
    steps = np.diff(path.ravel())
    np.testing.assert_allclose(steps[[60, 99, 149, 198]], [0.1, 0.1, 0.05, 0.001], atol=1e-4)


def test_the_papers_rule_never_goes_downhill_even_from_far_too_large_a_rate():
    path = gradient_ascent(lambda x: (-(x**2).sum(), -2 * x), np.ones(1), FREE, 40, rate=50)
    distances = np.abs([1, *np.ravel(list(path))])
    assert (np.diff(distances) <= 0).all() and distances[-1] < 1e-3
