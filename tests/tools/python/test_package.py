"""Built-ins, Ascend C files, sessions and errors."""

import html
import json
import linecache
import os
import pickle
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import aicsim
import example_kernels as kernels
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

SCALE = Path(__file__).with_name("scale.asc")


def test_a_built_in_on_arrays_agrees_with_the_command_line(random, tmp_path):
    a, b = random(70, 50, dtype="f2"), random(90, 50, dtype="f2").T
    result = aicsim.run("matmul", a=a, b=b, out="f32", swizzle=(3, 1), set={"clock_mhz": 1000})
    assert_allclose(result.outputs["c"], a.astype("f4") @ b, atol=1e-5)
    assert result.summary["check"]["passed"] and result.findings == []
    words = "run matmul m=70 n=90 k=50 out=f32 swizzle=3,1 --set clock_mhz=1000 --summary s.json"
    subprocess.run([sys.executable, "-m", "aicsim", *words.split()], cwd=tmp_path, check=True)
    (launch,) = json.loads((tmp_path / "s.json").read_text())["launches"]
    for key in ("cycles", "duration_us", "instructions", "pipes", "bytes"):
        assert launch[key] == result.summary["launches"][0][key]
    assert pickle.loads(pickle.dumps(result)).cycles == result.cycles


def test_bf16_results_come_as_float32(random):
    a = np.rint(random(16, 16) * 3)
    assert_array_equal(aicsim.run("matmul", a=a, b=a, dtype="bf16").outputs["c"], a @ a)


def test_timing_only_gives_the_same_time_and_no_results(random):
    x, z = random(4096), np.zeros(4096, "f4")
    with aicsim.Session(timing_only=True) as session:
        kernels.add[4](x, x, z, x.size, 256)
    assert not z.any()
    kernels.add[4](x, x, z, x.size, 256)
    assert session.result.cycles == aicsim.last_result().cycles
    assert aicsim.run("add", timing_only=True).outputs == {}


def test_a_notebook_shows_the_report(monkeypatch, tmp_path):
    assert aicsim.run("add").report is None
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    frame = aicsim.run("add", out_dir=tmp_path)._repr_html_()
    page = html.unescape(frame.split('srcdoc="')[1].split('"')[0])
    assert page == (tmp_path / "report.html").read_text()
    assert aicsim.run("add").report == page


def test_findings_quote_a_kernel_from_a_notebook_cell(monkeypatch):
    cell = "@at.jit\ndef kernel(x):\n    at.copy_out(1, at.global_tensor(x, [1]), [7])\n"
    monkeypatch.setitem(linecache.cache, "<cell 1>", (0, None, cell.splitlines(True), "<cell 1>"))
    names = {"at": kernels.asctile}
    exec(compile(cell, "<cell 1>", "exec"), names)
    with pytest.raises(aicsim.KernelFault, match=r"at.copy_out\(1, "):
        names["kernel"][1](np.zeros(1, "f4"))


def test_an_ascendc_file_on_arrays(random):
    scale = aicsim.Kernel(SCALE, "scale<float>", ["-DSIGN=-1"])
    x, y, tiling = random(256), np.zeros(256, "f4"), struct.pack("If", 64, 1)
    with aicsim.Session() as session:
        scale[4](x, y, 2, tiling)
        kernels.add[1](y, y, y, y.size, 256)
    assert_array_equal(y, 2 * (x * -2 + 1))
    assert [launch["blocks"] for launch in session.result.summary["launches"]] == [4, 1]

    for arguments, message in [
        ((x, y, 2), "takes 4 arguments, not 3"),
        ((x.astype("f2"), y, 2, tiling), "argument 1 .* points to float32, but the array holds"),
        ((x, y, "2", tiling), "argument 3 .* is a float32"),
        ((x, y, 2, b"1234"), "struct of 8 bytes, but 4"),
    ]:
        with pytest.raises(aicsim.InputError, match=message):
            scale[4](*arguments)
    with pytest.raises(aicsim.KernelFault, match="// LOAD") as raised:
        scale[400](x, y, 2, tiling)
    assert raised.value.kind == "out_of_bounds"
    assert_array_equal(y, x * -2 + 1)  # The launch ran to its end.


def test_a_compile_error_names_the_line():
    with pytest.raises(aicsim.CompileError, match=r"scale.asc:18:.*SIGN"):
        aicsim.Kernel(SCALE, "scale<half>")[1]()


def test_faults_and_platforms_leave_the_interpreter_as_it_was(random):
    x, z = random(512), np.zeros(512, "f4")
    cycles = {}
    for platform in aicsim.platforms() * 3:
        aicsim.set_platform(platform)
        with pytest.raises(aicsim.KernelFault) as raised:
            kernels.add[2](x, x, z, 1 << 20, 256)
        assert not raised.value.result.summary["launches"][0]["completed"]
        kernels.add[2](x, x, z, x.size, 256)
        assert_array_equal(z, x + x)
        assert (
            cycles.setdefault(platform, aicsim.last_result().cycles) == aicsim.last_result().cycles
        )


