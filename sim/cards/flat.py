"""Turns cards and settings into the flat Rules record that compiled code reads."""

import hashlib
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from sim import limits
from sim.cards import meaning
from sim.cards.model import Card, Clause, Condition, Deck
from sim.cards.vocabulary import (
    KINDS,
    About,
    Action,
    CardType,
    Comparison,
    Duration,
    Operation,
    Period,
    Quantity,
    Stat,
    Target,
    Thing,
    When,
)
from sim.problems import InputError, Message, fold
from sim.settings import SETTINGS
from sim.state.codes import Hook, Phase
from sim.state.rules import FlatCard, FlatClause, FlatCondition, Rules
from sim.variant import Variant

_ALL_ACTIONS = (1 << KINDS) - 1
_RULE_CHOICES = [s for s in SETTINGS.values() if s.key.startswith("rules.") and s.choices]
_LISTS = {
    CardType.SPIRIT: "spirit",
    CardType.RULE: "house_rule",
    CardType.PLACE: "place",
    CardType.CHARACTER: "character",
    CardType.EFFECT: "effect",
}
_TRIGGERS = {
    When.SET_UP: Hook.SET_UP,
    When.TURN_START: Hook.TURN_START,
    When.TURN_END: Hook.TURN_END,
    When.REVEAL: Hook.REVEAL,
    When.FURY: Hook.FURY,
    When.BLESSING: Hook.BLESSING,
    When.HORDE: Hook.HORDE,
    When.PLAYS: Hook.PLAYS,
    When.SUFFERS: Hook.SUFFERS,
    When.INFLICTS: Hook.INFLICTS,
}
_TRIGGER_MOMENTS = {When.TURN_START: Phase.START, When.TURN_END: Phase.END}
_STAT_MOMENTS = {Stat.VELOCITY: Phase.COMMIT, Stat.STEPS: Phase.MOVES, Stat.MAX_HAND: Phase.HAND_LIMIT}


def load_rules(rules: Rules, variant: Variant) -> None:
    """Fills a zeroed record. Refuses a variant that cannot be dealt, since the core checks nothing."""
    if problems := variant.problems():
        raise InputError(*problems)
    for key in ("players", "player_hp", "stations", "max_turns", "rules.hand_limit"):
        rules.data[SETTINGS[key].field] = variant.number(key)
    for setting in _RULE_CHOICES:
        rules.data[setting.field] = setting.values.index(variant[setting.key])
    rules.spirit_hp = variant.spirit_hp
    rules.actions = variant.actions

    flat = _flatten(variant.deck)
    rules.cards.data[: len(flat.cards)] = flat.cards
    rules.clauses.data[: len(flat.clauses)] = flat.clauses
    copies = np.array(variant.copies)
    for card_type, name in _LISTS.items():
        numbers = flat.numbers[card_type]
        dealt = np.repeat(numbers, copies[numbers])
        rules.data[f"{name}_count"] = len(dealt)
        rules.data[f"{name}s"][: len(dealt)] = dealt
    effects = flat.numbers[CardType.EFFECT]
    tags = [_tag(variant.deck.cards[card].id, n) for card in effects for n in range(copies[card])]
    rules.effect_tags[: len(tags)] = tags


def anathema_names(deck: Deck) -> list[str]:
    """The symbols on the deck's Lieux, in the order of their numbers."""
    names = {fold(name): name for card in deck.of_type(CardType.PLACE) for name in card.anathemas}
    return [names[key] for key in sorted(names)]


