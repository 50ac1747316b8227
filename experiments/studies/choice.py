"""Which of a sweep's values to print: those nearest the targets, and of these the nearest to today's.

The Esprit's PV are printed for each player count, so each count has its own. Any other value is one for all.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from experiments.running.run import Cell, Run
from experiments.running.session import Later, Session
from experiments.scenario import CASE_KEYS, Scenario
from experiments.stats.result import Result
from experiments.studies.cases import at_every_count
from experiments.studies.contrasts import CHANGED
from experiments.studies.judging import MATTERS, Judgement, Standing, cases_in, judge, targets_of
from experiments.studies.other_tables import by_table, is_about_bots, play_named_tables, table_cells
from experiments.studies.values import value_in

TODAY, CHOSEN = "today", "chosen"
_OUT_OF_REACH = 0.1  # a case that every value misses by this much must be mended some other way
_MOST_GAMES_TODAY = 300_000  # where today's game is no cell, and is played aside
_MOST_GAMES_ELSEWHERE = 20_000  # at each player count that the sweep did not vary
_UNMET = 0.02  # added to the miss of a case that is not surely met
Values = tuple[tuple[str, Any], ...]
Case = tuple[str, int]  # an Esprit's id, and players


def printable_keys(keys: Sequence[str]) -> list[str]:
    """The settings that are the designers' to print, unlike who plays and how many."""
    return [key for key in keys if key not in (*CASE_KEYS, "seed") and not is_about_bots(key)]


def hp_keys(run: Run) -> list[str]:
    """The varied keys that move the one table of PV. Where an Esprit has its own PV, there is none."""
    keys = [*run.spec["about"], *run.base.settings]
    own = any(
        key.startswith("spirit_hp") and not key.partition(".")[2].isdigit() and "." in key for key in keys
    )
    return [] if own else [key for key in ("spirit_hp", "spirit_hp_offset") if key in run.spec["about"]]


def today_for(cell: Cell, run: Run) -> Scenario:
    """The game as it is, with the cell's players, Esprit, bots and seed. Of several decks, the first."""
    keys, base = printable_keys(run.spec["about"]), run.base
    options = {key: value for key, value in cell.scenario.options.items() if key not in keys}
    file = run.cells[0].scenario.file if "deck" in keys and not base.file.path else base.file
    return replace(cell.scenario, file=file, options={**base.options, **options})


def circumstances(cell: Cell, keys: Sequence[str]) -> tuple[Any, ...]:
    """What a cell varies that is not printed."""
    return tuple(cell.labels[key] for key in keys if key not in printable_keys([key]))


def cells_beside(run: Run) -> Later:
    """Cells like those that `choose` will play."""
    examples = {circumstances(cell, run.spec["about"]): cell for cell in run.cells}
    todays = [today for cell in examples.values() if not (today := today_for(cell, run)).problems()]
    keys = {cell.key for cell in run.cells}

    def beside(games: int) -> list[Cell]:
        cases = _one_for_each_case(todays)
        tables = table_cells({TODAY: cases, CHOSEN: cases}, games * len(keys)) if cases else []
        return tables + [
            Cell({}, today, games=min(games, _MOST_GAMES_TODAY))
            for today in todays
            if today.match.key not in keys
        ]

    return beside


def _one_for_each_case(scenarios: Sequence[Scenario]) -> list[Scenario]:
    return list({tuple(one.variant[key] for key in CASE_KEYS): one for one in reversed(scenarios)}.values())


def choose(session: Session) -> None:
    """Notes the chosen cells in the run, and plays today's game and the named tables beside them."""
    run = session.run
    chosen, out_of_reach, options = _Candidates(run).best()
    todays = [today_for(cell, run) for cell in chosen]
    if not chosen or any(one.problems() for one in todays) or session.progress.live:
        return
    today = [
        Cell({"version": TODAY}, one, games=min(cell.games or 1, _MOST_GAMES_TODAY))
        for cell, one in zip(chosen, todays, strict=True)
    ]
    played = {cell.key: cell.games for cell in run.cells}
    for cell in today:
        cell.games = played.get(cell.key, cell.games)
    session.play_aside(today)
    versions = {TODAY: today, CHOSEN: chosen}
    play_named_tables(
        session, {name: _one_for_each_case([c.scenario for c in versions[name]]) for name in versions}
    )
    places = {cell: place for place, cell in enumerate(run.cells)}
    run.spec["choice"] = {
        "cells": [places[cell] for cell in chosen],
        "out_of_reach": sorted(out_of_reach),
        "options": options,
    }
    _play_elsewhere(session)


