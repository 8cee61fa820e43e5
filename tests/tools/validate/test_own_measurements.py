import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
# The launch of n vector cores then takes exactly 1 + 0.1 (n - 1) us.
ROUND_LAUNCH = ["--set=launch.start_ns=1000", "--set=launch.core_ns=100", "--set=launch.tail_ns=0"]
LAUNCHES = """cases:
  one: {family: launch, platform: Ascend910B1, problem: empty, source: my board,
        params: {blocks: 1}, measured: {task_us: 1.25}}
  eleven: {like: one, params: {blocks: 11}, measured: {task_us: 1.0}}
  later: {left_out: not measured yet}
"""
RELUS = """cases:
  profiled: {family: relu, platform: Ascend910B1, params: {elements: 65536, blocks: 4},
             measured: {task_us: 3, aiv_vec_us: 1, aiv_mte3_us: 0.01}}
  again: {like: profiled, condition: repeated, measured: {task_us: 2, first_launch_us: 9}}
  first: {like: profiled, condition: cold, measured: {task_us: 9}}
  assumed: {like: profiled, scored: false, measured: {task_us: 3, aiv_vec_us: 1}}
  aside: {like: profiled, set_aside: true, measured: {task_us: 40}}
  also_aside: {like: aside, condition: cold, measured: {task_us: 40}}
"""


def report_of(aicsim, text, *options):
    Path("mine.yaml").write_bytes(text.encode())
    printed = aicsim("validate", "mine.yaml", "--json", "report.json", *options).stdout
    return json.loads(Path("report.json").read_text()), printed


def test_errors_and_ranking_follow_from_the_figures(aicsim):
    report, printed = report_of(aicsim, LAUNCHES, *ROUND_LAUNCH)
    (errors,) = report["architectures"]
    assert errors["mean"] == pytest.approx((0.2 + 1.0) / 2, abs=0.01)
    assert errors["worst_case"] == "eleven"
    assert report["pairs"] == [{"faster": "eleven", "slower": "one", "right": False}]
    assert "[1] my board" in printed
    assert "not measured yet" in printed


def simulated(report):
    return {case["id"]: [f["simulated"] for f in case["figures"]] for case in report["cases"]}


def test_a_condition_sets_what_the_device_has_run(aicsim):
    report, _ = report_of(aicsim, RELUS)
    times = simulated(report)
    assert times["again"][0] < times["profiled"][0] < times["first"][0]
    assert times["again"][1] == times["first"][0]


def test_a_case_sets_platform_keys_unless_the_command_line_does(aicsim):
    slow = RELUS.replace("family: relu,", "family: relu, set: {clock_mhz: 900},")
    own, _ = report_of(aicsim, slow)
    assert simulated(own) == simulated(report_of(aicsim, RELUS, "--set=clock_mhz=900")[0])
    overridden, _ = report_of(aicsim, slow, "--set=clock_mhz=1850")
    assert simulated(overridden) == simulated(report_of(aicsim, RELUS)[0]) != simulated(own)


def test_each_case_counts_in_its_groups(aicsim):
    report, printed = report_of(aicsim, RELUS + LAUNCHES.removeprefix("cases:\n"))
    assert [(g["architecture"], g["name"], g["cases"]) for g in report["groups"]] == [
        (0, "set aside", 2),
        (2201, "set aside", 2),
        (2201, "known parameters", 5),
        (2201, "under 30 us", 3),
        (2201, "first launches", 3),
        (2201, "first launches, set aside", 1),
        (2201, "empty kernels", 2),
        (2201, "assumed parameters", 1),
    ]
    aside = [simulated(report)[name][0] / 40 - 1 for name in ("aside", "also_aside")]
    assert report["groups"][0]["mean"] == pytest.approx(sum(map(abs, aside)) / 2)
    assert printed.splitlines()[1].startswith("set aside")
    assert [(pipe["name"], pipe["cases"]) for pipe in report["pipes"]] == [("aiv_vec_us", 1)]


def test_pipe_times_are_those_of_a_run(aicsim):
    report, _ = report_of(
        aicsim,
        """cases:
  product: {family: tiled_matmul, platform: Ascend910B1, measured: {aic_fixpipe_us: 1}, params:
            {mnk: [256, 256, 4096], blocks: 1, l1: [128, 256, 256], l0: [128, 256, 64],
             swizzle: [3, 0], unit_flag: true}}""",
    )
    keys = ["m=256", "n=256", "k=4096", "blocks=1", "--timing-only", "--explain"]
    (launch,) = aicsim.summary("matmul", *keys)["launches"]
    fixpipe = launch["pipes"]["fixpipe"]
    assert simulated(report)["product"] == [pytest.approx(fixpipe["busy_us"], rel=0.02)]
    # The explanation takes the wait for the unit flag as idle.
    assert fixpipe["unit_flag_wait_us"] > 0.1 * fixpipe["busy_us"]
    (working,) = (
        p["busy_cycles"] for p in launch["explanation"]["pipes"] if p["pipe"] == "fixpipe"
    )
    working_us = working * launch["duration_us"] / launch["cycles"]
    assert fixpipe["busy_us"] - fixpipe["unit_flag_wait_us"] == pytest.approx(working_us, rel=0.01)


