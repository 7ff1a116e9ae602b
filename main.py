#!/usr/bin/env python3
"""Start Frontier. The first start installs what it needs into `.venv`, beside this file."""

import sys

if __name__ == "__main__":  # Worker processes import this file again.
    if sys.version_info < (3, 7):  # noqa: UP036 (too old even to read the code that explains it better)
        sys.exit("Frontier needs Python 3.11 or later: https://www.python.org/downloads/")

    from game.bootstrap import ensure_dependencies, readable_failures

    with readable_failures():
        ensure_dependencies(__file__, ["requirements.txt"])

        from game.cli.main import run

        run()
