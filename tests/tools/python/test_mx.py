"""Products with MX scales, in asctile and the built-in matmul, against NumPy's in float64."""

from types import SimpleNamespace

import aicsim
import numpy as np
import pytest
from asc.experimental import asctile as at
from asc.experimental.asctile import ConstExpr, ceildiv, copy_in, copy_out, global_tensor
from numpy.testing import assert_array_equal

TYPES = ["float8_e4m3fn", "float8_e5m2", "float4_e2m1fn", "float4_e1m2"]
ONE = 127  # As an e8m0 code.


def tensor(values, dtype):
    """What aicsim sees of a torch tensor of this type, which holds 0, 0.5, 1 and 1.5."""
    magnitudes, sign = {
        "float8_e4m3fn": ([0, 0x30, 0x38, 0x3C], 0x80),
        "float8_e5m2": ([0, 0x38, 0x3C, 0x3E], 0x80),
        "float4_e2m1fn_x2": ([0, 1, 2, 3], 8),
    }[dtype]
    codes = (np.take(magnitudes, np.abs(2 * values).astype(int)) + sign * (values < 0)).astype("u1")
    data = np.ascontiguousarray(codes[:, ::2] | codes[:, 1::2] << 4 if sign == 8 else codes)
    return SimpleNamespace(
        dtype="torch." + dtype,
        device=SimpleNamespace(type="cpu"),
        ndim=2,
        is_contiguous=lambda: True,
        data_ptr=lambda: data.ctypes.data,
        numel=lambda: data.size,
        element_size=lambda: 1,
    )


