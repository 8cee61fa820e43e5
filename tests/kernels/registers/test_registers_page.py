"""Holds the table of docs/registers.md to the headers."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_the_table_lists_every_function_of_reg():
    command = ["clang++-19", "-std=c++20", "-xc++", "-fsyntax-only", "-D__NPU_ARCH__=3510"]
    names = subprocess.run(
        [*command, f"-I{ROOT}", "-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=Reg", "-"],
        input='#include "kernels/api/registers/api.h"',
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    own = "".join(re.findall(r"^Dumping AscendC::Reg:\n(.*?)\n\n", names + "\n", flags=re.M | re.S))
    functions = r"^[|`]-(?:Function|FunctionTemplate|Using)Decl [^'\n]*?(\w+)(?: '.*)?$"
    declared = set(re.findall(functions, own, flags=re.M)) - {"ReduceType"}

    page = (ROOT / "docs/registers.md").read_text()
    table = page.partition("| Family |")[2].partition("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", table)) == declared
