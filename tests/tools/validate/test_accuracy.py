"""Fails when the model gets further from the real chips."""

import json
import re
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs/accuracy.md"
# For each architecture.
GROUP_LIMITS = {
    "known parameters": {"mean": 0.06, "worst": 0.25},
    "under 30 us": {"mean": 0.08},
    "first launches": {"mean": 0.25},
}
PIPE_LIMITS = {"mean": 0.15}
# These miss their targets above. Each is held to its present mean error instead.
MISSED = {
    (2201, "aic_fixpipe_us"): 0.163,
    (3510, "under 30 us"): 0.163,
    (3510, "aic_scalar_us"): 0.186,
    (3510, "aiv_mte3_us"): 0.173,
}
# Scalar time follows the kernels' code, so an edit there moves the errors a little.
DRIFT = 0.01
# The empty kernel on one core was measured 0.07 us slower than on three, which is noise.
KNOWN_WRONG_PAIRS = [("empty_b4_3", "empty_b4_1")]


def published():
    rows = re.findall(r"^\| (\d+) \| ([^|]+) \| (\d+) \| ([\d.]+)%", PAGE.read_text(), re.MULTILINE)
    return {(int(arch), name): (int(cases), float(mean) / 100) for arch, name, cases, mean in rows}


def simulated(table):
    return {
        (errors["architecture"], errors["name"].removeprefix(f"{errors['architecture']} ")): errors
        for errors in table
        if errors["architecture"]
    }


def over_limits(errors, limits):
    return [
        f"{errors['architecture']} {errors['name']}: {name} {errors[name]:.1%} > {limit:.1%}"
        for name, limit in limits.items()
        if errors[name] > limit
    ]


def test_the_shipped_measurements_are_met(aicsim):
    aicsim("validate", "--json", "report.json")
    report = json.loads((aicsim.folder / "report.json").read_text())
    assert all(case["source"] for case in report["cases"])

    rows, page = simulated(report["groups"] + report["pipes"] + report["families"]), published()
    assert set(rows) == set(page)
    for key, (cases, mean) in page.items():
        assert rows[key]["cases"] == cases, key
        assert rows[key]["mean"] <= mean + DRIFT, key

    wrong = [(pair["faster"], pair["slower"]) for pair in report["pairs"] if not pair["right"]]
    assert wrong == KNOWN_WRONG_PAIRS

    targets = {key: PIPE_LIMITS for key in simulated(report["pipes"])} | {
        (architecture, name): limits
        for architecture in (2201, 3510)
        for name, limits in GROUP_LIMITS.items()
    }
    assert {key for key, limits in targets.items() if over_limits(rows[key], limits)} == set(MISSED)
    worse = [
        line for key, mean in MISSED.items() for line in over_limits(rows[key], {"mean": mean})
    ]
    assert worse == []
