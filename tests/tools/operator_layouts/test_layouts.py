"""Operators run from a generator's project, and from their folder in a library."""

import shutil
from pathlib import Path

import numpy as np
import pytest

PROJECT = Path(__file__).parent / "project"
LIBRARY = Path(__file__).parent / "library"
SHIFT = LIBRARY / "math/shift"
LIST_SUM = (PROJECT, "--op", "ListSum")


@pytest.fixture
def library(tmp_path):
    """A copy that a test may edit, in a folder whose name a shell would split."""
    return Path(shutil.copytree(LIBRARY, tmp_path / "my $library"))


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def test_lists_initial_values_and_fields(aicsim):
    keys = ("x=i32:[2,0,0]", "x=i32:[5,0]", "bias=i32:[1000]", "sum=i32:1")
    summary = aicsim.summary(*LIST_SUM, *keys, "--out", "out")
    assert np.load("out/sum.npy").tolist() == [100 + 2 * 3 + 5 * 2 + 1000 - 3]
    assert summary["findings"] == []
    assert summary["launches"][0]["type"] == "mix 0:1"
    assert summary["tilings"][0]["fields"] == {
        "count": 2,
        "range.first": 0,
        "range.step": -3,
        "lengths": "[3, 2, 6 zeros]",
        "scale": 0.1,
    }


def test_other_types_and_keys_get_another_kernel(aicsim):
    summary = aicsim.summary(*LIST_SUM, "x=f32:[1.5,0]", "sum=f32:1", "--out", "out")
    assert np.load("out/sum.npy").tolist() == [103]
    assert summary["launches"][0]["type"] == "vector"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("x=f32:8", "name one of ListSum, Take, Unfinished"),
        ("--op ListSun x=f32:8", "did you mean 'ListSum'"),
        ("--op list_sum x=f16:8", "ListSum has no f16 for x; it has f32, i32"),
        ("--op ListSum x=f32:8 bias=i32:1", "it has\n  x=f32 bias=f32\n  x=i32 bias=i32"),
        ("--op ListSum x=f32:8", "does not infer its output sum"),
        ("--op Unfinished x=f32:8", "Unfinished has no kernel"),
    ],
)
def test_a_bad_call_is_explained(aicsim, arguments, message):
    assert message in aicsim.refusal("run", PROJECT, *arguments.split())


def test_a_kernel_reports_its_shape(aicsim):
    take = ("run", PROJECT, "--op", "Take", "x=i32:[4,5,6]")
    aicsim(*take, "attr=integer:2", "--out", "out")
    assert np.load("out/x.npy").tolist() == [4, 5]
    assert "does not fit" in aicsim.refusal(*take, "attr=integer:4")


def test_an_operator_uses_its_library(aicsim):
    before = sorted(LIBRARY.rglob("*"))
    np.save("x.npy", np.arange(16, dtype="f4"))
    summary = aicsim.summary(SHIFT, "x=x.npy", "--out", "out")
    np.testing.assert_array_equal(np.load("out/y.npy"), -2 * (np.arange(16) + 5))
    assert summary["findings"] == []
    assert summary["launches"][0]["type"] == "mix 0:1"
    assert summary["tilings"][0]["fields"] == {"length": 16, "by.number": 0.5, "by.is_even": 1}
    assert "does not compile" not in summary["stderr"]
    assert sorted(LIBRARY.rglob("*")) == before


def test_a_function_that_no_source_has_is_named(aicsim):
    assert "TileForRegisters" in aicsim.refusal("run", SHIFT, "x=f32:8192")


def test_edits_are_followed_and_explained(aicsim, library):
    shift = library / "math/shift"
    header = library / "math/fill_base/op_kernel/add_number.h"
    build_file = shift / "CMakeLists.txt"

    edit(build_file, "-Werror", "--cce-auto-sync=off")
    build_file.write_bytes(b"\xef\xbb\xbf" + build_file.read_bytes().replace(b"\n", b"\r\n"))
    printed = aicsim("run", shift, "x=f32:16", "--summary", "summary.json", status=3)
    assert "add_number.h" in printed.stdout + printed.stderr
    assert str(header) in Path("summary.json").read_text()

    edit(header, "AscendC::Adds", "AscendC::Addz")
    message = aicsim.refusal("run", shift, "x=f32:16")
    assert "shift.cpp does not compile" in message
    assert f"{header}:" in message
    assert "/operators/kernel" not in message

    edit(library / "common/src/lengths.cpp", "return", "retrun")
    message = aicsim.refusal("run", shift, "x=f32:16")
    assert "WholeBlocks" in message
    assert "lengths.cpp does not compile" in message
    assert "retrun" in message


def test_the_only_tiling_serves_every_chip_even_if_its_parse_fails(aicsim, library):
    host = library / "math/shift/op_host"
    edit(host / "shift.cpp", "IMPL_OP_OPTILING(Shift).Tiling(Tile);", "")
    edit(host / "shift.cpp", "static ge::graphStatus Tile(", "ge::graphStatus Tile(")
    (host / "arch35/shift_tiling.cpp").write_text("""
        #include "register/op_impl_registry.h"
        ge::graphStatus Tile(gert::TilingContext*);
        static ge::graphStatus Parse(gert::TilingParseContext*) { return ge::GRAPH_FAILED; }
        IMPL_OP_OPTILING(Shift).Tiling(Tile).TilingParse<int>(Parse);
    """)
    summary = aicsim.summary(host.parent, "x=f32:16")
    assert summary["tilings"][0]["fields"]["length"] == 16
    assert "the TilingParse of Shift failed" in summary["stderr"]


def test_a_missing_registry_takes_entries_but_cannot_be_read(aicsim, library):
    source = library / "math/shift/op_host/shift.cpp"
    registry = """
        struct TunedRegistry {
          TunedRegistry();
          TunedRegistry& Add(int);
          static ge::graphStatus Find();
        };
        static TunedRegistry entry = TunedRegistry().Add(1).Add(2);
    """
    edit(source, "static ge::graphStatus Tile(", registry + "static ge::graphStatus Tile(")
    edit(source, "return others.at(true)(context)", "return TunedRegistry::Find()")
    assert aicsim.summary(source.parents[1], "x=f32:16")["findings"] == []
    assert "TunedRegistry::Find" in aicsim.refusal("run", source.parents[1], "x=f32:8192")


def test_an_operator_that_needs_hccl_is_refused(aicsim, library):
    shift = library / "math/shift"
    edit(shift / "op_host/shift.cpp", "AICore()", 'MC2().HcclGroup("group"); AICore()')
    assert "HCCL" in aicsim.refusal("run", shift, "x=f32:16")
