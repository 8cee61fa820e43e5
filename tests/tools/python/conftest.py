"""Any finding fails a test: errors are raised, and warnings are made errors here."""

import warnings

import aicsim
import numpy as np
import pytest

A2, A5 = "Ascend910B1", "Ascend950PR_9599"


@pytest.fixture(autouse=True)
def no_findings():
    aicsim.set_platform(A2)
    with warnings.catch_warnings():
        warnings.simplefilter("error", aicsim.KernelWarning)
        yield


@pytest.fixture(params=[A2, A5])
def each_architecture(request, no_findings):
    aicsim.set_platform(request.param)


@pytest.fixture
def on_950(no_findings):
    aicsim.set_platform(A5)


@pytest.fixture
def random():
    """Seeded arrays: floats in [-1, 1), and integers from -100 to 99."""
    generator = np.random.default_rng(0)

    def array(*shape, dtype=np.float32):
        scale = 1 if np.issubdtype(dtype, np.floating) else 100
        return (generator.uniform(-1, 1, shape) * scale).astype(dtype)

    array.generator = generator
    return array
