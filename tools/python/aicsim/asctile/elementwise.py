"""Arithmetic, comparisons and selection, element by element."""

import builtins
from collections.abc import Callable
from typing import Any

from aicsim.asctile import dtypes as t
from aicsim.asctile import scalars
from aicsim.asctile.creation import cast, full
from aicsim.asctile.dtypes import DataType, bit, require_type
from aicsim.asctile.scalars import Scalar, scalar, type_of
from aicsim.asctile.shapes import broadcast_shapes, broadcast_to
from aicsim.asctile.tensors import LocalTensor, Shape, method, require_tile, tile

_WIDE_INTEGERS = tuple(dtype for dtype in t.INTEGERS if dtype.bitwidth > 8)


def _common_type(operands: tuple[Any, ...]) -> DataType:
    """A scalar takes the tiles' type. The wider of one kind wins, and a float beats an integer of
    its width."""
    found = [x.dtype for x in operands if isinstance(x, LocalTensor)] or map(type_of, operands)
    first, *rest = sorted(set(found), key=lambda dtype: (dtype.bitwidth, dtype.is_float()))
    if not rest:
        return first
    same_kind = first.is_float() == rest[0].is_float()
    if first == bit or same_kind == (first.bitwidth == rest[0].bitwidth):
        raise TypeError(f"{first} and {rest[0]} have no common type; cast one of them")
    return rest[0]


def _as_tile(value: Any, dtype: DataType, shape: Shape) -> LocalTensor:
    if not isinstance(value, LocalTensor):
        return full(shape, value, dtype)
    return broadcast_to(value if value.dtype == dtype else cast(value, dtype), shape)


def _named(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    function.__name__ = function.__qualname__ = name
    return method(function)


def _binary(name: str, allowed: tuple[DataType, ...] = t.NUMBERS) -> Callable[..., Any]:
    def function(input: Any, other: Any) -> Any:
        tiles = [x for x in (input, other) if isinstance(x, LocalTensor)]
        if not tiles:
            if name in ("maximum", "minimum"):
                return extreme(name, input, other)
            require_tile(name, input)
        dtype = _common_type((input, other))
        require_type(name, dtype, allowed)
        shape = broadcast_shapes(*(x.shape for x in tiles))
        operands = _as_tile(input, dtype, shape), _as_tile(other, dtype, shape)
        if name in scalars.COMPARISONS:
            return tile("compare", bit, shape, *operands, function=name)
        return tile("elementwise", dtype, shape, *operands, function=name, flag=dtype == bit)

    return _named(name, function)


def extreme(name: str, a: Any, b: Any) -> Any:
    """The maximum or minimum of two scalars or constants."""
    if isinstance(a, Scalar) or isinstance(b, Scalar):
        return scalars.binary(name, a, b)
    return builtins.max(a, b) if name == "maximum" else builtins.min(a, b)


def _shift(name: str) -> Callable[..., Any]:
    def function(input: LocalTensor, other: Any) -> LocalTensor:
        require_tile(name, input)
        require_type(name, input.dtype, t.INTEGERS)
        count = scalar(other, input.dtype)
        return tile("elementwise", input.dtype, input.shape, input, count, function=name)

    return _named(name, function)


def _unary(name: str, allowed: tuple[DataType, ...] = t.FLOATS) -> Callable[..., Any]:
    def function(input: Any) -> Any:
        if name in ("exp", "sqrt", "erf") and not isinstance(input, LocalTensor):
            value = scalar(input, None if isinstance(input, Scalar) else t.float32)
            require_type(name, value.dtype, allowed)
            return value.apply(name)
        require_tile(name, input)
        require_type(name, input.dtype, allowed)
        on_bits = input.dtype == bit
        return tile("elementwise", input.dtype, input.shape, input, function=name, flag=on_bits)

    return _named(name, function)


add, sub, mul = (_binary(name, _WIDE_INTEGERS + t.ALL_FLOATS) for name in ("add", "sub", "mul"))
div = _binary("div", _WIDE_INTEGERS + t.FLOATS)
pow = _binary("pow", t.FLOATS)
maximum, minimum = _binary("maximum"), _binary("minimum")
bitwise_and, bitwise_or, bitwise_xor = (_binary(n, (*t.INTEGERS, bit)) for n in scalars.BITWISE)
less, greater, equal, less_equal, greater_equal, not_equal = map(_binary, scalars.COMPARISONS)
left_shift, right_shift = _shift("left_shift"), _shift("right_shift")
exp, exp2, log, log2, sqrt, rsqrt = map(_unary, ("exp", "exp2", "log", "log2", "sqrt", "rsqrt"))
sin, cos, tan, sinh, cosh, tanh = map(_unary, ("sin", "cos", "tan", "sinh", "cosh", "tanh"))
erf, floor, ceil = map(_unary, ("erf", "floor", "ceil"))
relu = _unary("relu", t.ALL_FLOATS)
abs, negative = _unary("abs", t.SIGNED + t.FLOATS), _unary("negative", t.SIGNED + t.ALL_FLOATS)
bitwise_not = _unary("bitwise_not", (*t.INTEGERS, bit))


@method
def where(mask: LocalTensor, src0: Any, src1: Any) -> LocalTensor:
    require_tile("where", mask)
    if mask.dtype != bit:
        raise TypeError(f"where takes the result of a comparison, not {mask}")
    dtype = _common_type((src0, src1))
    require_type("where", dtype)
    sources = _as_tile(src0, dtype, mask.shape), _as_tile(src1, dtype, mask.shape)
    return tile("select", dtype, mask.shape, mask, *sources)
