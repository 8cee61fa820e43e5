"""Which line of a call stack the explanation names, in the layouts that projects have."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

PRELUDE = """
#include "acl/acl.h"
#include "kernel_operator.h"
using namespace AscendC;
#define DEVICE __aicore__ inline
#define KERNEL __global__ __vector__ void
#define UB(i) LocalTensor<half>(TPosition::VECCALC, (i) * 512, 256)
#define SYNC PipeBarrier<PIPE_ALL>()
DEVICE GlobalTensor<half> Gm(GM_ADDR x, int i) {
  GlobalTensor<half> tensor;
  tensor.SetGlobalBuffer((__gm__ half*)x + i * 256);
  return tensor;
}
#define LOAD(i) DataCopy(UB(i), Gm(x, i), 256); SYNC
#define STORE(i) DataCopy(Gm(x, i), UB(i), 256); SYNC
"""


def copy_routine(name):
    return f"DEVICE void {name}(GM_ADDR x, int i) {{ LOAD(i); }} // <{name}>\n"


def kernel_body(name, load):
    """More than a helper: it loads twice through `load`, computes and stores."""
    return f"""DEVICE void {name}(GM_ADDR x) {{
      {load}(x, 0); // <{name} first>
      {load}(x, 1); // <{name} second>
      Add(UB(0), UB(0), UB(1), 256); SYNC;
      STORE(0);
    }}
    """


def entry(name, body):
    return f"KERNEL {name}(GM_ADDR x) {{ {body}; }} // <{name}>\n"


OPERATOR = "ops/norm/mine/op_kernel"
FILES = {
    "ops/common/inc/copy.h": copy_routine("CommonLoad"),
    "ops/norm/norm_common/op_kernel/base.h": copy_routine("BaseLoad")
    + kernel_body("CommonKernel", "BaseLoad"),
    "ops/norm/sibling/op_kernel/sibling.h": kernel_body("Sibling", "CommonLoad"),
    f"{OPERATOR}/arch35/body.h": kernel_body("InSubFolder", "CommonLoad"),
    "tiles/include/tiles/copy.h": copy_routine("TileLoad"),
    "tiles/include/tiles/gemm.h": kernel_body("LibraryKernel", "TileLoad"),
    "tiles/include/tiles/adapter.h": "template <void (*Run)(GM_ADDR)> "
    + entry("adapter", "Run(x)"),
    f"{OPERATOR}/third_party/bits/copy.h": kernel_body("CheckedOut", "TileLoad"),
    f"{OPERATOR}/include/mine/body.h": kernel_body("InOwnInclude", "TileLoad")
    + kernel_body("Adapted", "TileLoad"),
    f"{OPERATOR}/mine.cpp": copy_routine("CopyIn")
    + kernel_body("WithHelper", "CopyIn")
    + copy_routine("Inner")
    + "DEVICE void Outer(GM_ADDR x, int i) { Inner(x, i); }\n"
    + kernel_body("WithNestedHelper", "Outer")
    + copy_routine("CalledOnce")
    + """DEVICE void Step(GM_ADDR x) {
        CalledOnce(x, 0);
        Abs(UB(0), UB(0), 256); SYNC;
        STORE(0);
      }
      """
    + kernel_body("Wrapped", "CommonLoad")
    + entry("sub_folder", "InSubFolder(x)")
    + entry("sibling", "Sibling(x)")
    + entry("common_kernel", "CommonKernel(x)")
    + entry("library_kernel", "LibraryKernel(x)")
    + entry("checked_out", "CheckedOut(x)")
    + entry("own_include", "InOwnInclude(x)")
    + entry("helper", "WithHelper(x)")
    + entry("nested_helper", "WithNestedHelper(x)")
    + entry("body_and_tail", "Step(x);\nStep(x + 2048)"),
    "build/generated/wrapper.cpp": entry("wrapper", "Wrapped(x)"),
}

# For each kernel, the innermost line of its loads, and the user's lines.
CASES = {
    "sub_folder": ("CommonLoad", ["InSubFolder first", "InSubFolder second"]),
    "sibling": ("CommonLoad", ["Sibling first", "Sibling second"]),
    "common_kernel": ("BaseLoad", ["CommonKernel first", "CommonKernel second"]),
    "library_kernel": ("TileLoad", ["library_kernel"]),
    "checked_out": ("TileLoad", ["checked_out"]),
    "own_include": ("TileLoad", ["InOwnInclude first", "InOwnInclude second"]),
    "helper": ("CopyIn", ["WithHelper first", "WithHelper second"]),
    "nested_helper": ("Inner", ["WithNestedHelper first", "WithNestedHelper second"]),
    "body_and_tail": ("CalledOnce", [None]),
    "wrapper": ("CommonLoad", ["Wrapped first", "Wrapped second"]),
    "adapter<Adapted>": ("TileLoad", ["Adapted first", "Adapted second"]),
}


def name_of(place):
    """What the comment on that line calls it."""
    if place is None:
        return None
    text = Path(place["file"]).read_text().splitlines()[place["line"] - 1]
    return text.partition("// <")[2].rstrip(">")


@pytest.fixture(scope="module")
def launches(tmp_path_factory, compiled):
    root = tmp_path_factory.mktemp("layouts")
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    includes = "".join(f'#include "{root / name}"\n' for name in FILES)
    calls = "".join(f"{kernel}<<<1, nullptr, nullptr>>>(x);\n" for kernel in CASES)
    source = root / "build/generated/main.asc"
    source.write_text(
        f"""{PRELUDE}{includes}
        int main() {{
          uint8_t* x;
          aclInit(nullptr);
          aclrtSetDevice(0);
          aclrtMalloc((void**)&x, 4096, ACL_MEM_MALLOC_HUGE_FIRST);
          aclrtMemset(x, 4096, 0, 4096);
          {calls}
          return aclrtSynchronizeDevice();
        }}"""
    )
    summary = root / "summary.json"
    subprocess.run(
        [compiled(source)], env=os.environ | {"AICSIM_SUMMARY": str(summary)}, check=True
    )
    return dict(zip(CASES, json.loads(summary.read_text())["launches"], strict=True))


@pytest.mark.parametrize("kernel", CASES)
def test_loads_are_named_by_the_users_lines(launches, kernel):
    path = launches[kernel]["explanation"]["critical_path"]
    loads = [part for part in path if part["unit"] == "mte2"]
    innermost, callers = CASES[kernel]
    assert {name_of(load) for load in loads} == {innermost}
    assert sorted(name_of(load.get("caller")) for load in loads) == callers


def test_a_line_that_does_its_own_work_has_no_caller(launches):
    for kernel in ["sub_folder", "sibling", "common_kernel", "helper"]:
        path = launches[kernel]["explanation"]["critical_path"]
        (add,) = (part for part in path if part["what"] == "Add")
        assert "caller" not in add, kernel


def test_a_stage_that_the_loop_and_its_tail_call_keeps_its_own_lines(launches):
    path = launches["body_and_tail"]["explanation"]["critical_path"]
    (stage,) = (part for part in path if part["what"] == "Abs")
    assert "caller" not in stage


def test_a_built_in_is_not_explained_by_its_copy_routines(aicsim):
    run = aicsim.summary("matmul", "m=256", "n=256", "k=512", "--timing-only")["launches"][0]
    in_routines = [part for part in run["explanation"]["lines"] if "/tile/" in part["file"]]
    assert {Path(part["caller"]["file"]).parent.name for part in in_routines} == {"block"}
    loads_of_a_and_b = [part for part in in_routines if part["file"].endswith("copy_gm_to_l1.h")]
    assert len(loads_of_a_and_b) == 2


def test_the_terminal_shows_the_librarys_line_beneath_the_users(aicsim):
    printed = aicsim("run", "add").stdout
    above, beneath = re.search(
        r"^(.* DataCopy at )add\.asc:\d+\n( +in )vector_tiles\.h:\d+$", printed, re.MULTILINE
    ).groups()
    assert len(above) == len(beneath)
