"""How far a deck is from the targets, as the search sees it."""

import math
from collections.abc import Callable, Sequence

from experiments.running.session import Session
from experiments.scenario import Scenario
from experiments.stats.intervals import Estimate
from experiments.stats.result import Result
from experiments.studies.edits.trials import CONFIRMING, Judge
from experiments.studies.slow_games import is_slow, without_foresight
from experiments.studies.targets import Target

_MARGIN = 1.5  # times the interval of a confirmed trial: what is chosen at the very edge fails on fresh deals
_AT_ONCE = 200  # results in memory


def judge_of(
    session: Session,
    cases: Sequence[Scenario],
    targets: Sequence[Target],
    usual_games: int,
    on_games: Callable[[int], None] = lambda games: None,
) -> Judge:
    """The margin is the same whatever the games played, so that misses of any heat can be compared."""

    slow = {_named(case) for case in cases if is_slow(case)}

    def quick(scenario: Scenario, games: int) -> Scenario:
        """In a case that is slow today, only a trial that is confirmed, and no longer slow, has foresight."""
        if _named(scenario) in slow and (games < CONFIRMING * usual_games or is_slow(scenario)):
            return without_foresight(scenario)
        return scenario

    def miss(result: Result, target: Target) -> float:
        found = result.estimate(target.metric)
        scale = _MARGIN * math.sqrt(result.games / (CONFIRMING * usual_games))
        below, above = (
            scale * min(side, 1e4) for side in (found.value - found.low, found.high - found.value)
        )
        return target.miss(Estimate(found.value, max(found.value - below, 0), found.value + above))

    def judge(scenarios: Sequence[Scenario], games: int) -> list[float]:
        parts = (scenarios[first : first + _AT_ONCE] for first in range(0, len(scenarios), _AT_ONCE))
        wanted = ([(quick(scenario, games), games) for scenario in part] for part in parts)
        results = (result for part in wanted for result in session.try_out(part, on_games))
        return [sum(miss(result, target) for target in targets) for result in results]

    return judge


def _named(case: Scenario) -> tuple[object, int]:
    return case.variant["spirit"], case.variant.players
