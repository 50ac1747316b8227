"""What `tune` finds and what it costs: `python -m benchmarks.tuner [printed|planted|optuna]`.

Times are CPU seconds, with the rules already compiled.
"""

import sys
import time
from typing import Any

from experiments.judging import Goal
from experiments.running.progress import Progress
from experiments.running.session import opened
from experiments.running.specs import TuneSpec
from experiments.scenario import DeckFile
from experiments.studies.edits import Changes, Space, count_edits, search
from experiments.studies.edits.scoring import scorer_of
from experiments.studies.edits.trials import CONFIRMING, tried
from experiments.studies.request import Request
from experiments.studies.tune.answer import Tuning
from experiments.studies.tune.timing import USUAL_GAMES
from experiments.studies.tune.tune import tuning
from sim.cards.levers import with_levers

BOTS = "hunter,casual"
SOUND = {"rules.fury_every": "round"}  # under which the built-in deck meets the default targets
PLANTED = (
    {"card.horde.1.value": -4},
    {"card.vapeurs_du_marais.1.value": -6},
    {"card.voracharnel.1.value": 9},
    {"card.tranchemoelle.1.value": -3},
    {"card.le_precheur.1.value": 30},
)


class Silent(Progress):
    def warn(self, text: str) -> None:
        """The benchmark does not care that the machine may sleep."""


def report(name: object, deck: DeckFile | None) -> None:
    start = time.process_time()
    with tuning(Request(deck=deck, bots=BOTS), Silent()) as run:
        found = Tuning(run)
        best, today = found.proposal, found.comparison.before
        met = f"{len(today.met)} → {len(best.version.met)} of {len(today.cases)}"
        print(
            f"| {name} | {met} | {best.edits} | {best.changes} | {time.process_time() - start:.0f} |",
            flush=True,
        )


def printed() -> None:
    report("The printed game", None)


def planted() -> None:
    for number in PLANTED:
        report(number, DeckFile(with_levers(DeckFile.load(None).deck, number), SOUND, "planted"))


def optuna() -> None:
    """Optuna's TPE picks three of the same edits, and gets as many games as our search took."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    request = Request(
        bots=BOTS, deck=DeckFile(with_levers(DeckFile.load(None).deck, PLANTED[1]), {}, "planted")
    )
    base = request.scenario(Silent())
    space = Space(base, Request(players="4,7").cases_of(base, Silent()))
    with opened(base, TuneSpec(), [], request.effort(), Silent()) as session:
        scorer = scorer_of(session, Goal.parse(), USUAL_GAMES)
        found = {"Ours": search(space, scorer, USUAL_GAMES)[0].changes}
        budget, games = 2 * session.runner.games_played, USUAL_GAMES // 2

        def changes_of(params: dict[str, int]) -> Changes:
            return {space.edits[n].key: space.edits[n].value for n in params.values() if n >= 0}

        def score(trial: Any) -> float:
            for slot in "abc":
                trial.suggest_categorical(slot, range(-1, len(space.edits)))
            changes = changes_of(trial.params)
            legal = space.allows(changes) and space.is_balanced(changes)
            return tried(space, scorer, [changes], space.cases, games)[0].score if legal else 100

        study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0))
        while session.runner.games_played < budget and len(study.trials) < 5000:
            study.optimize(score, n_trials=10)
        found["Optuna"] = changes_of(study.best_params)
        for name, changes in found.items():
            [trial] = tried(
                space, scorer, [changes], [case.fresh() for case in space.cases], CONFIRMING * USUAL_GAMES
            )
            print(
                f"| {name} | a miss of {100 * trial.miss:.1f} points | {count_edits(changes)} | {changes} | |"
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (printed, planted, optuna)}
    print("| Deck | Cases met | Edits | Proposal | CPU seconds |\n|---|---|---|---|---|")
    for asked in sys.argv[1:] or parts:
        parts[asked]()
