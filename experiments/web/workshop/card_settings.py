"""The settings that are about one card, and how they follow it when it is renamed."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from experiments.decks.editing import card_key, cards_by_key
from sim.cards.bonuses import CARDS, HP
from sim.cards.levers import BLANK, card_keys, levers_of
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.settings import PLAYER_COUNTS

_COUNTS = {CardType.ACTION: "actions.{}", CardType.EFFECT: "effects.{}", CardType.CHARACTER: "characters.{}"}
_OTHERS = {
    CardType.ACTION: ["hand.{}"],
    CardType.SPIRIT: ["spirit_hp_offset.{}", *(f"spirit_hp.{{}}.{n}" for n in PLAYER_COUNTS)],
}


class Owner(NamedTuple):
    card: str  # its key
    role: str  # which of its settings this is, whatever the card is called

    @property
    def is_count(self) -> bool:
        return self.role in _COUNTS.values()

    @property
    def is_in_rows(self) -> bool:
        return self.role.startswith(".")


@lru_cache(maxsize=16)
def owners(deck: Deck) -> dict[str, Owner]:
    """By the key of each setting that is about a card."""
    found: dict[str, Owner] = {}
    for key, card in cards_by_key(deck).items():
        roles = filter(None, (_COUNTS.get(card.type), *_OTHERS.get(card.type, ())))
        found |= {role.format(card.id): Owner(key, role) for role in roles}
    prefixes = dict(zip(map(card_key, deck.cards), card_keys(deck), strict=True))
    for role in (BLANK, HP, CARDS):
        found |= {f"{prefix}.{role}": Owner(key, f".{role}") for key, prefix in prefixes.items()}
    for setting, lever in levers_of(deck).items():
        found[setting] = Owner(key := card_key(lever.card), setting.removeprefix(prefixes[key]))
    return found


def on_cards(deck: Deck, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that a card's own cells can say: its copies and its numbers."""
    found = owners(deck)
    return {k: v for k, v in settings.items() if k in found and (found[k].is_count or found[k].is_in_rows)}


def carried(settings: Mapping[str, Any], old: Deck, new: Deck, keys: Mapping[str, str]) -> dict[str, Any]:
    """`keys` gives each renamed card's new key by its old one. A setting with no card stays as it is."""
    before = owners(old)
    after = {owner: key for key, owner in owners(new).items()} if before.keys() & settings else {}
    ids = {was.partition(".")[2]: now.partition(".")[2] for was, now in keys.items()}
    stayed, moved = {}, {}
    for key, value in settings.items():
        if isinstance(value, str) and (key == "spirit" or key.endswith(".never")):
            value = "+".join(ids.get(word, word) for word in value.split("+"))
        if (owner := before.get(key)) and (
            now := after.get(owner._replace(card=keys.get(owner.card, owner.card)))
        ):
            moved[now] = value
        else:
            stayed[key] = value
    return stayed | moved
