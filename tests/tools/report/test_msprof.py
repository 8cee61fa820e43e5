"""The vendor profiler's files, read as users' scripts read them."""

import csv
from collections import Counter
from pathlib import Path

import pytest

# By file: the number of columns, and the last one.
SHAPES = {
    "OpBasicInfo": (9, "Rated Freq"),
    "PipeUtilization": (48, "aiv_scalar_wait_time(us)"),
    "ArithmeticUtilization": (20, "aiv_vec_fops"),
    "Memory": (38, "UB_to_GM_bw_usage_rate(%)"),
    "MemoryL0": (12, "aiv_total_cycles"),
    "MemoryUB": (10, "aiv_ub_write_bw_scalar(GB/s)"),
    "L2Cache": (24, "aiv_total_hit_rate(%)"),
    "ResourceConflictRatio": (18, "aiv_mte3_wait_ratio"),
}


def rows(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def profile(aicsim, mix):
    aicsim("run", mix, "--out", "out", "--msprof")
    (folder,) = Path("out").glob("OPPROF_*_*")
    return folder


def test_the_metric_tables(profile, read_json):
    for name, (count, last) in SHAPES.items():
        lines = (profile / f"{name}.csv").read_text().splitlines()
        assert all(line.endswith(",") and line.count(",") == count for line in lines), name
        assert lines[0].split(",")[-2] == last

    launch = read_json("out/summary.json")["launches"][0]
    (info,) = rows(profile / "OpBasicInfo.csv")
    assert (info["Op Name"], info["Op Type"]) == ("matmul_softplus", "mix")
    assert (info["Block Dim"], info["Mix Block Dim"], info["Rated Freq"]) == ("4", "8", "1850")
    assert float(info["Task Duration(us)"]) == pytest.approx(launch["duration_us"])

    pipes = rows(profile / "PipeUtilization.csv")
    assert [(row["block_id"], row["sub_block_id"]) for row in pipes] == [
        (str(block), part) for block in range(4) for part in ("cube0", "vector0", "vector1")
    ]
    cube, vector = pipes[:2]
    assert cube["aiv_time(us)"] == vector["aic_cube_ratio"] == cube["aic_icache_miss_rate"] == "NA"
    busy = float(cube["aic_cube_time(us)"])
    assert busy == pytest.approx(launch["pipes"]["cube"]["busy_us"], rel=0.01)
    assert float(cube["aic_cube_ratio"]) == pytest.approx(busy / float(cube["aic_time(us)"]), 1e-4)

    # Twelve tiles of 128^3 on each cube core, and half of each tile on each vector core.
    assert rows(profile / "ArithmeticUtilization.csv")[0]["aic_cube_fops"] == str(12 * 2 * 128**3)
    cube, vector = rows(profile / "Memory.csv")[:2]
    assert float(cube["GM_to_L1_datas(KB)"]) == 12 * 64
    assert float(vector["UB_to_GM_datas(KB)"]) == 12 * 32
    seconds = float(vector["aiv_time(us)"]) / 1e6
    assert float(vector["aiv_gm_to_ub_bw(GB/s)"]) == pytest.approx(12 * 2**15 / 2**30 / seconds)
    assert float(rows(profile / "L2Cache.csv")[1]["aiv_read_hit_rate(%)"]) == 100


def test_the_simulator_tables(profile, read_json):
    core = profile / "simulator" / "core0.cubecore0"
    instructions = rows(core / "core0.cubecore0_instr_exe.csv")
    assert not any(None in row for row in instructions)  # No row has more cells than the heading.
    assert any(row["detail"].count(",") == 3 for row in instructions)
    assert ",".join(instructions[0]) == (
        "instr,addr,pipe,call_count,cycles,running_time(us),detail"
    )
    (mmad,) = (row for row in instructions if row["instr"] == "MMAD")
    assert (mmad["pipe"], mmad["call_count"], mmad["addr"]) == ("CUBE", "12", "NA")
    busy = read_json("out/summary.json")["launches"][0]["pipes"]["cube"]["busy_us"]
    assert float(mmad["running_time(us)"]) == pytest.approx(busy, abs=0.03)

    lines = rows(core / "core0.cubecore0_code_exe.csv")
    assert list(lines[0]) == ["code", "call_count", "cycles", "running_time(us)"]
    for table in (instructions, lines):
        cycles = [int(row["cycles"]) for row in table]
        assert cycles == sorted(cycles, reverse=True)
    # The call of Multiply holds all the core's pipes, whose overlap counts once.
    file, line = lines[0]["code"].rsplit(":", 1)
    assert "Multiply(pipe" in Path(file).read_text().splitlines()[int(line) - 1]
    core_time = float(rows(profile / "MemoryL0.csv")[0]["aic_time(us)"])
    assert float(lines[0]["running_time(us)"]) <= core_time < int(lines[0]["cycles"]) / 1850


def test_the_simulator_traces(profile, read_json):
    trace = read_json(profile / "simulator" / "trace.json")
    assert (trace["schemaVersion"], trace["profilingType"]) == (2, "op")
    events = [event for event in trace["traceEvents"] if event["pid"] == "core1.veccore0"]
    assert sum(e["name"] == "VEXP" and e["tid"] == "VECTOR" for e in events) == 12
    phases = Counter(event["ph"] for event in events)
    assert phases["B"] == phases["E"] == 2 * phases["s"] > 0
    sets = {event["id"]: event for event in events if event["ph"] == "s"}
    for wait in (event for event in events if event["ph"] == "t"):
        assert sets.pop(wait["id"])["ts"] <= wait["ts"]
    assert not sets
    assert any(
        e.get("args", {}).get("detail") == "PIPE:MTE2,TRIGGERPIPE:VEC,FLAGID:0," for e in events
    )

    own = read_json(profile / "simulator" / "core1.veccore0" / "trace.json")
    assert own["schemaVersion"] == 1
    assert {event["pid"] for event in own["traceEvents"] if event["name"] == "VEXP"} == {30}


def test_several_launches_get_a_folder_each(aicsim, planted):
    aicsim("run", planted, "--out", "out", "--msprof", "--", "launches=2", "tiles=4")
    found = sorted(Path("out").glob("OPPROF_*/planted/*/OpBasicInfo_*.csv"))
    assert [path.parent.name for path in found] == ["0", "1"]
