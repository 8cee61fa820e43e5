"""What the fixture `aicsim_guard` gives a test."""

import json
import math
import os
import re
import subprocess
import tempfile
import warnings
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import pytest
from aicsim import InputError, KernelFault, Result, Session, _native
from aicsim.command import PROGRAM
from aicsim.session import Place

from pytest_aicsim import baselines, sarif


def _fail(message: str) -> NoReturn:
    # The kernel's lines say where the fault is, and Python's would bury them.
    raise pytest.fail.Exception(message, pytrace=False) from None


@dataclass(frozen=True)
class _Limits:
    max_us: float | None
    baseline: bool
    max_slowdown: float

    def __post_init__(self) -> None:
        if self.max_us is not None and not 0 < self.max_us < math.inf:
            raise InputError(f"max_us must be a positive time, not {self.max_us}")
        if not isinstance(self.baseline, bool):
            raise InputError(f"baseline must be True or False, not {self.baseline!r}")
        if not 0 <= self.max_slowdown < math.inf:
            raise InputError(f"max_slowdown must be 0 percent or more, not {self.max_slowdown}")


class Guard:
    def __init__(self, test: pytest.Item) -> None:
        self.findings: list[str] = []  # Of each run, for SARIF.
        self._test = test
        self._option = test.config.getoption
        classes = [node.name for node in test.listchain() if isinstance(node, pytest.Class)]
        self._name = "::".join([*classes, test.name])
        self._baseline_file = test.path.with_suffix(".times.json")
        self._baselines_on: Counter[str] = Counter()
        self._new_times: dict[str, float] = {}
        self._report_folder = _report_folder(test)
        self._reports: dict[Path, str] = {}
        self._runs = self._unopened = 0
        self._passed = self._failed = False

    def session(
        self,
        platform: Place | None = None,
        *,
        max_us: float | None = None,
        baseline: bool = False,
        max_slowdown: float | None = None,
        **options: Any,
    ) -> AbstractContextManager[Session]:
        """An aicsim.Session with these `options`, which is judged when its block ends."""
        limits = self._limits(max_us, baseline, max_slowdown)
        self._unopened += 1
        return self._session(platform, limits, options)

    @contextmanager
    def _session(
        self, platform: Place | None, limits: _Limits, options: dict[str, Any]
    ) -> Iterator[Session]:
        self._unopened -= 1
        # With AICSIM_OUT, all tests would share one folder.
        defaults: dict[str, Any] = {"out": "", "report": self._report_folder is not None}
        session = Session(platform, **defaults | options)
        errors: list[bytes] = []
        try:
            with session:
                try:
                    yield session
                finally:
                    # Also those whose KernelFault the test has caught.
                    found = session.native.findings()
                    errors = [text for severity, _, _, text in found if severity == "error"]
        except KernelFault as fault:
            errors = errors or [str(fault).encode()]
        finally:
            self._record(session.result if session.has_result else None, session.trial_us)
        if errors:
            _fail(b"".join(errors).decode(errors="replace").rstrip())
        self._judge_time(session.result, limits, session.trial_us)

    def run(
        self,
        *arguments: Place,
        platform: Place | None = None,
        set: Mapping[str, object] | None = None,
        out: Place | None = None,
        max_us: float | None = None,
        baseline: bool = False,
        max_slowdown: float | None = None,
    ) -> Result:
        """`aicsim run` with these arguments. Any exit status but 0 fails the test."""
        limits = self._limits(max_us, baseline, max_slowdown)
        chip = Session(platform, set=set)
        with tempfile.TemporaryDirectory(prefix="aicsim-") as scratch:
            summary = Path(scratch, "summary.json")
            folder = out or (Path(scratch, "out") if self._report_folder else None)
            command: list[Place] = [PROGRAM, "run", "--summary", summary]
            command += ["--platform", chip.platform, *(f"--set={each}" for each in chip.overrides)]
            command += ["--out", folder] if folder else []
            done = subprocess.run(
                [*command, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
            )
            text = done.stdout.decode(errors="replace")
            result = None
            if summary.exists():
                page = Path(folder, "report.html").read_text("utf-8") if folder else None
                result = Result(json.loads(summary.read_bytes()), text, page)
        self._record(result)
        if done.returncode != 0 or result is None:
            _fail(f"aicsim run ended with status {done.returncode}\n{text.rstrip()}")
        print(text, end="")
        self._judge_time(result, limits)
        return result

    def note_outcome(self, report: pytest.TestReport) -> None:
        self._passed |= report.when == "call" and report.passed
        self._failed |= report.failed
        if report.failed and self._reports:
            report.sections.append(("aicsim reports", "\n".join(map(str, self._reports))))

    def finish(self) -> None:
        if self._passed and self._unopened:
            _fail("aicsim_guard.session() checks nothing unless it is used in a `with` statement")
        try:
            if self._report_folder:
                for earlier in self._report_folder.glob("report*.html"):
                    earlier.unlink()
            if self._failed:
                for file, page in self._reports.items():
                    _native.write_file(os.fsencode(file), page)
            # Not sooner: the time of a kernel that computes the wrong thing is no baseline.
            if self._passed and self._new_times:
                baselines.update(self._baseline_file, self._new_times)
        except (InputError, OSError) as error:
            _fail(str(error))

    def _limits(self, max_us: float | None, baseline: bool, max_slowdown: float | None) -> _Limits:
        if max_slowdown is None:
            return _Limits(max_us, baseline, self._option("aicsim_max_slowdown"))
        if not baseline:
            raise InputError("max_slowdown needs baseline=True")
        return _Limits(max_us, baseline, max_slowdown)

    def _record(self, result: Result | None, trial_us: float = 0) -> None:
        self._runs += 1
        if result is None:
            self.findings.append(sarif.cut_short_by(f"an error in {self._test.nodeid}"))
            return
        self.findings.append(sarif.findings_of(result.summary))
        number = "" if self._runs == 1 else f"-{self._runs}"
        if self._report_folder and result.report:
            self._reports[self._report_folder / f"report{number}.html"] = result.report
        self._test.user_properties += [
            (f"aicsim{number}.{key}", value) for key, value in _properties(result, trial_us)
        ]

    def _judge_time(self, result: Result, limits: _Limits, trial_us: float = 0) -> None:
        if not result.summary["launches"]:
            _fail("no kernel was launched, so nothing was checked")
        time = round(result.duration_us - trial_us, 3)
        if limits.max_us is not None and time > limits.max_us:
            _fail(f"{time:.3f} us is over the limit of {limits.max_us} us\n{result!r}")
        if limits.baseline:
            try:
                self._judge_by_baseline(time, result, limits.max_slowdown)
            except InputError as error:
                _fail(str(error))

    def _judge_by_baseline(self, time: float, result: Result, max_slowdown: float) -> None:
        platform, file = result.summary["platform"], self._baseline_file
        self._baselines_on[platform] += 1
        count = self._baselines_on[platform]
        name = f"{self._name} on {platform}" + (f" #{count}" if count > 1 else "")
        stored = baselines.read(file).get(name)
        if self._option("aicsim_update"):
            self._new_times[name] = time
            return
        advice = "Run pytest with --aicsim-update to store it, and commit the file."
        if stored is None:
            _fail(f"{file} has no baseline for '{name}', which took {time:.3f} us. {advice}")
        percent = 100 * (time / stored - 1)
        change = f"{time:.3f} us is {percent:+.2f}% from the baseline of {stored:.3f} us in {file}"
        if percent > max_slowdown:
            _fail(f"{change}, over the limit of {max_slowdown:g}%. Intended? {advice}\n{result!r}")
        if percent < -max_slowdown:
            # A baseline that is too slow would let the gain be lost unseen.
            warnings.warn(f"{change}. {advice}", pytest.PytestWarning, stacklevel=1)


def _report_folder(test: pytest.Item) -> Path | None:
    if not (folder := test.config.getoption("aicsim_reports")):
        return None
    # The checksum keeps apart the tests whose names differ only in what is replaced or cut.
    name = re.sub(r"[^\w.-]+", "_", test.name, flags=re.ASCII)[:100]
    checksum = zlib.crc32(os.fsencode(test.nodeid))
    return Path(test.config.invocation_params.dir, folder, f"{name}-{checksum:08x}")


def _properties(result: Result, trial_us: float) -> Iterator[tuple[str, object]]:
    yield "platform", result.summary["platform"]
    yield "duration_us", f"{result.duration_us - trial_us:.3f}"
    yield "cycles", result.cycles
    for severity in ("error", "warning"):
        yield f"{severity}s", sum(finding["severity"] == severity for finding in result.findings)
    for number, finding in enumerate(result.findings, 1):
        place = "".join(f"{at['file']}:{at['line']}: " for at in finding["locations"][:1])
        yield f"finding.{number}", place + "{severity}: {message} [{kind}]".format_map(finding)
