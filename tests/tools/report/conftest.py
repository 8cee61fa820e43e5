"""The test kernels, compiled once, and their runs."""

import json
from pathlib import Path

import browsers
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
def wasteful(compiled):
    return compiled(KERNELS / "wasteful.asc")


@pytest.fixture(scope="session")
def wasteful_registers(compiled):
    return compiled(KERNELS / "wasteful_registers.asc", "--npu-arch=dav-3510")


@pytest.fixture(scope="session")
def launches(compiled):
    return compiled(KERNELS / "launches.asc")


@pytest.fixture(scope="session")
def line_of():
    """The number of the line whose comment is <name>."""

    def find(name, file="planted.asc"):
        lines = (KERNELS / file).read_text().splitlines()
        return next(i + 1 for i, text in enumerate(lines) if f"// <{name}>" in text)

    return find


@pytest.fixture(params=[browsers.chromium, browsers.firefox])
def visit(request, tmp_path_factory):
    """Runs a script in out/report.html, with the functions of user.js."""
    return lambda script: browsers.visit(
        request.param, "out/report.html", script, tmp_path_factory.mktemp("browser")
    )


@pytest.fixture
def read_json():
    return lambda path: json.loads(Path(path).read_text())
