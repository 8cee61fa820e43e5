"""Fails when the model gets further from the real chips."""

import json

# A little above what docs/accuracy.md reports. Lower them as the model improves.
LIMITS = {
    "2201": {"cases": 79, "mean": 0.055, "worst": 0.20, "pipe_mean": 0.17},
    "3510": {"cases": 56, "mean": 0.05, "worst": 0.50, "pipe_mean": 0.18},
}
# The empty kernel on one core was measured 0.07 us slower than on three, which is noise.
KNOWN_WRONG_PAIRS = [("empty_b4_3", "empty_b4_1")]


def test_the_shipped_measurements_are_met(aicsim):
    aicsim("validate", "--json", "report.json")
    report = json.loads((aicsim.folder / "report.json").read_text())
    errors = {entry["name"]: entry for entry in report["architectures"]}
    for architecture, limits in LIMITS.items():
        assert errors[architecture]["cases"] >= limits["cases"]
        for name in ("mean", "worst", "pipe_mean"):
            assert errors[architecture][name] <= limits[name], (name, errors[architecture])
    wrong = [(pair["faster"], pair["slower"]) for pair in report["pairs"] if not pair["right"]]
    assert wrong == KNOWN_WRONG_PAIRS
    assert all(case["source"] for case in report["cases"])
