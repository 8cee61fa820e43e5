"""Inputs from .npy and .bin files, with NumPy as the oracle."""

import random
import subprocess
from pathlib import Path

import numpy as np
import pytest


def values(shape, dtype, seed=0):
    return np.random.default_rng(seed).uniform(-99, 99, shape).astype(dtype)


def add(aicsim, *keys):
    aicsim("run", "add", *keys, "--out", "out")
    return np.load("out/z.npy")


@pytest.mark.parametrize(
    "shape, dtype, order, version",
    [
        ((1001,), "<f2", "C", (1, 0)),
        ((37, 45), ">f4", "F", (2, 0)),
        ((3, 4, 5, 35), ">i2", "F", (3, 0)),
        ((), "<i4", "C", (1, 0)),
    ],
)
def test_npy_brings_its_shape_and_type(aicsim, shape, dtype, order, version):
    x, y = values(shape, dtype), values(shape, dtype[1:], seed=1)
    with open("输入 x.npy", "wb") as file:
        np.lib.format.write_array(file, np.asarray(x, order=order), version)
    np.save("y.npy", y)
    z = add(aicsim, "x=输入 x.npy", "y=y.npy")
    assert (z.dtype, z.shape) == (y.dtype, shape)
    np.testing.assert_array_equal(z, x + y)


def test_bin_takes_its_shape_from_the_keys(aicsim):
    x = values(333, "f4")
    x.tofile("x.bin")
    np.testing.assert_array_equal(add(aicsim, "x=x.bin", "y=x.bin", "dtype=f32", "n=333"), x + x)
    assert "holds 1332 bytes, where f16[16384] needs" in aicsim.refusal("run", "add", "x=x.bin")


def test_bf16_comes_as_bits_or_as_exact_f32(aicsim):
    x = np.arange(-50, 50, dtype="f4")
    bits = (x.view("u4") >> 16).astype("u2")
    for name, array in {"f32": x, "bits": bits, "void": bits.view("V2"), "third": x / 3}.items():
        np.save(name, array)
    np.testing.assert_array_equal(add(aicsim, "x=f32.npy", "y=bits.npy", "dtype=bf16"), x + x)
    np.testing.assert_array_equal(add(aicsim, "x=void.npy", "y=void.npy"), x + x)
    assert "not a bf16 value" in aicsim.refusal("run", "add", "x=third.npy", "dtype=bf16")


def test_softmax_of_a_file(aicsim):
    x = values((5, 300), "f4") / 10
    np.save("x.npy", x)
    aicsim("run", "softmax", "x=x.npy", "--out", "out")
    np.testing.assert_allclose(np.load("out/y.npy"), np.exp(x) / np.exp(x).sum(1)[:, None], 1e-5)


def test_bad_files_are_refused(aicsim):
    np.save("x.npy", values((4, 8), "f2"))
    np.save("turned.npy", values((8, 4), "f2"))
    np.save("doubles.npy", values(32, "f8"))
    np.save("empty.npy", values(0, "f2"))
    whole = Path("x.npy").read_bytes()
    damaged = {"short": whole[:-1], "long": whole + b"0", "header": whole[:40], "text": b"1, 2"}
    for name, data in damaged.items():
        Path(f"{name}.npy").write_bytes(data)
    for keys, message in {
        "x=short.npy": "short.npy: it is truncated",
        "x=short.npy --timing-only": "short.npy: it is truncated",
        "x=long.npy": "long.npy: it is too long",
        "x=header.npy": "cut short inside its header",
        "x=text.npy": "not in the .npy format",
        "x=doubles.npy": "float64",
        "x=empty.npy": "n (from x=empty.npy) must be from 1",
        "x=gone.npy": "gone.npy: No such file",
        "x=x.npy n=33": "n is 33, but x=x.npy makes it 32",
        "x=x.npy dtype=f32": "dtype is f32, but x=x.npy makes it f16",
        "x=x.npy y=turned.npy": "f16[8, 4], where f16[4, 8] is needed",
    }.items():
        assert message in aicsim.refusal("run", "add", *keys.split())


def test_damaged_headers_never_crash(aicsim):
    np.save("x.npy", values((4, 8), "f2"))
    whole = Path("x.npy").read_bytes()
    chance = random.Random(1)
    statuses = set()
    for _ in range(40):
        data = bytearray(whole)
        data[chance.randrange(6, 80)] = chance.choice(b"\0\xff'(),:9-V ")
        Path("bad.npy").write_bytes(data)
        command = [aicsim.program, "run", "add", "x=bad.npy"]
        statuses.add(subprocess.run(command, capture_output=True).returncode)
    assert statuses == {0, 2}
