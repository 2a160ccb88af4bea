import numpy as np
import pytest
from skimage.data import chelsea


@pytest.fixture(scope="session")
def colour():
    return chelsea()[:240:2, :320:2]


@pytest.fixture(scope="session")
def right(colour):
    """What every copy of `colour` should be read as."""
    return np.float32(colour @ [0.299, 0.587, 0.114] / 255)
