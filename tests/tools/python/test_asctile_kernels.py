"""Whole kernels against NumPy, and what their timelines show."""

import json
from pathlib import Path

import aicsim
import example_kernels as kernels
import numpy as np
import pytest
from asc.experimental import asctile
from numpy.testing import assert_allclose, assert_array_equal


def product(a, b):
    """Term by term in float32, as the cube adds."""
    sums = np.zeros((a.shape[0], b.shape[1]), np.float32)
    for k in range(a.shape[1]):
        sums += np.outer(a[:, k].astype(np.float32), b[k].astype(np.float32))
    return sums


@pytest.mark.parametrize("n, dtype", [(1, "f4"), (8192, "f4"), (5001, "f2"), (3333, "i4")])
def test_add(each_architecture, random, n, dtype):
    x, y, z = random(n, dtype=dtype), random(n, dtype=dtype), np.zeros(n + 9, dtype)
    kernels.add[5](x, y, z, n, 128)
    assert_array_equal(z[:n], x + y)
    assert not z[n:].any()


@pytest.mark.parametrize("built_in", [False, True])
@pytest.mark.parametrize("options", [{}, {"reuse_alloc": 2, "vf_fusion": 1}])
def test_padded_softmax(each_architecture, random, built_in, options):
    x = random(203, 90) * 8
    y = np.zeros_like(x)
    kernels.softmax[3](x, y, *x.shape, [12, 96], built_in, **options)
    powers = np.exp(x - x.max(1, keepdims=True))
    assert_allclose(y, powers / powers.sum(1, keepdims=True), rtol=1e-5)


@asctile.jit
def polynomial(x, y):
    tile = asctile.copy_in(asctile.global_tensor(x, [4096]), [0], [4096])
    result = ((tile * 3 + 2) * tile + 1) * tile + 5
    asctile.copy_out(result, asctile.global_tensor(y, [4096]), [0])


def test_fusion_saves_vector_time_and_changes_no_result(on_950, random):
    x, results, cycles = random(4096), [], []
    for vf_fusion in (0, 1):
        results.append(np.zeros_like(x))
        polynomial[1](x, results[-1], vf_fusion=vf_fusion)
        (launch,) = aicsim.last_result().summary["launches"]
        cycles.append(
            launch["pipes"]["vector"]["busy_us"] * launch["cycles"] / launch["duration_us"]
        )
    assert_array_equal(*results)
    # Two ports share six instructions for each of 64 registers.
    assert 64 * 6 / 2 < cycles[1] < 0.6 * cycles[0]


@pytest.mark.parametrize("dtype, out", [("f2", "f2"), ("f2", "f4"), ("f4", "f4")])
def test_ragged_matmuls(each_architecture, random, dtype, out):
    for case in range(5):
        m, n, k = (int(size) for size in random.generator.integers(1, 150, 3))
        l1 = [int(random.generator.choice([7, 16, 40])), int(random.generator.choice([9, 32])), 32]
        a, b, c = random(m, k, dtype=dtype), random(k, n, dtype=dtype), np.zeros((m, n), out)
        kernels.matmul[3](a, b, c, m, n, k, l1, 16, reuse_alloc=case % 3)
        if dtype == "f2":
            assert_array_equal(c, product(a, b).astype(out))
        else:
            assert_allclose(c, a @ b, atol=1e-5)


@pytest.mark.parametrize("cv_ratio, split", [(1, "SplitByM"), (2, "SplitByM"), (2, "SplitByN")])
def test_fused_mlp(on_950, random, cv_ratio, split):
    x, w1, w2 = (random(*shape, dtype="f2") for shape in [(300, 48), (48, 64), (64, 40)])
    b1, y = random(64), np.zeros((300, 40), "f4")
    kernels.mlp[2](x, w1, b1, w2, y, 300, (48, 64, 40), 32, split, cv_ratio=cv_ratio)
    assert_allclose(y, product(np.tanh(product(x, w1) + b1).astype("f2"), w2), atol=3e-3)
    (launch,) = aicsim.last_result().summary["launches"]
    assert launch["type"] == f"mix 1:{cv_ratio}"
    assert launch["bytes"]["l0c_to_ub"] == 320 * 64 * 4
    assert "ub_to_gm" not in launch["bytes"]


