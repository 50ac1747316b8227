"""What to print for a version: all of it, or what has changed since another."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from experiments.decks.listing import all_cards
from experiments.language import _, speaking
from experiments.language.names import change_in_words
from experiments.printing.faces import Face, face_of, faces_of
from experiments.scenario import Scenario
from experiments.scenario.printing import as_printed
from sim.cards.vocabulary import CardType
from sim.keys import hand_keys
from sim.problems import fold
from sim.settings import PLAYER_COUNTS, SETTINGS
from sim.variant import Variant

_RULES = (
    "player_hp",
    "stations",
    "effects",
    "characters",
    *(key for key in SETTINGS if key.startswith("rules.")),
)


@dataclass(frozen=True)
class PrintOrder:
    version: str  # stamped on each card
    since: str  # the other version; empty for the rulebook
    cards: dict[Face, int]  # copies
    removed: dict[Face, int]  # to take out of the box
    rules: list[str]  # that have changed
    spirit_hp: dict[str, list[tuple[int, bool]]]  # by Esprit and player count, and whether it has changed
    stale: list[str]  # cards that play otherwise than they did, under the same text

    def lists(self) -> list[tuple[str, list[str]]]:
        """For the page of rules, each under its title."""
        lists = (
            (_("Changed rules"), self.rules or [_("None.")]),
            (_("Take out of the box"), [f"{face.name} ×{copies}" for face, copies in self.removed.items()]),
            (_("Played otherwise, though their text is the same"), self.stale),
        )
        return [(title, items) for title, items in lists if items]

    def as_data(self) -> dict[str, Any]:
        def listed(faces: dict[Face, int]) -> list[dict[str, Any]]:
            return [
                {"name": face.name, "type": face.type.value, "copies": copies, "text": face.text}
                for face, copies in faces.items()
            ]

        return {
            "version": self.version,
            "since": self.since or None,
            "printed": listed(self.cards),
            "removed": listed(self.removed),
            "rules": self.rules,
            "spirit_hp": {
                spirit: {str(players): hp for players, (hp, _new) in zip(PLAYER_COUNTS, row, strict=True)}
                for spirit, row in self.spirit_hp.items()
            },
            "stale": self.stale,
        }


def print_order(scenario: Scenario, since: Scenario | None = None) -> PrintOrder:
    new = _in_the_box(scenario)
    old = _in_the_box(since) if since else Variant(new.deck, {})
    before, after = faces_of(old) if since else {}, faces_of(new)
    return PrintOrder(
        version=_stamp(scenario, new),
        since=_stamp(since, old) if since else "",
        cards=_beyond(after, before),
        removed=_beyond(before, after),
        rules=list(_changed_rules(old, new)),
        spirit_hp={card.name: _hp_changes(old, new, card.id) for card in new.spirits},
        stale=_stale(old, new) if since else [],
    )


def _in_the_box(scenario: Scenario) -> Variant:
    """With the texts that follow its changes, and with every Esprit."""
    kept = scenario.variant.changes.items()
    rules = {key: value for key, value in kept if key in _RULES or key.startswith(("spirit_hp", "hand."))}
    with speaking("fr"):
        return Variant(as_printed(scenario)[0], rules)


def _beyond(faces: dict[Face, int], others: dict[Face, int]) -> dict[Face, int]:
    return {face: more for face, copies in faces.items() if (more := copies - others.get(face, 0)) > 0}


def _hp_row(variant: Variant, spirit: str) -> list[int]:
    return [Variant(variant.deck, {**variant.changes, "players": n}).hp_of(spirit) for n in PLAYER_COUNTS]


def _hp_changes(old: Variant, new: Variant, spirit: str) -> list[tuple[int, bool]]:
    return [(hp, hp != was) for hp, was in zip(_hp_row(new, spirit), _hp_row(old, spirit), strict=True)]


def _changed_rules(old: Variant, new: Variant) -> Iterator[str]:
    dealt = dict(zip(hand_keys(old.deck), old.hand, strict=True))
    pairs = [(key, old[key], new[key]) for key in _RULES]
    pairs += [(key, dealt.get(key, 0), n) for key, n in zip(hand_keys(new.deck), new.hand, strict=True)]
    return (change_in_words(key, before, after, new.deck) for key, before, after in pairs if before != after)


def _stale(old: Variant, new: Variant) -> list[str]:
    played = {face_of(card): card.abilities for card in all_cards(old) if card.clauses}
    cards = (card for card in all_cards(new) if card.copies and card.clauses)
    return [card.name for card in cards if played.get(face_of(card), card.abilities) != card.abilities]


def _stamp(scenario: Scenario, variant: Variant) -> str:
    """The file's name, and a code that differs if a card, a rule or a PV does."""
    cards = [(card.type.value, card.id, card.copies, fold(card.text)) for card in all_cards(variant)]
    hp = [_hp_row(variant, card.id) for card in variant.deck.of_type(CardType.SPIRIT)]
    played = (variant.deck.fingerprint, cards, hp, variant.hand, [variant[key] for key in _RULES])
    code = hashlib.sha256(ascii(played).encode()).hexdigest()[:4].upper()
    return f"{PurePath(scenario.file.name).stem or _('built-in')} · {code}"
