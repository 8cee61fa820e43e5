"""Sources as tile compilers write them, and their host functions."""

import struct
import subprocess
import sys
from pathlib import Path

import aicsim
import numpy as np
import pytest
from numpy.testing import assert_array_equal

SOURCE = Path(__file__).with_name("generated.cpp")
CALL = aicsim.Kernel(SOURCE, "call")


def plan(rows, factor):
    return struct.pack("If", rows, factor)


def test_a_kernel_that_a_macro_defines(random):
    shift, x = aicsim.Kernel(SOURCE, "shift"), random(3, 64)
    y = x.copy()
    with pytest.raises(aicsim.InputError, match=r"shift is a kernel; launch it as kernel\["):
        shift(y, 2, 0)
    shift[3](y, 2, 0)
    assert_array_equal(y, x + 2)


@pytest.mark.parametrize("own_stream", [False, True])
def test_a_host_function_makes_its_launches(random, own_stream):
    x = random(5, 64)
    y = x.copy()
    CALL(y, plan(5, 3), own_stream, None)
    assert_array_equal(y, (x + 1) * 3)
    launches = aicsim.last_result().summary["launches"]
    assert [(each["kernel"], each["blocks"]) for each in launches] == [("shift", 5), ("stretch", 5)]


def test_a_host_function_may_launch_nothing():
    CALL(None, plan(0, 0), False, None)
    assert aicsim.last_result().summary["launches"] == []


@pytest.mark.parametrize("own_stream", [False, True])
def test_the_session_goes_on_after_a_fault_in_a_host_function(own_stream):
    x = np.ones(64, "f4")
    with aicsim.Session():
        with pytest.raises(aicsim.KernelFault):
            CALL(None, plan(1, 3), own_stream, None)
        CALL(x, plan(1, 3), False, None)
    assert (x == 6).all()


def test_include_folders_start_where_the_kernel_was_made(tmp_path, monkeypatch):
    # The vendor's SHMEM is known by these two files, and aicsim's own header takes its place.
    for name, text in {
        "tiles/value.h": "constexpr int kValue = 7;",
        "shmem/shmem.h": "#error the library's own",
        "shmem/host/shmem_host_def.h": "",
        "source/put.cpp": """#include "shmem.h"
            #include "value.h"
            __global__ __aicore__ void put(__gm__ int* x) {
              AscendC::WriteGmByPassDCache(x, kValue);
            }""",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    put = aicsim.Kernel("source/put.cpp", "put", ["-I", Path("tiles"), "-Ishmem"])
    monkeypatch.chdir("source")
    x = np.zeros(8, "i4")
    put[1](x)
    assert x[0] == 7


def test_a_library_through_ctypes_without_the_package(tmp_path):
    library = tmp_path / "generated.so"
    build = [sys.executable, "-m", "aicsim", "cc", "--cce-aicore-arch=dav-c220-vec", "-xcce"]
    subprocess.run([*build, "--shared", SOURCE, "-lruntime", "-o", library], check=True)
    script = f"""from ctypes import *
library, data, x, size = CDLL({str(library)!r}), c_void_p(), (c_float * 64)(4), c_size_t(256)
library.aclrtMalloc(byref(data), size, 0)
library.aclrtMemcpy(data, size, x, size, 1)
library.call(data, {plan(1, 3)!r}, False, None)
library.aclrtSynchronizeDevice()
library.aclrtMemcpy(x, size, data, size, 2)
print(x[:2], flush=True)"""
    done = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert done.stdout.startswith(b"[15.0, 3.0]")
