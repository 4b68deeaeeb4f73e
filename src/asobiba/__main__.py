"""The `asobiba` command, and `python -m asobiba` for when that is not on the path."""

import signal
import sys

from asobiba.core.garbage import collect_seldom


def main() -> None:
    """Run the command line. Ctrl-C ends it quietly, even while it is still being imported."""
    collect_seldom()
    try:
        from asobiba import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


if __name__ == "__main__":
    main()
