"""trace.json and pipes.vcd, whole and limited."""

import itertools
import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest


def lanes_of(trace):
    """The slices of each (core, pipe), in nanoseconds and in order."""
    events = trace["traceEvents"]
    processes = {e["pid"]: e["args"]["name"] for e in events if e["name"] == "process_name"}
    threads = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
    lanes = defaultdict(list)
    for event in (e for e in events if e["ph"] == "X"):
        begin = round(1000 * event["ts"])
        lane = (processes[event["pid"]], threads[event["tid"]])
        lanes[lane].append((begin, begin + round(1000 * event["dur"]), event))
    return {lane: sorted(slices, key=lambda s: s[:2]) for lane, slices in lanes.items()}


def busy_us(slices):
    return sum(end - begin for begin, end, _ in slices) / 1000


def test_one_lane_per_pipe_per_core(aicsim, mix, read_json):
    aicsim("run", mix, "--out", "out")
    lanes = lanes_of(read_json("out/trace.json"))
    pipes = defaultdict(set)
    for (core, pipe), slices in lanes.items():
        pipes[core].add(pipe)
        assert all(a[1] <= b[0] for a, b in itertools.pairwise(slices)), (core, pipe)
    assert pipes["core3.cubecore0"] == {"scalar", "mte2", "mte1", "cube", "fixpipe"}
    assert pipes["core3.veccore1"] == {"scalar", "mte2", "vector", "mte3"}

    summary = read_json("out/summary.json")["launches"][0]
    for pipe in ("mte2", "cube", "mte3"):
        times = [busy_us(slices) for (_, name), slices in lanes.items() if name == pipe]
        assert sum(times) / len(times) == pytest.approx(summary["pipes"][pipe]["busy_us"], abs=0.02)

    first = lanes["core0.cubecore0", "cube"][0][2]
    assert (first["name"], first["args"]["detail"]) == ("Mmad", "f16 128x128x128")
    assert re.fullmatch(r"mix\.asc:\d+", first["args"]["code"])
    assert first["args"]["after"].startswith("WaitFlag MTE1_M")


def test_launches_follow_each_other_in_a_program_that_runs_alone(planted, tmp_path, read_json):
    environment = os.environ | {"AICSIM_OUT": str(tmp_path), "AICSIM_SET": "launch.gap_ns=2000"}
    subprocess.run([planted, "launches=3"], env=environment, check=True)
    lanes = lanes_of(read_json(tmp_path / "trace.json"))
    (launches,) = (slices for (_, name), slices in lanes.items() if name == "launches")
    durations = [run["duration_us"] for run in read_json(tmp_path / "summary.json")["launches"]]
    assert [end / 1000 for _, end, _ in launches] == pytest.approx(
        list(itertools.accumulate(durations, lambda end, duration: end + 2 + duration)), abs=0.001
    )
    loads = lanes["core0.veccore0", "mte2"]
    assert [sum(b <= s[0] < e for s in loads) for b, e, _ in launches] == [64, 64, 64]
    assert (tmp_path / "report.html").exists()


def test_limits_keep_just_what_was_asked_for_and_say_so(aicsim, planted, read_json):
    aicsim("run", planted, "--out", "all", "--", "blocks=10")
    limits = ["--cores", "1,3-4", "--window", "6:9.5"]
    done = aicsim("run", planted, "--out", "part", *limits, "--", "blocks=10")
    whole, part = read_json("all/trace.json"), read_json("part/trace.json")

    expected = {
        (core, pipe): [s for s in slices if s[1] > 6000 and s[0] < 9500]
        for (core, pipe), slices in lanes_of(whole).items()
        if core.split(".")[0] in ("core1", "core3", "core4") and pipe != "scalar"
    }
    found = {
        lane: [s for s in slices if s[1] > 6000 and s[0] < 9500]
        for lane, slices in lanes_of(part).items()
        if lane[1] not in ("launches", "scalar")
    }
    assert found == expected
    assert all(s[1] >= 6000 and s[0] <= 9500 for lane in lanes_of(part).values() for s in lane)

    holds = part["otherData"]
    assert holds["holds"] == "cores 1,3-4 from 6 us until 9.5 us"
    assert holds["slices"] + holds["slices_left_out"] == whole["otherData"]["slices"]
    assert f"{holds['holds']}: {holds['slices']} of" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--out o --cores 24", "--cores"),
        ("--out o --cores 5-2", "--cores"),
        ("--out o --cores one", "--cores"),
        ("--out o --window 5", "no colon"),
        ("--out o --window 5:2", "must end after"),
        ("--out o --window a:b", "--window"),
        ("--vcd", "--out"),
        ("--cores 1", "--out"),
    ],
)
def test_bad_limits_are_refused(aicsim, options, cause):
    assert cause in aicsim.refusal("run", "add", *options.split())


def test_the_waveform_agrees_with_the_trace(aicsim, planted, read_json, line_of):
    aicsim("run", planted, "--out", "out", "--vcd", "--", "blocks=6", "tiles=300", "launches=2")
    header, changes = Path("out/pipes.vcd").read_text().split("$enddefinitions")
    assert re.search(r"\$timescale\s+1 ps", header)
    scopes, names = [], {}
    for words in map(str.split, header.splitlines()):
        if words[:1] == ["$scope"]:
            scopes.append(words[2])
        elif words[:1] == ["$upscope"]:
            scopes.pop()
        elif words[:1] == ["$var"]:
            names[words[3]] = (".".join(scopes[1:]), words[4])

    now, since, busy, lines = 0, {}, defaultdict(int), defaultdict(set)
    for row in changes.splitlines():
        if row.startswith("#"):
            now = int(row[1:])
        elif row.startswith("1"):
            since[row[1:]] = now
        elif row.startswith("0") and row[1:] in since:
            busy[names[row[1:]]] += now - since.pop(row[1:])
        elif row.startswith("b"):
            value, code = row[1:].split()
            lines[names[code]].add(int(value, 2))

    lanes = lanes_of(read_json("out/trace.json"))
    for core, pipe in itertools.product(("core0.veccore0", "core2.veccore1"), ("mte2", "vector")):
        expected = busy_us(lanes[core, pipe])
        assert busy[core, f"{pipe}_busy"] / 1e6 == pytest.approx(expected, rel=0.01)
    assert lines["core1.veccore0", "mte2_line"] == {0, line_of("load")}
    assert not list(Path("out").glob(".*aicsim*.vcd"))
