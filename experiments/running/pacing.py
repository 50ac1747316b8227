"""How many games each cell gets: a count, enough for a precision, or what the time allows."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from experiments.language import plural
from experiments.running.clock import now
from experiments.running.effort import MAX_GAMES, is_precise, looks
from experiments.running.run import Cell, Run
from experiments.running.runner import Runner
from experiments.running.workers import Chunk, play_chunk
from experiments.stats.intervals import CONFIDENCE, critical
from experiments.stats.measures import OUTCOMES
from experiments.stats.result import Result

_FIRST_LEVEL = 20_000
_TIMED_CELLS = 7
_PILOT_SECONDS = 5.0
_GOLDEN = (math.sqrt(5) - 1) / 2


def scaled(cell: Cell, games: int) -> int:
    return max(1, round(games * cell.weight))


def _sample(cells: Sequence[Cell]) -> list[Cell]:
    """Even steps would meet a grid at the same value of its last setting every time."""
    return [
        cells[place] for place in {int((n * _GOLDEN + 0.5) % 1 * len(cells)) for n in range(_TIMED_CELLS)}
    ]


class Pacer:
    """`earlier_cells` are those of the run that the folder held before, whose totals must be spared."""

    def __init__(self, run: Run, runner: Runner, earlier_cells: Sequence[Cell]) -> None:
        self.run, self.runner, self.progress = run, runner, runner.progress
        self._store, self._earlier_cells = runner.store, earlier_cells

    def note_level(self, games: int) -> None:
        """A count at which a command ended, and from which a later one may go on."""
        self._store.set_note("levels", sorted({*self._counts("levels"), games}))

    def _counts(self, name: str) -> list[int]:
        return self._store.note(name) or []

    def missing(self, cell: Cell, games: int) -> int:
        return scaled(cell, games) - self._store.games_of(cell.key, scaled(cell, games))

    def seconds_for(self, cells: Sequence[Cell], games: int) -> float:
        """About how long the missing games will take, from a few short trials for each table of bots."""
        tables: dict[object, list[tuple[Cell, int]]] = {}
        for cell in cells:
            if missing := self.missing(cell, games):
                tables.setdefault((type(cell.scenario), cell.scenario.roster.fingerprint), []).append(
                    (cell, missing)
                )
        seconds = 0.0
        for table in tables.values():
            costs = [self.runner.cost(cell.scenario.match) for cell in _sample([cell for cell, _ in table])]
            start, each = map(fmean, zip(*costs, strict=True))
            playing = each * sum(missing for _, missing in table) / self.runner.workers.cores
            seconds += start * len(table) + playing
        return seconds

    def games_for(self, cells: Sequence[Cell], precision: float, ceiling: int, deadline: float) -> int:
        """About how many games a cell needs for a precision. One whose games all end alike needs few."""
        sample, counts = _sample(cells), list(looks(precision, ceiling))
        most = (critical(CONFIDENCE) / precision) ** 2 / 4
        each = self.seconds_for(sample, MAX_GAMES) * self.runner.workers.cores / MAX_GAMES
        seconds = min(_PILOT_SECONDS, (deadline - now()) / 50)
        games = max(int(min(min(most, ceiling) / 50, seconds / max(each, 1e-12))), 1)
        needs = []
        for cell in sample:
            pilot = Result(cell.scenario, play_chunk(Chunk(cell.scenario.match, 0, games)).tally)
            rates = [(pilot.count(outcome) + 0.5) / (games + 1) for outcome in OUTCOMES]
            needed = 4 * most * max(rate * (1 - rate) for rate in rates)
            needs.append(next((count for count in counts if count >= needed), ceiling))
        return round(fmean(needs))

    def _bring(self, cells: Sequence[Cell], games: int, deadline: float, **how: Any) -> bool:
        wanted = [(cell.scenario.match, scaled(cell, games)) for cell in cells]
        return self.runner.advance(wanted, deadline=deadline, **how)

    def to_count(self, cells: Sequence[Cell], games: int, deadline: float = math.inf) -> int:
        """Level by level, so that a run that is cut short has covered every cell."""
        self.progress.begin(sum(self.missing(cell, games) for cell in cells))
        keys = [cell.key for cell in cells]
        level = _FIRST_LEVEL if len(set(keys)) == len(keys) > 1 and deadline == math.inf else games
        while 2 * level <= games:
            behind = [c for c in cells if self._store.games_of(c.key, c.ceiling) < scaled(c, level)]
            self._bring(behind, level, deadline, keep=False, on_games=self.progress.advance)
            level *= 4
        self._bring(cells, games, deadline, on_games=self.progress.advance)
        self.progress.end()
        for cell in cells:
            cell.games = None if self.missing(cell, games) else scaled(cell, games)
        return games

    def to_precision(self, cells: Sequence[Cell], precision: float, ceiling: int, deadline: float) -> int:
        first = next(looks(precision, ceiling))
        if deadline < math.inf and self.seconds_for(cells, first) > max(deadline - now(), 0) / 2:
            ceiling = self.until(cells, first, deadline)  # even the first look may be out of reach
        going, reached = list(cells), 0
        self.progress.begin(len(cells))
        for look in looks(precision, ceiling):
            if not going or not self._bring(going, look, deadline if reached else math.inf):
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

    def until(self, cells: Sequence[Cell], ceiling: int, deadline: float) -> int:
        """Round by round, each sized from the last. The results are those of the last whole round."""
        self.progress.begin(max(deadline - now(), 0))
        reached = self._catch_up(cells, ceiling, deadline)
        pace = self.seconds_for(cells, MAX_GAMES) / MAX_GAMES  # seconds for one more game in each cell
        while reached < ceiling:
            began, played = now(), self.runner.games_played
            # A round that meets the deadline is wasted, and the first cannot be given up: leave them room.
            room = int((0.6 if reached else 0.25) * (deadline - began) / max(pace, 1e-9))
            if reached and room < max(1, min(reached / 100, ceiling - reached)):
                break
            target = min(reached + max(min(room, max(3 * reached, 500)), 1), ceiling)
            self._store.set_note("rounds", [reached, target])
            if not self._bring(cells, target, deadline if reached else math.inf):
                break
            if played := self.runner.games_played - played:
                pace = (now() - began) / played * sum(cell.weight for cell in cells)
            self._forget_round(cells, reached, target)
            reached = target
            self.progress.advance(now() - began)
        self.progress.end()
        for cell in cells:
            cell.games = scaled(cell, reached)
        return reached

    def _catch_up(self, cells: Sequence[Cell], ceiling: int, deadline: float) -> int:
        """The most games at which earlier commands left cells, if those that lack them have time to join."""
        levels = sorted(n for n in {*self._counts("levels"), *self._counts("rounds")} if 0 < n <= ceiling)
        reached = max((n for n in levels if not any(self.missing(cell, n) for cell in cells)), default=0)
        for level in reversed([n for n in levels if n > reached]):
            if self.seconds_for(cells, level) < 0.6 * (deadline - now()):
                whole = self._bring(cells, level, deadline if reached else math.inf)
                return level if whole else reached
        return reached

    def _forget_round(self, cells: Sequence[Cell], games: int, next_games: int) -> None:
        """Keeps a long run's file small. Totals that any result rests on are spared."""
        if games not in self._counts("levels"):
            needed = {(cell.key, cell.games) for cell in (*self.run.cells, *self._earlier_cells)}
            needed |= {(cell.key, scaled(cell, next_games)) for cell in cells}
            self._store.forget({(cell.key, scaled(cell, games)) for cell in cells} - needed)