@lru_cache(maxsize=4096)
def _tag(card_id: str, copy: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{card_id}/{copy}".encode(), digest_size=8).digest(), signed=True)


@dataclass(frozen=True)
class _FlatDeck:
    cards: Any
    clauses: Any
    numbers: dict[CardType, Any]


@lru_cache(maxsize=64)
def _flatten(deck: Deck) -> _FlatDeck:
    symbols = [fold(name) for name in anathema_names(deck)]
    clause_count = sum(len(card.clauses) for card in deck.cards)
    if (
        len(deck.cards) > limits.MAX_CARDS
        or clause_count > limits.MAX_CLAUSES
        or len(symbols) > limits.ANATHEMAS
        or any(len(card.clauses) > limits.MAX_CLAUSES_PER_CARD for card in deck.cards)
    ):
        raise InputError(
            Message("The deck has more cards, clauses or Anathèmes than the simulator can hold.")
        )
    cards = np.zeros(len(deck.cards), FlatCard.dtype)
    clauses = np.zeros(clause_count, FlatClause.dtype)
    position = 0
    for number, card in enumerate(deck.cards):
        flat = FlatCard(cards[number, ...])
        _fill_card(flat, card, symbols)
        flat.first_clause = position
        for clause in card.clauses:
            _fill_clause(FlatClause(clauses[position, ...]), number, card, clause)
            position += 1
    numbers = {t: np.array([n for n, c in enumerate(deck.cards) if c.type is t], int) for t in _LISTS}
    return _FlatDeck(cards, clauses, numbers)


def _fill_card(flat: FlatCard, card: Card, symbols: list[str]) -> None:
    lasting = [clause for clause in card.clauses if clause.duration is not Duration.INSTANT]
    flat.clause_count = len(card.clauses)
    flat.lasting = bool(lasting)
    flat.burnable = bool(lasting) and all(clause.duration is not Duration.GAME for clause in lasting)
    flat.personal = any(meaning.is_personal(c) or c.target is Target.RANDOM_PLACE for c in lasting)
    flat.station = card.station
    flat.anathemas = sum({1 << symbols.index(fold(name)) for name in card.anathemas})


def _fill_clause(flat: FlatClause, number: int, card: Card, clause: Clause) -> None:
    clause = meaning.settle(card.type, clause)
    shared = card.type in (CardType.RULE, CardType.SPIRIT)
    if shared and _hits_all_at_once(clause):
        about_each = tuple(_about_target(condition) for condition in clause.conditions)
        clause = replace(clause, target=Target.ALL, conditions=about_each)
    for name in (
        "when",
        "target",
        "target_thing",
        "operation",
        "stat",
        "thing",
        "value",
        "duration",
        "turns",
    ):
        flat.data[name] = getattr(clause, name)
    flat.card = number
    flat.limit, flat.period = clause.limit, clause.period
    flat.kinds = _kinds(clause)
    flat.worth = meaning.worth(clause)
    flat.trigger = _trigger(clause)
    flat.standing = _standing(clause)
    flat.moment = _moment(card, clause)
    flat.matters_until = _matters_until(clause, Phase.DEATHS)
    flat.on_effect = card.type is CardType.EFFECT
    flat.ability = card.type is CardType.CHARACTER
    flat.each = meaning.has_owner_each(clause) if shared else card.type is CardType.PLACE
    flat.personal = flat.each or flat.ability or (flat.on_effect and meaning.is_personal(clause))
    flat.needs_spirit = card.type is CardType.SPIRIT and clause.when is not When.BLESSING
    flat.rivals_only = _chooses_a_rival(card, clause)
    quantities = {condition.quantity for condition in clause.conditions}
    flat.rolls = Quantity.DIE in quantities
    flat.secret = flat.rolls or Quantity.HOLDS in quantities
    flat.condition_count = len(clause.conditions)
    for index, condition in enumerate(clause.conditions):
        _fill_condition(flat.conditions[index], condition)


def _hits_all_at_once(clause: Clause) -> bool:
    """A house rule that each player applies to themself must not spare whoever comes last in priority."""
    for_everyone = clause.when in (When.SET_UP, When.TURN_START, When.TURN_END, When.REVEAL)
    acts = clause.operation is not Operation.TRIGGER and not meaning.stands(clause)
    once = acts and clause.period is Period.UNLIMITED
    return for_everyone and once and clause.target is Target.ME


def _about_target(condition: Condition) -> Condition:
    return replace(condition, about=About.TARGET)


def _fill_condition(flat: FlatCondition, condition: Condition) -> None:
    value, least, most = condition.value, -(2**31), 2**31 - 1
    flat.quantity, flat.about, flat.thing = condition.quantity, condition.about, condition.thing
    flat.negated = condition.comparison is Comparison.DIFFERENT
    flat.low, flat.high = {
        Comparison.BELOW: (least, value - 1),
        Comparison.AT_MOST: (least, value),
        Comparison.ABOVE: (value + 1, most),
        Comparison.AT_LEAST: (value, most),
    }.get(condition.comparison, (value, value))


def _kinds(clause: Clause) -> int:
    if clause.thing not in (Thing.NOTHING, Thing.ANY_ACTION):
        return 1 << clause.thing if clause.thing < KINDS else 0
    keeps_resupply = clause.operation in (Operation.DISCARD, Operation.STEAL)
    return _ALL_ACTIONS & ~(keeps_resupply << Action.RESUPPLY)


def _trigger(clause: Clause) -> int:
    if meaning.guards(clause):
        return Hook.NONE
    if clause.when is When.DEATH:
        return Hook.DIES if clause.when_thing is Thing.ME else Hook.RIVAL_DIES
    return _TRIGGERS.get(clause.when, Hook.NONE) + max(clause.when_thing, 0)


def _standing(clause: Clause) -> int:
    if clause.operation is Operation.MODIFY:
        return Hook[clause.stat.name] + max(clause.thing, 0)
    if clause.operation is Operation.FORBID:
        return Hook.PIN if clause.thing is Thing.MOVE else Hook.FORBID
    if clause.operation is not Operation.CANCEL:
        return Hook.NONE
    if meaning.cancels_own_card(clause):
        return Hook.CANCEL_CARD + clause.thing
    narrowed = clause.when is When.SUFFERS and clause.thing is Thing.DAMAGE
    return Hook.CANCEL_BLOW + (clause.when_thing if narrowed else clause.thing)


def _moment(card: Card, clause: Clause) -> Phase:
    """An Effet is turned by a Rituel, when the cards of that turn are as good as played."""
    cards = Phase.NEXT_CARD if card.type is CardType.EFFECT else Phase.DEATHS
    if _trigger(clause) and (card.type is CardType.EFFECT or not meaning.stands(clause)):
        return _TRIGGER_MOMENTS.get(clause.when, cards)
    return _matters_until(clause, cards)


def _matters_until(clause: Clause, cards: Phase) -> Phase:
    if clause.operation is Operation.FORBID:
        return Phase.MOVES if clause.thing is Thing.MOVE else Phase.COMMIT
    return Phase.FURY if clause.thing is Thing.FURY else _STAT_MOMENTS.get(clause.stat, cards)


def _chooses_a_rival(card: Card, clause: Clause) -> bool:
    """Like a Tir if the card's first `choisi` harms, like a Bandage otherwise."""
    together = [c for c in card.clauses if c.target is Target.CHOSEN and c.when is clause.when]
    return bool(together) and (meaning.worth(together[0]) < 0 or together[0].operation is Operation.SWAP)
