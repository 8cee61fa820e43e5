"""Runs the commands of docs/tutorial.md, and holds their output to what the page shows."""

import os
import re
import subprocess
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[3] / "docs"
NUMBER = re.compile(r"\d+\.\d+|\d+(?=%| cycles)")


def shape(line):
    return " ".join(NUMBER.sub("#", line).split())


def test_the_tutorial_runs_as_written(tmp_path):
    (tmp_path / "docs").symlink_to(DOCS)
    programs = Path(os.environ["AICSIM_PROGRAM"]).parent
    environment = os.environ | {"PATH": f"{programs}:{os.environ['PATH']}"}
    blocks = re.findall(r"```(sh|text)\n(.*?)```", (DOCS / "tutorial.md").read_text(), re.DOTALL)
    assert len(blocks) >= 8

    for kind, text in blocks:
        if kind == "sh":
            done = subprocess.run(
                ["bash", "-ec", text], cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            assert done.returncode == 0, text + done.stdout + done.stderr
            printed = {shape(line): line for line in (done.stdout + done.stderr).splitlines()}
            continue
        # The words must match. Figures may drift a little as the timing model is refitted.
        for line in text.splitlines():
            assert shape(line) in printed, "\n".join([line, "is not in", *printed.values()])
            shown, actual = (
                [float(number) for number in NUMBER.findall(row)]
                for row in (line, printed[shape(line)])
            )
            assert actual == pytest.approx(shown, rel=0.25, abs=2), line
