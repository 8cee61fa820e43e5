"""Pointers made from offsets, and sources that know only the compiler's built-ins."""

from pathlib import Path

import pytest
from test_source_lines import lines_marked

LEVELS = pytest.mark.parametrize("level", ["-O0", "-O2"])


@LEVELS
def test_arithmetic_on_offsets_is_the_chips(cc, level):
    summary = cc.summary(cc.build(cc.programs / "offset_values.asc", level))
    assert summary["findings"] == []
    assert summary["stdout"].splitlines() == ["18 8 275 5 11", "1 32 13", "0 64 160 124", "512"]


@LEVELS
def test_findings_tell_offset_zero_from_null_at_the_users_line(cc, level):
    source = cc.programs / "offsets.asc"
    program = cc.build(source, level)
    kinds = ["uninitialized", "race", "out_of_bounds", *["crash"] * 5, *["parameter"] * 2]
    for which, kind in enumerate(kinds):
        findings = cc.summary(program, which, status=3 if which else 0)["findings"]
        finding = min(findings, key=lambda finding: finding["severity"] != "error")
        lines = {place["line"] for place in finding["locations"] if place["file"] == str(source)}
        assert (which, finding["kind"]) == (which, kind)
        assert lines == set(lines_marked(source, str(which)))
    assert cc.summary(program, len(kinds))["findings"] == []


@LEVELS
def test_each_block_has_a_fresh_stack_at_its_literal_address(cc, level):
    program = cc.build(cc.programs / "literal_stack.asc", level)
    summary = cc.summary(program)
    assert summary["findings"] == []
    assert summary["stdout"].splitlines() == [f"{1000 + 0xAA} {2000 + 0xAA}"] * 2
    assert cc.summary(program, "past the end", status=3)["findings"]


def test_a_pointer_into_ub_never_reaches_the_stack(cc):
    Path("far.asc").write_text(
        "__global__ __vector__ void Far() { *(__ubuf__ int*)0x100000 = 1; }\n"
        "int main() { Far<<<1>>>(); }"
    )
    (finding,) = cc.summary(cc.build("far.asc"), status=3)["findings"]
    assert finding["kind"] == "out_of_bounds"


def test_an_array_that_does_not_fit_is_reported(cc):
    Path("big.asc").write_text(
        "__global__ __vector__ void Big() {\n__ubuf__ float big[1 << 16];\nbig[0] = 1;\n}\n"
        "int main() { Big<<<1>>>(); }"
    )
    (finding,) = cc.summary(cc.build("big.asc"), status=3)["findings"]
    assert (finding["kind"], finding["locations"][0]["line"]) == ("capacity", 2)


def test_only_device_sources_have_the_built_ins(cc):
    Path("host.cpp").write_text("struct half {}; int vadd;")
    cc("-c", "host.cpp")
    Path("bare.cpp").write_text("half h;")
    cc.refusal("-c", "bare.cpp")
    cc("-c", "-xcce", "bare.cpp")
    assert "automatic mode" in cc.refusal("-c", "-xcce", "-D__PTO_AUTO__", "bare.cpp")


def test_a_trait_that_tells_address_spaces_apart_is_refused(cc):
    Path("trait.asc").write_text(
        "template <class T> struct IsGm { static const bool value = false; };\n"
        "template <class T> struct IsGm<__gm__ T> { static const bool value = true; };\n"
    )
    assert "trait.asc:2" in cc.refusal("-c", "-xcce", "trait.asc")


@pytest.mark.parametrize(
    ("ending", "kind", "absent"),
    [("-vec", "vector", "__DAV_CUBE__"), ("-cube", "cube", "__DAV_VEC__"), ("", "mix 1:2", "NONE")],
)
def test_the_flag_chooses_the_cores(cc, ending, kind, absent):
    Path("any.cpp").write_text(
        f"#ifdef {absent}\n#error\n#endif\n"
        "__global__ [aicore] void Any() {}\nint main() { Any<<<1>>>(); }"
    )
    (launch,) = cc.summary(cc.build("any.cpp", f"--cce-aicore-arch=dav-c220{ending}"))["launches"]
    assert launch["type"] == kind


def test_a_declared_type_outranks_the_flag(cc):
    Path("cube.cpp").write_text("__global__ __cube__ void K() {}\nint main() { K<<<1>>>(); }")
    (launch,) = cc.summary(cc.build("cube.cpp", "--cce-aicore-arch=dav-c220-vec"))["launches"]
    assert launch["type"] == "cube"


def test_the_explanation_tells_a_librarys_callers_apart(cc):
    Path("loads.asc").write_text(
        """#include "host.h"
        #include "tiles.h"
        KERNEL void Loads(int64_t* x) {
          Load(Tile<int64_t>(0).data, x);
          pipe_barrier(PIPE_ALL);
          Load(Tile<int64_t>(256).data, x + 256);
        }
        int main() { Loads<<<1>>>(Zeros()); }"""
    )
    (launch,) = cc.summary(cc.build("loads.asc"))["launches"]
    loads = [step for step in launch["explanation"]["critical_path"] if step["unit"] == "mte2"]
    assert {Path(step["file"]).name for step in loads} == {"tiles.h"}
    assert {step["caller"]["line"] for step in loads} == {4, 6}


@pytest.mark.parametrize("waits", [False, True])
def test_only_a_barrier_may_look_at_its_counter_early(cc, waits):
    Path("count.asc").write_text(
        """#include "host.h"
        __global__ __vector__ void Count(int32_t* count, bool waits) {
          const int32_t target = ld_dev(count, 0) / 4 * 4 + 4;
          set_st_atomic_cfg(ATOMIC_S32, ATOMIC_SUM);
          st_atomic(1, count);
          if (!waits) return;
          while (ld_dev(count, 0) < target) {}
        }
        int main(int words, char**) { Count<<<4>>>((int32_t*)Zeros(), words > 1); }"""
    )
    arguments = ["waits"] if waits else []
    findings = cc.summary(cc.build("count.asc"), *arguments, status=0 if waits else 3)["findings"]
    assert {finding["kind"] for finding in findings} == (set() if waits else {"race"})
