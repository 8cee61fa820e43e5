"""Launches, kernel types, and what each core's copy of the code sees."""

from pathlib import Path

import pytest


def test_every_spelling_of_a_launch(cc):
    printed = cc.run(cc.build(cc.programs / "launches.asc")).stdout
    assert printed == f'{2**16 - 1}\nk<<<1>>>(x) k<<<"1">>>(x)\n'


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_arguments_and_variables(cc, level):
    assert cc.run(cc.build(cc.programs / "state.asc", level)).stdout.splitlines() == [
        "started",
        "111 111 111",
        "13 13",
        "1140 2141 2142",
        "1140 2141 2142",
        "3",
    ]


def test_kernel_types(cc):
    launches = cc.summary(cc.build(cc.programs / "types.asc"))["launches"]
    assert len(launches) == 20
    assert [launch["type"] for launch in launches[:2]] == ["cube", "vector"]
    got = {launch["kernel"]: launch["type"] for launch in launches[2:]}
    got = {name: kind.replace(" ", "").replace(":", "") for name, kind in got.items()}
    assert got == {name: name.split("_")[0] for name in got}


def test_kernels_and_helpers_in_several_files(cc):
    shared = (
        '#include "host.h"\nstatic __global__ __vector__ void Local(int64_t* out) { *out = %d; }\n'
    )
    Path("helper.cpp").write_text(
        "__aicore__ int Core() {\n#ifdef __DAV_CUBE__\nreturn 1;\n#else\nreturn 2;\n#endif\n}\n"
    )
    Path("kernels.asc").write_text(
        shared % 10
        + """__aicore__ int Core();
        __global__ __cube__ void Cube(int64_t* out) { *out = Core(); }
        __global__ __vector__ void Vector(int64_t* out) { *out = Core(); }
        void Other(int64_t* out) { Local<<<1>>>(out); }"""
    )
    Path("main.asc").write_text(
        shared % 20
        + """__global__ void Cube(int64_t*); __global__ void Vector(int64_t*); void Other(int64_t*);
        int main() {
          int64_t* out = Zeros();
          Cube<<<1>>>(out), Vector<<<1>>>(out + kLine);
          Other(out + 2 * kLine), Local<<<1>>>(out + 3 * kLine);
          Print(out, 4);
        }"""
    )
    cc("-c", "helper.cpp", "kernels.asc")
    cc("main.asc", "kernels.o", "helper.o", "-lascendcl", "-lm", "-std=c++17", "-o", "program")
    assert cc.run("./program").stdout == "1 2 10 20\n"


def test_the_launch_picks_the_architecture(cc):
    Path("arch.asc").write_text(
        """#include "host.h"
        __global__ __cube__ void Arch(int64_t* out) { *out = __NPU_ARCH__ * 1000 + __CCE_AICORE__; }
        int main() { int64_t* out = Zeros(); Arch<<<1>>>(out); Print(out); }"""
    )
    newer = {"AICSIM_PLATFORM": "ascend950pr_9599"}
    both = cc.build("arch.asc", "--npu-arch=dav-2201", "--npu-arch=dav-3510")
    assert cc.run(both).stdout == "2201220\n"
    assert cc.run(both, **newer).stdout == "3510310\n"
    only_newer = cc.build("arch.asc", **newer)
    assert cc.run(only_newer, **newer).stdout == "3510310\n"
    assert "--npu-arch=dav-2201" in cc.run(only_newer, status=2).stderr


def test_the_system_workspace_is_split_off(cc):
    Path("workspace.asc").write_text(
        """#include "host.h"
        #include "kernel_operator.h"
        __global__ __vector__ void Offsets(int64_t* out, __kfc_workspace__ GM_ADDR user) {
          *out = user - GetSysWorkSpacePtr() == AscendC::RESERVED_WORKSPACE;
          out[kLine] = GetSysWorkSpacePtr() - reinterpret_cast<GM_ADDR>(out);
        }
        int main() {
          int64_t* out = Zeros();
          Offsets<<<1>>>(out, reinterpret_cast<uint8_t*>(out) + 512);
          Print(out, 2);
        }"""
    )
    assert cc.run(cc.build("workspace.asc")).stdout == "1 512\n"
    Path("number.asc").write_text("__global__ __vector__ void K(__kfc_workspace__ int x) {}")
    assert "must be a pointer" in cc.refusal("-c", "number.asc")


def test_auto_sync_can_be_turned_off(cc):
    Path("sync.asc").write_text(
        """#include "kernel_operator.h"
        using namespace AscendC;
        __global__ __vector__ void Chain() {
          const LocalTensor<float> x(TPosition::VECCALC, 0, 64);
          Duplicate(x, 1.0f, 64);
          x.SetValue(0, x.GetValue(1));
        }
        int main() { Chain<<<1>>>(); }"""
    )
    assert cc.summary(cc.build("sync.asc"))["findings"] == []
    findings = cc.summary(cc.build("sync.asc", "--cce-auto-sync=off"), status=3)["findings"]
    assert "race" in [finding["kind"] for finding in findings]


