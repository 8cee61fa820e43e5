"""`aicsim sweep` and `aicsim tune` on a user's sources and operators."""

import csv
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[2] / "docs/examples"
SCALE = EXAMPLES / "scale.asc"
SLOW_IS_RIGHT = ["--reference", "arg1=slow"]


def rows(name):
    with open(f"{name}-results/results.csv", newline="") as file:
        return list(csv.DictReader(file))


def column(name, key):
    return [row[key] for row in rows(name)]


def cycles_of(aicsim, command):
    """Runs a command that the tuner printed, as a shell would."""
    summary = aicsim.folder / "again.json"
    command = command.replace("aicsim run", f"{aicsim.program} run --summary {summary}")
    subprocess.run(command, shell=True, check=True, capture_output=True, timeout=200)
    return json.loads(summary.read_text())["launches"][0]["cycles"]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def modes(compiled):
    return compiled(HERE / "modes.asc")


def tune_modes(aicsim, modes, names, *options, **expected):
    return aicsim("tune", modes, "--choose", "arg1", *options, "--", names, **expected)


def test_the_tuned_tile_is_that_of_an_exhaustive_search_and_each_variant_compiles_once(
    aicsim, monkeypatch
):
    monkeypatch.setenv("AICSIM_CACHE_DIR", str(aicsim.folder / "cache"))
    tiles, lengths = ["2048", "8192", "16384"], ["16384", "262144"]
    options = [f"-DTILE={','.join(tiles)},oops", "-j", "4", "--log-level", "info"]
    done = aicsim("tune", SCALE, *options, "--", ",".join(lengths))
    assert done.stderr.count("compile cache: compiling") == 4

    cycles = {}
    for tile, length in itertools.product(tiles, lengths):
        summary = aicsim.summary(SCALE, f"-DTILE={tile}", "--", length)
        cycles[tile, length] = summary["launches"][0]["cycles"]
    best = [min(tiles, key=lambda tile: cycles[tile, length]) for length in lengths]
    assert len(set(best)) == 2
    winners = re.findall(r"Best for arg1=(\d+): TILE=(\d+)", done.stdout)
    assert winners == list(zip(lengths, best, strict=True))
    table = rows("scale")
    assert {(row["TILE"], row["arg1"]): int(row["cycles"]) for row in table[:6]} == cycles
    for row in table[6:]:
        assert row["status"] == "invalid" and "undeclared identifier 'oops'" in row["message"]
    command = re.findall(r"Run the winner:\n(.*)", done.stdout)[1]
    assert cycles_of(aicsim, command) == cycles[best[1], lengths[1]]


def test_faster_points_that_are_wrong_or_faulty_lose(aicsim, modes):
    done = tune_modes(aicsim, modes, "wrong,racy,fail,crash,idle,slow,right", *SLOW_IS_RIGHT)
    assert "Best: arg1=right" in done.stdout and "only the program's own check" in done.stdout
    table = {row["arg1"]: row for row in rows("modes")}
    for mode, status, cause in [
        ("wrong", "wrong", "differs from that of arg1=slow: first at byte 2"),
        ("racy", "fault", "race"),
        ("fail", "wrong", 'exited with status 1, after printing: =y[0] is "off", by 1'),
        ("crash", "wrong", "Aborted"),
        ("idle", "wrong", "it launched no kernel"),
    ]:
        assert (table[mode]["status"], table[mode]["rank"]) == (status, "")
        assert cause in table[mode]["message"]
    for mode, status in [("wrong", 0), ("racy", 3)]:
        (launch,) = aicsim.summary(modes, "--", mode, status=status)["launches"]
        assert launch["cycles"] < int(table["right"]["cycles"])


def test_where_outputs_differ_nothing_wins(aicsim, modes):
    done = tune_modes(aicsim, modes, "rounded,right", status=1)
    assert "Best: none" in done.stdout and column("modes", "status") == 2 * ["disputed"]
    done = tune_modes(
        aicsim, modes, "rounded,right,wrong", "--compare", "f32", "--reference", "arg1=right"
    )
    assert "2 of 3 points are done" in done.stdout and column("modes", "rank") == ["1", "2", ""]
    tune_modes(aicsim, modes, "rounded,right", "--compare", "f32", "rtol=0", status=1)
    assert "different numbers" in tune_modes(aicsim, modes, "right,slow,longer", status=1).stderr
    assert "Best: arg1=wrong" in tune_modes(aicsim, modes, "right,wrong", "--no-check").stdout


