#!/usr/bin/python3
"""Rewrites the results in docs/accuracy.md, its plot and its table of cases."""

import argparse
import csv
from collections import Counter
from pathlib import Path

from accuracy_plot import scatter
from report import FIRST_LAUNCH, Json, error, validate

BEGIN = "<!-- tools/validate/accuracy_page.py writes from here... -->"
END = "<!-- ...to here. -->"
COLUMNS = [
    *("case", "family", "platform", "condition", "use", "parameters", "figure"),
    *("measured_us", "simulated_us", "error", "first_launch_error", "source", "note"),
]


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(c.replace("|", "\\|") for c in r) + " |\n" for r in lines)


def error_table(title: str, counted: str, groups: list[Json]) -> str:
    rows = [
        [
            str(group["architecture"]),
            group["name"].removeprefix(f"{group['architecture']} "),
            str(group["cases"]),
            f"{group['mean']:.1%}",
            f"{group['worst']:.1%} (`{group['worst_case']}`)",
        ]
        for group in groups
        if group["architecture"]
    ]
    return table(["Architecture", title, counted, "Mean error", "Worst"], rows)


def headline(report: Json) -> str:
    """Empty where no case is set aside."""
    return "".join(
        f"**On kernels that were set aside, the mean error is {group['mean']:.1%}**, over "
        f"{group['cases']} cases.\nThe worst is {group['worst']:.1%} (`{group['worst_case']}`).\n\n"
        for group in report["groups"]
        if not group["architecture"]
    )


def ranking(pairs: list[Json]) -> str:
    wrong = [f"`{p['faster']}` should beat `{p['slower']}`" for p in pairs if not p["right"]]
    return (
        f"Of the {len(pairs)} pairs that solve one problem on one chip and differ by over 10%, "
        f"{len(pairs) - len(wrong)} are ranked right."
    ) + (f"\nWrong: {'; '.join(wrong)}." if wrong else "")


def results(report: Json) -> str:
    reasons = Counter(case["reason"] for case in report["left_out"])
    return f"""
{headline(report)}{error_table("Group", "Cases", report["groups"])}
{ranking(report["pairs"])}

![Error against measured time](accuracy.svg)

[accuracy-cases.csv](accuracy-cases.csv) has every case, with its source and whether it was fitted.

### By pipe

{error_table("Pipe", "Times", report["pipes"])}
### By family

{error_table("Family", "Cases", report["families"])}
### Left out

{table(["Why", "Cases"], [[why, str(count)] for why, count in reasons.most_common()])}
"""


def case_row(case: Json) -> dict[str, str]:
    figure = case["figures"][0]
    first_launch = [f"{error(f):+.1%}" for f in case["figures"] if f["name"] == FIRST_LAUNCH]
    return {name: case[name] for name in ("family", "platform", "condition", "source", "note")} | {
        "case": case["id"],
        "use": "set aside" if case["set_aside"] else "fitted" if case["fitted"] else "seen",
        "parameters": "known" if case["scored"] else "assumed",
        "figure": figure["name"],
        "measured_us": f"{figure['measured']:.2f}",
        "simulated_us": f"{figure['simulated']:.2f}",
        "error": f"{error(figure):+.1%}",
        "first_launch_error": "".join(first_launch),
    }


def write_cases(path: Path, report: Json) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(case_row(case) for case in report["cases"])
        writer.writerows(
            {"case": case["id"], "use": "left out", "note": case["reason"]}
            for case in report["left_out"]
        )


def main() -> None:
    root = Path(__file__).resolve().parents[2]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aicsim", default=str(root / "build/bin/aicsim"))
    report = validate(parser.parse_args().aicsim)
    page = root / "docs/accuracy.md"
    before, rest = page.read_text(encoding="utf-8").split(BEGIN)
    page.write_text(
        f"{before}{BEGIN}\n{results(report)}{END}{rest.split(END)[1]}", encoding="utf-8"
    )
    page.with_suffix(".svg").write_text(scatter(report["cases"]), encoding="utf-8")
    write_cases(page.with_name("accuracy-cases.csv"), report)


if __name__ == "__main__":
    main()
