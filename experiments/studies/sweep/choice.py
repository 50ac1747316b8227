"""Which of a sweep's values to print: those nearest the goal, and of these the nearest to today's.

The Esprit's PV are printed for each player count, so each count has its own. Any other value is one for all.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from experiments.judging import Case, Goal, Status, case_of
from experiments.judging.cases import at_every_count, cases_in
from experiments.judging.spirit_hp import choose_hp, cost_of
from experiments.running.run import Cell, Run
from experiments.running.session import Session
from experiments.running.specs import SweepSpec
from experiments.scenario import CASE_KEYS, Scenario
from experiments.scenario.seating import is_about_bots
from experiments.scenario.values import value_in
from experiments.studies.opinions import ask_other_tables
from experiments.studies.sweep.effects import CHANGED

TODAY, CHOSEN = "today", "chosen"
_OUT_OF_REACH = 0.1  # a case that every value misses by this much must be mended some other way
_AS_GOOD = 0.001  # costs that are this near each other
_MOST_GAMES_TODAY, _MOST_GAMES_ELSEWHERE = 300_000, 6000  # of what is no cell, and is played aside

Values = tuple[tuple[str, Any], ...]


def printable_keys(keys: Sequence[str]) -> list[str]:
    """The settings that are the designers' to print, unlike who plays and how many."""
    return [key for key in keys if key not in (*CASE_KEYS, "seed") and not is_about_bots(key)]


def hp_keys(run: Run[SweepSpec]) -> list[str]:
    """The varied keys that move the one table of PV. Where an Esprit has its own PV, there is none."""
    parts = (
        key.split(".") for key in (*run.spec.question, *run.base.settings) if key.startswith("spirit_hp")
    )
    has_own = any(rest and not rest[0].isdigit() for _group, *rest in parts)
    return [] if has_own else [key for key in ("spirit_hp", "spirit_hp_offset") if key in run.spec.question]


def as_today(cell: Cell, run: Run[SweepSpec], keys: Sequence[str]) -> Scenario:
    """The cell's game, with these keys as they are today. Of several decks, the first is today's."""
    options = {key: value for key, value in cell.scenario.options.items() if key not in keys}
    file = run.base.file if run.base.file.path else run.cells[0].scenario.file
    return replace(
        cell.scenario,
        file=file if "deck" in keys else cell.scenario.file,
        options={**run.base.options, **options},
    )


def choose(session: Session[SweepSpec]) -> None:
    """Notes the chosen cells, and plays today's game beside them, then both elsewhere."""
    run = session.run
    chosen, keys = _best_cells(run), printable_keys(run.spec.question)
    todays = [as_today(cell, run, keys) for cell in chosen]
    if not chosen or any(today.problems() for today in todays):
        return
    played = {cell.key: cell.games for cell in run.cells}
    places = {cell: n for n, cell in enumerate(run.cells)}
    games = min(chosen[0].games or 1, _MOST_GAMES_TODAY)
    session.play_aside(
        [Cell({"version": TODAY}, one, games=played.get(one.match.key, games)) for one in todays]
    )
    versions = {TODAY: todays, CHOSEN: [cell.scenario for cell in chosen]}
    by_case = {name: {tuple(cases_in([one])): one for one in reversed(own)} for name, own in versions.items()}
    ask_other_tables(session, {name: list(own.values()) for name, own in by_case.items()})
    _play_elsewhere(
        session, todays[0], as_today(chosen[0], run, hp_keys(run)), min(games, _MOST_GAMES_ELSEWHERE)
    )
    run.spec.chosen = [places[cell] for cell in chosen]


def games_aside(run: Run[SweepSpec], games: int) -> int:
    """At most how many `choose` plays, second opinions apart, once each cell has had these."""
    keys = printable_keys(run.spec.question)
    groups = {tuple(cell.labels[key] for key in run.spec.question if key not in keys) for cell in run.cells}
    others = [one for one in _everywhere(run, run.base) if not set(cases_in([one])) <= set(run.spec.cases)]
    elsewhere = 2 * len(others) if keys != hp_keys(run) else 0
    return len(groups) * min(games, _MOST_GAMES_TODAY) + elsewhere * min(games, _MOST_GAMES_ELSEWHERE)


def _everywhere(run: Run[SweepSpec], scenario: Scenario) -> list[Scenario]:
    """In the cases that the sweep was not told to leave out."""
    return at_every_count(
        scenario, [k for k in CASE_KEYS if k in run.base.options and k not in run.spec.question]
    )


