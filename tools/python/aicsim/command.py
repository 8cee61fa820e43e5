"""The command-line program that belongs to this package."""

import os
import subprocess

from aicsim import _native
from aicsim.errors import InputError

PROGRAM = os.path.join(_native.prefix, "bin", "aicsim")


def call(*arguments: str, error: type[InputError] = InputError, cwd: str | None = None) -> str:
    """Returns what it prints. Raises `error` with its message if it fails."""
    done = subprocess.run(
        [PROGRAM, *arguments], capture_output=True, text=True, errors="replace", cwd=cwd
    )
    if done.returncode != 0:
        raise error(done.stderr.strip() or f"aicsim ended with status {done.returncode}")
    return done.stdout
