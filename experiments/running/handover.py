"""When a run's description replaces the one that its folder held."""

from experiments.running.run import Run
from experiments.running.store import Store


class Handover:
    """A finished run stays the folder's run until a later command has games of its own to show."""

    def __init__(self, store: Store, run: Run, earlier: Run | None) -> None:
        self._store, self._run = store, run
        self.earlier, self.earlier_cells = earlier, earlier.cells if earlier else []
        self._waiting = bool(earlier and earlier.finished)

    def save(self) -> None:
        if self._run.finished or not self._waiting:
            self._store.save_run(self._run)

    def take_over(self) -> None:
        if self._waiting:
            self._waiting = False
            self.save()

    def give_back(self) -> None:
        """After a command that cannot be finished as it stands. The games that it played stay stored."""
        if self.earlier and self.earlier.finished and not self._run.finished:
            self._store.save_run(self.earlier)
