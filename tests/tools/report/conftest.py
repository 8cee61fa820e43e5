"""The test kernels, compiled once, and their runs."""

import json
from pathlib import Path

import pytest

KERNELS = Path(__file__).parent / "kernels"


@pytest.fixture(scope="session")
def planted(compiled):
    return compiled(KERNELS / "planted.asc")


@pytest.fixture(scope="session")
def mix(compiled):
    return compiled(KERNELS / "mix.asc")


@pytest.fixture(scope="session")
def loops(compiled):
    return compiled(KERNELS / "loops.asc", "--npu-arch=dav-3510")


@pytest.fixture(scope="session")
def line_of():
    """The number of the line in planted.asc whose comment is <name>."""
    lines = (KERNELS / "planted.asc").read_text().splitlines()
    return lambda name: next(i + 1 for i, text in enumerate(lines) if f"// <{name}>" in text)


@pytest.fixture
def read_json():
    return lambda path: json.loads(Path(path).read_text())
