import numpy as np

from otica_lib.learning.constraints import FREE, UNIT_LENGTH
from otica_lib.learning.optimisers import adam


def test_adam_leaves_the_callers_gradient_and_start_alone():
    gradient, start = np.ones((3, 2)), np.eye(3, 2)
    gradient.flags.writeable = start.flags.writeable = False
    *_, last = adam(lambda basis, done: gradient, start, FREE, 5, 0.1)
    assert (last > start).all()


def test_adam_finds_the_top_eigenvector():
    matrix, start = np.diag([1.0, 5, 2]), np.full((3, 1), 3**-0.5)
    *_, last = adam(lambda basis, done: matrix @ basis, start, UNIT_LENGTH, 300, 0.3)
    np.testing.assert_allclose(np.abs(last[:, 0]), [0, 1, 0], atol=1e-3)
