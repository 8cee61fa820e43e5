"""`aicsim run FOLDER` and `aicsim kernels FOLDER`, on the example operator."""

from pathlib import Path

import numpy as np
import pytest

FOLDER = Path(__file__).parents[3] / "docs/examples/scaled_add"


def saved(name, shape, dtype="f4"):
    values = np.random.default_rng(len(name)).uniform(-1, 1, shape).astype(dtype)
    np.save(name, values)
    return values


def result(aicsim, *keys):
    aicsim("run", FOLDER, *keys, "--out", "out")
    return np.load("out/z.npy")


def test_the_keys_are_listed(aicsim):
    lines = [" ".join(line.split()) for line in aicsim("kernels", FOLDER).stdout.splitlines()]
    assert lines[0] == "ScaledAdd"
    assert {"y optional input: f16 f32", "alpha=1 attribute: float"} <= set(lines)
    assert "x=f16 y=f16 z=f16" in lines


@pytest.mark.parametrize("shape", [(1,), (48, 4096), (333, 1001)])
def test_the_result_is_right(aicsim, shape):
    x, y = saved("x.npy", shape), saved("other.npy", shape)
    z = result(aicsim, "x=x.npy", "y=other.npy", "alpha=0.3")
    np.testing.assert_array_equal(z, x * np.float32(0.3) + y)


def test_the_summary_has_the_tiling(aicsim):
    summary = aicsim.summary(FOLDER, "x=f32:3x4096", "ALPHA=0.5")
    (tiling,) = summary["tilings"]
    assert (tiling["operator"], tiling["key"], tiling["blocks"]) == ("ScaledAdd", 1, 3)
    assert tiling["fields"] == {"length": 12288, "tileLength": 4096, "alpha": 0.5}
    assert summary["findings"] == []
    assert "tileLength=4096" in aicsim("run", FOLDER, "x=f32:8").stdout


def test_every_form_of_tensor(aicsim):
    x = saved("x.npy", (4, 6), "f8")
    np.save("columns.npy", np.asfortranarray(x.astype(">f4")))
    x.astype("f4").tofile("x.bin")
    for form in ("f32:x.npy", "columns.npy", "Float32:4x6:x.bin"):
        np.testing.assert_array_equal(result(aicsim, f"x={form}"), x.astype("f4"))
    assert result(aicsim, "x=f32:[1, 2]", "y=10,-0.5").tolist() == [11, 1.5]
    assert result(aicsim, "x=f32:").shape == ()
    ranged = result(aicsim, "x=f32:500:3..5")
    assert 3 <= ranged.min() < 3.1
    assert 4.9 < ranged.max() <= 5
    first, again, other = (result(aicsim, "x=f32:64", f"seed={seed}") for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


def test_a_file_for_an_output_is_expected_of_it(aicsim):
    x = saved("x.npy", (5, 9))
    np.save("z.npy", 2 * x)
    assert aicsim.summary(FOLDER, "x=x.npy", "alpha=2", "z=z.npy")["check"]["passed"]
    wrong = aicsim.summary(FOLDER, "x=x.npy", "alpha=2.01", "z=z.npy", status=1)
    assert "z[0, 0]" in wrong["check"]["detail"]
    aicsim("run", FOLDER, "x=x.npy", "alpha=2.01", "z=z.npy", "rtol=0.01")
    assert "is expected" in aicsim("run", FOLDER, "x=f32:45", "z=z.npy", status=1).stdout


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("alpha=2", "ScaledAdd needs x"),
        ("x=f32:8 x=f32:8", "x is given twice"),
        ("x=f32:8 alhpa=2", "did you mean 'alpha'"),
        ("x=f32:8 alpha=two", "alpha: 'two' is not a number"),
        ("x=f33:8", "neither a file"),
        ("x=gone.npy", "gone.npy: No such file"),
        ("x=f32:8x-1", "a size"),
        ("x=f32:2^30x2^9", "limit"),
        ("x=i8:[300]", "300 is no value of i8"),
        ("x=i32:8", "i32"),
        ("x=f32:8 y=f32:9", "y must have the shape of x"),
    ],
)
def test_bad_keys_are_refused_by_name(aicsim, keys, message):
    assert message in aicsim.refusal("run", FOLDER, *keys.split())
