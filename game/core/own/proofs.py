"""Which heuristics a check has proved admissible, and where. A proof belongs to the code, not to the file's name."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from game.core.files import write_atomically
from game.core.guest import Guest
from game.core.paths import home_dir
from game.core.request import OwnCode

PROOF_VERSION = 1


class Proofs:
    """Those of `code`, which `guest` runs. A `scope` names the positions and the costs that a proof covers."""

    def __init__(self, code: OwnCode, guest: Guest) -> None:
        self._code = code
        self._neighbours: str = guest.call("neighbours")

    def cover(self, scope: str) -> bool:
        return self._path(scope).is_file()

    def note(self, scope: str, *, holds: bool) -> None:
        with suppress(OSError):  # A proof that cannot be stored only leaves the heuristic unchecked.
            if holds:
                entry = {"version": PROOF_VERSION, "file": self._code.path, "scope": scope}
                write_atomically(self._path(scope), json.dumps(entry), durable=False)
            else:
                self._path(scope).unlink(missing_ok=True)

    def _path(self, scope: str) -> Path:
        subject = json.dumps([self._code.source, self._neighbours, scope])
        return home_dir() / "proofs" / f"{hashlib.sha256(subject.encode()).hexdigest()[:32]}.json"