def test_a_reference_that_fails_vouches_for_nothing(aicsim, modes):
    tune_modes(aicsim, modes, "wrong,crash", "--reference", "arg1=crash", status=1)
    assert column("modes", "status") == ["disputed", "wrong"]


@pytest.fixture
def tune_files(aicsim, compiled):
    """Tiles of 128 and 256 are right. Those of 512 and 1024 are faster, and drop the same tail."""
    program = compiled(HERE / "files.asc")
    for folder in ("input", "output"):
        Path(folder).mkdir()
    x = np.arange(1280, dtype="f4")
    x.tofile("input/x.bin")
    (2 * x).tofile("golden.bin")
    return partial(aicsim, "tune", program, "--choose", "arg1")


def test_a_mistake_that_most_points_share_does_not_win(tune_files):
    done = tune_files("--", "1024,512,256", status=1)
    assert column("files", "status") == 3 * ["disputed"] and "--reference" in done.stdout
    done = tune_files("--reference", "arg1=256", "--", "1024,512,256")
    assert column("files", "status") == ["wrong", "wrong", "ok"] and "3 of 3" in done.stdout


def test_parallel_points_each_check_their_own_file_and_waiting_is_no_timeout(tune_files):
    check = "sleep 0.5; cmp output/z.bin golden.bin"
    tune_files("--no-check", "-j", "6", "--timeout", "2.5", "--", "1024,256,512,128,768,64", check)
    assert column("files", "status") == 3 * ["wrong", "ok"]


def test_resuming_notices_the_files_that_a_program_and_its_children_read(tune_files):
    grid = ["--", "256,128", "cmp output/z.bin golden.bin"]
    tune_files(*grid)
    Path("output/z.bin").unlink()
    assert tune_files("--plan", *grid).stdout == ""
    for file in map(Path, ["input/x.bin", "golden.bin"]):
        before = file.read_bytes()
        file.write_bytes(before[::-1])
        assert len(tune_files("--plan", *grid).stdout.splitlines()) == 2
        file.write_bytes(before)


def test_the_winners_warning_is_shown(aicsim):
    text = SCALE.read_text().replace("first < length", "first + 1024 <= length")
    Path("tail.asc").write_text(text.replace("return 1;", "return 0;"))
    done = aicsim("tune", "tail.asc", "--choose", "arg2", "--", "2048", "a,b")
    assert re.search(r"The winner has a warning: .* nothing has written them", done.stdout)


def test_a_waived_race_may_win(aicsim, modes):
    done = tune_modes(aicsim, modes, "right,racy", "--waive", "*", "--no-check")
    assert "Best: arg1=racy" in done.stdout and "--waive '*' -- racy" in done.stdout


def test_a_hang_is_ended_and_runs_again_only_with_more_time(aicsim, modes):
    tune_modes(aicsim, modes, "right,slow")
    tune_modes(aicsim, modes, "hang,right,slow", "--timeout", "0.3")
    assert column("modes", "status") == ["timeout", "ok", "ok"]
    for timeout, pending in [("0.3", 0), ("1", 1)]:
        plan = tune_modes(aicsim, modes, "hang,right", "--timeout", timeout, "--plan").stdout
        assert len(plan.splitlines()) == pending


def test_an_interrupt_ends_the_program_and_keeps_the_results(aicsim, modes):
    process = subprocess.Popen([aicsim.program, "sweep", modes, "-j", "1", "--", "right,hang"])
    wait_until(lambda: Path("hanging").exists() and Path("hanging").read_text())
    process.send_signal(signal.SIGINT)
    process.wait()
    wait_until(lambda: not os.path.exists(f"/proc/{Path('hanging').read_text()}/exe"))
    assert "1 of 2 points are done" in aicsim("sweep", modes, "--", "right,slow").stdout


