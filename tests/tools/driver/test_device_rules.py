"""Half arithmetic on the scalar unit, and values that are narrowed for the API."""

import re
from pathlib import Path

import pytest


def marked_lines(path, mark):
    lines = enumerate(Path(path).read_text().splitlines(), 1)
    return {number: found[1] for number, line in lines if (found := re.search(mark, line))}


def test_only_3510_computes_with_halves(cc):
    source = cc.programs / "half_arithmetic.asc"
    errors = re.findall(r"\.asc:(\d+):\d+: error: .*convert to float", cc.refusal("-c", source))
    assert set(map(int, errors)) == set(marked_lines(source, "// (refused)"))
    cc("-c", source, "--npu-arch=dav-3510")


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_narrowed_values_are_reported_and_wrap(cc, level):
    source = cc.programs / "narrowing.asc"
    summary = cc.summary(cc.build(source, level))
    found = {
        finding["locations"][0]["line"]: finding["message"].partition(",")[0]
        for finding in summary["findings"]
    }
    assert found == marked_lines(source, r"// (\w+ is -?\d+)")
    assert summary["stdout"] == "3\n"