class Problem:
    """Every type holds its values, and float32 its sums."""

    def __init__(self, generator, m, n, k):
        self.pairs = -(-k // 64)
        self.a = generator.integers(-3, 4, (m, k)).astype("f4") / 2
        self.b = generator.integers(-3, 4, (k, n)).astype("f4") / 2
        self.a_codes = generator.integers(ONE - 2, ONE + 2, (m, 2 * self.pairs), "u1")
        self.b_codes = generator.integers(ONE - 2, ONE + 2, (n, 2 * self.pairs), "u1")

    def product(self):
        def scaled(lines, codes):
            scales = np.where(codes == 255, np.nan, np.exp2(codes - float(ONE)))
            return lines * scales.repeat(32, 1)[:, : lines.shape[1]]

        return scaled(self.a, self.a_codes) @ scaled(self.b.T, self.b_codes).T

    def fractals(self):
        for codes in self.a_codes, self.b_codes:
            padded = np.pad(codes, ((0, -len(codes) % 16), (0, 0)))
            yield padded.reshape(-1, 16, self.pairs, 2).swapaxes(1, 2).copy().view("i1")

    def run_built_in(self, **keys):
        a_scales = self.a_codes.reshape(-1, self.pairs, 2)
        b_scales = self.b_codes.reshape(-1, self.pairs, 2).swapaxes(0, 1)
        inputs = {"a": self.a, "b": self.b, "a_scales": a_scales, "b_scales": b_scales}
        return aicsim.run("matmul", **(inputs | keys), out="f32").outputs["c"]


@at.jit
def scales_of(scales, lines, k, first, taken: ConstExpr[int]):
    tensor = global_tensor(scales, [ceildiv(lines, 16), ceildiv(k, 64), 16, 2])
    return copy_in(tensor, [first / 16, 0, 0, 0], [ceildiv(taken, 16), 4, 16, 2], "L1")


@at.jit
def from_gm(a, b, a_scales, b_scales, bias, c, m, n, k, tile: ConstExpr, turned: ConstExpr[bool]):
    """K is at most 256. With `turned`, A and B are stored transposed."""
    rows, columns = tile
    for row in at.range(0, m, rows, unroll_factor=2):
        for column in range(0, n, columns):
            if turned:
                left = copy_in(global_tensor(a, [k, m]), [0, row], [256, rows]).T
                right = copy_in(global_tensor(b, [n, k]), [column, 0], [columns, 256]).T
            else:
                left = copy_in(global_tensor(a, [m, k]), [row, 0], [rows, 256])
                right = copy_in(global_tensor(b, [k, n]), [0, column], [256, columns])
            of_left = scales_of(a_scales, m, k, row, rows)
            of_right = scales_of(b_scales, n, k, column, columns)
            start = copy_in(global_tensor(bias, [n]), [column], [columns])
            sums = at.zeros_acc(tile, at.float32, bias=start)
            for i in at.range(2, unroll_factor=2):
                x = left.copy([0, 128 * i], [rows, 128], "L0A")
                x_scales = of_left.copy([0, 2 * i, 0, 0], [rows // 16, 2, 16, 2], "L0A")
                y = right.copy([128 * i, 0], [128, columns])
                y_scales = of_right.copy([0, 2 * i, 0, 0], [columns // 16, 2, 16, 2])
                at.matmul_acc(sums, at.bind_scale(x, x_scales), at.bind_scale(y, y_scales))
            copy_out(sums, global_tensor(c, [m, n]), [row, column])


@at.jit
def from_casts(a, b, a_scales, b_scales, c, dtype: ConstExpr, mistake: ConstExpr = None):
    left = copy_in(global_tensor(a, [21, 256]), [0, 0], [21, 256]).to(at.bfloat16).to(dtype)
    right = copy_in(global_tensor(b, [256, 64]), [0, 0], [256, 64]).to(at.bfloat16).to(dtype)
    if mistake == "k":
        left, right = left.copy([0, 0], [21, 32]), right.copy([0, 0], [32, 64])
    left = at.bind_scale(left, scales_of(a_scales, 21, 256, 0, 16 if mistake == "shape" else 21))
    if mistake != "one side":
        right = at.bind_scale(right, scales_of(b_scales, 64, 256, 0, 64))
    copy_out(left @ right, global_tensor(c, [21, 64]), [0, 0])


@pytest.mark.parametrize("dtype", TYPES)
def test_tiles_that_were_cast_take_scales(on_950, random, dtype):
    problem, c = Problem(random.generator, 21, 64, 256), np.zeros((21, 64), "f4")
    from_casts[1](problem.a, problem.b, *problem.fractals(), c, getattr(at, dtype))
    assert_array_equal(c, problem.product())


@pytest.mark.parametrize(
    "mistake, message",
    [("k", "multiple of 64"), ("shape", r"shape \[2, 4, 16, 2\]"), ("one side", "both operands")],
)
def test_mistakes_with_scales_are_named(on_950, random, mistake, message):
    problem, c = Problem(random.generator, 21, 64, 256), np.zeros((21, 64), "f4")
    with pytest.raises(aicsim.Error, match=message):
        from_casts[1](problem.a, problem.b, *problem.fractals(), c, at.float8_e5m2, mistake)


@pytest.mark.parametrize("dtype", [*TYPES[:2], "float4_e2m1fn_x2"])
@pytest.mark.parametrize("turned", [False, True])
def test_ragged_tiles_take_slices_of_scales(on_950, random, dtype, turned):
    m, n, k = 150, 70, 138
    problem, c, bias = (
        Problem(random.generator, m, n, k),
        np.zeros((m, n), "f4"),
        np.arange(n, dtype="f4"),
    )
    a, b = (tensor(x.T if turned else x, dtype) for x in (problem.a, problem.b))
    arguments = (a, b, *problem.fractals(), bias, c, m, n, k, (64, 48), turned)
    from_gm[1](*arguments)
    assert_array_equal(c, problem.product() + bias)
    with pytest.raises(aicsim.KernelFault, match="L1"):
        from_gm[1](*arguments, insert_sync=False)


@pytest.mark.parametrize("dtype", TYPES)
def test_the_built_in_takes_extreme_and_nan_scales(on_950, random, dtype):
    problem = Problem(random.generator, 18, 34, 100)
    problem.a_codes[:, 1] += 126
    problem.b_codes[:, 1] -= 125
    problem.a_codes[3, 2] = problem.b_codes[5, 0] = 255
    for layouts in {}, {"a_layout": "col", "b_layout": "col"}, {"b_layout": "zN"}:
        assert_array_equal(problem.run_built_in(dtype=dtype, **layouts), problem.product())


def test_sums_may_overflow_on_their_way(on_950, random):
    problem = Problem(random.generator, 1, 1, 64)
    problem.a[:], problem.b[:32], problem.b[32:] = 1, -1, 1.5
    problem.a_codes[:] = 254
    problem.b_codes[:] = ONE
    assert problem.run_built_in(dtype="f8e4m3") == -np.inf
    assert problem.run_built_in(dtype="f8e4m3", epilogue="relu") == 0


def test_the_built_in_takes_arrays_of_fp4(on_950, random):
    fp4 = pytest.importorskip("ml_dtypes").float4_e2m1fn
    problem = Problem(random.generator, 5, 6, 70)
    result = problem.run_built_in(a=problem.a.astype(fp4), b=problem.b.astype(fp4))
    assert_array_equal(result, problem.product())


def test_the_built_in_takes_torchs_pairs_of_fp4(on_950):
    torch = pytest.importorskip("torch")
    ones_and_twos = torch.full((64, 32), 0x42, dtype=torch.uint8).view(torch.float4_e2m1fn_x2)
    a_scales, b_scales = torch.full((64, 1, 2), 2.0), torch.full((1, 64, 2), 4.0)
    scales = {"a_scales": a_scales.to(torch.float8_e8m0fnu), "b_scales": b_scales}
    c = aicsim.run("matmul", a=ones_and_twos, b=ones_and_twos, **scales).outputs["c"]
    assert_array_equal(c, np.tile([96 * 8, 192 * 8], (64, 32)))


@pytest.mark.parametrize(
    "keys, message",
    [
        ({"dtype": "f4e2m1", "mx": False}, "only with scales"),
        ({"dtype": "hif8", "mx": True}, "not hif8"),
        ({"dtype": "f4e2m1", "k": 65}, "k must be even"),
        ({"dtype": "f4e2m1", "m": 3, "a_layout": "col"}, "m must be even"),
        ({"dtype": "f4e2m1", "a": np.full((2, 2), np.nan, "f4")}, "not a f4e2m1 value"),
        ({"dtype": "f4e2m1", "a": np.full((2, 2), 0x11, "u1")}, "17 is no code"),
        ({"dtype": "f8e5m2", "m": 1, "k": 64, "a_scales": np.full((1, 1, 2), 3, "f4")}, "holds 3"),
        ({"dtype": "f8e5m2", "a_scales": np.ones((4, 2), "u1")}, r"f8e8m0\[1024, 16, 2\]"),
        ({"dtype": "f8e5m2", "mx": True, "l1": "64x64x96"}, "multiples of 16x32x64"),
    ],
)
def test_the_built_in_names_bad_input(on_950, keys, message):
    with pytest.raises(aicsim.InputError, match=message):
        aicsim.run("matmul", **keys)
