"""`aicsim run` and `aicsim cc` on a user's own program."""

import json
import os
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).with_name("queue_add.asc")
PROGRAM = [SOURCE, "-DBLOCKS=4"]


def line_marked(mark):
    lines = SOURCE.read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if line.endswith(f"// {mark}"))


def test_a_queue_based_add_compiles_and_runs(aicsim):
    done = aicsim("run", *PROGRAM, "--out", "out")
    assert done.stdout == "sums are right\n"
    assert "bottleneck" in done.stderr
    summary = json.loads(Path("out/summary.json").read_text())
    assert (summary["check"], summary["findings"]) == (None, [])
    (launch,) = summary["launches"]
    assert (launch["kernel"], launch["blocks"], launch["bytes"]["ub_to_gm"]) == (
        "queue_add",
        4,
        8192,
    )


def test_options_reach_the_program(aicsim):
    options = ["--platform", "Ascend910B3", "--set", "clock_mhz=1000", "--set", "cube_cores=1"]
    summary = aicsim.summary(*PROGRAM, *options, "--timing-only", "--", "repeat")
    assert (summary["platform"], summary["timing_only"]) == ("Ascend910B3", True)
    assert summary["overrides"] == ["clock_mhz=1000", "cube_cores=1"]
    assert len(summary["launches"]) == 5 and "the longest launch" in summary["stderr"]


def test_a_fault_is_a_diagnostic_with_its_call_stack(aicsim):
    summary = aicsim.summary(*PROGRAM, "--", "overrun", status=3)
    (finding,) = summary["findings"]
    assert (finding["severity"], finding["kind"]) == ("error", "out_of_bounds")
    places = [(Path(place["file"]).name, place["line"]) for place in finding["locations"]]
    assert places == [(SOURCE.name, line_marked("LOAD")), (SOURCE.name, line_marked("CALL"))]
    for words in [f"{SOURCE.name}:{line_marked('LOAD')}:5: error: ", "| ", "// LOAD", "veccore"]:
        assert words in summary["stderr"]


def test_error_findings_turn_a_normal_exit_into_3(aicsim):
    done = aicsim("run", *PROGRAM, "--", "race", status=3)
    assert done.stdout == "went on\n" and "[race]" in done.stderr and " times" in done.stderr


def test_the_programs_own_failure_is_1(aicsim):
    assert "exited with status 3" in aicsim.summary(*PROGRAM, "--", "exit3", status=1)["stderr"]
    assert "Aborted" in aicsim("run", *PROGRAM, "--", "abort", status=1).stderr


def test_a_program_that_launches_nothing_still_has_a_summary(aicsim):
    assert aicsim.summary(*PROGRAM, "--", "nothing")["launches"] == []


def test_a_compile_error_is_2(aicsim):
    Path("broken.asc").write_text("int main() { return missing; }\n")
    assert "broken.asc:1" in aicsim.refusal("run", "broken.asc")


def test_cc_makes_a_program_that_runs_alone(aicsim):
    source = Path("我的 kernel.asc")
    source.write_bytes(b"\xef\xbb\xbf" + SOURCE.read_bytes().replace(b"\n", b"\r\n"))
    aicsim("cc", source, "-DBLOCKS=2", "-o", "my add")
    assert aicsim.summary("my add")["launches"][0]["blocks"] == 2

    def alone(*arguments, **variables):
        command = ["./my add", *arguments]
        return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)

    assert alone(AICSIM_PLATFORM="ascend910b2", AICSIM_OUT="out").returncode == 0
    assert json.loads(Path("out/summary.json").read_text())["platform"] == "Ascend910B2"
    assert alone("race").returncode == 3
    unknown = alone(AICSIM_PLATFORM="Ascend910")
    assert unknown.returncode == 2 and "unknown platform" in unknown.stderr


@pytest.mark.parametrize("extra", ["argument", "-DX"])
def test_an_executable_takes_its_arguments_after_dashes(aicsim, extra):
    assert "after '--'" in aicsim.refusal("run", aicsim.program, extra)
