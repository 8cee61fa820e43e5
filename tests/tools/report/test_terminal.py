"""The terminal agrees with summary.json, and leaves nothing out without saying so."""

import re
from pathlib import Path

import pytest


def run(aicsim, *arguments):
    """The first launch, and what was printed."""
    summary = aicsim.summary(*arguments)
    return summary["launches"][0], summary["stderr"]


def section(printed, heading):
    return re.search(rf"^  {heading}.*\n((?:   .*\n)+)", printed, re.MULTILINE)[1]


def row_shares(rows):
    return [int(share) for share in re.findall(r"us +(\d+)%", rows)]


def test_the_critical_path_names_the_bottleneck(aicsim, planted):
    # One core does nearly all the work, so the mean core's pipes say little.
    launch, printed = run(aicsim, planted, "--", "blocks=8", "tiles=1", "extra_tiles=16")
    units = launch["explanation"]["critical_units"]
    assert launch["bottleneck"] == max(units, key=units.get) != launch["busiest"]
    assert launch["bottleneck_basis"] == "critical_path"
    share = f"{100 * units[launch['bottleneck']] / launch['cycles']:.0f}%"
    assert f"bottleneck  {launch['bottleneck']}, {share} of the critical path" in printed
    assert f"({launch['busiest']} is the busiest pipe" in printed
    assert f"critical path: {launch['bottleneck']} {share}" in printed


def test_without_an_explanation_the_bottleneck_is_a_guess(aicsim, planted):
    launch, printed = run(aicsim, planted, "--", "rows=4", "tiles=3000")
    assert launch["explanation"] is None
    assert launch["bottleneck_basis"] == "busiest"
    assert launch["bottleneck"] == launch["busiest"]
    assert f"bottleneck  probably {launch['busiest']}, the busiest" in printed


@pytest.mark.parametrize(
    "keys",
    [
        "passes=8 buffers=1",
        "blocks=48 pitch=528 tiles=8 passes=4 block_stride=16",
        "blocks=48 pitch=528 tiles=8 passes=4 block_stride=16 buffers=1 barrier=1",
    ],
)
def test_each_list_accounts_for_what_it_leaves_out(aicsim, planted, keys):
    launch, printed = run(aicsim, planted, "--explain", "--", *keys.split())
    explanation = launch["explanation"]

    def in_percent(cycles):
        return pytest.approx(100 * cycles / launch["cycles"], abs=2.5)

    path = section(printed, "critical path")
    assert sum(row_shares(path)) == in_percent(launch["cycles"])
    assert f"the other {len(explanation['critical_path']) - len(row_shares(path)) + 1}" in path

    lost = sum(loss["cycles"] for loss in explanation["losses"])
    assert sum(row_shares(section(printed, "time lost"))) == in_percent(lost)
    assert ("because losses overlap" in printed) == (lost > launch["cycles"])

    rows = {row.split()[0]: row for row in section(printed, "idle time").splitlines()}
    for pipe in explanation["pipes"]:
        if pipe["pipe"] != "scalar":
            shares = map(int, re.findall(r"(\d+)%", rows[pipe["pipe"]]))
            assert sum(shares) == in_percent(sum(pipe["idle_cycles"].values()))

    hidden = re.findall(r"and (\d+) more in summary.json", printed)
    shown = row_shares(section(printed, "what to change"))
    assert len(shown) + sum(map(int, hidden)) == len(explanation["changes"])


def test_a_high_level_call_does_not_fill_ub_past_its_end(aicsim):
    Path("spread.asc").write_text(
        """#include "acl/acl.h"
        #include "kernel_operator.h"
        using namespace AscendC;
        __global__ __vector__ void spread() {
          TPipe pipe;
          TBuf<TPosition::VECCALC> buffer;
          pipe.InitBuffer(buffer, 4096);
          const LocalTensor<float> values = buffer.Get<float>();
          const uint32_t column[] = {8, 1}, matrix[] = {8, 64};
          Duplicate(values, 1.0f, 8);
          PipeBarrier<PIPE_V>();
          Broadcast<float, 2, 1>(values[64], values, matrix, column);
        }
        int main() {
          aclInit(nullptr);
          aclrtSetDevice(0);
          spread<<<1, nullptr, nullptr>>>();
          return aclrtSynchronizeDevice();
        }"""
    )
    aicsim("run", "spread.asc", "--out", "out")
    touched = re.findall(r'"touched":(\d+)', Path("out/report.html").read_text())
    assert max(map(int, touched)) == (64 + 8 * 64) * 4
