"""A simulated device, and the launches on it."""

import json
import operator
import os
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import TracebackType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aicsim import _native
from aicsim.arrays import HostArray, bytes_at
from aicsim.errors import Error, InputError, KernelFault, KernelWarning
from aicsim.result import Result

Place = str | os.PathLike[str]

# A process has one session at a time, so threads take turns.
_turn = threading.RLock()
_open: "Session | None" = None
_last: Result | None = None
_default: tuple[str, list[str]] | None = None


def assignments(values: Mapping[str, object] | None) -> list[str]:
    """As the command line takes them."""

    def text(value: object) -> str:
        return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)

    return [f"{key}={text(value)}" for key, value in (values or {}).items()]


def set_platform(platform: Place, set: Mapping[str, object] | None = None) -> None:
    """Chooses the platform, and overrides of its keys, for the sessions that name none."""
    global _default
    with _turn:
        if _open is not None:
            raise InputError("the platform cannot change while a Session is open")
        chosen = os.fspath(platform), assignments(set)
        _native.check_platform(*chosen)
        _default = chosen


def next_platform() -> tuple[str, list[str]]:
    """The platform and the overrides that a launch would now run on."""
    with _turn:
        session = _open or Session()
        return session.platform, session.overrides


def last_result() -> Result:
    """Of the session that ended last. A launch outside a Session is one of its own."""
    if _last is None:
        raise InputError("nothing has run yet")
    return _last


class Session:
    """Inside its `with` block, all launches share one device, summary and timeline."""

    def __init__(
        self,
        platform: Place | None = None,
        *,
        set: Mapping[str, object] | None = None,
        out: Place | None = None,
        report: bool | None = None,
        timing_only: bool = False,
        start: str | None = None,
        threads: int = 0,
        cycle_budget: float | None = None,
        log_level: str | None = None,
        waive: str | Sequence[str] | None = None,
        waivers: Place | None = None,
        warnings_as_errors: bool | None = None,
    ) -> None:
        if not 0 <= threads <= 1024:
            raise InputError(f"threads must be from 0 to 1024, not {threads}")
        if cycle_budget is not None and not cycle_budget > 0:
            raise InputError(f"cycle_budget must be positive, not {cycle_budget}")
        usual = _default or (os.environ.get("AICSIM_PLATFORM") or _native.default_platform, [])
        self.platform, inherited = usual if platform is None else (os.fspath(platform), [])
        self.overrides = inherited + assignments(set)
        self.timing_only = timing_only
        self.outputs: dict[str, NDArray[Any]] = {}
        self._out = os.environ.get("AICSIM_OUT", "") if out is None else os.fspath(out)
        self._report = "ipykernel" in sys.modules if report is None else report
        self._start = os.environ.get("AICSIM_START", "") if start is None else start
        self._limits = threads, cycle_budget
        waive = os.environ.get("AICSIM_WAIVE", "") if waive is None else waive
        self._policy = (
            [waive] if isinstance(waive, str) else list(waive),
            os.environ.get("AICSIM_WAIVERS", "") if waivers is None else os.fspath(waivers),
            warnings_as_errors,
        )
        self.trial_us = 0.0  # Of the launches whose results were not kept, as in autotuning.
        self._log_level = log_level
        self._result: Result | None = None

    @property
    def has_result(self) -> bool:
        return self._result is not None

    @property
    def result(self) -> Result:
        if self._result is None:
            raise InputError("a Session has a result once its `with` block has ended")
        return self._result

    def __enter__(self) -> "Session":
        global _open
        with ExitStack() as stack:
            stack.enter_context(_turn)
            if _open is not None:
                raise InputError("a Session is already open, and a process has one at a time")
            if self._log_level is not None:
                earlier = _native.exchange_log_level(self._log_level)
                stack.callback(_native.exchange_log_level, earlier)
            self._folder = self._out
            if self._report and not self._out:
                self._folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="aicsim-"))
            rest = self._limits + self._policy
            self.native = _native.Session(
                self.platform, self.overrides, self._folder, self.timing_only, self._start, *rest
            )
            stack.callback(self.native.close)
            self._close = stack.pop_all()
        self._raised: list[tuple[str, str, int, bytes]] = []
        self.trial_us = 0.0
        self._result = None
        _open = self
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        global _open, _last
        with self._close:
            _open = None
            summary = json.loads(self.native.summary_json())
            # A mistake before the first launch must not replace the files of an earlier run.
            if error is not None and not summary["launches"]:
                return
            self.native.write_outputs()
            report = Path(self._folder, "report.html").read_text("utf-8") if self._folder else None
            text = self.native.summary_text().decode(errors="replace")
            _last = self._result = Result(summary, text, report, self.outputs)
            if isinstance(error, Error):
                error.result = self._result

    def raise_findings(self) -> None:
        """Those that are new since the last call."""
        findings = self.native.findings()
        known, self._raised = self._raised, findings
        errors = []
        for severity, kind, _, raw in (finding for finding in findings if finding not in known):
            text = raw.decode(errors="replace").rstrip()
            if severity == "error":
                errors.append((kind, text))
            else:
                warnings.warn(text, KernelWarning, stacklevel=2)
        if errors:
            raise KernelFault("\n".join(text for _, text in errors), errors[0][0])

    def launch(
        self, arrays: Sequence[HostArray], start: Callable[[list[int]], float], keep: bool = True
    ) -> float:
        """Calls `start` with the addresses of the arrays' copies on the device, and returns its
        duration. With `keep`, the arrays then take the results, unless a fault stopped it."""
        with ExitStack() as stack:
            addresses = [0] * len(arrays)
            for begin, end, members in _overlapping(arrays):
                base = self.native.upload(begin, end - begin)
                stack.callback(self.native.free, base)
                for index in members:
                    addresses[index] = base + arrays[index].address - begin
            first = self.native.launch_count()
            duration = start(addresses)
            self.trial_us += 0 if keep else duration
            copies = [pair for pair in zip(arrays, addresses, strict=True) if pair[0].size]
            for array, address in copies:
                self.native.note_read(address, array.size)
            try:
                if keep and not self.timing_only and self.native.completed_from(first):
                    _copy_back(copies)
            finally:
                self.raise_findings()
        return duration