def _play_elsewhere(session: Session) -> None:
    """Values that are one for all are also played in the cases that the sweep left out, unless asked to."""
    run, choice = session.run, Choice(session.run)
    asked = [key for key in CASE_KEYS if key in run.base.options and key not in run.spec["about"]]
    played = {_case(case) for case in choice.chosen.cases}
    if not choice.changes:
        return
    today, best = choice.todays[0].scenario, choice.cells[0].scenario
    hp = {key: best.options[key] for key in hp_keys(run)}
    best = replace(best, options={k: v for k, v in best.options.items() if k not in hp}).having(
        {key: today.options[key] for key in hp if key in today.options}
    )
    games, run.spec["undealt"] = min(choice.cells[0].games or 1, _MOST_GAMES_ELSEWHERE), []
    for old, new in zip(*(at_every_count(one, asked).values() for one in (today, best)), strict=True):
        if old.problems() or all((s.id, old.variant.players) in played for s in old.variant.spirits):
            continue
        if new.problems():
            run.spec["undealt"].append(new.variant.players)
        elif old.match.key == new.match.key:
            run.spec.setdefault("untouched", []).append(new.variant.players)
        else:
            sides = ((TODAY, old), (CHOSEN, new))
            session.play_aside([Cell({"elsewhere": side}, one, games=games) for side, one in sides])


def _case(result: Result) -> Case:
    return result.spirits[0].id, result.players


def _drops_an_action(scenario: Scenario, today: Scenario) -> bool:
    pairs = zip(today.variant.actions, scenario.variant.actions, strict=False)
    return any(before and not after for before, after in pairs)


class _Candidates:
    """Every cell's misses, by the values that it would print."""

    def __init__(self, run: Run) -> None:
        self._run, self._keys = run, printable_keys(run.spec["about"])
        self._misses: dict[Cell, dict[Case, tuple[float, str]]] = {}
        self._values: dict[Cell, Values] = {}
        self._today: dict[int, dict[str, Any]] = {}
        tried: dict[tuple[Any, ...], list[Cell]] = defaultdict(list)
        targets = targets_of(run)
        for cell, result in run.results():
            if run.spec["design"] == "sample" and _drops_an_action(cell.scenario, run.base):
                continue  # chance drew it, and nobody asked for it
            standing = Standing(cases_in([result]), targets)
            self._misses[cell] = {
                _case(case): (
                    sum(target.gap(case.estimate(target.metric).value) for target in targets),
                    standing.status(case),
                )
                for case in standing.cases
            }
            changed = cell.labels.get(CHANGED)
            self._values[cell] = tuple(
                (key, cell.labels[key]) for key in self._keys if changed in (None, key)
            )
            tried[circumstances(cell, run.spec["about"])].append(cell)
        self._groups = [cells for cells in tried.values() if len(cells) > 1] or list(tried.values())

    def best(self) -> tuple[list[Cell], set[Case], int]:
        """A cell for each circumstance, the cases that no value mends, and the number of options."""
        far = self._out_of_reach()
        per_count, needed = hp_keys(self._run), Counter[int]()
        options: dict[Values, dict[int, dict[Values, list[Cell]]]] = defaultdict(lambda: defaultdict(dict))
        for cells in self._groups:
            needed[cells[0].scenario.variant.players] += 1
            for cell in cells:
                shared = tuple(pair for pair in self._values[cell] if pair[0] not in per_count)
                by_hp = options[shared][cell.scenario.variant.players]
                by_hp.setdefault(self._values[cell], []).append(cell)
        whole = []
        for by_players in options.values():
            parts = [
                self._pick([cells for cells in by_players[players].values() if len(cells) == count], far)
                for players, count in needed.items()
            ]
            if all(parts):
                whole.append([cell for part in parts for cell in part])
        return self._pick(whole, far), far, max(map(len, self._groups), default=1)

    def _out_of_reach(self) -> set[Case]:
        """Those that every value misses: by far, or by anything if another case can be met."""
        tried: dict[Case, list[tuple[float, str]]] = defaultdict(list)
        for misses in self._misses.values():
            for case, pair in misses.items():
                tried[case].append(pair)
        statuses = {case: {status for _miss, status in pairs} for case, pairs in tried.items()}
        far = {case for case, pairs in tried.items() if min(pairs)[0] > _OUT_OF_REACH}
        if any("met" in seen for seen in statuses.values()):
            far |= {case for case, seen in statuses.items() if seen == {"missed"}}
        return far if len(far) < len(tried) else set()

    def _pick(self, options: Sequence[list[Cell]], far: set[Case]) -> list[Cell]:
        def miss(cells: list[Cell]) -> float:
            cases = [pair for cell in cells for case, pair in self._misses[cell].items() if case not in far]
            return sum(miss + _UNMET * (status != "met") for miss, status in cases) / max(len(cases), 1)

        misses = [miss(cells) for cells in options]
        good = min(misses, default=0) + MATTERS / 10
        near = [cells for cells, missed in zip(options, misses, strict=True) if missed <= good]
        return min(near, key=lambda cells: sum(map(self._distance, cells)), default=[])

    def _distance(self, cell: Cell) -> float:
        """Each setting changed counts for 1, and a larger change for a little more."""
        if (players := cell.scenario.variant.players) not in self._today:
            today = today_for(cell, self._run)
            self._today[players] = {key: value_in(today, key) for key in self._keys}
        pairs = [(self._today[players][key], value) for key, value in self._values[cell]]
        return sum(
            1 + abs(new - old) / 1000 if isinstance(old, int) and isinstance(new, int) else 1
            for old, new in pairs
            if old != new
        )


