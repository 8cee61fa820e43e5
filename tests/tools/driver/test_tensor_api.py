"""The Tensor API from a user's checkout, here a miniature with the same layout."""

from pathlib import Path

import pytest
from test_c_api import printed, write

ARCH = "--npu-arch=dav-3510"
HEADER = "tensor_api/tensor.h"
CHECKOUT = {
    "include/tensor_api/tensor.h": '#include "impl/tensor_api/pointer.h"',
    "include/c_api/asc_simd.h": "#error aicsim has its own",
    "include/basic_api/kernel_operator_swap_mem_intf.h": "",
    "impl/utils/hidden.h": "",
    "impl/tensor_api/pointer.h": """#pragma once
        #include "c_api/asc_simd.h"
        #include "impl/utils/std/cmath/ceil_align.h"
        #include "include/utils/base/sys_macros.h"
        #include "include/utils/common_types.h"
        namespace AscendC::Te {
        namespace Location { struct GM; struct UB; struct L1; struct L0A; struct L0B;
                             struct L0C; struct BIAS; struct FIXBUF; }
        template <class Where, class T> struct Pointer { using Memory = Where; T* address; };
        template <class Where = Location::GM, class T>
        __aicore__ Pointer<Where, T> MakeMemPtr(T* address) { return {address}; }
        template <class T>
        __aicore__ void Move(Pointer<Location::UB, T> to, Pointer<Location::GM, T> from) {
          asc_copy_gm2ub_sync(to.address, from.address, 32);
        }
        template <class T>
        __aicore__ void Move(Pointer<Location::GM, T> to, Pointer<Location::UB, T> from) {
          asc_copy_ub2gm_sync(to.address, from.address, 32);
        }
        using Area = decltype(Std::Int<4>{} * Std::Int<8>{});
        }""",
}


@pytest.fixture(autouse=True)
def checkout(cc):
    for name, text in CHECKOUT.items():
        path = Path("devkit", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")


def source(text, header=HEADER):
    Path("k.asc").write_text(f'#include "{header}"\n{text}')
    return "k.asc"


def test_a_kernel_runs_on_the_library(cc):
    program = write(
        """using namespace AscendC::Te;
        __global__ __vector__ void kernel(__gm__ float* x) {
          asc_init();
          __ubuf__ float tile[8];
          Move(MakeMemPtr(tile), MakeMemPtr(x));
          tile[2] = Area::value;
          asc_sync();
          Move(MakeMemPtr(x), MakeMemPtr(tile));
        }""",
        [HEADER],
    )
    built = cc.build(ARCH, "-Idevkit", program)
    summary = cc.summary(built, AICSIM_PLATFORM="Ascend950PR_9599")
    assert printed(summary) == [0, 1, 32, 3, 4, 5, 6, 7]


def test_a_pointer_is_in_the_memory_that_its_declaration_names(cc):
    text = """using namespace AscendC::Te;
    #define IS(where, ...) \\
      static_assert(std::is_same_v<typename decltype(__VA_ARGS__)::Memory, Location::where>)
    __aicore__ void Other(__cb__ half* p) { IS(L0B, MakeMemPtr(p)); }
    __aicore__ void Declared(__cc__ float* p);
    struct Tiles {
      __aicore__ void Use() { IS(L1, MakeMemPtr(later)); IS(L1, MakeMemPtr(this->later)); }
      __aicore__ void Set(__ca__ half* later) { IS(L0A, MakeMemPtr(later)); }
      __cbuf__ half* later;
    };
    __aicore__ void Use(__gm__ half* p, __ubuf__ std::pair<int, int>* pairs, int n) {
      __biasbuf__ float bias[16];
      __fbuf__ uint64_t scales[16];
      {
        __cc__ float p[256];
        IS(L0C, AscendC::Te::MakeMemPtr(p + n));
      }
      IS(GM, MakeMemPtr(p));
      IS(UB, MakeMemPtr(pairs));
      float twice = n * bias[0];
      Declared(n > 0 ? bias : nullptr);
      IS(BIAS, MakeMemPtr(&bias[8]));
      const auto rest = scales + 8;
      IS(FIXBUF, MakeMemPtr(rest));
      IS(L1, MakeMemPtr(reinterpret_cast<__cbuf__ half*>(n)));
      IS(L0A, MakeMemPtr((__ca__ half*)p));
      IS(UB, MakeMemPtr<Location::UB>(bias));
    }
    __aicore__ void Several(int n) {
      __cbuf__ half ping[256], pong[256];
      IS(L1, MakeMemPtr(pong));
      __ca__ half *first = nullptr, *second = nullptr;
      IS(L0A, MakeMemPtr(second));
      int offset = n * *(int*)first, scaled = (n * offset);
      if (n > 0) Other(ping), Other(pong);
      IS(L1, MakeMemPtr(ping));
    #if 1
      __cb__ half guarded[256];
    #endif
      __cc__ float behind[256];
      IS(L0B, MakeMemPtr(guarded));
      IS(L0C, MakeMemPtr(behind));
      for (__ubuf__ half* at = nullptr; n > 0; --n) IS(UB, MakeMemPtr(at));
    }"""
    cc(ARCH, "-fsyntax-only", "-I", "devkit/include", source(text))


def test_numbers_that_are_types(cc):
    text = """using namespace AscendC;
    using Std::Int;
    static_assert(std::is_same_v<Te::Area, Int<32>>);
    static_assert(std::is_same_v<decltype((Int<9>{} + Int<5>{}) / Int<2>{} % Int<4>{}), Int<3>>);
    static_assert(std::is_same_v<decltype(Std::ceil_align(Int<9>{}, 4)), size_t>);
    static_assert(Std::ceil_align(9, 4) == 12 && Std::ceil_division(8, 4) == 2);
    static_assert(Std::divide(9, 4) == 2 && Int<9>{} - 2 == 7);
    static_assert(Std::is_integral_v<Int<1>> && Std::is_integral_v<char>);
    static_assert(!Std::is_integral_v<half> && Std::is_floating_point_v<const half>);
    static_assert(Std::is_constant<1, const Int<1>&>::value && !Std::is_constant<1, Int<2>>::value);
    static_assert(!Std::is_constant<1, int>::value);
    static_assert(Std::is_one_of_value_v<int, 2, 1, 2> && !Std::is_one_of_value_v<int, 2, 1>);
    __aicore__ void Use() {}"""
    cc(ARCH, "-fsyntax-only", "-Idevkit", source(text))


def test_without_a_checkout_the_error_says_what_to_pass(cc):
    assert "pass -I with your checkout of asc-devkit" in cc.refusal(ARCH, "-c", source(""))


@pytest.mark.parametrize(
    "header", ["basic_api/kernel_operator_swap_mem_intf.h", "impl/utils/hidden.h"]
)
def test_the_checkouts_other_headers_are_not_read(cc, header):
    refusal = cc.refusal(ARCH, "-c", "-Idevkit", source("", header))
    assert f"aicsim does not support {header}" in refusal
