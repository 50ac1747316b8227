"""Which card counts and PV reach my targets? Searches, then replays the finalists on fresh deals."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from experiments.language import _
from experiments.running.effort import Effort
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import Session, opened
from experiments.scenario import Scenario
from experiments.studies.cases import cases_of, fresh, other_populations
from experiments.tuning.search import Misses, Trial, finalists, search
from experiments.tuning.space import LEVERS, Design, Space
from experiments.tuning.targets import Target, parse_targets
from experiments.wording import duration
from sim.settings import whole_number

USUAL_GAMES = 1000  # for each case of each trial
USUAL_TRIALS = 300
MAX_TRIALS = 1_000_000
FINAL_FACTOR = 20


@dataclass(frozen=True)
class Tuning:
    base: Scenario
    targets: Sequence[str]
    narrowing: Mapping[str, Any] = field(default_factory=dict)
    levers: Sequence[str] = LEVERS
    trials: int | str | None = None


@contextmanager
def tuning(asked: Tuning, effort: Effort, progress: Progress) -> Iterator[Run]:
    targets, base = parse_targets(asked.targets), asked.base
    cases = cases_of(base, asked.narrowing, progress)
    space = Space(base, sorted({case.variant.players for case in cases}), asked.levers)
    usual = MAX_TRIALS if effort.hours else USUAL_TRIALS
    most = whole_number("--trials", usual if asked.trials is None else asked.trials, 1, MAX_TRIALS)
    games = effort.games or USUAL_GAMES
    spec: dict[str, Any] = {
        "about": [target.text for target in targets],
        "today": space.today,
        "finalists": [],
    }
    with opened("tune", base, spec, [], effort, progress) as session:
        trials = _explore(session, space, cases, targets, games, most)
        designs = [space.today, *(trial.design for trial in finalists(trials) if trial.distance)]
        spec |= {"trials": len(trials), "finalists": [space.changes(design) for design in designs]}
        progress.inform(_("Replaying the finalists on fresh deals, and with other bots:"))
        cells = [
            Cell({"finalist": number, "second": second}, fresh(scenario.having(changes)))
            for number, changes in enumerate(spec["finalists"])
            for case in cases
            for second, scenario in ((False, case), (True, case.with_bots(other_populations(base)[0])))
        ]
        session.play_exactly(cells, FINAL_FACTOR * games)
        yield session.finish()


def judge_with(
    session: Session, space: Space, cases: Sequence[Scenario], targets: Sequence[Target], games: int
) -> Any:
    def judge(design: Design) -> Misses:
        changes = space.changes(design)
        misses = dict.fromkeys((case.variant.players for case in cases), 0.0)
        for result in session.try_out(
            [(replace(case, keep_size=False).having(changes), games) for case in cases]
        ):
            misses[result.players] += sum(target.miss(result.estimate(target.metric)) for target in targets)
        return misses

    return judge


def _explore(
    session: Session,
    space: Space,
    cases: Sequence[Scenario],
    targets: Sequence[Target],
    games: int,
    most: int,
) -> list[Trial]:
    progress = session.progress
    each = session.seconds_for([Cell({}, fresh(case)) for case in cases], games)
    deadline = session.deadline() - 8 * FINAL_FACTOR * each
    seconds = max(min(most * each, deadline - time.monotonic()), 0)
    planned = most if seconds == most * each else int(seconds / max(each, 1e-9))
    progress.inform(
        _(
            "About {trials} trials of {games} games: {time}.",
            trials=planned,
            games=games * len(cases),
            time=duration(seconds),
        )
    )
    session.keep_awake_for(seconds)
    progress.begin(planned)
    trials = []
    for trial in search(space, judge_with(session, space, cases, targets, games), session.run.base.seed):
        trials.append(trial)
        progress.advance(1)
        replaying = not session.runner.games_played and len(trials) < session.noted("trials")
        if len(trials) == most or not trials[0].miss or (time.monotonic() > deadline and not replaying):
            break
    progress.end()
    session.note("trials", len(trials))
    if session.effort.hours:
        progress.inform(_("--trials {trials} gives these results again.", trials=str(len(trials))))
    return trials
