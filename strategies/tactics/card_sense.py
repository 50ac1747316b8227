"""Judging the designers' cards from their clauses, whatever their names."""

from enum import IntEnum

from sim.cards.vocabulary import Happening, Operation, Pick, Piece, Target, When
from sim.formulas.evaluate import fill_scope, new_scope, reached
from sim.jit.bits import count, has
from sim.jit.compiler import compiled, inlined
from sim.state.codes import NOBODY, Decision
from sim.state.game import Seat
from sim.state.rules import FlatClause
from sim.state.table import Table


class Fury(IntEnum):
    """What the Furie does to the player with most PV and cards."""

    WOUNDS = 0
    HAMPERS = 1
    BLIND = 2  # it does not single them out, or the Esprit is dead


@inlined
def row_weight(clause: FlatClause) -> int:
    """What one of its value is worth to its target, in cards."""
    return clause.worth * (
        3 if clause.operation == Operation.HP or clause.operation == Operation.INFLICT else 1
    )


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
    copy, scope = table.laid[laid].copy, new_scope()
    others = max(count(table.alive) - 1, 1)
    worth = 0
    for index in range(1, table.in_play_count):
        entry = table.in_play[index]
        if entry.copy != copy:
            continue
        clause = table.rules.clauses[entry.clause]
        weight = row_weight(clause)
        if clause.target == Target.SPIRIT or clause.operation == Operation.TRIGGER:
            worth += others * (int(clause.thing != Happening.ANATHEMA) if weight == 0 else weight)
            continue
        if entry.bound:
            touched = entry.bound & table.alive
        elif clause.target == Target.SOURCE or clause.target == Target.SUBJECT:
            touched = table.alive
        elif clause.target == Target.CHOSEN and entry.picks.made[Pick.CHOSEN] == 0:
            touched = 1 << entry.owner if weight > 0 else table.alive & ~(1 << entry.owner)
        elif (
            clause.target_code == 0
            or clause.secret_target
            or (clause.all_picks & ~(1 << Pick.VICTIMS) and clause.trigger)
        ):
            touched = table.alive
        else:
            fill_scope(scope, entry, NOBODY, NOBODY)
            touched = reached(table, scope, 0, clause)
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
        if (clause.target == Target.CHOSEN or clause.target == Target.TARGET) and clause.when == cause.when:
            worth += row_weight(clause) * abs(clause.value)
    return worth


@compiled
def _is_grave(table: Table, card: int) -> bool:
    first = table.rules.cards[card].first_clause
    for number in range(first, first + table.rules.cards[card].clause_count):
        row = table.rules.clauses[number]
        counts = (
            row.operation == Operation.HP
            or row.operation == Operation.INFLICT
            or row.operation == Operation.POINTS
        )
        is_unbounded = row.value_code != 0 and row.worth < 0
        if (counts and (abs(row.value) >= 3 or is_unbounded)) or (
            row.thing == Piece.PRIME and row.operation != Operation.MARK and row.standing == 0
        ):
            return True
    return False


@inlined
def is_card_choice(table: Table, me: Seat) -> bool:
    """Whether a card is asking something, other than for a step or for a card whose kind does not matter."""
    if me.decision < Decision.CHOOSE or table.cause == NOBODY:
        return False
    asks_for_card = me.decision == Decision.DISCARD or me.decision == Decision.RECOVER
    return not asks_for_card or table.rules.clauses[table.cause].reveals


@inlined
def is_grave_choice(table: Table, me: Seat) -> bool:
    """And whether that card deals in the Prime, or in 3 PV or points at once, or in a loss with no bound."""
    return is_card_choice(table, me) and _is_grave(table, table.rules.clauses[table.cause].card)
