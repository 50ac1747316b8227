"""Training one seat among a scenario's bots. Any study can call it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median_low
from typing import Any

from experiments.running.clock import now
from experiments.running.progress import Progress
from experiments.running.session import Session
from experiments.running.workers import Threads
from experiments.scenario import Scenario
from experiments.scenario.seating import alone_among
from experiments.studies.train.portrait import Portrait, portrait_of
from sim.limits import MAX_BOTS
from strategies.learning.bot_file import Origin, bot_text, spelt_settings
from strategies.match import Seated
from strategies.roster import LEARNT_SUFFIX, Entrant, learnt_label
from strategies.training.trainer import Trainer

BRIEF_GAMES = 40_000
LABEL = "learnt"
_PILOT_GAMES, _PILOT_COST = 250_000, 1_500_000  # such a training is begun, until it has cost this much


def in_one_seat(base: Scenario, entrant: Entrant) -> Scenario:
    return alone_among(base, entrant, label=entrant.label)


def deals_to_judge(games: int) -> int:
    """The fresh deals on which a bot is judged after a training of this many games."""
    return max(200, min(games // 2, 2000), min(games // 10, 20_000))


def portrait_after(scenario: Scenario, entrant: Entrant, games: int, progress: Progress) -> Portrait:
    """Of a bot that learnt from so many games, on fresh deals."""
    return portrait_of(in_one_seat(scenario, entrant).fresh(), deals_to_judge(games) // 4, progress)


class Training:
    """A training that can be stopped after any round, and taken up again."""

    def __init__(self, base: Scenario, games: int) -> None:
        self.base = base
        match = in_one_seat(base.checked(), Entrant("the learner", "random")).match
        self.trainer = Trainer(partial(Seated, match), games)

    def run(self, workers: int | None, progress: Progress, after_round: Callable[[int], None]) -> None:
        def go_on(games: int) -> None:
            after_round(games)
            progress.stop_if_cancelled()

        self.trainer.run(Threads(workers).cores, go_on)

    def text(self) -> str:
        """That of the bot's file."""
        return bot_text(origin_of(self.base, self.trainer.games), self.trainer.weights())


def entrant_of(text: str, file: str, base: Scenario) -> Entrant:
    """Under its file's name, with a number if a bot of that name already sits at the table."""
    name = learnt_label(Path(file))
    labels = (name, *(f"{name}{n}" for n in range(2, MAX_BOTS + 2)))
    return Entrant(next(label for label in labels if label not in base.roster.labels), name, file, text)


def learnt_once(
    session: Session, scenario: Scenario, games: int, label: str, with_habits: bool = False
) -> tuple[Entrant, list[dict[str, Any]]]:
    """A resumed run does not train again. It keeps the bot's numbers alone, which can hold no code."""

    def learn() -> tuple[str, list[dict[str, Any]]]:
        training = Training(scenario, games)
        training.run(session.effort.workers, session.progress, lambda _games: None)
        bot = entrant_of(training.text(), label + LEARNT_SUFFIX, scenario)
        habits = portrait_after(scenario, bot, games, session.progress).habits if with_habits else []
        return bot.source, [habit.as_data() for habit in habits]

    text, habits = session.once(f"{label} of {scenario.match.key} after {games} games", learn)
    return entrant_of(text, label + LEARNT_SUFFIX, scenario), habits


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
