"""Runs `aicsim validate` and reads its report."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]

FIRST_LAUNCH = "first_launch_us"


def error(figure: Json) -> float:
    return float(figure["simulated"] / figure["measured"] - 1)


def run_aicsim(program: str, *arguments: str) -> str:
    """Returns the standard output. Where the program fails, exits with its message."""
    try:
        done = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    except OSError as error:
        sys.exit(f"cannot run {program}: {error.strerror}; name the program with --aicsim")
    if done.returncode != 0:
        sys.exit(done.stderr.strip() or f"{program} ended with status {done.returncode}")
    return done.stdout


def validate(program: str, *arguments: str) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "report.json"
        run_aicsim(program, "validate", *arguments, "--json", str(path))
        report: Json = json.loads(path.read_text(encoding="utf-8"))
    return report
