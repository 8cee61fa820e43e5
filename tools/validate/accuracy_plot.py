"""Draws each case's error against its measured time, as SVG."""

import html
import math

from report import Json, error

COLOURS = ["#1f6fb2", "#d9730d", "#2e8b57"]
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 760, 400, 64, 44, 40, 48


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
