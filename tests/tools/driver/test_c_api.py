"""The C API in compiled programs."""

from pathlib import Path

import pytest


def write(kernel, includes=("c_api/asc_simd.h",)):
    """A program that prints the 8 floats 0 to 7, as `kernel` leaves them."""
    headers = "".join(f'#include "{name}"\n' for name in includes)
    Path("k.asc").write_text(
        f"""{headers}#include <cstdio>
        #include "acl/acl.h"
        {kernel}
        int main() {{
          aclInit(nullptr);
          aclrtSetDevice(0);
          float values[8] = {{0, 1, 2, 3, 4, 5, 6, 7}};
          void* x;
          aclrtMalloc(&x, 32, ACL_MEM_MALLOC_HUGE_FIRST);
          aclrtMemcpy(x, 32, values, 32, ACL_MEMCPY_HOST_TO_DEVICE);
          kernel<<<1, 0, nullptr>>>(static_cast<float*>(x));
          aclrtSynchronizeDevice();
          aclrtMemcpy(values, 32, x, 32, ACL_MEMCPY_DEVICE_TO_HOST);
          for (float value : values) std::printf("%g ", value);
        }}"""
    )
    return "k.asc"


def printed(summary):
    return [float(word) for word in summary["stdout"].split()]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_it_shares_a_kernel_with_ascend_c(cc, level):
    source = write(
        """__global__ __aicore__ void kernel(__gm__ float* x) {
          asc_init();
          __ubuf__ float tile[8];
          __ubuf__ int16_t whole[128];
          __ubuf__ int8_t bytes[256];
          __ubuf__ uint64_t table[ASC_VDEQ_SIZE];
          float scales[ASC_VDEQ_SIZE];
          int16_t offsets[ASC_VDEQ_SIZE];
          bool is_signed[ASC_VDEQ_SIZE];
          for (int i = 0; i < ASC_VDEQ_SIZE; ++i) scales[i] = i, offsets[i] = 1, is_signed[i] = 1;
          asc_set_deq_scale(table, scales, offsets, is_signed);
          asc_copy_gm2ub(tile, x, 32);
          AscendC::PipeBarrier<PIPE_ALL>();
          asc_float2int16_rn_sync(whole, tile, 8);
          asc_vdeq_int162b8_l_sync(bytes, whole, 8);
          for (int i = 0; i < 8; ++i) tile[i] = bytes[i];
          asc_sync();
          asc_copy_ub2gm_sync(x, tile, 32);
        }""",
        includes=("c_api/asc_simd.h", "kernel_operator.h"),
    )
    summary = cc.summary(cc.build(source, level))
    assert printed(summary) == [i * i + 1 for i in range(8)]
    assert summary["findings"] == []


def test_3510_has_the_shared_calls_and_copies_exact_sizes(cc):
    source = write(
        """__global__ __vector__ void kernel(__gm__ float* x) {
          asc_init();
          __ubuf__ float tile[256];
          asc_copy_gm2ub_sync(tile, x + 5, 12);
          asc_copy_ub2gm_sync(x, tile, 12);
          __ubuf__ uint32_t indices[32];
          for (int i = 0; i < 32; ++i) tile[i] = i, indices[i] = i;
          asc_sync();
          asc_bitsort_sync(tile + 32, tile, indices, 1);
          asc_copy_ub2gm_sync(x + 7, tile + 32, 4);
        }"""
    )
    program = cc.build(source, "--npu-arch=dav-3510")
    summary = cc.summary(program, AICSIM_PLATFORM="Ascend950PR_9589")
    assert printed(summary) == [5, 6, 7, 3, 4, 5, 6, 31]


@pytest.mark.parametrize(
    "arch, call, words",
    [
        ("3510", "asc_brcb(x, x, 1, 8, 1)", "does not support asc_brcb of the C API"),
        ("3510", "*(__ssbuf__ int*)0 = 1", "does not support __ssbuf__"),
        ("2201", "asc_loadalign(x)", "does not support asc_loadalign of the C API"),
        ("2201", "asc_get_program_counter()", "'asc_get_program_counter<>' is unavailable"),
        ("2201", "asc_exp((int*)x, (int*)x, 8)", "no matching function for call to 'asc_exp'"),
    ],
)
def test_what_an_architecture_lacks_is_refused_by_name(cc, arch, call, words):
    source = write(f"__global__ __vector__ void kernel(__gm__ float* x) {{ {call}; }}")
    assert words in cc.refusal(source, f"--npu-arch=dav-{arch}")


def test_the_built_in_atomics_serve_threads_and_the_scalar_unit(cc):
    source = write(
        """__simt_vf__ inline void count(__gm__ float* x) { atomicAdd(x, 1.0f); }
        __global__ __vector__ void kernel(__gm__ float* x) {
          atomicMax(x + 1, 9.0f);
          asc_vf_call<count>(dim3(64), x);
        }"""
    )
    program = cc.build(source, "--npu-arch=dav-3510")
    summary = cc.summary(program, AICSIM_PLATFORM="Ascend950PR_9589")
    assert printed(summary) == [64, 9, 2, 3, 4, 5, 6, 7]
