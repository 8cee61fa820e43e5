"""JUnit XML from `aicsim run` and `aicsim diff`."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest


@pytest.fixture
def junit(aicsim):
    """The test cases by name, and the text of those that failed."""

    def run(command, *arguments, status=0):
        aicsim(command, "--junit", "junit.xml", *arguments, status=status)
        (suite,) = ElementTree.parse("junit.xml").getroot()
        cases = {case.get("name"): case for case in suite}
        failed = {name: text for name, c in cases.items() if (text := c.findtext("failure"))}
        assert (int(suite.get("tests")), int(suite.get("failures"))) == (len(cases), len(failed))
        return cases, failed

    return run


def test_a_good_run_has_its_check_and_time(junit):
    cases, failed = junit("run", "add", "--summary", "summary.json")
    (launch,) = json.loads(Path("summary.json").read_text())["launches"]
    timed = f"time of {launch['kernel']}"
    assert (list(cases), failed) == (["numerics", "findings", timed, "exit status"], {})
    assert float(cases[timed].get("time")) * 1e6 == pytest.approx(launch["duration_us"], abs=1e-3)


def test_wrong_numerics_fail(junit):
    np.save("zeros.npy", np.zeros(64, np.float32))
    np.save("ones.npy", np.ones(64, np.float32))
    folder = Path(__file__).parents[3] / "docs/examples/scaled_add"
    _, failed = junit("run", folder, "x=ones.npy", "y=ones.npy", "z=zeros.npy", status=1)
    assert list(failed) == ["numerics", "exit status"] and "z[0]" in failed["numerics"]


def test_findings_fail_with_their_lines(junit, project, line_of):
    source, program = project
    _, failed = junit("run", program, "--", "-1", status=3)
    assert list(failed) == ["findings", "exit status"]
    assert f"{source}:{line_of('READ')}: MTE3 reads here" in failed["findings"]
    assert "time of fill" in junit("run", program, "--", "0", status=3)[1]


def test_a_programs_own_failure_is_not_green(junit, project):
    assert list(junit("run", project[1], "--", "1", "wrong", status=1)[1]) == ["exit status"]
    assert "SIGABRT" in junit("run", project[1], "--", "1", "abort", status=1)[1]["findings"]


def test_bad_input_replaces_an_earlier_pass_and_stays_text(junit):
    junit("run", "add")
    cases, failed = junit("run", os.fsdecode(b"<b>&\x01\xff.asc"), status=2)
    assert list(cases) == ["exit status"] and "no file '<b>&\ufffd.asc'" in failed["exit status"]
    Path("broken.asc").write_text("not C++")
    assert "compile error" in junit("run", "broken.asc", status=2)[1]["exit status"]


def test_diff_lists_what_it_judges(aicsim, junit, project):
    for name, status, arguments in (("a", 0, [1]), ("slow", 0, [9]), ("cut", 1, [1, "abort"])):
        aicsim("run", project[1], "--summary", name, "--", *arguments, status=status)
    cases, failed = junit("diff", "a", "a")
    assert {"time", "findings"} <= set(cases) and not failed
    assert list(junit("diff", "a", "slow", status=1)[1]) == ["time"]
    assert junit("diff", "a", "cut", status=1)[1] == {"ending": "B was cut short by SIGABRT"}
    junit("diff", "a", "a")
    assert junit("diff", "a", "absent", status=2)[1] == {"input": "nothing was compared"}


def test_a_killed_run_leaves_no_earlier_pass(aicsim, junit):
    junit("run", "add")
    Path("killer").write_text("#!/bin/sh\nkill -KILL $PPID\n")
    Path("killer").chmod(0o755)
    aicsim("run", "./killer", "--junit", "junit.xml", status=-9)
    assert "stopped" in ElementTree.parse("junit.xml").findtext(".//failure")
