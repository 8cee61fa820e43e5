#!/usr/bin/python3
"""Rewrites the results in docs/accuracy.md, and its scatter plot, from a run of aicsim validate."""

import argparse
import html
import math
from pathlib import Path

from report import Json, error, validate

MARK = "<!-- tools/validate/accuracy_page.py writes everything below. -->"
COLOURS = ["#1f6fb2", "#d9730d", "#2e8b57"]
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 760, 400, 64, 44, 40, 48


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(c.replace("|", "\\|") for c in r) + " |\n" for r in lines)


def error_table(title: str, groups: list[Json]) -> str:
    return table(
        [title, "Cases", "Mean error", "Worst", "Pipe times", "Their mean error"],
        [
            [
                group["name"],
                str(group["cases"]),
                f"{group['mean']:.1%}",
                f"{group['worst']:.1%} (`{group['worst_case']}`)",
                str(group["pipes"]),
                f"{group['pipe_mean']:.1%}" if group["pipes"] else "",
            ]
            for group in groups
        ],
    )


def pipe_table(cases: list[Json]) -> str:
    errors: dict[str, list[float]] = {}
    for case in cases:
        for figure in case["figures"]:
            if case["scored"] and figure["scored_pipe"]:
                errors.setdefault(figure["name"], []).append(abs(error(figure)))
    rows = [[f"`{n}`", str(len(e)), f"{sum(e) / len(e):.1%}"] for n, e in sorted(errors.items())]
    return table(["Pipe", "Times", "Mean error"], rows)


def case_table(cases: list[Json]) -> str:
    sources = list(dict.fromkeys(case["source"] for case in cases))
    rows = [
        [
            f"`{case['id']}`" + ("" if case["scored"] else " (unscored)"),
            case["platform"].removeprefix("Ascend"),
            f"{case['figures'][0]['measured']:.2f}",
            f"{case['figures'][0]['simulated']:.2f}",
            f"{error(case['figures'][0]):+.1%}",
            "yes" if case["fitted"] else "no",
            str(sources.index(case["source"]) + 1),
            case["note"],
        ]
        for case in cases
    ]
    header = ["Case", "Chip", "Measured µs", "Simulated µs", "Error", "Fitted", "Source", "Note"]
    listed = "".join(f"{number}. `{source}`\n" for number, source in enumerate(sources, 1))
    return f"{table(header, rows)}\nSources, as `owner/repository:path@commit`:\n\n{listed}"


def left_out_table(cases: list[Json]) -> str:
    by_reason: dict[str, list[str]] = {}
    for case in cases:
        by_reason.setdefault(case["reason"], []).append(f"`{case['id']}`")
    return table(["Why", "Cases"], [[why, " ".join(ids)] for why, ids in by_reason.items()])


def unscored_table(cases: list[Json]) -> str:
    errors: dict[str, list[float]] = {}
    for case in cases:
        if not case["scored"]:
            family = f"{case['architecture']} {case['family']}"
            errors.setdefault(family, []).append(abs(error(case["figures"][0])))
    rows = [
        [name, str(len(e)), f"{sum(e) / len(e):.1%}", f"{max(e):.1%}"]
        for name, e in sorted(errors.items())
    ]
    return table(["Unscored cases of", "Cases", "Mean error", "Worst"], rows)


def results(report: Json) -> str:
    pairs = report["pairs"]
    wrong = [f"`{p['faster']}` should beat `{p['slower']}`" for p in pairs if not p["right"]]
    unfitted = [abs(error(case["figures"][0])) for case in report["cases"] if not case["fitted"]]
    return f"""
## Results

{error_table("Architecture", report["architectures"])}
{unscored_table(report["cases"])}
The {len(unfitted)} cases that were not fitted have a mean error of \
{sum(unfitted) / max(len(unfitted), 1):.1%}.
Of the {len(pairs)} pairs that solve one problem on one chip and differ by over 10%, \
{len(pairs) - len(wrong)} are ranked right.{" Wrong: " + "; ".join(wrong) + "." if wrong else ""}

![Error against measured time](accuracy.svg)

{error_table("Family", report["families"])}
{pipe_table(report["cases"])}
### Every case

{case_table(report["cases"])}
### Left out

{left_out_table(report["left_out"])}"""


def scatter(cases: list[Json]) -> str:
    decades = [math.log10(case["figures"][0]["measured"]) for case in cases]
    errors = [error(case["figures"][0]) for case in cases]
    low, high = math.floor(min(decades)), math.floor(max(decades)) + 1
    tenths = math.floor(10 * max(abs(ratio) for ratio in errors)) + 1

    def x(decade: float) -> str:
        return f"{LEFT + (decade - low) / (high - low) * (WIDTH - LEFT - RIGHT):.1f}"

    def y(ratio: float) -> str:
        return f"{TOP + (1 - 10 * ratio / tenths) / 2 * (HEIGHT - TOP - BOTTOM):.1f}"

    def text(at_x: object, at_y: object, words: str, anchor: str = "middle") -> str:
        return f'<text x="{at_x}" y="{at_y}" dy="4" text-anchor="{anchor}">{words}</text>'

    def dot(at_x: object, at_y: object, colour: str, filled: bool, title: str = "") -> str:
        style = f'stroke="{colour}" fill="{colour if filled else "none"}" fill-opacity=".6"'
        tip = f"<title>{html.escape(title)}</title>"
        return f'<circle cx="{at_x}" cy="{at_y}" r="4" {style}>{tip}</circle>'

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}"'
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(WIDTH // 2, HEIGHT - 14, "measured time, µs"),
        text(8, TOP // 2, "simulated against measured", "start"),
    ]
    for tenth in range(-tenths, tenths + 1):
        colour = "#ddd" if tenth else "#666"
        parts.append(f'<path d="M{x(low)} {y(tenth / 10)}H{x(high)}" stroke="{colour}"/>')
        parts.append(text(LEFT - 8, y(tenth / 10), f"{tenth / 10:+.0%}", "end"))
    for decade in range(low, high + 1):
        parts.append(f'<path d="M{x(decade)} {TOP}V{HEIGHT - BOTTOM}" stroke="#ddd"/>')
        parts.append(text(x(decade), HEIGHT - BOTTOM + 14, f"{10**decade:,}"))
    colours = dict(zip(sorted({case["architecture"] for case in cases}), COLOURS, strict=False))
    legend = [(str(name), colour, True) for name, colour in colours.items()]
    for index, (name, colour, filled) in enumerate([*legend, ("not fitted", "#666", False)]):
        parts.append(dot(WIDTH // 2 + 80 * index, TOP // 2, colour, filled))
        parts.append(text(WIDTH // 2 + 80 * index + 10, TOP // 2, name, "start"))
    for case, at, ratio in zip(cases, decades, errors, strict=True):
        colour = colours[case["architecture"]]
        parts.append(dot(x(at), y(ratio), colour, case["fitted"], case["id"]))
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    root = Path(__file__).resolve().parents[2]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aicsim", default=str(root / "build/bin/aicsim"))
    report = validate(parser.parse_args().aicsim)
    page = root / "docs/accuracy.md"
    prose = page.read_text(encoding="utf-8").split(MARK)[0]
    page.write_text(f"{prose}{MARK}\n{results(report)}", encoding="utf-8")
    page.with_suffix(".svg").write_text(scatter(report["cases"]), encoding="utf-8")


if __name__ == "__main__":
    main()