class Choice:
    """What a finished sweep chose, set against today's game."""

    def __init__(self, run: Run) -> None:
        noted = run.spec["choice"]
        self._run, self._options, self.targets = run, noted["options"], targets_of(run)
        self._far = {tuple(case) for case in noted["out_of_reach"]}
        self.cells = [run.cells[place] for place in noted["cells"]]
        self.todays = [cell for cell in run.aside if cell.labels == {"version": TODAY}]
        self.today, self.chosen = (
            Standing(cases_in(filter(None, map(run.result, cells))), self.targets)
            for cells in (self.todays, self.cells)
        )

    @cached_property
    def hp(self) -> dict[int, tuple[int, int]]:
        """Where the Esprit's PV were varied: today's and the chosen, by player count."""
        if not hp_keys(self._run):
            return {}
        variants = [
            (a.scenario.variant, b.scenario.variant) for a, b in zip(self.todays, self.cells, strict=True)
        ]
        return dict(sorted({old.players: (old.spirit_hp, new.spirit_hp) for old, new in variants}.items()))

    @cached_property
    def changes(self) -> dict[str, tuple[Any, Any]]:
        """The other settings that it changes, from today's value to the chosen."""
        old, new = self.todays[0].scenario, self.cells[0].scenario
        keys, per_count = printable_keys(self._run.spec["about"]), hp_keys(self._run)
        if new.keep_size and "deck" not in keys:
            keys += [key for key in new.settings if key not in keys and printable_keys([key])]
        pairs = {key: (value_in(old, key), value_in(new, key)) for key in keys if key not in per_count}
        return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}

    @cached_property
    def good_hp(self) -> dict[tuple[str, int], list[int]]:
        """Where PV alone were varied: those that surely meet the targets, by Esprit and player count."""
        keys = [key for key in self._run.spec["about"] if key not in CASE_KEYS]
        if not keys or keys != hp_keys(self._run):
            return {}
        found: dict[tuple[str, int], list[int]] = {}
        for cell, result in self._run.results():
            for case in (standing := Standing(cases_in([result]), self.targets)).cases:
                good = found.setdefault((case.spirits[0].name, case.players), [])
                good += [cell.scenario.variant.spirit_hp] if standing.status(case) == "met" else []
        return {case: sorted(good) for case, good in found.items()}

    @property
    def is_today(self) -> bool:
        return not self.changes and all(old == new for old, new in self.hp.values())

    @property
    def out_of_reach(self) -> list[Result]:
        return [case for case in self.chosen.cases if _case(case) in self._far]

    @cached_property
    def judgement(self) -> Judgement:
        """On the cases within reach, allowing for how many options it was chosen from."""
        return self._judge(self.today.cases, self.chosen.cases, self._options)

    @cached_property
    def overall(self) -> Judgement:
        return judge(self.today.cases, self.chosen.cases, self.targets, self._options)

    @cached_property
    def elsewhere(self) -> Judgement | None:
        """In the cases that the sweep itself did not play."""
        old, new = ([r for _cell, r in self._run.aside_results(elsewhere=side)] for side in (TODAY, CHOSEN))
        return judge(cases_in(old), cases_in(new), self.targets) if old else None

    @property
    def undealt(self) -> list[int]:
        return self._run.spec.get("undealt", [])

    @cached_property
    def tables(self) -> dict[str, "AtTable"]:
        today, chosen = by_table(self._run, TODAY), by_table(self._run, CHOSEN)
        cases = {table: (cases_in(today[table]), cases_in(chosen[table])) for table in today}
        return {
            table: AtTable(
                Standing(old, self.targets), Standing(new, self.targets), self._judge(old, new, len(cases))
            )
            for table, (old, new) in cases.items()
        }

    def within_reach(self, cases: Sequence[Result]) -> list[Result]:
        return [case for case in cases if _case(case) not in self._far] or list(cases)

    def _judge(self, before: Sequence[Result], after: Sequence[Result], comparisons: int) -> Judgement:
        return judge(self.within_reach(before), self.within_reach(after), self.targets, comparisons)

    def settings(self) -> Mapping[str, Any]:
        """What turns today's game into the chosen one."""
        today = self.todays[0].scenario.variant
        offset = today.number("spirit_hp_offset")
        hp = {f"spirit_hp.{players}": new - offset for players, (old, new) in self.hp.items() if old != new}
        if hp and today["spirit_hp"]:  # it overrides the table
            hp = {"spirit_hp": self.hp[today.players][1]}
        return hp | {key: new for key, (_old, new) in self.changes.items()}


@dataclass(frozen=True)
class AtTable:
    today: Standing
    chosen: Standing
    judgement: Judgement
