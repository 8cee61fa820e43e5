"""Operations that give a tile's elements new places."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from aicsim.asctile.dtypes import STORED, require_type
from aicsim.asctile.scalars import constant
from aicsim.asctile.tensors import LocalTensor, Shape, method, require_tile, tile, tile_shape


def integers(values: tuple[Any, ...], what: str) -> Shape:
    """Given one by one, or as one list."""
    listed = values[0] if len(values) == 1 and isinstance(values[0], list | tuple) else values
    return tuple(constant(value, what) for value in listed)


def axes_of(values: tuple[Any, ...], rank: int) -> Shape:
    axes = integers(values, "an axis")
    if len(set(axes)) != len(axes) or not all(0 <= axis < rank for axis in axes):
        raise ValueError(f"the axes {list(axes)} must differ, and lie from 0 to {rank - 1}")
    return axes


@method
def reshape(input: LocalTensor, *shape: Any) -> LocalTensor:
    require_tile("reshape", input)
    sizes = tile_shape(integers(shape, "a tile's size"))
    if math.prod(sizes) != input.size:
        raise ValueError(f"{input} cannot take the shape {list(sizes)}")
    return input if sizes == input.shape else tile("reshape", input.dtype, sizes, input)


@method
def ravel(input: LocalTensor) -> LocalTensor:
    return reshape(input, input.size)


@method
def expand_dims(input: LocalTensor, *axis: Any) -> LocalTensor:
    shape = list(input.shape)
    for place in sorted(axes_of(axis, input.rank + len(integers(axis, "an axis")))):
        shape.insert(place, 1)
    return reshape(input, shape)


@method
def squeeze(input: LocalTensor, *axis: Any) -> LocalTensor:
    dropped = axes_of(axis, input.rank) or [i for i, size in enumerate(input.shape) if size == 1]
    return reshape(input, [size for i, size in enumerate(input.shape) if i not in dropped] or [1])


def broadcast_shapes(*shapes: Iterable[Any]) -> Shape:
    return np.broadcast_shapes(*map(tile_shape, shapes))


@method
def broadcast_to(input: LocalTensor, *shape: Any) -> LocalTensor:
    require_tile("broadcast_to", input)
    sizes = integers(shape, "a tile's size")
    if broadcast_shapes(input.shape, sizes) != sizes:
        raise ValueError(f"{input} cannot be broadcast to {list(sizes)}")
    input = reshape(input, (1,) * (len(sizes) - input.rank) + input.shape)
    if input.shape == sizes:
        return input
    require_type("broadcast_to", input.dtype)
    return tile("broadcast", input.dtype, sizes, input)


def broadcast_tensors(*tensors: LocalTensor) -> tuple[LocalTensor, ...]:
    shape = broadcast_shapes(*(tensor.shape for tensor in tensors))
    return tuple(broadcast_to(tensor, shape) for tensor in tensors)


@method
def transpose(input: LocalTensor, *axis: Any) -> LocalTensor:
    """Without axes, it swaps the last two."""
    require_tile("transpose", input)
    require_type("transpose", input.dtype, STORED)
    order = tuple(range(input.rank))
    axes = axes_of(axis, input.rank) or order[:-2] + order[:-3:-1]
    if len(axes) != input.rank:
        raise ValueError(f"transpose needs all {input.rank} axes of {input}")
    if axes == order:
        return input
    return tile("transpose", input.dtype, [input.shape[i] for i in axes], input, axes=axes)


def concat(*inputs: LocalTensor) -> LocalTensor:
    require_tile("concat", *inputs or [None])
    first = inputs[0]
    require_type("concat", first.dtype)
    if any(part.dtype != first.dtype or part.shape[1:] != first.shape[1:] for part in inputs):
        raise ValueError(f"concat joins along axis 0, so all else must agree in {inputs}")
    if any(part.size * part.dtype.sizeof() % 32 for part in inputs[:-1]):
        raise ValueError("concat: each tile but the last must take a multiple of 32 bytes")
    rows = sum(part.shape[0] for part in inputs)
    return tile("concat", first.dtype, (rows, *first.shape[1:]), *inputs)