def test_scalar_atomics_pass_the_data_cache(cc):
    Path("count.asc").write_text(
        """#include "host.h"
        #include "kernel_operator.h"
        __global__ __vector__ void Count(int64_t* total) { AscendC::AtomicAdd(total, int64_t{3}); }
        int main() { int64_t* total = Zeros(); Count<<<5>>>(total); Print(total); }"""
    )
    newer = {"AICSIM_PLATFORM": "ascend950pr_9599"}
    summary = cc.summary(cc.build("count.asc", **newer), **newer)
    assert (summary["stdout"], summary["findings"]) == ("15\n", [])


def test_register_functions_are_refused_only_where_used(cc):
    Path("library.asc").write_text(
        """template <class T> struct Library {
          __simd_vf__ static void Compute(T* data) {
            AscendC::Reg::RegTensor<T> value; { Load(value, data); }
          }
          __aicore__ static void Run(T* data) { Compute(data); }
        };
        __global__ __vector__ void Kernel(float* data) { Library<float> library; USE; }"""
    )
    cc("-c", "library.asc", "-DUSE=")
    first = cc.refusal("-c", "library.asc", "-DUSE=library.Run(data)").splitlines()[0]
    assert "library.asc:2:" in first and "register-based vector API" in first


def test_a_register_function_need_not_be_hidden_from_the_other_architecture(cc):
    Path("both.asc").write_text(
        """__simd_vf__ inline void Clear(float* data) {
          vector_f32 zero;
          vbr(zero, 0);
          vsts(zero, data, 0, NORM_B32, pset_b32(PAT_ALL));
        }
        __global__ __vector__ void Kernel() {
        #if __NPU_ARCH__ == 3510
          Clear((__ubuf__ float*)0);
        #endif
        }"""
    )
    cc("-c", "both.asc", "--npu-arch=dav-2201", "--npu-arch=dav-3510")


def test_cpu_debug_style(cc):
    program = cc.build(cc.programs / "cpu_debug.asc", "-D__CCE_KT_TEST__")
    summary = cc.summary(program)
    assert (summary["stdout"], summary["findings"]) == ("102 256\n", [])
    assert "AIC_MODE" in cc.run(program, "wrong mode", status=2).stderr
    assert "--timing-only" in cc.run(program, status=2, AICSIM_TIMING_ONLY="1").stderr


def test_a_kernel_and_its_launch_go_together(cc):
    Path("calls.asc").write_text(
        """__global__ __vector__ void Kernel() {}
        void Plain() {}
        int main(int count, char**) { count > 1 ? Kernel() : Plain<<<1>>>(); }"""
    )
    program = cc.build("calls.asc")
    assert "not __global__" in cc.run(program, status=2).stderr
    assert "Kernel was called without <<<" in cc.run(program, "direct", status=2).stderr


def test_aggregates_follow_cpp17(cc):
    Path("old.asc").write_text(
        """template <class T> struct Outer { struct Pair { Pair() = default; T a, b; }; };
        static_assert(Outer<int>::Pair{1, 2}.b == 2);
        struct Provided { Provided() {} int a; };
        struct Generic { Generic() = default; template <class T> Generic(T) {} int a; };
        struct Hidden { Hidden() = default; private: int a; };
        struct Virtual { Virtual() = default; virtual void F(); };
        struct Derived : private Provided { Derived() = default; };
        template <class... T> constexpr bool kNone = (!__is_aggregate(T) && ...);
        static_assert(kNone<Provided, Generic, Hidden, Virtual, Derived>);"""
    )
    cc("-c", "old.asc")
    cc("-c", "old.asc", "-std=c++17")
    assert "old.asc:2:" in cc.refusal("-c", "old.asc", "-std=c++20")


def test_the_host_sees_no_device_macro(cc):
    assert cc.run(cc.build(cc.programs / "sides.asc", "-Wall", "-Werror")).stdout == "71 2201\n2\n"


def test_a_device_function_that_returns_auto_may_use_what_the_host_lacks(cc):
    source = """
        #ifdef __CCE_AICORE__
        template <int kSize> struct Extent { int size = kSize; };
        #endif
        #define SIZE (7)
        [aicore] inline int Seven() { return SIZE; }
        template <int kSize> [aicore] inline auto Make() { using E = Extent<kSize>; return E(); }
        __global__ __vector__ void Show() { cce::printf("%d\\n", Make<6>().size * Seven()); }
        int main() { Show<<<1>>>(); HOST; }
    """
    Path("deduced.asc").write_text(source.replace("HOST", ""))
    assert "42" in cc.summary(cc.build("deduced.asc"))["stdout"]
    Path("wrong.asc").write_text(source.replace("HOST", "Extent<1> on_the_host"))
    assert "wrong.asc:9" in cc.refusal("-c", "wrong.asc")


def test_inline_assembly_reads_the_system_counter(cc):
    Path("clock.asc").write_text(r"""
        __global__ __vector__ void Time() {
          uint64_t place = 0;
          asm volatile("MOV %0, PC\n" : "+l"(place));
          preload((void*)place, 1);
          const uint64_t before = get_sys_cnt();
          for (int i = 0; i < 1000; ++i) get_sys_cnt();
          uint64_t now[1] = {};
          asm volatile("MOV %0, SYS_CNT\n" : "+l"(now[0]));
          cce::printf("between %d\n", before < now[0] && now[0] <= get_sys_cnt());
        }
        int main() { Time<<<1>>>(); }
    """)
    assert "between 1" in cc.summary(cc.build("clock.asc"))["stdout"]
