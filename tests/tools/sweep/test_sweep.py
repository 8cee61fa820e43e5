"""`aicsim sweep`, from the file to the table."""

import csv
import fcntl
import json
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

GRID = """\
kernel: add
platform: [Ascend910B1, Ascend950PR_9589]
keys:
  n: 65536
  tile: [256, 4096, 65536]
set:
  clock_mhz: [1000, 2000]
"""
JOURNAL = Path("grid-results/points.jsonl")
TABLE = Path("grid-results/results.csv")


def sweep(aicsim, text, *options, **expected):
    Path("grid.yaml").write_bytes(text.encode())
    return aicsim("sweep", "grid.yaml", *options, **expected)


def rows():
    with TABLE.open(newline="") as file:
        return list(csv.DictReader(file))


def test_each_row_is_a_run_and_failures_are_recorded(aicsim):
    done = sweep(aicsim, GRID)
    assert "4 invalid, 8 ok" in done.stdout and "grid.yaml:5: invalid: tile=65536" in done.stderr
    table = rows()
    assert [row["status"] for row in table] == 2 * (4 * ["ok"] + 2 * ["invalid"])
    assert "does not fit the UB" in table[-1]["message"] and table[-1]["cycles"] == ""
    row = table[9]
    assert (row["platform"], row["tile"], row["clock_mhz"]) == ("Ascend950PR_9589", "4096", "2000")
    options = ["--platform", row["platform"], "--set", "clock_mhz=2000"]
    (launch,) = aicsim.summary("add", "n=65536", "tile=4096", *options)["launches"]
    assert int(row["cycles"]) == launch["cycles"]
    assert float(row["mte2_utilisation"]) == pytest.approx(launch["pipes"]["mte2"]["utilisation"])
    plot = ElementTree.parse("grid-results/plot.svg")
    assert len(plot.findall(".//{*}circle")) == 8 and len(plot.findall(".//{*}polyline")) == 4


def test_a_file_as_people_save_it_gives_the_same_table(aicsim):
    sweep(aicsim, GRID)
    saved = "\ufeff" + GRID.replace("kernel: add", "Kernel: ADD # 加").replace("256", '"256"')
    sweep(aicsim, saved.replace("\n", "\r\n\r\n"), "--out", "again", "-j", "1")
    assert Path("again/results.csv").read_text() == TABLE.read_text()


def test_resumes_after_an_interruption(aicsim):
    text = f"kernel: add\nkeys: {{n: 262144, blocks: {list(range(1, 25))}}}"
    sweep(aicsim, text, "--out", "whole")
    process = subprocess.Popen([aicsim.program, "sweep", "grid.yaml", "-j", "1"])
    while process.poll() is None and not (JOURNAL.exists() and JOURNAL.stat().st_size):
        time.sleep(0.001)
    process.send_signal(signal.SIGKILL)
    process.wait()
    with JOURNAL.open("a") as journal:
        journal.write('{"id": "cut sho')
    assert "resuming" in sweep(aicsim, text).stdout
    assert TABLE.read_text() == Path("whole/results.csv").read_text()
    assert len(JOURNAL.read_text().splitlines()) == 24 + 1


def test_only_new_or_changed_points_run_again(aicsim):
    text = "kernel: add\nplatform: chip.yaml\nkeys: {x: x.npy, tile: [%s]}\ncheck: true"

    def pending(tiles):
        return len(sweep(aicsim, text % tiles, "--plan").stdout.splitlines())

    Path("chip.yaml").write_text("extends: Ascend910B1")
    np.save("x.npy", np.ones(100, "f2"))
    sweep(aicsim, text % "16, 32")
    assert [row["max_abs_error"] for row in rows()] == ["0", "0"]
    assert (pending("16, 32"), pending("64, 32, 16")) == (0, 1)
    Path("chip.yaml").write_text("extends: Ascend910B2")
    assert pending("16, 32") == 2
    sweep(aicsim, text % "16, 32")
    np.save("x.npy", np.ones(200, "f2"))
    assert pending("16, 32") == 2


def test_the_steps_give_the_same_table_as_a_local_run(aicsim):
    sweep(aicsim, GRID, "--out", "local")
    first, *rest = sweep(aicsim, GRID, "--plan").stdout.splitlines()
    lost = json.dumps({"id": json.loads(first)["id"], "status": "lost", "message": "worker died"})
    results = [aicsim("sweep", "--point", point).stdout for point in reversed(rest)]
    sweep(aicsim, GRID, "--record", input="".join(results) + lost)
    assert rows()[0]["status"] == "lost"
    assert sweep(aicsim, GRID, "--plan").stdout.splitlines() == [first]
    sweep(aicsim, GRID, "--record", input=aicsim("sweep", "--point", first).stdout)
    assert TABLE.read_text() == Path("local/results.csv").read_text()


def test_users_text_stays_text(aicsim):
    sweep(aicsim, """kernel: add\nset.name: ['=1+1', 'a,"b"', '<c>&']""")
    assert [row["name"] for row in rows()] == ["'=1+1", 'a,"b"', "<c>&"]
    assert "<c>&" in [text.text for text in ElementTree.parse("grid-results/plot.svg").iter()]


def test_no_good_point_is_a_failure(aicsim):
    assert (
        "grid.yaml:2: invalid: n must be"
        in sweep(aicsim, "kernel: add\nkeys.n: [0, -1]", status=1).stderr
    )


def test_two_sweeps_cannot_share_a_folder(aicsim):
    sweep(aicsim, "kernel: add")
    with JOURNAL.open("a") as journal:
        fcntl.lockf(journal, fcntl.LOCK_EX)
        assert "another sweep" in sweep(aicsim, "kernel: add", status=2).stderr


@pytest.mark.parametrize(
    "lines, message",
    [
        ("keys:\n  tiles: [1]", "grid.yaml:3: unknown key 'tiles'; did you mean 'tile'"),
        ("keys: {n: 1, N: 2}", "grid.yaml:2: keys.n is given twice"),
        ("keys: {n: []}", "grid.yaml:2: keys.n has an empty list"),
        ("set: {cube_cores: [4, 0]}", "grid.yaml:2: cube_cores must be from 1"),
        ("platform: Ascend911", "grid.yaml:2: unknown platform"),
        ("platforms: Ascend910B1", "did you mean 'platform'"),
        ("plot: {y: time}", "grid.yaml:2: unknown plot.y 'time'"),
        ("plot: {x: n}", "grid.yaml:2: unknown plot.x 'n'"),
        (f"keys: {{n: &a {list(range(400))}, tile: *a}}", "past the limit of 100000 points"),
    ],
)
def test_mistakes_are_refused_before_anything_runs(aicsim, lines, message):
    assert message in sweep(aicsim, "kernel: add\n" + lines, status=2).stderr
    assert not JOURNAL.parent.exists()
