"""Plays an audit: every version of every case, then the tests of what that showed."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from experiments.auditing.evidence import FIRST, FRESH, NO_STAND_INS, Case, Evidence, labels_of
from experiments.auditing.findings import MOST_FINDINGS, SEARCH, Finding, all_findings
from experiments.auditing.hp_table import suggested_hp
from experiments.auditing.intent import Intent
from experiments.auditing.versions import (
    BASE,
    scenario_of,
    split,
    usual_share,
    versions_of,
    weight_of,
    with_blank_stand_ins,
)
from experiments.language import _
from experiments.running.effort import MAX_GAMES, Effort
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import Session, opened
from experiments.scenario import Scenario
from experiments.studies.cases import cases_of, fresh
from experiments.studies.tournament import LONE
from sim.problems import InputError, Message
from sim.settings import whole_number

USUAL_GAMES = 15_000  # for each version of each case
SEARCH_ROLLOUTS = 100
_FEWEST_SEARCH_GAMES = 50  # fewer would leave nearly every finding undecided
_FIRST_SHARE = 0.6  # of --hours
_TEST_SHARE = 0.3  # of the games of that first stage

Wanted = tuple[str, Case, str]  # stage, case, version


@dataclass(frozen=True)
class Audit:
    base: Scenario
    narrowing: Mapping[str, Any] = field(default_factory=dict)
    intent: Intent = field(default_factory=Intent)
    search_games: int | str | None = None


@contextmanager
def auditing(asked: Audit, effort: Effort, progress: Progress) -> Iterator[Run]:
    base = asked.base
    if LONE in base.roster.labels:
        raise InputError(Message("In an audit no bot may be called {name}.", name=LONE))
    search_games = (
        0 if asked.search_games is None else whole_number("--search-games", asked.search_games, 1, MAX_GAMES)
    )
    cases = {
        Case(str(case.variant["spirit"]), case.variant.players): _as_dealt(case)
        for case in cases_of(base, asked.narrowing, progress)
    }
    cells = _cells(
        cases, ((FIRST, case, v) for case, scenario in cases.items() for v in versions_of(scenario))
    )
    spec: dict[str, Any] = {
        "intent": asdict(asked.intent),
        "folder": effort.out.as_posix() if effort.out else ".",
    }
    with opened("audit", base, spec, cells, effort, progress) as session:
        spec["games"] = games = session.play(cells, round(USUAL_GAMES * usual_share(base)), _FIRST_SHARE)
        progress.inform(_("Testing the findings again, on fresh deals and with other bots:"))
        evidence = Evidence(session.run)
        findings = all_findings(evidence)[:MOST_FINDINGS]
        tests = [test for finding in findings for test in _tests_of(finding)]
        second = evidence.second_bots
        tests += [(second, s.case, v) for s in evidence.cases for v in (BASE, *s.versions("spirit_hp="))]
        again = _cells(cases, (test for test in tests if test[0] != SEARCH))
        session.play_exactly(again, test_games := _test_games(games, cells, again))
        _play_best_hp(session, cases, test_games)
        if search_games or effort.hours:
            searching = [replace(c, weight=1) for c in _cells(cases, (t for t in tests if t[0] == SEARCH))]
            _test_with_search(session, searching, search_games, games)
        yield session.finish()


def _test_games(games: int, first: list[Cell], tests: list[Cell]) -> int:
    """Fewer in a long audit of few cases, whose tests would otherwise overrun --hours."""
    share = _TEST_SHARE * sum(cell.weight for cell in first) / sum(cell.weight for cell in tests)
    return min(games, max(USUAL_GAMES, round(games * share)))


def _play_best_hp(session: Session, cases: Mapping[Case, Scenario], games: int) -> None:
    evidence = Evidence(session.run)
    second = evidence.second_bots
    wanted = [
        (stage, seen.case, version)
        for first in evidence.cases
        for seen, stage in ((first, FRESH), (first.at(second), second))
        if not seen.at(stage).has(version := f"spirit_hp={suggested_hp(seen)}")
    ]
    session.play_exactly(_cells(cases, wanted), games)


def _as_dealt(case: Scenario) -> Scenario:
    """--keep-size shapes the deck under audit, and not the versions made from it."""
    return replace(case.having(case.settings), keep_size=False) if case.keep_size else case


def _tests_of(finding: Finding) -> Iterator[Wanted]:
    case = finding.seen.case
    yield from ((stage, case, version) for stage in finding.stages for version in finding.fault.versions)
    if finding.remedy_to_try:
        yield FRESH, case, finding.remedy_to_try


def _cells(cases: Mapping[Case, Scenario], wanted: Iterable[Wanted]) -> list[Cell]:
    """Each once, less those that cannot be dealt."""
    cells = []
    for stage, spirit, players, version in dict.fromkeys(tuple(labels_of(*one).values()) for one in wanted):
        case = Case(spirit, players)
        scenario = scenario_of(_at_stage(cases[case], stage), version)
        scenario = with_blank_stand_ins(scenario) if stage == NO_STAND_INS else scenario
        if not scenario.problems():
            cells.append(Cell(labels_of(stage, case, version), scenario, weight_of(version)))
    return cells


def _at_stage(case: Scenario, stage: str) -> Scenario:
    if stage == FIRST:
        return case
    if stage.startswith("bots="):
        case = case.with_bots(split(stage)[1])
    return fresh(case.having({"bot.search.rollouts": SEARCH_ROLLOUTS}) if stage == SEARCH else case)


def _test_with_search(session: Session, cells: list[Cell], asked: int, games: int) -> None:
    """With no count asked, as many games as the time left allows. A resumed audit keeps that count."""
    if not cells:
        return
    note = f"search games after {games}"
    count = asked or session.noted(note)
    if not count and (left := session.deadline() - time.monotonic()) > 0:
        count = min(int(0.7 * left / max(session.seconds_for(cells, 10) / 10, 1e-6)), games)
        count = count if count >= _FEWEST_SEARCH_GAMES else 0
        session.note(note, count)
    if count:
        session.progress.inform(
            _("With the search bot, which is slower (--search-games {games}):", games=str(count))
        )
        session.play_exactly(cells, count)
    else:
        session.progress.warn(_("--hours leaves too little time for the tests with the search bot."))
