"""Each case of register_hazards.asc gives its finding at its marked lines. Its twin is clean, and
computes what the case says."""

import json
import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).with_name("register_hazards.asc")
PLATFORM = ("--platform", "Ascend950PR_9589")


def read_cases():
    cases = {}
    for number, line in enumerate(SOURCE.read_text().splitlines(), 1):
        if found := re.search(r"// case (\w+): (error|warning) (\w+) \"(.*)\"", line):
            case = cases[found[1]] = {"class": (found[2], found[3]), "words": found[4]}
            case["lines"] = set()
        elif found := re.search(r"// gives (.*)", line):
            case["gives"] = found[1]
        elif line.endswith("// FAULT"):
            case["lines"].add(number)
    return cases


CASES = read_cases()


@pytest.fixture(scope="module")
def program(compiled):
    return compiled(SOURCE, "--npu-arch=dav-3510")


@pytest.mark.parametrize("name", CASES)
def test_fault_is_named_at_its_lines(aicsim, program, name):
    case = CASES[name]
    status = 3 if case["class"][0] == "error" else 0
    summary = aicsim.summary(*PLATFORM, program, "--", name, "faulty", status=status)
    found = [f for f in summary["findings"] if (f["severity"], f["kind"]) == case["class"]]
    assert case["words"] in summary["stderr"]
    assert case["lines"] <= {place["line"] for finding in found for place in finding["locations"]}


@pytest.mark.parametrize("name", CASES)
def test_twin_is_clean_and_right(aicsim, program, name):
    done = aicsim("run", "-q", "--summary", "summary.json", *PLATFORM, program, "--", name, "fixed")
    assert json.loads(Path("summary.json").read_text())["findings"] == []
    expected = [eval(CASES[name]["gives"], {"i": i}) for i in range(512)]
    assert [int(word) for word in done.stdout.split()] == expected


@pytest.mark.parametrize("name", ["LoadAfterStore", "ForgottenPost", "TailIsUsed", "ScalarStore"])
def test_a_timing_only_run_finds_what_needs_no_data(aicsim, program, name):
    arguments = (program, "--", name, "faulty", "unread")
    summary = aicsim.summary("--timing-only", *PLATFORM, *arguments, status=3)
    assert CASES[name]["words"] in summary["stderr"]


@pytest.mark.parametrize("name", ["StoreAfterFold", "ScatterThenLoad", "StoreByComparison"])
def test_a_timing_only_run_takes_as_long_and_finds_nothing_false(aicsim, program, name):
    runs = [
        aicsim.summary(*options, *PLATFORM, program, "--", name, "fixed", "unread")
        for options in ((), ("--timing-only",))
    ]
    assert runs[1]["findings"] == []
    assert runs[0]["launches"][0]["cycles"] == runs[1]["launches"][0]["cycles"]


def test_a_body_costs_the_scalar_unit_nothing(aicsim):
    Path("loop.asc").write_text(
        """#include <cstdlib>
        #include "acl/acl.h"
        #include "kernel_operator.h"
        using namespace AscendC;
        __simd_vf__ void Fill(__ubuf__ float* to, uint16_t rounds) {
          Reg::RegTensor<float> value;
          for (uint16_t i = 0; i < rounds; ++i) {
            Reg::Duplicate(value, 1.0f / (i + 1));
            Reg::StoreAlign(to + i * 64, value, Reg::CreateMask<float>());
          }
        }
        __global__ void Kernel(int rounds) { Fill((__ubuf__ float*)0, rounds); }
        int main(int, char** argv) {
          Kernel<<<1, nullptr, nullptr>>>(std::atoi(argv[1]));
          return aclrtSynchronizeDevice();
        }"""
    )
    short, long = (
        aicsim.summary(*PLATFORM, "loop.asc", "--", rounds)["launches"][0]["pipes"]
        for rounds in (1, 500)
    )
    assert long["scalar"]["busy_us"] == pytest.approx(short["scalar"]["busy_us"])
    assert long["vector"]["busy_us"] > 5 * short["vector"]["busy_us"]


def test_long_loops_and_scalar_loads_are_timed_in_the_vector_pipe(aicsim):
    Path("sum.asc").write_text(
        """#include <cstdlib>
        #include "acl/acl.h"
        #include "kernel_operator.h"
        using namespace AscendC;
        __simd_vf__ void Sum(__ubuf__ float* x, uint16_t passes, bool loads) {
          Reg::RegTensor<float> sum;
          Reg::MaskReg all = Reg::CreateMask<float>();
          Reg::Duplicate(sum, 0);
          for (uint16_t pass = 0; pass < passes; ++pass) {
            for (uint16_t i = 0; i < 1000; ++i) Reg::Adds(sum, sum, loads ? x[i] : 1.0f, all);
          }
          Reg::StoreAlign(x + 1024, sum, all);
        }
        __global__ __vector__ void Kernel(__gm__ float* x, int passes, bool loads) {
          GlobalTensor<float> from;
          from.SetGlobalBuffer(x);
          DataCopy(LocalTensor<float>(TPosition::VECCALC, 0, 1000), from, 1000);
          SetFlag<HardEvent::MTE2_V>(0);
          WaitFlag<HardEvent::MTE2_V>(0);
          Sum((__ubuf__ float*)0, passes, loads);
        }
        int main(int, char** argv) {
          float* x;
          aclrtMalloc((void**)&x, 4000, ACL_MEM_MALLOC_HUGE_FIRST);
          aclrtMemset(x, 4000, 0, 4000);
          Kernel<<<1, nullptr, nullptr>>>(x, std::atoi(argv[1]), std::atoi(argv[2]));
          return aclrtSynchronizeDevice();
        }"""
    )

    def cycles(passes, loads=0):
        summary = aicsim.summary(*PLATFORM, "sum.asc", "--", passes, loads)
        assert summary["findings"] == []
        return summary["launches"][0]["cycles"]

    # An add follows an add after 3 cycles, and a load takes UB's port for one.
    one_pass = cycles(1)
    assert cycles(301) - one_pass == pytest.approx(300 * 1000 * 3, rel=0.01)
    assert cycles(1, loads=1) - one_pass == pytest.approx(1000, rel=0.2)


def test_an_endless_loop_of_scalar_loads_is_stopped(aicsim):
    Path("poll.asc").write_text(
        """#include "acl/acl.h"
        #include "kernel_operator.h"
        using namespace AscendC;
        __simd_vf__ void Poll(__ubuf__ float* x, bool stores) {
          Reg::RegTensor<float> zeros;
          Reg::Duplicate(zeros, 0);
          x[0] = 0;
          while (*(volatile __ubuf__ float*)x == 0) {
            Reg::LocalMemBar<Reg::MemType::SCALAR_ALL, Reg::MemType::VEC_ALL>();
            if (stores) Reg::StoreAlign(x, zeros, Reg::CreateMask<float>());
            Reg::LocalMemBar<Reg::MemType::VEC_ALL, Reg::MemType::SCALAR_ALL>();
          }
        }
        __global__ __vector__ void Kernel(bool stores) { Poll((__ubuf__ float*)256, stores); }
        int main(int argc, char**) {
          Kernel<<<1, nullptr, nullptr>>>(argc > 1);
          return aclrtSynchronizeDevice();
        }"""
    )
    polls = aicsim.summary("--cycle-budget", 100000, *PLATFORM, "poll.asc", status=3)
    assert [finding["kind"] for finding in polls["findings"]] == ["deadlock"]
    stores = aicsim.summary(*PLATFORM, "poll.asc", "--", "stores", status=3)
    assert "more than 32768 dumps or scalar accesses" in stores["stderr"]
