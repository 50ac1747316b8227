"""Decks on which the bots look ahead at every turn, as when a Furie kills at a blow.

Their games take hundreds of times longer. They are usually the very decks that need tuning, so the search
does without the bots' foresight there, and the replay plays fewer games.
"""

from experiments.scenario import Scenario
from strategies.match import Seated

FEWER_GAMES = 1 / 20
_TIMES_SLOWER = 12  # than without foresight. Plain decks are under 2, rich ones near 8, slow ones over 50.
_GAMES = 32


def without_foresight(scenario: Scenario) -> Scenario:
    seeing = (entrant for entrant in scenario.roster.entrants if "foresight" in entrant.bot.parameters)
    return scenario.having({f"bot.{entrant.label}.foresight": 0 for entrant in seeing})


def is_slow(scenario: Scenario) -> bool:
    """By a count of the turns played and imagined, so that a seed gives one answer."""
    return _turns(scenario) > _TIMES_SLOWER * _turns(without_foresight(scenario))


def _turns(scenario: Scenario) -> int:
    seated = Seated(scenario.match)
    seated.play(0, _GAMES)
    return int(seated.batch.results.data["turns"][:_GAMES].sum()) + seated.imagined_turns()
