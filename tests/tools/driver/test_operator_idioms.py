"""What production operators expect of the vendor's compiler and headers."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_idioms_compute_what_they_do_on_a_board(cc, level):
    summary = cc.summary(cc.build(cc.programs / "operator_idioms.asc", level))
    assert summary["stdout"].splitlines() == [
        "addresses 9 25 7 9 10 12 14 16",
        "own_copy -9 -10 -11 -12 -13 -14 -15 -16",
        "type_numbers" + " 56" * 8,
        "tables 11 24 39 56 75 96 119 144",
        "tables 11 24 39 56 75 96 119 144",
        "scalars 4 3 62 1 16 9 7 8",
        "masks 5 5 5 4 5 6 7 8",
        "intrinsics 88 16 14 12 10 8 6 4",
        "padded_copy 7 88 16 14 7 7 7 7",
        "registers 36 145 161 177 193 209 225 241",
        "math_address 1 4 10 27 74 202 548 1490",
        "bursts 32 32 32 0 32 32 32 0",
    ]
    assert summary["findings"] == []


def test_types_by_key_and_at_file_scope_with_nothing_included(cc):
    Path("types.asc").write_text(
        """#define TILING_KEY_IS(key) ((key) == 2)
        #define AICORE [aicore]
        KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
        AICORE void Drain(__gm__ half*) { pipe_barrier(PIPE_ALL); }
        __global__ __aicore__ void of_file() { Drain(nullptr); }
        __global__ __aicore__ void own() { KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY); }
        __global__ __aicore__ void keyed() {
          KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
          KERNEL_TASK_TYPE(1, KERNEL_TYPE_AIC_ONLY);
          KERNEL_TASK_TYPE(2, KERNEL_TYPE_MIX_AIC_1_2);
        }
        __global__ __aicore__ void other_chip() {
          KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY);
          KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
          KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_VECTOR_CORE);
        }
        int main() { of_file<<<1>>>(), own<<<1>>>(), keyed<<<1>>>(), other_chip<<<1>>>(); }"""
    )
    launches = cc.summary(cc.build("types.asc"))["launches"]
    assert [launch["type"] for launch in launches] == ["mix 1:1", "cube", "mix 1:2", "vector"]


def test_a_matmul_object_that_is_served_by_messages_makes_a_mixed_kernel(cc):
    Path("served.asc").write_text(
        """#include "lib/matmul_intf.h"
        using Half = AscendC::MatmulType<AscendC::TPosition::GM, CubeFormat::ND, half>;
        __global__ __aicore__ void served() {
          AscendC::TPipe pipe;
          AscendC::Matmul<Half, Half, Half, Half> object;
          REGIST_MATMUL_OBJ(&pipe, nullptr, object);
          object.End();
        }
        int main() { served<<<1>>>(); }"""
    )
    assert cc.summary(cc.build("served.asc"))["launches"][0]["type"] == "mix 1:2"


def test_nested_unrolling_does_not_multiply_the_code(cc):
    Path("nest.asc").write_text(
        """__global__ __vector__ void kernel(__gm__ float* x) {
        #pragma unroll
          for (int i = 0; i < ROWS; ++i) {
        #pragma unroll
            for (int j = 0; j < 32; ++j) x[j] += x[32 * i + j];
          }
        }"""
    )
    for rows in (8, 32):
        cc("-c", "nest.asc", f"-DROWS={rows}", "-o", f"{rows}.o")
    assert Path("32.o").stat().st_size < 2 * Path("8.o").stat().st_size


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("Hccl<1> a; Hccl<2> b; void f() { a.Init(); }", "Hccl of HCCL"),
        ('#include "lib/hccl/hccl.h"', "lib/hccl/hccl.h of HCCL"),
        (
            "template <class T> void f(T x) { aclshmemx_mte_put_nbi(x); } void g() { f(1); }",
            "aclshmemx_mte_put_nbi of SHMEM",
        ),
        (
            "namespace AscendC {} int x = AscendC::Frobnicate<int>(1);",
            "Frobnicate of the namespace",
        ),
        ("aclrtStreamAttrValue value;", "aclrtStreamAttrValue of ACL's stream attributes"),
        ("void f() { get_pc(); get_pc(); }", "get_pc of the compiler's intrinsics"),
    ],
)
def test_a_missing_name_gets_one_line(cc, code, line):
    Path("a.asc").write_text(code)
    (only,) = cc.refusal("-c", "a.asc").splitlines()
    assert only.startswith("a.asc:1:")
    assert f"error: aicsim does not support {line}" in only


@pytest.mark.parametrize("name", ["set_intra_block", "wait_intra_block"])
def test_a_flag_of_the_other_chip_is_refused_only_where_it_is_used(cc, name):
    # Parsed late, Size would meet both of the names kSize.
    Path("a.asc").write_text(
        f"""template <pipe_t kPipe> __aicore__ void Signal(uint16_t id) {{ {name}(kPipe, id); }}
        namespace first {{ constexpr int kSize = 1; }}
        using namespace first;
        template <class T> __aicore__ T Size() {{ return kSize; }}
        constexpr int kSize = 2;
        __global__ __vector__ void kernel(__gm__ int* x) {{ *x = Size<int>(); USE; }}"""
    )
    cc("-c", "a.asc", "-DUSE=")
    assert f"does not support {name}" in cc.refusal("-c", "a.asc", "-DUSE=Signal<PIPE_V>(1)")


def test_a_mistake_of_the_kernels_own_is_not_blamed_on_aicsim(cc):
    Path("a.asc").write_text("int x = own_name; int y = vsel();")
    assert "undeclared identifier 'own_name'" in cc.refusal("-c", "a.asc")


def test_a_template_that_nothing_uses_may_name_what_is_missing(cc):
    Path("a.asc").write_text(
        """#include "kernel_operator.h"
        #include "host.h"
        template <class T> struct Kernel {
          __aicore__ void Typo() { this->absent = 1; }
          __aicore__ void OldChip() { AscendC::RpSort16(); }
          __aicore__ void Run(T* out) { *out = 7; }
        };
        extern "C" __global__ __aicore__ void sqrt(int64_t* out) { Kernel<int64_t>().CALL; }
        int main() { int64_t* out = Zeros(); sqrt<<<1>>>(out); Print(out); }"""
    )
    assert cc.run(cc.build("a.asc", "-DCALL=Run(out)")).stdout == "7\n"
    assert "does not support RpSort16" in cc.refusal("-c", "a.asc", "-DCALL=OldChip()")
    assert "no member named 'absent'" in cc.refusal("-c", "a.asc", "-DCALL=Typo()")


def test_clangs_name_for_half_is_the_same_type(cc):
    Path("fp16.asc").write_text(
        """__aicore__ __fp16 Same(__fp16 value) { return value; }
        __global__ __vector__ void negate(__gm__ half* x) { x[0] = Same(x[1]); }
        static_assert(__is_same(__fp16, half));
        int main() {}"""
    )
    assert Path(cc.build("fp16.asc")).exists()
