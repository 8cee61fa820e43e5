"""An operator's kernel unit tests, run from their own place."""

import pytest


@pytest.fixture
def scale_add(library):
    return library / "math/scale_add/tests/ut/op_kernel/test_scale_add.cpp"


def test_it_is_built_by_convention_and_timed(aicsim, scale_add):
    (launch,) = aicsim.summary(scale_add, "--", "--gtest_filter=*Scales")["launches"]
    assert launch["kernel"] == "scale_add" and launch["cycles"] > 0


def test_a_fault_ends_only_its_own_case(aicsim, scale_add):
    done = aicsim("run", scale_add, status=3)
    assert "[  FAILED  ] ScaleAdd.OverfillsUb" in done.stdout
    assert "[       OK ] ScaleAdd.Scales" in done.stdout
    assert "scale_add.cpp:" in done.stderr


def test_it_leaves_no_file_behind(aicsim, library, scale_add, monkeypatch):
    (aicsim.folder / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(aicsim.folder / "temporary"))
    before = sorted(library.rglob("*"))
    done = aicsim("run", scale_add, "--", "--gtest_filter=-*Ub", "--gtest_output=xml:r.xml")
    assert "[  PASSED  ] 2 tests" in done.stdout
    assert sorted(library.rglob("*")) == before
    assert sorted(path.name for path in aicsim.folder.rglob("*")) == ["r.xml", "temporary"]


def test_the_host_code_gives_the_tiling_and_its_header(aicsim, library):
    done = aicsim("run", library / "math/shift_all/tests/ut/op_kernel/test_shift_all.cpp")
    assert "[       OK ] ShiftAll.Shifts" in done.stdout
