"""Element types, and the enumerations that kernels name."""

from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

from aicsim.arrays import ELEMENT_TYPES


@dataclass(frozen=True)
class DataType:
    name: str
    bitwidth: int

    def __repr__(self) -> str:
        return self.name

    def sizeof(self) -> int:
        return max(self.bitwidth // 8, 1)

    def is_float(self) -> bool:
        return "float" in self.name

    def is_int(self) -> bool:
        return not self.is_float()

    def is_signed(self) -> bool:
        return self.name.startswith("int")

    def is_unsigned(self) -> bool:
        return self.name.startswith("uint")

    @property
    def native(self) -> str:
        name = self.name.removesuffix("z")  # Arrays spell the type of scales without it.
        if name not in ELEMENT_TYPES:
            raise TypeError(f"aicsim does not support {self.name}")
        return ELEMENT_TYPES[name]


int8, int16, int32, int64 = (DataType(f"int{bits}", bits) for bits in (8, 16, 32, 64))
uint8, uint16, uint32, uint64 = (DataType(f"uint{bits}", bits) for bits in (8, 16, 32, 64))
float16, float32, float64 = (DataType(f"float{bits}", bits) for bits in (16, 32, 64))
bfloat16 = DataType("bfloat16", 16)
float8_e4m3fn = DataType("float8_e4m3fn", 8)
float8_e5m2 = DataType("float8_e5m2", 8)
float8_e8m0fnuz = DataType("float8_e8m0fnuz", 8)
hifloat8 = DataType("hifloat8", 8)
float4_e2m1fn = DataType("float4_e2m1fn", 4)
float4_e1m2 = DataType("float4_e1m2", 4)
bool_, int_, float_ = int8, int32, float32
bit = DataType("bool", 1)  # What comparisons give.

SIGNED = (int8, int16, int32, int64)
INTEGERS = (*SIGNED, uint8, uint16, uint32, uint64)
FLOATS = (float16, float32)
ALL_FLOATS = (float16, bfloat16, float32)
NUMBERS = INTEGERS + ALL_FLOATS
FP8 = (float8_e4m3fn, float8_e5m2)
FP4 = (float4_e2m1fn, float4_e1m2)
NARROW = (*FP8, hifloat8, *FP4)  # For transfers, casts and products only.
STORED = (*NUMBERS, *NARROW, float8_e8m0fnuz)
BY_NAME = {dtype.name: dtype for dtype in STORED} | {
    "bool": int8,
    "float8_e8m0fnu": float8_e8m0fnuz,
}


def require_bytes(operation: str, dtype: DataType) -> None:
    if dtype in FP4:
        raise TypeError(f"{operation} takes no {dtype}, which lies two to a byte")


def require_type(operation: str, dtype: object, allowed: tuple[DataType, ...] = NUMBERS) -> None:
    if dtype not in allowed:
        names = ", ".join(map(str, allowed))
        raise TypeError(f"{operation} takes {names}, not {'a mask' if dtype == bit else dtype}")


class TensorLocation(Enum):
    Auto = None
    UB = "ub"
    L1 = "l1"
    L0A = "l0a"
    L0B = "l0b"
    L0C = "l0c"
    BT = "bt"
    FIX = "fb"


class RoundMode(Enum):
    Default = None
    NoRound, Rint, Floor, Ceil, Round, Trunc, Odd = range(7)


class DistribMode(Enum):
    SplitByM, SplitByN, JoinByM, JoinByN, FullVec0, FullVec1 = range(6)


Member = TypeVar("Member", bound=Enum)


def member(kind: type[Member], value: Any) -> Member:
    """From itself, or from its name in any letter case."""
    for name, candidate in kind.__members__.items():
        if value is candidate or (isinstance(value, str) and value.lower() == name.lower()):
            return candidate
    raise ValueError(f"{value!r} is no {kind.__name__}; use one of {', '.join(kind.__members__)}")


@dataclass(frozen=True)
class ConstExpr:
    """Marks a parameter, or wraps an argument, that stays a Python object inside the kernel."""

    value: Any

    def __class_getitem__(cls, item: object) -> type["ConstExpr"]:
        return cls
