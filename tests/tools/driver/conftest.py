"""Runs the driver, and what it builds, in a folder of the test's own."""

import json
import os
import subprocess
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"


def execute(command, status, environment):
    done = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        errors="replace",
        timeout=200,
        env=os.environ | environment,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


class Driver:
    program = Path(os.environ["AICSIM_PROGRAM"]).with_name("aicsim-cc")
    programs = PROGRAMS

    def __call__(self, *arguments, status=0, **environment):
        return execute([self.program, f"-I{PROGRAMS}", *arguments], status, environment)

    def refusal(self, *arguments, **environment):
        return self(*arguments, status=2, **environment).stderr

    def build(self, *arguments, **environment):
        return self("--cached", *arguments, **environment).stdout.removesuffix("\n")

    def run(self, *command, status=0, **environment):
        return execute(command, status, environment)

    def summary(self, *command, status=0, **environment):
        """With what the program printed under "stdout"."""
        done = self.run(*command, status=status, AICSIM_SUMMARY="summary.json", **environment)
        return json.loads(Path("summary.json").read_text()) | {"stdout": done.stdout}


@pytest.fixture
def cc(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AICSIM_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("AICSIM_PLATFORM", raising=False)
    return Driver()
