"""Where a kernel differs from Python, what it refuses, and how buffers and cores are shared."""

import aicsim
import asc
import numpy as np
import pytest
from asc.experimental import asctile as at
from asc.experimental.asctile import ConstExpr, copy_in, copy_out, global_tensor
from numpy.testing import assert_allclose, assert_array_equal


@at.jit
def storing(out, a, b, function: ConstExpr):
    values = function(a, b)
    for i in at.static_range(len(values)):
        copy_out(values[i], global_tensor(out, [16]), [i])


def scalars(function, a, b):
    out = np.full(16, np.nan, "f4")
    storing[1](out, a, b, function)
    return out[~np.isnan(out)].tolist()


def test_scalars_follow_the_compiler():
    @at.jit
    def half(n):
        return n / 2

    @at.jit
    def rules(a, b):
        picked = 7 if True else 0
        return a / b, a // b, a % b, a * 0.5, -7 // 2, 7 / 2, half(7), picked / 2, min(a, b, 0)

    assert scalars(lambda a, b: [a / b, a // b], ConstExpr(-7), ConstExpr(2)) == [-3.5, -4]
    assert scalars(rules, -7, 2) == [-3, -3, -1, 0, -4, 3.5, 3, 3, -7]
    assert scalars(lambda a, b: [a // 2, b * a, a * b], 7.5, 3) == [3.75, 21, 22.5]
    assert scalars(lambda a, b: [a + b < 0, (a.to(at.int64) + b) >> 31], 2**31 - 1, 1) == [1, 1]
    with pytest.raises(aicsim.KernelFault, match="divided by zero"):
        scalars(rules, 1, 0)


def test_loops_and_branches_hand_on_their_variables():
    @at.jit
    def walk(start, limit):
        steps, value, first, second = 0, start, 0, 1
        while value != 1 and not steps >= limit:
            if value % 2 == 0:
                value = value / 2
            else:
                value *= 3
                value += 1
            steps += 1
        for i in range(1, limit, 3, unroll_factor=4):
            first, second = second, first + (second if i < 30 else 0)
        return steps, value, first

    assert scalars(walk, 27, 200) == [111, 1, 89]
    assert scalars(walk, 6, 3) == [3, 5, 1]


def test_a_constant_that_no_iteration_can_change_stays_one():
    @at.jit
    def sizes(a, b, grows: ConstExpr = False):
        size = 7
        for _ in range(a):
            if grows:
                size += 1
        return [size / 2]

    assert scalars(sizes, 3, 0) == [3.5]


@pytest.mark.parametrize("reuse", [0, 1, 2])
@pytest.mark.parametrize("unroll", [1, 3])
def test_tiles_that_loops_hand_on_keep_their_values(each_architecture, random, reuse, unroll):
    @at.jit
    def recurrence(x, y, rows, unroll: ConstExpr):
        xs, ys = global_tensor(x, [rows, 64]), global_tensor(y, [rows, 64])
        ahead = copy_in(xs, [0, 0], [1, 64])
        older = old = at.zeros_like(ahead)
        for row in range(rows, unroll_factor=unroll):
            now, ahead = ahead, copy_in(xs, [row + 1, 0], [1, 64], pad_value=0)
            if copy_in(xs, [row, 0]) > 0:
                now = now * 0.5
            for _ in range(row % 3):
                now += old
            older, old = old, now - older
            copy_out(old + ahead + older, ys, [row, 0])

    x = random(14, 64)
    y, expected = np.zeros_like(x), np.zeros_like(x)
    recurrence[1](x, y, len(x), unroll, reuse_alloc=reuse)
    older = old = np.zeros(64, "f4")
    for row, ahead in enumerate([*x[1:], 0]):
        now = x[row] * np.float32(0.5 if x[row, 0] > 0 else 1)
        for _ in range(row % 3):
            now = now + old
        older, old = old, now - older
        expected[row] = old + ahead + older
    assert_array_equal(y, expected)


def test_gm_barrier_orders_iterations(each_architecture):
    @at.jit
    def chain(x, barrier: ConstExpr):
        xs = global_tensor(x, [5, 8])
        for row in range(4, gm_barrier=barrier, unroll_factor=2):
            copy_out(copy_in(xs, [row, 0], [1, 8]) * 2, xs, [row + 1, 0])

    x = np.ones((5, 8), "f4")
    with pytest.raises(aicsim.KernelFault, match="race"):
        chain[1](x, False)
    chain[1](x, True)
    assert x[:, 3].tolist() == [1, 2, 4, 8, 16]


def test_sync_all_joins_the_cube_and_vector_cores_through_gm(each_architecture, random):
    @at.jit
    def swapped(x, work, y):
        xs, ws = global_tensor(x, [32, 16]), global_tensor(work, [32, 16])
        own = copy_in(xs, [16 * at.block_idx(), 0], [16, 16])
        copy_out(own @ own, ws, [16 * at.block_idx(), 0])
        asc.sync_all()
        other = copy_in(ws, [16 - 16 * at.block_idx(), 0], [16, 16])
        copy_out(other + 1, global_tensor(y + 256 * at.block_idx(), [16, 16]), [0, 0])

    x, y = random(2, 16, 16), np.zeros((2, 16, 16), "f4")
    swapped[2](x, y.copy(), y)
    assert_allclose(y, (x @ x)[::-1] + 1, atol=1e-5)


@pytest.mark.parametrize("axis", ["M", "N"])
@pytest.mark.parametrize("dtype", ["f2", "f4"])
def test_explicit_halves(on_950, random, axis, dtype):
    @at.jit(cv_ratio=2)
    def twice(x, y, places, axis: ConstExpr):
        a = copy_in(global_tensor(x, [32, 32]), [0, 0], [32, 32])
        half = at.copy((a @ a).to(a.dtype), distrib="SplitBy" + axis) + at.sub_block_idx()
        copy_out(at.copy(half, distrib="JoinBy" + axis) @ a, global_tensor(y, [32, 32]), [0, 0])
        copy_out(at.sub_block_num(), global_tensor(places, [2]), [at.block_idx()])

    x, y, places = (
        np.rint(random(32, 32, dtype=dtype) * 2),
        np.zeros((32, 32), "f4"),
        np.int32([0, 0]),
    )
    twice[1](x, y, places, axis)
    middle = x.astype("f4") @ x
    middle[np.s_[16:] if axis == "M" else np.s_[:, 16:]] += 1
    assert_array_equal(y, middle @ x)
    assert places.tolist() == [2, 2]


def test_prints_and_assertions_need_debug(capfd):
    @at.jit
    def talk(x, n):
        print(f"block {at.block_idx()} has", copy_in(global_tensor(x, [3]), [0], [3]) * n)
        assert n < 2

    x = np.int32([1, 2, 3])
    talk[1](x, 2)
    assert capfd.readouterr().out == ""
    with pytest.raises(aicsim.KernelFault, match="an assertion failed: n < 2"):
        talk[1](x, 2, debug=True)
    assert capfd.readouterr().out == "block 0 has [2, 4, 6]\n"


def refusal(tmp_path, body, error=aicsim.CompileError):
    """Launches a kernel that ends with `body`, and returns its error, which must name a line."""
    head = """\
from asc.experimental import asctile as at
@at.jit
def kernel(x, n):
    xs = at.global_tensor(x, [32, 32])
    tile = at.copy_in(xs, [0, 0], [32, 32])
"""
    file = tmp_path / "kernel.py"
    file.write_text(head + "".join(f"    {line}\n" for line in body.splitlines()))
    names = {}
    exec(compile(file.read_text(), str(file), "exec"), names)
    with pytest.raises(error, match=r"kernel.py:([6-9]|10):") as raised:
        names["kernel"][1](np.ones((32, 32), "f4"), 3)
    return str(raised.value)


@pytest.mark.parametrize(
    "body, message",
    [
        ("for i in range(n):\n  break", "Break"),
        ("for i in range(n):\n  y = i\nn = y", "y is not set here"),
        ("if n > 0:\n  return", "cannot return"),
        ("for i in [1, 2]:\n  pass", "over range or static_range"),
        ("y = 0 < n < 5", "chain"),
        ("y = n ** 2", "** is not supported"),
        ("y = [i for i in (1, 2)]", "ListComp"),
        ("y = 0\nfor i in range(n):\n  y = 0.5", "y must keep its type"),
        ("y = [1]\nfor i in range(n):\n  y = [2]", "a run-time loop cannot change"),
        ("if n < 0:\n  at.zeros([n])", "must be a constant"),
        ("if tile > 0:\n  pass", "a number is needed"),
        ("at.copy_in(xs, [0.5, 0], [8, 8])", "an integer is needed"),
        ("at.copy_in(xs, [0], [8])", "offsets must have 2 values"),
        ("at.copy_out(at.copy_in(xs, [0, 0], [2, 3]), xs, [0, 0])", "multiple of 32 bytes, not 12"),
        ("at.copy_out(tile.to(at.float16), xs, [0, 0])", "cast it first"),
        ("tile @ at.copy_in(xs, [0, 0], [32, 32], 'L1', pad_value=1)", "into UB only"),
        ("tile.sum(-1)", "from 0 to 1"),
        ("tile @ tile.reshape(16, 64)", "[M, K] and [K, N]"),
        ("tile.to(at.float8_e8m0fnuz)", "not float8_e8m0fnuz"),
        ("tile.to(at.float8_e5m2).exp()", "not float8_e5m2"),
        ("at.inline('x;')", "does not support asctile.inline"),
        ("assert tile.rank == 3, 'a cube'", "a cube"),
        ("for i in at.static_range(10**20):\n  pass", "at most 10000 times"),
        ("kernel(x, n)", "at most 16 deep"),
    ],
)
def test_refusals(tmp_path, body, message):
    assert message in refusal(tmp_path, body)


@pytest.mark.parametrize(
    "body, message",
    [
        ("at.copy_out(at.zeros_acc([16, 16], at.float32), xs, [0, 0])", "no matmul has written"),
        (
            "c = tile @ tile\nr = c.relu()\nat.matmul_acc(c, tile, tile)\n"
            "at.copy_out(r, xs, [0, 0])",
            "has changed since",
        ),
        ("at.copy_out(tile, xs, [-n, 0])", "[-3, 0] are negative"),
        ("at.copy_out(1, xs, [0, 29 + n])", "[0, 32] lies outside"),
        ("at.copy_out(tile.copy([n, 0], [30, 8]), xs, [0, 0])", "leaves a tile"),
        ("for i in range(0, 4, n - 3):\n  at.copy_out(tile, xs, [0, 0])", "step must be positive"),
    ],
)
def test_faults(tmp_path, body, message):
    assert message in refusal(tmp_path, body, aicsim.KernelFault)


def test_a_tail_that_is_not_padded_is_undefined(random):
    @at.jit
    def total(x, y):
        copy_out(copy_in(global_tensor(x, [8]), [0], [64]).sum(), global_tensor(y, [1]), [0])

    with pytest.raises(aicsim.KernelWarning, match="nothing has written"):
        total[1](random(8), random(1))
