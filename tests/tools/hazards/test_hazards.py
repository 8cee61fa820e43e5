"""Each case of hazards.asc gives its finding at its marked lines, and its twin is clean."""

import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).with_name("hazards.asc")


def read_cases():
    cases = {}
    for number, line in enumerate(SOURCE.read_text().splitlines(), 1):
        if found := re.search(r"// case (\w+): (error|warning) (\w+) \"(.*)\"", line):
            lines = set()
            cases[found[1]] = (*found.groups()[1:], lines)
        elif line.endswith("// FAULT"):
            lines.add(number)
    return cases


CASES = read_cases()


@pytest.fixture(scope="module")
def program(compiled):
    return compiled(SOURCE)


@pytest.mark.parametrize("name", CASES)
def test_fault_is_named_at_its_lines(aicsim, program, name):
    severity, kind, words, lines = CASES[name]
    status = 3 if severity == "error" else 0
    summary = aicsim.summary("--cycle-budget", "1e8", program, "--", name, status=status)
    found = [f for f in summary["findings"] if (f["severity"], f["kind"]) == (severity, kind)]
    assert words in summary["stderr"]
    assert lines
    assert lines <= {place["line"] for finding in found for place in finding["locations"]}
    assert len(summary["launches"]) == 1


@pytest.mark.parametrize("name", CASES)
def test_twin_is_clean(aicsim, program, name):
    assert aicsim.summary(program, "--", name, "fixed")["findings"] == []


def test_repeats_fold_into_one_diagnostic_with_excerpts(aicsim, program):
    summary = aicsim.summary(program, "--", "BlocksShareOutput", status=3)
    assert len(summary["findings"]) == 1
    assert "DataCopy(y[fixed ? GetBlockIdx() * 64 : 0], out, 64);" in summary["stderr"]


def test_cycle_budget_is_adjustable(aicsim, program):
    arguments = ("--cycle-budget", 1000, program, "--", "Runaway", "fixed")
    assert aicsim.summary(*arguments, status=3)["findings"][0]["kind"] == "deadlock"


def test_a_timing_only_run_cannot_tell_that_bytes_are_equal(aicsim, program):
    summary = aicsim.summary("--timing-only", program, "--", "BlocksAgree", status=3)
    assert "without --timing-only" in summary["stderr"]
