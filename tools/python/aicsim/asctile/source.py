"""The source of a jit function."""

import ast
import functools
import hashlib
import inspect
import linecache
import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from aicsim.errors import CompileError

Place = tuple[str, str, int, int]  # File, function, line and column.


class Source:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        try:
            lines, first = inspect.getsourcelines(function)
        except (OSError, TypeError) as error:
            raise CompileError(
                f"the source of {function!r} cannot be read; define it in a file or a notebook"
            ) from error
        # Under an `if`, an indented function parses with its columns as they are.
        indented = lines[0][0].isspace()
        module = ast.parse("if 1:\n" * indented + "".join(lines))
        ast.increment_lineno(module, first - 1 - indented)
        tree = module.body[0].body[0] if isinstance(module.body[0], ast.If) else module.body[0]
        if not isinstance(tree, ast.FunctionDef):
            raise CompileError("a kernel must be a plain function, made with def")
        self.tree = tree
        file = function.__code__.co_filename
        self.file = os.path.abspath(file) if os.path.exists(file) else _saved(file)
        self.local_names = set(assigned_names(tree.body))

    def closure(self) -> dict[str, Any]:
        cells = zip(
            self.function.__code__.co_freevars, self.function.__closure__ or (), strict=True
        )
        return {name: cell.cell_contents for name, cell in cells}

    def place(self, node: ast.expr | ast.stmt) -> Place:
        return self.file, self.tree.name, node.lineno, node.col_offset + 1

    def error(self, node: ast.expr | ast.stmt, message: str, stack: list[Place]) -> CompileError:
        text = linecache.getline(self.file, node.lineno).strip()
        callers = "".join(f"\n  called from {p[0]}:{p[2]}" for p in reversed(stack[:-1]))
        return CompileError(f"{self.file}:{node.lineno}: {message}\n    {text}{callers}")


@functools.cache
def _cells() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="aicsim-")


def _saved(name: str) -> str:
    """A file with the text of a notebook's cell, from which findings and reports can quote."""
    text = "".join(linecache.getlines(name)).encode()
    path = Path(_cells().name, f"cell-{hashlib.sha256(text).hexdigest()[:8]}.py")
    path.write_bytes(text)
    return str(path)


def assigned_names(
    nodes: Sequence[ast.AST], decided: Callable[[ast.expr], bool | None] = lambda test: None
) -> dict[str, None]:
    """In order, without the arms of each `if` that `decided` rules out."""
    names: dict[str, None] = {}
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names[node.id] = None
        elif isinstance(node, ast.If) and (outcome := decided(node.test)) is not None:
            names |= assigned_names(node.body if outcome else node.orelse, decided)
        else:
            names |= assigned_names(list(ast.iter_child_nodes(node)), decided)
    return names
