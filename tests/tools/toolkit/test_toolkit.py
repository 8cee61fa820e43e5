"""Projects written for the vendor's toolkit, built in a shell that has sourced set_env.sh."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1] / "outside_project/kernel_launch"
PREFIX = Path(os.environ["AICSIM_PROGRAM"]).parents[1]
EMPTY_PROGRAM = "__global__ __vector__ void K() {}\nint main() { K<<<1>>>(); }"


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs bash. Both the folder and the prefix have a space in their names."""
    prefix, folder = tmp_path / "the prefix", tmp_path / "my project"
    shutil.copytree(PREFIX / "lib/aicsim", prefix / "lib/aicsim")
    for part in ["include", "share", "lib/cmake", "lib/libaicsim.so"]:
        (prefix / part).symlink_to(PREFIX / part)
    # The driver must find the toolkit that the shell uses.
    (prefix / "bin").mkdir()
    shutil.copy(PREFIX / "bin/aicsim-cc", prefix / "bin")
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.delenv("AICSIM_PLATFORM", raising=False)

    def run(script, succeeds=True):
        start = f'set -eu; source "{prefix}/lib/aicsim/toolkit/set_env.sh"\n'
        done = subprocess.run(
            ["bash", "-c", start + script], capture_output=True, text=True, timeout=200
        )
        assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
        return done.stdout if succeeds else " ".join((done.stdout + done.stderr).split())

    return run


def write_library(source, *lines):
    Path("kernels.cpp").write_text(source)
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(sample CXX)\n"
        "include($ENV{ASCEND_HOME_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)\n"
        + "\n".join(lines)
    )


@pytest.mark.parametrize("mode", ["npu", "cpu"])
def test_a_kernel_launch_project_runs_on_the_chip_that_it_names(shell, mode):
    shutil.copytree(PROJECT, ".", dirs_exist_ok=True)
    shell(f"cmake -B build -DRUN_MODE={mode} -DSOC_VERSION=Ascend910B4; cmake --build build -j2")
    assert shell("build/fill") == "7123 with 20 cube cores\n"
    assert shell("AICSIM_PLATFORM=Ascend910B1 build/fill") == "7123 with 24 cube cores\n"


def test_launch_functions_follow_their_kernels_and_report_a_refusal(shell):
    kernels = """extern "C" int printf(const char*, ...);
        enum Side : short { kLeft };
        template <int> __global__ __vector__ void General() {}
        template __global__ __vector__ void General<1>();
        namespace mine { __global__ __vector__ void Show(TYPE x, Side side, bool flag) {
          printf("%g %d %d", double(x), side, flag);
        } }"""
    write_library(
        kernels.replace("TYPE", "float"),
        "ascendc_library(kernels STATIC kernels.cpp)",
        "add_executable(sample main.cpp)",
        "target_link_libraries(sample kernels)",
    )
    Path("main.cpp").write_text(
        """#include "aclrtlaunch_Show.h"
        int main(int count, char**) {
          if (aclrtlaunch_Show(count == 1, nullptr, 2.5, 3, true) != 0) __builtin_puts("refused");
        }"""
    )
    shell("cmake -B build -G Ninja -DSOC_VERSION=ascend950pr_9599 -DCMAKE_BUILD_TYPE=Debug")
    assert shell("ninja -C build >&2; build/sample") == "2.5 3 1"
    assert "no work" in shell("ninja -C build")
    Path("kernels.cpp").write_text(kernels.replace("TYPE", "long"))
    assert shell("ninja -C build >&2; build/sample") == "2 3 1"
    complaint = shell("build/sample no-blocks", succeeds=False)
    assert (
        "refused" in complaint
        and "main.cpp:3: error" in complaint
        and "Ascend950PR_9599" in complaint
    )


@pytest.mark.parametrize(
    ("chip", "line", "message"),
    [
        ("", "", "SOC_VERSION is not set"),
        ("Ascend310P3", "", "does not simulate the chip 'Ascend310P3'"),
        ("Ascend910B1", "ascendc_library(k OBJECT kernels.cpp)", "must be SHARED or STATIC"),
        ("Ascend910B1", "ascendc_fatbin_library(k kernels.cpp)", "makes no device binaries"),
        (
            "Ascend910B1",
            "ascendc_library(k STATIC kernels.cpp)\n"
            "ascendc_compile_definitions(k PRIVATE HAVE_WORKSPACE)",
            "with HAVE_WORKSPACE the last parameter must be a pointer",
        ),
    ],
)
def test_bad_projects(shell, chip, line, message):
    write_library("__global__ __vector__ void K(int) {}", line)
    build = f"cmake -B build -G Ninja -DSOC_VERSION={chip}; ninja -C build"
    assert message in shell(build, succeeds=False)


