"""The platform, and the options of a kernel."""

from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import Any

from aicsim import session
from aicsim.asctile.dtypes import member
from aicsim.errors import InputError


class Backend(Enum):
    Model = "Model"
    NPU = "NPU"


class Platform(Enum):
    """The vendor's names. aicsim.platforms() lists those that can be simulated."""

    Ascend910B1, Ascend910B2, Ascend910B2C, Ascend910B3, Ascend910B4, Ascend910B4_1 = range(6)
    Ascend910_9362, Ascend910_9372, Ascend910_9381, Ascend910_9382 = range(6, 10)
    Ascend910_9391, Ascend910_9392, Ascend910_9579, Ascend910_9589, Ascend910_9599 = range(10, 15)
    Ascend950PR_950z, Ascend950PR_9579, Ascend950PR_957b, Ascend950PR_957c = range(15, 19)
    Ascend950PR_957d, Ascend950PR_9589, Ascend950PR_958b, Ascend950PR_9599 = range(19, 23)


class KernelType(Enum):
    AIV_ONLY = auto()
    AIC_ONLY = auto()
    MIX_AIV_1_0 = auto()
    MIX_AIC_1_0 = auto()
    MIX_AIC_1_1 = auto()
    MIX_AIC_1_2 = auto()


def set_platform(
    backend: Backend | str,
    soc_version: Platform | str | None = None,
    device_id: int | None = None,
    check: bool = True,
) -> None:
    """`soc_version` may also be the path of a platform file."""
    if member(Backend, backend) != Backend.Model:
        raise InputError("aicsim is a simulator: use Backend.Model")
    chosen = soc_version or Platform.Ascend910B1
    session.set_platform(chosen.name if isinstance(chosen, Platform) else chosen)


@dataclass(frozen=True)
class CompileOptions:
    cv_ratio: int = 1
    reuse_alloc: int = 0
    vf_fusion: int = 0
    insert_sync: bool = True
    static_alloc: bool | None = None
    debug: bool = False
    kernel_type: KernelType | None = None
    matmul_cube_only: bool = False

    def __post_init__(self) -> None:
        for name, values in (
            ("cv_ratio", (1, 2)),
            ("reuse_alloc", (0, 1, 2)),
            ("vf_fusion", (0, 1, 2)),
        ):
            if getattr(self, name) not in values:
                raise InputError(f"{name} must be one of {values}, not {getattr(self, name)!r}")

    def updated(self, options: dict[str, Any]) -> "CompileOptions":
        if unknown := options.keys() - OPTION_NAMES:
            raise InputError(f"unknown option {', '.join(sorted(unknown))}")
        return replace(self, **{k: v for k, v in options.items() if k not in _TOOLCHAIN_OPTIONS})

    @property
    def reuse(self) -> int:
        """As Reuse in kernels/asctile/passes.h."""
        return self.reuse_alloc + 1 if self.reuse_alloc else int(bool(self.vf_fusion))

    @property
    def cores(self) -> str:
        if self.kernel_type is None:
            return ""
        name = member(KernelType, self.kernel_type).name
        return "mix" if name[-3:] in ("1_1", "1_2") else "vector" if "AIV" in name else "cube"


# These steer the vendor's toolchain, and change nothing in a simulation.
_TOOLCHAIN_OPTIONS = {
    "always_compile",
    "auto_sync",
    "auto_sync_log",
    "bisheng_options",
    "capture_exceptions",
    "custom_builtins",
    "ir_multithreading",
    "opt_level",
    "print_ir_before_all",
    "run_passes",
    "strip_loc",
    "verify_sync",
}
OPTION_NAMES = _TOOLCHAIN_OPTIONS | {field.name for field in fields(CompileOptions)}
