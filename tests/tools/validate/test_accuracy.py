"""Fails when the model gets further from the real chips."""

import json
import re
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs/accuracy.md"
# For each architecture.
GROUP_LIMITS = {
    "set aside": {"mean": 0.10},
    "known parameters": {"mean": 0.06, "worst": 0.25},
    "under 30 us": {"mean": 0.08},
    "first launches": {"mean": 0.25},
}
PIPE_LIMITS = {"mean": 0.15}
# Scalar time follows the kernels' code, so an edit there moves the errors a little.
DRIFT = 0.01
# The empty kernel on one core was measured 0.07 us slower than on three, which is noise.
KNOWN_WRONG_PAIRS = [("empty_b4_3", "empty_b4_1")]


def published():
    rows = re.findall(r"^\| (\d+) \| ([^|]+) \| (\d+) \| ([\d.]+)%", PAGE.read_text(), re.MULTILINE)
    return {(int(arch), name): (int(cases), float(mean) / 100) for arch, name, cases, mean in rows}


def simulated(report):
    return {
        (errors["architecture"], errors["name"].removeprefix(f"{errors['architecture']} ")): errors
        for errors in report["groups"] + report["pipes"] + report["families"]
        if errors["architecture"]
    }


def over_limits(errors, limits):
    return [
        f"{errors['architecture']} {errors['name']}: {name} {errors[name]:.1%} > {limit:.0%}"
        for name, limit in limits.items()
        if errors[name] > limit
    ]


def test_the_shipped_measurements_are_met(aicsim):
    aicsim("validate", "--json", "report.json")
    report = json.loads((aicsim.folder / "report.json").read_text())
    assert all(case["source"] for case in report["cases"])

    rows, page = simulated(report), published()
    assert set(rows) == set(page)
    for key, (cases, mean) in page.items():
        assert rows[key]["cases"] == cases, key
        assert rows[key]["mean"] <= mean + DRIFT, key

    wrong = [(pair["faster"], pair["slower"]) for pair in report["pairs"] if not pair["right"]]
    assert wrong == KNOWN_WRONG_PAIRS

    limited = [(errors, PIPE_LIMITS) for errors in report["pipes"]] + [
        (rows[architecture, name], limits)
        for architecture in (2201, 3510)
        for name, limits in GROUP_LIMITS.items()
    ]
    assert [line for errors, limits in limited for line in over_limits(errors, limits)] == []
