"""8-bit and 4-bit floats in asctile, the built-in matmul and Ascend C kernels."""

import aicsim
import example_kernels as kernels
import numpy as np
import pytest
from aicsim.arrays import pack_four_bits
from asc.experimental import asctile as at
from asc.experimental.asctile import ConstExpr, copy_in, copy_out, global_tensor
from numpy.testing import assert_array_equal

FP8 = ["float8_e4m3fn", "float8_e5m2"]


@at.jit
def round_trip(x, z, dtype: ConstExpr):
    tile = copy_in(global_tensor(x, [4]), [0], [4])
    copy_out(tile.to(dtype).to(at.float16), global_tensor(z, [4]), [0])


@at.jit
def cube_in_fp8(x, z, dtype: ConstExpr, side: ConstExpr[int]):
    tile = copy_in(global_tensor(x, [side, 32]), [0, 0], [side, 32]).to(dtype)
    other = copy_in(global_tensor(x, [32, 32]), [0, 0], [32, 32]).to(dtype)
    copy_out((tile @ other).to(dtype) @ other, global_tensor(z, [side, 32]), [0, 0])


def whole(random, *shape):
    return np.rint(random(*shape) * 4)


@pytest.mark.parametrize(
    "dtype, expected", [(FP8[0], [1.125, -3.25, 96, 0]), (FP8[1], [1, -3.5, 96, 0])]
)
def test_a_cast_rounds_to_nearest_even(on_950, dtype, expected):
    z = np.ones(4, "f2")
    round_trip[1](np.array([1.1, -3.3, 100, 0], "f2"), z, getattr(at, dtype))
    assert_array_equal(z, expected)


@pytest.mark.parametrize("dtype", FP8)
def test_tiles_that_were_cast_multiply(on_950, random, dtype):
    x, z = np.zeros((64, 32), "f4"), np.zeros((64, 32), "f4")
    x[np.arange(64), random.generator.integers(0, 32, 64)] = np.tile([1, -2], 32)
    cube_in_fp8[1](x, z, getattr(at, dtype), 64)
    assert_array_equal(z, x @ x[:32] @ x[:32])
    with pytest.raises(aicsim.Error, match="multiples of 32"):
        cube_in_fp8[1](x, z, getattr(at, dtype), 48)


def test_2201_has_no_fp8():
    with pytest.raises(aicsim.Error, match="f8e5m2"):
        round_trip[1](np.ones(4, "f2"), np.ones(4, "f2"), at.float8_e5m2)


@pytest.mark.parametrize("dtype", FP8)
@pytest.mark.parametrize("library", ["ml_dtypes", "torch"])
def test_arrays_of_fp8_multiply(on_950, random, dtype, library):
    module = pytest.importorskip(library)
    x, y, c = whole(random, 33, 150), whole(random, 150, 70), np.zeros((33, 70), "f4")
    kind = getattr(module, dtype)
    a, b = (module.tensor(v).to(kind) if library == "torch" else v.astype(kind) for v in (x, y))
    kernels.matmul[2](a, b, c, 33, 70, 150, (32, 64, 64), 32)
    assert_array_equal(c, x @ y)
    assert_array_equal(aicsim.run("matmul", a=a, b=b, out="f32").outputs["c"], c)


def test_float32_stands_for_values_that_are_exact(on_950, random):
    a = whole(random, 20, 20)
    result = aicsim.run("matmul", a=a, b=a, dtype="hif8", out="f32")
    assert_array_equal(result.outputs["c"], a @ a)
    with pytest.raises(aicsim.InputError, match="not a hif8 value"):
        aicsim.run("matmul", a=a + 0.01, b=a, dtype="hif8")


def test_four_bit_values_are_packed_low_first():
    assert pack_four_bits(np.array([1, -2, 3], "i1")).tolist() == [0xE1, 0x03]


def test_a_kernel_gets_fp4_packed(on_950, tmp_path):
    fp4 = pytest.importorskip("ml_dtypes").float4_e2m1fn
    source = tmp_path / "first.asc"
    source.write_text(
        '#include "kernel_operator.h"\n'
        "__global__ __vector__ void first(__gm__ uint8_t* x, __gm__ uint8_t* z) { *z = *x; }\n"
    )
    first, z = aicsim.Kernel(source, "first"), np.zeros(1, "u1")
    first[1](np.array([0.5, -6], fp4), z)
    assert z[0] == 0xF1
    with pytest.raises(aicsim.InputError, match="4-bit"):
        first[1](z, np.zeros(2, fp4))
