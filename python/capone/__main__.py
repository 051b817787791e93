"""The `capone` command, also as `python -m capone`."""

import signal
import sys
import sysconfig
from pathlib import Path

from capone import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's own handler would wait for the command to end. One that plays sets a handler itself.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The scripts of `batch --slurm` start this file again.
    program = Path(sys.argv[0])
    if program.suffix == ".py":
        program = Path(sysconfig.get_path("scripts"), "capone")
    return _native.command_line(program.absolute(), ["capone", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
