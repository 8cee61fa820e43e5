"""A retired platform key works wherever keys are written."""

import json
import os
from pathlib import Path


def test_in_an_option(aicsim):
    printed = aicsim("platforms", "Ascend910B1", "--set", "Memory.UB_bytes=2^17").stdout
    assert printed == aicsim("platforms", "Ascend910B1", "--set", "ub.bytes=2^17").stdout
    assert "\nub.bytes: 131072 " in printed


def test_in_the_environment(aicsim):
    Path("open.asc").write_text(
        '#include "acl/acl.h"\nint main() { aclInit(nullptr); return aclrtSetDevice(0); }\n'
    )
    aicsim("cc", "open.asc", "-o", "open")
    aicsim.program = "./open"
    aicsim(env=os.environ | {"AICSIM_SET": "queue_depth.mte2=4"})
    refusal = aicsim.refusal(env=os.environ | {"AICSIM_SET": "queue_depth.mte2=0"})
    assert "mte2.queue_depth must be from 1" in refusal


def test_a_run_warns_once(aicsim):
    for body in ("", "aclInit(nullptr);"):
        Path("main.cpp").write_text(f'#include "acl/acl.h"\nint main() {{ {body} }}\n')
        printed = aicsim("run", "main.cpp", "--set", "l2.write_blocking=1").stderr
        assert printed.count("l2.write_blocking is retired") == 1


def test_a_sweep_resumes_once_its_key_is_renamed(aicsim):
    sweep = Path("depth.yaml")
    sweep.write_text("kernel: add\nset: {queue_depth.mte2: [1, 8]}\nplot.x: mte2.queue_depth\n")
    aicsim("sweep", sweep)
    assert ",queue_depth.mte2," in Path("depth-results/results.csv").read_text()
    sweep.write_text("kernel: add\nset: {mte2.queue_depth: [1, 8, 9]}\nplot.x: queue_depth.mte2\n")
    assert json.loads(aicsim("sweep", sweep, "--plan").stdout)["set"] == ["mte2.queue_depth=9"]
    sweep.write_text("kernel: add\nset: {mte2.queue_depth: 1, queue_depth.mte2: 2}\n")
    assert "are one key" in aicsim.refusal("sweep", sweep)
