"""What a plug-in may read of a card: its name and its rows. A card is given by its number in the deck."""

from collections.abc import Iterable

from sim.jit.compiler import inlined
from sim.limits import ALL_KINDS
from sim.state.codes import NOBODY, Hook
from sim.state.table import Table


@inlined
def is_named(table: Table, card: int, name: int) -> bool:
    return card != NOBODY and table.rules.cards[card].name == name


@inlined
def rows_of(table: Table, card: int) -> Iterable[int]:
    """Loops over the numbers of a card's rows; over nothing for NOBODY."""
    flat = table.rules.cards[max(card, 0)]
    return range(flat.first_clause, flat.first_clause + flat.clause_count * (card != NOBODY))


@inlined
def card_of_row(table: Table, row: int) -> int:
    return NOBODY if row == NOBODY else table.rules.clauses[row].card


@inlined
def row_when(table: Table, row: int) -> int:
    return table.rules.clauses[row].when


@inlined
def row_trigger(table: Table, row: int) -> int:
    """The mask of the Actions whose playing sets the row off."""
    head = table.rules.clauses[table.rules.clauses[row].head]
    return head.trigger_things & ALL_KINDS if head.trigger == Hook.PLAYS else 0


@inlined
def row_target(table: Table, row: int) -> int:
    return table.rules.clauses[row].target


@inlined
def row_does(table: Table, row: int) -> int:
    return table.rules.clauses[row].operation


@inlined
def row_value(table: Table, row: int) -> int:
    return table.rules.clauses[row].value
