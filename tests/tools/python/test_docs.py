"""The examples of the Python pages run, and the asctile page names the whole language."""

import re
import runpy
from pathlib import Path

import pytest
from aicsim import asctile

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("page", ["python.md", "asctile.md", "operators.md"])
def test_examples(page, tmp_path, monkeypatch):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)
    assert len(examples) > 1
    (tmp_path / "examples.py").write_text("\n".join(examples))
    monkeypatch.chdir(ROOT)
    runpy.run_path(str(tmp_path / "examples.py"))


def test_every_function_is_listed():
    words = set(re.findall(r"\w+", (ROOT / "docs" / "asctile.md").read_text()))
    functions = [name for name in asctile.__all__ if hasattr(getattr(asctile, name), "__code__")]
    assert set(functions) - words == set()
