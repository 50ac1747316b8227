"""Plays an audit: the versions of every case, the tests of what they showed, and the remedies."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from statistics import fmean
from typing import Any

from experiments.judging import Goal, case_of
from experiments.language import _
from experiments.language.typed_numbers import plain_range
from experiments.language.wording import duration
from experiments.running.clock import now
from experiments.running.effort import MAX_GAMES, decimal
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import Session, opened
from experiments.running.specs import AuditSpec
from experiments.running.work import work_of
from experiments.scenario import Scenario
from experiments.scenario.seating import LONE, at_table, without_foresight
from experiments.stats.sequential import Looks
from experiments.studies.audit import questions
from experiments.studies.audit.causes import Cause, by_cause
from experiments.studies.audit.evidence import EXPERTS, FIRST, SEARCH, CellId
from experiments.studies.audit.findings import Topic, topics
from experiments.studies.audit.remedies import can_have_remedy, was_searched
from experiments.studies.audit.remedy_search import search_remedy
from experiments.studies.audit.schedule import Scenarios, Schedule
from experiments.studies.audit.training import train, train_again
from experiments.studies.audit.versions import BASE, LEARNT, WEIGHTS, WIDE, versions_of
from experiments.studies.cards.cards import survey_aside
from experiments.studies.edits import Space
from experiments.studies.edits.hp_table import best_hp
from experiments.studies.edits.scoring import scorer_of
from experiments.studies.opinions import NAMED_TABLES
from experiments.studies.request import Request
from sim.limits import MAX_TURNS
from sim.problems import InputError, Message, Option, at
from sim.settings import whole_number

USUAL_GAMES = 17_600  # the most that a version of a case gets
_FEWEST_USUAL, _FULL_CASES = 6400, 6  # more cases share those games, down to what the thresholds need
_EXPERTS_FROM = 0.5  # hours: they take minutes to learn
_FEWEST_SEARCH_GAMES = 50  # fewer would leave nearly every finding undecided
_FEWEST_FOR_HP = 50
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
    targets: Sequence[str] = (),
) -> Iterator[Run]:
    """`turns` is the intended length, in place of that of the `targets`."""
    effort, base = request.effort(), request.aiming_at(targets).base_of_cases(progress)
    if LONE in base.roster.labels:
        raise InputError(Message("In an audit no bot may be called {name}.", name=LONE))
    search_games = (
        0 if search_games is None else whole_number(Option("search_games"), search_games, 1, MAX_GAMES)
    )
    cases = {case_of(case): case.as_dealt() for case in request.cases_of(base, progress)}
    played, scenarios = list(cases.values()), Scenarios(cases)
    goal = _goal(targets, turns, played)
    space = Space(base, played, lock=lock, within=within or {}, one_key=True)
    cells = scenarios.cells(
        CellId(FIRST, key, version) for key in cases for version in versions_of(cases[key])
    )
    spec = AuditSpec(
        goal.texts,
        minutes_per_turn=_pace(minutes_per_turn),
        folder=effort.out.as_posix() if effort.out else ".",
        tables=[table for table in NAMED_TABLES if table != base.roster.typed],
        stops_early=not (effort.games or effort.hours or effort.precision),
    )
    with opened(base, spec, cells, effort, progress) as session:
        _begin(session, cells)
        survey_aside(session, played, spec.games // 2 + 1)
        schedule = Schedule(session, scenarios)
        train(schedule)
        schedule.settle(lambda: questions.first_stage(schedule.evidence))
        found = _told_exactly(schedule, topics(schedule.evidence))
        games = max(spec.games // 16, _FEWEST_FOR_HP)
        chosen = best_hp(space, scorer_of(session, goal, games), {}, games)
        spec.hp = {"{} {}".format(*case_of(case)): hp for case, hp in chosen.items()}
        progress.inform(_("Testing the findings again, on fresh deals and with other bots:"))
        schedule.settle(lambda: questions.tables_and_hp(schedule.evidence))
        found = _test_and_mend(schedule, found, space)
        if effort.hours:
            _test_with_experts(schedule, found, effort.hours)
        if search_games or effort.hours:
            _test_with_search(schedule, found, search_games)
            _test_and_mend(schedule, found, space)  # a finding that search reverses makes room for another
        yield session.finish()


def _goal(targets: Sequence[str], turns: Any, played: Sequence[Scenario]) -> Goal:
    if turns is None:
        return Goal.parse(targets, played)
    span = re.fullmatch(r"(\d{1,4})\.\.(\d{1,4})", "".join(plain_range(str(turns)).split()))
    if not (span and 1 <= int(span[1]) < int(span[2]) <= MAX_TURNS):
        raise InputError(at(Option("turns"), Message("write a range of turns, as in 10..15.")))
    others = [target.text for target in Goal.parse(targets) if target.measure != "turns"]
    return Goal.parse([*others, f"turns={span[0]}"], played)


def _pace(minutes: Any) -> float:
    pace = decimal(Option("minutes_per_turn"), minutes)
    if pace is not None and not 0 < pace <= 60:
        raise InputError(at(Option("minutes_per_turn"), Message("give a time above 0 and up to 60 minutes.")))
    return pace or AuditSpec.minutes_per_turn


def _set_games(spec: AuditSpec, games: int, wide: Sequence[Cell]) -> None:
    """Tests get more in a small audit, so that a rare card is met; and fewer at tables that cost more."""
    case = wide[len(wide) // 2].scenario
    dearer = fmean(work_of(at_table(case, table)) for table in spec.tables) / work_of(case)
    spec.games, most = games, min(WEIGHTS[WIDE] * games, USUAL_GAMES)
    spec.test_games = max(most, round(games * min(len(wide) / 3, 1)))
    spec.table_games = max(round(spec.test_games / max(dearer, 1)), 1)


def _begin(session: Session[AuditSpec], cells: Sequence[Cell]) -> None:
    """The game as it is, in full, and every other version up to its first look."""
    effort, spec = session.effort, session.run.spec
    wide = [cell for cell in cells if cell.labels["version"] == WIDE]
    if effort.hours or effort.precision:
        _set_games(spec, session.play(cells, USUAL_GAMES, _FIRST_SHARE), wide)
        return
    usual = min(max(USUAL_GAMES * _FULL_CASES // len(wide) // 1600 * 1600, _FEWEST_USUAL), USUAL_GAMES)
    _set_games(spec, games := effort.games or usual, wide)
    _announce(session, wide, len(cells))
    looks = Looks(games, spec.stops_early).counts
    counts = {BASE: looks, WIDE: [WEIGHTS[WIDE] * games]}
    session.play_each([(cell, n) for cell in cells for n in counts.get(cell.labels["version"], looks[:1])])


def _announce(session: Session, wide: Sequence[Cell], versions: int) -> None:
    """Later steps depend on what is found, so they count for the games that they usually take."""
    spec, cases = session.run.spec, len(wide)
    first = WEIGHTS[WIDE] * cases + versions * (_UNSETTLED if spec.stops_early else 1)
    later = _LATER_GAMES + _LATER_GAMES_A_CASE * cases
    seconds = session.seconds_for(wide, spec.games) * (first + later) / (WEIGHTS[WIDE] * cases)
    searching = [Cell({}, without_foresight(cell.scenario)) for cell in wide]
    seconds += session.seconds_for(searching, _SEARCH_GAMES // cases) + _SECONDS + _SECONDS_A_CASE * cases
    session.progress.inform(_("The audit takes about {time}.", time=duration(seconds)))
    session.keep_awake_for(seconds)


def _told_exactly(schedule: Schedule, found: Sequence[Topic]) -> Sequence[Topic]:
    """The same list if no game was needed. More games may show that another case is the worst."""
    while schedule.settle(partial(questions.told_cases, found)):
        found = topics(schedule.evidence)
    return found


def _test_and_mend(schedule: Schedule, found: Sequence[Topic], space: Space) -> Sequence[Topic]:
    """One remedy at a time, since each may cure findings that then need none of their own."""
    session, spec, remedies = schedule.session, schedule.evidence.spec, schedule.evidence.spec.remedies
    while True:
        schedule.settle(partial(questions.retests, tested := found))
        if (found := _told_exactly(schedule, tested)) is not tested:
            continue
        heads = (cause.finding for cause in by_cause(found).top)
        finding = next((f for f in heads if can_have_remedy(f) and not was_searched(f)), None)
        asked = f"remedies within {session.effort.hours} hours after {spec.games}"
        spec.out_of_time = bool(finding and remedies) and session.stops_at(
            asked, len(remedies), _REMEDIES_UNTIL
        )
        if not finding or spec.out_of_time:  # the first is searched whatever the hours
            return found
        if not remedies:
            session.progress.inform(_("Looking for remedies:"))
        remedy = remedies[finding.fault.key] = search_remedy(schedule, space, finding)
        if remedy and LEARNT in finding.fault.versions:
            train_again(schedule, finding.case.at(FIRST, remedy))


def _cells_at(schedule: Schedule, stage: str, causes: Sequence[Cause]) -> list[Cell]:
    """Each finding's own case, as it is and with its remedy."""
    return schedule.scenarios.cells(
        cause.finding.case.at(stage, remedy).cell_id(version)
        for cause in causes
        for remedy in ("", cause.remedy or "")
        for version in cause.finding.fault.versions
    )


