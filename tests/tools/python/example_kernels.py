"""Whole kernels, as a user would write them."""

from asc.experimental import asctile
from asc.experimental.asctile import ConstExpr, ceildiv, copy_in, copy_out, global_tensor


@asctile.jit
def add(x, y, z, n, tile: ConstExpr[int], unroll: ConstExpr[int] = 2):
    xs, ys, zs = global_tensor(x, [n]), global_tensor(y, [n]), global_tensor(z, [n])
    first, step = asctile.block_idx() * tile, asctile.block_num() * tile
    for at in asctile.range(first, n, step, unroll_factor=unroll):
        copy_out(copy_in(xs, [at], [tile]) + copy_in(ys, [at], [tile]), zs, [at])


@asctile.jit
def normalised_exponentials(x):
    powers = asctile.exp(x - x.max(1, keep_dims=True))
    return powers / powers.sum(1, keep_dims=True)


@asctile.jit
def softmax(x, y, rows, columns, tile: ConstExpr, built_in: ConstExpr[bool]):
    xs, ys = global_tensor(x, [rows, columns]), global_tensor(y, [rows, columns])
    first, step = asctile.block_idx() * tile[0], asctile.block_num() * tile[0]
    for row in range(first, rows, step, unroll_factor=2):
        padded = copy_in(xs, [row, 0], tile, pad_value=float("-inf"))
        if built_in:
            copy_out(padded.softmax(), ys, [row, 0])
        else:
            copy_out(normalised_exponentials(padded), ys, [row, 0])


@asctile.jit
def matmul(a, b, c, m, n, k, l1: ConstExpr, l0_k: ConstExpr[int], unroll: ConstExpr[int] = 2):
    tile_m, tile_n, l1_k = l1
    a_gm, b_gm, c_gm = global_tensor(a, [m, k]), global_tensor(b, [k, n]), global_tensor(c, [m, n])
    across = ceildiv(n, tile_n)
    for number in range(asctile.block_idx(), ceildiv(m, tile_m) * across, asctile.block_num()):
        row, column = number / across * tile_m, number % across * tile_n
        sums = asctile.zeros_acc([tile_m, tile_n], asctile.float32)
        for outer in range(0, k, l1_k, unroll_factor=unroll):
            left = copy_in(a_gm, [row, outer], [tile_m, l1_k])
            right = copy_in(b_gm, [outer, column], [l1_k, tile_n])
            for inner in range(0, l1_k, l0_k, unroll_factor=unroll):
                asctile.matmul_acc(
                    sums,
                    left.copy([0, inner], [tile_m, l0_k]),
                    right.copy([inner, 0], [l0_k, tile_n]),
                )
        copy_out(sums.to(c_gm.dtype), c_gm, [row, column])


@asctile.jit
def mlp(x, w1, b1, w2, y, rows, sizes: ConstExpr, tile: ConstExpr[int], split: ConstExpr):
    """y = tanh(x @ w1 + b1) @ w2, where the hidden layer never leaves the chip."""
    inputs, hidden, outputs = sizes
    first_weights = copy_in(global_tensor(w1, [inputs, hidden]), [0, 0], [inputs, hidden])
    second_weights = copy_in(global_tensor(w2, [hidden, outputs]), [0, 0], [hidden, outputs])
    bias = copy_in(global_tensor(b1, [hidden]), [0], [hidden])
    core = asctile.block_idx() / asctile.sub_block_num()
    for row in range(core * tile, rows, asctile.block_num() * tile, unroll_factor=2):
        batch = copy_in(global_tensor(x, [rows, inputs]), [row, 0], [tile, inputs])
        with asctile.cv_strategy(split):
            active = asctile.tanh(asctile.matmul(batch, first_weights, bias)).to(asctile.float16)
            result = active @ second_weights
        copy_out(result, global_tensor(y, [rows, outputs]), [row, 0])


@asctile.jit
def attention(q, k, v, out, queries, keys, width: ConstExpr[int], tile: ConstExpr[int]):
    """softmax(q @ k.T) @ v, one tile of keys at a time."""
    ks, vs = global_tensor(k, [keys, width]), global_tensor(v, [keys, width])
    core = asctile.block_idx() / asctile.sub_block_num()
    for row in range(core * tile, queries, asctile.block_num() * tile):
        asked = copy_in(global_tensor(q, [queries, width]), [row, 0], [tile, width])
        with asctile.cv_strategy(asctile.DistribMode.SplitByM):
            top = asctile.full([tile, 1], float("-inf"))
            total = asctile.zeros([tile, 1], asctile.float32)
            mixed = asctile.zeros([tile, width], asctile.float32)
            for key in range(0, keys, tile, unroll_factor=2):
                scores = asked @ copy_in(ks, [key, 0], [tile, width]).T
                new_top = max(top, scores.max(1, keep_dims=True))
                decay, weights = (top - new_top).exp(), (scores - new_top).exp()
                top, total = new_top, total * decay + weights.sum(1, keep_dims=True)
                values = copy_in(vs, [key, 0], [tile, width])
                mixed = mixed * decay + weights.to(asctile.float16) @ values
            copy_out(mixed / total, global_tensor(out, [queries, width]), [row, 0])
