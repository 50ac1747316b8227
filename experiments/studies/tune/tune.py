"""What is the least that I must change to reach my targets? Searches, then replays on fresh deals."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from experiments.language import _
from experiments.running.pacing import scaled
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import Session, opened
from experiments.scenario import Scenario
from experiments.studies.cases import cases_of, fresh, other_populations
from experiments.studies.edits import Changes, Space
from experiments.studies.edits.search import MOST_EDITS, Search, usual_trials
from experiments.studies.edits.trials import CONFIRMING
from experiments.studies.other_tables import table_cells
from experiments.studies.request import Request
from experiments.studies.slow_games import FEWER_GAMES, is_slow
from experiments.studies.targets import Target, parse_targets
from experiments.studies.tune.conclusion import Conclusion
from experiments.studies.tune.exploits import try_exploits
from experiments.studies.tune.judge import judge_of
from experiments.studies.tune.timing import USUAL_GAMES, Rounds, run_in_time, within_hours
from sim.problems import InputError, Message, Option, at
from sim.settings import whole_number

MAX_TRIALS = 1_000_000
FINAL_FACTOR = 20
_SECOND_WEIGHT = 0.1
_SETTLED_WEIGHT, _FEWEST_SETTLED = 0.25, 5000  # of the replay's games, for a case that is surely met
_SURE = 1 - 1e-8  # nearly six standard errors, so that fewer fresh games will not leave it in doubt
_NEAR = 0.01  # a miss that fresh deals, and more of them, may yet find to be none


@contextmanager
def tuning(
    request: Request,
    progress: Progress,
    targets: Sequence[str] = (),
    only: Sequence[str] = (),
    trials: Any = None,
    lock: Sequence[str] = (),
    within: Mapping[str, Any] | None = None,
) -> Iterator[Run]:
    effort, base, aims = request.effort(), request.base_of_cases(progress), parse_targets(targets)
    if effort.precision:
        raise InputError(
            at(Option("precision"), Message("tune does not take this. Give {@games} or {@hours}."))
        )
    cases = cases_of(base.as_dealt(), request.narrowing, progress)
    space = Space(base, cases, only, lock, within or {})
    if not (space.start() or space.edits or space.ranges.hps):
        raise InputError(Message("Nothing is left to tune: every lever is fixed or cannot move."))
    most = usual_trials(space) if trials is None else whole_number(Option("trials"), trials, 1, MAX_TRIALS)
    spec: dict[str, Any] = {"about": [target.text for target in aims], "finalists": []}
    with opened("tune", base, spec, [], effort, progress) as session:
        games, most = within_hours(session, space, most)
        spec["asked"] = {"only": ",".join(only) or None, "lock": list(lock), "games": games}
        spec["asked"] |= {
            "within": space.ranges.typed,
            "trials": None if most == usual_trials(space) else most,
        }
        judge = judge_of(session, cases, aims, games, Rounds(progress, space, games, most).advance)
        search = Search(space, judge, games, MOST_EDITS, most)
        spec["cut_short"] = not run_in_time(session, search)
        finalists = _finalists(search)
        spec |= {"trials": search.trials, "finalists": finalists, "today_is_barred": bool(space.start())}
        spec["mends_outlier"] = [space.mends_outlier(changes) for changes in finalists]
        _replay(session, cases, aims, finalists, games)
        if (first := Conclusion(session.run).proposal).status != "missed":
            try_exploits(session, cases, {0: {}, first.number: first.changes}, games / USUAL_GAMES)
        if effort.hours and not spec["cut_short"]:
            counts = {"trials": str(most), "games": str(games)}
            progress.inform(_("{@trials} {trials} {@games} {games} gives these results again.", **counts))
        yield session.finish()


def _finalists(search: Search) -> list[Changes]:
    """Today's deck, the cures, and the best with fewer edits if it comes near or if nothing cures."""
    ranked, cures = search.ranked(), search.cures()
    best = ranked[0]
    smaller = {trial.edits: trial for trial in reversed(ranked) if 0 < trial.edits < best.edits}
    near = [smaller[edits] for edits in sorted(smaller) if smaller[edits].miss < _NEAR or not cures][-2:]
    return [{}, *(trial.changes for trial in (*(cures or [best]), *near) if trial.changes)]


def _replay(
    session: Session,
    cases: Sequence[Scenario],
    aims: Sequence[Target],
    finalists: Sequence[Changes],
    usual_games: int,
) -> None:
    session.progress.inform(_("Replaying the finalists on fresh deals, and with other bots:"))
    edited = [[case.having(changes) for case in cases] for changes in finalists]
    versions = {str(number): list(map(fresh, version)) for number, version in enumerate(edited)}
    games, second = FINAL_FACTOR * usual_games, other_populations(session.run.base)[0]
    cells = [
        Cell({"finalist": number, "second": is_second}, fresh(scenario), weight)
        for number, version in enumerate(edited)
        for case in version
        for is_second, scenario, weight in (
            (False, case, _weight(session, case, aims, usual_games)),
            (True, case.with_bots(second), _SECOND_WEIGHT),
        )
    ]
    at_tables = table_cells(versions, round(games * (1 + _SECOND_WEIGHT) * len(cases) * len(finalists)))
    for cell in (cell for cell in (*cells, *at_tables) if is_slow(cell.scenario)):
        cell.weight, session.run.spec["slow"] = cell.weight * FEWER_GAMES, True
    session.play_exactly(cells, games)
    session.play_aside([replace(cell, games=scaled(cell, cell.games or 1), weight=1) for cell in at_tables])


def _weight(session: Session, case: Scenario, aims: Sequence[Target], usual_games: int) -> float:
    """Read from the search's games and not from the fresh ones, whose intervals then need no allowance."""
    fewer = max(_SETTLED_WEIGHT, _FEWEST_SETTLED / (FINAL_FACTOR * usual_games))
    if fewer >= 1 or is_slow(fresh(case)):
        return 1
    [seen] = session.try_out([(case, CONFIRMING * usual_games)])
    return fewer if all(aim.status(seen.estimate(aim.metric, _SURE)) == "met" for aim in aims) else 1
