"""A whole deck as it will be played, for `check`: each card's printed text beside what was understood."""

from typing import Any

from experiments.decks.sentences import describe_card
from experiments.language import _
from experiments.wording import card_label, settings_text
from sim.cards.model import Card
from sim.cards.vocabulary import ACTION_NAMES, CardType
from sim.variant import TYPE_NAMES, Variant


def _all_cards(variant: Variant) -> list[Card]:
    deck = variant.played
    pairs = zip(ACTION_NAMES, deck.actions, strict=True)
    return [
        *(Card(name, CardType.ACTION, n, stand_in=deck.stand_in_actions) for name, n in pairs),
        *deck.cards,
    ]


def cards_data(variant: Variant) -> list[dict[str, Any]]:
    return [
        {
            "name": card.name,
            "type": card.type.value,
            "copies": card.copies,
            "simulated": card.simulated,
            "stand_in": card.stand_in,
            "id": card.id,
            "text": card.text,
            "understood": describe_card(card),
        }
        for card in _all_cards(variant)
    ]


def listing(variant: Variant) -> list[str]:
    cards, lines = _all_cards(variant), []
    for card_type, title in TYPE_NAMES.items():
        if alike := [card for card in cards if card.type is card_type]:
            lines += ["", f"{title} ({sum(card.copies for card in alike)})"]
            lines += [line for card in alike for line in _card_lines(card)]
    if variant.changes:
        lines += ["", _("Settings: {settings}.", settings=settings_text(dict(variant.changes)))]
    if any(card.stand_in for card in cards):
        lines += ["", _("* A stand-in: ours, not the designers'.")]
    return lines[1:]


def _card_lines(card: Card) -> list[str]:
    printed = [_("Printed:    {text}", text=" ".join(card.text.split()))] if card.text else []
    understood = [_("Understood: {text}", text=sentence) for sentence in describe_card(card)]
    if not card.simulated:
        understood.append(_("NOT SIMULATED: it has no clause, so its text does nothing."))
    return [f"  {card_label(card)} ×{card.copies}", *(f"      {line}" for line in printed + understood)]
