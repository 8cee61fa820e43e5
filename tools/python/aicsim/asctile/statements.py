"""Records a kernel's statements. Each loop body and each arm of a branch is visited once."""

import ast
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from aicsim.asctile import control
from aicsim.asctile.dtypes import bit, int32
from aicsim.asctile.expressions import OPERATORS, Expressions
from aicsim.asctile.recorder import Block, Value, add, current
from aicsim.asctile.scalars import Scalar, index, scalar
from aicsim.asctile.source import Source, assigned_names
from aicsim.asctile.variables import Variable, can_vary

_MOST_CALLS = 16


def record_call(source: Source, arguments: dict[str, Any]) -> Any:
    """Records the function's body in place, and returns what it returns."""
    stack = current().stack
    if len(stack) == _MOST_CALLS:
        raise RecursionError(f"jit functions are inlined, at most {_MOST_CALLS} deep")
    stack.append(source.place(source.tree))
    try:
        statements = Statements(source, arguments)
        statements.run(source.tree.body)
        return statements.result
    finally:
        stack.pop()


class Statements(Expressions):
    def __init__(self, source: Source, names: dict[str, Any]) -> None:
        super().__init__(source, names)
        self.top = current().block
        self.returned = False
        self.result: Any = None

    def run(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            if not self.returned:
                self.visit(statement)

    def on_Pass(self, node: ast.Pass) -> None:
        pass

    def on_Expr(self, node: ast.Expr) -> None:
        self.visit(node.value)

    def on_Return(self, node: ast.Return) -> None:
        if current().block is not self.top:
            raise SyntaxError("a kernel cannot return from inside a run-time loop or branch")
        self.result = self.visit(node.value) if node.value else None
        self.returned = True

    def on_Assert(self, node: ast.Assert) -> None:
        test = self.visit(node.test)
        check = control.device_assert if isinstance(test, Value) else control.static_assert
        check(test, self.visit(node.msg) if node.msg else ast.unparse(node.test))

    def on_Assign(self, node: ast.Assign) -> None:
        value = self.visit(node.value)
        for target in node.targets:
            self.bind(target, value)

    def on_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.bind(node.target, self.visit(node.value))

    def on_AugAssign(self, node: ast.AugAssign) -> None:
        operands = self.visit(node.target), self.visit(node.value)
        self.bind(node.target, OPERATORS[type(node.op)](*operands))

    def bind(self, target: ast.expr, value: Any) -> None:
        if isinstance(target, ast.Name):
            self.names[target.id] = value
        elif isinstance(target, ast.Tuple | ast.List):
            values = list(value)
            if len(values) != len(target.elts):
                raise ValueError(f"{len(values)} values cannot go to {len(target.elts)} names")
            for part, item in zip(target.elts, values, strict=True):
                self.bind(part, item)
        elif isinstance(target, ast.Subscript) and current().block is self.top:
            self.visit(target.value)[self.visit(target.slice)] = value
        else:
            raise SyntaxError(f"a kernel cannot assign to {ast.unparse(target)} here")

    def on_With(self, node: ast.With) -> None:
        with ExitStack() as stack:
            for item in node.items:
                value = stack.enter_context(self.visit(item.context_expr))
                if item.optional_vars:
                    self.bind(item.optional_vars, value)
            self.run(node.body)

    def on_If(self, node: ast.If) -> None:
        test = self.visit(node.test)
        if not isinstance(test, Value):
            return self.run(node.body if test else node.orelse)
        arms = self.branch(test)
        before, after = self.names, []
        for arm, statements in zip(arms, (node.body, node.orelse), strict=True):
            self.names = dict(before)
            with current().inside(arm):
                self.run(statements)
            after.append(self.names)
        self.names = before
        for name in list(before):
            values = [names[name] for names in after]
            if any(value is not before[name] for value in values):
                before[name] = self.join(name, arms, values)

    def on_For(self, node: ast.For) -> None:
        loop = self.visit(node.iter)
        if node.orelse:
            raise SyntaxError("a loop in a kernel cannot have an else")
        if isinstance(loop, range):
            for number in loop:
                self.bind(node.target, number)
                self.run(node.body)
            return
        if not isinstance(loop, control.range) or not isinstance(node.target, ast.Name):
            raise SyntaxError("a kernel loops with one name, over range or static_range")
        bounds = [index(bound) for bound in loop.bounds]
        variables = self.carried(node.body, node.target.id)
        head = add("for", *bounds, number=loop.unroll_factor, flag=loop.gm_barrier)
        with self.iteration(head, variables, node.target.id):
            self.names[node.target.id] = Scalar(head, int32)
            self.run(node.body)

    def on_While(self, node: ast.While) -> None:
        if node.orelse:
            raise SyntaxError("a loop in a kernel cannot have an else")
        variables = self.carried(node.body)
        with self.iteration(add("while"), variables):
            add("leave_unless", scalar(self.visit(node.test), bit))
            self.run(node.body)

    def carried(self, body: list[ast.stmt], counter: str = "") -> list[Variable]:
        """A variable for each name that is set now, and that the body sets again."""
        changing = {counter, *assigned_names(body)}

        def decided(test: ast.expr) -> bool | None:
            """The outcome of a condition on constants that the loop leaves alone."""
            for part in ast.walk(test):
                if isinstance(part, ast.Call) or (
                    isinstance(part, ast.Name)
                    and (part.id in changing or isinstance(self.names.get(part.id), Value))
                ):
                    return None
            outcome = self.visit(test)
            return None if isinstance(outcome, Value) else bool(outcome)

        variables = []
        for name in assigned_names(body, decided):
            if name != counter and can_vary(self.names.get(name)):
                variables.append(Variable(name, self.names[name]))
                variables[-1].assign(self.names[name])
        return variables

    @contextmanager
    def iteration(self, loop: int, variables: list[Variable], counter: str = "") -> Iterator[None]:
        before = self.names
        with current().inside(Block(current().block, loop)):
            self.names = before | {variable.name: variable.read() for variable in variables}
            yield
            for variable in variables:
                variable.assign(self.names[variable.name], for_next_iteration=True)
        for name in before.keys() - {counter, *(variable.name for variable in variables)}:
            if self.names[name] is not before[name]:
                raise TypeError(f"{name} is {before[name]!r}, which a run-time loop cannot change")
        self.names = before | {variable.name: variable.read() for variable in variables}
