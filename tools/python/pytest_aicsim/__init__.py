"""The pytest plugin. Every test run loads it, so it imports aicsim only for those that use it."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from pytest_aicsim.guard import Guard

_guards: dict[pytest.Item, Guard] = {}


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("aicsim").addoption
    add("--aicsim-update", action="store_true", help="store passing tests' times as baselines")
    add(
        "--aicsim-max-slowdown",
        type=float,
        default=2.0,
        metavar="PERCENT",
        help="by how much a time may exceed its baseline (default 2)",
    )
    add("--aicsim-reports", metavar="DIR", help="keep the report.html of each failing test")
    add("--aicsim-sarif", metavar="FILE", help="write the findings of all tests as SARIF")


def pytest_configure(config: pytest.Config) -> None:
    # Workers of pytest-xdist send their findings to the process that started them.
    if (file := config.getoption("aicsim_sarif")) and not hasattr(config, "workerinput"):
        from pytest_aicsim.sarif import SarifFile

        config.pluginmanager.register(SarifFile(config.invocation_params.dir, file))


@pytest.fixture
def aicsim_guard(request: pytest.FixtureRequest) -> Iterator[Guard]:
    """Runs kernels, and fails the test on an error finding or a time over its limit."""
    from pytest_aicsim.guard import Guard

    guard = _guards[request.node] = Guard(request.node)
    yield guard
    guard.finish()


@pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]  # pluggy 1.0 has no annotations.
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    outcome = yield
    if (guard := _guards.get(item)) is not None:
        report = outcome.get_result()
        guard.note_outcome(report)
        if report.when == "teardown":
            report.aicsim_findings = _guards.pop(item).findings
