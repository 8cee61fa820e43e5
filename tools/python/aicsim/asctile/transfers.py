"""Moving data: from and to global memory, and between the chip's memories."""

from collections.abc import Iterable
from typing import Any

from aicsim.asctile import dtypes as t
from aicsim.asctile.dtypes import DistribMode, TensorLocation, member, require_type
from aicsim.asctile.recorder import add, current
from aicsim.asctile.reductions import first_element
from aicsim.asctile.scalars import Scalar, ceildiv, constant, index, scalar
from aicsim.asctile.tensors import (
    GlobalTensor,
    LocalTensor,
    method,
    require_tile,
    tile,
    tile_shape,
)

Integers = Iterable[Any]


def _indices(what: str, values: Integers | None, count: int) -> list[Scalar]:
    if values is None:
        return []
    listed = [index(value) for value in values]
    if len(listed) != count:
        raise ValueError(f"{what} must have {count} values, not {len(listed)}")
    return listed


def _offsets(tensor: GlobalTensor, offsets: Integers, tile_rank: int = 0) -> list[Scalar]:
    if not isinstance(tensor, GlobalTensor):
        raise TypeError(f"a GlobalTensor is needed here, not {tensor!r}; see global_tensor")
    if tile_rank > tensor.rank:
        raise ValueError(f"a tile of {tile_rank} axes does not fit {tensor}")
    return _indices("offsets", list(offsets), tensor.rank)


def _location(location: Any) -> TensorLocation:
    place = member(TensorLocation, location or "Auto")
    if place == TensorLocation.FIX:
        raise ValueError("aicsim has no asctile operation that uses FIX")
    return place


def copy_in(
    src: GlobalTensor,
    offsets: Integers,
    shape: Integers | None = None,
    location: Any = TensorLocation.Auto,
    *,
    real_shape: Integers | None = None,
    pad_value: Any = None,
) -> Any:
    """A tile, or without `shape` a scalar. What lies outside `src` is not moved."""
    if shape is None:
        start = _offsets(src, offsets)
        t.require_bytes("a scalar load", src.dtype)
        return Scalar(add("load_scalar", src, type=src.dtype.native, offsets=start), src.dtype)
    sizes = tile_shape(shape)
    start = _offsets(src, offsets, len(sizes))
    limits = _indices("real_shape", real_shape, len(sizes))
    pads = real_shape is not None or pad_value is not None
    pad = [scalar(0 if pad_value is None else pad_value, src.dtype)] if pads else []
    place = _location(location)
    return tile("load", src.dtype, sizes, src, *pad, location=place, offsets=start, limits=limits)


def _store(
    src: LocalTensor,
    dst: GlobalTensor,
    offsets: Integers,
    real_shape: Integers | None = None,
    function: str | None = None,
) -> None:
    start = _offsets(dst, offsets, src.rank)
    if src.dtype != dst.dtype:
        raise TypeError(f"{src} cannot be stored in {dst}; cast it first")
    limits = _indices("real_shape", real_shape, src.rank)
    add("store", dst, src, offsets=start, limits=limits, function=function)


def copy_out(
    src: Any, dst: GlobalTensor, offsets: Integers, *, real_shape: Integers | None = None
) -> None:
    if isinstance(src, LocalTensor):
        # Only a scalar store converts.
        if src.size > 1 or src.dtype == getattr(dst, "dtype", None):
            return _store(src, dst, offsets, real_shape)
        require_type("copy_out", src.dtype)
        src = first_element(src)
    start = _offsets(dst, offsets)
    t.require_bytes("a scalar store", dst.dtype)
    add("store_scalar", dst, scalar(src, dst.dtype), offsets=start)


def _atomic(function: str, src: LocalTensor, dst: GlobalTensor, offsets: Integers) -> None:
    require_tile("an atomic store", src)
    require_type("an atomic store", src.dtype, (t.int16, t.int32, *t.ALL_FLOATS))
    _store(src, dst, offsets, function=function)


def atomic_add(src: LocalTensor, dst: GlobalTensor, offsets: Integers) -> None:
    _atomic("add", src, dst, offsets)


def atomic_max(src: LocalTensor, dst: GlobalTensor, offsets: Integers) -> None:
    _atomic("maximum", src, dst, offsets)


