"""The program that is being recorded, and the place in it where operations go."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from aicsim import _native
from aicsim.errors import CompileError


@dataclass(frozen=True)
class Block:
    parent: "Block | None" = None
    node: int | None = None  # The loop or branch that holds it.
    otherwise: bool = False

    def sees(self, other: "Block") -> bool:
        return self is other or (self.parent is not None and self.parent.sees(other))


class Value:
    """A node of the program."""

    # NumPy scalars then leave their operators to these classes.
    __array_ufunc__ = None

    def __init__(self, node: int) -> None:
        self.node = node
        self.block = current().block

    def __bool__(self) -> bool:
        raise TypeError("a run-time value has no truth in plain Python; use it in a jit function")


class Recorder:
    def __init__(self, cv_ratio: int, debug: bool) -> None:
        self.program = _native.Program()
        self.cv_ratio = cv_ratio
        self.debug = debug
        self.block = Block()
        self.stack: list[tuple[str, str, int, int]] = []  # File, function, line and column.
        self.strategy: int | None = None  # The axis of the enclosing cv_strategy.

    def add(self, op: str, *inputs: Value, **fields: Any) -> int:
        fields["inputs"] = inputs
        for name in ("inputs", "offsets", "limits"):
            if not all(self.block.sees(value.block) for value in fields.get(name, ())):
                raise ValueError("a value is used outside the loop, branch or kernel that made it")
            fields[name] = [value.node for value in fields.get(name, ())]
        fields.setdefault("strategy", self.strategy)
        return self.program.add(self.block.node, self.block.otherwise, self.stack, op, fields)

    @contextmanager
    def inside(self, block: Block) -> Iterator[None]:
        outer, self.block = self.block, block
        try:
            yield
        finally:
            self.block = outer

    @contextmanager
    def active(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[Recorder | None] = ContextVar("recorder", default=None)


def is_recording() -> bool:
    return _current.get() is not None


def current() -> Recorder:
    recorder = _current.get()
    if recorder is None:
        raise CompileError("this works only inside a kernel; launch it as kernel[blocks](...)")
    return recorder


def add(op: str, *inputs: Value, **fields: Any) -> int:
    return current().add(op, *inputs, **fields)
