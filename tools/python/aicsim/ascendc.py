"""Kernels from source files, and the host functions that launch them."""

import ctypes
import functools
import itertools
import operator
import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aicsim import _native, command
from aicsim.arrays import ELEMENT_TYPES, HostArray, is_array, type_name
from aicsim.errors import CompileError, InputError
from aicsim.session import Place, block_count, current_session

# The loader knows a library by its path, also once the file is gone.
_serial = itertools.count()
# NumPy's names, by the simulator's.
_NARROW_FLOATS = {
    short: name for name, short in ELEMENT_TYPES.items() if "float8" in name or "float4" in name
}


def flag_list(flags: Sequence[Place]) -> list[str]:
    if isinstance(flags, str):
        raise InputError("flags must be a list, such as ['-DTILE=128']")
    return [os.fspath(flag) for flag in flags]


class Kernel:
    """A function of a source file. Launch a `__global__` one as `kernel[blocks](arguments...)`,
    and call a host function that launches kernels as `kernel(arguments...)`.
    With the flag `--enable-simt`, a launch is `kernel[grid, block](arguments...)`.

    `name` is spelled as in the source, such as "add<half>". `flags` are those of `aicsim cc`.
    """

    def __init__(self, file: Place, name: str, flags: Sequence[Place] = ()) -> None:
        self.file = Path(file).absolute()
        self.name = name
        if not self.file.is_file():
            raise InputError(f"no file '{file}'")
        if set(str(self.file)) & set('"\n'):
            raise InputError(f"{self.file} cannot be included: its path has a quote or a newline")
        self._flags = flag_list(flags)
        self._folder = os.getcwd()  # Paths among the flags start here, as `file` does.
        self._libraries: dict[int, ctypes.CDLL] = {}

    def __getitem__(self, launch: Any) -> Callable[..., None]:
        if "--enable-simt" in self._flags:
            shape = _thread_launch(launch)
            return functools.partial(
                self._run,
                lambda native, stage, values: native.launch_threads(stage, *shape, values),
            )
        blocks = block_count(launch)

        def start(native: _native.Session, stage: int, arguments: list[int]) -> float:
            return native.launch_ascendc(stage, blocks or native.ai_cores(), arguments)

        return functools.partial(self._run, start)

    def __call__(self, *arguments: Any) -> None:
        self._run(lambda native, *rest: native.call_host_function(self.name, *rest), *arguments)

    def _library(self, architecture: int) -> ctypes.CDLL:
        if architecture not in self._libraries:
            with tempfile.TemporaryDirectory(prefix="aicsim-") as folder:
                path = os.path.join(folder, f"kernel{next(_serial)}.so")
                command.call(
                    *("cc", "-shared", f"--npu-arch=dav-{architecture}", "-o", path),
                    *(f'-DAICSIM_SOURCE="{self.file}"', f"-DAICSIM_KERNEL={self.name}"),
                    *(str(Path(__file__).with_name("entry.asc")), *self._flags),
                    error=CompileError,
                    cwd=self._folder if os.path.isdir(self._folder) else None,
                )
                try:
                    _native.load_library(path)
                except InputError as error:
                    raise CompileError(f"{self.file} does not link: {error}") from None
                self._libraries[architecture] = ctypes.CDLL(path)
        return self._libraries[architecture]

    def _run(
        self, run: Callable[[_native.Session, int, list[int]], float], *arguments: Any
    ) -> None:
        with current_session() as session:
            library = self._library(session.native.architecture())
            library.aicsim_python_parameters.restype = ctypes.c_char_p
            parameters = library.aicsim_python_parameters().decode().split()
            if len(arguments) != len(parameters):
                raise InputError(
                    f"{self.name} takes {len(parameters)} arguments, not {len(arguments)}"
                )
            values = [
                _convert(f"argument {number} of {self.name}", parameter, argument)
                for number, parameter, argument in zip(itertools.count(1), parameters, arguments)
            ]
            stage = ctypes.cast(library.aicsim_python_stage, ctypes.c_void_p).value or 0

            def start(addresses: list[int]) -> float:
                pointers = (np.array(address, np.uint64) for address in addresses)
                packed = [next(pointers) if isinstance(v, HostArray) else v for v in values]
                return run(session.native, stage, [v.ctypes.data for v in packed])

            session.launch([value for value in values if isinstance(value, HostArray)], start)


def _thread_launch(launch: Any) -> tuple[list[int], list[int], int]:
    if not isinstance(launch, tuple) or len(launch) not in (2, 3):
        raise InputError("launch a pure SIMT kernel as kernel[grid, block] or [grid, block, bytes]")
    ub_bytes = launch[2] if len(launch) == 3 else 0
    if not _is_count(ub_bytes, 0):
        raise InputError(f"the bytes of dynamic UB must be a count, not {ub_bytes!r}")
    return _dim3("grid", launch[0]), _dim3("block", launch[1]), operator.index(ub_bytes)


def _dim3(name: str, size: Any) -> list[int]:
    sizes = list(size) if isinstance(size, tuple | list) else [size]
    if not 1 <= len(sizes) <= 3 or not all(_is_count(each, 1) for each in sizes):
        raise InputError(f"the {name} must be one to three positive integers, not {size!r}")
    return [operator.index(each) for each in sizes] + [1] * (3 - len(sizes))


def _is_count(value: Any, least: int) -> bool:
    return hasattr(value, "__index__") and least <= operator.index(value) < 2**32


def _convert(name: str, parameter: str, value: Any) -> HostArray | NDArray[Any]:
    if parameter.startswith("*"):
        return np.array(0, np.uint64) if value is None else _pointee(name, parameter[1:], value)
    if parameter.startswith("bytes"):
        raw, size = _bytes(name, value), int(parameter.removeprefix("bytes"))
        if raw.size != size:
            raise InputError(f"{name} is a struct of {size} bytes, but {raw.size} are given")
        return raw
    if parameter == "bfloat16":
        raise InputError(f"{name} is a bfloat16_t, which NumPy cannot pass; take a float")
    if parameter.startswith("float"):
        if not isinstance(value, int | float | np.integer | np.floating):
            raise InputError(f"{name} is a {parameter}, so it cannot take {value!r}")
    else:
        limits = np.iinfo("uint8" if parameter == "bool" else parameter)
        if not hasattr(value, "__index__") or not limits.min <= operator.index(value) <= limits.max:
            raise InputError(f"{name} is a {parameter}, so it cannot take {value!r}")
    return np.array(value, parameter)


def _pointee(name: str, element: str, value: Any) -> HostArray:
    if not is_array(value):
        return HostArray.of(name, _bytes(name, value))
    # GM_ADDR points to uint8_t and stands for any type. NumPy holds what it lacks as bits.
    given = type_name(value)
    element = _NARROW_FLOATS.get(element, element)
    bits = ("uint8", "int8") if element in _NARROW_FLOATS.values() else ()
    if (
        element not in ("", "uint8")
        and given not in (element, *bits)
        and (element, given) != ("bfloat16", "uint16")
    ):
        raise InputError(f"{name} points to {element}, but the array holds {given}")
    return HostArray.of(name, value)


def _bytes(name: str, value: Any) -> NDArray[np.uint8]:
    if not isinstance(value, bytes | bytearray | ctypes.Structure | np.ndarray | np.void):
        raise InputError(f"{name} must be an array, bytes or a struct, not {type(value).__name__}")
    raw = value.tobytes() if isinstance(value, np.ndarray | np.void) else bytes(value)
    return np.frombuffer(raw, np.uint8)
