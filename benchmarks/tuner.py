"""The tuner's local search against Optuna's TPE, at equal games. docs/method.md holds the figures.

python -m benchmarks.tuner [--seeds 3] [--trials 150] [--games 250]
"""

import argparse
import itertools
from collections import defaultdict
from statistics import fmean

import optuna

from experiments.counts import fewest, spread
from experiments.running.effort import Effort
from experiments.running.progress import Progress
from experiments.running.session import Session, opened
from experiments.scenario import Scenario
from experiments.studies.cases import cases_of, fresh
from experiments.tuning.pruning import pruned
from experiments.tuning.search import search
from experiments.tuning.space import LEVERS, Design, Space
from experiments.tuning.targets import Target, parse_targets
from experiments.tuning.trials import Judge, Trial, judge_with
from experiments.tuning.tune import PRUNING_FACTOR
from sim.settings import PLAYER_COUNTS

PROBLEMS = (("escape>=60%", "no_winner<=5%", "turns=10..15"), ("escape>=25%",))
FRESH_GAMES = 4000


def by_local_search(session: Session, space: Space, judge: Judge, seed: int, budget: int) -> Design:
    trials = itertools.takewhile(lambda _: session.runner.games_played <= budget, search(space, judge, seed))
    return min(trials, key=lambda trial: trial.merit).design


def by_optuna(session: Session, space: Space, judge: Judge, seed: int, budget: int) -> Design:
    """It starts from today's deck too, and is scored the same way. Counts are scaled back to their totals."""
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed, multivariate=True))
    study.enqueue_trial(space.today)
    trials = []
    while session.runner.games_played < budget:
        asked, design = study.ask(), dict(space.today)
        for group, keys in space.groups.items():
            if group == "spirit_hp":
                design |= {key: asked.suggest_int(key, 1, 2 * space.today[key]) for key in keys}
                continue
            total = sum(space.today[key] for key in keys)
            bounds = {key: (fewest(key, max(PLAYER_COUNTS)), total) for key in keys}
            drawn = {key: asked.suggest_int(key, bounds[key][0], 2 * space.today[key] + 2) for key in keys}
            design |= spread(drawn, total - sum(drawn.values()), bounds) or {}
        trials.append(trial := Trial.of(design, space, judge))
        study.tell(asked, trial.miss + trial.price)
    return min(trials, key=lambda trial: trial.merit).design


def contest(targets: list[Target], asked: argparse.Namespace) -> dict[str, list[Trial]]:
    """Each method's deck for each seed, before and after pruning, judged on fresh deals."""
    rows: dict[str, list[Trial]] = defaultdict(list)
    for seed, method in itertools.product(range(asked.seeds), (by_local_search, by_optuna)):
        base = Scenario.build(seed=seed)
        cases, space = cases_of(base, {}, Progress()), Space(base, PLAYER_COUNTS, LEVERS)
        with opened("tune", base, {}, [], Effort(workers=asked.workers), Progress()) as session:
            judge = judge_with(session, space, cases, targets, asked.games)
            found = method(session, space, judge, seed, asked.trials * asked.games * len(cases))
            others = [fresh(fresh(case)) for case in cases]
            lean = pruned(
                found, space, judge_with(session, space, others, targets, PRUNING_FACTOR * asked.games)
            )
            referee = judge_with(session, space, [fresh(case) for case in cases], targets, FRESH_GAMES)
            name = method.__name__.removeprefix("by_")
            designs = {"today": space.today} if method is by_local_search else {}
            for label, design in (designs | {name: found, f"{name}, pruned": lean}).items():
                rows[label].append(Trial.of(design, space, referee))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in (("seeds", 3), ("trials", 150), ("games", 250), ("workers", 1)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    asked = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    for problem in PROBLEMS:
        print(f"\n{', '.join(problem)}\n{'':22}{'miss a case, in points':28}{'PV changed':20}cards replaced")
        for label, trials in contest(parse_targets(problem), asked).items():
            misses = by_seed([100 * trial.miss / len(PLAYER_COUNTS) for trial in trials], 1)
            hp, cards = by_seed([t.hp_changed for t in trials]), by_seed([t.cards_replaced for t in trials])
            print(f"{label:22}{misses:28}{hp:20}{cards}", flush=True)


def by_seed(values: list[float], digits: int = 0) -> str:
    return f"{fmean(values):.{digits}f} ({', '.join(f'{value:.{digits}f}' for value in values)})"


if __name__ == "__main__":
    main()