@pytest.mark.parametrize("options", [{}, {"cv_ratio": 2}, {"cv_ratio": 2, "reuse_alloc": 2}])
def test_flash_attention(on_950, random, options):
    q, k, v = (random(rows, 48, dtype="f2") * 2 for rows in (70, 160, 160))
    out = np.zeros((70, 48), "f4")
    kernels.attention[None](q, k, v, out, 70, 160, 48, 32, **options)
    powers = np.exp(product(q, k.T))
    assert_allclose(out, powers / powers.sum(1, keepdims=True) @ v, atol=2e-3)


def test_a_path_that_the_architecture_lacks_is_refused(random):
    arrays = [random(64, 64, dtype=dtype) for dtype in ("f2", "f2", "f4", "f2", "f4")]
    with pytest.raises(aicsim.CompileError, match=r"example_kernels.py:\d+: .* from L0C to UB"):
        kernels.mlp[1](*arrays, 64, (64, 64, 64), 32, "SplitByM")


def test_unrolling_overlaps_loads_with_the_cube(each_architecture, random, tmp_path):
    a, b, c = random(64, 1024, dtype="f2"), random(1024, 64, dtype="f2"), np.zeros((64, 64), "f2")

    def run(unroll):
        with aicsim.Session(out=tmp_path) as session:
            kernels.matmul[1](a, b, c, 64, 64, 1024, (64, 64, 128), 64, unroll)
        events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
        loads, products = (
            [(e["ts"], e["ts"] + e["dur"]) for e in events if e["name"] == name]
            for name in ("DataCopy", "Mmad")
        )
        overlap = sum(max(0, min(x[1], y[1]) - max(x[0], y[0])) for x in loads for y in products)
        return session.result.cycles, overlap / sum(end - start for start, end in products)

    (single, single_overlap), (double, double_overlap) = run(1), run(2)
    assert double < 0.9 * single
    assert double_overlap > max(0.5, single_overlap)


def test_findings_and_reports_name_python_lines(each_architecture, random, tmp_path):
    x = random(1024)
    lines = Path(kernels.__file__).read_text().splitlines()
    with pytest.raises(aicsim.KernelFault) as raised, aicsim.Session(out=tmp_path):
        kernels.add[1](x, x, x.copy(), 1024, 128, insert_sync=False)
    assert raised.value.kind == "race"
    place = raised.value.result.findings[0]["locations"][0]
    assert place["file"] == kernels.__file__
    assert "copy_out(copy_in(xs" in lines[place["line"] - 1]
    assert "copy_out(copy_in(xs" in str(raised.value)
    assert f"example_kernels.py:{place['line']}" in (tmp_path / "trace.json").read_text()


def test_tiles_that_do_not_fit_are_refused_before_the_launch(random):
    x = random(8)
    with pytest.raises(aicsim.MemoryOverflowError, match=r"UB overflow(.|\n)*3 x 65536 bytes"):
        kernels.add[1](x, x, x, 8, 16384)
    kernels.add[1](x, x, x.copy(), 8, 8192, reuse_alloc=2)


def test_autotune_keeps_the_fastest_and_writes_once(random):
    configs = [{"tile": 64, "unroll": 1}, {"tile": 2048}, {"tile": 1 << 20}, {"tile": 256}]
    tuned = asctile.autotune(*configs)(kernels.add)
    x, y = random(1 << 15), random(1 << 15)
    expected = x + y
    tuned[2](x, y, x, x.size)
    assert_array_equal(x, expected)
    assert [trial.config["tile"] for trial in tuned.results] == [2048, 256, 64, 1 << 20]
    assert tuned.best_result.task_time == aicsim.last_result().duration_us
    with aicsim.Session() as session:
        tuned[2](x, y, x, x.size)
    assert len(session.result.summary["launches"]) == 1


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_torch_tensors(each_architecture, dtype):
    torch = pytest.importorskip("torch")
    a, b = (torch.randint(-4, 5, shape).to(getattr(torch, dtype)) for shape in [(33, 70), (70, 20)])
    c = torch.zeros(33, 20)
    kernels.matmul[2](a, b, c, 33, 20, torch.tensor(70, dtype=torch.int32), (32, 16, 32), 16)
    assert torch.equal(c, a.float() @ b.float())
    assert_array_equal(aicsim.run("matmul", a=a, b=b, out="f32").outputs["c"], c.numpy())
