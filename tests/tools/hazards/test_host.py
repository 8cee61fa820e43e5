"""The host's faults, the ways in which it may end, and waivers."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).with_name("host_faults.asc")
LINES = {
    line.rpartition("  // ")[2]: number
    for number, line in enumerate(SOURCE.read_text().splitlines(), 1)
}

# The finding, words of its message, and the marks of its lines.
FAULTS = {
    "copy_out": ("error race", "read after write in bytes [64, 68)", "copy_out launch paint"),
    "set_input": ("error race", "write after read", "set_input increment"),
    "free": ("error race", "free after write", "free launch paint"),
    "free_workspace": ("warning race", "aclrtFree frees", "free_workspace increment"),
    "reuse_workspace": ("error race", "aclrtFree frees", "malloc increment"),
    "columns": ("error race", "write after write in bytes [192, 224)", "columns launch paint"),
    "early_event": ("error race", "kernel Increment on stream", "early_event launch increment"),
    "late_wait": ("error race", "aclrtMemcpyAsync on stream", "late_wait launch"),
    "cache_line": ("error race", "cache line", "increment"),
    "read_pinned": ("error race", "read after write in a host buffer", "read_pinned download"),
    "write_pinned": ("error race", "write after read in a host buffer", "write_pinned upload"),
    "save_pinned": ("error race", "the host reads", "save_pinned"),
    "host_pointer": ("error out_of_bounds", "host memory", "host_pointer increment"),
    "pointer_in_struct": ("error out_of_bounds", "host memory", "table"),
    "pointer_in_gm": ("error out_of_bounds", "host memory", "list"),
    "read_device": ("error crash", "device pointer, at bytes [12, ", "read_device"),
    "load_device": ("error crash", "device pointer", "load_device"),
    "far_offset": ("error out_of_bounds", "in no device allocation", "paint"),
    "block_count": ("error parameter", "70000 blocks", "block_count"),
}

ENDINGS = {
    "abort": ("SIGABRT", -signal.SIGABRT),
    "throw": ("an uncaught exception", -signal.SIGABRT),
    "null": ("SIGSEGV", -signal.SIGSEGV),
    "overflow": ("SIGSEGV", -signal.SIGSEGV),
    "interrupt": ("SIGINT", -signal.SIGINT),
    "_Exit": (None, 0),
    "_exit": (None, 0),
    "quick_exit": (None, 0),
}


@pytest.fixture(scope="module")
def program(compiled):
    return compiled(SOURCE)


def default_interrupt():
    """A shell starts background jobs with SIGINT ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def alone(*command, **variables):
    environment = os.environ | variables | {"AICSIM_SUMMARY": "alone.json"}
    done = subprocess.run(
        command, env=environment, capture_output=True, timeout=60, preexec_fn=default_interrupt
    )
    return done.returncode, json.loads(Path("alone.json").read_text()), done.stderr.decode()


def kinds(findings):
    return [f"{finding['severity']} {finding['kind']}" for finding in findings]


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_names_the_hosts_lines(aicsim, program, name):
    kind, words, marks = FAULTS[name]
    findings = aicsim.summary(program, "--", name, status=3 if "error" in kind else 0)["findings"]
    found = [finding for finding in findings if kinds([finding]) == [kind]]
    assert words in " ".join(finding["message"] for finding in found)
    places = [place for finding in found for place in finding["locations"]]
    assert {place["file"] for place in places} == {str(SOURCE)}
    assert {LINES[mark] for mark in marks.split()} <= {place["line"] for place in places}
    assert aicsim.summary(program, "--", name, "fixed")["findings"] == []


@pytest.mark.parametrize("name", ENDINGS)
def test_no_ending_loses_a_finding(aicsim, program, name):
    cause, own_status = ENDINGS[name]
    status, summary, printed = alone(program, name)
    assert (status, summary["cut_short_by"]) == (3, cause)
    assert kinds(summary["findings"]) == ["error race"] and printed.count("[race]") == 1
    aicsim("run", program, "--", name, status=3, preexec_fn=default_interrupt)

    status, summary, printed = alone(program, name, "fixed")
    assert (status, summary["findings"], len(summary["launches"])) == (own_status, [], 1)
    assert ("findings    none" in printed) == (cause is None)


