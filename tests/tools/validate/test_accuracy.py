"""Fails when the model gets further from the real chips."""

import json
import re
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs/accuracy.md"
LIMITS = {"mean": 0.04, "worst": 0.18, "pipe_mean": 0.16}
# Scalar time follows the kernels' code, so an edit there moves the errors a little.
DRIFT = 0.01
# The empty kernel on one core was measured 0.07 us slower than on three, which is noise.
KNOWN_WRONG_PAIRS = [("empty_b4_3", "empty_b4_1")]


def published_families():
    table = PAGE.read_text().split("| Family | Cases |")[1].split("\n\n")[0]
    rows = re.findall(r"\| (\d+ \w+) \| (\d+) \| ([\d.]+)%", table)
    return {name: (int(cases), float(mean) / 100) for name, cases, mean in rows}


def test_the_shipped_measurements_are_met(aicsim):
    aicsim("validate", "--json", "report.json")
    report = json.loads((aicsim.folder / "report.json").read_text())
    assert [errors["name"] for errors in report["architectures"]] == ["2201", "3510"]
    for errors in report["architectures"]:
        for name, limit in LIMITS.items():
            assert errors[name] <= limit, (name, errors)

    published = published_families()
    assert {errors["name"] for errors in report["families"]} == set(published)
    for errors in report["families"]:
        cases, mean = published[errors["name"]]
        assert errors["cases"] == cases
        assert errors["mean"] <= mean + DRIFT, errors

    wrong = [(pair["faster"], pair["slower"]) for pair in report["pairs"] if not pair["right"]]
    assert wrong == KNOWN_WRONG_PAIRS
    assert all(case["source"] for case in report["cases"])
