"""Reductions, softmax and normalisation."""

from typing import Any

from aicsim.asctile import dtypes as t
from aicsim.asctile.creation import cast, empty
from aicsim.asctile.dtypes import DataType, require_type
from aicsim.asctile.recorder import add
from aicsim.asctile.scalars import Scalar, scalar
from aicsim.asctile.shapes import axes_of, ravel, reshape
from aicsim.asctile.tensors import LocalTensor, method, require_tile, tile


def first_element(input: LocalTensor) -> Scalar:
    return Scalar(add("extract", input, type=input.dtype.native), input.dtype)


def _reduce(
    name: str,
    function: str,
    input: LocalTensor,
    dims: tuple[Any, ...],
    keep_dims: bool,
    allowed: tuple[DataType, ...] = t.NUMBERS,
) -> Any:
    require_tile(name, input)
    require_type(name, input.dtype, allowed)
    axes = axes_of(dims, input.rank)
    if len(axes) == input.rank and not keep_dims:
        raise ValueError(f"{name}: to reduce every axis, name none")
    result = input if axes else ravel(input)
    if input.dtype == t.bfloat16:  # No reduction instruction takes it.
        result = cast(result, t.float32)
    for axis in sorted(axes or [0], reverse=True):
        shape = (*result.shape[:axis], 1, *result.shape[axis + 1 :])
        result = tile("reduce", result.dtype, shape, result, function=function, number=axis)
    result = cast(result, input.dtype)
    if not axes:
        return first_element(result)
    kept = [size for axis, size in enumerate(result.shape) if keep_dims or axis not in axes]
    return reshape(result, kept)


@method
def reduce_sum(input: LocalTensor, *dims: Any, keep_dims: bool = False) -> Any:
    allowed = (t.int32, t.int64, t.float32) + (() if dims else (t.float16,))
    return _reduce("reduce_sum", "add", input, dims, keep_dims, allowed)


@method
def reduce_max(input: LocalTensor, *dims: Any, keep_dims: bool = False) -> Any:
    return _reduce("reduce_max", "maximum", input, dims, keep_dims)


@method
def reduce_min(input: LocalTensor, *dims: Any, keep_dims: bool = False) -> Any:
    return _reduce("reduce_min", "minimum", input, dims, keep_dims)


@method
def reduce_prod(input: LocalTensor, *dims: Any, keep_dims: bool = False) -> Any:
    if not dims:
        raise ValueError("reduce_prod needs an axis")
    return _reduce("reduce_prod", "mul", input, dims, keep_dims, (t.float32,))


def _require_rows(name: str, input: LocalTensor, *weights: LocalTensor) -> None:
    require_tile(name, input, *weights)
    require_type(name, input.dtype, t.ALL_FLOATS if weights else t.FLOATS)
    if input.rank > 2:
        raise ValueError(f"{name} takes a tile of one or two axes, not {input}")
    for weight in weights:
        if weight.dtype != input.dtype or weight.size != input.shape[-1]:
            raise ValueError(f"{name}: {weight} must match the type and the rows of {input}")


@method
def softmax(input: LocalTensor) -> LocalTensor:
    _require_rows("softmax", input)
    return tile("softmax", input.dtype, input.shape, input)


@method
def rms_norm(input: LocalTensor, gamma: LocalTensor, epsilon: Any) -> LocalTensor:
    _require_rows("rms_norm", input, gamma)
    return tile("normalize", input.dtype, input.shape, input, scalar(epsilon, t.float32), gamma)


@method
def layer_norm(
    input: LocalTensor,
    gamma: LocalTensor,
    beta: LocalTensor,
    epsilon: Any,
    output_rstd: bool = True,
) -> tuple[LocalTensor, LocalTensor, LocalTensor]:
    """The output, the mean, and the reciprocal of the deviation or else the variance."""
    _require_rows("layer_norm", input, gamma, beta)
    mean, spread = (empty([input.size // input.shape[-1]], t.float32) for _ in range(2))
    inputs = input, scalar(epsilon, t.float32), gamma, beta, mean, spread
    output = tile("normalize", input.dtype, input.shape, *inputs, flag=bool(output_rstd))
    return output, mean, spread
