"""Two versions of the game on the same deals, against each Esprit at each player count."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from experiments.scenario import Scenario
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.result import OUTCOMES, Result, difference
from experiments.studies.judging import average, level_over
from experiments.studies.live import Snapshot
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.counting import Measure
from sim.settings import PLAYER_COUNTS


@dataclass(frozen=True)
class Case:
    """`start` is None where the starting version lacks the Esprit, or cannot be dealt."""

    spirit: Card
    players: int
    start: Scenario | None
    changed: Scenario

    @property
    def key(self) -> str:
        return f"{self.spirit.id}.{self.players}"

    @property
    def scenarios(self) -> list[Scenario]:
        return [] if self.changed.problems() else [self.changed, *([self.start] if self.start else [])]


@dataclass(frozen=True)
class Shift:
    """One measure in the changed version, with the starting one and the difference where there is one."""

    after: Estimate
    before: Estimate | None = None
    difference: Estimate | None = None


def cases_of_both(start: Scenario, changed: Scenario) -> list[Case]:
    known = {card.id for card in start.file.deck.of_type(CardType.SPIRIT)}
    cases = []
    for players in PLAYER_COUNTS:
        for spirit in (card for card in changed.file.deck.of_type(CardType.SPIRIT) if card.copies):
            where = {"spirit": spirit.id, "players": players}
            before = start.having(where) if spirit.id in known else None
            dealt = before if before and not before.problems() else None
            cases.append(Case(spirit, players, dealt, changed.having(where)))
    return cases


class SideBySide:
    """Some cases that can be dealt, read as one. Each counts the same, as when two sweeps are compared."""

    def __init__(self, cases: Sequence[Case], snapshot: Snapshot) -> None:
        self.cases = cases
        self.after = [snapshot.result(case.changed) for case in cases]
        starts = [snapshot.result(case.start) for case in cases if case.start]
        self.before = starts if len(starts) == len(cases) else []  # an average of other cases would mislead

    def shift(self, metric: str, among: int = 1) -> Shift:
        """`among` is how many differences are looked at together: their intervals all hold at once."""
        if not self.before:
            return Shift(level_over(self.after, metric))
        before, after = (average(side, metric) for side in (self.before, self.after))
        change = difference(before, after, metric, jointly(among))
        return Shift(level_over(self.after, metric), level_over(self.before, metric), change)

    @property
    def cut_games(self) -> int:
        return sum(result.total(Measure.CUT) for result in self.after)

    def example(self, outcome: str) -> tuple[Case, int] | None:
        """A game that ended so, in the case where most do."""
        case, result = max(zip(self.cases, self.after, strict=True), key=lambda pair: pair[1].count(outcome))
        game = result.tally.example(OUTCOMES.index(outcome))
        return None if game is None else (case, game)


def length_shares(results: Sequence[Result]) -> Any:
    """The share of games that end on each turn, from turn 0."""
    return sum(result.tally.lengths.sum(axis=0) / result.games for result in results) / len(results)
