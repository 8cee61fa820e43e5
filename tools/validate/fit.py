#!/usr/bin/python3
"""Fits platform keys to measurements, and writes a platform file for each chip among them.

Each key is scaled by one ratio on all those chips. The ratios minimise the squared logarithms of
simulated over measured time, with a weak pull towards the present values. Only cases marked
`fitted` are used, which a case that is set aside cannot be.
"""

import argparse
import glob
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from report import FIRST_LAUNCH, Json, error, run_aicsim, validate

Vector = NDArray[np.float64]

SIDE_WEIGHT = 0.3  # Of a pipe time or a first launch, against a case's first figure.
PRIOR_WEIGHT = 0.05
PROBE = 0.1  # Wide, since cores that queue make the time a rough function of any key.
LONGEST_STEP = 0.7
OUTLIER = 0.1  # Errors beyond this count linearly.


@dataclass
class Fit:
    program: str
    files: list[str]
    keys: list[str]
    cases: list[Json]
    start: dict[str, Vector]  # The keys' values, by platform.

    def values(self, platform: str, logs: Vector) -> dict[str, float]:
        scaled = self.start[platform] * np.exp(logs)
        return {key: allowed(key, value) for key, value in zip(self.keys, scaled, strict=True)}

    def simulate(self, logs: Vector, ids: set[str]) -> list[Json]:
        """The cases, with those in `ids` run again."""
        fresh: dict[str, Json] = {}
        for platform in self.start:
            own = [c["id"] for c in self.cases if c["platform"] == platform and c["id"] in ids]
            if own:
                only = [f"--only={glob.escape(name)}" for name in own]
                sets = [f"--set={k}={v}" for k, v in self.values(platform, logs).items()]
                report = validate(self.program, *self.files, *only, *sets)
                fresh |= {case["id"]: case for case in report["cases"]}
        return [fresh.get(case["id"], case) for case in self.cases]


def allowed(key: str, value: float) -> float:
    """The nearest value that the key can take."""
    if key.endswith("_in_flight"):
        return max(round(value), 1)
    if key.endswith("_share"):
        value = min(value, 1)
    return float(f"{value:.4g}")


def residuals(cases: list[Json]) -> Vector:
    return np.array(
        [
            (1 if index == 0 else SIDE_WEIGHT)
            * np.log(max(figure["simulated"], 1e-9) / figure["measured"])
            for case in cases
            for index, figure in enumerate(case["figures"])
            if index == 0 or figure["scored_pipe"] or figure["name"] == FIRST_LAUNCH
        ]
    )


def loss(cases: list[Json], logs: Vector) -> float:
    size = np.abs(residuals(cases))
    huber = np.where(size < OUTLIER, size**2, OUTLIER * (2 * size - OUTLIER))
    return float(huber.sum() + PRIOR_WEIGHT**2 * logs @ logs)


def error_summary(cases: list[Json]) -> str:
    errors = np.abs([error(case["figures"][0]) for case in cases])
    return (
        f"mean error {errors.mean():.1%}, worst {errors.max():.1%} ({cases[errors.argmax()]['id']})"
    )


def best_step(slopes: Vector, errors: Vector, logs: Vector) -> Vector:
    weights = np.sqrt(OUTLIER / np.maximum(np.abs(errors), OUTLIER))
    step: Vector = np.linalg.lstsq(
        np.vstack([slopes * weights[:, None], PRIOR_WEIGHT * np.eye(len(logs))]),
        -np.concatenate([errors * weights, PRIOR_WEIGHT * logs]),
        rcond=None,
    )[0]
    return step.clip(-LONGEST_STEP, LONGEST_STEP)


