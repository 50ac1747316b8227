"""Decks on which the bots look ahead at every turn, as when a Furie kills at a blow.

Their games take hundreds of times longer. They are usually the very decks that need tuning, so the search
does without the bots' foresight there, and the replay plays fewer games.
"""

import time

from experiments.running.session import Session
from experiments.scenario import Scenario
from strategies.match import play

FEWER_GAMES = 1 / 20
_TIMES_SLOWER = 8  # than without foresight. Usual decks are under 2, and slow ones over 50.
_SECONDS, _GAMES = 0.06, 255  # a deck that plays so many games in this time is quick, whatever the bots


def without_foresight(scenario: Scenario) -> Scenario:
    seeing = (entrant for entrant in scenario.roster.entrants if "foresight" in entrant.bot.parameters)
    return scenario.having({f"bot.{entrant.label}.foresight": 0 for entrant in seeing})


def is_slow(session: Session, scenario: Scenario) -> bool:
    """By this thread's own time, which other programs do not lengthen. A resumed run keeps its verdict."""
    if not session.noted(note := f"pace of {scenario.match.key}"):
        session.progress.stop_if_cancelled()
        games, seconds = _timed(scenario, _GAMES)
        slow = seconds > _SECONDS and seconds > _TIMES_SLOWER * _timed(without_foresight(scenario), games)[1]
        session.note(note, "slow" if slow else "usual")
    return session.noted(note) == "slow"


def _timed(scenario: Scenario, most: int) -> tuple[int, float]:
    play(scenario.match, 0, 0)  # which may compile, and study the cards
    start, games = time.thread_time(), 0
    while games < most and time.thread_time() - start < 3 * _SECONDS:
        play(scenario.match, games, more := min(3 * games + 15, most - games))
        games += more
    return games, time.thread_time() - start
