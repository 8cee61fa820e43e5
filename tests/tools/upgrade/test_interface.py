"""Code that was compiled against other headers than the library's never runs."""

import subprocess
from pathlib import Path

import pytest

SOURCE = """
#include <cstdio>
static const int announced = std::puts("started");
__global__ __vector__ void idle() {}
void Launch() { idle<<<1>>>(); }
"""
MAIN = "void Launch();\nint main() { Launch(); }\n"


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=200)


@pytest.fixture
def other_cc(aicsim, other_release, monkeypatch):
    monkeypatch.setenv("AICSIM_CACHE_DIR", str(aicsim.folder / "cache"))
    Path("idle.asc").write_text(SOURCE)
    Path("main.cpp").write_text(MAIN)
    return lambda *arguments: subprocess.run(
        [other_release / "bin/aicsim-cc", *arguments], check=True
    )


def edit(prefix, header):
    with (prefix / "include/aicsim" / header).open("a") as file:
        file.write("// Of another release.\n")


@pytest.mark.parametrize(
    "form, holder", [("program", "program"), ("object", "program"), ("library", "libidle.so")]
)
def test_other_headers_are_refused_by_name(aicsim, other_release, other_cc, form, holder):
    edit(other_release, "sim/program/launch.h")
    if form == "program":
        other_cc("idle.asc", "main.cpp", "-o", "program")
    else:
        flag, part = ("-c", "idle.o") if form == "object" else ("-shared", "libidle.so")
        other_cc(flag, "idle.asc", "-o", part)
        aicsim("cc", "main.cpp", part, "-o", "program")
    done = run("./program")
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{holder} was compiled against another interface" in done.stderr
    assert "idle.asc in " in done.stderr
    assert "sim/program/launch.h differs. Recompile it" in done.stderr
    assert aicsim.refusal("run", "./program").count("Recompile it") == 1


def test_only_headers_in_use_count_and_the_cache_follows_them(other_release, other_cc):
    edit(other_release, "models/chip.h")
    other_cc("idle.asc", "main.cpp", "-o", "program")
    done = run("./program")
    assert (done.returncode, done.stdout) == (0, "started\n")
    # No source includes this one: it describes what the driver emits.
    edit(other_release, "sim/program/kernel_table.h")
    other_cc("idle.asc", "main.cpp", "-o", "program")
    assert "kernel_table.h differs" in run("./program").stderr


@pytest.mark.parametrize("variable", ["aicsim_frame", "aicsim_scalar_operations"])
def test_code_from_the_first_release_is_refused(aicsim, variable):
    """Its kernels use these variables, and it asks for no check."""
    Path("old.cpp").write_text(f'extern "C" int {variable};\nint main() {{ return {variable}; }}\n')
    aicsim("cc", "old.cpp", "-o", "old")
    done = run("./old")
    assert done.returncode == 2
    assert "interface of aicsim 0.1.0" in done.stderr and "Recompile it" in done.stderr
    assert aicsim.refusal("run", "./old", "--", "an", "argument") == done.stderr
