"""A command's hold on its folder and workers: it announces, plays and records the command's cells."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from experiments.language import _, plural
from experiments.running.clock import Clock
from experiments.running.effort import MAX_GAMES, Effort, looks
from experiments.running.identity import cells_dropped, check_resumes
from experiments.running.pacing import Pacer, scaled
from experiments.running.progress import Progress
from experiments.running.record import Record
from experiments.running.run import Cell, Run
from experiments.running.runner import Runner
from experiments.running.store import StorageError, writing
from experiments.running.workers import Threads, Workers
from experiments.scenario import Scenario
from experiments.stats.intervals import CONFIDENCE, critical
from experiments.stats.result import Result
from experiments.wording import duration
from sim.problems import InputError

_LONG_SECONDS = 60  # from which a run keeps the machine awake


class Session:
    def __init__(
        self, run: Run, runner: Runner, effort: Effort, progress: Progress, stack: ExitStack, record: Record
    ) -> None:
        self.run, self.runner, self.effort, self.progress = run, runner, effort, progress
        self._store, self._stack, self._record = runner.store, stack, record
        self._clock = Clock(runner.store, run, effort)
        self._earlier_cells = record.earlier.cells if record.earlier else []
        self._pacer = Pacer(run, runner, progress, self._earlier_cells)
        self.seconds_for = self._pacer.seconds_for
        self._awake = False
        runner.before_commit = self._before_commit

    def _before_commit(self) -> None:
        self._clock.save()
        if self.runner.games_played:
            self._record.take_over()

    def deadline(self, share: float = 1) -> float:
        """When this share of --hours is up, less a little for the report."""
        return self._clock.deadline(share)

    def play(self, cells: Sequence[Cell], usual_games: int, time_share: float = 1) -> int:
        """Plays the cells as the Effort says, and gives the games per cell that this came to."""
        effort = self.effort
        open_ended = effort.hours or effort.precision
        ceiling = effort.games or (MAX_GAMES if open_ended else usual_games)
        self._enlist(cells, ceiling)
        self._announce(cells, ceiling, time_share)
        deadline = self.deadline(time_share)
        if effort.precision:
            games = self._pacer.to_precision(cells, effort.precision, ceiling, deadline)
        elif effort.hours:
            games = self._pacer.until(cells, ceiling, deadline)
        else:
            games = self._pacer.to_count(cells, ceiling)
        if effort.hours:
            self.progress.inform(_("--games {games} gives these results again.", games=str(games)))
        self._pacer.note_level(games)
        self._record.save()
        return games

    def play_exactly(self, cells: Sequence[Cell], games: int, deadline: float = math.inf) -> None:
        """For a later stage. A cell that the deadline leaves short is dropped from the run."""
        self._enlist(cells, games)
        if not self._awake:
            self.keep_awake_for(min(self.seconds_for(cells, games), deadline - time.monotonic()))
        self._pacer.to_count(cells, games, deadline)
        self.run.cells = [cell for cell in self.run.cells if cell.games]
        self._record.save()

    def try_out(self, wanted: Sequence[tuple[Scenario, int]]) -> list[Result]:
        """Results that are stored, so that a search resumes, but are no cells of the run."""
        self.runner.advance((scenario.match, games) for scenario, games in wanted)
        tallies = [self._store.tally_of(scenario.match.key, games) for scenario, games in wanted]
        return [
            Result(scenario, tally) for (scenario, _), tally in zip(wanted, tallies, strict=True) if tally
        ]

    def finish(self) -> Run:
        self.run.finished = True
        self._clock.save()
        self._record.save()
        self._warn_of_fewer_games()
        return self.run

    def _warn_of_fewer_games(self) -> None:
        now = {cell.key: cell.games for cell in sorted(self.run.cells, key=lambda cell: cell.games or 0)}
        if any(0 < (now.get(cell.key) or 0) < (cell.games or 0) for cell in self._earlier_cells):
            self.progress.warn(
                _(
                    "This folder showed more games before. They stay stored: "
                    "the earlier command brings them back without playing."
                )
            )

    def noted(self, name: str) -> int:
        """A count that an earlier sitting of this run left."""
        return self._store.note(name) or 0

    def note(self, name: str, count: int) -> None:
        self._store.set_note(name, count)

    def keep_awake_for(self, seconds: float) -> None:
        if seconds > _LONG_SECONDS and not self._awake:
            from wakepy import keep

            self._awake = True
            if not self._stack.enter_context(keep.running(on_fail="pass")).active:
                self.progress.warn(
                    _("This machine cannot be kept awake. Turn off its sleep, or resume later.")
                )

    def _enlist(self, cells: Sequence[Cell], ceiling: int) -> None:
        listed = set(self.run.cells)
        self.run.cells += [cell for cell in cells if cell not in listed]
        for cell in cells:
            cell.ceiling = scaled(cell, ceiling)
        self._record.save()

    def _announce(self, cells: Sequence[Cell], ceiling: int, time_share: float) -> None:
        effort = self.effort
        if effort.precision:
            needed = (critical(CONFIDENCE) / effort.precision) ** 2 / 4
            ceiling = next((look for look in looks(effort.precision, ceiling) if look >= needed), ceiling)
        needs = self.seconds_for(cells, ceiling)
        seconds = min(needs, max(self.deadline(time_share) - time.monotonic(), 0))
        total = sum(scaled(cell, ceiling) for cell in cells)
        missing = sum(self._pacer.missing(cell, ceiling) for cell in cells)
        count = plural("{n} cell", "{n} cells", len(cells))
        if seconds < needs:
            games = int(float(f"{missing * seconds / needs:.2g}"))
            text = _(
                "{cells}, about {games} games in {time}.", cells=count, games=games, time=duration(seconds)
            )
        elif effort.precision:
            text = _(
                "{cells}, at most {games} games: up to {time}.",
                cells=count,
                games=total,
                time=duration(seconds),
            )
        else:
            text = _(
                "{cells}, {games} games: about {time}.", cells=count, games=total, time=duration(seconds)
            )
        if len(cells) > 1 or seconds > 5:
            self.progress.inform(text)
        if missing < total:
            self.progress.inform(_("Resuming: {games} games are already stored.", games=total - missing))
        self.keep_awake_for(seconds)


@contextmanager
def opened(
    kind: str, base: Scenario, spec: dict[str, Any], cells: Sequence[Cell], effort: Effort, progress: Progress
) -> Iterator[Session]:
    """Starts a run, or takes up the one in `effort.out`. Its results can be read until this closes."""
    with ExitStack() as stack:
        workers: Workers
        if effort.scheduler:
            from experiments.running.cluster import connected

            workers = stack.enter_context(connected(effort.scheduler))
        else:
            workers = Threads(effort.workers)
        store = stack.enter_context(writing(effort.out))
        run = Run(kind, base, spec, store.tally_of, list(cells))
        # A command that failed before its first game has left nothing to protect.
        earlier = store.load_run() if store.has_games() else None
        if effort.out and earlier:
            check_resumes(earlier, run, effort.out)
            if dropped := cells_dropped(earlier, run):
                progress.warn(
                    plural(
                        "{n} cell of this folder is not asked for now, and leaves its report. "
                        "Its games stay stored: ask for it again to bring it back without playing.",
                        "{n} cells of this folder are not asked for now, and leave its report. "
                        "Their games stay stored: ask for them again to bring them back without playing.",
                        dropped,
                    )
                )
        record = Record(store, run, earlier)
        record.save()
        stack.callback(progress.end)
        try:
            yield Session(run, Runner(store, workers), effort, progress, stack, record)
        except InputError as error:
            if not isinstance(error, StorageError):
                record.give_back()
            raise
