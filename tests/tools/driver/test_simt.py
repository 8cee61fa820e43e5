"""SIMT kernels, pure and mixed: their results, findings and times."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

MIXED = "--npu-arch=dav-3510"
PURE = (MIXED, "--enable-simt")
CHIP = {"AICSIM_PLATFORM": "Ascend950PR_9589"}


def assert_sound(cc, program, case, *arguments):
    summary = cc.summary(program, case, *arguments, **CHIP)
    assert summary["findings"] == [], case
    assert {line.split()[0] for line in summary["stdout"].splitlines()} == {"right"}, (
        case + summary["stdout"]
    )


def assert_marked_findings(cc, program, source, *arguments, sound=()):
    """Each case has just the finding that the comments give, at just their lines."""
    marks = defaultdict(set)
    for number, line in enumerate(source.read_text().splitlines(), 1):
        for mark in re.findall(r"(\w+): (error|warning) (\w+)", line):
            marks[mark].add(number)
    assert marks
    for (case, severity, kind), lines in marks.items():
        if case in sound:
            assert cc.summary(program, case, *arguments, **CHIP)["findings"] == [], case
            continue
        status = 3 if severity == "error" else 0
        summary = cc.summary(
            program, case, *arguments, status=status, AICSIM_CYCLE_BUDGET="1e8", **CHIP
        )
        # A read that races may also find nothing written yet.
        findings = [found for found in summary["findings"] if found["severity"] == severity]
        assert {found["kind"] for found in findings} == {kind}, case
        places = {at["line"] for found in findings for at in found["locations"] if not at["depth"]}
        assert places == lines or (case == "Streams" and places > lines), case


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_pure_kernels_compute_what_the_host_does(cc, level):
    source = cc.programs / "simt_results.asc"
    program = cc.build(source, level, *PURE)
    for case in re.findall(r"CASE\((\w+)\)", source.read_text()):
        assert_sound(cc, program, case)


def test_each_fault_of_threads_is_found_at_its_lines(cc):
    source = cc.programs / "simt_findings.asc"
    assert_marked_findings(cc, cc.build(source, *PURE), source)


def test_threads_take_their_place_in_the_vector_pipe(cc):
    source = cc.programs / "simt_mixed.asc"
    program = cc.build(source, MIXED)
    assert_sound(cc, program, "Sound")
    assert cc.summary(program, "Sound", **CHIP)["launches"][0]["time_is_estimate"]
    assert_sound(cc, program, "DynamicUb")
    assert_sound(cc, program, "ScalarClock")
    assert_marked_findings(cc, program, source)
    summary = cc.summary(program, "Sound", status=3, AICSIM_TIMING_ONLY="1", **CHIP)
    assert "a timing-only run does not compute" in summary["findings"][0]["message"]


def test_lanes_that_run_together_compute_what_the_host_does(cc):
    source = cc.programs / "simt_warps.asc"
    program = cc.build(source, *PURE)
    for case in "Integers", "Floats", "Gather", "Branches", "Loops", "Scatter":
        assert_sound(cc, program, case)
    assert_marked_findings(cc, program, source)


def test_a_flag_orders_only_what_lies_before_its_release_and_after_its_acquire(cc):
    source = cc.programs / "simt_flags.asc"
    program = cc.build(source, MIXED)
    for case in "LastBlock", "ToPipes", "FromPipes", "OneLaneSpins", "ReadTogether":
        assert_sound(cc, program, case)
    for blocks, giver in (1, 0), (1, 32), (2, 0), (2, 32):
        for case in "Flag", "Lock":
            assert_sound(cc, program, case, blocks, giver)
        within_block = ["NarrowFence"] if blocks == 1 else []
        assert_marked_findings(cc, program, source, blocks, giver, sound=within_block)


def test_a_thread_calls_into_another_file(cc):
    Path("sum.asc").write_text(
        """#include "simt_api/asc_simt.h"
        __aicore__ int Sum(const int* x) { return asc_reduce_add(x[threadIdx.x]); }"""
    )
    Path("main.asc").write_text(
        """#include "simt_host.h"
        __aicore__ int Sum(const int* x);
        __global__ void Halves(int* x) { x[threadIdx.x] = threadIdx.x < 16 ? Sum(x) : -Sum(x); }
        int main() {
          Array<int> x(32, Count);
          Halves<<<1, 32, 0, nullptr>>>(x.data);
          x.Expect([](int i) { return i < 16 ? 120 : 120 - 496; });
        }"""
    )
    assert_sound(cc, cc.build("main.asc", "sum.asc", *PURE), "")


def test_what_has_no_threads_is_refused(cc):
    Path("a.asc").write_text("__global__ __launch_bounds__(4096) void Kernel() {}")
    assert "needs an architecture with SIMT" in cc.refusal("a.asc", "--enable-simt")
    assert "takes 1 to 2048" in cc.refusal("a.asc", *PURE)
    Path("c.asc").write_text("__global__ void K() {}\nint main() { K<<<1, 32, 0, nullptr>>>(); }")
    assert "compile it with --npu-arch=dav-3510 --enable-simt" in cc.refusal("c.asc", MIXED)
    Path("b.asc").write_text('#include "kernel_operator.h"\n__simt_vf__ __aicore__ void F() {}')
    assert "only architecture 3510 has SIMT" in cc.refusal("b.asc")


def test_the_library_keeps_its_identities(cc):
    assert_sound(cc, cc.build(cc.programs / "simt_library.asc", *PURE), "")
