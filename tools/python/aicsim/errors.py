"""What aicsim raises."""

from aicsim.result import Result


class Error(Exception):
    """The base of the rest. `result` is that of the session which the error ended, if any."""

    result: Result | None = None


class InputError(Error, ValueError):
    """A bad argument, key, platform or file."""


class CompileError(InputError):
    """A kernel that does not compile."""


class MemoryOverflowError(CompileError, RuntimeError):
    """An asctile kernel whose tiles do not fit the chip."""


class KernelFault(Error):
    """A finding of severity `error`. `kind` is as in the summary, such as "race"."""

    def __init__(self, message: str, kind: str = "") -> None:
        super().__init__(message)
        self.kind = kind


class WrongResult(Error):
    """An output differs from its reference."""


class KernelWarning(UserWarning):
    """A finding of severity `warning`."""
