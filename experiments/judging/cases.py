"""A case: one Esprit at one player count. Targets hold, and advice is given, case by case."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from experiments.scenario import Scenario
from experiments.stats.result import Result
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.settings import PLAYER_COUNTS


class Case(NamedTuple):
    spirit: str  # its id
    players: int


def case_of(played: Result | Scenario) -> Case:
    """Of games against one Esprit."""
    games = played.variant if isinstance(played, Scenario) else played
    return Case(games.spirits[0].id, games.players)


def cases_in(scenarios: Iterable[Scenario]) -> list[Case]:
    variants = (scenario.variant for scenario in scenarios)
    return sorted({Case(spirit.id, variant.players) for variant in variants for spirit in variant.spirits})


def every_case(deck: Deck) -> list[Case]:
    return [Case(card.id, n) for card in deck.of_type(CardType.SPIRIT) if card.copies for n in PLAYER_COUNTS]


def at_every_count(scenario: Scenario, asked: Collection[str]) -> list[Scenario]:
    """At each player count and against any Esprit, unless `players` or `spirit` is among the keys `asked`."""

    def having(scenario: Scenario, key: str, value: object) -> Scenario:
        return scenario if key in asked or scenario.variant[key] == value else scenario.having({key: value})

    counts = [scenario.variant.players] if "players" in asked else PLAYER_COUNTS
    return [having(having(scenario, "spirit", "random"), "players", players) for players in counts]
