"""Judging the designers' cards from their clauses, whatever their names."""

from enum import IntEnum

from sim.cards.vocabulary import Operation, Target, Thing, When
from sim.clauses.targets import reached
from sim.jit.bits import count, has
from sim.jit.compiler import compiled, inlined
from sim.state.codes import NOBODY
from sim.state.table import Table


class Fury(IntEnum):
    """What the Furie does to the player with most PV and cards."""

    WOUNDS = 0
    HAMPERS = 1
    BLIND = 2  # it does not single them out, or the Esprit is dead


@inlined
def fury_kind(table: Table) -> int:
    card = table.rules.cards[table.spirit]
    kind = Fury.BLIND
    for number in range(card.first_clause, card.first_clause + card.clause_count):
        clause = table.rules.clauses[number]
        singles_out = clause.target == Target.VICTIMS or clause.target == Target.MOST
        if clause.when == When.FURY and singles_out and clause.worth < 0:
            kind = min(kind, Fury.WOUNDS if clause.operation == Operation.HP else Fury.HAMPERS)
    return kind if table.spirit_hp > 0 else Fury.BLIND


@compiled
def burn_worth(table: Table, seat: int, laid: int) -> int:
    """What burning `table.laid[laid]` does for this player: positive if the Effet hurts them."""
    if laid == NOBODY:
        return 0
    copy = table.laid[laid].copy
    others = max(count(table.alive) - 1, 1)
    worth = 0
    for index in range(1, table.in_play_count):
        entry = table.in_play[index]
        if entry.copy != copy:
            continue
        clause = table.rules.clauses[entry.clause]
        weight = clause.worth * (3 if clause.operation == Operation.HP else 1)
        if clause.target == Target.SPIRIT or clause.operation == Operation.TRIGGER:
            worth += others * (int(clause.thing != Thing.ANATHEMA) if weight == 0 else weight)
            continue
        if entry.bound:
            touched = entry.bound & table.alive
        elif clause.target == Target.SOURCE or clause.target == Target.SUBJECT:
            touched = table.alive
        elif clause.target == Target.CHOSEN and entry.pick == NOBODY:
            touched = 1 << entry.owner if weight > 0 else table.alive & ~(1 << entry.owner)
        elif clause.target == Target.RANDOM_PLACE and entry.pick == NOBODY:
            touched = table.alive
        else:
            touched = reached(table, clause, entry.owner, NOBODY, NOBODY, entry.pick)
        worth += weight * (count(touched & ~(1 << seat)) - 2 * others * has(touched, seat))
    return worth


@inlined
def worth_burning(table: Table, seat: int) -> bool:
    """Whether some Effet that can be burnt does this player more harm than good."""
    for laid in range(table.laid_count):
        if table.rules.cards[table.laid[laid].card].burnable and burn_worth(table, seat, laid) > 0:
            return True
    return False


@compiled
def choice_worth(table: Table) -> int:
    """At a CHOOSE decision: positive if the chosen player gains from the card, negative if they lose."""
    cause = table.rules.clauses[table.cause]
    card = table.rules.cards[cause.card]
    worth = 0
    for number in range(card.first_clause, card.first_clause + card.clause_count):
        clause = table.rules.clauses[number]
        if clause.target == Target.CHOSEN and clause.when == cause.when:
            worth += clause.worth * abs(clause.value) * (3 if clause.operation == Operation.HP else 1)
    return worth
