"""Run-time scalars and addresses. They follow the vendor's compiler, not Python."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from aicsim.asctile import dtypes
from aicsim.asctile.dtypes import DataType, bit, require_type
from aicsim.asctile.recorder import Value, add

COMPARISONS = ("less", "greater", "equal", "less_equal", "greater_equal", "not_equal")
BITWISE = ("bitwise_and", "bitwise_or", "bitwise_xor")
_INTEGERS_ONLY = (*BITWISE, "mod", "left_shift", "right_shift")


def is_number(value: object) -> bool:
    return isinstance(value, int | float | np.number | np.bool_)


def _operator(function: str, reflected: bool = False) -> Callable[[Any, Any], Any]:
    def method(self: "Scalar", other: Any) -> Any:
        if not isinstance(other, Scalar) and not is_number(other):
            return NotImplemented
        return binary(function, other, self) if reflected else binary(function, self, other)

    return method


class Scalar(Value):
    def __init__(self, node: int, dtype: DataType, known: int | None = None) -> None:
        super().__init__(node)
        self.dtype = dtype
        self.known = known  # Of an integer that was a constant, which can still size a tile.

    def __repr__(self) -> str:
        return f"Scalar({self.dtype})"

    def __index__(self) -> int:
        if self.known is None:
            raise TypeError("a constant is needed here, not a run-time value; see ConstExpr")
        return self.known

    def to(self, dtype: DataType) -> "Scalar":
        require_type("a cast", dtype)
        if dtype == self.dtype:
            return self
        return Scalar(add("scalar", self, function="convert", type=dtype.native), dtype)

    cast = to

    def apply(self, function: str) -> "Scalar":
        require_type(function, self.dtype)
        return Scalar(add("scalar", self, function=function, type=self.dtype.native), self.dtype)

    def truth(self) -> "Scalar":
        return self if self.dtype == bit else binary("not_equal", self, 0)

    def __neg__(self) -> "Scalar":
        return self.apply("negative")

    def __pos__(self) -> "Scalar":
        return self

    def __invert__(self) -> "Scalar":
        raise TypeError("~ is not supported on run-time scalars")

    def __pow__(self, other: object) -> Any:
        if isinstance(other, Scalar) or is_number(other):
            raise TypeError("** is not supported on run-time scalars")
        return NotImplemented

    __rpow__ = __pow__
    __add__, __radd__ = _operator("add"), _operator("add", True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", True)
    __truediv__, __rtruediv__ = _operator("div"), _operator("div", True)
    __floordiv__, __rfloordiv__ = _operator("div"), _operator("div", True)
    __mod__, __rmod__ = _operator("mod"), _operator("mod", True)
    __and__, __rand__ = _operator("bitwise_and"), _operator("bitwise_and", True)
    __or__, __ror__ = _operator("bitwise_or"), _operator("bitwise_or", True)
    __xor__, __rxor__ = _operator("bitwise_xor"), _operator("bitwise_xor", True)
    __lshift__, __rlshift__ = _operator("left_shift"), _operator("left_shift", True)
    __rshift__, __rrshift__ = _operator("right_shift"), _operator("right_shift", True)
    __lt__, __gt__ = _operator("less"), _operator("greater")
    __le__, __ge__ = _operator("less_equal"), _operator("greater_equal")
    __eq__, __ne__ = _operator("equal"), _operator("not_equal")


def type_of(value: Any) -> DataType:
    """The type that a number has at run time."""
    if isinstance(value, Scalar):
        return value.dtype
    if isinstance(value, float):
        return dtypes.float32
    if isinstance(value, np.generic) and value.dtype.name in dtypes.BY_NAME:
        return dtypes.BY_NAME[value.dtype.name]
    if isinstance(value, int):
        return dtypes.int8 if isinstance(value, bool) else dtypes.int32
    raise TypeError(f"a number is needed here, not {value!r}")


def scalar(value: Any, dtype: DataType | None = None) -> Scalar:
    """A number or a Scalar, as a Scalar of this type."""
    own = type_of(value)
    dtype = dtype or own
    if isinstance(value, Scalar):
        return value.truth() if dtype == bit else value.to(dtype)
    if dtype.is_float():
        return Scalar(add("constant", type=dtype.native, constant=float(value)), dtype)
    whole = int(bool(value)) if dtype == bit else int(value)
    if not -(1 << dtype.bitwidth - 1) <= whole < 1 << dtype.bitwidth:
        raise OverflowError(f"{value} does not fit {dtype}")
    # Bit patterns such as 0xFFFFFFFF may stand for negative numbers.
    wraps = whole >> dtype.bitwidth - 1 == 1 and (dtype.is_signed() or dtype.bitwidth == 64)
    whole -= 1 << dtype.bitwidth if wraps else 0
    return Scalar(add("constant", type=dtype.native, constant=whole), dtype, whole)


def index(value: Any) -> Scalar:
    """An offset, a size or a loop's bound."""
    if type_of(value).is_float():
        raise TypeError(f"an integer is needed here, not the {type_of(value)} {value!r}")
    if not isinstance(value, Scalar) and not -(2**31) <= value < 2**31:
        raise OverflowError(f"{value} does not fit int32")
    return scalar(value, dtypes.int32)


def binary(function: str, a: Any, b: Any) -> Scalar:
    """The first run-time operand gives the type."""
    dtype = type_of(a if isinstance(a, Scalar) else b)
    if dtype == bit and function not in (*BITWISE, "equal", "not_equal"):
        raise TypeError("a comparison's result has one bit; cast it before arithmetic")
    if function in _INTEGERS_ONLY and dtype.is_float():
        raise TypeError(f"{function} takes integers, not {dtype}")
    result = bit if function in COMPARISONS else dtype
    operands = scalar(a, dtype), scalar(b, dtype)
    return Scalar(add("scalar", *operands, function=function, type=result.native), result)


def ceildiv(x: Any, y: Any) -> Any:
    return (x + y - 1) // y


def constant(value: Any, what: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(
            f"{what} must be a constant integer, not {value!r}; see ConstExpr"
        ) from None


class GlobalAddress(Value):
    """What an array argument is inside a kernel."""

    def __init__(self, node: int, dtype: DataType) -> None:
        super().__init__(node)
        self.dtype = dtype

    def __repr__(self) -> str:
        return f"GlobalAddress({self.dtype})"

    def __add__(self, elements: Any) -> "GlobalAddress":
        if type_of(elements).is_float():
            raise TypeError("an address moves by a whole number of elements")
        dtypes.require_bytes("arithmetic on an address", self.dtype)
        step = scalar(elements, dtypes.int64) * self.dtype.sizeof()
        return GlobalAddress(add("scalar", self, step, function="add", type="i64"), self.dtype)
