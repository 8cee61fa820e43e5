"""Tensors in global memory, and tiles on the chip."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from aicsim.asctile.dtypes import FP4, DataType, TensorLocation, bit
from aicsim.asctile.recorder import Value, add
from aicsim.asctile.scalars import GlobalAddress, constant, index

Shape = tuple[int, ...]
Function = TypeVar("Function", bound=Callable[..., Any])

# Far more than any memory holds. It keeps sizes within 32 bits.
_MOST_ELEMENTS = 1 << 24
_methods: dict[str, Callable[..., Any]] = {}


def method(function: Function) -> Function:
    """Also makes the function a method of LocalTensor; reduce_sum becomes sum."""
    _methods[function.__name__.removeprefix("reduce_")] = function
    return function


def _operator(name: str, reflected: bool = False) -> Callable[..., Any]:
    def call(*operands: Any) -> Any:
        return _methods[name](*(reversed(operands) if reflected else operands))

    return call


class GlobalTensor(Value):
    def __init__(self, node: int, dtype: DataType, shape: tuple[Any, ...]) -> None:
        super().__init__(node)
        self.dtype = dtype
        self.shape = shape
        self.rank = len(shape)

    def __repr__(self) -> str:
        return f"GlobalTensor({self.dtype}, {list(self.shape)})"


def global_tensor(base: GlobalAddress, shape: Iterable[Any], l2_cache: bool = True) -> GlobalTensor:
    if not isinstance(base, GlobalAddress):
        raise TypeError(f"global_tensor takes an array argument of the kernel, not {base!r}")
    sizes = tuple(shape)
    if not sizes:
        raise ValueError("a global tensor needs at least one axis")
    node = add("global", base, *map(index, sizes), type=base.dtype.native, flag=not l2_cache)
    return GlobalTensor(node, base.dtype, sizes)


class LocalTensor(Value):
    def __init__(
        self,
        node: int,
        dtype: DataType,
        shape: Shape,
        location: TensorLocation = TensorLocation.Auto,
    ) -> None:
        super().__init__(node)
        self.dtype = dtype
        self.shape = shape
        self.location = location
        self.rank = len(shape)
        self.size = math.prod(shape)

    def __repr__(self) -> str:
        return f"LocalTensor({'mask' if self.dtype == bit else self.dtype}, {list(self.shape)})"

    def __getattr__(self, name: str) -> Any:
        if name not in _methods:
            raise AttributeError(f"a LocalTensor has no attribute '{name}'")
        return partial(_methods[name], self)

    @property
    def T(self) -> Any:
        return self.transpose()

    def to(self, *arguments: Any, **keywords: Any) -> Any:
        """`to(dtype, round_mode)` casts, and `to(location)` copies."""
        if "dtype" in keywords or (arguments and isinstance(arguments[0], DataType)):
            return self.cast(*arguments, **keywords)
        return self.copy(None, None, *arguments, **keywords)

    def __pos__(self) -> "LocalTensor":
        return self

    __add__, __radd__ = _operator("add"), _operator("add", True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", True)
    __truediv__, __rtruediv__ = _operator("div"), _operator("div", True)
    __floordiv__, __rfloordiv__ = _operator("div"), _operator("div", True)
    __pow__, __rpow__ = _operator("pow"), _operator("pow", True)
    __and__, __rand__ = _operator("bitwise_and"), _operator("bitwise_and", True)
    __or__, __ror__ = _operator("bitwise_or"), _operator("bitwise_or", True)
    __xor__, __rxor__ = _operator("bitwise_xor"), _operator("bitwise_xor", True)
    __lshift__, __rshift__ = _operator("left_shift"), _operator("right_shift")
    __lt__, __gt__ = _operator("less"), _operator("greater")
    __le__, __ge__ = _operator("less_equal"), _operator("greater_equal")
    __eq__, __ne__ = _operator("equal"), _operator("not_equal")
    __neg__, __invert__, __abs__ = _operator("negative"), _operator("bitwise_not"), _operator("abs")
    __matmul__ = _operator("matmul")


def tile_shape(sizes: Iterable[Any]) -> Shape:
    shape = tuple(constant(size, "a tile's size") for size in sizes)
    if not shape or min(shape) < 1 or math.prod(shape) > _MOST_ELEMENTS:
        raise ValueError(f"a tile has from 1 to 2^24 elements on at least one axis, not {shape}")
    return shape


def tile(
    op: str,
    dtype: DataType,
    shape: Iterable[Any],
    *inputs: Value,
    location: TensorLocation = TensorLocation.Auto,
    **fields: Any,
) -> LocalTensor:
    """Records an operation that gives a tile."""
    sizes = tile_shape(shape)
    if dtype in FP4 and sizes[-1] % 2:
        raise ValueError(f"{dtype} lies two to a byte, so a tile's last axis cannot be {sizes[-1]}")
    node = add(op, *inputs, type=dtype.native, shape=sizes, location=location.value, **fields)
    return LocalTensor(node, dtype, sizes, location)


def require_tile(operation: str, *values: object) -> None:
    for value in values:
        if not isinstance(value, LocalTensor):
            raise TypeError(f"{operation} takes a LocalTensor, not {value!r}")
