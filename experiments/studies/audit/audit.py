"""Plays an audit: the versions of every case, the tests of what they showed, and the remedies."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from typing import Any

from experiments.language import _
from experiments.language.wording import duration
from experiments.running.clock import now
from experiments.running.effort import MAX_GAMES
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import Session, opened
from experiments.scenario import Scenario
from experiments.stats.sequential import Looks
from experiments.studies.audit import questions
from experiments.studies.audit.causes import verdict
from experiments.studies.audit.evidence import FIRST, FORMAT, SEARCH, CaseId, Place
from experiments.studies.audit.findings import Topic, topics
from experiments.studies.audit.intent import Intent
from experiments.studies.audit.narrowing import EXTRA_GAMES, narrow
from experiments.studies.audit.remedies import can_have_remedy, was_searched
from experiments.studies.audit.remedy_search import search_remedy
from experiments.studies.audit.schedule import Scenarios, Schedule, other_tables
from experiments.studies.audit.training import train
from experiments.studies.audit.versions import BASE, WEIGHTS, WIDE, versions_of
from experiments.studies.cases import cases_of
from experiments.studies.edits import Space
from experiments.studies.edits.ranges import usual_hp
from experiments.studies.request import Request
from experiments.studies.slow_games import is_slow, without_foresight
from experiments.studies.tournament import LONE
from sim.problems import InputError, Message, Option
from sim.settings import whole_number

USUAL_GAMES = 17_600  # the most that a version of a case gets
_SLOW_FACTOR = 8  # it gets this many times fewer where the bots must look ahead at every turn
_FEWEST_SEARCH_GAMES = 50  # fewer would leave nearly every finding undecided
_FIRST_SHARE, _REMEDIES_UNTIL = 0.45, 0.9  # of `hours`

# For the estimate of time: the share of its games that a version plays before it is settled; what the
# later steps play, in versions' worth of games; and what the search for remedies plays in any audit.
_UNSETTLED, _LATER_GAMES, _LATER_GAMES_A_CASE, _SEARCH_GAMES = 0.14, 60, 8, 100_000
_SECONDS, _SECONDS_A_CASE = 10, 2  # to read the games and draw the report


@contextmanager
def auditing(
    request: Request,
    progress: Progress,
    turns: Any = None,
    minutes_per_turn: Any = None,
    search_games: Any = None,
    lock: Sequence[str] = (),
    within: Mapping[str, Any] | None = None,
) -> Iterator[Run]:
    effort, intent = request.effort(), Intent.parse(turns, minutes_per_turn)
    base = request.base_of_cases(progress)
    if LONE in base.roster.labels:
        raise InputError(Message("In an audit no bot may be called {name}.", name=LONE))
    search_games = (
        0 if search_games is None else whole_number(Option("search_games"), search_games, 1, MAX_GAMES)
    )
    cases = {
        CaseId(str(case.variant["spirit"]), case.variant.players): case.as_dealt()
        for case in cases_of(base, request.narrowing, progress)
    }
    space, scenarios = (
        Space(base, list(cases.values()), lock=lock, within=within or {}, one_key=True),
        Scenarios(cases),
    )
    cells = scenarios.cells(
        Place(FIRST, key, version)
        for key, case in cases.items()
        for version in versions_of(case, _hp_to_try(space, case))
    )
    spec: dict[str, Any] = {
        "format": FORMAT,
        "intent": asdict(intent),
        "folder": effort.out.as_posix() if effort.out else ".",
        "tables": other_tables(base),
        "stops_early": not (effort.games or effort.hours or effort.precision),
        "lines": [],
        "remedies": {},
    }
    with opened("audit", base, spec, cells, effort, progress) as session:
        _begin(session, cells)
        schedule = Schedule(session, scenarios)
        train(schedule)
        schedule.settle(lambda: questions.first_stage(schedule.evidence))
        found = _told_exactly(schedule, topics(schedule.evidence))
        progress.inform(_("Testing the findings again, on fresh deals and with other bots:"))
        _play_best_hp(schedule)
        found = _test_and_mend(schedule, found, space)
        if search_games or effort.hours:
            _test_with_search(schedule, found, search_games)
            _test_and_mend(schedule, found, space)  # a finding that search reverses makes room for another
        yield session.finish()


def _hp_to_try(space: Space, case: Scenario) -> tuple[int, int]:
    """PV that no remedy may change are still worth a curve."""
    low, high = space.hp_range(case)
    return (low, high) if low < high else usual_hp(case)


def _test_games(games: int, cases: int, slow: bool) -> int:
    """More in a small audit, so that a rare card is met; fewer in a long audit of few cases."""
    return max(min(games if slow else WEIGHTS[WIDE] * games, USUAL_GAMES), round(games * min(cases / 3, 1)))


def _begin(session: Session, cells: Sequence[Cell]) -> None:
    """The game as it is, in full, and every other version up to its first look."""
    effort, spec = session.effort, session.run.spec
    wide = [cell for cell in cells if cell.labels["version"] == WIDE]
    slow = 3 * sum(is_slow(cell.scenario) for cell in wide) >= len(wide)
    if effort.hours or effort.precision:
        if effort.hours:
            left = duration(max(session.deadline() - now(), 0))
            session.progress.inform(
                _("The audit has {time} left. First, the versions of each case:", time=left)
            )
        games = session.play(cells, USUAL_GAMES, _FIRST_SHARE)
        spec |= {"games": games, "test_games": _test_games(games, len(wide), slow)}
        return
    games = effort.games or USUAL_GAMES // (_SLOW_FACTOR if slow else 1)
    spec |= {"games": games, "test_games": _test_games(games, len(wide), slow)}
    spec["narrows"] = spec["stops_early"] and not slow
    if slow and not effort.games:
        session.progress.warn(
            _(
                "These cards make the bots think for long, so each version plays at most {games} games. "
                "{@games} or {@hours} gives more.",
                games=games,
            )
        )
    _announce(session, wide, len(cells))
    looks = Looks(games, spec["stops_early"]).counts
    counts = {BASE: looks, WIDE: [WEIGHTS[WIDE] * games]}
    session.play_each([(cell, n) for cell in cells for n in counts.get(cell.labels["version"], looks[:1])])


def _announce(session: Session, wide: Sequence[Cell], versions: int) -> None:
    """Later steps depend on what is found, so they count for the games that they usually take."""
    spec, cases = session.run.spec, len(wide)
    first = WEIGHTS[WIDE] * cases + versions * (_UNSETTLED if spec["stops_early"] else 1)
    later = _LATER_GAMES + (_LATER_GAMES_A_CASE + EXTRA_GAMES * WEIGHTS[WIDE] * spec["narrows"]) * cases
    seconds = session.seconds_for(wide, spec["games"]) * (first + later) / (WEIGHTS[WIDE] * cases)
    searching = [Cell({}, without_foresight(cell.scenario)) for cell in wide]
    seconds += session.seconds_for(searching, _SEARCH_GAMES // cases) + _SECONDS + _SECONDS_A_CASE * cases
    session.progress.inform(_("The audit takes about {time}.", time=duration(seconds)))
    session.keep_awake_for(seconds)


def _play_best_hp(schedule: Schedule) -> None:
    schedule.settle(lambda: questions.tables_and_hp(schedule.evidence))
    chosen = questions.best_hp(schedule.evidence)
    schedule.settle(
        lambda: (step for case, versions in chosen for step in questions.briefly(case, *versions))
    )


def _told_exactly(schedule: Schedule, found: Sequence[Topic]) -> Sequence[Topic]:
    """The same list if no game was needed. More games may show that another case is the worst."""
    while schedule.settle(partial(questions.told_cases, found)):
        found = topics(schedule.evidence)
    return found


def _test_and_mend(schedule: Schedule, found: Sequence[Topic], space: Space) -> Sequence[Topic]:
    """One remedy at a time, since each may cure findings that then need none of their own."""
    remedies = schedule.evidence.spec["remedies"]
    while True:
        schedule.settle(partial(questions.retests, tested := found))
        if (found := _told_exactly(schedule, tested)) is not tested:
            continue
        heads = (cause.finding for cause in verdict(found).top)
        finding = next((f for f in heads if can_have_remedy(f) and not was_searched(f)), None)
        if finding and _has_time_for_remedy(schedule.session, len(remedies)):
            if not remedies:
                schedule.session.progress.inform(_("Looking for remedies:"))
            remedies[finding.fault.key] = search_remedy(schedule, space, finding)
        elif narrow(schedule, found):
            found = _told_exactly(schedule, topics(schedule.evidence))
        else:
            return found


def _has_time_for_remedy(session: Session, searched: int) -> bool:
    """The first is searched whatever the hours. The same command then stops after as many."""
    note = f"remedies within {session.effort.hours} hours after {session.run.spec['games']}"
    if searched and session.runner.games_played and now() > session.deadline(_REMEDIES_UNTIL):
        session.note(note, session.noted(note) or searched)
    session.run.spec["out_of_time"] = late = 0 < session.noted(note) <= searched
    return not late


def _test_with_search(schedule: Schedule, found: Sequence[Topic], asked: int) -> None:
    """With no count asked, as many games as the time left allows. A resumed audit keeps that count."""
    session, games = schedule.session, schedule.evidence.spec["games"]
    cells = schedule.scenarios.cells(
        cause.finding.case.at(SEARCH, remedy).place(version)
        for cause in verdict(found).top
        for remedy in ("", cause.remedy or "")
        for version in cause.finding.fault.versions
    )
    if not cells:
        return
    note = f"search games after {games}"
    count = asked or session.noted(note)
    if not count and (left := session.deadline() - now()) > 0:
        count = min(int(0.7 * left / max(session.seconds_for(cells, 10) / 10, 1e-6)), games)
        count = count if count >= _FEWEST_SEARCH_GAMES else 0
        session.note(note, count)
    if not count:
        session.progress.warn(_("{@hours} leaves too little time for the tests with the search bot."))
        return
    session.progress.inform(
        _("With the search bot, which is slower ({@search_games} {games}):", games=str(count))
    )
    session.play_exactly(cells, count)
    for cell in cells:
        schedule.evidence.add(cell)
