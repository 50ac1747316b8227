"""Turns cards and settings into the flat Rules record that compiled code reads."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from sim import limits
from sim.cards.model import PRINTED_VELOCITIES, Card, Deck
from sim.cards.vocabulary import CardType, Duration, Operation, Quantity, Target, Where, Word, Zone
from sim.compile.assembler import Assembler
from sim.compile.rows import fill_rows
from sim.problems import InputError, Message, fold
from sim.settings import SETTINGS
from sim.state.codes import NOBODY, Holder, Hook
from sim.state.rules import FlatCard, FlatClause, Rules
from sim.variant import Variant

_MOVE_HOOKS = (Hook.ENTERS, Hook.STAYS, Hook.EARLY_ENTERS, Hook.EARLY_LEAVES)
_RULE_CHOICES = [s for s in SETTINGS.values() if s.key.startswith("rules.") and s.choices]
_LISTS = {
    CardType.SPIRIT: "spirit",
    CardType.RULE: "house_rule",
    CardType.PLACE: "place",
    CardType.CHARACTER: "character",
    CardType.EFFECT: "effect",
}


def load_rules(rules: Rules, variant: Variant) -> None:
    """Fills a zeroed record. Refuses a variant that cannot be dealt, since the core checks nothing."""
    if problems := variant.problems():
        raise InputError(*problems)
    for key in ("players", "player_hp", "stations", "max_turns", "rules.hand_limit"):
        rules.data[SETTINGS[key].field] = variant.number(key)
    for setting in _RULE_CHOICES:
        rules.data[setting.field] = setting.values.index(variant[setting.key])
    rules.spirit_hp = variant.spirit_hp
    rules.actions[: len(variant.actions)] = variant.actions
    rules.dealt[: len(variant.hand)], rules.dealt_size = variant.hand, sum(variant.hand)

    flat = _flatten(variant.deck)
    rules.cards.data[: len(flat.cards)] = flat.cards
    rules.clauses.data[: len(flat.clauses)] = flat.clauses
    rules.code.data[: len(flat.code)] = flat.code
    for name, value in flat.constants.items():
        rules.data[name] = value
    copies = np.array(variant.copies)
    for card_type, name in _LISTS.items():
        numbers = flat.numbers[card_type]
        dealt = np.repeat(numbers, copies[numbers])
        rules.data[f"{name}_count"] = len(dealt)
        rules.data[f"{name}s"][: len(dealt)] = dealt
    spirits = [variant.deck.cards[card] for card in rules.spirits[: rules.spirit_count]]
    rules.spirit_hps[: len(spirits)] = [variant.hp_of(spirit.id) for spirit in spirits]
    effects = flat.numbers[CardType.EFFECT]
    tags = [_tag(variant.deck.cards[card].id, n) for card in effects for n in range(copies[card])]
    rules.effect_tags[: len(tags)] = tags


def anathema_names(deck: Deck) -> list[str]:
    """The symbols on the deck's Lieux, in the order of their numbers."""
    names = {fold(name): name for card in deck.of_type(CardType.PLACE) for name in card.anathemas}
    return [names[key] for key in sorted(names)]


def card_name(name: str) -> int:
    """A card's name as a number, which compiled code can compare. Case and accents do not count."""
    return _tag(fold(name), 0)


