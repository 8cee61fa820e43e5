"""Plants one bottleneck in a healthy kernel, and holds the explanation to what fixing it gains."""

import re

import pytest


def launch(aicsim, program, keys, options=""):
    summary = aicsim.summary(program, "--explain", *options.split(), "--", *keys.split())
    return summary["launches"][0]


def changes(run):
    """But for more cores, which any kernel here would gain from."""
    return [c for c in run["explanation"]["changes"] if c["kind"] != "more_cores"]


def advice_by_kind(run):
    return {c["kind"]: c["advice"] for c in reversed(run["explanation"]["changes"])}


def check_change(slow, fast, kind, line=None):
    """The change is among the first three, at its line, with about the real gain."""
    true_gain = slow["cycles"] - fast["cycles"]
    assert true_gain > 0.05 * slow["cycles"]
    offered = slow["explanation"]["changes"] if kind == "more_cores" else changes(slow)
    change = next((c for c in offered[:3] if c["kind"] == kind), None)
    assert change is not None, offered
    print(f"{kind}: real gain {true_gain:.0f}, predicted {change['gain_cycles']:.0f}")
    assert line is None or change["locations"][0]["line"] == line
    assert change["gain_cycles"] == pytest.approx(true_gain, rel=0.25)
    return change["advice"]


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

    first = changes(slow)[0]
    assert first["kind"] == kind
    assert first["locations"][0]["file"].endswith("planted.asc")
    assert first["locations"][0]["line"] == line_of(line)
    assert first["gain_cycles"] == pytest.approx(true_gain, rel=0.25)


@pytest.mark.parametrize(
    ("name", "kind", "line"),
    [
        ("scalar_loop", "scalar_loop", "elements"),
        ("prefetch", "buffering", "load"),
        ("scalar_wait", "scalar_wait", "signal"),
        ("scalar_miss", "scalar_miss", "table"),
        ("fused_calls", "vector_fusion", "second_pass"),
        ("reuse", "reuse", "weights"),
        ("round_trip", "round_trip", "read_back"),
        ("l2_bypass", "l2_bypass", "load"),
        ("own_flags", "buffering", "buffer_free"),
        ("handover", "buffering", "slot_free"),
    ],
)
def test_waste_is_named_with_its_gain(aicsim, wasteful, line_of, name, kind, line):
    options = "--set l2.bytes=67108864 --timing-only" if name == "l2_bypass" else ""
    slow, fast = (launch(aicsim, wasteful, f"{name} {how}", options) for how in ("slow", "fast"))
    check_change(slow, fast, kind, line_of(line, "wasteful.asc"))
    if kind in ("scalar_loop", "vector_fusion", "reuse", "round_trip", "l2_bypass", "scalar_wait"):
        assert kind not in [change["kind"] for change in changes(fast)]


@pytest.mark.parametrize(
    ("name", "kind", "line"),
    [
        ("calls", "vector_fusion", "on_memory"),
        ("chain", "carried_chain", "accumulate"),
        ("start_up", "start_up", "short_call"),
        ("instructions", "issue_width", "steps"),
    ],
)
def test_waste_in_vector_functions(aicsim, wasteful_registers, line_of, name, kind, line):
    slow, fast = (
        launch(aicsim, wasteful_registers, f"{name} {how}", "--platform Ascend950PR_9589")
        for how in ("slow", "fast")
    )
    check_change(slow, fast, kind, line_of(line, "wasteful_registers.asc"))


@pytest.mark.parametrize("keys", ["buffers=1", "buffers=1 barrier=1"])
def test_buffering_names_the_queues_to_change(aicsim, planted, line_of, keys):
    advice = advice_by_kind(launch(aicsim, planted, keys))["buffering"]
    named = re.findall(r"1 x \d+ B in the \w+ of planted.asc:(\d+)", advice)
    assert [int(line) for line in named] == [line_of("inputs"), line_of("outputs")]


def test_no_buffer_is_offered_for_a_value_that_passes_through_gm(aicsim, wasteful):
    advice = advice_by_kind(launch(aicsim, wasteful, "carried slow"))
    assert "round_trip" in advice
    assert "buffering" not in advice


def test_cores_that_meet_in_each_round_keep_its_latencies(aicsim, wasteful):
    slow, fast = (launch(aicsim, wasteful, f"rounds {how}") for how in ("slow", "fast"))
    check_change(slow, fast, "more_cores")
    assert "larger_tiles" not in advice_by_kind(slow)


def test_large_tiling_data_is_no_loop_over_elements(aicsim, wasteful):
    advice = advice_by_kind(launch(aicsim, wasteful, "large_tiling slow"))
    assert "scalar_miss" in advice
    assert "scalar_loop" not in advice


