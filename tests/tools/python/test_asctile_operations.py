"""Each operation against NumPy."""

import math

import aicsim
import numpy as np
import pytest
from asc.experimental import asctile as at
from asc.experimental.asctile import ConstExpr, copy_in, copy_out, global_tensor
from numpy.testing import assert_allclose, assert_array_equal

pytestmark = pytest.mark.usefixtures("each_architecture")


@at.jit
def applying(
    x, y, z, function: ConstExpr, x_shape: ConstExpr, y_shape: ConstExpr, shape: ConstExpr
):
    a = copy_in(global_tensor(x, [math.prod(x_shape)]), [0], [math.prod(x_shape)])
    b = copy_in(global_tensor(y, [math.prod(y_shape)]), [0], [math.prod(y_shape)])
    result = function(a.reshape(x_shape), b.reshape(y_shape))
    if shape == ():
        copy_out(result, global_tensor(z, [1]), [0])
    else:
        assert result.shape == shape
        copy_out(result.ravel(), global_tensor(z, [result.size]), [0])


def check(function, expected, x, y=None, tolerance=0):
    y = x if y is None else y
    expected = np.asarray(expected)
    result = np.zeros(max(expected.size, 1), expected.dtype)
    applying[1](x, y, result, function, x.shape, y.shape, expected.shape)
    assert_allclose(result.reshape(expected.shape), expected, rtol=tolerance, atol=tolerance)


def test_functions_of_floats(random):
    x = random(3, 50) * 1.4
    names = "exp exp2 sin cos tan sinh cosh tanh floor ceil abs negative"
    for name in names.split():
        check(lambda a, _, n=name: getattr(at, n)(a), getattr(np, name)(x), x, tolerance=2e-6)
    positive = np.abs(x) + 0.1
    for name in ("log", "log2", "sqrt"):
        check(
            lambda a, _, n=name: getattr(a, n)(), getattr(np, name)(positive), positive, None, 1e-6
        )
    check(lambda a, _: a.rsqrt(), positive**-0.5, positive, tolerance=5e-3)
    check(lambda a, _: a.erf(), np.vectorize(math.erf)(x).astype("f4"), x, tolerance=1e-6)
    check(lambda a, _: a.relu(), np.maximum(x, 0), x)
    check(lambda a, b: a**b + a**2, positive**x + positive**2, positive, x, tolerance=1e-5)


@pytest.mark.parametrize("dtype", ["f2", "f4", "i2", "i4"])
def test_arithmetic_with_tiles_and_scalars(random, dtype):
    x, y = random(77, dtype=dtype), random(77, dtype=dtype)
    check(lambda a, b: (a - b) * a + b, (x - y) * x + y, x, y)
    check(lambda a, b: 3 - a * 2 + (b - 1), 3 - x * 2 + (y - 1), x, y)
    check(
        lambda a, b: at.maximum(-a, at.minimum(abs(b), 1)),
        np.maximum(-x, np.minimum(abs(y), 1)),
        x,
        y,
    )
    if dtype[0] == "f":
        check(lambda a, b: a / b + 1 / a, x / y + 1 / x, x, y)


def test_types_are_promoted_as_the_compiler_does(random):
    half, single, whole = random(40, dtype="f2"), random(40), random(40, dtype="i4")
    check(lambda a, b: a + b, half + single, half, single)
    check(lambda a, b: a + b, whole.astype("f4") + single, whole, single)
    check(lambda a, _: a * 2.9 + 16777217, whole * 2 + 16777217, whole)
    with pytest.raises(aicsim.CompileError, match="float16 and int32 have no common type"):
        check(lambda a, b: a + b, single, half, whole)


@pytest.mark.parametrize("dtype", ["i1", "i2", "i4"])
def test_bits(random, dtype):
    x, y = random(51, dtype=dtype), random(51, dtype=dtype)
    check(lambda a, b: (a & b) ^ (~a | 5), (x & y) ^ (~x | 5), x, y)
    if dtype != "i1":
        check(lambda a, b: (a << 3) + (b >> 2), (x << 3) + (y >> 2), x, y)


