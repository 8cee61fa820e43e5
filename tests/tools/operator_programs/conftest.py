"""A copy of the small operator library, in a folder whose name needs quoting."""

import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    copy = tmp_path_factory.mktemp("operators") / "my 'library' $HOME"
    shutil.copytree(Path(__file__).parent / "library", copy)
    (copy / "math/scale_add/tests/ut/op_host").mkdir()
    # As an editor on Windows leaves them.
    for name in ("op_host/op_api/aclnn_scale_add.h", "tests/ut/op_kernel/CMakeLists.txt"):
        file = copy / "math/scale_add" / name
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    (copy / "math/scale_add/op_host/op_api/aclnn_scale_add.cpp").write_text(
        "auto y = l0op::Cast(l0op::ScaleAdd(l0op::Contiguous(x)));  // Not l0op::Transpose.\n"
    )
    return copy
