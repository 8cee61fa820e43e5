"""aicsim diff as a regression gate."""

import json
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def diff(aicsim):
    for folder, buffers in (("fast", 2), ("slow", 1)):
        aicsim("run", "add", "n=262144", "tile=2048", f"buffers={buffers}", "--out", folder)
    return lambda *arguments, status=0: aicsim("diff", *arguments, status=status).stdout


def edited(change, name="edited.json"):
    summary = json.loads(Path("fast/summary.json").read_text())
    change(summary)
    Path(name).write_text(json.dumps(summary))
    return name


def test_a_slower_run_fails_unless_the_threshold_allows_it(diff, read_json):
    a, b = (read_json(f"{f}/summary.json")["launches"][0]["duration_us"] for f in ("fast", "slow"))
    percent = 100 * (b / a - 1)
    table = diff("fast", "slow", status=1)
    row = next(line for line in table.splitlines() if line.startswith("  time us"))
    assert row.split()[2:] == [f"{a:.3f}", f"{b:.3f}", f"+{percent:.1f}%"]
    assert "mte2 busy us" in table and "gm_to_ub bytes" in table
    assert "largest difference 0\n" in table
    diff("fast", "slow", "--max-slowdown", percent - 0.5, status=1)
    diff("fast", "slow/summary.json", "--max-slowdown", f"{percent + 0.5}%")
    assert "no regression" in diff("slow", "fast")


def test_changed_results_fail_unless_the_tolerance_allows_it(diff):
    z = np.load("fast/z.npy")
    z[7] += 0.25
    np.save("fast/z.npy", z)
    assert "z[7]" in diff("slow", "fast", status=1)
    diff("slow", "fast", "--atol", "0.3")
    z[7] = np.nan
    np.save("fast/z.npy", z)
    diff("slow", "fast", "--atol", "1e9", status=1)


def test_traffic_checks_and_findings_are_gates(diff):
    more = edited(lambda s: s["launches"][0]["bytes"].update(gm_to_l1=2**20))
    diff("fast", more)
    assert "REGRESSION GM traffic" in diff("fast", more, "--max-traffic", "10", status=1)
    failed = edited(lambda s: s["check"].update(passed=False, max_abs_error=None))
    assert "failed its check" in diff("fast", failed, status=1)
    raced = edited(lambda s: s["findings"].append({"severity": "error"}))
    assert "severity error" in diff("fast", raced, status=1)
    assert "no kernel" in diff("fast", edited(lambda s: s.update(launches=[])), status=1)


def test_one_slower_kernel_is_not_hidden_by_a_faster_one(diff):
    def run(name, **times):
        def change(summary):
            (launch,) = summary["launches"]
            summary["launches"] = [
                launch | {"kernel": k, "duration_us": t} for k, t in times.items()
            ]

        return edited(change, name)

    table = diff(run("a.json", x=10, y=100), run("b.json", y=50, x=12), status=1)
    assert "REGRESSION time of x: +20.0%" in table


def test_a_summary_with_only_the_first_keys_and_a_bom_opens(aicsim):
    launch = {"kernel": "k", "duration_us": 1.0, "instructions": 1, "pipes": {}, "bytes": {}}
    summary = {"format": 1, "platform": "p", "launches": [launch], "check": None, "findings": []}
    Path("old.json").write_text(json.dumps(summary), encoding="utf-8-sig")
    assert "no regression" in aicsim("diff", "old.json", "old.json").stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "parse error"),
        ('{"format": 1}', "platform"),
        ('{"format": 2}', "newer aicsim"),
        ("[" * 100000, "nests more than"),
    ],
    ids=["empty", "partial", "newer", "deep"],
)
def test_what_is_not_a_summary_is_refused(aicsim, text, cause):
    Path("bad.json").write_text(text)
    message = aicsim.refusal("diff", "bad.json", "bad.json")
    assert "bad.json" in message and cause in message
    assert "nowhere" in aicsim.refusal("diff", "nowhere", "bad.json")
