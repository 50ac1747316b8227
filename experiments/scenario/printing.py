"""A scenario as the deck file that plays it."""

from dataclasses import replace
from typing import Any

from experiments.cardtext.context import Names
from experiments.cardtext.following import reworded
from experiments.scenario.scenario import Scenario
from sim.cards.model import Deck
from sim.keys import count_keys, house_keys
from sim.variant import Variant
from strategies.tables import MIXED


def as_printed(scenario: Scenario) -> tuple[Deck, dict[str, Any]]:
    """Counts and numbers go on the cards, and their texts follow. A house rule becomes a card.

    The other settings, the bots and the seed are for the sheet."""
    file, settings = scenario.file, scenario.settings
    on_cards = {k: v for k, v in settings.items() if k in count_keys(file.deck) or k.startswith("card.")}
    deck = Variant(file.deck, on_cards).played
    before, after = (Names.of(file.deck, given.get("player_hp")) for given in (file.settings, settings))
    cards = tuple(
        reworded(old, new, before, after) for old, new in zip(file.deck.cards, deck.cards, strict=True)
    )
    house = house_keys(file.deck)
    cards += tuple(rule for key, rule in house.items() if settings.get(key))
    sheet = {key: value for key, value in settings.items() if key not in on_cards and key not in house}
    sheet |= {"bots": scenario.roster.typed} if scenario.roster.typed != MIXED else {}
    return replace(deck, cards=cards).offering(deck.house_rules), sheet | (
        {"seed": scenario.seed} if scenario.seed else {}
    )
