"""Finds clauses that are well formed but can do nothing in this deck, under these settings."""

import operator
from collections.abc import Iterator

from experiments.decks.spelling.spell import holds_at
from sim.cards.meaning import ACTIONS, guards
from sim.cards.model import Card, Clause, Condition
from sim.cards.vocabulary import ACTION_NAMES, CardType, Operation, Quantity, Stat, Target, Thing, When
from sim.limits import MAX_COMPARED, SEATS
from sim.problems import Message
from sim.variant import Variant

_NEED_THE_LIVING = (Operation.HP, Operation.POINTS, Operation.DRAW, Operation.DISCARD)
_RANGES = {
    Quantity.HP: range(-MAX_COMPARED - 1, MAX_COMPARED + 2),
    Quantity.HAND: range(MAX_COMPARED + 2),
    Quantity.POINTS: range(MAX_COMPARED + 2),
    Quantity.NEIGHBOURS: range(SEATS),
    Quantity.TURN: range(MAX_COMPARED + 2),
    Quantity.DIE: range(1, 7),
}


def idle_clauses(variant: Variant) -> Iterator[Message]:
    cards = [card for card in variant.played.cards if card.copies]
    clauses = [clause for card in cards for clause in card.clauses]
    has_horde = any(clause.when is When.HORDE for clause in clauses)
    has_limit = bool(variant["rules.hand_limit"]) or any(
        c.stat is Stat.MAX_HAND and (c.value or 0) < 0 for c in clauses
    )
    for card in cards:
        if card.type is CardType.SPIRIT:
            yield from _lacks(card)
        for number, clause in enumerate(card.clauses, start=1):
            if why := _why_idle(clause, variant.actions, has_horde, has_limit):
                yield Message(
                    "“{name}”, clause {number}, does nothing: {why}", name=card.name, number=number, why=why
                )


def _lacks(spirit: Card) -> Iterator[Message]:
    moments = {clause.when for clause in spirit.clauses}
    if When.FURY not in moments:
        yield Message("The Esprit “{name}” has no Furie.", name=spirit.name)
    if When.BLESSING not in moments:
        yield Message("The Esprit “{name}” has no Bénédiction.", name=spirit.name)


def _why_idle(clause: Clause, actions: tuple[int, ...], has_horde: bool, has_limit: bool) -> Message | None:
    if clause.value == 0:
        return Message("its value is 0.")
    if clause.stat is Stat.MAX_HAND and not has_limit:
        return Message("hands have no limit to raise (see the setting rules.hand_limit).")
    if clause.thing is Thing.HORDE and not has_horde:
        return Message("no Règle says what a Horde does.")
    for thing in (clause.when_thing, Thing.BANDAGE if clause.stat is Stat.HEAL else clause.thing):
        if thing in ACTIONS and not actions[thing]:
            return Message("the deck has no {action} card.", action=ACTION_NAMES[thing])
    if clause.when is When.SET_UP and clause.target is Target.HOLDER:
        return Message("nobody holds the Prime at set-up.")
    if clause.target is Target.SOURCE and clause.when_thing is Thing.FURY:
        return Message("no player is the source of a Furie.")
    if clause.target is Target.SOURCE and clause.when is When.SUFFERS and guards(clause):
        return Message("this shields the attacker. Its target must be the player to protect.")
    hits_spirit = clause.when is When.INFLICTS and clause.when_thing is Thing.EXORCISM
    if clause.target is Target.SUBJECT and hits_spirit:
        return Message("an Exorcisme hits the Esprit, not a player.")
    dead = clause.target is Target.SUBJECT or (clause.target is Target.ME and clause.when_thing is Thing.ME)
    if clause.when is When.DEATH and dead and clause.operation in _NEED_THE_LIVING:
        return Message("its target is already dead. To survive, cancel the death.")
    if not all(_can_hold(condition, clause.conditions) for condition in clause.conditions):
        return Message("its conditions can never be met.")
    return None


def _can_hold(condition: Condition, others: tuple[Condition, ...]) -> bool:
    """Whether some value meets this condition and the others on the same measure. Each die is its own."""
    measure = operator.attrgetter("quantity", "about", "thing")
    alike = (
        [condition]
        if condition.quantity is Quantity.DIE
        else [c for c in others if measure(c) == measure(condition)]
    )
    possible = _RANGES.get(condition.quantity, range(2))
    edges = {possible[0], possible[-1], *(c.value + step for c in alike for step in (-1, 0, 1))}
    return any(value in possible and all(holds_at(c, value) for c in alike) for value in edges)