def solve(fit: Fit, rounds: int) -> tuple[Vector, Vector]:
    """Gauss-Newton on the logarithms of the ratios. Returns them, and the last slopes."""
    everything = {case["id"] for case in fit.cases}
    # After the first round, a key is probed only on the cases that it moved.
    moved = [everything for _ in fit.keys]
    logs = np.zeros(len(fit.keys))
    slopes = np.zeros((len(residuals(fit.cases)), len(logs)))
    for number in range(1, rounds + 1):
        errors = residuals(fit.cases)
        for index, probe in enumerate(PROBE * np.eye(len(logs))):
            probed = fit.simulate(logs + probe, moved[index])
            slopes[:, index] = (residuals(probed) - errors) / PROBE
            moved[index] = {
                new["id"]
                for new, old in zip(probed, fit.cases, strict=True)
                if np.abs(residuals([new]) - residuals([old])).max() > 1e-3
            }
        step = best_step(slopes, errors, logs)
        for trial in (logs + step, logs + step / 3):
            cases = fit.simulate(trial, everything)
            if loss(cases, trial) < loss(fit.cases, logs):
                logs, fit.cases = trial, cases
                break
        else:
            break
        print(f"round {number}: {error_summary(fit.cases)}", flush=True)
    return logs, slopes


def hold_out(fit: Fit, logs: Vector, slopes: Vector, field: str) -> list[Json]:
    """Each case, run on keys that one more step fits to the cases with another `field`."""
    errors = residuals(fit.cases)
    groups = np.array([case[field] for case in fit.cases for _ in residuals([case])])
    predicted = []
    for group in dict.fromkeys(groups):
        ids = {case["id"] for case in fit.cases if case[field] == group}
        step = best_step(slopes[groups != group], errors[groups != group], logs)
        predicted += [case for case in fit.simulate(logs + step, ids) if case["id"] in ids]
    return predicted


def start_values(program: str, platform: str, keys: list[str]) -> Vector:
    lines = run_aicsim(program, "platforms", platform).splitlines()
    given = dict(line.split("#")[0].split(":", 1) for line in lines if ":" in line.split("#")[0])
    values = []
    for key in keys:
        try:
            values.append(float(given[key]))
        except (KeyError, ValueError):
            sys.exit(f"{key} is not a platform key that holds a number")
        if key.endswith(("_bytes", ".bytes")) or values[-1] <= 0:
            sys.exit(f"{key} cannot be fitted: only rates and times above 0 can be scaled")
    return np.array(values)


def write_platform(folder: Path, platform: str, values: dict[str, float]) -> Path:
    base = str(Path(platform).resolve()) if Path(platform).is_file() else platform
    path = folder / f"{Path(platform).stem}-fitted.yaml"
    lines = [f"extends: {json.dumps(base)}", "source: fitted"]
    lines += [f"{key}: {value}" for key, value in values.items()]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help="measurements; by default the shipped ones")
    parser.add_argument("--keys", required=True, help="platform keys, separated by commas")
    parser.add_argument("--only", action="append", default=[], help="as for aicsim validate")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--hold-out",
        action="append",
        default=[],
        choices=["id", "source", "family"],
        help="also predict each case, source or family from a fit without it",
    )
    parser.add_argument("--out", type=Path, required=True, help="folder for the platform files")
    parser.add_argument("--aicsim", default="aicsim", help="the program to run")
    options = parser.parse_args()
    try:
        options.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"cannot make {options.out}: {error.strerror}")

    only = [f"--only={pattern}" for pattern in options.only]
    cases = [c for c in validate(options.aicsim, *options.files, *only)["cases"] if c["fitted"]]
    if not cases:
        sys.exit("no case to fit: mark some with 'fitted: true'")
    keys = list(dict.fromkeys(key.strip().lower() for key in options.keys.split(",")))
    platforms = sorted({case["platform"] for case in cases})
    start = {platform: start_values(options.aicsim, platform, keys) for platform in platforms}
    fit = Fit(options.aicsim, options.files, keys, cases, start)
    print(f"{len(cases)} cases: {error_summary(cases)}", flush=True)
    logs, slopes = solve(fit, max(options.rounds, 1))
    for key, ratio in zip(keys, np.exp(logs), strict=True):
        print(f"{key} x {ratio:.3f}")
    for platform in platforms:
        print("wrote", write_platform(options.out, platform, fit.values(platform, logs)))
    for field in options.hold_out:
        print(f"each {field} held out: {error_summary(hold_out(fit, logs, slopes, field))}")


if __name__ == "__main__":
    main()