def atomic_min(src: LocalTensor, dst: GlobalTensor, offsets: Integers) -> None:
    _atomic("minimum", src, dst, offsets)


@method
def copy(
    src: LocalTensor,
    offsets: Integers | None = None,
    shape: Integers | None = None,
    location: Any = None,
    distrib: Any = None,
) -> LocalTensor:
    require_tile("copy", src)
    require_type("copy", src.dtype, t.STORED)
    sizes = list(src.shape if shape is None else tile_shape(shape))
    if len(sizes) != src.rank or any(a > b for a, b in zip(sizes, src.shape, strict=True)):
        raise ValueError(f"{src} has no slice of shape {sizes}")
    fields: dict[str, Any] = {"offsets": _indices("offsets", offsets, src.rank)}
    place = _location(location)
    if distrib is not None:
        place, distribution = _distribute(member(DistribMode, distrib), sizes, place)
        fields |= {"distribution": distribution, "strategy": None}
    return tile("copy", src.dtype, sizes, src, location=place, **fields)


def _distribute(
    mode: DistribMode, sizes: list[int], place: TensorLocation
) -> tuple[TensorLocation, int]:
    """Halves or doubles `sizes`. Returns the target, and the program's number for the mode."""
    if mode != DistribMode.FullVec0 and current().cv_ratio != 2:
        raise ValueError(f"{mode.name} needs cv_ratio=2")
    if mode in (DistribMode.FullVec0, DistribMode.FullVec1):
        return place, 3 if mode == DistribMode.FullVec0 else 4
    axis = 0 if mode.name.endswith("M") else 1
    splits = mode.name.startswith("Split")
    if len(sizes) != 2:
        raise ValueError(f"{mode.name} takes a tile of two axes")
    if place == TensorLocation.Auto:
        place = TensorLocation.UB if splits else TensorLocation.L1
    if splits != (place == TensorLocation.UB):
        raise ValueError(f"{mode.name} cannot copy to {place.name}")
    if splits and sizes[axis] % (2, 32)[axis]:
        raise ValueError("SplitByM needs an even M, and SplitByN a multiple of 32 for N")
    sizes[axis] = sizes[axis] // 2 if splits else sizes[axis] * 2
    return place, 1 + axis


def _indexed(
    tensor: GlobalTensor, offsets: Integers, dim: Any, indices: LocalTensor, count: Any
) -> tuple[list[int], dict[str, Any]]:
    """The shape of the tile, with rows of whole blocks, and the fields of the operation."""
    axis = constant(dim, "dim")
    require_tile("index", indices)
    require_type("index", indices.dtype, t.INTEGERS)
    if not isinstance(tensor, GlobalTensor) or not 0 <= axis < tensor.rank - 1:
        raise ValueError(f"dim must be an axis of a global tensor, and not its last, in {tensor}")
    t.require_bytes("gather or scatter", tensor.dtype)
    *sizes, columns = tile_shape(tensor.shape[axis + 1 :])
    per_block = 32 // tensor.dtype.sizeof()
    fields = {
        "offsets": _indices("offsets", list(offsets), axis + 1),
        "limits": [index(indices.size if count is None else count)],
    }
    return [indices.size, *sizes, ceildiv(columns, per_block) * per_block], fields


def gather(
    src: GlobalTensor,
    offsets: Integers,
    dim: Any,
    index: LocalTensor,
    check_bounds: bool = True,
    num_indices: Any = None,
    pad_value: Any = None,
) -> LocalTensor:
    shape, fields = _indexed(src, offsets, dim, index, num_indices)
    pad = scalar(0 if pad_value is None else pad_value, src.dtype)
    return tile("gather", src.dtype, shape, src, index, pad, flag=bool(check_bounds), **fields)


def scatter(
    src: LocalTensor,
    dim: Any,
    index: LocalTensor,
    dst: GlobalTensor,
    offsets: Integers,
    check_bounds: bool = True,
    num_indices: Any = None,
) -> None:
    require_tile("scatter", src)
    shape, fields = _indexed(dst, offsets, dim, index, num_indices)
    if list(src.shape) != shape or src.dtype != dst.dtype:
        raise ValueError(f"scatter needs a tile of {dst.dtype} and shape {shape}, not {src}")
    add("scatter", dst, index, src, flag=bool(check_bounds), **fields)
