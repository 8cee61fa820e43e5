"""The committed times of a test file, which lie beside it."""

import fcntl
import json
import math
import os
from pathlib import Path

from aicsim import InputError, _native


def read(file: Path) -> dict[str, float]:
    """Microseconds by name."""
    try:
        times = json.loads(file.read_bytes())  # From bytes, it also takes a BOM.
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the baselines in {file}: {error}") from None
    if not isinstance(times, dict):
        raise InputError(f"{file} must hold an object of names and microseconds")
    for name, time in times.items():
        if type(time) not in (int, float) or not 0 < time < math.inf:
            raise InputError(f"{file}: '{name}' is {time!r}, and not a time in microseconds")
    return times


def update(file: Path, times: dict[str, float]) -> None:
    """Keeps the other entries, also those that parallel tests write meanwhile."""
    # The lock is on the folder, since the file is replaced.
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        stored = read(file)
        if stored | times != stored:
            text = json.dumps(stored | times, indent=2, sort_keys=True)
            _native.write_file(os.fsencode(file), text + "\n")
    finally:
        os.close(folder)
