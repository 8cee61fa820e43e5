"""The timeline of report.html, in Chromium and Firefox."""

import re
from pathlib import Path

TUTORIAL = Path(__file__).parents[3] / "docs" / "tutorial" / "relu.asc"


def test_pointer_keyboard_and_theme(aicsim, mix, visit):
    aicsim("run", mix, "--out", "out")
    seen = visit("""
        const seen = {whole: await view()};
        canvas.focus();
        press("w");
        press("w");
        seen.zoomed = await view();
        press("d");
        seen.panned = await view();
        press("0");
        seen.keys = ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowDown", "Enter", "Escape"]
            .map((key) => (press(key), panel().facts ?? null));

        const unselected = await picture();
        seen.store = clickBar("veccore1", "mte3", -1);
        seen.redrawn = await picture() !== unselected;
        all("#selected .calls a")[0].click();
        seen.source = text("#source tr.shown");
        all("#selected .waits a[href='#timeline']").at(-1).click();
        seen.followed = panel().facts;
        point(WheelEvent, "wheel", canvas.clientWidth * 0.8, 10, {deltaY: -1000});
        seen.scrolled = await view();

        canvas.scrollIntoView({block: "end"});
        point(MouseEvent, "mousemove", canvas.clientWidth - 2, canvas.clientHeight - 4);
        const tip = document.getElementById("tooltip").getBoundingClientRect();
        const page = document.documentElement;
        seen.tip = [tip.height, tip.left, tip.top,
                    page.clientWidth - tip.right, page.clientHeight - tip.bottom];

        const colours = async () =>
            [getComputedStyle(document.body).backgroundColor, await picture()];
        const before = await colours();
        document.getElementById("theme").click();
        seen.recoloured = (await colours()).map((colour, i) => colour !== before[i]);

        choose("#group", -1);
        seen.all_lanes = timeline.lanes.length;
        all("#cores tbody tr")[0].click();
        seen.group = document.getElementById("group").value;
        return seen;""")
    assert seen["zoomed"]["span"] < seen["whole"]["span"] / 2
    assert seen["panned"]["from"] > seen["zoomed"]["from"]
    scalar, load, next_load, move, awaited, nothing = seen["keys"]
    assert "scalar (runs the code)" in scalar and "mte1 (L1 to L0)" in move and nothing is None
    assert load != next_load and all("GM to L1" in bar for bar in (load, next_load, awaited))

    assert seen["redrawn"] and "UB to GM" in seen["store"]["facts"]
    assert "DataCopy(part, y, kHalf);" in seen["source"]
    assert seen["followed"].startswith("Ln")
    assert seen["scrolled"]["span"] < seen["whole"]["span"] / 2
    assert seen["tip"][0] > 0 and min(seen["tip"]) >= 0
    assert seen["recoloured"] == [True, True]
    assert (seen["all_lanes"], seen["group"]) == (4 * (5 + 2 * 4), "0")


def test_a_store_of_the_cube_leads_to_the_loads_of_its_vector_cores(aicsim, visit):
    aicsim("run", "matmul", "m=512", "n=512", "k=512", "epilogue=gelu", "--out", "out")
    store, from_store, load, to_load = visit("""
        const store = [clickBar("cubecore0", "fixpipe", -1), await arrows()];
        return [...store, clickBar("veccore0", "mte2", 0), await arrows()];""")
    for core in ("veccore0", "veccore1"):
        assert re.search(rf"DataCopy.* on core\d+\.{core}", store["waiters"])
        assert ["cubecore0.fixpipe", f"{core}.mte2", True] in from_store
    assert re.search(
        r"cycles for another core, at CrossCoreWaitFlag.*\s+\w+\.\w+:\d+", load["waits"]
    )
    assert re.search(r"after Fixpipe.* on core\d+\.cubecore0", load["waits"])
    assert to_load[0] == ["cubecore0.fixpipe", "veccore0.mte2", True]


