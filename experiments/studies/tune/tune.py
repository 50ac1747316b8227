"""What is the least that I must change to reach my targets? Searches, then replays on fresh deals."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from statistics import median_low
from typing import Any

from experiments.judging import Goal, Status
from experiments.judging.cases import cases_in
from experiments.language import _
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import Session, opened
from experiments.running.specs import TuneSpec
from experiments.scenario import Scenario
from experiments.studies.edits import Changes, Space
from experiments.studies.edits.scoring import scorer_of
from experiments.studies.edits.search import usual_trials
from experiments.studies.edits.trials import CONFIRMING
from experiments.studies.opinions import ask_other_tables
from experiments.studies.request import Request
from experiments.studies.train.learning import BRIEF_GAMES, deals_to_judge, in_one_seat, learnt_once
from experiments.studies.tune.answer import EXPLOITER, Finalist, Tuning
from experiments.studies.tune.fairness import FairSearch
from experiments.studies.tune.timing import USUAL_GAMES, Rounds, run_in_time, within_hours
from sim.problems import InputError, Message, Option, at
from sim.settings import whole_number

MAX_TRIALS = 1_000_000
FINAL_FACTOR = 20
_SETTLED_WEIGHT, _FEWEST_SETTLED = 0.25, 5000  # of the replay's games, for a case that is surely met
_SURE = 1 - 1e-8  # nearly six standard errors, so that fewer fresh games will not leave it in doubt
_NEAR = 0.01  # a miss that fresh deals, and more of them, may yet find to be none
_FEWEST_TO_LEARN_FROM = 2000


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
    effort, base = request.effort(), request.aiming_at(targets).base_of_cases(progress)
    if effort.precision:
        raise InputError(
            at(Option("precision"), Message("tune does not take this. Give {@games} or {@hours}."))
        )
    cases = request.cases_of(base.as_dealt(), progress)
    goal, space = Goal.parse(targets, cases), Space(base, cases, only, lock, within or {})
    if not (
        space.start()
        or space.edits
        or space.ranges.hps
        or (space.ranges.bonuses and goal != goal.case_by_case)
    ):
        raise InputError(Message("Nothing is left to tune: every lever is fixed or cannot move."))
    most = usual_trials(space) if trials is None else whole_number(Option("trials"), trials, 1, MAX_TRIALS)
    spec = TuneSpec(goal.texts, cases_in(cases), question=goal.texts)
    with opened(base, spec, [], effort, progress) as session:
        games, most = within_hours(session, space, most)
        score = scorer_of(session, goal, games, Rounds(progress, space, games, most).advance)
        search = FairSearch(session, goal, space, score, games, most)
        spec.out_of_time = not run_in_time(session, search)
        spec.trials, spec.finalists = search.trials, _finalists(search)
        spec.eligible = list(range(bool(space.start()), len(spec.finalists)))
        spec.mends_outlier = [n for n, changes in enumerate(spec.finalists) if space.mends_outlier(changes)]
        _replay(session, cases, goal, games)
        if not (proposal := Tuning(session.run).proposal).version.missed:
            _try_exploits(session, cases, proposal, min(games / USUAL_GAMES, 1))
        if not spec.out_of_time:
            spec.options = {"only": ",".join(only) or None, "lock": list(lock), "within": space.ranges.typed}
            spec.options |= {"games": games, "trials": None if most == usual_trials(space) else most}
        if effort.hours and not spec.out_of_time:
            counts = {"trials": str(most), "games": str(games)}
            progress.inform(_("{@trials} {trials} {@games} {games} gives these results again.", **counts))
        yield session.finish()


def _finalists(search: FairSearch) -> list[dict[str, Any]]:
    """Today's deck, the cures, and the best with fewer edits if it comes near or if nothing cures."""
    if search.fair_decks:
        return [{}, *{repr(changes): dict(changes) for changes in search.fair_decks if changes}.values()]
    ranked, cures = search.ranked(), search.cures()
    best = ranked[0]
    smaller = {trial.edits: trial for trial in reversed(ranked) if 0 < trial.edits < best.edits}
    near = [smaller[edits] for edits in sorted(smaller) if smaller[edits].miss < _NEAR or not cures][-2:]
    return [{}, *(dict(trial.changes) for trial in (*(cures or [best]), *near) if trial.changes)]


def _replay(session: Session[TuneSpec], cases: Sequence[Scenario], goal: Goal, usual_games: int) -> None:
    session.progress.inform(_("Replaying the finalists on fresh deals, and with other bots:"))
    edited = [[case.having(changes) for case in cases] for changes in session.run.spec.finalists]
    cells = [
        [Cell({"finalist": number}, case.fresh(), _weight(session, case, goal, usual_games)) for case in deck]
        for number, deck in enumerate(edited)
    ]
    session.play_exactly([cell for own in cells for cell in own], FINAL_FACTOR * usual_games)
    for number, own in enumerate(cells):
        ask_other_tables(session, {str(number): [cell.scenario for cell in own]}, beside=own)


def _weight(session: Session[TuneSpec], case: Scenario, goal: Goal, usual_games: int) -> float:
    """Read from the search's games and not from the fresh ones, whose intervals then need no allowance."""
    if (fewer := max(_SETTLED_WEIGHT, _FEWEST_SETTLED / (FINAL_FACTOR * usual_games))) >= 1:
        return 1
    [seen] = session.try_out([(case, CONFIRMING * usual_games)])
    return fewer if goal.status(seen, _SURE) is Status.MET else 1


def _try_exploits(
    session: Session[TuneSpec], cases: Sequence[Scenario], proposal: Finalist, share: float
) -> None:
    """Trains one seat against each Esprit, at the middle player count. `share` is of a brief training."""
    if EXPLOITER in session.run.base.roster.labels:
        return
    session.progress.inform(_("Training a bot to take advantage of it…"))
    players = median_low(case.variant.players for case in cases)
    session.run.spec.training_games = games = max(int(share * BRIEF_GAMES), _FEWEST_TO_LEARN_FROM)
    decks: dict[int, Changes] = {0: {}, proposal.number: proposal.changes}
    for number, changes in decks.items():
        for scenario in (case.having(changes) for case in cases if case.variant.players == players):
            seated = in_one_seat(scenario, learnt_once(session, scenario, games, EXPLOITER)[0]).fresh()
            session.play_aside([Cell({"exploit": number}, seated, games=deals_to_judge(games))])
