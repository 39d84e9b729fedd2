"""The `trapped-knight` command."""

import signal
import sys

from . import _engine


def main() -> None:
    # Python's own handler would only run once the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_engine.main(["trapped-knight", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
