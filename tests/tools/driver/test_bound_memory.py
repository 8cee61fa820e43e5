"""docs/examples/slow_memory.cpp, built as its first lines say."""

import os
import re
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"


def test_the_example_slows_a_kernel_to_its_rate(cc):
    Path("docs").symlink_to(DOCS)
    source = (DOCS / "examples/slow_memory.cpp").read_text()
    (command,) = re.findall(r"^//\s+(aicsim cc .*)", source, re.MULTILINE)
    (gb_per_s,) = re.findall(r"at (\d+) GB/s", source)
    path = f"{cc.program.parent}:{os.environ['PATH']}"

    slow = cc.summary("bash", "-ec", command, PATH=path)
    usual = cc.summary(cc.build("docs/tutorial/relu.asc"))
    assert slow["stdout"] == usual["stdout"] == "y is right\n"
    assert slow["elapsed_us"] > 1.5 * usual["elapsed_us"]
    input_bytes = 16384 * 256 * 2
    assert slow["elapsed_us"] > input_bytes / int(gb_per_s) / 1000
