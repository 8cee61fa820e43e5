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


@at.jit
def through_fp4(x, z, dtype: ConstExpr, mode: ConstExpr):
    tile = copy_in(global_tensor(x, [4]), [0], [4]).to(at.bfloat16)
    copy_out(tile.to(dtype, mode).to(at.float16), global_tensor(z, [4]), [0])


@at.jit
def window(x, z, columns, start, width):
    tile = copy_in(
        global_tensor(x, [3, columns]), [1, start], [2, 64], real_shape=[2, width], pad_value=-1
    )
    copy_out(tile.copy([0, 0], [1, 64]), global_tensor(z, [3, 64]), [0, 0])
    copy_out(tile, global_tensor(z, [3, 64]), [1, 0])


@at.jit
def turned_slice(x, z):
    tile = copy_in(global_tensor(x, [32, 64]), [0, 0], [32, 64]).to(at.hifloat8).T
    copy_out(tile.copy([3, 6], [5, 24]).to(at.float32), global_tensor(z, [5, 24]), [0, 0])


def whole(random, *shape):
    return np.rint(random(*shape) * 4)


@pytest.mark.parametrize(
    "dtype, expected", [(FP8[0], [1.125, -3.25, 96, 0]), (FP8[1], [1, -3.5, 96, 0])]
)
def test_a_cast_rounds_to_nearest_even(on_950, dtype, expected):
    z = np.ones(4, "f2")
    round_trip[1](np.array([1.1, -3.3, 100, 0], "f2"), z, getattr(at, dtype))
    assert_array_equal(z, expected)


@pytest.mark.parametrize("dtype", [*FP8, "hifloat8"])
@pytest.mark.parametrize("rows", [64, 37])
def test_tiles_that_were_cast_multiply(on_950, random, dtype, rows):
    x, z = np.zeros((rows, 32), "f4"), np.zeros((rows, 32), "f4")
    x[np.arange(rows), random.generator.integers(0, 32, rows)] = np.resize([1, -2], rows)
    cube_in_fp8[1](x, z, getattr(at, dtype), rows)
    assert_array_equal(z, x @ x[:32] @ x[:32])


def test_hif8_rounds_ties_away_and_fp4_as_it_is_told(on_950):
    x, z = np.array([1.0625, -2.5, 0.75, 100], "f2"), np.ones(4, "f2")
    round_trip[1](x, z, at.hifloat8)
    assert_array_equal(z, [1.125, -2.5, 0.75, 96])
    through_fp4[1](x, z, at.float4_e2m1fn, "Default")
    assert_array_equal(z, [1, -2, 1, 6])
    through_fp4[1](x, z, at.float4_e1m2, "Ceil")
    assert_array_equal(z, [1.25, -1.75, 0.75, 1.75])
    with pytest.raises(aicsim.Error, match="round twice"):
        round_trip[1](x, z, at.float4_e2m1fn)


def test_narrow_tiles_are_transposed_and_sliced(on_950, random):
    x, z = whole(random, 32, 64), np.zeros((5, 24), "f4")
    turned_slice[1](x, z)
    assert_array_equal(z, x.T[3:8, 6:30])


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


def test_a_kernel_reads_and_writes_fp4_packed(on_950, tmp_path):
    fp4 = pytest.importorskip("ml_dtypes").float4_e2m1fn
    source = tmp_path / "first.asc"
    source.write_text(
        '#include "kernel_operator.h"\n'
        "__global__ __vector__ void first(__gm__ fp4x2_e2m1_t* x, __gm__ uint8_t* z) {\n"
        "  *z = *reinterpret_cast<__gm__ uint8_t*>(x);\n"
        "}\n"
    )
    first, z = aicsim.Kernel(source, "first"), np.zeros(1, "u1")
    first[1](np.array([0.5, -6], fp4), z)
    assert z[0] == 0xF1
    written = np.full(3, 2, fp4)
    first[1](z, written)
    assert written.astype("f4").tolist() == [0.5, -6, 2]
    with pytest.raises(
        aicsim.InputError, match="points to float4_e2m1fn, but the array holds float32"
    ):
        first[1](np.zeros(2, "f4"), z)


def test_fp4_tiles_are_clipped_padded_and_stored(on_950, random):
    fp4 = pytest.importorskip("ml_dtypes").float4_e2m1fn
    x, z = whole(random, 3, 50).astype(fp4), np.zeros((3, 64), fp4)
    window[1](x, z, 50, 6, 38)
    expected = np.pad(x[[1, 1, 2], 6:44].astype("f4"), ((0, 0), (0, 26)), constant_values=-1)
    assert_array_equal(z.astype("f4"), expected)
    for odd in (49, 6, 38), (50, 5, 38), (50, 6, 37):
        with pytest.raises(aicsim.KernelFault, match="must be even"):
            window[1](x, z, *odd)
