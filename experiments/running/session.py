"""A command's hold on its folder and workers, and the ways of deciding how many games each cell gets."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from statistics import fmean
from typing import Any

from experiments.language import _, plural
from experiments.running.effort import MAX_GAMES, Effort, is_precise, looks
from experiments.running.identity import check_resumes
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.runner import Runner
from experiments.running.store import writing
from experiments.running.workers import Threads, Workers
from experiments.scenario import Scenario
from experiments.stats.intervals import CONFIDENCE, critical
from experiments.stats.result import Result
from experiments.wording import duration

_FIRST_LEVEL = 20_000
_LONG_SECONDS = 60  # from which a run keeps the machine awake


def scaled(cell: Cell, games: int) -> int:
    return max(1, round(games * cell.weight))


class Session:
    def __init__(
        self, run: Run, runner: Runner, effort: Effort, progress: Progress, stack: ExitStack
    ) -> None:
        self.run, self.runner, self.effort, self.progress = run, runner, effort, progress
        self._store, self._stack = runner.store, stack
        self._awake = False
        # Time counts across the sittings of one run, so a resumed --hours gets what it had left.
        self._started = time.monotonic() - self.noted("seconds")
        runner.before_commit = lambda: self._store.set_note("seconds", time.monotonic() - self._started)

    def deadline(self, share: float = 1) -> float:
        """When this share of --hours is up, less a little for the report."""
        if not self.effort.hours:
            return math.inf
        seconds = self.effort.hours * 3600
        return self._started + share * (seconds - min(seconds / 5, 30 + len(self.run.cells) / 500))

    def play(self, cells: Sequence[Cell], usual_games: int, time_share: float = 1) -> int:
        """Plays the cells as the Effort says, and gives the games per cell that this came to."""
        effort = self.effort
        open_ended = effort.hours or effort.precision
        ceiling = effort.games or (MAX_GAMES if open_ended else usual_games)
        self._enlist(cells, ceiling)
        self._announce(cells, ceiling, time_share)
        if effort.precision:
            games = self._to_precision(cells, effort.precision, ceiling, self.deadline(time_share))
        elif effort.hours:
            games = self._until(cells, ceiling, self.deadline(time_share))
        else:
            games = self._to_count(cells, ceiling)
        self._store.save_run(self.run)
        return games

    def play_exactly(self, cells: Sequence[Cell], games: int, deadline: float = math.inf) -> None:
        """For a later stage. A cell that the deadline leaves short is dropped from the run."""
        self._enlist(cells, games)
        self._to_count(cells, games, deadline)
        self.run.cells = [cell for cell in self.run.cells if cell.games]
        self._store.save_run(self.run)

    def try_out(self, wanted: Sequence[tuple[Scenario, int]]) -> list[Result]:
        """Results that are stored, so that a search resumes, but are no cells of the run."""
        self.runner.advance((scenario.match, games) for scenario, games in wanted)
        tallies = [self._store.tally_of(scenario.match.key, games) for scenario, games in wanted]
        return [
            Result(scenario, tally) for (scenario, _), tally in zip(wanted, tallies, strict=True) if tally
        ]

    def finish(self) -> Run:
        self.run.finished = True
        self._store.save_run(self.run)
        return self.run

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
        self._store.save_run(self.run)

    def _missing(self, cell: Cell, games: int) -> int:
        return scaled(cell, games) - self._store.games_of(cell.key, scaled(cell, games))

    def seconds_for(self, cells: Sequence[Cell], games: int) -> float:
        """About how long the missing games will take, from a few short trials for each table of bots."""
        tables: dict[str, list[tuple[Cell, int]]] = {}
        for cell in cells:
            if missing := self._missing(cell, games):
                tables.setdefault(cell.scenario.roster.fingerprint, []).append((cell, missing))
        seconds = 0.0
        for table in tables.values():
            tried = table[:: math.ceil(len(table) / 7)]
            start, each = map(
                fmean, zip(*(self.runner.cost(c.scenario.match) for c, _ in tried), strict=True)
            )
            seconds += start * len(table) + each * sum(missing for _, missing in table)
        return seconds / self.runner.workers.count

    def _announce(self, cells: Sequence[Cell], ceiling: int, time_share: float) -> None:
        effort = self.effort
        if effort.precision:
            needed = (critical(CONFIDENCE) / effort.precision) ** 2 / 4
            ceiling = next((look for look in looks(effort.precision, ceiling) if look >= needed), ceiling)
        needs = self.seconds_for(cells, ceiling)
        seconds = min(needs, max(self.deadline(time_share) - time.monotonic(), 0))
        total = sum(scaled(cell, ceiling) for cell in cells)
        missing = sum(self._missing(cell, ceiling) for cell in cells)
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

    def _bring(
        self, cells: Sequence[Cell], games: int, keep: bool, deadline: float, counted: bool = True
    ) -> bool:
        wanted = [(cell.scenario.match, scaled(cell, games)) for cell in cells]
        on_games = self.progress.advance if counted else lambda games: None
        return self.runner.advance(wanted, keep, on_games, deadline)

    def _to_count(self, cells: Sequence[Cell], games: int, deadline: float = math.inf) -> int:
        """Level by level, so that a run that is cut short has covered every cell."""
        self.progress.begin(sum(self._missing(cell, games) for cell in cells))
        keys = [cell.key for cell in cells]
        level = _FIRST_LEVEL if len(set(keys)) == len(keys) > 1 and deadline == math.inf else games
        while 2 * level <= games:
            behind = [c for c in cells if self._store.games_of(c.key, c.ceiling) < scaled(c, level)]
            self._bring(behind, level, False, deadline)
            level *= 4
        self._bring(cells, games, True, deadline)
        self.progress.end()
        for cell in cells:
            cell.games = None if self._missing(cell, games) else scaled(cell, games)
        return games

    def _to_precision(self, cells: Sequence[Cell], precision: float, ceiling: int, deadline: float) -> int:
        going, reached = list(cells), 0
        self.progress.begin(len(cells))
        for look in looks(precision, ceiling):
            if not going or not self._bring(
                going, look, True, deadline if reached else math.inf, counted=False
            ):
                break
            for cell in going:
                cell.games = scaled(cell, look)
            before, reached = len(going), look
            going = [
                c for c in going if not ((result := self.run.result(c)) and is_precise(result, precision))
            ]
            self.progress.advance(before - len(going))
        self.progress.end()
        if going:
            self.progress.warn(
                plural(
                    "{n} cell stopped at {games} games, short of the precision asked.",
                    "{n} cells stopped at {games} games, short of the precision asked.",
                    len(going),
                    games=reached,
                )
            )
        return reached

    def _until(self, cells: Sequence[Cell], ceiling: int, deadline: float) -> int:
        """Round by round, each sized from the last. The results are those of the last whole round."""
        start = time.monotonic()
        self.progress.begin(max(deadline - start, 0))
        reached = min(self.noted("games reached"), ceiling)
        if reached and any(self._missing(cell, reached) for cell in cells):
            reached = 0  # new cells have joined, and must catch up first
        pace = (
            self.seconds_for(cells, reached + 1000) / 1000 or 1e-9
        )  # seconds for one more game in each cell
        while reached < ceiling:
            began = time.monotonic()
            step = min(int(0.85 * (deadline - began) / pace), max(3 * reached, 500), ceiling - reached)
            if reached and step < max(1, min(reached / 100, ceiling - reached)):
                break
            step = max(step, 1)
            if not self._bring(cells, reached + step, True, deadline if reached else math.inf, counted=False):
                break
            reached += step
            pace = (time.monotonic() - began) / step
            self.note("games reached", reached)
            self.progress.advance(time.monotonic() - began)
        self.progress.end()
        for cell in cells:
            cell.games = scaled(cell, reached)
        self.progress.inform(_("--games {games} gives these results again.", games=str(reached)))
        return reached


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
        if effort.out and (stored := store.load_run()):
            check_resumes(stored, run, effort.out)
        store.save_run(run)
        stack.callback(progress.end)
        yield Session(run, Runner(store, workers), effort, progress, stack)