@lru_cache(maxsize=4096)
def _tag(card_id: str, copy: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{card_id}/{copy}".encode(), digest_size=8).digest(), signed=True)


@dataclass(frozen=True)
class _FlatDeck:
    cards: Any
    clauses: Any
    code: Any
    numbers: dict[CardType, Any]
    constants: dict[str, Any]  # other fields of Rules


@lru_cache(maxsize=64)
def _flatten(deck: Deck) -> _FlatDeck:
    symbols = [fold(name) for name in anathema_names(deck)]
    clause_count = sum(len(card.clauses) for card in deck.cards)
    if (
        len(deck.cards) > limits.MAX_CARDS
        or clause_count > limits.MAX_CLAUSES
        or len(deck.actions) > limits.KINDS
        or len(symbols) > limits.ANATHEMAS
        or any(len(card.clauses) > limits.MAX_CLAUSES_PER_CARD for card in deck.cards)
    ):
        raise InputError(
            Message("The deck has more cards, clauses or Anathèmes than the simulator can hold.")
        )
    cards = np.zeros(len(deck.cards), FlatCard.dtype)
    clauses = np.zeros(clause_count, FlatClause.dtype)
    position, assembler = 0, Assembler(deck, symbols)
    actions = [NOBODY] * limits.KINDS
    lines = [*PRINTED_VELOCITIES, *[0] * (limits.KINDS - len(PRINTED_VELOCITIES))]
    reaches = [1] * limits.KINDS
    house_rules = {card.id: n for n, card in enumerate(deck.of_type(CardType.RULE))}
    for number, card in enumerate(deck.cards):
        flat = FlatCard(cards[number, ...])
        _fill_card(flat, card, symbols)
        flat.first_clause = position
        holder = Holder.RULE + house_rules[card.id] if card.type is CardType.RULE else Holder.SPIRIT
        if card.type is CardType.ACTION:
            kind = deck.action_ids.index(card.id)
            actions[kind], holder = number, Holder.ACTION + kind
            if not card.is_printed_action:
                lines[kind], reaches[kind] = card.velocity, card.reach
        rows = clauses[position : position + len(card.clauses)]
        fill_rows(rows, position, card, assembler)
        rows["card"], rows["holder"] = number, holder
        position += len(card.clauses)
    numbers = {t: np.array([n for n, c in enumerate(deck.cards) if c.type is t], int) for t in _LISTS}
    constants = {"action_cards": actions, "lines": lines, "reaches": reaches, "kind_count": len(deck.actions)}
    return _FlatDeck(
        cards, clauses, assembler.instructions(), numbers, constants | _mechanisms(deck, clauses)
    )


def _fill_card(flat: FlatCard, card: Card, symbols: list[str]) -> None:
    lasting = [row for row in card.rows if row.keeps_card_in_play]
    flat.clause_count = len(card.clauses)
    flat.lasting = bool(lasting)
    flat.burnable = bool(lasting) and all(row.clause.duration is not Duration.GAME for row in lasting)
    flat.sited = any(row.ability.is_sited for row in card.rows)
    flat.personal = any(row.ability.is_personal if row.is_head else row.needs_me for row in lasting)
    flat.distinct = (
        flat.personal or flat.sited or any(row.clause.uses(Where.RANDOM, Where.CHOSEN) for row in lasting)
    )
    flat.name, flat.station, flat.halt = card_name(card.name), card.station, card.is_halt
    flat.anathemas = sum({1 << symbols.index(fold(name)) for name in card.anathemas})


def _mechanisms(deck: Deck, clauses: Any) -> dict[str, bool]:
    """Which of the costlier parts of the rules this deck needs."""
    rows = [row for card in deck.cards for row in card.rows]
    hooks = {*clauses["trigger"].tolist(), *clauses["standing"].tolist()}

    def uses(*words: Word) -> bool:
        return any(row.clause.uses(*words) for row in rows)

    def hooked(*wanted: Hook) -> bool:
        return not hooks.isdisjoint(wanted)

    remembers = uses(Quantity.LOST_HP, Quantity.DEALT, Quantity.MOVED, Target.ATTACKERS)
    reads_max_hp = uses(Quantity.MAX_HP, Quantity.MISSING_HP)
    has_secrets = bool(
        (
            clauses["destination_code"].astype(bool) & ~clauses["usual_route"]
            | (clauses["operation"] == Operation.SHOW)
        ).any()
    )
    pauses = hooked(Hook.CARDS_SHOWN, Hook.MOVES_START, Hook.ANY_TIME, Hook.FACE_UP)
    return {
        "remembers": remembers,
        "reads_max_hp": reads_max_hp,
        "has_secrets": has_secrets or bool(clauses["robs_dead"].any()),
        "orders_discards": uses(Zone.LAST_DISCARD),
        "has_markers": uses(Quantity.MARKERS) or any(row.clause.operation is Operation.MARK for row in rows),
        "rich_turns": remembers or reads_max_hp or has_secrets or pauses or uses(Quantity.PLAYED),
        "rich_moves": remembers or hooked(*_MOVE_HOOKS),
        "rich_deaths": hooked(Hook.EARLY_DEATH, Hook.ANY_TIME)
        or bool(
            clauses["origin_code"].astype(bool)[~clauses["usual_route"]].any() or clauses["robs_dead"].any()
        ),
    }
