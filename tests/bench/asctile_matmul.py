"""Prints the seconds that a 2048^3 matmul takes from asctile and as the built-in, tiled alike."""

import sys
import time
from pathlib import Path

import aicsim
import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "tools" / "python"))
from example_kernels import matmul  # noqa: E402

SIZE, BLOCKS = 2048, 24
a, b = np.random.default_rng(0).uniform(-1, 1, (2, SIZE, SIZE)).astype(np.float16)
c = np.zeros_like(a)


def from_asctile():
    with aicsim.Session(threads=1):
        matmul[BLOCKS](a, b, c, SIZE, SIZE, SIZE, (128, 256, 256), 64, reuse_alloc=2)


def built_in():
    tiling = {"template": "basic", "blocks": BLOCKS, "l1": "128x256x256", "l0": "128x256x64"}
    return aicsim.run("matmul", a=a, b=b, check=False, threads=1, **tiling).outputs["c"]


def seconds(run):
    start = time.process_time()
    run()
    return time.process_time() - start


print(*np.min([(seconds(from_asctile), seconds(built_in)) for _ in range(3)], axis=0))
assert np.array_equal(c, built_in())
