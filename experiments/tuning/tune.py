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
from experiments.scenario import MAX_SEED, Scenario
from experiments.studies.axes import is_count
from experiments.studies.cases import cases_of, fresh, other_populations
from experiments.tuning.pruning import pruned
from experiments.tuning.search import cheaper, search
from experiments.tuning.space import LEVERS, Design, Space
from experiments.tuning.targets import Target, parse_targets
from experiments.tuning.trials import Trial, judge_with
from experiments.wording import duration
from sim.problems import InputError, Message, at
from sim.settings import whole_number

USUAL_GAMES = 1000  # for each case of each trial
FEWEST_GAMES = 50
USUAL_TRIALS = 300
MAX_TRIALS = 1_000_000
PRUNING_FACTOR = 4
FINAL_FACTOR = 20
# What follows the search, in trials' worth of games: some thirty prunings, and four finalists twice over.
_AFTERWARDS = 30 * PRUNING_FACTOR + 8 * FINAL_FACTOR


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
    if effort.precision:
        raise InputError(at("--precision", Message("tune does not take this. Give --games or --hours.")))
    cases = cases_of(_settled(base), asked.narrowing, progress)
    space = Space(base, sorted({case.variant.players for case in cases}), asked.levers)
    usual = MAX_TRIALS if effort.hours else USUAL_TRIALS
    most = whole_number("--trials", usual if asked.trials is None else asked.trials, 1, MAX_TRIALS)
    spec: dict[str, Any] = {
        "about": [target.text for target in targets],
        "cases": [case.match.key for case in cases],
        "most": most,
        "today": space.today,
        "finalists": [],
    }
    with opened("tune", base, spec, [], effort, progress) as session:
        games = effort.games or _affordable_games(session, cases)
        trials = _explore(session, space, cases, targets, games, most)
        designs = _finalists(session, space, cases, targets, games, trials)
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


def _settled(base: Scenario) -> Scenario:
    """With what --keep-size took back written out, so that the tuner's own changes are played as they are."""
    counts = {key: value for key, value in base.settings.items() if is_count(key)}
    return replace(base.having(counts), keep_size=False)


def _trial_seconds(session: Session, cases: Sequence[Scenario], games: int) -> float:
    """On deals that are never stored, since the estimate leaves out those that are."""
    return session.seconds_for([Cell({}, fresh(fresh(fresh(case)))) for case in cases], games)


def _affordable_games(session: Session, cases: Sequence[Scenario]) -> int:
    """Fewer than usual where --hours would leave the search less than half of the time."""
    if not session.effort.hours:
        return USUAL_GAMES
    if not (games := session.noted(note := f"games within {session.effort.hours} hours")):
        needed = 2 * _AFTERWARDS * _trial_seconds(session, cases, USUAL_GAMES)
        share = min((session.deadline() - time.monotonic()) / max(needed, 1e-9), 1)
        session.note(note, games := max(int(share * USUAL_GAMES), FEWEST_GAMES))
    return games


def _finalists(
    session: Session,
    space: Space,
    cases: Sequence[Scenario],
    targets: Sequence[Target],
    games: int,
    trials: list[Trial],
) -> list[Design]:
    """Today's deck, the best found without its idle changes, its PV alone, and two that change less."""
    best = min(trials, key=lambda trial: trial.merit)
    if not best.distance:
        return [space.today]
    session.progress.inform(_("Taking back the changes that earn nothing…"))
    others = [case.having({"seed": (case.seed + 2_000_000) % (MAX_SEED + 1)}) for case in cases]
    lean = pruned(best.design, space, judge_with(session, space, others, targets, PRUNING_FACTOR * games))
    no_reprint = space.today | {key: lean[key] for key in space.groups.get("spirit_hp", [])}
    designs = [space.today, lean, no_reprint, *cheaper(trials, sum(space.moved(lean)))]
    if not best.miss:  # in case pruning has left too thin a margin
        designs.append(best.design)
    return [design for number, design in enumerate(designs) if design not in designs[:number]]


def _explore(
    session: Session,
    space: Space,
    cases: Sequence[Scenario],
    targets: Sequence[Target],
    games: int,
    most: int,
) -> list[Trial]:
    progress = session.progress
    each = _trial_seconds(session, cases, games)
    deadline = session.deadline() - _AFTERWARDS * each
    planned = int(min(max((deadline - time.monotonic()) / max(each, 1e-9), session.noted("trials"), 1), most))
    seconds = (planned + _AFTERWARDS) * each
    progress.inform(
        _(
            "About {trials} trials of {games} games, then the finalists: {time}.",
            trials=planned,
            games=games * len(cases),
            time=duration(seconds),
        )
    )
    if planned == 1 < most:
        progress.warn(_("--hours leaves no time to search. Give more, or fewer --games or cases."))
    session.keep_awake_for(seconds)
    progress.begin(planned)
    trials = []
    for trial in search(space, judge_with(session, space, cases, targets, games), session.run.base.seed):
        trials.append(trial)
        progress.advance(1)
        replaying = not session.runner.games_played and len(trials) < session.noted("trials")
        if session.runner.games_played:
            session.note("trials", len(trials))
        if len(trials) == most or not trials[0].miss or (time.monotonic() > deadline and not replaying):
            break
    progress.end()
    session.note("trials", len(trials))
    if session.effort.hours:
        progress.inform(
            _(
                "--trials {trials} --games {games} gives these results again.",
                trials=str(len(trials)),
                games=str(games),
            )
        )
    return trials