def test_a_file_from_windows_reads_the_same(aicsim):
    typed = "\ufeff" + LAUNCHES.replace("family: launch", "Family: Launch").replace("\n", "\r\n")
    assert report_of(aicsim, typed)[0]["families"] == report_of(aicsim, LAUNCHES)[0]["families"]


def test_only_selects_by_pattern(aicsim):
    report, _ = report_of(aicsim, LAUNCHES, "--only", "EL*")
    assert [case["id"] for case in report["cases"]] == ["eleven"]
    assert "matches 'nothing'" in aicsim.refusal("validate", "mine.yaml", "--only", "nothing")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("family: launch", "family: lunch", "launch"),
        ("task_us: 1.25", "tsk_us: 1.25", "task_us"),
        ("task_us: 1.25", "task_us: 0", "task_us"),
        ("blocks: 11", "blocks: 0", "blocks"),
        ("blocks: 11", "blocs: 11", "params.blocs"),
        ("like: one", "like: two", "'two'"),
        ("problem:", "problme:", "problem"),
        ("platform: Ascend910B1,", "", "no 'platform'"),
        ("family: launch", "family: copy", "needs params.shape"),
        ("problem: empty", "condition: warm", "profiled"),
        ("problem: empty", "set: {clock_mz: 1}", "clock_mhz"),
        ("problem: empty", "set_aside: true, fitted: true", "cannot be fitted"),
        ("cases:", "format: 2\ncases:", "format 1"),
    ],
)
def test_a_mistake_is_named_with_its_line(aicsim, old, new, message):
    Path("mine.yaml").write_text(LAUNCHES.replace(old, new))
    refusal = aicsim.refusal("validate", "mine.yaml")
    assert "mine.yaml:" in refusal
    assert message in refusal


def test_parameters_that_do_not_fit_the_chip_are_refused(aicsim):
    Path("mine.yaml").write_text(
        """cases:
  big: {family: add, platform: Ascend910B1, measured: {task_us: 1}, params:
        {shape: [1, 4096], tile: 4096, buffers: 1, ub_x: [0], ub_y: [8192], ub_z: [196000]}}"""
    )
    assert "case big" in aicsim.refusal("validate", "mine.yaml")


def test_blocks_without_work_are_refused(aicsim):
    Path("mine.yaml").write_text(RELUS.replace("blocks: 4", "blocks: 7"))
    assert "only 4 of the 7 blocks have work" in aicsim.refusal("validate", "mine.yaml")


def fit(aicsim, *options):
    script = [sys.executable, "-B", ROOT / "tools/validate/fit.py", "--aicsim", aicsim.program]
    command = [*script, "mine.yaml", "--out=fit", *options]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_a_held_out_case_is_predicted_from_the_others(aicsim):
    # Both take launch.start_ns + 210 ns, so each is predicted to take the other's time.
    Path("mine.yaml").write_text(
        """cases:
  a: {family: launch, platform: Ascend910B1, params: {blocks: 1}, measured: {task_us: 0.6},
      fitted: true}
  b: {like: a, measured: {task_us: 0.66}, fitted: true}"""
    )
    printed = fit(aicsim, "--keys=launch.start_ns", "--hold-out=id")
    fitted, held_out = map(float, re.findall(r"mean error ([\d.]+)%", printed)[-2:])
    assert fitted == pytest.approx(4.8, abs=0.3)
    assert held_out == pytest.approx(9.5, abs=1)


def test_the_fit_recovers_a_known_bandwidth(aicsim):
    cases = """cases:
  wide: {family: copy, platform: Ascend910B1, fitted: true, measured: {task_us: TIME},
         params: {shape: [6144, 4096], tile: [32, 1024], passes: 1, col_slices: 1}}"""
    truth, _ = report_of(aicsim, cases.replace("TIME", "1"), "--set=hbm.read_gb_per_s=1000")
    time = truth["cases"][0]["figures"][0]["simulated"]
    Path("mine.yaml").write_text(cases.replace("TIME", str(time)))
    fit(aicsim, "--keys=hbm.read_gb_per_s")
    keys = aicsim("platforms", "fit/Ascend910B1-fitted.yaml").stdout
    rate = float(keys.split("hbm.read_gb_per_s:")[1].split()[0])
    assert rate == pytest.approx(1000, rel=0.02)
