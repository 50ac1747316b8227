"""A trial: a deck, how far it misses the targets, and what its changes cost."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add

from experiments.running.session import Session
from experiments.scenario import Scenario
from experiments.stats.paired import Paired
from experiments.tuning.space import Design, Space
from experiments.tuning.targets import Target

# What one PV changed or one card replaced must earn in each case that it touches: a tenth of a point.
CHANGE_COST = 0.001

Misses = Mapping[int, Paired]  # by player count, how far the targets are missed, averaged over the Esprits
Judge = Callable[[Design], Misses]


def price(hp_changed: int, cards_replaced: int, player_counts: int) -> float:
    """In the units of Misses, summed. A card is in every game; PV are those of one player count."""
    return CHANGE_COST * (hp_changed + cards_replaced * player_counts)


@dataclass(frozen=True)
class Trial:
    design: Design
    misses: Misses
    hp_changed: int
    cards_replaced: int

    @classmethod
    def of(cls, design: Design, space: Space, judge: Judge) -> "Trial":
        return cls(design, judge(design), *space.moved(design))

    def at(self, players: int, space: Space) -> "Trial":
        """As far as one player count's PV go. They touch no other count."""
        key = f"spirit_hp.{players}"
        return Trial(
            self.design, {players: self.misses[players]}, abs(self.design[key] - space.today[key]), 0
        )

    @property
    def total(self) -> Paired:
        return reduce(add, self.misses.values())

    @property
    def miss(self) -> float:
        return sum(miss.value for miss in self.misses.values())

    @property
    def distance(self) -> int:
        return self.hp_changed + self.cards_replaced

    @property
    def price(self) -> float:
        return price(self.hp_changed, self.cards_replaced, len(self.misses))

    @property
    def merit(self) -> tuple[bool, float]:
        """Lower is better. Meeting every target comes before any saving of changes."""
        return (True, self.miss + self.price) if self.miss else (False, self.distance)


def judge_with(
    session: Session, space: Space, cases: Sequence[Scenario], targets: Sequence[Target], games: int
) -> Judge:
    def judge(design: Design) -> Misses:
        changes = space.changes(design)
        found: dict[int, list[Paired]] = {}
        for result in session.try_out([(case.having(changes), games) for case in cases]):
            found.setdefault(result.players, []).append(reduce(add, (t.paired_miss(result) for t in targets)))
        return {players: reduce(add, misses) * (1 / len(misses)) for players, misses in found.items()}

    return judge
