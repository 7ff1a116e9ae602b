#!/usr/bin/env python3
"""Build the stand-alone folder, dist/Frontier, and check that its compiled solvers and its workers run."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def check(program: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"FRONTIER_HOME": scratch, "FRONTIER_CACHE": scratch}
        command = [str(program), "solve", "sokoban", "--level", "1-2", "--algorithm", "astar", "--jobs", "2", "--json"]
        lines = subprocess.check_output(command, cwd=scratch, env=environment).splitlines()
    results = [(run["status"], run["engine"]) for run in map(json.loads, lines)]
    if results != [("solved", "compiled")] * 2:
        sys.exit(f"The built program answered {results}.")


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    from game.bootstrap import ensure_dependencies

    ensure_dependencies(__file__, ["requirements.txt", ".ci/requirements.txt"])
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", ".ci/frontier.spec"], cwd=ROOT, check=True)
    check(ROOT / "dist" / "Frontier" / "frontier")
    print(f"Built and checked {ROOT / 'dist' / 'Frontier'}")