@pytest.mark.parametrize("dtype", ["f2", "f4"])
def test_masks(random, dtype):
    x, y = random(5, 41, dtype=dtype), random(5, 41, dtype=dtype)
    check(lambda a, b: at.where(a < b, a, 7), np.where(x < y, x, 7), x, y)
    check(
        lambda a, b: at.where((a >= 0) & ~(b > 0.5), b, a),
        np.where((x >= 0) & ~(y > 0.5), y, x),
        x,
        y,
    )
    check(lambda a, b: (a != b.relu()).to(at.int32), (x != np.maximum(x, 0)).astype("i4"), x)


def test_casts(random):
    x = np.concatenate([random(60) * 100, np.float32([0.5, 1.5, -2.5, 2.999999])])
    away = np.trunc(x + np.copysign(0.5, x))
    modes = {"Default": np.trunc(x), "Rint": np.rint(x), "Floor": np.floor(x), "Round": away}
    for mode, expected in modes.items():
        for name in ("int8", "int32"):
            check(lambda a, _, m=mode, n=name: a.to(getattr(at, n), m), expected.astype(name), x)
    names = ["int8", "int16", "int32", "int64", "float16", "float32"]
    for source in names:
        for target in names:
            values = x.astype(source)
            check(lambda a, _, n=target: a.to(getattr(at, n)), values.astype(target), values)
    check(lambda a, _: a.to(dtype=at.float32, round_mode="Floor").to(location="UB"), x, x)
    whole = np.rint(x)
    check(lambda a, _: a.to(at.bfloat16).to(at.float16).to(at.float32), whole, whole)


@pytest.mark.parametrize("shape", [(200,), (5, 72), (6, 7), (3, 8, 16), (2, 3, 5)])
def test_reductions(random, shape):
    for dtype in ("f4", "i4"):
        x = random(*shape, dtype=dtype)
        for name in ("sum", "max", "min"):
            expected = getattr(x, name)().astype(dtype)
            check(lambda a, _, n=name: getattr(a, n)(), expected, x, tolerance=1e-5)
            for axis in range(x.ndim if x.ndim > 1 else 0):
                expected = getattr(x, name)(axis).astype(dtype)
                check(lambda a, _, n=name, i=axis: getattr(a, n)(i), expected, x, tolerance=1e-5)
    if len(shape) > 1:
        x = random(*shape) * 0.2 + 1
        axes = (0, 2) if len(shape) == 3 else (1,)
        check(
            lambda a, _: a.prod(*axes, keep_dims=True), x.prod(axes, keepdims=True), x, None, 1e-5
        )


@pytest.mark.parametrize("dtype", ["f2", "i4"])
def test_shapes(random, dtype):
    pairs = [
        ((5, 1), (32,)),
        ((3, 1), (1, 7)),
        ((1,), (50,)),
        ((2, 1, 16), (3, 1)),
        ((2, 1, 3), (4, 3)),
    ]
    for left, right in pairs:
        x, y = random(*left, dtype=dtype), random(*right, dtype=dtype)
        check(lambda a, b: a + b, x + y, x, y)
    x = random(4, 3, 16, dtype=dtype)
    for axes in [(1, 0, 2), (2, 0, 1), (0, 2, 1)]:
        check(lambda a, _, order=axes: a.transpose(order), x.transpose(axes), x)
    check(lambda a, _: a.transpose(), x.transpose(0, 2, 1), x)
    check(lambda a, _: a.reshape(12, 16).T, x.reshape(12, 16).T, x)
    check(lambda a, _: a.copy([1, 1, 0], [2, 2, 16]), x[1:3, 1:3], x)
    check(lambda a, _: a.copy([0, 2, 3], [4, 1, 5]).squeeze().expand_dims(0), x[None, :, 2, 3:8], x)
    check(lambda a, b: at.concat(a, b + b, a), np.concatenate([x, x + x, x]), x)


