"""The sections of report.html, in Chromium and Firefox."""

import csv
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def test_each_section_of_a_mix_kernel(aicsim, mix, visit, read_json):
    aicsim("run", mix, "--out", "out")
    sections, pipes, tips = visit("""
        const tips = all("#pipes tbody tr").map((row) => [...row.querySelectorAll(".stack > div")]
            .map((part) => {
              part.dispatchEvent(new MouseEvent("mousemove"));
              return text("#tooltip");
            }));
        return [sections(), timeline.lanes.map((lane) => lane.pipe), tips];""")
    launch = read_json("out/summary.json")["launches"][0]
    assert f"{launch['duration_us']:.2f} µs" in sections["header"]
    assert re.search(rf"bottleneck\s+{launch['bottleneck']}", sections["header"])
    assert "mix.asc:" in sections["path"]
    assert "other core" in sections["pipes"]
    assert "1.5 MiB" in sections["memory"]  # 4 blocks of 12 tiles of 32 KiB into L0A.
    assert "HBM" in sections["memory"] and sections["memory"].count("3 MiB") >= 5
    assert "this launch" in sections["roofline"]
    assert "core3.veccore1" in sections["cores"]
    assert "128 KiB of 192 KiB" in sections["buffers"]
    assert "Mmad(c, a, b, shape);" in sections["source"]
    assert not {"findings", "loops", "launches"} & set(sections)
    assert pipes[:5] == ["scalar", "mte2", "mte1", "cube", "fixpipe"]

    # All pipes of a core wait equally long for the launch, whatever holds them afterwards.
    waits = {tip for row in tips for tip in row if "its block has not started" in tip}
    assert len(tips) == 9 and 1 <= len(waits) <= 2
    for kind in ("cube", "vector"):
        times = [
            p["idle_cycles"]["launch"] for p in launch["explanation"]["pipes"] if p["core"] == kind
        ]
        assert times == pytest.approx([times[0]] * len(times), abs=0.1) and times[0] > 1000


def test_the_loops_of_vector_functions_have_a_section(aicsim, loops, visit):
    aicsim("run", loops, "--platform", "Ascend950PR_9589", "--out", "out")
    sections = visit("return sections()")
    for text in ("loops.asc:", "carried chain", "special port", "Keep several accumulators"):
        assert text in sections["loops"]
    assert "Reg::Mul(product" in sections["source"]


def test_every_holder_is_listed_in_its_memory_and_every_follower(aicsim, launches, visit):
    aicsim("run", launches, "--out", "out", "--", "holders")
    buttons, holders, users = visit("""
        clickBar("veccore0", "vector", 0);
        const buttons = [text("#buffers .more"), text("#selected .more")];
        for (const button of all(".more")) button.click();
        const cells = (row) => [...row.cells].map((cell) => cell.innerText);
        return [buttons, all(".holders tbody tr").map(cells), text(".waiters a, .users a")];""")
    assert buttons[0] == "Show 4 more" and re.fullmatch(r"Show [56] more", buttons[1])
    assert [(row[2], row[4]) for row in holders] == [("L1", "64 KiB")] + [("UB", "4 KiB")] * 15
    assert holders[0][1] == holders[1][1]
    assert users.count("Abs") == 14


def test_what_passes_a_limit_is_explained(aicsim, visit):
    aicsim(
        "run",
        "add",
        "n=2^23",
        "blocks=auto",
        "tile=8192",
        "--start",
        "warm",
        "--timing-only",
        "--out",
        "out",
    )
    sections = visit("return sections()")
    assert re.search(r"GM traffic is \d{3}% of HBM's peak, .* because the L2", sections["memory"])
    assert "above HBM's roof because" in sections["roofline"]


def test_hints_that_are_followed_end_races_in_helpers_and_nested_loops(aicsim):
    source = HERE / "kernels" / "reuse.asc"
    findings = aicsim.summary(source, status=3)["findings"]
    (reuse,) = (finding for finding in findings if "write after read" in finding["message"])
    assert "in the TBuf of reuse.asc:14" in reuse["message"]
    assert "later iteration of a loop: to order reuse.asc:22 before reuse.asc:18" in reuse["hint"]
    assert [at["line"] for at in reuse["locations"]] == [22, 7, 18]
    (clearing,) = (finding for finding in findings if "Duplicate" in finding["message"])
    assert clearing["hint"].startswith("to order reuse.asc:16 before reuse.asc:18")

    lines = source.read_text().splitlines()
    for finding in (reuse, clearing):
        pattern = r"add (\S+) and then (\S+), .* just before reuse.asc:(\d+)"
        set_flag, wait_flag, line = re.search(pattern, finding["hint"]).groups()
        lines[int(line) - 1] = f"{set_flag}(0); {wait_flag}(0);" + lines[int(line) - 1]
    Path("fixed.asc").write_text("\n".join(lines))
    assert aicsim.summary("fixed.asc")["findings"] == []


