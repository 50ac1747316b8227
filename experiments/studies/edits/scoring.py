"""How far a deck is from the goal, as the search sees it."""

import math
from collections.abc import Callable, Sequence

from experiments.judging import Goal, case_of
from experiments.running.session import Session
from experiments.running.work import is_slow
from experiments.scenario import Scenario
from experiments.scenario.seating import without_foresight
from experiments.studies.edits.trials import CONFIRMING, Scorer

_MARGIN = 1.5  # times the interval of a confirmed trial: what is chosen at the very edge fails on fresh deals
_AT_ONCE = 200  # results in memory


def scorer_of(
    session: Session,
    cases: Sequence[Scenario],
    goal: Goal,
    usual_games: int,
    on_games: Callable[[int], None] = lambda games: None,
) -> Scorer:
    """The margin is the same whatever the games played, so that misses of any heat can be compared."""
    slow, confirming = {case_of(case) for case in cases if is_slow(case)}, CONFIRMING * usual_games

    def quick(scenario: Scenario, games: int) -> Scenario:
        """In a case that is slow today, only a trial that is confirmed, and no longer slow, has foresight."""
        is_blind = case_of(scenario) in slow and (games < confirming or is_slow(scenario))
        return without_foresight(scenario) if is_blind else scenario

    def score(scenarios: Sequence[Scenario], games: int) -> list[float]:
        parts = (scenarios[first : first + _AT_ONCE] for first in range(0, len(scenarios), _AT_ONCE))
        wanted = ([(quick(scenario, games), games) for scenario in part] for part in parts)
        results = (result for part in wanted for result in session.try_out(part, on_games))
        return [goal.case_by_case.miss(result, _MARGIN * math.sqrt(games / confirming)) for result in results]

    return score
