"""A whole deck as it will be played, for `check`: each card's printed text beside what was understood."""

from collections import defaultdict
from itertools import groupby
from typing import Any

from experiments.cardtext.advice import advice_on
from experiments.cardtext.context import Names
from experiments.cardtext.read.reading import Role
from experiments.cardtext.say.sentences import describe_card
from experiments.decks.texts import reading_of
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


def _text_data(card: Card, names: Names) -> dict[str, Any]:
    reading = reading_of(card, names)
    advice = advice_on(card, reading, names) if reading and not card.simulated else None
    return {
        "plays_as": card.plays_as or None,
        "source": "text" if card.from_text else "rows" if card.clauses else None,
        "unread": " … ".join(reading.words(Role.UNREAD)) or reading.text if reading and advice else None,
        "flavour": reading.words(Role.FLAVOUR) if reading else [],
        "wordings": list(advice.wordings) if advice else [],
    }


def cards_data(variant: Variant) -> list[dict[str, Any]]:
    levers, names = _levers_by_card(variant), Names.of(variant.deck, variant["player_hp"])
    return [
        {
            "name": card.name,
            "type": card.type.value,
            "copies": card.copies,
            "simulated": card.simulated,
            "stand_in": card.stand_in,
            "id": card.id,
            "text": card.text,
            **_text_data(card, names),
            "approximation": card.approximation or None,
            "understood": describe_card(card),
            "levers": [{"key": lever.key, "value": lever.value} for lever in levers[card.type, card.id]],
        }
        for card in all_cards(variant)
    ]


def listing(variant: Variant) -> list[str]:
    cards, levers, lines = all_cards(variant), _levers_by_card(variant), []
    names = Names.of(variant.deck, variant["player_hp"])
    for card_type, title in TYPE_NAMES.items():
        if alike := [card for card in cards if card.type is card_type]:
            lines += ["", f"{title} ({sum(card.copies for card in alike)})"]
            lines += [line for card in alike for line in _card_lines(card, levers[card.type, card.id], names)]
    if read := [card.name for card in cards if card.from_text and card.copies]:
        lines += ["", _("Played from their text ({n}): {names}.", n=len(read), names=read)]
    if variant.changes:
        lines += ["", _("Settings: {settings}.", settings=settings_in_words(variant.changes, variant.deck))]
    if any(card.stand_in for card in cards):
        lines += ["", _("* A stand-in: ours, not the designers'.")]
    return lines[1:]


def _card_lines(card: Card, levers: list[Lever], names: Names) -> list[str]:
    printed = [_("Printed:    {text}", text=" ".join(card.text.split()))] if card.text else []
    printed += [_("Plays as:   {text}", text=" ".join(card.plays_as.split()))] if card.plays_as else []
    reading = reading_of(card, names)
    understood = [
        _("Flavour:    {text}", text=words) for words in (reading.words(Role.FLAVOUR) if reading else ())
    ]
    understood += [_("Understood: {text}", text=sentence) for sentence in describe_card(card)]
    if card.approximation:
        understood.append(_("APPROXIMATE: {note}", note=card.approximation))
    if not card.simulated:
        understood.append(_("NOT SIMULATED: its text is not understood, so it does nothing. See below."))
    for _clause, own in groupby(levers, lambda lever: lever.clause):
        keys = settings_text({lever.key: lever.value for lever in own})
        understood.append(_("Settings:   {keys}", keys=keys))
    return [f"  {card_label(card)} ×{card.copies}", *(f"      {line}" for line in printed + understood)]
