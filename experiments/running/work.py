"""What games cost, as a count. A seed repeats it, so unlike a clock it may decide what is played."""

from experiments.scenario import Scenario
from experiments.scenario.seating import without_foresight
from strategies.match import Seated

_DECISIONS_A_TURN = 10  # that a bot imagines
_TIMES_SLOWER = 12  # than without foresight. Plain decks are under 2, rich ones near 8, slow ones over 50.
_GAMES = 32


def work_of(scenario: Scenario, most_games: int = _GAMES) -> float:
    """The decisions that a game takes, real or imagined, going by the first few."""
    seated, games = Seated(scenario.match), max(min(most_games, _GAMES), 1)
    seated.play(0, games)
    decisions = int(seated.batch.results.data["decisions"][:games].sum())
    return 1 + (decisions + _DECISIONS_A_TURN * seated.imagined_turns()) / games


def is_slow(scenario: Scenario) -> bool:
    """Whether the bots look ahead at every turn, as when a Furie kills at a blow.

    Such games take hundreds of times longer, and their decks are the very ones that need tuning. So a search
    does without the bots' foresight there, and a replay plays fewer games.
    """
    return work_of(scenario) > _TIMES_SLOWER * work_of(without_foresight(scenario))
