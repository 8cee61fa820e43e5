"""`python -m aicsim`, and the wheel's `aicsim` command."""

import os
import signal
import sys

from aicsim.command import PROGRAM


def main() -> None:
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(PROGRAM, [PROGRAM, *sys.argv[1:]])


if __name__ == "__main__":
    main()
