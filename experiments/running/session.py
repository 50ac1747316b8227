"""A command's hold on its folder and workers: it announces, plays and records the command's cells."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any, Generic

from experiments.judging import Goal
from experiments.judging.cases import cases_in
from experiments.language import _, plural
from experiments.language.wording import duration
from experiments.running.clock import now
from experiments.running.cluster import connected
from experiments.running.effort import MAX_GAMES, Effort
from experiments.running.identity import cells_dropped, check_resumes
from experiments.running.pacing import Pacer, scaled
from experiments.running.progress import Progress
from experiments.running.run import Asked, Cell, Run
from experiments.running.runner import Runner
from experiments.running.store import StorageError, writing
from experiments.running.time_budget import TimeBudget, report_seconds
from experiments.running.workers import Threads, key_of
from experiments.scenario import Scenario
from experiments.stats.result import Result
from sim.problems import InputError

_LONG_SECONDS = 60  # from which a run keeps the machine awake


class Session(Generic[Asked]):
    def __init__(
        self, run: Run[Asked], earlier: Run | None, runner: Runner, effort: Effort, stack: ExitStack
    ) -> None:
        self.run, self.runner, self.effort, self.progress = run, runner, effort, runner.progress
        self._store, self._stack, self._budget = runner.store, stack, TimeBudget(runner.store, run, effort)
        self._earlier_cells = earlier.cells if earlier else []
        self._pacer = Pacer(run, runner, self._earlier_cells)
        self.seconds_for, self.deadline = self._pacer.seconds_for, self._budget.deadline
        # A finished run stays the folder's run until this command has games of its own to show.
        self._awake, self._is_waiting = False, bool(earlier and earlier.finished)
        runner.before_commit = self._before_commit
        self._save()

    def _save(self) -> None:
        if self.run.finished or not self._is_waiting:
            self._store.save_run(self.run)

    def _before_commit(self) -> None:
        self._budget.save()
        if self.runner.games_played and self._is_waiting:
            self._is_waiting = False
            self._save()

    def play(
        self,
        cells: Sequence[Cell],
        usual_games: int,
        share: float = 1,
        aside: Callable[[int], int] = lambda games: 0,
    ) -> int:
        """Plays the cells as the Effort says, and gives the games per cell that this came to.

        Later steps take the time that is left: all but `share` of it, and that of the games that will be
        played `aside` if each cell has had so many.
        """
        effort = self.effort
        ceiling = effort.games or (MAX_GAMES if effort.hours or effort.precision else usual_games)
        self._enlist(cells, ceiling)
        pace = max(self.seconds_for(cells, MAX_GAMES) / MAX_GAMES, 1e-12) if effort.hours else 1
        likely = int(max(min(ceiling, (self.deadline(share) - now()) / pace), 1))
        share /= 1 + aside(likely) / (likely * len(cells))
        self._announce(cells, ceiling, share)
        if effort.precision:
            games = self._pacer.to_precision(cells, effort.precision, ceiling, self.deadline(share))
        elif effort.hours:
            games = self._pacer.until(cells, ceiling, self.deadline(share))
        else:
            games = self._pacer.to_count(cells, ceiling)
        if effort.hours:
            self.progress.inform(_("{@games} {games} gives these results again.", games=str(games)))
        self._pacer.note_level(games)
        self._save()
        return games

    def play_exactly(self, cells: Sequence[Cell], games: int, deadline: float = math.inf) -> None:
        """For a later stage. A cell that the deadline leaves short is dropped from the run."""
        self._enlist(cells, games)
        if not self._awake:
            self.keep_awake_for(min(self.seconds_for(cells, games), deadline - now()))
        self._pacer.to_count(cells, games, deadline)
        self.run.cells = [cell for cell in self.run.cells if cell.games]
        self._save()

    def play_each(self, wanted: Sequence[tuple[Cell, int]]) -> None:
        """Brings each cell to its own count. One that is listed at several keeps its totals at each."""
        most = dict(sorted(wanted, key=lambda pair: pair[1]))
        listed = set(self.run.cells)
        self.run.cells += [cell for cell in most if cell not in listed]
        for cell, games in most.items():
            cell.ceiling = games
        self._save()
        ends = {cell.key: games for cell, games in sorted(wanted, key=lambda pair: pair[1])}
        self.progress.begin(sum(games - self._store.games_of(key, games) for key, games in ends.items()))
        self.runner.advance(
            ((cell.scenario.match, games) for cell, games in wanted), on_games=self.progress.advance
        )
        self.progress.end()
        for cell, games in most.items():
            cell.games = games

    def play_aside(self, cells: Sequence[Cell]) -> None:
        """Plays each cell's own `games`, to check an answer. Win chances are learnt only for a target."""
        if (
            any(cell.scenario.followed for cell in cells)
            and not Goal.parse(self.run.spec.targets).needs_chances
        ):
            cells = [replace(cell, scenario=replace(cell.scenario, followed=False), key="") for cell in cells]
        playing = self.runner.play_seconds
        self.runner.advance((cell.scenario.match, cell.games or 0) for cell in cells)
        self.runner.play_seconds = playing  # which is the time of the games that were asked for
        self.run.aside += cells

    def try_out(
        self, wanted: Sequence[tuple[Scenario, int]], on_games: Callable[[int], None] = lambda games: None
    ) -> list[Result]:
        """Results for a search. They are stored, in little room, so that it resumes, but are no cells."""
        self.runner.advance(((one.match, games) for one, games in wanted), on_games=on_games, ungrouped=True)
        cells = (Cell({}, one, games=games, key=key_of(one.match, ungrouped=True)) for one, games in wanted)
        return list(filter(None, map(self.run.result, cells)))

    def finish(self) -> Run[Asked]:
        self.run.finished, self.run.play_seconds = True, self.runner.play_seconds
        self._budget.save()
        self._save()
        self._warn_of_fewer_games()
        return self.run

    def _warn_of_fewer_games(self) -> None:
        shown = {cell.key: cell.games for cell in sorted(self.run.cells, key=lambda cell: cell.games or 0)}
        if any(0 < (shown.get(cell.key) or 0) < (cell.games or 0) for cell in self._earlier_cells):
            self.progress.warn(
                _(
                    "This folder showed more games before. They stay stored: "
                    "the earlier command brings them back without playing."
                )
            )

    def once(self, name: str, work_out: Callable[[], Any]) -> Any:
        """What an earlier sitting worked out under this name, or else this one. None is not kept."""
        if self._store.note(name) is None and (found := work_out()) is not None:
            self._store.set_note(name, found)
        return self._store.note(name)

    def stops_at(self, name: str, step: int, share: float) -> bool:
        """Whether this share of `hours` is up. The same command then stops at the same step."""
        is_late = bool(self.runner.games_played) and now() > self.deadline(share)
        return step >= (self.once(name, lambda: step if is_late else None) or math.inf)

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
        self._save()
        self.runner.teach(cell.scenario.match for cell in cells if self._pacer.missing(cell, ceiling))

    def _announce(self, cells: Sequence[Cell], ceiling: int, share: float) -> None:
        effort = self.effort
        if effort.precision:
            ceiling = self._pacer.games_for(cells, effort.precision, ceiling, self.deadline())
        playing, left = self.seconds_for(cells, ceiling), max(self.deadline() - now(), 0)
        told = len(cells) > 1 or playing > 2
        playing *= self.runner.slowdown(cells[0].scenario.match) if min(playing, left) > 2 else 1
        seconds, reached = min(playing / share, left), min(share * left / max(playing, 1e-9), 1)
        total = sum(scaled(cell, ceiling) for cell in cells)
        missing = sum(self._pacer.missing(cell, ceiling) for cell in cells)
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
    base: Scenario, spec: Asked, cells: Sequence[Cell], effort: Effort, progress: Progress
) -> Iterator[Session[Asked]]:
    """Starts a run, or takes up the one in `effort.out`. Its results can be read until this closes."""
    with ExitStack() as stack:
        workers = (
            stack.enter_context(connected(effort.scheduler)) if effort.scheduler else Threads(effort.workers)
        )
        store = stack.enter_context(writing(effort.out))
        spec.cases = spec.cases or cases_in([cell.scenario for cell in cells] or [base])
        run = Run(base, spec, store.tally_of, list(cells))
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
        stack.callback(progress.end)
        try:
            yield Session(run, earlier, Runner(store, workers, progress), effort, stack)
        except (
            InputError
        ) as error:  # it cannot be finished as it stands. The games that it played stay stored.
            if earlier and earlier.finished and not run.finished and not isinstance(error, StorageError):
                store.save_run(earlier)
            raise
