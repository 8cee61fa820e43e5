"""What earlier releases wrote, and what users wrote for them, opens whole."""

import csv
import json
import os
import re
import shutil
from pathlib import Path

import pytest

RELEASES = sorted(Path(__file__).with_name("stored").iterdir())


@pytest.fixture(
    autouse=True,
    params=[(release, windows) for release in RELEASES for windows in (False, True)],
    ids=lambda param: param[0].name + ("-bom-crlf" if param[1] else ""),
)
def stored(aicsim, request):
    release, windows = request.param
    shutil.copytree(release, aicsim.folder, dirs_exist_ok=True)
    for file in aicsim.folder.rglob("*") if windows else ():
        if file.is_file():
            file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))


def read(file):
    return Path(file).read_text(encoding="utf-8-sig")


def values(text):
    return dict(re.findall(r"^([\w.]+): (\S+)", text, re.MULTILINE))


def assert_opens_whole(aicsim, file, given):
    """Each value arrives under its key or that key's successor, or a warning names the key."""
    done = aicsim("platforms", file, env=os.environ | {"AICSIM_LOG_LEVEL": "info"})
    successors = dict(re.findall(r"platform key (\S+) is now (\S+)", done.stderr))
    retired = re.findall(r"warning: .*platform key (\S+) is retired", done.stderr)
    kept = {successors.get(key, key): value for key, value in given.items() if key not in retired}
    assert kept.items() <= values(done.stdout).items()
    aicsim("run", "add", "--platform", file)


def test_a_printed_platform(aicsim):
    given = values(read("full_platform.yaml"))
    assert len(given) > 300
    assert_opens_whole(aicsim, "full_platform.yaml", given)


def test_a_platform_that_extends_a_shipped_one(aicsim):
    given = {"name": "Tuned", "cube_cores": "12"}
    for section, entries in re.findall(r"^(\w+): \{(.*)\}", read("overrides.yaml"), re.MULTILINE):
        given |= {f"{section}.{k}": v for k, v in values(entries.replace(", ", "\n")).items()}
    assert len(given) == 8
    assert_opens_whole(aicsim, "overrides.yaml", given)


def test_measurements(aicsim):
    aicsim("validate", "measurements.yaml", "--json", "report.json")
    cases = json.loads(read("report.json"))["cases"]
    assert {case["id"]: [f["measured"] for f in case["figures"]] for case in cases} == {
        "wide_rows": [221.4, 209.0],
        "short_rows": [240.2],
    }


def test_a_summary(aicsim):
    aicsim("run", "add", "--summary", "today.json", "--set", "clock_mhz=10")
    stored_us = json.loads(read("summary.json"))["launches"][0]["duration_us"]
    printed = aicsim("diff", "today.json", "summary.json").stdout
    assert f"{stored_us:.3f}" in printed and "B: add on Tuned" in printed


def test_a_sweep_keeps_stored_results_and_repeats_those_of_another_build(aicsim):
    stored_lines = read("sweep-results/points.jsonl").splitlines()
    assert "2 ok" in aicsim("sweep", "sweep.yaml").stdout
    lines = read("sweep-results/points.jsonl").splitlines()
    assert lines[:2] == stored_lines and len(lines) == 4


def test_stored_sweep_results_give_the_stored_table(aicsim):
    stored_rows = list(csv.DictReader(read("sweep-results/results.csv").splitlines()))
    # An id depends on the build, so the stored results take the ids of this one.
    points = [json.loads(line) for line in aicsim("sweep", "sweep.yaml", "--plan").stdout.split()]
    journal = Path("sweep-results/points.jsonl")
    for result in map(json.loads, read(journal).splitlines()):
        (row,) = [r for r in stored_rows if int(r["cycles"]) == result["metrics"]["cycles"]]
        (point,) = [p for p in points if f"tile={row['tile']}" in p["keys"]]
        journal.write_bytes(
            journal.read_bytes().replace(result["id"].encode(), point["id"].encode())
        )
    assert "2 of 2 points are done" in aicsim("sweep", "sweep.yaml").stdout
    rows = csv.DictReader(read("sweep-results/results.csv").splitlines())
    for stored_row, row in zip(stored_rows, rows, strict=True):
        assert stored_row.items() <= row.items()
