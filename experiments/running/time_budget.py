"""The time that `hours` gives, counted across the sittings of one command."""

import hashlib
import json
import math

from experiments.running.clock import now
from experiments.running.effort import Effort
from experiments.running.run import Run
from experiments.running.store import Store


def report_seconds(run: Run) -> float:
    """On a slow machine. A usual one takes a third of it."""
    return 8 + len(run.spec.cases) / 2 + len(run.cells) / 300


class TimeBudget:
    """The same command gets what it had left, and nothing once it has finished. Another starts afresh."""

    def __init__(self, store: Store, run: Run, effort: Effort) -> None:
        self._store, self._run = store, run
        self._seconds = (effort.hours or 0) * 3600
        self._for_report = min(self._seconds / 2, report_seconds(run)) if effort.hours else 0
        asked = [
            effort.hours,
            effort.games,
            effort.precision,
            vars(run.spec),
            [cell.key for cell in run.cells],
        ]
        self._asked = hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:16]
        noted = store.note("clock") or {}
        self._started = now() - (noted["seconds"] if noted.get("asked") == self._asked else 0)

    def deadline(self, share: float = 1) -> float:
        """When this share of `hours` is up, less a little for the report."""
        if not self._seconds:
            return math.inf
        return self._started + share * (self._seconds - self._for_report)

    def save(self) -> None:
        if self._seconds:
            spent = self._seconds if self._run.finished else now() - self._started
            self._store.set_note("clock", {"asked": self._asked, "seconds": spent})
