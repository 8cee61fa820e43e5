"""report.html in headless Chromium."""

import csv
import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest

HERE = Path(__file__).parent
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --enable-logging=stderr --window-size=1400,900"
)


@pytest.fixture
def visit(tmp_path):
    """Opens a copy of the page away from its folder, and returns what visitor.js saw."""
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on the PATH"

    def visit(report):
        page = tmp_path / "visited.html"
        script = (HERE / "visitor.js").read_text()
        page.write_text(f"{Path(report).read_text()}<script>{script}</script>")
        command = [chromium, *FLAGS.split(), f"--user-data-dir={tmp_path / 'browser'}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")
        command += ["--dump-dom", page.as_uri()]
        # Chromium hangs under a preloaded sanitizer.
        environment = os.environ | {"LD_PRELOAD": ""}
        done = subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=200, check=True
        )
        assert [line for line in done.stderr.splitlines() if ":CONSOLE" in line] == []
        return json.loads(unquote(done.stdout.split("SEEN")[1]))

    return visit


def test_a_mix_kernel_loads_zooms_and_selects(aicsim, mix, visit, read_json):
    aicsim("run", mix, "--out", "out")
    seen = visit("out/report.html")
    sections = seen["sections"]
    duration = read_json("out/summary.json")["launches"][0]["duration_us"]
    assert f"{duration:.2f} µs" in sections["header"]
    assert "mix.asc:" in sections["path"]
    assert "other core" in sections["pipes"]
    assert "1.5 MiB" in sections["memory"]  # 4 blocks of 12 tiles of 32 KiB into L0A.
    assert "HBM" in sections["memory"] and sections["memory"].count("3 MiB") >= 5
    assert "this launch" in sections["roofline"]
    assert "core3.veccore1" in sections["cores"]
    assert "128 KiB of 192 KiB" in sections["buffers"]
    assert "Mmad(c, a, b, shape);" in sections["source"]
    assert "findings" not in sections and "loops" not in sections
    assert seen["pipes"][:5] == ["scalar", "mte2", "mte1", "cube", "fixpipe"]

    assert seen["zoomed"]["redrawn"] and seen["zoomed"]["span"] < seen["span"] / 2
    assert seen["selected"]["redrawn"]
    assert "UB to GM" in seen["selected"]["text"] and "Ln mix.asc:" in seen["selected"]["text"]
    assert "DataCopy(part, y, kHalf);" in seen["source_line"]
    assert seen["followed"].startswith("Ln")
    assert (seen["all_lanes"], seen["group"]) == (4 * (5 + 2 * 4), "0")


def test_the_loops_of_vector_functions_have_a_section(aicsim, loops, visit):
    aicsim("run", loops, "--platform", "Ascend950PR_9589", "--out", "out")
    sections = visit("out/report.html")["sections"]
    for text in ("loops.asc:", "carried chain", "special port", "Keep several accumulators"):
        assert text in sections["loops"]
    assert "Reg::Mul(product" in sections["source"]


def test_a_run_too_large_for_the_page_says_what_it_holds(aicsim, planted, visit):
    keys = ["blocks=8", "rows=8", "tiles=400", "passes=200"]
    done = aicsim("run", planted, "--out", "out", "--timing-only", "--", *keys)
    assert "report.html holds the timeline of cores" in done.stdout + done.stderr
    seen = visit("out/report.html")
    assert "Choose with --cores and --window" in seen["sections"]["timeline"]
    assert seen["zoomed"]["redrawn"] and "DataCopy" in seen["selected"]["text"]


def test_names_paths_and_source_stay_text_also_after_a_fault(aicsim, visit, read_json):
    markup = "<img src=x onerror=console.error(1)>"
    source = Path(f'=a,"b" {markup}.asc')
    text = (HERE / "kernels" / "planted.asc").read_text()
    hang = "if (plan.barrier) WaitFlag<HardEvent::S_V>(5);"
    text = text.replace("if (plan.barrier) PipeBarrier<PIPE_ALL>();", hang)
    comment = f"// </script>{markup}<!--<script> /*{{data}}*/ 中文 ".encode() + b"\xff\r\n"
    source.write_bytes(comment + text.encode())
    aicsim("run", f"./{source}", "--out", "out", "--msprof", "--", "barrier=1", status=3)

    seen = visit("out/report.html")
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