def _play_elsewhere(session: Session[SweepSpec], today: Scenario, best: Scenario, games: int) -> None:
    """Values that are one for all are also played in the cases that the sweep did not vary."""
    run, spec = session.run, session.run.spec
    for old, new in zip(_everywhere(run, today), _everywhere(run, best), strict=True):
        if today.match.key == best.match.key or old.problems() or set(cases_in([old])) <= set(spec.cases):
            continue
        if new.problems():
            spec.undealt.append(new.variant.players)
            continue
        spec.cases = sorted({*spec.cases, *cases_in([new])})
        if old.match.key != new.match.key:
            session.play_aside(
                [Cell({"elsewhere": TODAY}, old, games=games), Cell({"elsewhere": CHOSEN}, new, games=games)]
            )


def _best_cells(run: Run[SweepSpec]) -> list[Cell]:
    """One for each case, table of bots and seed that is varied."""
    spec, misses = run.spec, _misses(run)
    keys, per_count = printable_keys(spec.question), hp_keys(run)
    groups: dict[tuple[Any, ...], list[Cell]] = defaultdict(list)
    for cell in misses:
        groups[tuple(cell.labels[key] for key in spec.question if key not in keys)].append(cell)
    tried = [cells for cells in groups.values() if len(cells) > 1] or list(groups.values())
    spec.options = max(map(len, tried), default=1)
    needed = Counter(cells[0].scenario.variant.players for cells in tried)
    options: dict[Values, dict[int, dict[int, list[Cell]]]] = defaultdict(
        lambda: defaultdict(lambda: defaultdict(list))
    )
    for cell in (cell for cells in tried for cell in cells):
        shared = (key for key in keys if key not in per_count and cell.labels.get(CHANGED) in (None, key))
        variant = cell.scenario.variant
        options[tuple((key, cell.labels[key]) for key in shared)][variant.players][variant.spirit_hp].append(
            cell
        )
    today = {cells[0].scenario.variant.players: as_today(cells[0], run, keys) for cells in tried}

    def cost(cells: Sequence[Cell]) -> float:
        cases = (pair for cell in cells for pair in misses[cell].items())
        return fmean([cost_of(miss) for case, miss in cases if case not in spec.out_of_reach] or [0])

    whole: dict[Values, list[Cell]] = {}
    for values, by_count in options.items():
        costs = {
            n: {hp: cost(own) for hp, own in by_count[n].items() if len(own) >= needed[n]} for n in needed
        }
        if all(costs.values()):
            table = choose_hp(costs, {players: one.variant.spirit_hp for players, one in today.items()})
            whole[values] = [cell for players, hp in table.items() for cell in by_count[players][hp]]
    least = min(map(cost, whole.values()), default=0)
    near = [values for values, cells in whole.items() if cost(cells) <= least + _AS_GOOD]
    return whole[min(near, key=lambda values: _distance(today[min(today)], values))] if near else []


def _misses(run: Run[SweepSpec]) -> dict[Cell, dict[Case, float]]:
    """It also notes the cases that no value mends: those missed by far, or by all if another can be met."""
    goal, misses = Goal.parse(run.spec.targets), dict[Cell, dict[Case, float]]()
    if printable_keys(run.spec.question) == hp_keys(run) and goal.case_by_case.targets:
        goal = goal.case_by_case  # PV are never chosen for what they do to one card
    statuses, least = defaultdict[Case, set[Status]](set), dict[Case, float]()
    for cell, result in run.results():
        kinds = zip(run.base.variant.actions, cell.scenario.variant.actions, strict=False)
        if run.spec.design == "sample" and any(before and not after for before, after in kinds):
            continue  # it drops a kind of Action, which chance drew and nobody asked for
        for _spirit, games in result.by_spirit():
            misses.setdefault(cell, {})[case := case_of(games)] = goal.miss(games)
            statuses[case].add(goal.status(games))
            least[case] = min(least.get(case, _OUT_OF_REACH), goal.miss(games, reach=0))
    can_be_met = any(Status.MET in seen for seen in statuses.values())
    far = [
        c
        for c, seen in statuses.items()
        if least[c] >= _OUT_OF_REACH or (can_be_met and seen == {Status.MISSED})
    ]
    run.spec.out_of_reach = sorted(far) if len(far) < len(statuses) else []
    return misses


def _distance(today: Scenario, values: Values) -> float:
    """Each setting changed counts for 1, and a larger change for a little more."""
    pairs = [(old, new) for key, new in values if (old := value_in(today, key)) != new]
    return sum(1 + (abs(new - old) / 1000 if type(old) is type(new) is int else 0) for old, new in pairs)