def test_a_file_has_paths_of_its_own_and_resuming_notices_edits(aicsim):
    Path("my project/include").mkdir(parents=True)
    shutil.copy(SCALE, "my project")
    Path("my project/note.cpp").write_text('#include "note.h"\n')
    header = Path("my project/include/note.h")
    header.write_text("static_assert(Lower_Case == 7);")
    text = (
        "Source: [scale.asc, note.cpp]\nflags: [-Iinclude, -std=c++17]\nChoose: blocks\n"
        "Define: {Lower_Case: 7}\nargs: {n: 4096, --blocks: [1, 2]}\n"
    )
    Path("my project/grid.yaml").write_bytes(("\ufeff" + text.replace("\n", "\r\n")).encode())

    def pending():
        return len(aicsim("tune", "my project/grid.yaml", "--plan").stdout.splitlines())

    assert "blocks changes nothing" in aicsim("tune", "my project/grid.yaml").stdout
    first = rows("grid")[0]
    assert first["command"].endswith("-- 4096 --blocks 1)")
    assert cycles_of(aicsim, first["command"]) == int(first["cycles"])
    assert pending() == 0
    for file in [header, Path("my project/scale.asc")]:
        before = file.read_text()
        file.write_text(before + "\n")
        assert pending() == 2
        file.write_text(before)
        assert pending() == 0
    Path("my project/note.h").write_text("#error hidden")
    assert "error: hidden" in aicsim("tune", "my project/grid.yaml", status=1).stderr


def test_a_worker_with_other_files_loses_its_point(aicsim, modes):
    shutil.copy(modes, "program")
    Path("data.bin").write_text("1")
    grid = ["--", "right", "--input=data.bin"]
    point = aicsim("sweep", "program", "--plan", *grid).stdout
    elsewhere = aicsim("sweep", "--point", point.replace(os.getcwd(), "/absent")).stdout
    done = aicsim("sweep", "program", "--record", *grid, input=elsewhere, status=1)
    assert "lost: this worker has no /absent/program" in done.stderr
    result = aicsim("sweep", "--point", point).stdout
    Path("data.bin").write_text("2")
    done = aicsim("sweep", "program", "--record", *grid, input=result, status=1)
    assert "data.bin has changed" in done.stderr


def test_an_operator_has_a_winner_for_each_shape(aicsim):
    shutil.copytree(EXAMPLES / "scaled_add", "scaled_add")
    host = Path("scaled_add/op_host/scaled_add.cpp")
    # The largest tile is the fastest on the large shape, and forgets alpha.
    text = host.read_text().replace("= 16384", "= BYTES")
    host.write_text(text.replace("set_alpha(", "set_alpha(BYTES > 8192 ? 1 : "))
    shapes = "f32:4096,f32:1048576"
    grid = ["scaled_add", "-DBYTES=1024,8192,16384", f"x={shapes}", f"y={shapes}", "alpha=0.5"]
    grid += ["--together", "x,y", "--reference", "BYTES=1024"]
    aicsim("tune", *grid)
    table = rows("scaled_add")
    assert [row["status"] for row in table] == 2 * ["ok", "ok", "wrong"]
    assert float(table[5]["duration_us"]) < float(table[4]["duration_us"])
    for shape in (table[:2], table[3:5]):
        winner = min(shape, key=lambda row: cycles_of(aicsim, row["command"]))
        assert winner["rank"] == "1"
    assert aicsim("tune", *grid, "--plan").stdout == ""

    # An expected value needs no reference.
    np.save("z.npy", np.array([1, 2], "f4"))
    aicsim("tune", *grid[:2], "x=f32:[1,2]", "alpha=0.5", "z=z.npy")
    assert column("scaled_add", "status") == ["wrong", "wrong", "ok"]

    kernel = Path("scaled_add/op_kernel/scaled_add.cpp")
    kernel.write_text(kernel.read_text() + "\n")
    assert len(aicsim("tune", *grid, "--plan").stdout.splitlines()) == 6


