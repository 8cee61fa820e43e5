"""Operators from their folders."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from aicsim import _native
from aicsim.arrays import HostArray, dense, is_array, type_name, widen_bfloat16
from aicsim.ascendc import flag_list
from aicsim.errors import InputError, WrongResult
from aicsim.session import Place, Session, current_session


class Operator:
    """An operator package. Call it with its inputs and attributes, in order or by name.

    It returns its output, or a tuple of several. `name` picks one where the folder has several.
    `flags` are -I and -D options for its host code and its kernel.
    """

    def __init__(self, folder: Place, name: str = "", flags: Sequence[str] = ()) -> None:
        self.folder = os.path.abspath(folder)
        self.name = name
        self._flags = flag_list(flags)
        if not _native.is_operator_folder(self.folder):
            raise InputError(f"'{folder}' is not a folder with op_host and op_kernel")
        self._loaded: dict[tuple[str, ...], _native.Operator] = {}
        self._files: set[tuple[Path, int, int]] = set()

    def __call__(self, /, *arguments: Any, **keys: Any) -> Any:
        with current_session() as session:
            native = self._load(session)
            inputs, attributes, outputs = native.names()
            named = _by_name(inputs + attributes, arguments, keys)
            given = [
                pair
                for key, value in named.items()
                for pair in _arguments(key, value, key in attributes)
            ]
            arrays = [value.owner for _, value in given if isinstance(value, HostArray)]
            returned = native.run(session.native, [(key, _plain(value)) for key, value in given])
            results: dict[str, Any] = {}
            for name, is_list, tensors in returned:
                values = [_array(*tensor, like=arrays) for tensor in tensors]
                results[name] = values if is_list else values[0] if values else None
                if name in inputs:
                    _write_back(named.get(name), values)
            session.raise_findings()
            if (detail := session.native.failed_check()) is not None:
                raise WrongResult(detail)
        values = [results.get(name) for name in outputs]
        return values[0] if len(values) == 1 else tuple(values)

    def _load(self, session: Session) -> _native.Operator:
        # Kernels are compiled as calls need them, and must not meet an older tiling.
        if (files := _files_of(Path(self.folder))) != self._files:
            self._files, self._loaded = files, {}
        platform = (session.platform, *session.overrides)
        if platform not in self._loaded:
            self._loaded[platform] = _native.Operator(
                session.native, self.folder, self.name, self._flags
            )
        return self._loaded[platform]


def _files_of(folder: Path) -> set[tuple[Path, int, int]]:
    paths = [*folder.glob("CMakeLists.txt"), *folder.glob("op_*/**/*")]
    states = ((path, path.stat()) for path in paths if path.is_file())
    return {(path, state.st_ctime_ns, state.st_size) for path, state in states}


def _by_name(names: list[str], arguments: tuple[Any, ...], keys: dict[str, Any]) -> dict[str, Any]:
    if len(arguments) > len(names):
        raise InputError(f"{len(arguments)} arguments are too many for {', '.join(names)}")
    named = dict(zip(names, arguments, strict=False))
    if twice := named.keys() & keys.keys():
        raise InputError(f"{min(twice)} is given twice")
    return {key: value for key, value in (named | keys).items() if value is not None}


def _arguments(key: str, value: Any, is_attribute: bool) -> Iterator[tuple[str, HostArray | str]]:
    is_sequence = isinstance(value, list | tuple)
    if is_attribute:
        yield key, _text(value.tolist() if is_array(value) else value)
    elif isinstance(value, np.generic) and not isinstance(value, str):
        yield key, HostArray.of(key, np.asarray(value))
    elif is_array(value):
        yield key, HostArray.of(key, dense(value))
    elif is_sequence and all(is_array(item) or isinstance(item, str) for item in value):
        for item in value:
            yield from _arguments(key, item, is_attribute)
    elif is_sequence and any(isinstance(item, list | tuple) for item in value):
        raise InputError(f"{key} is a nested list, which has no type; pass an array")
    else:
        yield key, _text(value)


def _text(value: Any) -> str:
    if not isinstance(value, list | tuple):
        return str(value)
    is_nested = any(isinstance(item, list | tuple) for item in value)
    return (";" if is_nested else ",").join(map(_text, value)) or "[]"


def _plain(value: HostArray | str) -> str | tuple[str, list[int], int]:
    if isinstance(value, str):
        return value
    return type_name(value.owner), value.shape, value.address


def _array(kind: str, shape: list[int], data: bytearray, like: list[Any]) -> Any:
    """A torch tensor if an argument was one. NumPy gets bfloat16 in the form that it came in."""
    bits = np.frombuffer(data, "int16" if kind == "bfloat16" else kind).reshape(shape)
    if any(not isinstance(array, np.ndarray) for array in like):
        torch = sys.modules["torch"]
        return torch.from_numpy(bits).view(getattr(torch, kind))
    if kind != "bfloat16":
        return bits
    dtype = next((array.dtype for array in like if type_name(array) == kind), None)
    return widen_bfloat16(bits.view(np.uint16)) if dtype is None else bits.view(dtype)


def _write_back(given: Any, values: list[Any]) -> None:
    targets = given if isinstance(given, list | tuple) else [given]
    for target, value in zip(targets, values, strict=False):
        if isinstance(target, np.ndarray):
            if target.flags.writeable and target.shape == value.shape:
                target[...] = value
        elif is_array(target) and target.shape == value.shape:
            target.detach().copy_(value)
