"""A command's hold on its folder and workers, and the ways of deciding how many games each cell gets."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from statistics import fmean
from typing import Any

from experiments.language import _, plural
from experiments.running.clock import Clock
from experiments.running.effort import MAX_GAMES, Effort, is_precise, looks
from experiments.running.identity import cells_dropped, check_resumes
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

_FIRST_LEVEL = 20_000
_LONG_SECONDS = 60  # from which a run keeps the machine awake
_TIMED_CELLS = 7
_GOLDEN = (math.sqrt(5) - 1) / 2


def scaled(cell: Cell, games: int) -> int:
    return max(1, round(games * cell.weight))


class Session:
    def __init__(
        self, run: Run, runner: Runner, effort: Effort, progress: Progress, stack: ExitStack, record: Record
    ) -> None:
        self.run, self.runner, self.effort, self.progress = run, runner, effort, progress
        self._store, self._stack, self._record = runner.store, stack, record
        self._clock = Clock(runner.store, run, effort)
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
            games = self._to_precision(cells, effort.precision, ceiling, deadline)
        elif effort.hours:
            games = self._until(cells, ceiling, deadline)
        else:
            games = self._to_count(cells, ceiling)
        if effort.hours:
            self.progress.inform(_("--games {games} gives these results again.", games=str(games)))
        self._store.set_note("levels", sorted({*self._counts("levels"), games}))
        self._record.save()
        return games

    def play_exactly(self, cells: Sequence[Cell], games: int, deadline: float = math.inf) -> None:
        """For a later stage. A cell that the deadline leaves short is dropped from the run."""
        self._enlist(cells, games)
        if not self._awake:
            self.keep_awake_for(min(self.seconds_for(cells, games), deadline - time.monotonic()))
        self._to_count(cells, games, deadline)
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

    @property
    def _earlier_cells(self) -> list[Cell]:
        return self._record.earlier.cells if self._record.earlier else []

    def _counts(self, name: str) -> list[int]:
        return self._store.note(name) or []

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
            # Even steps would meet a grid at the same value of its last setting every time.
            places = {int((n * _GOLDEN + 0.5) % 1 * len(table)) for n in range(_TIMED_CELLS)}
            costs = [self.runner.cost(table[place][0].scenario.match) for place in places]
            start, each = map(fmean, zip(*costs, strict=True))
            playing = each * sum(missing for _, missing in table) / self.runner.workers.cores
            seconds += start * len(table) + playing
        return seconds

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
        first = next(looks(precision, ceiling))
        if deadline < math.inf and self.seconds_for(cells, first) > max(deadline - time.monotonic(), 0) / 2:
            ceiling = self._until(cells, first, deadline)  # even the first look may be out of reach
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
        self.progress.begin(max(deadline - time.monotonic(), 0))
        reached = self._catch_up(cells, ceiling, deadline)
        pace = self.seconds_for(cells, MAX_GAMES) / MAX_GAMES  # seconds for one more game in each cell
        while reached < ceiling:
            began, played = time.monotonic(), self.runner.games_played
            # A round that meets the deadline is wasted, and the first cannot be given up: leave them room.
            room = int((0.6 if reached else 0.25) * (deadline - began) / max(pace, 1e-9))
            if reached and room < max(1, min(reached / 100, ceiling - reached)):
                break
            target = min(reached + max(min(room, max(3 * reached, 500)), 1), ceiling)
            self._store.set_note("rounds", [reached, target])
            if not self._bring(cells, target, True, deadline if reached else math.inf, counted=False):
                break
            if played := self.runner.games_played - played:
                pace = (time.monotonic() - began) / played * sum(cell.weight for cell in cells)
            self._forget_round(cells, reached, target)
            reached = target
            self.progress.advance(time.monotonic() - began)
        self.progress.end()
        for cell in cells:
            cell.games = scaled(cell, reached)
        return reached

    def _catch_up(self, cells: Sequence[Cell], ceiling: int, deadline: float) -> int:
        """The most games at which earlier commands left cells, if those that lack them have time to join."""
        levels = sorted(n for n in {*self._counts("levels"), *self._counts("rounds")} if 0 < n <= ceiling)
        reached = max((n for n in levels if not any(self._missing(cell, n) for cell in cells)), default=0)
        for level in reversed([n for n in levels if n > reached]):
            if self.seconds_for(cells, level) < 0.6 * (deadline - time.monotonic()):
                whole = self._bring(cells, level, True, deadline if reached else math.inf, counted=False)
                return level if whole else reached
        return reached

    def _forget_round(self, cells: Sequence[Cell], games: int, next_games: int) -> None:
        """Keeps a long run's file small. Totals that any result rests on are spared."""
        if games not in self._counts("levels"):
            needed = {(cell.key, cell.games) for cell in (*self.run.cells, *self._earlier_cells)}
            needed |= {(cell.key, scaled(cell, next_games)) for cell in cells}
            self._store.forget({(cell.key, scaled(cell, games)) for cell in cells} - needed)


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
