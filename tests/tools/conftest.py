"""Runs the command line as a user would, in a folder of the test's own."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest


class Aicsim:
    def __init__(self, folder):
        self.program = os.environ["AICSIM_PROGRAM"]
        self.folder = folder

    def __call__(self, *arguments, status=0, **options):
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            capture_output=True,
            text=True,
            errors="replace",
            timeout=200,
            **options,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def refusal(self, *arguments, **options):
        return self(*arguments, status=2, **options).stderr

    def summary(self, *arguments, status=0):
        """The summary.json of `aicsim run`, with what it printed under "stderr"."""
        path = self.folder / "summary.json"
        path.unlink(missing_ok=True)
        done = self("run", "--summary", path, *arguments, status=status)
        return json.loads(path.read_text()) | {"stderr": done.stderr}


@pytest.fixture
def aicsim(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Aicsim(tmp_path)


@pytest.fixture
def other_release(tmp_path):
    """A prefix with this build's driver and library, and headers that a test may edit."""
    own, other = Path(os.environ["AICSIM_PROGRAM"]).parents[1], tmp_path / "other"
    shutil.copytree(own / "include", other / "include")
    (other / "lib").symlink_to(own / "lib")
    (other / "bin").mkdir()
    shutil.copy(own / "bin/aicsim-cc", other / "bin")
    return other


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """Builds a source into a program, for fixtures that many tests share."""

    def build(source, *flags):
        program = tmp_path_factory.mktemp(source.stem) / source.stem
        subprocess.run(
            [os.environ["AICSIM_PROGRAM"], "cc", *flags, source, "-o", program], check=True
        )
        return program

    return build