def _test_with_experts(schedule: Schedule, found: Sequence[Topic], hours: float) -> None:
    """The first remedy may look sound only because nobody adapts to it."""
    first = [cause for cause in by_cause(found).top if cause.remedy][:1]
    if first and hours < _EXPERTS_FROM:
        schedule.session.progress.warn(
            _("{@hours} leaves too little time to try the first remedy among experts.")
        )
    elif first:
        schedule.play_exactly(_cells_at(schedule, EXPERTS, first), schedule.evidence.spec.table_games)


def _test_with_search(schedule: Schedule, found: Sequence[Topic], asked: int) -> None:
    """With no count asked, as many games as the time left allows. A resumed audit keeps that count."""
    session, games = schedule.session, schedule.evidence.spec.games
    cells = _cells_at(schedule, SEARCH, by_cause(found).top)
    if not cells:
        return

    def afforded() -> int | None:
        count = int(0.7 * (session.deadline() - now()) / max(session.seconds_for(cells, 10) / 10, 1e-6))
        return min(count, games) if min(count, games) >= _FEWEST_SEARCH_GAMES else None

    if not (count := asked or session.once(f"search games after {games}", afforded)):
        session.progress.warn(_("{@hours} leaves too little time for the tests with the search bot."))
        return
    session.progress.inform(
        _("With the search bot, which is slower ({@search_games} {games}):", games=str(count))
    )
    schedule.play_exactly(cells, count)
