"""A cycle-approximate simulator of Ascend AI Cores."""

from aicsim._native import platforms
from aicsim._native import version as __version__
from aicsim.ascendc import Kernel
from aicsim.builtin import run
from aicsim.errors import (
    CompileError,
    Error,
    InputError,
    KernelFault,
    KernelWarning,
    MemoryOverflowError,
    WrongResult,
)
from aicsim.operators import Operator
from aicsim.result import Result
from aicsim.session import Session, last_result, set_platform
from aicsim.sweeps import Table, sweep, tune

__all__ = [
    "CompileError",
    "Error",
    "InputError",
    "Kernel",
    "KernelFault",
    "KernelWarning",
    "MemoryOverflowError",
    "Operator",
    "Result",
    "Session",
    "Table",
    "WrongResult",
    "__version__",
    "last_result",
    "platforms",
    "run",
    "set_platform",
    "sweep",
    "tune",
]
