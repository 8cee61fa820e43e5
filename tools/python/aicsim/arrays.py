"""NumPy arrays and torch tensors as bytes in host memory. torch is never imported."""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aicsim.errors import InputError

# By the name that NumPy and torch share.
ELEMENT_TYPES = {
    "int8": "i8",
    "uint8": "u8",
    "int16": "i16",
    "uint16": "u16",
    "int32": "i32",
    "uint32": "u32",
    "int64": "i64",
    "uint64": "u64",
    "float16": "f16",
    "bfloat16": "bf16",
    "float32": "f32",
    "float8_e4m3fn": "f8e4m3",
    "float8_e5m2": "f8e5m2",
    "hifloat8": "hif8",
    "float8_e8m0fnu": "f8e8m0",
    "float4_e2m1fn": "f4e2m1",
    "float4_e1m2": "f4e1m2",
    "bool": "i8",
}
# NumPy gives each of these a byte, where a device packs two.
FOUR_BIT_TYPES = ("int4", "float4_e2m1fn", "float4_e1m2")
_TORCH_FP4_PAIRS = "torch.float4_e2m1fn_x2"


def is_array(value: object) -> bool:
    return isinstance(value, np.ndarray) or hasattr(value, "data_ptr")


def type_name(value: Any) -> str:
    """Of an array's or a NumPy scalar's elements, such as "float16"."""
    name = str(value.dtype)
    return "float4_e2m1fn" if name == _TORCH_FP4_PAIRS else name.removeprefix("torch.")


def dense(array: Any) -> Any:
    return np.asarray(array, order="C") if isinstance(array, np.ndarray) else array.contiguous()


def widen_bfloat16(bits: NDArray[np.uint16]) -> NDArray[np.float32]:
    """NumPy has no such type, and float32 holds its values exactly."""
    return np.asarray(bits.astype(np.uint32) << np.uint32(16)).view(np.float32)


def pack_four_bits(array: NDArray[Any]) -> NDArray[np.uint8]:
    """A copy with two elements to a byte, the first one low."""
    codes = np.pad(np.ravel(array).view(np.uint8) & 15, (0, array.size % 2))
    packed: NDArray[np.uint8] = codes[::2] | codes[1::2] << 4
    return packed


def bytes_at(address: int, size: int) -> NDArray[np.uint8]:
    """A view, not a copy."""
    return np.ctypeslib.as_array((ctypes.c_uint8 * size).from_address(address))


@dataclass(frozen=True)
class HostArray:
    name: str  # For messages.
    owner: Any  # Keeps the bytes alive.
    address: int
    size: int  # In bytes.
    writable: bool
    packed: NDArray[np.uint8] | None = None  # The copy at `address`, of 4-bit elements.

    @staticmethod
    def of(name: str, value: Any) -> "HostArray":
        if isinstance(value, np.ndarray):
            if value.dtype.hasobject or not value.dtype.isnative:
                raise InputError(f"{name} holds {value.dtype}, which a device cannot read")
            dense, writable = value.flags.c_contiguous, value.flags.writeable
            address, size = value.ctypes.data, value.nbytes
        else:
            if value.device.type != "cpu":
                raise InputError(f"{name} is on {value.device}; the simulator takes CPU tensors")
            dense, writable = value.is_contiguous(), True
            address, size = value.data_ptr(), value.numel() * value.element_size()
        if not dense:
            raise InputError(
                f"{name} is not contiguous in row-major order, and a kernel sees only its address; "
                "pass numpy.ascontiguousarray(x) or x.contiguous()"
            )
        if isinstance(value, np.ndarray) and type_name(value) in FOUR_BIT_TYPES:
            packed = pack_four_bits(value)
            return HostArray(name, value, packed.ctypes.data, packed.size, writable, packed)
        return HostArray(name, value, address, size, writable)

    def assign(self, data: NDArray[np.uint8]) -> None:
        """From bytes as a device holds them."""
        if self.packed is None:
            bytes_at(self.address, self.size)[:] = data
            return
        # Only what changed, since another argument may be a view of the same elements.
        codes = self.owner.reshape(-1).view(np.uint8)
        new, old = (
            np.stack([x & 15, x >> 4], 1).ravel()[: codes.size] for x in (data, self.packed)
        )
        np.copyto(codes, new, where=new != old)

    @property
    def shape(self) -> list[int]:
        """In elements, where torch counts pairs of fp4."""
        sizes = list(self.owner.shape)
        if str(self.owner.dtype) != _TORCH_FP4_PAIRS:
            return sizes
        return [*sizes[:-1], 2 * sizes[-1]] if sizes else [2]

    @property
    def element_type(self) -> str:
        name = type_name(self.owner)
        if name not in ELEMENT_TYPES:
            raise InputError(f"{self.name} holds {name}, which the simulated cores do not support")
        return ELEMENT_TYPES[name]
