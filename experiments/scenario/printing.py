"""A scenario as the deck file that plays it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from experiments.cardtext.context import Names
from experiments.cardtext.following import reworded
from experiments.scenario.scenario import DeckFile, Scenario
from sim.cards.model import Deck
from sim.keys import count_keys, house_keys
from sim.variant import Variant
from strategies.tables import MIXED


def having_numbers(file: DeckFile, on_cards: Mapping[str, Any], starting_hp: object) -> Deck:
    """With these counts and numbers on its cards. Their texts follow them, and the players' PV."""
    deck = Variant(file.deck, on_cards).played
    before, after = (Names.of(file.deck, hp) for hp in (file.settings.get("player_hp"), starting_hp))
    pairs = zip(file.deck.cards, deck.cards, strict=True)
    return replace(deck, cards=tuple(reworded(old, new, before, after) for old, new in pairs))


def as_printed(scenario: Scenario) -> tuple[Deck, dict[str, Any]]:
    """Counts and numbers go on the cards, and a house rule becomes a card.

    The other settings, the bots and the seed are for the sheet."""
    file, settings = scenario.file, scenario.settings
    on_cards = {k: v for k, v in settings.items() if k in count_keys(file.deck) or k.startswith("card.")}
    deck, house = having_numbers(file, on_cards, settings.get("player_hp")), house_keys(file.deck)
    cards = (*deck.cards, *(rule for key, rule in house.items() if settings.get(key)))
    sheet = {key: value for key, value in settings.items() if key not in on_cards and key not in house}
    sheet |= {"bots": scenario.roster.typed} if scenario.roster.typed != MIXED else {}
    sheet |= {"seed": scenario.seed} if scenario.seed else {}
    return replace(deck, cards=cards).offering(deck.house_rules), sheet
