"""The cards that differ between two versions of the game, as they are said back and as they are played."""

from dataclasses import dataclass, replace
from typing import Any

from experiments.cardtext.say.sentences import describe_card
from experiments.decks.listing import all_cards
from experiments.language import _
from experiments.language.wording import card_label, listed
from experiments.scenario.scenario import Scenario
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.variant import Variant

Key = tuple[CardType, str]


def _facts(card: Card) -> dict[str, Any]:
    return {
        "name": card.name,
        "copies": card.copies,
        "understood": describe_card(card),
        "text": " ".join(card.text.split()),
        "approximation": card.approximation or None,
    }


@dataclass(frozen=True)
class CardChange:
    """A card that only one version has is None in the other."""

    before: Card | None
    after: Card | None

    @property
    def card(self) -> Card:
        card = self.after or self.before
        assert card
        return card

    @property
    def kind(self) -> str:
        return "added" if not self.before else "removed" if not self.after else "changed"

    @property
    def fields(self) -> list[str]:
        if not (self.before and self.after):
            return []
        old, new = _facts(self.before), _facts(self.after)
        return [field for field in old if old[field] != new[field]]

    @property
    def changes_play(self) -> bool:
        return self.kind != "changed" or bool({"copies", "understood"} & set(self.fields))

    def in_words(self) -> str:
        if not self.before:
            return _("added, ×{n}", n=self.card.copies)
        if not self.after:
            return _("removed")
        words = {
            "name": _("renamed from “{name}”", name=card_label(self.before)),
            "copies": _("×{after} in place of ×{before}", before=self.before.copies, after=self.after.copies),
            "understood": _("plays differently"),
            "approximation": _("marked as approximate")
            if self.after.approximation
            else _("no longer approximate"),
            "text": "" if "understood" in self.fields else _("new text, but it is played as before"),
        }
        return listed([words[field] for field in self.fields if words.get(field)])

    def as_data(self) -> dict[str, Any]:
        return {
            "name": self.card.name,
            "type": self.card.type.value,
            "change": self.kind,
            "fields": self.fields,
            "description": self.in_words(),
            "before": self.before and _facts(self.before),
            "after": self.after and _facts(self.after),
        }


def _played(variant: Variant) -> dict[Key, Card]:
    """Every Esprit counts, whichever is met."""
    any_spirit = Variant(variant.deck, {**variant.changes, "spirit": "random"})
    return {(card.type, card.id): card for card in all_cards(any_spirit) if card.copies}


def card_changes(before: Variant, after: Variant) -> list[CardChange]:
    old, new = _played(before), _played(after)
    gone, come = ([card for key, card in a.items() if key not in b] for a, b in ((old, new), (new, old)))
    changes = [change for key in new if key in old and (change := CardChange(old[key], new[key])).fields]
    for card in come:
        twin = next((other for other in gone if _is_renamed(other, card)), None)
        gone = [other for other in gone if other is not twin]
        changes.append(CardChange(twin, card))
    changes += [CardChange(card, None) for card in gone]
    return sorted(changes, key=lambda change: (list(CardType).index(change.card.type), change.card.id))


def _is_renamed(old: Card, new: Card) -> bool:
    """A designer's own card that happens to play as one of our stand-ins did is a new card."""
    alike = old.type is new.type and (old.stand_in == new.stand_in or old.text == new.text)
    return alike and bool(said := describe_card(old)) and said == describe_card(new)


def with_one_change(base: Scenario, later: Scenario, change: CardChange) -> Scenario:
    """`base`, with that card as the later deck has it."""
    keys = {(card.type, card.id) for card in (change.before, change.after) if card}
    old, new = base.file.deck, later.file.deck
    cards = [card for card in old.cards if (card.type, card.id) not in keys]
    cards += [card for card in new.cards if (card.type, card.id) in keys]
    deck = replace(old, cards=tuple(cards))
    counts = dict(zip(old.action_ids, old.actions, strict=True))
    counts |= {
        name: n
        for name, n in zip(new.action_ids, new.actions, strict=True)
        if (CardType.ACTION, name) in keys
    }
    deck = replace(deck, actions=tuple(counts[name] for name in deck.action_ids))
    return replace(base, file=replace(base.file, deck=deck))


def is_about_a_card(key: str) -> bool:
    group, _dot, rest = key.partition(".")
    return bool(rest) and group in ("actions", "effects", "characters", "card", "house")


def changed_keys(before: Scenario, after: Scenario) -> list[str]:
    """The settings that either version gives otherwise than the other, in order."""
    old, new = before.settings, after.settings
    return [key for key in sorted({*old, *new}) if old.get(key) != new.get(key)]
