"""The fixture aicsim_guard, in a user's own pytest run."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pytest_aicsim import baselines

HERE = Path(__file__).parent
DOCS = HERE.parents[2] / "docs"
TIMES = Path("test_user.times.json")
PRELUDE = f"""
import contextlib, os
import aicsim, numpy as np, pytest
from aicsim import asctile

fill = aicsim.Kernel({str(HERE / "fill.asc")!r}, "fill")
y = np.zeros(64, np.float32)
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_pytest(*arguments, status=0, **variables):
    command = [sys.executable, "-m", "pytest", "-p", "pytest_aicsim", *map(str, arguments)]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=200, env=os.environ | variables
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def write_tests(text):
    Path("test_user.py").write_text(PRELUDE + text)


def junit_cases():
    return {case.get("name"): case for case in ElementTree.parse("junit.xml").iter("testcase")}


def properties(case):
    return {each.get("name"): each.get("value") for each in case.iter("property")}


def test_the_documented_example():
    page = (DOCS / "ci.md").read_text()
    Path("test_relu.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    shutil.copy(DOCS / "tutorial/relu.asc", ".")
    update, check = re.findall(r"^pytest ([^#\n]*)", page, re.M)
    run_pytest(*update.split())
    assert "3 passed" in run_pytest(*check.split())
    stored = json.loads(Path("test_relu.times.json").read_text())
    measured = properties(junit_cases()["test_kernel[Ascend910B4]"])["aicsim.duration_us"]
    assert stored["test_kernel[Ascend910B4] on Ascend910B4"] == float(measured)
    assert len(set(stored.values())) == 2
    assert json.loads(Path("findings.sarif").read_text())["runs"][0]["results"] == []
    assert not Path("reports").exists()


def test_a_run_that_does_not_use_it_loads_nothing():
    Path("test_other.py").write_text(
        "import sys\ndef test_it(): assert not {'aicsim', 'numpy'} & set(sys.modules)"
    )
    assert "1 passed" in run_pytest()


def test_trials_are_not_timed_and_a_session_must_be_opened():
    write_tests("""
@asctile.jit
def double(x, n: asctile.ConstExpr[int]):
    xs = asctile.global_tensor(x, [64])
    asctile.copy_out(asctile.copy_in(xs, [0], [n]) * 2, xs, [0])

tuned = asctile.autotune({"n": 32}, {"n": 64})(double)

@pytest.mark.parametrize("call", ["tunes", "remembers"])
def test_tuned(aicsim_guard, call):
    with aicsim_guard.session(baseline=True):
        tuned[1](y)

def test_no_with(aicsim_guard):
    aicsim_guard.session(max_us=0.001)
""")
    printed = run_pytest("--aicsim-update", status=1)
    assert "teardown of test_no_with" in printed and "`with` statement" in printed
    remembers, tunes = json.loads(TIMES.read_text()).values()
    assert tunes == pytest.approx(remembers, rel=0.02)


def test_each_way_to_fail(project, line_of):
    write_tests(f"""
PROGRAM = {str(project[1])!r}

def test_race(aicsim_guard):
    with aicsim_guard.session():
        fill[1](y, -1)

def test_caught(aicsim_guard):
    with aicsim_guard.session(), contextlib.suppress(aicsim.KernelFault):
        fill[1](y, -1)

def test_waived(aicsim_guard):
    with aicsim_guard.session(waive="race"):
        fill[1](y, -1)

def test_numerics(aicsim_guard):
    with aicsim_guard.session():
        fill[1](y, 1)
    assert y[0] == 3

def test_nothing(aicsim_guard):
    with aicsim_guard.session():
        pass

def test_bad_limit(aicsim_guard):
    aicsim_guard.run("add", max_us=float("nan"))

def test_hang(aicsim_guard):
    aicsim_guard.run(PROGRAM, "--", "0")

def test_wrong(aicsim_guard):
    aicsim_guard.run(PROGRAM, "--", "1", "wrong")

def test_no_file(aicsim_guard):
    aicsim_guard.run("gone.asc")

def test_slow(aicsim_guard):
    aicsim_guard.run(PROGRAM, "--", "1", max_us=20)
    aicsim_guard.run(PROGRAM, "--", "1", max_us=20, set={{"clock_mhz": 10}})

@asctile.jit
def double(x):
    xs = asctile.global_tensor(x, [64])
    asctile.copy_out(asctile.copy_in(xs, [0], [64]) * 2, xs, [0])

def test_asctile_and_operator(aicsim_guard):
    x = np.ones(64, np.float32)
    with aicsim_guard.session("Ascend910B1", max_us=100):
        double[1](x)
        assert (aicsim.Operator({str(DOCS / "examples/scaled_add")!r})(x, x, alpha=2) == 6).all()
""")
    options = "--junitxml=junit.xml --aicsim-sarif=all.sarif --aicsim-reports=reports"
    printed = run_pytest(*options.split(), status=1)
    cases = junit_cases()
    failed = {name: text for name, case in cases.items() if (text := case.findtext("failure"))}
    expected = {
        "test_race": f"fill.asc:{line_of('READ')}:",
        "test_caught": "DataCopy(y, tile, 64);",
        "test_numerics": "assert 2.0 == 3",
        "test_nothing": "no kernel was launched",
        "test_bad_limit": "max_us must be a positive time",
        "test_hang": f"fill.asc:{line_of('HANG')}:",
        "test_wrong": "ended with status 1",
        "test_no_file": "no file 'gone.asc'",
        "test_slow": "over the limit of 20 us",
    }
    assert list(failed) == list(expected) and "9 failed, 2 passed in" in printed
    assert [name for name, words in expected.items() if words not in failed[name]] == []

    race, slow = properties(cases["test_race"]), properties(cases["test_slow"])
    assert race["aicsim.errors"] == "1" and race["aicsim.finding.1"].endswith("[race]")
    assert float(slow["aicsim.duration_us"]) < 20 < float(slow["aicsim-2.duration_us"])

    pages = {page.parent.name.split("-")[0]: page for page in Path("reports").glob("*/report.html")}
    assert set(pages) == set(failed) - {"test_bad_limit", "test_no_file"}
    assert str(pages["test_race"]) in printed
    assert "read after write" in pages["test_race"].read_text()

    (run,) = json.loads(Path("all.sarif").read_text())["runs"]
    results = sorted((each["ruleId"], len(each["suppressions"])) for each in run["results"])
    assert results == [("deadlock", 0), ("race", 0), ("race", 1)]
    assert run["invocations"][0]["executionSuccessful"] is False


def test_baselines():
    write_tests("""
@pytest.mark.parametrize("rounds", [50, 100])
def test_time(aicsim_guard, rounds):
    aicsim_guard.run("add", f"n={rounds * int(os.environ.get('SCALE', 8192))}", baseline=True)
    assert "WRONG" not in os.environ
""")
    assert "no baseline for 'test_time[50] on Ascend910B1'" in run_pytest(status=1)
    run_pytest("--aicsim-update", status=1, WRONG="")
    assert not TIMES.exists()
    run_pytest("--aicsim-update", "-k", "50")
    run_pytest("--aicsim-update", "-k", "100")
    assert list(json.loads(TIMES.read_text())) == [
        f"test_time[{n}] on Ascend910B1" for n in (100, 50)
    ]

    from_windows = b"\xef\xbb\xbf" + TIMES.read_bytes().replace(b"\n", b"\r\n")
    TIMES.write_bytes(from_windows)
    assert "2 passed in" in run_pytest("--aicsim-max-slowdown=0")
    assert "over the limit of 2%" in run_pytest(status=1, SCALE="16384")
    run_pytest("--aicsim-max-slowdown=150", SCALE="16384")
    assert "2 passed, 2 warnings" in run_pytest(SCALE="2048")
    run_pytest("--aicsim-update")
    assert TIMES.read_bytes() == from_windows


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", "[1]", '{"a": NaN}', '{"a": "3"}', '{"a": 0}'])
def test_a_damaged_baseline_file_is_named_and_kept(text):
    TIMES.write_text(text)
    with pytest.raises(ValueError, match=TIMES.name):
        baselines.update(TIMES, {"b": 1.0})
    assert TIMES.read_text() == text


def test_parallel_updates_lose_nothing():
    times = {f"test {n}": n + 0.5 for n in range(100)}
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: baselines.update(TIMES, {name: times[name]}), times))
    assert baselines.read(TIMES) == times


def test_an_unwritable_sarif_file_stops_pytest_before_the_tests():
    Path("file").touch()
    assert "--aicsim-sarif: cannot write" in run_pytest("--aicsim-sarif=file/out", status=4)
