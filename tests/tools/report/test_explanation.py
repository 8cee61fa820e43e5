"""Plants one bottleneck in a healthy kernel, and holds the explanation to what fixing it gains."""

import pytest


def launch(aicsim, program, keys):
    return aicsim.summary(program, "--explain", "--", *keys.split())["launches"][0]


@pytest.mark.parametrize(
    ("healthy", "fault", "kind", "line"),
    [
        ("", "buffers=1", "buffering", "allocate"),
        ("rows=64 blocks=8", "buffers=1", "buffering", "allocate"),
        ("", "pitch=528", "misalignment", "load"),
        ("rows=64 blocks=40 tiles=16", "pitch=528", "misalignment", "load"),
        ("passes=8", "block_stride=16", "bank_conflict", "strided"),
        ("passes=32", "block_stride=4", "bank_conflict", "strided"),
        ("", "barrier=1", "needless_sync", "barrier"),
        ("passes=32", "vector_barrier=1", "needless_sync", "vector_barrier"),
        ("", "buffers=1 barrier=1", "buffering", "barrier"),
        ("blocks=4 tiles=80", "tiles=64 extra_tiles=64", "imbalance", "store"),
    ],
)
def test_a_planted_fault_is_named_first(aicsim, planted, line_of, healthy, fault, kind, line):
    slow = launch(aicsim, planted, f"{healthy} {fault}")
    true_gain = slow["cycles"] - launch(aicsim, planted, healthy)["cycles"]
    assert true_gain > 0.1 * slow["cycles"]

    first = slow["explanation"]["changes"][0]
    assert first["kind"] == kind
    assert first["locations"][0]["file"].endswith("planted.asc")
    assert first["locations"][0]["line"] == line_of(line)
    assert first["gain_cycles"] == pytest.approx(true_gain, rel=0.25)


def test_the_gain_from_halving_scalar_work(aicsim, planted):
    slow = launch(aicsim, planted, "scalar_steps=2000")
    true_gain = slow["cycles"] - launch(aicsim, planted, "scalar_steps=1000")["cycles"]
    first = slow["explanation"]["changes"][0]
    assert first["kind"] == "scalar_work"
    assert first["gain_cycles"] == pytest.approx(true_gain, rel=0.25)


def test_a_full_hbm_limits_what_a_buffer_can_gain(aicsim, planted):
    slow = launch(aicsim, planted, "blocks=48 buffers=1")
    fixed = launch(aicsim, planted, "blocks=48")
    true_gain = slow["cycles"] - fixed["cycles"]
    assert slow["explanation"]["changes"][0]["gain_cycles"] == pytest.approx(true_gain, rel=0.25)
    assert any("HBM is busy" in note for note in fixed["explanation"]["notes"])


@pytest.mark.parametrize("keys", ["passes=8", "blocks=32 tiles=8"])
def test_a_healthy_kernel_gets_none_of_that_advice(aicsim, planted, keys):
    explanation = launch(aicsim, planted, keys)["explanation"]
    named = {item["kind"] for item in explanation["changes"] + explanation["losses"]}
    assert not named & {"needless_sync", "misalignment", "imbalance", "scalar_work"}


@pytest.mark.parametrize(
    "arguments",
    [
        "add",
        "add n=100000 blocks=100 dtype=bf16 --platform Ascend950PR_9589",
        "matmul m=500 n=700 k=900 --timing-only",
        "matmul m=500 n=700 k=900 --timing-only --platform Ascend950PR_9589",
        "MIX",
    ],
)
def test_the_parts_sum_to_the_time(aicsim, mix, arguments):
    words = [mix] if arguments == "MIX" else arguments.split()
    run = aicsim.summary(*words, "--explain")["launches"][0]
    explanation = run["explanation"]
    whole = pytest.approx(run["cycles"], abs=2)
    assert sum(part["cycles"] for part in explanation["critical_path"]) == whole
    assert sum(explanation["critical_units"].values()) == whole
    for pipe in explanation["pipes"]:
        assert pipe["busy_cycles"] + sum(pipe["idle_cycles"].values()) == whole


def test_transfers_that_wait_together_lose_the_time_once(aicsim):
    explanation = aicsim.summary("add", "--explain")["launches"][0]["explanation"]
    loads = next(pipe for pipe in explanation["pipes"] if pipe["pipe"] == "mte2")
    misses = max(loss["cycles"] for loss in explanation["losses"] if loss["kind"] == "l2_miss")
    assert 0.2 * loads["busy_cycles"] < misses < loads["busy_cycles"]


def test_the_path_of_a_mix_kernel_crosses_cores(aicsim, mix):
    explanation = aicsim.summary(mix)["launches"][0]["explanation"]
    assert {"cube", "fixpipe", "vector", "mte3"} <= set(explanation["critical_units"])
    vector = next(pipe for pipe in explanation["pipes"] if pipe["pipe"] == "vector")
    assert max(vector["idle_cycles"], key=vector["idle_cycles"].get) == "other core"


def test_only_small_runs_are_explained_unasked(aicsim, planted, line_of):
    def printed(*arguments):
        done = aicsim("run", planted, *arguments)
        return done.stdout + done.stderr

    advice = f"buffering at planted.asc:{line_of('allocate')}"
    assert advice in printed("--", "buffers=1")
    large = ["--", "buffers=1", "rows=4", "tiles=3000"]
    assert "add --explain" in printed(*large)
    assert advice in printed("--explain", *large)
