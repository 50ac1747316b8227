"""A whole deck as it will be played, for `check`: each card's printed text beside what was understood."""

from collections import defaultdict
from itertools import groupby
from typing import Any

from experiments.decks.sentences import describe_card
from experiments.language import _
from experiments.language.names import settings_in_words
from experiments.language.wording import card_label, settings_text
from sim.cards.levers import Lever, levers_of
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.variant import TYPE_NAMES, Variant


def all_cards(variant: Variant) -> list[Card]:
    deck = variant.played
    own = {card.id: card for card in deck.of_type(CardType.ACTION)}
    actions = [
        own.get(card_id) or Card(name, CardType.ACTION, n, stand_in=deck.stand_in_actions)
        for card_id, name, n in zip(deck.action_ids, deck.action_names, deck.actions, strict=True)
    ]
    return [*actions, *(card for card in deck.cards if card.type is not CardType.ACTION)]


def _levers_by_card(variant: Variant) -> dict[tuple[CardType, str], list[Lever]]:
    found: dict[tuple[CardType, str], list[Lever]] = defaultdict(list)
    for lever in levers_of(variant.deck).values():
        found[lever.card.type, lever.card.id].append(lever)
    return found


def cards_data(variant: Variant) -> list[dict[str, Any]]:
    levers = _levers_by_card(variant)
    return [
        {
            "name": card.name,
            "type": card.type.value,
            "copies": card.copies,
            "simulated": card.simulated,
            "stand_in": card.stand_in,
            "id": card.id,
            "text": card.text,
            "approximation": card.approximation or None,
            "understood": describe_card(card),
            "levers": [{"key": lever.key, "value": lever.value} for lever in levers[card.type, card.id]],
        }
        for card in all_cards(variant)
    ]


def listing(variant: Variant) -> list[str]:
    cards, levers, lines = all_cards(variant), _levers_by_card(variant), []
    for card_type, title in TYPE_NAMES.items():
        if alike := [card for card in cards if card.type is card_type]:
            lines += ["", f"{title} ({sum(card.copies for card in alike)})"]
            lines += [line for card in alike for line in _card_lines(card, levers[card.type, card.id])]
    if variant.changes:
        lines += ["", _("Settings: {settings}.", settings=settings_in_words(variant.changes, variant.deck))]
    if any(card.stand_in for card in cards):
        lines += ["", _("* A stand-in: ours, not the designers'.")]
    return lines[1:]


def _card_lines(card: Card, levers: list[Lever]) -> list[str]:
    printed = [_("Printed:    {text}", text=" ".join(card.text.split()))] if card.text else []
    understood = [_("Understood: {text}", text=sentence) for sentence in describe_card(card)]
    if card.approximation:
        understood.append(_("APPROXIMATE: {note}", note=card.approximation))
    if not card.simulated:
        understood.append(_("NOT SIMULATED: it has no clause, so its text does nothing."))
    for _clause, own in groupby(levers, lambda lever: lever.clause):
        keys = settings_text({lever.key: lever.value for lever in own})
        understood.append(_("Settings:   {keys}", keys=keys))
    return [f"  {card_label(card)} ×{card.copies}", *(f"      {line}" for line in printed + understood)]