def _overlapping(arrays: Sequence[HostArray]) -> list[tuple[int, int, list[int]]]:
    """Arrays that share host memory share device memory too. The groups are in argument order."""
    groups: list[tuple[int, int, list[int]]] = []
    for index, array in sorted(enumerate(arrays), key=lambda pair: pair[1].address):
        begin, end, members = array.address, array.address + array.size, [index]
        if groups and begin < groups[-1][1]:
            begin, earlier_end, earlier = groups.pop()
            end, members = max(end, earlier_end), earlier + members
        groups.append((begin, end, members))
    return sorted(groups, key=lambda group: min(group[2]))


def _copy_back(copies: list[tuple[HostArray, int]]) -> None:
    views = [(a, bytes_at(a.address, a.size), bytes_at(address, a.size)) for a, address in copies]
    for array, host, device in views:
        if not array.writable and not np.array_equal(host, device):
            raise InputError(f"the kernel wrote to {array.name}, which is read-only")
    for array, _, device in views:
        if array.writable:
            array.assign(device)


@contextmanager
def current_session(**options: Any) -> Iterator[Session]:
    """The open Session, or else one for the `with` block."""
    with _turn:
        if _open is None:
            with Session(**options) as session:
                yield session
        elif options:
            raise InputError(f"give {', '.join(options)} to the Session that is open")
        else:
            yield _open


def block_count(launch: Any) -> int | None:
    """From `kernel[blocks]` or `kernel[blocks, stream]`. None asks for one on each AI Core."""
    blocks = launch[0] if isinstance(launch, tuple) and len(launch) in (1, 2) else launch
    if blocks is None:
        return None
    if not hasattr(blocks, "__index__") or not 1 <= operator.index(blocks) <= 65535:
        raise InputError(f"the number of blocks must be an integer from 1 to 65535, not {blocks!r}")
    return operator.index(blocks)
