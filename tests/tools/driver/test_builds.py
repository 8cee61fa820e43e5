"""The command line, the cache and dependency files."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest


@pytest.fixture
def project(cc):
    """A program whose exit status comes from a header."""
    for folder in ["first", "the second"]:
        Path(folder).mkdir()
    Path("the second/value.h").write_text("#define VALUE 11")
    Path("main.asc").write_text("#include <value.h>\nint main() { return VALUE + EXTRA; }")
    return ["main.asc", "-Ifirst", "-I", "the second", "-DEXTRA=0"]


def entries():
    return {path.name: path.stat().st_ino for path in Path("cache").glob("llvmcache-*")}


def test_the_cache_is_used_but_never_stale(cc, project):
    original = cc.build(*project)
    cc.run(original, status=11)
    before = entries()
    assert (cc.build(*project), entries()) == (original, before)

    header = Path("the second/value.h")
    stamp = header.stat().st_mtime_ns
    header.write_text("#define VALUE 12")
    os.utime(header, ns=(stamp, stamp))
    cc.run(cc.build(*project), status=12)
    Path("first/value.h").write_text("#define VALUE 13")
    cc.run(cc.build(*project), status=13)
    cc.run(cc.build(*project, "-UEXTRA", "-DEXTRA=1"), status=14)

    Path("first/value.h").unlink()
    header.write_text("#define VALUE 11")
    before = entries()
    assert (cc.build(*project), entries()) == (original, before)


def test_a_new_aicsim_is_not_served_stale(cc, other_release):
    cc.program = other_release / "bin/aicsim-cc"
    Path("main.asc").write_text("int value = 1;")
    counts = []
    for changed in [None, None, cc.program, other_release / "include/aicsim/sim/program/launch.h"]:
        if changed:
            changed.write_bytes(changed.read_bytes() + b"\n")
        cc("-c", "main.asc")
        counts.append(len(entries()))
    assert counts == [1, 1, 2, 3]


def test_a_rebuilt_archive_is_linked_again(cc):
    Path("main.asc").write_text("int Value(); int main() { return Value(); }")
    for value in [5, 6]:
        Path("value.cpp").write_text(f"int Value() {{ return {value}; }}")
        cc("-c", "value.cpp")
        cc.run("ar", "rc", "libvalue.a", "value.o")
        cc.run(cc.build("main.asc", "-L.", "-lvalue"), status=value)


def test_a_damaged_entry_is_compiled_again(cc, project):
    cc("-c", *project)
    good = Path("main.o").read_bytes()
    (entry,) = Path("cache").glob("llvmcache-*")
    entry.write_bytes(entry.read_bytes()[:-100])
    cc("-c", *project)
    assert Path("main.o").read_bytes() == good


def test_runs_share_the_cache(cc, project):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: cc.run(cc.build(*project), status=11), range(4)))


def test_the_cache_drops_its_oldest_files_and_nobody_elses(cc, project):
    Path("cache").mkdir()
    for age, name in enumerate(["llvmcache-new", "llvmcache-old", "notes.txt"]):
        Path("cache", name).write_bytes(bytes(700_000))
        os.utime(Path("cache", name), (1e9 - age, 1e9 - age))
    cc.run(cc.build(*project, AICSIM_CACHE_MB="1"), status=11)
    assert [Path("cache", name).exists() for name in ["llvmcache-new", "llvmcache-old"]] == [1, 0]
    assert Path("cache/notes.txt").exists()


def test_a_cache_that_cannot_be_written(cc, project):
    broken = {"AICSIM_CACHE_DIR": "main.asc/cache"}
    assert "not cached" in cc(*project, **broken).stderr
    cc.run("./a.out", status=11)
    assert "main.asc/cache" in cc.refusal("--cached", *project, **broken)


def test_a_mapped_tree_hits_the_cache_from_anywhere(cc, project, monkeypatch):
    home = Path.cwd()
    for name in ["one", "two"]:
        tree = home / name
        shutil.copytree(home / "the second", tree)
        shutil.copy(home / "main.asc", tree)
        monkeypatch.chdir(tree)
        cc("-c", tree / "main.asc", f"-I{tree}", "-DEXTRA=0", f"-ffile-prefix-map={tree}=.", "-MD")
        assert str(tree / "value.h") in Path("main.d").read_text()
    monkeypatch.chdir(home)
    assert len(entries()) == 1


def test_dependency_files(cc, project):
    header = str(Path("the second/value.h").absolute()).replace(" ", "\\ ")
    cc("-c", *project, "-MD", "-MP", "-o", "out.o")
    rule = Path("out.d").read_text()
    assert rule.startswith("out.o: main.asc ")
    assert f"  {header}" in rule and f"\n{header}:\n" in rule and "prelude.h" in rule
    assert cc("-M", "-MT", "goal", *project).stdout.startswith("goal: main.asc ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no input files"),
        (["absent.asc"], "no such file: absent.asc"),
        (["notes.txt"], "neither a source"),
        (["a.asc", "--frobnicate"], "unknown option --frobnicate"),
        (["a.asc", "--npu-arch=dav-1"], "choose dav-2201 or dav-3510"),
        (["a.asc", "--cce-auto-sync=no"], "on or off"),
        (["a.asc", "-o"], "-o needs a value"),
        (["a.asc", "-S"], "-S is not supported"),
        (["a.asc", "-std=c++99"], "c++99"),
        (["a.asc", "-o", "./a.asc"], "would overwrite the source"),
        (["a.asc", "a.asc", "-c", "-o", "a.o"], "exactly one source"),
        (["a.asc", "-c", "-o", "absent/a.o"], "cannot write"),
        (["a.asc"], "undefined symbol: Missing()"),
    ],
)
def test_bad_commands(cc, arguments, message):
    Path("a.asc").write_text("int Missing(); int main() { return Missing(); }")
    Path("notes.txt").touch()
    assert message in cc.refusal(*arguments)


def test_the_host_float_header_brings_the_algorithms(cc):
    Path("sort.asc").write_text(
        '#include "opdev/fp16_t.h"\nvoid Sort(op::fp16_t* x) { std::sort(x, x + std::lround(2.)); }'
    )
    cc("-c", "sort.asc")


def test_an_unknown_platform(cc, project):
    assert "Ascend910B1" in cc.refusal(*project, AICSIM_PLATFORM="Ascend910B")


def test_cmake_learns_the_language_asc(cc, project):
    Path("kernel.cpp").write_text("__global__ __vector__ void K() {}\nvoid Run() { K<<<1>>>(); }")
    Path("plain.cpp").write_text('#include "acl/acl.h"\nint Start() { return aclInit(nullptr); }')
    Path("main.asc").write_text(
        "#include <value.h>\nvoid Run(); int Start();int main() { Run(); return VALUE + SECOND(); }"
    )
    Path("CMakeLists.txt").write_text(
        """cmake_minimum_required(VERSION 3.16)
        find_package(ASC REQUIRED)
        project(sample LANGUAGES ASC CXX)
        set_source_files_properties(kernel.cpp PROPERTIES LANGUAGE ASC)
        add_library(kernels STATIC kernel.cpp)
        add_executable(sample main.asc plain.cpp)
        ascendc_include_directories(sample PRIVATE "the second")
        ascendc_compile_definitions(sample PRIVATE -DFIRST=Start)
        ascendc_compile_options(sample PRIVATE -forward-options-to-host-compiler -DSECOND=FIRST)
        target_link_libraries(sample PRIVATE kernels tiling_api)"""
    )
    cc.run("cmake", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={cc.program.parents[1]}")
    for value in [21, 22]:
        Path("the second/value.h").write_text(f"#define VALUE {value}")
        cc.run("cmake", "--build", "out")
        assert cc.summary("out/sample", status=value)["launches"][0]["kernel"] == "K"
