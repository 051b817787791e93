"""The `capone` command, also as `python -m capone`."""

import signal
import sys
from pathlib import Path

from capone import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's own handler would wait for the command to end. One that plays sets a handler itself.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command_line(_program(), ["capone", *sys.argv[1:]])


def _program() -> list[str]:
    """The words with which the scripts of `batch --slurm` start this command again."""
    script = Path(sys.argv[0])
    if script.name == "capone" and script.is_file():
        return [str(script.absolute())]
    # The package may have been found through the working directory or the home folder, and a job
    # need not have the same.
    folder = str(Path(__file__).absolute().parents[1])
    code = "import sys; sys.path.insert(0, sys.argv.pop(1)); from capone.__main__ import main; "
    return [sys.executable, "-c", code + "sys.exit(main())", folder]


if __name__ == "__main__":
    sys.exit(main())
