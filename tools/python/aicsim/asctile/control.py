"""Loops, the place of a core in its launch, and debugging."""

import builtins
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from aicsim.asctile.dtypes import DistribMode, bit, int32, member, require_type
from aicsim.asctile.recorder import Value, add, current
from aicsim.asctile.scalars import Scalar, constant, scalar
from aicsim.asctile.tensors import LocalTensor

_MOST_EXPANSIONS = 10_000


class range:
    """A loop at run time. Each of the `unroll_factor` copies of its body has its own buffers."""

    def __init__(self, *bounds: Any, unroll_factor: int = 1, gm_barrier: bool = False) -> None:
        if not 1 <= len(bounds) <= 3:
            raise TypeError("range takes [start,] stop[, step]")
        self.bounds = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
        self.unroll_factor = constant(unroll_factor, "unroll_factor")
        self.gm_barrier = bool(gm_barrier)
        if not 1 <= self.unroll_factor <= 65536:
            raise ValueError(f"unroll_factor must be from 1 to 65536, not {unroll_factor}")

    def __iter__(self) -> NoReturn:
        raise TypeError(
            "range is a run-time loop, for a for statement; static_range gives constants"
        )


def static_range(*bounds: Any) -> builtins.range:
    """A loop that is expanded while compiling, so its index is a constant."""
    numbers = builtins.range(*(constant(bound, "a bound of static_range") for bound in bounds))
    if numbers[_MOST_EXPANSIONS:]:
        raise ValueError(f"static_range expands at most {_MOST_EXPANSIONS} times; use range")
    return numbers


def block_idx() -> Scalar:
    return Scalar(add("block_index"), int32)


def block_num() -> Scalar:
    return Scalar(add("block_count"), int32)


def sub_block_idx() -> Scalar:
    return Scalar(add("sub_block_index"), int32)


def sub_block_num() -> Scalar:
    return Scalar(add("sub_block_count"), int32)


def sync_all() -> None:
    """Waits for every core of the launch."""
    add("sync_all")


@contextmanager
def cv_strategy(mode: Any) -> Iterator[None]:
    """Each vector core takes half of the tiles that come from L0C or GM in this block."""
    split = member(DistribMode, mode)
    if split not in (DistribMode.SplitByM, DistribMode.SplitByN):
        raise ValueError(f"cv_strategy takes SplitByM or SplitByN, not {split.name}")
    recorder = current()
    outer, recorder.strategy = recorder.strategy, int(split == DistribMode.SplitByN)
    try:
        yield
    finally:
        recorder.strategy = outer


class Text:
    """An f-string with run-time values in it."""

    def __init__(self, parts: list[Any]) -> None:
        self.parts = parts

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


def device_print(*values: Any, sep: str = " ", end: str = "\n") -> None:
    if not current().debug:
        return
    texts, inputs = [""], list[Value]()
    for number, value in enumerate(values):
        texts[-1] += sep if number else ""
        for part in value.parts if isinstance(value, Text) else [value]:
            if isinstance(part, LocalTensor):
                require_type("print", part.dtype)
            if isinstance(part, Scalar | LocalTensor):
                inputs.append(part)
                texts.append("")
            else:
                texts[-1] += str(part)
    texts[-1] += end
    add("print", *inputs, texts=texts)


def device_assert(test: Any, message: object = None) -> None:
    if current().debug:
        detail = "" if message is None else f": {message}"
        add("assert", scalar(test, bit), texts=[f"an assertion failed{detail}"])


static_print = print


def static_assert(test: Any, message: object = None) -> None:
    if isinstance(test, Value):
        raise TypeError("static_assert takes a constant; device_assert checks run-time values")
    if not test:
        raise AssertionError("a static assertion failed" + (f": {message}" if message else ""))


def unsupported(name: str) -> Callable[..., NoReturn]:
    def refuse(*arguments: object, **keywords: object) -> NoReturn:
        raise NotImplementedError(f"aicsim does not support asctile.{name}")

    return refuse