def test_a_killed_program_has_printed_its_findings(aicsim, program):
    summary = aicsim.summary(program, "--", "kill", status=3)
    assert "[race]" in summary["stderr"] and "left no results" in summary["cut_short_by"]
    assert "none" not in aicsim.summary(program, "--", "kill", "fixed", status=1)["stderr"]


def test_an_interrupt_in_mid_launch_reports_what_is_known(aicsim, program):
    command = [aicsim.program, "run", program, "--summary", "summary.json", "--", "spin"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert b"spinning" in run.stdout.readline()
        run.terminate()
        assert b"cut short by SIGTERM" in run.communicate(timeout=60)[1]
    assert run.returncode == 3
    assert kinds(json.loads(Path("summary.json").read_text())["findings"]) == ["error race"]


@pytest.mark.parametrize(
    ("waiver", "covers"),
    [
        ("race", True),
        ("all:kernel=Cl*", True),
        ("RACE:function=Clash", True),
        ("race:tools/hazards", True),
        (f"race:{SOURCE}:{LINES['clash']}", True),
        (f"race:host_faults.asc:1-{LINES['clash']}, kernel=Clash", True),
        ("flag", False),
        ("race:faults.asc", False),
        ("race:function=Clas", False),
        ("race:host_faults.asc,kernel=Paint", False),
        (f"race:host_faults.asc:1-{LINES['clash'] - 1}", False),
    ],
)
def test_a_waiver_covers_its_kind_and_place(aicsim, program, waiver, covers):
    summary = aicsim.summary(program, "--waive", waiver, "--", "clash", status=0 if covers else 3)
    assert [finding["waiver"] for finding in summary["waived"]] == [waiver] * covers
    assert summary["unused_waivers"] == [waiver] * (not covers)
    assert len(summary["findings"]) == summary["stderr"].count("[race]") == (not covers)
    assert ("0 warnings, 1 waived" if covers else "waived nothing") in summary["stderr"]


def test_waivers_from_a_file_and_the_environment(aicsim, program):
    Path("waivers").write_bytes(b"\xef\xbb\xbf# Known\r\n\r\nrace:kernel=Clash  # why\r\nflag\r\n")
    summary = aicsim.summary(program, "--waivers", "waivers", "--", "clash")
    assert (len(summary["waived"]), summary["unused_waivers"]) == (1, ["flag"])
    assert alone(program, "clash", AICSIM_WAIVERS="waivers")[0] == 0
    assert alone(program, "clash", AICSIM_WAIVE="flag; race")[0] == 0


@pytest.mark.parametrize("name", ["host_pointer", "read_device"])
def test_what_stops_a_run_cannot_be_waived(aicsim, program, name):
    assert aicsim.summary(program, "--waive", "all", "--", name, status=3)["waived"] == []


@pytest.mark.parametrize(
    ("waiver", "words"),
    [
        ("rase", "did you mean 'race'"),
        ("race:", "the file is empty"),
        ("race:kernal=K", "did you mean 'kernel'"),
        ("race:a.h:9-3", "the last line"),
        ("race:a.h,b.h", "more than one file"),
    ],
)
def test_a_bad_waiver_is_refused(aicsim, waiver, words):
    assert words in aicsim.refusal("run", "add", "--waive", waiver)
    Path("waivers").write_text(f"flag\n{waiver}\n")
    assert f"waivers:2: waiver '{waiver}'" in aicsim.refusal("run", "add", "--waivers", "waivers")


def test_every_kind_in_the_manual_can_be_waived(aicsim):
    page = (Path(__file__).parents[3] / "docs/hazards.md").read_text()
    table = page.split("## What is found")[1].split("\n## ")[0]
    names = [row.split("`")[1] for row in table.splitlines() if row.startswith("| `")]
    assert "incomplete" in names
    assert aicsim.summary("add", *(f"--waive={name}" for name in names))["unused_waivers"] == names


def test_warnings_as_errors(aicsim, program):
    assert kinds(aicsim.summary(program, "--", "flag")["findings"]) == ["warning flag"]
    strict = (program, "--warnings-as-errors")
    assert kinds(aicsim.summary(*strict, "--", "flag", status=3)["findings"]) == ["error flag"]
    assert aicsim.summary(*strict, "--waive", "flag", "--", "flag")["findings"] == []
    assert alone(program, "flag", AICSIM_WARNINGS_AS_ERRORS="1")[0] == 3
