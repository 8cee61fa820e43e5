"""New tiles, and casts."""

from collections.abc import Iterable
from typing import Any

from aicsim.asctile import dtypes as t
from aicsim.asctile.dtypes import DataType, RoundMode, TensorLocation, member, require_type
from aicsim.asctile.scalars import scalar, type_of
from aicsim.asctile.tensors import LocalTensor, method, require_tile, tile

# The casts that are one instruction on every architecture that has both types.
_DIRECT = {
    t.float32: (t.float16, t.bfloat16, t.int16, t.int32, t.int64, *t.FP8, t.hifloat8),
    t.float16: (t.float32, t.int8, t.uint8, t.int16, t.int32, t.hifloat8),
    t.bfloat16: (t.float32, t.int32, *t.FP4),
    t.int64: (t.int32, t.float32),
    t.int32: (t.float32, t.int16, t.int64),
    t.int16: (t.float16, t.float32),
    t.int8: (t.float16,),
    t.uint8: (t.float16,),
    t.float8_e4m3fn: (t.float32,),
    t.float8_e5m2: (t.float32,),
    t.hifloat8: (t.float16, t.float32),
    t.float4_e2m1fn: (t.bfloat16,),
    t.float4_e1m2: (t.bfloat16,),
}


def full(shape: Iterable[Any], value: Any, dtype: DataType | None = None) -> LocalTensor:
    dtype = dtype or type_of(value)
    require_type("full", dtype)
    return tile("full", dtype, shape, scalar(value, dtype))


def full_like(input: LocalTensor, value: Any) -> LocalTensor:
    return full(input.shape, value, input.dtype)


def zeros(shape: Iterable[Any], dtype: DataType = t.int32) -> LocalTensor:
    return full(shape, 0, dtype)


def zeros_like(input: LocalTensor) -> LocalTensor:
    return full_like(input, 0)


def empty(shape: Iterable[Any], dtype: DataType, location: Any = "Auto") -> LocalTensor:
    require_type("empty", dtype)
    place = member(TensorLocation, location)
    if place not in (TensorLocation.Auto, TensorLocation.UB):
        raise ValueError(f"aicsim has empty tiles only in UB, not in {place.name}")
    return tile("empty", dtype, shape)


def empty_like(input: LocalTensor) -> LocalTensor:
    return empty(input.shape, input.dtype)


def buffer(tensor: LocalTensor, id: object) -> LocalTensor:
    """A hint to share storage, which changes no result and is not followed."""
    require_tile("buffer", tensor)
    return tensor


@method
def cast(input: Any, dtype: DataType, round_mode: Any = RoundMode.Default) -> Any:
    mode = member(RoundMode, round_mode)
    require_type("cast", dtype, t.NUMBERS + (t.NARROW if isinstance(input, LocalTensor) else ()))
    if not isinstance(input, LocalTensor):
        if mode != RoundMode.Default:
            raise ValueError("a scalar's cast takes no round_mode")
        return scalar(input, dtype)
    source = input.dtype
    if source == t.bit:
        return input.where(1.0, 0.0).cast(dtype)
    if source == dtype:
        return input
    require_type("cast", source, tuple(_DIRECT))
    require_type("cast", dtype, tuple(_DIRECT))
    if dtype in _DIRECT[source]:
        return tile("cast", dtype, input.shape, input, rounding=mode.value)
    # On these routes only one step rounds.
    if source in t.FP4 or (source in t.NARROW and dtype in t.FP4):
        return cast(cast(input, t.bfloat16), dtype, mode)
    if dtype in t.FP4:
        raise TypeError(
            f"a cast from {source} to {dtype} would round twice; cast to bfloat16 first"
        )
    if source in t.NARROW or dtype in t.NARROW:
        return cast(cast(input, t.float32), dtype, mode)
    if source == t.float32:
        return cast(cast(input, t.int16, mode), dtype)
    through_half = source.bitwidth == 8 or (source == t.int16 and dtype.bitwidth == 8)
    return cast(cast(input, t.float16 if through_half else t.float32), dtype, mode)
