"""Holds docs/api.md to the headers, and checks that what is unsupported is refused by name."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/api.md").read_text()
HEADERS = [
    "kernel_operator.h",
    "tikicpulib.h",
    "acl/acl.h",
    "opdev/fp16_t.h",
    "opdev/bfloat16.h",
    "register/tilingdata_base.h",
    "tiling/platform/platform_ascendc.h",
]


def clang(*options, code=""):
    includes = [f"-I{ROOT / folder}" for folder in ("", "kernels/api/include", "sim/include")]
    return subprocess.run(
        ["clang++-19", "-std=c++20", "-xc++", "-fsyntax-only", *includes, *options, "-"],
        input="".join(f'#include "{header}"\n' for header in HEADERS) + code,
        capture_output=True,
        text=True,
    )


def quoted_names(text):
    return set(re.findall(r"`(\w+)`", text))


def functions_by_header():
    """The public functions, as (header, name)."""
    tree = clang("-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=AscendC").stdout
    for namespace in re.split(r"^Dumping AscendC:\n", tree, flags=re.M)[1:]:
        header = re.search(r"<(\S+\.h):", namespace)[1]
        pattern = r"^[|`]-Function\w*Decl .*?> \S+ (?:(?:used|referenced|constexpr) )*(\w+)(?: '|$)"
        for name in re.findall(pattern, namespace, flags=re.M):
            yield header, name
    for header in (ROOT / "sim/include/acl").iterdir():
        for name in re.findall(r"\b(acl\w+)\(", header.read_text()):
            yield str(header), name


def test_the_tables_and_the_headers_agree():
    listed = quoted_names("\n".join(re.findall(r"^\|.*", PAGE, flags=re.M)))
    basic = [f for f in functions_by_header() if "/ascendc/" in f[0] or "/acl/" in f[0]]
    supported = {name for header, name in basic if not header.endswith("unsupported.h")}
    refused = {name for _, name in basic} - supported
    assert len(supported) > 200
    assert supported - listed == set()
    assert refused & listed == set()
    assert refused - quoted_names(PAGE.partition("## Not supported")[2]) == set()

    prelude = ("-include", "sim/program/prelude.h")
    names = [clang(f"-D__NPU_ARCH__={a}", *prelude, "-Xclang", "-ast-list") for a in (2201, 3510)]
    declared = re.findall(r"(\w+)$", "".join(done.stdout for done in names), flags=re.M)
    macros = re.findall(r"^#define (\w+)", clang("-E", "-dM").stdout, flags=re.M)
    assert listed - set(declared) - set(macros) == set()


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("bool f() { return TILING_KEY_IS(1); }", "tiling keys"),
        ("void f(AscendC::LocalTensor<long double> t) { DumpTensor(t, 0, 1); }", "element type"),
        ("void f() { AscendC::GetProgramCounter(); }", "GetProgramCounter"),
    ],
)
def test_the_first_error_names_what_is_unsupported(code, cause):
    errors = re.findall(r"error: .*", clang("-D__NPU_ARCH__=3510", code=code).stderr)
    assert "aicsim does not support" in errors[0]
    assert cause in errors[0]
