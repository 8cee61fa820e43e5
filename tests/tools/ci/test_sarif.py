"""Findings as SARIF, from `aicsim run` and from a program that runs alone."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

URI = "a%20b%23%25%C3%A9%3C%26/fill.asc"


@pytest.fixture
def sarif(aicsim, project):
    source, program = project

    def run(*arguments, status, cwd=source.parents[1]):
        file = aicsim.folder / "new" / "out.sarif"
        aicsim("run", program, "--sarif", file, *arguments, status=status, cwd=cwd)
        (only,) = json.loads(file.read_text())["runs"]
        return only

    return run


def place(location):
    physical = location["physicalLocation"]
    return physical["artifactLocation"]["uri"], physical["region"]["startLine"]


def test_a_race_lies_at_the_projects_own_lines(sarif, line_of):
    run = sarif("--", "-1", status=3)
    (race,) = run["results"]
    assert (race["ruleId"], race["level"], race["suppressions"]) == ("race", "error", [])
    assert "read after write" in race["message"]["text"] and "Hint: " in race["message"]["text"]
    assert [place(each) for each in race["locations"]] == [(URI, line_of("CALL"))]
    (read,) = race["relatedLocations"]
    assert place(read) == (URI, line_of("READ"))
    assert read["physicalLocation"]["region"]["startColumn"] == len("    /* é */ D")
    inner, outer = (place(frame["location"]) for frame in race["stacks"][0]["frames"])
    assert re.fullmatch(r"file:///.*/fill\.h", inner[0]) and inner[1] == line_of("WRITE")
    assert outer == (URI, line_of("CALL"))
    assert run["invocations"] == [{"executionSuccessful": True}]


def test_each_documented_kind_has_a_rule_and_a_clean_run_no_result(sarif):
    run = sarif("--", "1", status=0)
    assert run["results"] == []
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    page = (Path(__file__).parents[3] / "docs/hazards.md").read_text()
    table = page.split("## What is found")[1].split("\n## ")[0]
    kinds = re.findall(r"^\| `(\w+)` \|", table, re.M)
    assert len(kinds) > 10
    for kind in kinds:
        assert all(rules[kind][k]["text"] for k in ("shortDescription", "fullDescription", "help"))


def test_a_waiver_is_a_suppression(sarif):
    (race,) = sarif("--waive", "race:fill.h", "--", "-1", status=0)["results"]
    assert race["suppressions"] == [{"kind": "external", "justification": "race:fill.h"}]


def test_it_is_written_after_a_hang_and_after_a_crash(sarif, line_of):
    (hang,) = sarif("--", "0", status=3)["results"]
    assert (hang["ruleId"], place(hang["locations"][0])) == ("deadlock", (URI, line_of("HANG")))
    crashed = sarif("--", "-1", "abort", status=3)
    assert [result["ruleId"] for result in crashed["results"]] == ["race"]
    assert crashed["invocations"][0]["executionSuccessful"] is False


def test_a_program_that_runs_alone_writes_the_same(sarif, project):
    source, program = project
    environment = os.environ | {"AICSIM_SARIF": "alone.sarif"}
    done = subprocess.run([program, "-1"], cwd=source.parents[1], env=environment, timeout=60)
    assert done.returncode == 3
    alone = json.loads((source.parents[1] / "alone.sarif").read_text())
    assert (alone["version"], alone["runs"]) == ("2.1.0", [sarif("--", "-1", status=3)])


def test_a_compile_error_replaces_an_earlier_clean_file_but_no_source(aicsim):
    aicsim("run", "add", "--sarif", "out.sarif")
    Path("broken.asc").write_text("not C++")
    aicsim("run", "broken.asc", "--sarif", "out.sarif", status=2)
    (run,) = json.loads(Path("out.sarif").read_text())["runs"]
    assert run["invocations"][0]["executionSuccessful"] is False
    for option in ("--sarif", "--junit"):
        assert "looks like a source" in aicsim.refusal("run", option, "broken.asc", "main.cpp")
    assert Path("broken.asc").read_text() == "not C++"


def test_an_unwritable_file_is_refused_before_the_run(aicsim):
    Path("file").touch()
    assert "cannot write file/out.sarif" in aicsim.refusal(
        "run", "add", "--sarif", "file/out.sarif"
    )


def result_of(folder, text, line, message="m"):
    from aicsim import _native

    folder.mkdir()
    (folder / "k.asc").write_text(text)
    frame = {"file": f"{folder}/k.asc", "function": "k", "line": line, "column": 1}
    finding = {"severity": "warning", "kind": "flag", "message": message, "hint": ""}
    finding |= {"kernel": "k", "core": "", "locations": [frame | {"label": "", "depth": 0}][:line]}
    summary = json.dumps({"findings": [finding], "waived": [], "cut_short_by": None})
    (result,) = json.loads(_native.sarif([summary, summary], bytes(folder)))["runs"][0]["results"]
    return result


def test_a_fingerprint_follows_the_text_of_its_line(tmp_path):
    first, moved, other = (
        result_of(tmp_path / name, text, line)["partialFingerprints"]
        for name, text, line in (("a", "f();", 1), ("b", "\r\n  f();\r\n", 2), ("c", "g();", 1))
    )
    assert first == moved != other


def test_text_is_no_placeholder_or_link_and_every_result_has_a_location(tmp_path):
    result = result_of(tmp_path / "a", "", 0, message='{0} "[x](1)"')
    assert result["message"]["text"] == '{{0}} "[x] (1)"'
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "."
