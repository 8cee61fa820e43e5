"""Evaluates a kernel's expressions. Constants follow Python, and run-time values are recorded."""

import ast
import builtins
import functools
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from aicsim.asctile import control, elementwise
from aicsim.asctile.dtypes import ConstExpr, bit
from aicsim.asctile.recorder import Block, Value, add, current
from aicsim.asctile.scalars import Scalar, is_number, scalar
from aicsim.asctile.source import Source
from aicsim.asctile.variables import Variable, can_vary
from aicsim.errors import CompileError

OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.MatMult: operator.matmul,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
    ast.Not: lambda x: x.truth() == 0 if isinstance(x, Scalar) else not x,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda x, y: x in y,
    ast.NotIn: lambda x, y: x not in y,
}


def _folding(function: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *values: functools.reduce(function, values[0] if len(values) == 1 else values)


_BUILTINS = vars(builtins) | {
    "range": control.range,
    "print": control.device_print,
    "max": _folding(elementwise.maximum),
    "min": _folding(elementwise.minimum),
    "sum": _folding(operator.add),
}


class Expressions:
    def __init__(self, source: Source, names: dict[str, Any]) -> None:
        self.source = source
        self.names = names

    @contextmanager
    def at(self, node: ast.expr | ast.stmt) -> Iterator[None]:
        """What is recorded or raised inside belongs to this place in the source."""
        stack = current().stack
        outer, stack[-1] = stack[-1], self.source.place(node)
        try:
            yield
        except CompileError:
            raise
        except Exception as error:
            raise self.source.error(node, str(error) or type(error).__name__, stack) from error
        finally:
            stack[-1] = outer

    def visit(self, node: ast.expr | ast.stmt) -> Any:
        with self.at(node):
            handler = getattr(self, f"on_{type(node).__name__}", None)
            if handler is None:
                raise SyntaxError(f"a kernel cannot use Python's {type(node).__name__} syntax")
            return handler(node)

    def on_Constant(self, node: ast.Constant) -> Any:
        return node.value

    def on_Name(self, node: ast.Name) -> Any:
        if node.id in self.names:
            return self.names[node.id]
        if node.id in self.source.local_names:
            raise NameError(
                f"{node.id} is not set here; what a run-time loop or branch sets first ends with it"
            )
        for scope in (self.source.closure(), self.source.function.__globals__, _BUILTINS):
            if node.id in scope:
                value = scope[node.id]
                return value.value if isinstance(value, ConstExpr) else value
        raise NameError(f"name '{node.id}' is not defined")

    def on_Attribute(self, node: ast.Attribute) -> Any:
        return getattr(self.visit(node.value), node.attr)

    def on_Subscript(self, node: ast.Subscript) -> Any:
        return self.visit(node.value)[self.visit(node.slice)]

    def on_Slice(self, node: ast.Slice) -> slice:
        return slice(*(part and self.visit(part) for part in (node.lower, node.upper, node.step)))

    def on_List(self, node: ast.List) -> list[Any]:
        return self._items(node.elts)

    def on_Tuple(self, node: ast.Tuple) -> tuple[Any, ...]:
        return tuple(self._items(node.elts))

    def _items(self, nodes: list[ast.expr]) -> list[Any]:
        items: list[Any] = []
        for node in nodes:
            items += self.visit(node.value) if isinstance(node, ast.Starred) else [self.visit(node)]
        return items

    def on_Call(self, node: ast.Call) -> Any:
        function = self.visit(node.func)
        arguments = self._items(node.args)
        keywords: dict[str, Any] = {}
        for keyword in node.keywords:
            value = self.visit(keyword.value)
            keywords |= value if keyword.arg is None else {keyword.arg: value}
        return function(*arguments, **keywords)

    def on_UnaryOp(self, node: ast.UnaryOp) -> Any:
        return OPERATORS[type(node.op)](self.visit(node.operand))

    def on_BinOp(self, node: ast.BinOp) -> Any:
        return OPERATORS[type(node.op)](self.visit(node.left), self.visit(node.right))

    def on_Compare(self, node: ast.Compare) -> Any:
        if len(node.ops) > 1:
            raise SyntaxError("a kernel cannot chain comparisons; join them with `and`")
        return OPERATORS[type(node.ops[0])](self.visit(node.left), self.visit(node.comparators[0]))

    def on_BoolOp(self, node: ast.BoolOp) -> Any:
        """After a run-time operand, the rest are evaluated whatever its value."""
        is_and = isinstance(node.op, ast.And)
        result = self.visit(node.values[0])
        for operand in node.values[1:]:
            if isinstance(result, Value):
                a, b = scalar(result, bit), scalar(self.visit(operand), bit)
                result = a & b if is_and else a | b
            elif bool(result) == is_and:
                result = self.visit(operand)
                result = result.truth() if isinstance(result, Scalar) else result
        return result

    def on_IfExp(self, node: ast.IfExp) -> Any:
        test = self.visit(node.test)
        if not isinstance(test, Value):
            chosen = self.visit(node.body if test else node.orelse)
            return scalar(chosen) if is_number(chosen) else chosen
        arms = self.branch(test)
        values = []
        for arm, expression in zip(arms, (node.body, node.orelse), strict=True):
            with current().inside(arm):
                values.append(self.visit(expression))
        return self.join("the result", arms, values)

    def branch(self, test: Value) -> list[Block]:
        node = add("if", scalar(test, bit))
        return [Block(current().block, node, otherwise) for otherwise in (False, True)]

    def join(self, name: str, arms: list[Block], values: list[Any]) -> Value:
        """The value from the arm that runs."""
        like = next((value for value in values if isinstance(value, Value)), values[0])
        if not can_vary(like):
            raise TypeError(f"{name} is {like!r}, which cannot depend on a run-time condition")
        variable = Variable(name, like)
        for arm, value in zip(arms, values, strict=True):
            with current().inside(arm):
                variable.assign(value)
        return variable.read()

    def on_JoinedStr(self, node: ast.JoinedStr) -> str | control.Text:
        parts = self._items(node.values)
        return "".join(parts) if all(isinstance(p, str) for p in parts) else control.Text(parts)

    def on_FormattedValue(self, node: ast.FormattedValue) -> Any:
        value = self.visit(node.value)
        if isinstance(value, Value):
            return value
        conversion = f"!{chr(node.conversion)}" if node.conversion >= 0 else ""
        style = self.visit(node.format_spec) if node.format_spec else ""
        return f"{{{conversion}:{style}}}".format(value)
