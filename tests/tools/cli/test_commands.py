"""The commands, their output and their exit statuses, on built-in kernels."""

import json
import resource
import signal
import subprocess
from pathlib import Path

import pytest


def test_add_prints_its_figures(aicsim):
    text = aicsim("run", "add").stdout
    for words in ["Ascend910B1", " us (", "of HBM peak", "mte2", "mte3", "bottleneck", "passed"]:
        assert words in text
    assert aicsim("run", "add", "-q").stdout == ""


def test_summary_keeps_its_contract(aicsim):
    summary = aicsim.summary(
        "add", "--platform", "ascend910b4", "--set", "clock_mhz=1000", "N=4096"
    )
    assert (summary["format"], summary["platform"], summary["findings"]) == (1, "Ascend910B4", [])
    assert summary["check"]["passed"] and summary["check"]["max_abs_error"] == 0
    (launch,) = summary["launches"]
    assert (launch["kernel"], launch["blocks"]) == ("add", 8)
    assert launch["duration_us"] == pytest.approx(launch["cycles"] / 1000, abs=1e-3)
    assert launch["bytes"] == {"gm_to_ub": 2 * 8192, "ub_to_gm": 8192}
    assert launch["gm_gb_per_s"] == pytest.approx(3 * 8192 / launch["duration_us"] / 1e3)
    assert 0 < launch["pipes"]["mte2"]["busy_us"] < launch["duration_us"]
    assert launch["instructions"] >= 4 * 4096 / 128


@pytest.mark.parametrize("option", ["--no-check", "--timing-only"])
def test_check_is_null_where_nothing_was_compared(aicsim, option):
    summary = aicsim.summary("add", option)
    assert summary["check"] is None
    assert summary["launches"] == aicsim.summary("add")["launches"]


def test_out_holds_every_result(aicsim):
    aicsim("run", "add", "--out", "结果 1/add")
    names = {path.name for path in Path("结果 1/add").iterdir()}
    assert names == {"summary.json", "trace.json", "report.html", "z.npy"}


def test_users_text_stays_valid_json(aicsim):
    assert aicsim.summary("add", "--set", 'name="\\芯\x01\udcff')["platform"] == '"\\芯\x01\ufffd'


@pytest.mark.parametrize(
    "command, message",
    [
        ("rum add", "did you mean 'run'"),
        ("run", "required"),
        ("run ad", "did you mean 'add'"),
        ("run add tiles=4", "did you mean 'tile'"),
        ("run add n=1 n=2", "n is given twice"),
        ("run add n", "key=value"),
        ("run add n=0", "n must be from 1"),
        ("run add n=12k", "n must be a whole number"),
        ("run add n=1e12", "bytes"),
        ("run add dtype=f64", "unknown dtype 'f64'"),
        ("run add l2_bypass=maybe", "true or false"),
        ("run add tile=65536", "3 queues x 2 buffers x 131072 bytes = 786432 >"),
        ("run add --platform Ascend910B", "did you mean 'Ascend910B1'"),
        ("run add --set clock=1", "unknown platform key 'clock'"),
        ("run add --threads -1", "--threads must be from 0"),
        ("run add --bogus", "--bogus"),
        ("run add --vcd", "--out"),
        ("run add -DX", "no compiler flags"),
        ("run add --summary .", "cannot write"),
        ("run missing.asc", "no file 'missing.asc'"),
        ("platforms missing.yaml", "cannot read missing.yaml"),
    ],
)
def test_bad_usage_names_the_cause(aicsim, command, message):
    assert message in aicsim.refusal(*command.split())


def test_a_fault_exits_with_3_and_still_writes_the_summary(aicsim):
    summary = aicsim.summary("add", "n=1e6", "--cycle-budget", "5000", status=3)
    assert summary["check"] is None and not summary["launches"][0]["completed"]
    assert summary["findings"][0]["severity"] == "error"


def test_listings(aicsim):
    assert "tile=128" in aicsim("kernels").stdout
    assert "Ascend950PR_9599" in aicsim("platforms").stdout
    Path("copy.yaml").write_text(aicsim("platforms", "Ascend910B3").stdout)
    by_file = aicsim.summary("add", "--platform", "copy.yaml")
    assert by_file == aicsim.summary("add", "--platform", "Ascend910B3")


def test_a_full_disk_keeps_the_earlier_results(aicsim):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    aicsim("run", "add", "--out", "out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    # The new z.npy fits, and the timeline does not.
    message = aicsim.refusal(
        "run", "add", "n=4096", "tile=16", "--out", "out", preexec_fn=fill_disk
    )
    assert "cannot write" in message
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


def test_runs_at_once_leave_the_files_of_one(aicsim):
    command = [aicsim.program, "run", "add", "-q", "--out", "out"]
    runs = [subprocess.Popen([*command, f"n={n}"]) for n in (10_000, 11_000, 12_000)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    written = json.loads(Path("out/summary.json").read_text())["launches"][0]["bytes"]["ub_to_gm"]
    assert Path("out/z.npy").stat().st_size == 128 + written
