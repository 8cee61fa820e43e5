"""What C++ leaves undefined in a kernel's scalar code."""

import pytest


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_unset_locals_hold_one_pattern_and_a_zero_divisor_warns(cc, level):
    source = cc.programs / "unset.asc"
    summary = cc.summary(cc.build(source, level))
    assert summary["stdout"].splitlines() == [f"{0xAAAA} {0xAA}", "7 0"]
    marked = [
        ("warning", line.split("// ")[1], number)
        for number, line in enumerate(source.read_text().splitlines(), 1)
        if ";  // " in line
    ]
    *in_kernels, of_copy = summary["findings"]
    assert [(f["severity"], f["kind"], f["locations"][0]["line"]) for f in in_kernels] == marked
    assert "bytes [0, 8) of GM allocation #1 reach the host" in of_copy["message"]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_an_assignment_keeps_the_members_that_its_source_never_set(cc, level):
    summary = cc.summary(cc.build(cc.programs / "unset_members.asc", level))
    assert summary["stdout"].splitlines() == [f"221 500 900 {0xAAAA}"]
