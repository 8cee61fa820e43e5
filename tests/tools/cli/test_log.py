"""--log-level and AICSIM_LOG_LEVEL."""

import os
import re
from pathlib import Path

SOURCE = """#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void fill() {
  LocalTensor<float> tile(TPosition::VECCALC, 512, 64);
  Duplicate(tile, 1.0f, 64);
}
int main() { fill<<<2>>>(); }
"""


def levels(text):
    return set(re.findall(r"^aicsim: (\w+): ", text, re.MULTILINE))


def test_each_level_adds_to_the_one_before_and_changes_no_result(aicsim):
    silent = aicsim.summary("add")
    assert silent.pop("stderr") == ""
    expected = set()
    for level in ("info", "debug", "trace"):
        summary = aicsim.summary("add", "--log-level", level.upper())
        expected.add(level)
        logged = summary.pop("stderr")
        assert levels(logged) == expected
        assert summary["launches"] == silent["launches"]
    (launch,) = silent["launches"]
    assert "info: platform Ascend910B1: architecture 2201" in logged
    assert f"info: launch of {launch['kernel']} ended after {launch['cycles']} cycles" in logged
    assert logged.count("begins block") == logged.count("ends its block") == launch["blocks"]
    assert logged.count("aicsim: trace: ") == launch["instructions"]


def test_an_instruction_has_time_core_pipe_operands_and_line(aicsim, monkeypatch):
    monkeypatch.setenv("AICSIM_CACHE_DIR", "cache")
    Path("fill.asc").write_text(SOURCE)
    logged = aicsim("run", "fill.asc", "--log-level=trace").stderr
    line = r"trace: ([\d.]+)\.\.([\d.]+) (\S+) vector Duplicate .* dst=UB:0x200\+256 at fill.asc:5$"
    found = re.findall(line, logged, re.MULTILINE)
    assert sorted(core for _, _, core in found) == ["core0.veccore0", "core0.veccore1"]
    assert all(0 < float(start) < float(end) for start, end, _ in found)
    assert "compile cache: compiling fill.asc" in logged
    assert "fill.asc is up to date" in aicsim("run", "fill.asc", "--log-level=info").stderr


def test_the_option_wins_over_the_variable_and_bad_levels_are_named(aicsim):
    def at(level):
        return os.environ | {"AICSIM_LOG_LEVEL": level}

    assert levels(aicsim("run", "add", env=at("info")).stderr) == {"info"}
    assert aicsim("run", "add", "--log-level=error", env=at("loud")).stderr == ""
    assert "AICSIM_LOG_LEVEL: unknown log level 'loud'" in aicsim.refusal("kernels", env=at("loud"))
    assert "did you mean 'warning'" in aicsim.refusal("run", "add", "--log-level=warnin")
    assert "unknown log level" in aicsim.refusal("cc", "--log-level", "loud", "fill.asc")
