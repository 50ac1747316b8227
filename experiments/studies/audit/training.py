"""Trains a bot in some cases of an audit, to look for a line of play that beats every style."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from experiments.language import plural
from experiments.scenario import Scenario
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.schedule import Schedule
from experiments.studies.audit.versions import LEARNT, SHAPE, scenario_of
from experiments.studies.train.learning import BRIEF_GAMES, LABEL, learnt_once, pilot
from strategies.roster import LEARNT_SUFFIX

_USUAL_PLAYERS = 4
_FULL_FROM = 6000  # games a version; a smaller audit trains less
_HOURS_SHARE = 0.15
_MOST_GAMES = 2_000_000


def bot_file(case: CaseResults) -> str:
    """Written beside the report. It is numbered, since an Esprit's name may be no name for a file."""
    number = list(case.evidence.versions).index(case.id) + 1
    return f"learnt-{number}{'-remedy' * bool(case.remedy)}{LEARNT_SUFFIX}"


def habit_scenario(case: CaseResults) -> Scenario:
    """The one whose games the habits name: the fresh deals of the training."""
    return _for_training(case[LEARNT].scenario).fresh()


def _for_training(scenario: Scenario) -> Scenario:
    """On deals that no stage plays."""
    return scenario.fresh().fresh()


def train(schedule: Schedule) -> None:
    """Briefly, and in one case for each Esprit; with `hours`, in every case. Win chances too."""
    session, evidence = schedule.session, schedule.evidence
    cases = evidence.cases if session.effort.hours else _one_for_each_spirit(evidence.cases)
    games = _games(schedule, len(cases))
    session.progress.inform(plural("Training a bot in {n} case:", "Training a bot in {n} cases:", len(cases)))
    session.progress.begin(len(cases))
    for case in cases:
        habits = _learn(schedule, case, games)
        evidence.spec.lines.append({**case.id._asdict(), "games": games, "habits": habits})
        session.progress.advance(1)
    session.progress.end()
    schedule.settle(lambda: [(case, [version]) for case in cases for version in (LEARNT, SHAPE)])


def train_again(schedule: Schedule, case: CaseResults) -> None:
    """With the case's remedy, which might otherwise look sound only because the bot does not adapt."""
    _learn(schedule, case, schedule.evidence.spec.lines[0]["games"])


def _learn(schedule: Schedule, case: CaseResults, games: int) -> list[dict[str, Any]]:
    """Gives its habits."""
    scenario = _for_training(scenario_of(schedule.scenarios.cases[case.id], case.remedy))
    bot, habits = learnt_once(schedule.session, scenario, games, LABEL, with_habits=not case.remedy)
    file = f"{case.evidence.spec.folder}/{bot_file(case)}"
    schedule.scenarios.learnt[case.id, case.remedy] = replace(bot, file=file)
    return habits


def _one_for_each_spirit(cases: Iterable[CaseResults]) -> list[CaseResults]:
    nearest: dict[str, CaseResults] = {}
    for case in sorted(cases, key=lambda case: abs(case.id.players - _USUAL_PLAYERS)):
        nearest.setdefault(case.id.spirit, case)
    return list(nearest.values())


def _games(schedule: Schedule, cases: int) -> int:
    """With `hours`, what its share of them allows. A resumed audit keeps that count."""
    session, version_games = schedule.session, schedule.evidence.spec.games
    brief = max(round(BRIEF_GAMES * min(version_games / _FULL_FROM, 1)), 1000)
    if not (hours := session.effort.hours):
        return brief

    def afforded() -> int:
        each = pilot(next(iter(schedule.scenarios.cases.values())), session.progress)[1]
        return min(max(round(_HOURS_SHARE * 3600 * hours / cases / each), 1000), _MOST_GAMES)

    return session.once(f"training games after {version_games}", afforded)