def test_platforms_have_a_winner_each_and_built_ins_are_checked(aicsim):
    grid = ["add", "n=65536", "tile=256,1024", "--choose", "tile", "--set", "clock_mhz=1000,2000"]
    done = aicsim("tune", *grid, "--platform", "Ascend910B1,Ascend910B4", "--start", "cold")
    assert done.stdout.count("Best for platform=") == 4
    assert column("add", "max_abs_error") == 8 * ["0"]
    last = rows("add")[-1]
    assert "--start cold" in last["command"]
    assert cycles_of(aicsim, last["command"]) == int(last["cycles"])


def test_commas_in_brackets_and_quotes_stay(aicsim):
    macros = ["-DA=f(1,2),{3,4}", '-DB="x,y"', r"-DC=T<1\,2>", "-DD"]
    plan = aicsim("sweep", SCALE, *macros, "--plan", "--", "-v", "--n", "1,2", "k=3").stdout
    points = [json.loads(line)["code"] for line in plan.splitlines()]
    assert len(points) == 4
    assert points[3]["flags"] == ["-DA={3,4}", '-DB="x,y"', "-DC=T<1,2>", "-DD=1"]
    assert points[3]["arguments"] == ["-v", "--n", "2", "k=3"]


def test_literals_stay_whole(aicsim):
    values = ["','", "'\"'", "'('", r'"a\",b"', "1'024", "2'048"]
    plan = aicsim("sweep", SCALE, f"-DA={','.join(values)}", "--plan").stdout
    flags = [json.loads(line)["code"]["flags"] for line in plan.splitlines()]
    assert flags == [[f"-DA={value}"] for value in values]


def test_the_matmul_search_takes_a_start(aicsim):
    grid = ["matmul", "m=256", "n=256", "k=256", "template=basic", "swizzle=3,0"]
    grid += ["--start", "warm", "--no-check"]
    pruned, whole = (aicsim("tune", *grid, *more).stdout for more in ([], ["--exhaustive"]))
    assert pruned.split("\n\n", 1)[1] == whole.split("\n\n", 1)[1]
    command = re.search(r"aicsim run (.*)", pruned)[1]
    assert command.endswith("--start warm")
    (launch,) = aicsim.summary(*command.split())["launches"]
    assert re.search(r"^1 +(\S+)", pruned, re.MULTILINE)[1] == f"{launch['duration_us']:.2f}"


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([SCALE, "-DTILE=256"], "there is nothing to choose"),
        (["absent.asc", "-DA=1,2"], "no file 'absent.asc'"),
        ([".", "-DA=1,2"], "not a folder with op_host and op_kernel"),
        ([SCALE, "-DA=1,2", "-DA=3"], "A is given twice"),
        ([SCALE, "-DA=1,2", "n=3"], "its own arguments go after '--'"),
        ([SCALE, "-DTILE=1,2", "--each", "TILES"], "unknown axis 'tiles'; did you mean 'TILE'"),
        ([SCALE, "-DA=1,2", "-DB=1,2,3", "--together", "A,B"], "cannot step together"),
        ([SCALE, "-DA=1,2", "--compare", "real"], "compare takes a type"),
        ([SCALE, "-DA=1,2", "--reference", "A=3"], "A=3 is not in the grid, which has 1, 2"),
        ([SCALE, "-DA=1,2", "--timeout", "0"], "timeout must be from"),
        ([SCALE, "-DA=1,2", "--budget", "1"], "--budget is for matmul"),
        ([SCALE, *(f"-D{name}=0,1,2,3,4,5,6" for name in "ABCDEF")], "limit of 100000 points"),
        (["matmull", "m=16"], "did you mean 'matmul'"),
        (["matmul", "-DA=1,2"], "the search of matmul takes only"),
        (["grid.yaml", "-DA=1,2"], "define.A belongs in it"),
        (["grid.yaml", "--platform", "Ascend910B1"], "platform belongs in it"),
        (["grid.yaml"], "grid.yaml:2: '-I' is not a compiler option"),
    ],
)
def test_mistakes_are_refused_before_anything_runs(aicsim, arguments, message):
    Path("grid.yaml").write_text(f"source: {SCALE}\nflags: [-I, include]")
    assert message in aicsim.refusal("tune", *arguments)
    assert not list(Path().glob("*-results"))
