"""The `astragal` command, which is also `python -m astragal`."""

import os
import signal
import sys

from astragal import _native


def main() -> None:
    """Runs the command with the process's arguments, and exits."""
    # Python's own handler would only take note of a Ctrl-C, until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if os.path.basename(sys.argv[0]) == "__main__.py":
        program, arguments = sys.executable, ["-m", "astragal"]
    else:
        program, arguments = os.path.abspath(sys.argv[0]), []
    sys.exit(_native.run_command(program, arguments, sys.argv[1:]))


if __name__ == "__main__":
    main()
