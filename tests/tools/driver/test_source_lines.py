"""Diagnostics, findings and the debugger all name the user's own lines."""

import re
from pathlib import Path

import pytest


def lines_marked(source, mark):
    lines = enumerate(source.read_text().splitlines(), 1)
    return [number for number, text in lines if mark in text.partition("  // ")[2].split()]


def test_a_fault_names_its_call_stack(cc):
    source = cc.programs / "faults.asc"
    program = cc.build(source)
    kinds = ["out_of_bounds", "out_of_bounds", "crash", "out_of_bounds", "out_of_bounds"]
    for which, kind in enumerate(kinds):
        (finding,) = cc.summary(program, which, status=3)["findings"]
        places = [(place["file"], place["line"]) for place in finding["locations"]]
        expected = [(str(source), line) for line in lines_marked(source, str(which))]
        assert (finding["kind"], places) == (kind, expected)
    (finding,) = cc.summary(program, 5, status=3)["findings"]
    assert [place["function"] for place in finding["locations"]] == ["FallOff", "Fault"]


def test_scalar_code_costs_cycles_in_proportion(cc):
    def cycles(*flags):
        program = cc.build(cc.programs / "scalar_loop.asc", *flags)
        launches = cc.summary(program, 0, 100_000, 200_000, 2_000_000)["launches"]
        return [launch["cycles"] - launches[0]["cycles"] for launch in launches[1:]]

    once, twice, many = cycles()
    assert once > 100_000
    assert (twice, many) == (pytest.approx(2 * once, rel=0.02), pytest.approx(20 * once, rel=0.02))
    assert cycles("-O3", "-g", "-march=native") == [once, twice, many]


def test_an_endless_loop_is_stopped_at_its_line(cc):
    Path("spin.asc").write_text(
        "__global__ __vector__ void Spin() {\n  for (;;) {}\n}\nint main() { Spin<<<1>>>(); }"
    )
    (finding,) = cc.summary(cc.build("spin.asc"), status=3, AICSIM_CYCLE_BUDGET="1e7")["findings"]
    assert (finding["kind"], finding["locations"][0]["line"]) == ("deadlock", 2)


def test_gdb_steps_through_a_kernel(cc):
    source = cc.programs / "scalar_loop.asc"
    (line,) = lines_marked(source, "step")
    commands = [
        f"break {source.name}:{line}",
        "run 3",
        "print state",
        "next",
        "next",
        "print state",
    ]
    gdb = ["gdb", "-nx", "-batch", *(f"-ex={command}" for command in commands)]
    printed = cc.run(*gdb, cc.build(source, "-O0", "-g")).stdout
    assert re.findall(r"^\$\d = (\d+)", printed, re.MULTILINE) == ["1", "6364136223846793005"]


def test_a_file_as_users_save_it(cc):
    folder = Path("我的 kernels $(x)")
    folder.mkdir()
    lines = [
        "// 核函数 <<<",
        "__global__ __vector__ void Kernel(int* p) { *p = 1; }",
        "#define RUN(p) Kernel<<<1, \\",
        "  0>>>(p)",
        "int main() {",
        "  Kernel<<<1,  /* 块数 */",
        "    0>>>(ARGUMENT);",
        "  RUN(nullptr); return STATUS;",
        "}",
    ]
    source = folder / "Add 1.ASC"
    for encoding in ["utf-8-sig", "gbk"]:
        source.write_bytes("\r\n".join(lines).encode(encoding))
        errors = re.findall(r"^(.*):(\d+):\d+: error", cc.refusal(source), re.MULTILINE)
        assert errors == [(str(source), "7"), (str(source), "8")]
    program = cc.build(source, "-DARGUMENT=nullptr", "-DSTATUS=0")
    (place,) = cc.summary(program, status=3)["findings"][0]["locations"]
    assert (place["file"], place["line"]) == (str(source.absolute()), 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("__global__ __mix__(2, 1) void K() {}", "1:2, 1:1, 1:0 or 0:1"),
        ("__global__ __cube__ __vector__ void K() {}", "two different kernel types"),
        ("__global__ int K() { return 0; }", "must return void"),
        ("__aicore__ void Far(); __global__ void K() { Far(); }", "calls Far() in another file"),
        ("__global__ void K() {} void F() { K<<<1>>(); }", "expected"),
        ("__global__ __cube__ void K() { static_assert(__DAV_VEC__); }", "__DAV_VEC__"),
    ],
)
def test_compile_errors(cc, text, message):
    Path("bad.asc").write_text("\n" + text)
    assert re.search(rf"bad\.asc:2:.* error: .*{re.escape(message)}", cc.refusal("-c", "bad.asc"))
    assert not Path("bad.o").exists()


def test_a_warning_is_given_once_and_again_from_the_cache(cc):
    Path("warn.asc").write_text("__global__ void K() { int unused; }")
    for _ in range(2):
        assert cc("-c", "-Wall", "warn.asc").stderr.count("warning: unused variable") == 1
