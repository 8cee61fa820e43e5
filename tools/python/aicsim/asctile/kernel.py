"""Kernels: recorded, compiled and run at each launch."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from aicsim.arrays import HostArray, bytes_at, is_array, type_name
from aicsim.asctile import dtypes
from aicsim.asctile.dtypes import ConstExpr
from aicsim.asctile.options import OPTION_NAMES, CompileOptions
from aicsim.asctile.recorder import Recorder, add, current
from aicsim.asctile.scalars import GlobalAddress, Scalar, is_number, scalar, type_of
from aicsim.asctile.source import Source
from aicsim.asctile.statements import record_call
from aicsim.errors import CompileError, InputError
from aicsim.session import block_count, current_session


class JITFunction:
    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        functools.update_wrapper(self, function)
        self.name = function.__name__
        self.source = Source(function)
        self.signature = inspect.signature(function)
        self.options = CompileOptions().updated(options)
        if clashes := OPTION_NAMES & self.signature.parameters.keys():
            raise InputError(f"{self.name} has a parameter named like the option {min(clashes)}")
        # An annotation may be the class, or its name as text.
        self.constants = {
            name
            for name, parameter in self.signature.parameters.items()
            if re.search(r"\bConstExpr\b", str(parameter.annotation))
        }

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        """Inside a kernel: inlines the function."""
        current()
        values, constants = self.bind(arguments, keywords)
        for name, value in values.items():
            if name in constants and isinstance(value, Scalar):
                values[name] = value.__index__()
            elif name not in constants and is_number(value):
                values[name] = scalar(value)
        return record_call(self.source, values)

    def __getitem__(self, launch: Any) -> Callable[..., None]:
        blocks = block_count(launch)

        def run(*arguments: Any, **keywords: Any) -> None:
            self.launch(blocks, arguments, keywords)

        return run

    def bind(
        self, arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> tuple[dict[str, Any], set[str]]:
        """The value of each parameter, and the names of those that are constants."""
        try:
            bound = self.signature.bind(*arguments, **keywords)
        except TypeError as error:
            raise InputError(f"{self.name}: {error}") from None
        bound.apply_defaults()
        wrapped = {k: v.value for k, v in bound.arguments.items() if isinstance(v, ConstExpr)}
        return bound.arguments | wrapped, self.constants | set(wrapped)

    def launch(
        self,
        blocks: int | None,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
        keep: bool = True,
    ) -> float:
        """Returns the simulated microseconds. Without `keep`, the arrays stay as they are."""
        options = self.options.updated({k: v for k, v in keywords.items() if k in OPTION_NAMES})
        values, constants = self.bind(
            arguments, {k: v for k, v in keywords.items() if k not in OPTION_NAMES}
        )
        recorder = Recorder(options.cv_ratio, options.debug)
        passed: list[HostArray | int] = []
        with recorder.active():
            recorder.stack.append(self.source.place(self.source.tree))
            for name in [name for name in values if name not in constants]:
                values[name] = _pass(name, values[name], passed)
            recorder.stack.pop()
            record_call(self.source, values)
        with current_session() as session:
            try:
                kernel = session.native.compile(
                    recorder.program,
                    int(options.cv_ratio),
                    int(options.reuse),
                    bool(options.insert_sync),
                    options.cores,
                    bool(options.vf_fusion),
                )
            except InputError as error:
                raise error if isinstance(error, CompileError) else CompileError(error) from None

            def start(addresses: list[int]) -> float:
                pointers = iter(addresses)
                bits = [next(pointers) if isinstance(x, HostArray) else x for x in passed]
                count = blocks or session.native.ai_cores()
                return session.native.launch(kernel, self.name, count, bits)

            return session.launch([x for x in passed if isinstance(x, HostArray)], start, keep)


def _pass(name: str, value: Any, passed: list[HostArray | int]) -> GlobalAddress | Scalar:
    """Adds an array, or the bits of a scalar, to `passed`, and returns what the kernel sees."""
    number = len(passed)
    if is_array(value):
        array = HostArray.of(name, value)
        native, dtype = array.element_type, dtypes.BY_NAME[type_name(value)]
        if value.ndim > 0:
            passed.append(array)
            return GlobalAddress(add("argument", type="i64", number=number), dtype)
        passed.append(int.from_bytes(bytes_at(array.address, array.size).tobytes(), "little"))
        return Scalar(add("argument", type=native, number=number), dtype)
    if not is_number(value):
        raise InputError(
            f"{name} is {value!r}, but a run-time argument is an array or a number; annotate the "
            "parameter with asctile.ConstExpr"
        )
    if type(value) is int and not -(2**31) <= value < 2**31:
        raise InputError(f"{name} is {value}, which does not fit int32; pass a numpy.int64")
    return _pass(name, np.array(value, type_of(value).name), passed)


def jit(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """`@jit` or `@jit(**options)`. Launch the kernel as `kernel[blocks](arguments...)`."""
    return JITFunction(function, **options) if function else functools.partial(jit, **options)