def test_normalisation(random):
    x, gamma = random(5, 48), random(48)
    mean, variance = x.mean(1, keepdims=True), x.var(1, keepdims=True)
    rms = x / np.sqrt((x * x).mean(1, keepdims=True) + np.float32(1e-3)) * gamma
    check(lambda a, g: at.rms_norm(a, g, 1e-3), rms, x, gamma, 1e-5)
    rstd = 1 / np.sqrt(variance + np.float32(1e-3))
    for part, expected in enumerate([(x - mean) * rstd * gamma - gamma, mean[:, 0], rstd[:, 0]]):
        check(lambda a, g, i=part: at.layer_norm(a, g, -g, 1e-3)[i], expected, x, gamma, 1e-5)
    check(lambda a, g: at.layer_norm(a, g, g, 0.1, False)[2], variance[:, 0], x, gamma, 1e-5)


def test_tails_are_clipped_and_padded(random):
    @at.jit
    def window(x, y, z, start: ConstExpr, real: ConstExpr):
        tile = copy_in(
            global_tensor(x, [3, 5, 21]), start, [2, 4, 16], real_shape=real, pad_value=9
        )
        copy_out(tile, global_tensor(y, [2, 4, 16]), [0, 0, 0])
        copy_out(tile, global_tensor(z, [3, 5, 21]), start, real_shape=real)

    x = random(3, 5, 21, dtype="f2")
    for start, real in [
        ((0, 0, 0), (2, 4, 16)),
        ((2, 3, 10), (2, 4, 16)),
        ((1, 0, 2), (2, 3, 5)),
        ((0, 9, 0), (2, 4, 16)),
    ]:
        y, z = np.zeros((2, 4, 16), "f2"), np.zeros_like(x)
        window[1](x, y, z, start, real)
        part = tuple(slice(first, first + size) for first, size in zip(start, real, strict=True))
        padded, stored = np.full_like(y, 9), np.zeros_like(x)
        padded[tuple(map(slice, x[part].shape))] = stored[part] = x[part]
        assert_array_equal(y, padded)
        assert_array_equal(z, stored)


@pytest.mark.parametrize("axes", [(1, 0, 2), (2, 0, 1), (0, 2, 1)])
@pytest.mark.parametrize("between", [False, True])
def test_transposes_next_to_clipped_transfers(random, axes, between):
    @at.jit
    def turn(x, y, shape: ConstExpr):
        tile = copy_in(global_tensor(x, [7, 9, 30]), [1, 2, 3], [8, 16, 32], pad_value=5)
        copy_out(
            (tile + 0 if between else tile).transpose(axes), global_tensor(y, shape), [0, 0, 0]
        )

    x, padded = random(7, 9, 30), np.full((8, 16, 32), 5, "f4")
    padded[:6, :7, :27] = x[1:, 2:, 3:]
    expected = padded.transpose(axes)[:-1, :-1, :-1]
    y = np.zeros(expected.shape, "f4")
    turn[1](x, y, y.shape)
    assert_array_equal(y, expected)


@pytest.mark.parametrize("dtype", ["f4", "i2"])
def test_atomics(random, dtype):
    @at.jit
    def combine(x, y, atomic: ConstExpr):
        row = copy_in(global_tensor(x, [6, 40]), [at.block_idx(), 0], [1, 48])
        atomic(row, global_tensor(y, [1, 40]), [0, 0])

    x = random(6, 40, dtype=dtype)
    for atomic, fold in (at.atomic_add, np.sum), (at.atomic_max, np.max), (at.atomic_min, np.min):
        y = np.ones(40, dtype)
        combine[6](x, y, atomic)
        assert_allclose(y, fold(np.vstack([x, np.ones(40)]), 0), atol=1e-6)