OPENING = """return {
    launch: document.getElementById("launch").selectedOptions[0].text,
    core: document.getElementById("group").selectedOptions[0].text,
    sections: sections(), panel: panel(), source: text("#source tr.shown"),
    idle: tipOf(timeline, {lane: laneOf("veccore1", "mte2")}),
    marked: timeline.slices.rows.filter((row) => timeline.findingsAt(row).length > 0)
        .map((row) => timeline.slices.name(row))}"""


def test_the_page_opens_on_the_launch_and_core_that_race(aicsim, launches, visit, line_of):
    aicsim("run", launches, "--out", "out", "--", "race", status=3)
    seen = visit(OPENING)
    assert seen["launch"].startswith("Launch 2 of 3: faulty")
    assert seen["core"] == "Core 2 (has a finding)"
    findings = seen["sections"]["findings"]
    assert re.search(r"in kernel faulty, launch 2, (first )?on core2.veccore1", findings)
    assert re.search(
        rf"called from\s+launches.asc:{line_of('call', 'launches.asc')}\s+Copy", findings
    )
    assert "DataCopy(tile, x, kTile);" in seen["source"]


def test_the_page_opens_on_the_wait_that_hangs(aicsim, launches, visit, line_of, read_json):
    aicsim("run", launches, "--out", "out", "--", "hang", status=3)
    seen = visit(OPENING)
    assert seen["launch"].startswith("Launch 2 of") and seen["core"] == "Core 2 (hangs)"
    assert seen["panel"]["facts"].startswith("WaitFlag V_MTE3 2: waits for ever")
    assert "mte3 (stores to GM) of core2.veccore1" in seen["panel"]["facts"]
    assert f"launches.asc:{line_of('hang', 'launches.asc')}" in seen["panel"]["calls"]
    assert "// <hang>" in seen["source"]
    assert set(seen["marked"]) == {"WaitFlag: waits for ever"}
    assert "the core hangs in" in seen["idle"] and "mte3" in seen["idle"]
    assert "still queued when the launch stopped" in seen["sections"]["timeline"]
    names = [event["name"] for event in read_json("out/trace.json")["traceEvents"]]
    assert "WaitFlag: waits for ever" in names


def test_repeated_launches_are_grouped(aicsim, launches, visit, read_json):
    aicsim("run", launches, "--out", "out", "--", "repeats", status=3)
    assert Path("out/report.html").stat().st_size < 500_000
    opened, rows, chosen = visit("""
        const launch = () => document.getElementById("launch").selectedOptions[0].text;
        const opened = launch();
        const rows = all("#launches tbody tr")
            .map((row) => [...row.cells].map((cell) => cell.innerText));
        all("#launches a")[0].click();
        return [opened, rows, launch()];""")
    assert opened.startswith("Launch 702 of 2,001: faulty")
    assert [row[:2] for row in rows] == [["healthy", "1,500"], ["healthy", "500"], ["faulty", "1"]]
    assert "the longest of 1,500 like it" in chosen
    total = sum(launch["duration_us"] for launch in read_json("out/summary.json")["launches"])
    assert sum(float(row[2].split()[0].replace(",", "")) for row in rows) == pytest.approx(
        total, abs=0.1
    )


def test_names_paths_and_source_stay_text_also_after_a_fault(aicsim, visit, read_json):
    markup = "<img src=x onerror=console.error(1)>"
    source = Path(f'=a,"b" {markup}.asc')
    text = (HERE / "kernels" / "planted.asc").read_text()
    hang = "if (plan.barrier) WaitFlag<HardEvent::S_V>(5);"
    text = text.replace("if (plan.barrier) PipeBarrier<PIPE_ALL>();", hang)
    comment = f"// </script>{markup}<!--<script> /*{{data}}*/ 中文 ".encode() + b"\xff\r\n"
    source.write_bytes(comment + text.encode())
    aicsim("run", f"./{source}", "--out", "out", "--msprof", "--", "barrier=1", status=3)

    seen = visit("""return {
        sections: sections(), markup: all("img, iframe, link, [onerror], [src]").length}""")
    assert seen["markup"] == 0
    assert f"</script>{markup}<!--<script> /*{{data}}*/ 中文" in seen["sections"]["source"]
    assert (
        "deadlock" in seen["sections"]["findings"] and source.name in seen["sections"]["findings"]
    )
    assert "stopped by a fault" in seen["sections"]["header"]
    assert "changes" not in seen["sections"]

    events = read_json("out/trace.json")["traceEvents"]
    assert any(event.get("args", {}).get("code", "").startswith(source.name) for event in events)
    (table,) = Path("out").glob("OPPROF_*/simulator/core0.veccore0/*_code_exe.csv")
    with table.open(newline="") as file:
        assert all(source.name in row["code"] for row in csv.DictReader(file))