def test_a_cpu_debug_launch_has_a_system_workspace_unless_it_sets_one(shell):
    Path("a.cpp").write_text(
        """#include "tikicpulib.h"
        __global__ __cube__ void K(GM_ADDR given) {
          AscendC::printf("%d", GetSysWorkSpacePtr() != nullptr);
          AscendC::SetSysWorkspace(given);
          AscendC::printf("%d", GetSysWorkSpacePtr() == given);
        }
        int main() {
          void* given = AscendC::GmAlloc(32);
          ICPU_RUN_KF(K, 1, static_cast<uint8_t*>(given));
          AscendC::GmFree(given);
        }"""
    )
    assert shell("ccec -DASCENDC_CPU_DEBUG a.cpp; ./a.out") == "[AIC Block 0/1] 1" * 2


def test_a_project_that_brings_the_language_cce(shell):
    Path("main.cce").write_text('#include "acl/acl.h"\n' + EMPTY_PROGRAM)
    files = {
        "CMakeLists.txt": """cmake_minimum_required(VERSION 3.16)
            set(CMAKE_MODULE_PATH ${CMAKE_SOURCE_DIR})
            project(sample LANGUAGES CCE)
            add_executable(sample main.cce)""",
        "CMakeDetermineCCECompiler.cmake": """find_program(CMAKE_CCE_COMPILER ccec REQUIRED)
            set(CMAKE_CCE_COMPILER_ENV_VAR CCE)
            file(WRITE ${CMAKE_PLATFORM_INFO_DIR}/CMakeCCECompiler.cmake
                 "set(CMAKE_CCE_SOURCE_FILE_EXTENSIONS cce)
                 set(CMAKE_CCE_OUTPUT_EXTENSION .o)")""",
        "CMakeTestCCECompiler.cmake": "",
        "CMakeCCEInformation.cmake": """set(CMAKE_CCE_COMPILE_OBJECT
              "<CMAKE_CCE_COMPILER> -xcce --cce-aicore-arch=dav-c310-vec -c <SOURCE> -o <OBJECT>")
            set(CMAKE_CCE_LINK_EXECUTABLE
              "<CMAKE_CCE_COMPILER> --cce-fatobj-link <OBJECTS> -o <TARGET> -lruntime_camodel")""",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    shell("cmake -B build -G Ninja; ninja -C build; AICSIM_PLATFORM=Ascend950PR_9599 build/sample")
    assert "not compiled for architecture 2201" in shell("build/sample", succeeds=False)


def test_the_compilers_by_name(shell):
    Path("a.cpp").write_text(EMPTY_PROGRAM)
    warning = shell("bisheng --cce-soc-version=Ascend910_9381 -x cce a.cpp -lascendcl 2>&1")
    assert "Ascend910_9392 stands in" in warning
    assert "aicsim on Ascend910_9392" in shell("./a.out 2>&1")
    assert "core 'dav-m200'" in shell("ccec --cce-aicore-arch=dav-m200 a.cpp", succeeds=False)
    assert "is not supported" in shell("ccec --cce-build-static-lib a.cpp", succeeds=False)


def test_the_host_compiler_needs_only_the_toolkits_folders(shell):
    Path("a.cpp").write_text('#include "acl/acl.h"\nint main() { return aclInit(0) + 5; }')
    shell(
        """unset CPLUS_INCLUDE_PATH LIBRARY_PATH
        g++ -std=c++11 a.cpp -I"$ASCEND_HOME_PATH/include" -L"$ASCEND_HOME_PATH/lib64" -lascendcl"""
    )
    assert shell("./a.out || echo $?") == "5\n"


def test_msprof_writes_the_simulators_tables(shell):
    Path("a.cpp").write_text(EMPTY_PROGRAM)
    shell(
        "ccec a.cpp; msprof op simulator --application=./a.out --soc-version=Ascend910B3 --output=o"
    )
    assert list(Path("o").glob("OPPROF_*/PipeUtilization.csv"))
    assert "Ascend910B3" in Path("o/summary.json").read_text()
    assert "only 'msprof op'" in shell("msprof --application=./a.out", succeeds=False)
    assert "--config is not supported" in shell("msprof op --config=a.json", succeeds=False)


def test_sourcing_again_changes_nothing_and_the_prefix_hides_no_vendor_program(shell):
    assert shell("env") == shell('source "$ASCEND_INSTALL_PATH/bin/setenv.bash"; env')
    assert not {"ccec", "bisheng", "msprof"} & {path.name for path in PREFIX.glob("bin/*")}
