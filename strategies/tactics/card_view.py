"""What a plug-in may read of a card, given by its number in the deck: its name, its rows and its worth."""

from collections.abc import Iterable

from sim.cards.vocabulary import Zone
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import call
from sim.limits import ALL_KINDS
from sim.state.codes import NOBODY, Hook, Item
from sim.state.game import Seat
from sim.state.table import Table
from strategies.gist.records import gist_of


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


@compiled
def offered_card(table: Table, me: Seat, option: int) -> int:
    """At a PICK or a BURN: the Item on offer, an Effet being given by its card. NOBODY for one face down."""
    index = table.burnable[option]
    if index == NOBODY:
        return NOBODY
    if table.offer_zone == Zone.TABLE:
        return Item.EFFECT + table.laid[index].card
    item = Item.EFFECT + index if table.offer_zone == Zone.DISCARDS else me.seen[index]
    is_an_effect = Item.EFFECT <= item < Item.ANATHEMA
    return Item.EFFECT + table.rules.effects[item - Item.EFFECT] if is_an_effect else item


@inlined
def burn_worth(table: Table, seat: int, laid: int) -> int:
    """What burning `table.laid[laid]` does for this player: positive if the Effet hurts them."""
    is_there = 0 <= laid < table.laid_count and 0 <= seat < table.rules.players
    return call(gist_of(table).burn_gain, table, seat, laid, 0) if is_there else 0


@inlined
def choice_worth(table: Table) -> int:
    """At a CHOOSE decision: positive if the chosen player gains from the card, negative if they lose."""
    return gist_of(table).rows[table.cause].chosen_worth
