"""A scenario that a study plays in a way of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from experiments.scenario.scenario import Scenario
from strategies.match import Match


@dataclass(frozen=True, eq=False)
class _Special(Scenario):
    kind: Callable[..., Match] = Match
    card: int | None = None

    @cached_property
    def match(self) -> Match:
        plain = super().match
        return self.kind(plain.variant, plain.roster, plain.seed, plain.bot_settings, card=self.card)


def played_as(kind: Callable[..., Match], scenario: Scenario, card: int | None = None) -> Scenario:
    """`kind` is a Match that also takes a card's number. Any change gives a plain scenario again."""
    given = scenario.file, scenario.roster, scenario.options, scenario.seed, scenario.keep_size
    return _Special(*given, kind=kind, card=card)