def test_gather_and_scatter(random):
    @at.jit
    def move(table, numbers, picked, spread, check: ConstExpr):
        index = copy_in(global_tensor(numbers, [5]), [0], [5])
        rows = at.gather(global_tensor(table, [2, 9, 13]), [1, 2], 1, index, check, pad_value=-1)
        copy_out(rows, global_tensor(picked, [5, 16]), [0, 0])
        at.scatter(rows, 0, index, global_tensor(spread, [7, 13]), [0], num_indices=4)

    table, numbers = random(2, 9, 13), np.int16([3, 0, 7, 6, 1])
    picked, spread = np.zeros((5, 16), "f4"), np.zeros((7, 13), "f4")
    move[1](table, numbers, picked, spread, True)
    expected = np.full((5, 16), -1, "f4")
    expected[[0, 1, 3, 4], :13] = table[1, [5, 2, 8, 3]]
    assert_array_equal(picked, expected)
    assert_array_equal(spread[[3, 0, 6]], table[1, [5, 2, 8]])
    assert not spread[[1, 2, 4, 5]].any()
    move[1](table, np.int16([1, 1, 2, 1, 2]), picked, spread, True)
    assert_array_equal(spread[[1, 2]], table[1, [3, 4]])
    with pytest.raises(aicsim.KernelFault, match="check_bounds"):
        move[1](table, numbers, picked, spread, False)


@pytest.mark.parametrize("dtype", ["f2", "f4"])
@pytest.mark.parametrize("where", ["Auto", "L1", "L0"])
def test_transposed_operands_bias_and_relu(random, dtype, where):
    @at.jit
    def product(a, b, bias, c, places: ConstExpr):
        left = copy_in(global_tensor(a, [24, 35]), [0, 0], [24, 35], places[0]).T
        right = copy_in(global_tensor(b, [20, 24]), [0, 0], [20, 24], places[1]).transpose()
        sums = at.matmul(left, right, copy_in(global_tensor(bias, [20]), [0], [20]))
        copy_out(sums.relu(), global_tensor(c, [35, 20]), [0, 0])

    a, b, bias = (random(*shape, dtype=dtype) for shape in [(24, 35), (20, 24), (20,)])
    c = np.zeros((35, 20), "f4")
    product[1](a, b, bias, c, ("L0A", "L0B") if where == "L0" else (where, where))
    assert_allclose(c, np.maximum(a.T.astype("f4") @ b.T + bias, 0), atol=1e-5)
    assert aicsim.last_result().summary["launches"][0]["type"] == "cube"


def test_a_product_feeds_the_next_through_l1(random):
    @at.jit
    def cube(x, y):
        a = copy_in(global_tensor(x, [40, 40]), [0, 0], [40, 40])
        copy_out(at.matmul((a @ a).to(a.dtype), a.to("L1")), global_tensor(y, [40, 40]), [0, 0])

    x, y = np.rint(random(40, 40, dtype="f2") * 3), np.zeros((40, 40), "f4")
    cube[1](x, y)
    assert_array_equal(y, np.linalg.matrix_power(x.astype("f4"), 3))


def test_hf32_rounds_the_operands(random):
    @at.jit
    def product(x, y, z, hf32: ConstExpr):
        a = copy_in(global_tensor(x, [16, 16]), [0, 0], [16, 16])
        b = copy_in(global_tensor(y, [16, 16]), [0, 0], [16, 16])
        copy_out(at.matmul(a, b, hf32=hf32), global_tensor(z, [16, 16]), [0, 0])

    x, z = random(16, 16), np.zeros((16, 16), "f4")
    product[1](x, np.eye(16, dtype="f4"), z, True)
    assert 1e-6 < abs(z - x).max() < 1e-3
    product[1](x, np.eye(16, dtype="f4"), z, False)
    assert_array_equal(z, x)
