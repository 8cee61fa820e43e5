"""Gathers the findings of all tests into one SARIF file."""

import json
import os
from pathlib import Path
from typing import Any

import pytest
from aicsim import InputError, _native


def findings_of(summary: dict[str, Any]) -> str:
    """The part of a summary that SARIF needs, in a form that passes between processes."""
    return json.dumps({key: summary[key] for key in ("findings", "waived", "cut_short_by")})


def cut_short_by(cause: str) -> str:
    """Stands for findings that never came, so that their absence does not read as a clean run."""
    return findings_of({"findings": [], "waived": [], "cut_short_by": cause})


class SarifFile:
    def __init__(self, folder: Path, file: str) -> None:
        self._root = os.fsencode(folder)
        self._file = os.fsencode(folder / file)
        self._by_test: list[tuple[str, list[str]]] = []
        try:
            _native.require_writable(self._file)
        except InputError as error:
            raise pytest.UsageError(f"--aicsim-sarif: {error}") from None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if findings := getattr(report, "aicsim_findings", None):
            self._by_test.append((report.nodeid, findings))

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        # Sorted, as parallel tests end in any order.
        summaries = [each for _, findings in sorted(self._by_test) for each in findings]
        if exitstatus not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            summaries.append(cut_short_by(f"pytest's exit status {int(exitstatus)}"))
        try:
            _native.write_file(self._file, _native.sarif(summaries, self._root))
        except InputError as error:
            pytest.exit(f"--aicsim-sarif: {error}", pytest.ExitCode.USAGE_ERROR)
