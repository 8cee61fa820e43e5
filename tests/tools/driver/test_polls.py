"""Which reads of GM are polls, and which race."""

import re
from pathlib import Path

import pytest


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_only_a_read_that_decides_a_waiting_loops_end_polls(cc, level):
    source = cc.programs / "polls.asc"
    program = cc.build(source, level)
    ways = re.findall(r"WAY\(((?:Poll|Race)\w+)\)", source.read_text())
    assert len(ways) > 10
    for way in ways:
        races = way.startswith("Race")
        for delay in [0, 20000]:
            findings = cc.summary(program, way, delay, status=3 * races)["findings"]
            assert {finding["kind"] for finding in findings} == ({"race"} if races else set()), way


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_a_poll_that_never_flushes_is_a_hung_poll(cc, level):
    Path("stale.asc").write_text(
        """#include "host.h"
        #include "kernel_operator.h"
        __global__ __vector__ void Wait(int64_t* memory) {
          AscendC::GlobalTensor<int64_t> flag;
          flag.SetGlobalBuffer(memory);
          while (flag.GetValue(0) == 0) continue;
        }
        int main() { Wait<<<1>>>(Zeros()); }"""
    )
    summary = cc.summary(cc.build("stale.asc", level), status=3, AICSIM_CYCLE_BUDGET="1e8")
    assert [finding["message"][:12] for finding in summary["findings"]] == ["endless poll"]


def test_a_poll_may_read_in_another_file_or_by_an_atomic(cc):
    Path("peek.asc").write_text(
        """#include "kernel_operator.h"
        __aicore__ int64_t Peek(int64_t* word) { return AscendC::ReadGmByPassDCache(word); }"""
    )
    Path("wait.asc").write_text(
        """#include "host.h"
        #include "kernel_operator.h"
        using namespace AscendC;
        __aicore__ int64_t Peek(int64_t* word);
        __global__ __vector__ void Wait(int64_t* flag) {
          if (GetBlockIdx() == 0) {
            for (int i = 0; i < 1000; ++i) PipeBarrier<PIPE_ALL>();
            WriteGmByPassDCache(flag + kLine, int64_t{7});
            return WriteGmByPassDCache(flag, int64_t{1});
          }
          if (GetBlockIdx() == 1) while (Peek(flag) == 0) continue;
          if (GetBlockIdx() == 2) while (AtomicAdd(flag, int64_t{0}) == 0) continue;
          flag[(1 + GetBlockIdx()) * kLine] = flag[kLine];
        }
        int main() { int64_t* words = Zeros(); Wait<<<3>>>(words); Print(words, 4); }"""
    )
    platform = {"AICSIM_PLATFORM": "Ascend950PR_9589"}
    summary = cc.summary(cc.build("wait.asc", "peek.asc", **platform), **platform)
    assert (summary["findings"], summary["stdout"]) == ([], "1 7 7 7\n")
