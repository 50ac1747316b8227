"""What games cost, as a count. A seed repeats it, so unlike a clock it may decide what is played."""

from experiments.scenario import Scenario
from strategies.match import Seated

_DECISIONS_A_TURN = 10  # that a bot imagines
_DECISIONS_A_STEP = 2  # of a card, that a bot appraises
_GAMES = 32


def work_of(scenario: Scenario, most_games: int = _GAMES) -> float:
    """The decisions that a game takes, with the bots' thinking counted as such, going by the first few."""
    seated, games = Seated(scenario.match), max(min(most_games, _GAMES), 1)
    seated.play(0, games)
    decisions = int(seated.batch.results.data["decisions"][:games].sum())
    thought = _DECISIONS_A_TURN * seated.imagined_turns() + _DECISIONS_A_STEP * seated.appraised_steps()
    return 1 + (decisions + thought) / games
