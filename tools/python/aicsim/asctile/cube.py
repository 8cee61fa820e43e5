"""Matrix products."""

from collections.abc import Iterable
from typing import Any

from aicsim.asctile import dtypes as t
from aicsim.asctile.dtypes import DataType, TensorLocation, require_type
from aicsim.asctile.recorder import add
from aicsim.asctile.tensors import LocalTensor, method, require_tile, tile, tile_shape


def zeros_acc(
    shape: Iterable[Any], dtype: DataType, *, bias: LocalTensor | None = None
) -> LocalTensor:
    require_type("zeros_acc", dtype, (t.float32,))
    sizes = tile_shape(shape)
    if len(sizes) != 2:
        raise ValueError(f"an accumulator has two axes, not the shape {list(sizes)}")
    if bias is None:
        return tile("accumulator", dtype, sizes, location=TensorLocation.L0C)
    require_tile("bias", bias)
    require_type("bias", bias.dtype, t.ALL_FLOATS)
    if bias.shape != sizes[1:]:
        raise ValueError(f"the bias must have the shape [{sizes[1]}], but it is {bias}")
    return tile("accumulator", dtype, sizes, bias, location=TensorLocation.L0C)


def bind_scale(input: LocalTensor, scale: LocalTensor) -> LocalTensor:
    """An operand whose terms are multiplied by MX scales, one for each 32 along K."""
    require_tile("bind_scale", input, scale)
    require_type("bind_scale", input.dtype, t.FP8 + t.FP4)
    require_type("a scale", scale.dtype, (t.int8, t.uint8, t.float8_e8m0fnuz))
    if input.rank != 2:
        raise ValueError(f"bind_scale takes a tile of two axes, not {input}")
    return tile("bind_scale", input.dtype, input.shape, input, scale)


def _product_shape(input: LocalTensor, other: LocalTensor) -> tuple[int, int]:
    require_tile("matmul", input, other)
    require_type("matmul", input.dtype, t.ALL_FLOATS + t.NARROW)
    if input.dtype != other.dtype:
        raise TypeError(f"matmul takes operands of one type, not {input} and {other}")
    if input.rank != 2 or other.rank != 2 or input.shape[1] != other.shape[0]:
        raise ValueError(f"matmul takes [M, K] and [K, N], not {input} and {other}")
    return input.shape[0], other.shape[1]


def matmul_acc(
    acc: LocalTensor, input: LocalTensor, other: LocalTensor, *, hf32: bool = False
) -> None:
    require_tile("matmul_acc", acc)
    shape = _product_shape(input, other)
    if acc.shape != shape or acc.dtype != t.float32:
        raise ValueError(f"the product is float32 of shape {list(shape)}, but acc is {acc}")
    if hf32:
        require_type("hf32", input.dtype, (t.float32,))
    add("matmul", acc, input, other, flag=bool(hf32))


@method
def matmul(
    input: LocalTensor, other: LocalTensor, bias: LocalTensor | None = None, *, hf32: bool = False
) -> LocalTensor:
    acc = zeros_acc(_product_shape(input, other), t.float32, bias=bias)
    matmul_acc(acc, input, other, hf32=hf32)
    return acc
