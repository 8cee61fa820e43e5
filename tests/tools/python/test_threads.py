"""Launches of pure SIMT kernels."""

import aicsim
import numpy as np
import pytest
from numpy.testing import assert_array_equal

SOURCE = """#include "simt_api/asc_simt.h"
__global__ void mirror(float* x) {
  extern __ubuf__ float row[];
  x += (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x;
  row[threadIdx.x] = x[threadIdx.x];
  asc_syncthreads();
  x[threadIdx.x] = row[blockDim.x - 1 - threadIdx.x];
}"""


def test_a_launch_gives_the_grid_the_block_and_dynamic_ub(tmp_path):
    (tmp_path / "mirror.asc").write_text(SOURCE)
    mirror = aicsim.Kernel(tmp_path / "mirror.asc", "mirror", ["--enable-simt"])
    x = np.arange(600, dtype=np.float32).reshape(6, 100)
    expected = x[:, ::-1].copy()
    with aicsim.Session("Ascend950PR_9589"):
        mirror[(2, 3), 100, 400](x)
    assert_array_equal(x, expected)
    with pytest.raises(aicsim.InputError, match=r"kernel\[grid, block\]"):
        mirror[6]
    with pytest.raises(aicsim.InputError, match="the block must be one to three positive"):
        mirror[6, (100, 0)]
