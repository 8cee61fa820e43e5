"""An operator for 3510 gets atvoss from a checkout of opbase. These checkouts are mocks."""

from pathlib import Path

import pytest
from test_builds import check_result, example_after

ON_3510 = ("--platform", "Ascend950PR_9589")
HOST = """
    #include "atvoss/elewise/elewise_tiling.h"
    static const int kLanes = Mock::Lanes();
"""
KERNEL = """
    #include "atvoss/elewise/elewise_sch.h"
    #include "op_kernel/only_in_opbase.h"
    #include "op_kernel/math_util.h"
    static_assert(kInSchedule + kInUtility == 3);
"""
CHECKOUT = {
    "pkg_inc/op_common/atvoss/elewise/elewise_tiling.h": "namespace Mock { int Lanes(); }",
    "pkg_inc/op_common/atvoss/elewise/elewise_sch.h": "constexpr int kInSchedule = 1;",
    "include/op_common/op_kernel/only_in_opbase.h": "constexpr int kInUtility = 2;",
    "include/op_common/op_kernel/math_util.h": "#error aicsim has a stand-in",
    "src/op_common/atvoss/elewise/lanes.cpp": "namespace Mock { int Lanes() { return 64; } }",
}


def write(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text + "\n")


def in_library(host="", kernel=""):
    write("library", {"cmake/third_party/opbase.cmake": "", "common/inc/any.h": ""})
    return example_after(host, kernel, folder="library/op")


@pytest.mark.parametrize(("place", "flags"), [("opbase", []), ("far/away", ["-Ifar/away"])])
def test_a_checkout_gives_headers_and_host_sources(aicsim, place, flags):
    write(place, CHECKOUT)
    check_result(aicsim, in_library(HOST, KERNEL), *ON_3510, *flags)


def test_an_absent_checkout_is_named(aicsim):
    message = aicsim.refusal("run", in_library(HOST, KERNEL), "x=f32:8", *ON_3510)
    assert "includes atvoss, which is part of opbase" in message


def test_a_librarys_headers_lie_where_the_vendors_build_has_them(aicsim):
    write(
        "library/common/inc", {"op_api/helper.h": "", "op_host/infershape_reduce_util.h": "#error"}
    )
    host = """
        #include "helper.h"
        #include "op_host/infershape_reduce_util.h"
        using Ops::Base::ReduceDimsWithoutKeepDims;
        #include "op_kernel/math_util.h"
        #include "tiling/math/power_tiling.h"
        #include "util/const_util.h"
        #include "util/platform_util.h"
        static_assert(Ops::Base::GetSimtMaxThreadNum<gert::TilingContext>(nullptr) == 2048);
        auto* const to_shape = &Ops::Base::GetValueToShape<int32_t>;
        namespace AscendC { using LocalTensor = int; }
    """
    check_result(aicsim, in_library(host))


def test_the_compilers_own_spellings(aicsim):
    kernel = """
        #include "kernel_operator.h"
        #include "simt_api/cpp/kernel_simt_math_intf.h"
        __simt_vf__ __aicore__ inline void Exchange(__gm__ int* data) {
          data[threadIdx.x] = __shfl(data[threadIdx.x], 0, 32);
          __threadfence();
          __syncthreads();
          __builtin_cce_dcci(nullptr, 1, 0);
        }
        __aicore__ inline void Unterminated(int count) {
          KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY)
          ASSERT_MSG(count > 0, "count is %d", count);
        }
    """
    check_result(aicsim, example_after(kernel=kernel), *ON_3510)


def test_a_buffers_length_counts_elements_on_3510(aicsim):
    # atvoss sizes each of its tensors like this, and bounds are checked against that.
    folder = example_after()
    Path(folder, "op_kernel/scaled_add.cpp").write_text("""
        #include "kernel_operator.h"
        using namespace AscendC;
        extern "C" __global__ __aicore__ void scaled_add(GM_ADDR, GM_ADDR, GM_ADDR z, GM_ADDR,
                                                         GM_ADDR) {
          if (GetBlockIdx() != 0) return;
          LocalTensor<float> part(TPosition::VECCALC, 0, 1024);
          part.SetBufferLen(LENGTH);
          Duplicate(part, 7.0f, 64);
          PipeBarrier<PIPE_ALL>();
          GlobalTensor<float> result;
          result.SetGlobalBuffer((__gm__ float*)z, 64);
          DataCopy(result, part, 64);
        }
    """)
    call = ("run", folder, "x=f32:64", *ON_3510)
    for length, is_short in ((64, False), (56, True)):
        run = aicsim(*call, f"-DLENGTH={length}")
        assert ("its tensor ends after" in run.stdout + run.stderr) == is_short