def test_a_load_of_the_tutorial_waited_for_the_barrier(aicsim, visit):
    aicsim("run", TUTORIAL, "--out", "out")
    load, arrows, gap = visit("""
        const lane = laneOf("veccore0", "mte2");
        timeline.showTime(lane.begins[3], lane.ends[7]);
        const inGap = timeline.scale()((lane.ends[4] + lane.begins[5]) / 2);
        point(MouseEvent, "mousemove", inGap, middleOf(lane));
        return [clickBar("veccore0", "mte2", 5), await arrows(), text("#tooltip")];""")
    barrier = TUTORIAL.read_text().splitlines().index("    PipeBarrier<PIPE_ALL>();") + 1
    assert re.search(
        rf"cycles for the barrier .*\s+relu.asc:{barrier}\s*, after DataCopy", load["waits"]
    )
    assert gap.startswith("Idle before DataCopy") and f"relu.asc:{barrier}" in gap
    solid_to_it = [tail for tail, head, solid in arrows if solid and head == "veccore0.mte2"]
    assert solid_to_it == ["veccore0.mte3"]


def test_every_gap_of_a_matmul_has_a_reason(aicsim, visit):
    aicsim(
        "run",
        "matmul",
        "m=1024",
        "n=1024",
        "k=1024",
        "epilogue=gelu",
        "--timing-only",
        "--out",
        "out",
    )
    gaps = visit("""
        choose("#group", -1);
        return timeline.lanes.flatMap((lane) => lane.rows.flatMap((row, i) => {
          const gap = lane.begins[i] - (lane.ends[i - 1] ?? 0);
          return gap < 100 ? [] : [[gap, tipOf(timeline, {lane, row, inGap: true})]];
        })).filter((_, i) => i % 7 === 0);""")
    assert len(gaps) > 50
    for cycles, tip in gaps:
        listed = [int(n.replace(",", "")) for n in re.findall(r"^([\d,]+) cycles \w", tip, re.M)]
        assert abs(sum(listed) - cycles) <= 4, tip


def test_time_outside_the_window_is_not_called_idle(aicsim, launches, visit):
    aicsim("run", launches, "--out", "out", "--window", "8:9", "--", "hang", status=3)
    tips = visit("""
        choose("#launch", 0);
        timeline.showTime(0, timeline.cycles);
        return [0.4, 0.99].map((share) => {
          const x = timeline.scale()(share * timeline.cycles);
          point(MouseEvent, "mousemove", x, middleOf(laneOf("veccore0", "mte2")));
          return text("#tooltip");
        });""")
    assert tips == [f"The page holds no {side} bar of this pipe." for side in ("earlier", "later")]


def test_a_run_too_large_for_the_page_says_what_it_holds(aicsim, planted, visit):
    keys = ["blocks=8", "rows=8", "tiles=400", "passes=200"]
    done = aicsim("run", planted, "--out", "out", "--timing-only", "--", *keys)
    assert "report.html holds the timeline of cores" in done.stdout + done.stderr
    holds, store, undrawn, spaces = visit("""
        const seen = [text("#holds"), clickBar("veccore1", "mte3", 100)];
        document.querySelector("main").style.width = "560px";
        dispatchEvent(new Event("resize"));
        await nextFrame();
        const ticks = all("#axis text").map((tick) => tick.getBoundingClientRect());
        return [...seen, text("#undrawn"),
                ticks.slice(1).map((tick, i) => tick.left - ticks[i].right)];""")
    assert "Zoom in to see their bars and waits" in undrawn
    assert all(space > 0 for space in spaces)
    assert "Choose with --cores and --window" in holds and "DataCopy" in store["facts"]


def test_a_scalar_read_in_a_vector_function_waits_for_the_vector_pipe(aicsim, compiled, visit):
    program = compiled(Path(__file__).parent / "kernels/scalar_read.asc", "--npu-arch=dav-3510")
    aicsim("run", program, "--platform", "Ascend950PR_9589", "--out", "out")
    waits = visit("""
        const lane = laneOf("veccore0", "scalar");
        return lane.rows.map((row) => (timeline.select(row), panel().waits ?? "")).join();""")
    assert re.search(r"cycles while the scalar unit waited for vector\s*, after vector func", waits)
    assert "queue" not in waits
