"""The test kernels, compiled once, and their runs."""

import json
import os
import subprocess
from pathlib import Path

import pytest

KERNELS = Path(__file__).parent / "kernels"


def build(source, folder):
    program = folder / source.stem
    subprocess.run([os.environ["AICSIM_PROGRAM"], "cc", source, "-o", program], check=True)
    return program


@pytest.fixture(scope="session")
def planted(tmp_path_factory):
    return build(KERNELS / "planted.asc", tmp_path_factory.mktemp("planted"))


@pytest.fixture(scope="session")
def mix(tmp_path_factory):
    return build(KERNELS / "mix.asc", tmp_path_factory.mktemp("mix"))


@pytest.fixture(scope="session")
def line_of():
    """The number of the line in planted.asc whose comment is <name>."""
    lines = (KERNELS / "planted.asc").read_text().splitlines()
    return lambda name: next(i + 1 for i, text in enumerate(lines) if f"// <{name}>" in text)


@pytest.fixture
def read_json():
    return lambda path: json.loads(Path(path).read_text())
