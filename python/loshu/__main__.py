"""The `loshu` command."""

import signal
import sys

from loshu import _native


def main() -> None:
    """Runs the command that the arguments give, and exits with its status."""
    # The command handles Ctrl-C itself, and Python's handler would add a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["loshu", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
