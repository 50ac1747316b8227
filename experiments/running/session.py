"""A command's hold on its folder and workers: it announces, plays and records the command's cells."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

from experiments.language import _, plural
from experiments.language.wording import duration
from experiments.running.clock import now
from experiments.running.cluster import connected
from experiments.running.effort import MAX_GAMES, Effort
from experiments.running.handover import Handover
from experiments.running.identity import cells_dropped, check_resumes
from experiments.running.pacing import Pacer, scaled
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.runner import Runner
from experiments.running.store import StorageError, writing
from experiments.running.time_budget import TimeBudget, report_seconds
from experiments.running.workers import Threads
from experiments.scenario import Scenario
from experiments.stats.result import Result
from sim.problems import InputError

Later = Callable[[int], Sequence[Cell]]
_LONG_SECONDS = 60  # from which a run keeps the machine awake


class Session:
    def __init__(
        self,
        run: Run,
        runner: Runner,
        effort: Effort,
        progress: Progress,
        stack: ExitStack,
        handover: Handover,
    ) -> None:
        self.run, self.runner, self.effort, self.progress = run, runner, effort, progress
        self._store, self._stack, self._handover = runner.store, stack, handover
        self._budget = TimeBudget(runner.store, run, effort)
        self._pacer = Pacer(run, runner, progress, handover.earlier_cells)
        self.seconds_for, self.deadline = self._pacer.seconds_for, self._budget.deadline
        self._awake = False
        runner.before_commit = self._before_commit

    def _before_commit(self) -> None:
        self._budget.save()
        if self.runner.games_played:
            self._handover.take_over()
            self.progress.partial(self.run)

    def play(
        self, cells: Sequence[Cell], usual_games: int, time_share: float = 1, later: Later | None = None
    ) -> int:
        """Plays the cells as the Effort says, and gives the games per cell that this came to.

        `later` gives cells like those that will follow so many games per cell. Their time is allowed for.
        """
        effort = self.effort
        open_ended = effort.hours or effort.precision
        ceiling = effort.games or (MAX_GAMES if open_ended else usual_games)
        self._enlist(cells, ceiling)
        if later and effort.hours:
            time_share *= self._share_before(later, cells, ceiling)
        if not self.progress.live:
            self._announce(cells, ceiling, time_share, later)
        deadline = self.deadline(time_share)
        if effort.precision:
            games = self._pacer.to_precision(cells, effort.precision, ceiling, deadline)
        elif effort.hours:
            games = self._pacer.until(cells, ceiling, deadline)
        else:
            games = self._pacer.to_count(cells, ceiling)
        if effort.hours:
            self.progress.inform(_("{@games} {games} gives these results again.", games=str(games)))
        self._pacer.note_level(games)
        self._handover.save()
        return games

    def play_exactly(self, cells: Sequence[Cell], games: int, deadline: float = math.inf) -> None:
        """For a later stage. A cell that the deadline leaves short is dropped from the run."""
        self._enlist(cells, games)
        if not self._awake:
            self.keep_awake_for(min(self.seconds_for(cells, games), deadline - now()))
        self._pacer.to_count(cells, games, deadline)
        self.run.cells = [cell for cell in self.run.cells if cell.games]
        self._handover.save()

    def play_each(self, wanted: Sequence[tuple[Cell, int]]) -> None:
        """Brings each cell to its own count. One that is listed at several keeps its totals at each."""
        most = dict(sorted(wanted, key=lambda pair: pair[1]))
        listed = set(self.run.cells)
        self.run.cells += [cell for cell in most if cell not in listed]
        for cell, games in most.items():
            cell.ceiling = games
        self._handover.save()
        ends = {cell.key: games for cell, games in sorted(wanted, key=lambda pair: pair[1])}
        self.progress.begin(sum(games - self._store.games_of(key, games) for key, games in ends.items()))
        self.runner.advance(
            ((cell.scenario.match, games) for cell, games in wanted), on_games=self.progress.advance
        )
        self.progress.end()
        for cell, games in most.items():
            cell.games = games

    def play_aside(self, cells: Sequence[Cell]) -> None:
        """Plays each cell's own `games`, to check an answer. A live screen waits for no such check."""
        if not self.progress.live:
            playing = self.runner.play_seconds
            self.runner.advance((cell.scenario.match, cell.games or 0) for cell in cells)
            self.runner.play_seconds = playing  # which is the time of the games that were asked for
            self.run.aside += cells

    def try_out(
        self, wanted: Sequence[tuple[Scenario, int]], on_games: Callable[[int], None] = lambda games: None
    ) -> list[Result]:
        """Results that are stored, so that a search resumes, but are no cells of the run."""
        self.runner.advance(((scenario.match, games) for scenario, games in wanted), on_games=on_games)
        return [result for s, games in wanted if (result := self.run.result(Cell({}, s, games=games)))]

    def finish(self) -> Run:
        self.run.finished, self.run.play_seconds = True, self.runner.play_seconds
        self._budget.save()
        self._handover.save()
        self._warn_of_fewer_games()
        return self.run

    def _warn_of_fewer_games(self) -> None:
        shown = {cell.key: cell.games for cell in sorted(self.run.cells, key=lambda cell: cell.games or 0)}
        if any(0 < (shown.get(cell.key) or 0) < (cell.games or 0) for cell in self._handover.earlier_cells):
            self.progress.warn(
                _(
                    "This folder showed more games before. They stay stored: "
                    "the earlier command brings them back without playing."
                )
            )

    def noted(self, name: str) -> Any:
        """What an earlier sitting of this run left under this name, or 0."""
        return self._store.note(name) or 0

    def note(self, name: str, value: Any) -> None:
        self._store.set_note(name, value)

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
        self._handover.save()

    def _seconds_later(self, later: Later | None, games: int) -> float:
        cells = later(games) if later else []
        return self.seconds_for([replace(cell, weight=cell.games or 1) for cell in cells], 1)

    def _share_before(self, later: Later, cells: Sequence[Cell], ceiling: int) -> float:
        """Of the hours. It sets the games, which set what follows, so it takes a few rounds to find."""
        pace, share = self.seconds_for(cells, MAX_GAMES) / MAX_GAMES, 1.0
        left = max(self.deadline() - now(), 1e-9)
        for _round in range(4):
            games = max(int(min(share * left / max(pace, 1e-12), ceiling)), 1)
            share = max(games * pace / (games * pace + self._seconds_later(later, games) + 1e-12), 0.3)
        return share if games < ceiling else 1

    def _announce(self, cells: Sequence[Cell], ceiling: int, time_share: float, later: Later | None) -> None:
        effort = self.effort
        if effort.precision:
            ceiling = self._pacer.games_for(cells, effort.precision, ceiling, self.deadline())
        playing = self.seconds_for(cells, ceiling)
        told = len(cells) > 1 or playing > 2
        needs = playing + (self._seconds_later(later, ceiling) if told else 0)
        left = max(self.deadline(1 if later else time_share) - now(), 0)
        slowdown = self.runner.slowdown(cells[0].scenario.match) if min(needs, left) > 2 else 1
        seconds = min(needs * slowdown, left)
        total = sum(scaled(cell, ceiling) for cell in cells)
        missing = sum(self._pacer.missing(cell, ceiling) for cell in cells)
        reached = min(max(self.deadline(time_share) - now(), 0) / max(playing * slowdown, 1e-9), 1)
        time = duration(seconds + (report_seconds(self.run) / 3 if effort.out else 0))
        values = {"cells": plural("{n} cell", "{n} cells", len(cells)), "time": time}
        if told and (effort.precision or reached < 1):
            games = int(float(f"{missing * reached:.2g}"))
            self.progress.inform(_("{cells}, about {games} games in {time}.", games=games, **values))
        elif told:
            self.progress.inform(_("{cells}, {games} games: about {time}.", games=total, **values))
        if missing < total:
            self.progress.inform(_("Resuming: {games} games are already stored.", games=total - missing))
        self.keep_awake_for(seconds)


@contextmanager
def opened(
    kind: str, base: Scenario, spec: dict[str, Any], cells: Sequence[Cell], effort: Effort, progress: Progress
) -> Iterator[Session]:
    """Starts a run, or takes up the one in `effort.out`. Its results can be read until this closes."""
    with ExitStack() as stack:
        workers = (
            stack.enter_context(connected(effort.scheduler)) if effort.scheduler else Threads(effort.workers)
        )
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
        handover = Handover(store, run, earlier)
        handover.save()
        stack.callback(progress.end)
        try:
            yield Session(run, Runner(store, workers, progress), effort, progress, stack, handover)
        except InputError as error:
            if not isinstance(error, StorageError):
                handover.give_back()
            raise
