"""What an operator's code may rely on beyond its own folder."""

import shutil
from pathlib import Path

import numpy as np
import pytest

EXAMPLE = Path(__file__).parents[3] / "docs/examples/scaled_add"


def example_after(host="", kernel="", folder="op"):
    shutil.copytree(EXAMPLE, folder)
    for part, text in (("op_host", host), ("op_kernel", kernel)):
        for source in Path(folder, part).glob("*.cpp"):
            source.write_text(text + "\n" + source.read_text())
    return f"./{folder}"


def check_result(aicsim, folder, *flags):
    aicsim("run", folder, "x=f32:[1,2]", "alpha=3", "--out", "out", *flags)
    assert np.load("out/z.npy").tolist() == [3, 6]


def test_flags_reach_the_host_code_and_the_kernel(aicsim):
    Path("elsewhere").mkdir()
    Path("elsewhere/dependency.h").write_text("static_assert(WIDTH == 7);\n")
    folder = example_after(*['#include "dependency.h"'] * 2)
    check_result(aicsim, folder, "-I", "elsewhere", "-DWIDTH=7")
    assert "WIDTH == 7" in aicsim.refusal("run", folder, "x=f32:8", "-Ielsewhere", "-DWIDTH=8")


def test_include_folders_come_through_cmake_variables(aicsim):
    folder = example_after(kernel='#include "shared.h"', folder="library/op")
    for name in ("cmake", "common", "extra"):
        Path("library", name).mkdir()
    Path("library/extra/shared.h").touch()
    Path(folder, "op_host/CMakeLists.txt").write_text("""
        set(EXTRA "${CMAKE_SOURCE_DIR}/extra")
        get_filename_component(WHOLE ${EXTRA} ABSOLUTE)
        add_ops_compile_options(OP_NAME ScaledAdd OPTIONS -I${WHOLE})
    """)
    check_result(aicsim, folder)


@pytest.mark.parametrize("part", ["host", "kernel"])
def test_a_missing_dependency_is_named(aicsim, part):
    folder = example_after(**{part: '#include "tiles/tile.h"'}, folder="repository/op")
    Path("repository/third_party/tiles").mkdir(parents=True)
    Path("repository/.gitmodules").write_text("\tpath = third_party/tiles\n\tpath = op\n")
    message = aicsim("run", folder, "x=f32:8", status=2).stderr
    assert "nor aicsim have tiles/tile.h" in message
    assert "third_party/tiles is not checked out" in message
    assert message.count("is not checked out") == 1


@pytest.mark.parametrize(("flag", "message"), [("-O2", "only"), ("-Igone", "no folder 'gone'")])
def test_bad_flags_are_refused(aicsim, flag, message):
    assert message in aicsim.refusal("run", EXAMPLE, "x=f32:8", flag)


def test_names_that_the_vendors_headers_bring(aicsim):
    host = """
        #include "aclnn/opdev/platform.h"
        static_assert(NpuArch::DAV_2201 != NpuArch::DAV_3510);
        #include "atvoss/broadcast/broadcast_tiling.h"
        #include "atvoss/reduce/reduce_tiling.h"
        #include "tiling/tiling_api.h"
        static_assert(sizeof(matmul_tiling::half) == 8);
        static_assert(Ops::Base::ReduceOpCompileInfo().ubSize == 0);
        static_assert(!Ops::Base::BroadcastCompileInfo().isAscendC);
    """
    kernel = """
        #include "kernel_operator.h"
        using AscendC::InitDump;
        static_assert(AscendC::ReduceLastND{1, TWO, EIGHT, SIXTEEN, 1, 1}.srcK == 16);
    """
    check_result(aicsim, example_after(host, kernel))
