"""Each folder uses only those above it, and the docs link only to what exists."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LAYERS = ["isa", "models", "sim", "kernels", "tools", "tests"]


def sources(folder):
    paths = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp", ".asc")]
    assert paths
    return paths


def includes(folder):
    for path in sources(folder):
        for name in re.findall(r'^#include ["<](.+)[">]', path.read_text(), re.MULTILINE):
            yield str(path.relative_to(ROOT)), name


@pytest.mark.parametrize("folder", LAYERS[:-1])
def test_a_folder_includes_only_those_above_it(folder):
    below = LAYERS[LAYERS.index(folder) + 1 :]
    assert [pair for pair in includes(folder) if pair[1].split("/")[0] in below] == []


def test_isa_knows_no_systemc():
    assert [pair for pair in includes("isa") if pair[1].startswith("systemc")] == []


def test_only_the_table_and_the_prelude_test_the_architecture_number():
    number_test = re.compile(
        r"\bk(2201|3510)\b|[Ii]s_?(2201|3510)|^#\s*(el)?if.*__NPU_ARCH__"
        r"|(__NPU_ARCH__|\barch(itecture)?(\(\))?\)?) *([=!<>]=|[<>]) *\d{4}",
        re.MULTILINE,
    )
    found = {
        str(path.relative_to(ROOT))
        for folder in LAYERS[:-1]
        for path in sources(folder)
        if number_test.search(path.read_text())
    }
    assert found == {"isa/architecture.h", "sim/program/prelude.h"}


def anchors(page):
    text = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.+)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
