"""A scenario as the deck file that plays it."""

from dataclasses import replace
from typing import Any

from experiments.decks.sentences import describe_card
from experiments.language import _
from experiments.scenario.scenario import Scenario
from sim.cards.model import Card, Deck
from sim.keys import count_keys
from sim.variant import Variant
from strategies.tables import MIXED


def as_printed(scenario: Scenario) -> tuple[Deck, dict[str, Any]]:
    """Counts and numbers go on the cards. The other settings, the bots and the seed are for the sheet."""
    file, settings = scenario.file, scenario.settings
    on_cards = {k: v for k, v in settings.items() if k in count_keys(file.deck) or k.startswith("card.")}
    deck = Variant(file.deck, on_cards).played
    cards = tuple(map(_marked, deck.cards, file.deck.cards))
    sheet = {key: value for key, value in settings.items() if key not in on_cards}
    sheet |= {"bots": scenario.roster.typed} if scenario.roster.typed != MIXED else {}
    return replace(deck, cards=cards), sheet | ({"seed": scenario.seed} if scenario.seed else {})


def _marked(new: Card, old: Card) -> Card:
    """Its printed text is the designers' to reword, but must not pass for the card's meaning."""
    if new.clauses == old.clauses or not new.clauses:
        return new
    changed = [sentence for sentence in describe_card(new) if sentence not in describe_card(old)]
    note = _("[To reword. Now: {meaning}]", meaning=" ".join(changed))
    return replace(new, text=f"{new.text} {note}".strip())
