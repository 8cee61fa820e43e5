"""aicsim.Operator, on the example operator."""

import shutil
from pathlib import Path

import aicsim
import numpy as np
import pytest

FOLDER = Path(__file__).parents[3] / "docs/examples/scaled_add"


@pytest.fixture(scope="module")
def scaled_add():
    return aicsim.Operator(FOLDER)


def test_arguments_go_by_place_or_by_name(scaled_add):
    x = np.arange(600, dtype=np.float32).reshape(20, 30)
    np.testing.assert_array_equal(scaled_add(x.T, x.T, 2), 3 * x.T)
    np.testing.assert_array_equal(scaled_add(x, None, alpha=-1), -x)
    assert scaled_add(x=x[0, :2], y=[5, 7]).tolist() == [5, 8]


def test_a_session_lists_each_tiling_once(scaled_add):
    with aicsim.Session() as session:
        for length in (10, 10, 20):
            scaled_add(np.ones(length, np.float32))
    summary = session.result.summary
    assert len(summary["launches"]) == 3
    assert [tiling["fields"]["length"] for tiling in summary["tilings"]] == [10, 20]


def test_mistakes_are_named(scaled_add, tmp_path):
    x = np.ones(8, np.float32)
    with pytest.raises(aicsim.InputError, match="op_host"):
        aicsim.Operator(tmp_path)
    with pytest.raises(aicsim.InputError, match="x is a nested list"):
        scaled_add([[1, 0], [0, 1]])
    with pytest.raises(aicsim.InputError, match="x is given twice"):
        scaled_add(x, x=x)
    with pytest.raises(aicsim.InputError, match="y must have the shape of x"):
        scaled_add(x, x[:4])
    with pytest.raises(aicsim.WrongResult, match=r"z\[0\]"):
        scaled_add(x, z=2 * x)


def test_torch_tensors_come_back_as_such(scaled_add):
    torch = pytest.importorskip("torch")
    z = scaled_add(torch.ones(3, 5), alpha=4)
    assert torch.equal(z, torch.full((3, 5), 4.0))


def test_a_numpy_scalar_is_a_tensor_of_its_type_without_axes(scaled_add):
    z = scaled_add(np.float32(3), alpha=np.float32(2))
    assert (z.shape, z.dtype, z.item()) == ((), np.float32, 6)


def test_edits_are_followed(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "edited")
    edited = aicsim.Operator(folder)
    x = np.ones(8, np.float32)
    assert (edited(x, alpha=2) == 2).all()
    host = folder / "op_host/scaled_add.cpp"
    host.write_text(host.read_text().replace("set_alpha(*", "set_alpha(-*"))
    assert (edited(x, alpha=2) == -2).all()


def test_flags_reach_the_compiler(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "scaled_add")
    (source,) = (folder / "op_kernel").glob("*.cpp")
    source.write_text("static_assert(WIDTH == 7);\n" + source.read_text())
    x = np.ones(2, np.float32)
    assert aicsim.Operator(folder, flags=["-D", "WIDTH=7"])(x, alpha=2).tolist() == [2, 2]
    with pytest.raises(aicsim.InputError, match="must be a list"):
        aicsim.Operator(folder, flags="-DWIDTH=7")
