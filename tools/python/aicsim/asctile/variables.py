"""Names that a run-time loop or branch hands on."""

from typing import Any

from aicsim.asctile.recorder import Value, add
from aicsim.asctile.scalars import GlobalAddress, Scalar, is_number, scalar, type_of
from aicsim.asctile.tensors import LocalTensor


def can_vary(value: object) -> bool:
    return is_number(value) or isinstance(value, Scalar | GlobalAddress | LocalTensor)


def _kind(value: Any) -> str:
    return repr(value) if isinstance(value, Value) else f"Scalar({type_of(value)})"


class Variable(Value):
    def __init__(self, name: str, like: Any) -> None:
        self.name = name
        self.like = like
        self.dtype = like.dtype if isinstance(like, GlobalAddress | LocalTensor) else type_of(like)
        self.fields = {
            "type": "i64" if isinstance(like, GlobalAddress) else self.dtype.native,
            "shape": like.shape if isinstance(like, LocalTensor) else None,
        }
        super().__init__(add("variable", **self.fields))

    def assign(self, value: Any, for_next_iteration: bool = False) -> None:
        holds_scalars = not isinstance(self.like, GlobalAddress | LocalTensor)
        if holds_scalars and is_number(value) and (self.dtype.is_float() or value == int(value)):
            value = scalar(value, self.dtype)
        if not can_vary(value) or _kind(value) != _kind(self.like):
            raise TypeError(
                f"{self.name} must keep its type through a run-time loop or branch, but "
                f"{_kind(self.like)} becomes {_kind(value) if can_vary(value) else repr(value)}"
            )
        add("assign", self, value, flag=for_next_iteration)

    def read(self) -> Value:
        node = add("read", self, **self.fields)
        if isinstance(self.like, LocalTensor):
            return LocalTensor(node, self.dtype, self.like.shape, self.like.location)
        if isinstance(self.like, GlobalAddress):
            return GlobalAddress(node, self.dtype)
        return Scalar(node, self.dtype)