def test_a_session_goes_on_after_a_fault(random):
    x, z = random(512), np.zeros(512, "f4")
    with aicsim.Session() as session:
        for _ in range(2):
            with pytest.raises(aicsim.KernelFault):
                kernels.add[2](x, x, z, 1 << 20, 256)
        kernels.add[2](x, x, z, x.size, 256)
    assert_array_equal(z, x + x)
    assert [run["completed"] for run in session.result.summary["launches"]] == [False, False, True]


def test_threads_take_turns(random):
    def double(x):
        z = np.zeros_like(x)
        kernels.add[2](x, x, z, x.size, 64)
        return z

    inputs = [random(300) for _ in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(double, inputs)), 2 * np.array(inputs))


def test_views_of_one_array_share_device_memory(random):
    x = random(256)
    with pytest.raises(aicsim.KernelFault, match="race"):
        kernels.add[2](x[:128], x[:128], x[64:192], 128, 64)


def test_errors_leave_the_results_and_can_be_waived(monkeypatch):
    def overlap(**options):
        x, y = np.ones(256, "f4"), np.ones(128, "f4")
        try:
            with aicsim.Session(**options) as session:
                kernels.add[2](x[:128], y, x[64:192], 128, 64)
        finally:
            assert (x[64:128] == 2).all()
        return session.result.summary

    with pytest.raises(aicsim.KernelFault, match="race"):
        overlap(waive="race:kernel=other")
    assert overlap(waive=["race:example_kernels.py", "flag"])["unused_waivers"] == ["flag"]
    monkeypatch.setenv("AICSIM_WAIVE", "race")
    summary = overlap(warnings_as_errors=True)
    assert summary["waived"] and summary["warnings_as_errors"] and not summary["findings"]
    with pytest.raises(aicsim.InputError, match="waiver 'rase'"), aicsim.Session(waive="rase"):
        pass


def test_bad_input_is_named(random):
    x = random(8, 8)
    frozen = x.copy()
    frozen.flags.writeable = False
    for call, message in [
        (lambda: aicsim.run("matmull"), "unknown kernel 'matmull'.*matmul"),
        (lambda: aicsim.run("add", tiles=3), "tiles"),
        (lambda: aicsim.run("add", x=x.astype("f8")), "x holds float64"),
        (lambda: aicsim.set_platform("Ascend9000"), "Ascend9000"),
        (lambda: aicsim.run("add", set={"clock_mhz": -1}), "clock_mhz"),
        (lambda: kernels.add[0], "number of blocks"),
        (lambda: kernels.add[1](x, x.T, x, 64, 64), "y is not contiguous"),
        (lambda: kernels.add[1](x, x, frozen, 64, 64), "wrote to z, which is read-only"),
        (lambda: kernels.add[1](x, x, x, 1 << 40, 64), "does not fit int32"),
        (lambda: kernels.add[1](x, x, x, [64], 64), "n is .*ConstExpr"),
        (lambda: kernels.add[1](x, x, x, 64, 64, cv_ratio=3), "cv_ratio"),
        (lambda: kernels.add[1](x, x, x, 64, 64, reuse=1), "reuse"),
        (lambda: kernels.add(x, x, x, 64, 64), r"kernel\[blocks\]"),
    ]:
        with pytest.raises(aicsim.InputError, match=message):
            call()
    with aicsim.Session(), pytest.raises(aicsim.InputError, match="already open"):
        aicsim.Session().__enter__()


def test_the_vendors_package_wins_where_it_is_installed(tmp_path):
    package = tmp_path / "asc" / "experimental" / "asctile"
    package.mkdir(parents=True)
    for folder in (package, package.parent, package.parent.parent):
        (folder / "__init__.py").write_text("VENDOR = True\n")
    code = "from asc.experimental import asctile as a; from aicsim import asctile; assert a.VENDOR"
    path = os.pathsep.join([*sys.path, str(tmp_path)])
    subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": path}, check=True)


def test_a_session_logs_at_its_own_level(capfd):
    aicsim.run("add", set={"memory.ub_bytes": 2**17}, log_level="info")
    logged = capfd.readouterr().err
    assert "memory.ub_bytes is now ub.bytes" in logged and "info: launch of add" in logged
    aicsim.run("add")
    assert capfd.readouterr().err == ""
    with pytest.raises(aicsim.InputError, match="unknown log level 'loud'"):
        aicsim.Session(log_level="loud").__enter__()


def test_an_upgrade_under_the_interpreter_is_an_error(other_release, tmp_path, monkeypatch):
    with (other_release / "include/aicsim/isa/work.h").open("a") as header:
        header.write("// Of a later release.\n")
    program = tmp_path / "aicsim"
    program.write_text(f'#!/bin/sh\nshift\nexec "{other_release}/bin/aicsim-cc" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setattr("aicsim.command.PROGRAM", str(program))
    with pytest.raises(aicsim.CompileError, match=r"isa/work.h differs. Restart this process"):
        aicsim.Kernel(SCALE, "scale<float>", ["-DSIGN=1"])[1]()
