"""How far a deck is from the goal, as the search sees it."""

import math
from collections.abc import Callable, Sequence

from experiments.judging import Goal
from experiments.running.session import Session
from experiments.scenario import Scenario
from experiments.studies.edits.trials import CONFIRMING, Scorer

_MARGIN = 1.5  # times the interval of a confirmed trial: what is chosen at the very edge fails on fresh deals
_AT_ONCE = 200  # results in memory


def scorer_of(
    session: Session,
    goal: Goal,
    usual_games: int,
    on_games: Callable[[int], None] = lambda games: None,
) -> Scorer:
    """The margin is the same whatever the games played, so that misses of any heat can be compared."""
    confirming = CONFIRMING * usual_games

    def score(scenarios: Sequence[Scenario], games: int) -> list[float]:
        parts = (scenarios[first : first + _AT_ONCE] for first in range(0, len(scenarios), _AT_ONCE))
        wanted = ([(scenario, games) for scenario in part] for part in parts)
        results = (result for part in wanted for result in session.try_out(part, on_games))
        return [goal.case_by_case.miss(result, _MARGIN * math.sqrt(games / confirming)) for result in results]

    return score
