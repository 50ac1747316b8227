"""Training one seat among a scenario's bots. It stores nothing, so that any study can call it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low
from typing import Any

from experiments.running.clock import now
from experiments.running.progress import Progress
from experiments.running.session import Session
from experiments.running.workers import Threads
from experiments.scenario import Scenario
from experiments.stats.intervals import Estimate
from experiments.stats.result import Result
from experiments.studies.cases import fresh
from experiments.studies.tournament import alone_among
from experiments.studies.train.habits import Habit
from experiments.studies.train.portrait import Portrait, portrait_of
from strategies.learning.bot_file import Origin, bot_text, spelt_settings
from strategies.match import play
from strategies.roster import LEARNT_SUFFIX, Entrant
from strategies.training.adam import SHARES
from strategies.training.trainer import Trainer

BRIEF_GAMES = 40_000
LABEL = "learnt"
_PILOT_GAMES, _PILOT_COST = 250_000, 1_500_000  # such a training is begun, until it has cost this much


def in_one_seat(base: Scenario, entrant: Entrant) -> Scenario:
    return alone_among(base, entrant, base.roster.listed, entrant.label)


def trial_games(games: int) -> int:
    """The fresh deals on which a bot is judged after a training of this many games."""
    return max(200, min(games // 2, 2000), min(games // 10, 20_000))


@dataclass(frozen=True)
class Learnt:
    """A bot and its trial. Each figure is played when it is first read."""

    entrant: Entrant
    scenario: Scenario  # the bot in one seat among its table, on fresh deals
    games: int  # of the trial
    progress: Progress

    @cached_property
    def result(self) -> Result:
        return Result(self.scenario, play(self.scenario.match, 0, self.games))

    @property
    def wins(self) -> Estimate:
        return self.result.estimate(f"bot_{self.entrant.label}")

    @property
    def fair_share(self) -> float:
        return self.result.fair_share

    @cached_property
    def portrait(self) -> Portrait:
        return portrait_of(self.scenario, self.games // 4, self.progress)

    @property
    def habits(self) -> list[Habit]:
        return self.portrait.habits


class Training:
    """A training that can be stopped after any round, and taken up again."""

    def __init__(self, base: Scenario, games: int) -> None:
        self.base = base
        self.trainer = Trainer(in_one_seat(base.checked(), Entrant("the learner", "random")).match, games)

    def run(self, workers: int | None, progress: Progress, after_round: Callable[[int], None]) -> None:
        trainer, threads = self.trainer, min(Threads(workers).cores, SHARES)
        with ThreadPoolExecutor(threads) as pool:
            while (before := trainer.played) < trainer.games:
                progress.stop_if_cancelled()
                trainer.play_round(pool.map if threads > 1 else map)
                after_round(trainer.played - before)

    def learnt(self, label: str, file: str, progress: Progress) -> Learnt:
        text = bot_text(origin_of(self.base, self.trainer.games), self.trainer.weights())
        entrant = Entrant(label, label, file, text)
        return Learnt(
            entrant, fresh(in_one_seat(self.base, entrant)), trial_games(self.trainer.games), progress
        )


def learn(
    scenario: Scenario,
    games: int = BRIEF_GAMES,
    workers: int | None = 1,
    progress: Progress | None = None,
    label: str = LABEL,
) -> Learnt:
    """Trains on this many games. The bot depends on them and on the scenario, and not on `workers`."""
    progress, training = progress or Progress(), Training(scenario, games)
    training.run(workers, progress, lambda _games: None)
    return training.learnt(label, label + LEARNT_SUFFIX, progress)


def learnt_once(
    session: Session, scenario: Scenario, games: int, label: str, with_habits: bool = False
) -> tuple[Entrant, list[dict[str, Any]]]:
    """A resumed run does not train again. It keeps the bot's numbers alone, which can hold no code."""
    if not session.noted(note := f"{label} of {scenario.match.key} after {games} games"):
        learnt = learn(scenario, games, session.effort.workers, session.progress, label)
        habits = [habit.as_data() for habit in learnt.habits] if with_habits else []
        session.note(note, [learnt.entrant.source, habits])
    text, habits = session.noted(note)
    return Entrant(label, label, label + LEARNT_SUFFIX, text), habits


def origin_of(base: Scenario, games: int) -> Origin:
    variant, roster = base.variant, base.roster
    settings = spelt_settings(variant, base.match.bot_settings)
    among = ",".join(entrant.label for entrant in roster.listed)
    return Origin(variant.deck.fingerprint, settings, among, roster.fingerprint, base.seed, games)


def pilot(base: Scenario, progress: Progress) -> tuple[float, float]:
    """What a game of training costs: in decisions, which a seed repeats, and in seconds of one core."""
    trainer, seconds = Training(base, _PILOT_GAMES).trainer, list[float]()
    while len(seconds) < 2 or (trainer.cost < _PILOT_COST and trainer.played < _PILOT_GAMES // 10):
        progress.stop_if_cancelled()
        start = now()
        trainer.play_round()
        seconds.append(now() - start)
    return trainer.cost / trainer.played, median_low(seconds) * len(seconds) / trainer.played