def test_one_block_too_many_is_named(aicsim, planted):
    advice = advice_by_kind(launch(aicsim, planted, "blocks=49 tiles=16 passes=32"))
    assert "more blocks than cores" in advice["imbalance"]


def test_room_that_is_reserved_but_untouched_is_named(aicsim, planted):
    advice = advice_by_kind(launch(aicsim, planted, "rows=2 tiles=256"))
    assert "The buffers reserve" in advice["larger_tiles"]


def test_tiles_are_not_to_grow_and_shrink_at_once(aicsim, planted):
    advice = advice_by_kind(
        launch(aicsim, planted, "blocks=4 rows=16 tiles=4 extra_tiles=1 buffers=1")
    )
    assert ("larger_tiles" in advice) != ("smaller_tiles" in advice)


def test_idle_cores_are_put_to_work(aicsim, planted):
    slow = launch(aicsim, planted, "blocks=2 tiles=96 passes=32")
    fast = launch(aicsim, planted, "blocks=48 tiles=4 passes=32")
    assert "Only 2 of the 48 vector cores" in check_change(slow, fast, "more_cores")


def test_no_core_is_added_that_would_shorten_no_share(aicsim, planted):
    run = launch(aicsim, planted, "blocks=47 tiles=8 passes=64")
    assert changes(run) == run["explanation"]["changes"]


@pytest.mark.parametrize("buffers", [1, 2])
def test_small_tiles_are_to_grow(aicsim, planted, line_of, buffers):
    slow = launch(aicsim, planted, f"buffers={buffers} rows=2 tiles=256")
    fast = launch(aicsim, planted, f"buffers={buffers} rows=8 tiles=64")
    assert "4 times as large" in check_change(slow, fast, "larger_tiles", line_of("load"))


def matmul(aicsim, keys):
    return aicsim.summary("matmul", *keys.split(), "--timing-only", "--explain")["launches"][0]


@pytest.mark.parametrize(("m", "k"), [(384, 2048), (256, 4096)])
def test_fewer_tiles_than_cores_are_to_shrink(aicsim, m, k):
    shape = f"m={m} n=512 k={k}"
    slow = matmul(aicsim, shape)
    others = (matmul(aicsim, f"{shape} l1={tile}x256") for tile in ("64x256", "32x256", "64x128"))
    fast = min(others, key=lambda run: run["cycles"])
    assert f"only {m // 64} tiles for 24 cores" in check_change(slow, fast, "smaller_tiles")
    assert "imbalance" not in [change["kind"] for change in changes(slow)]


def test_a_mix_kernel_counts_the_cube_cores_tiles(aicsim):
    first = changes(matmul(aicsim, "m=512 n=512 k=512 epilogue=gelu"))[0]
    assert "only 8 tiles for 24 cores" in first["advice"]


def test_a_product_without_unit_flags(aicsim):
    shape = "m=2048 n=2048 k=256 blocks=4 unit_flag="
    check_change(matmul(aicsim, shape + "false"), matmul(aicsim, shape + "true"), "unit_flag")


def test_what_a_call_does_inside_is_not_blamed(aicsim, mix):
    explanation = aicsim.summary(mix, "--explain")["launches"][0]["explanation"]
    assert not any("PipeBarrier" in change["advice"] for change in explanation["changes"])
    assert all(loss["line"] > 0 for loss in explanation["losses"])
    # Each kind of core walks once for the arguments, and a loss is a mean over cores.
    walk = max(loss["cycles"] for loss in explanation["losses"] if loss["kind"] == "table_walk")
    longest = max(part["cycles"] for part in explanation["critical_path"] if part["line"] == 0)
    assert walk < 1.5 * longest


def test_the_gain_from_halving_scalar_work(aicsim, planted):
    slow = launch(aicsim, planted, "scalar_steps=2000")
    true_gain = slow["cycles"] - launch(aicsim, planted, "scalar_steps=1000")["cycles"]
    first = changes(slow)[0]
    assert first["kind"] == "scalar_work"
    assert first["gain_cycles"] == pytest.approx(true_gain, rel=0.25)


def test_a_full_hbm_limits_what_a_buffer_can_gain(aicsim, planted):
    slow = launch(aicsim, planted, "blocks=48 buffers=1")
    fixed = launch(aicsim, planted, "blocks=48")
    true_gain = slow["cycles"] - fixed["cycles"]
    assert changes(slow)[0]["gain_cycles"] == pytest.approx(true_gain, rel=0.25)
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
