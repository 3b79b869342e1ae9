"""The `inroad` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command with this process's arguments, and return its exit code."""
    # Python's own handler would wait until the command had returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(["inroad", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
