"""Actions entering and leaving the discards. Their order is kept only in a deck that looks at their top."""

from sim.jit.compiler import inlined, seldom
from sim.jit.odds import rarely
from sim.state.table import Table


@seldom
def _stack(table: Table, kind: int, cards: int) -> None:
    for _ in range(cards):
        table.discard_order[table.discard_count] = kind
        table.discard_count += 1


@seldom
def _unstack(table: Table, kind: int) -> None:
    """The topmost of that kind."""
    index = table.discard_count = table.discard_count - 1
    while table.discard_order[index] != kind:
        index -= 1
    for place in range(index, table.discard_count):
        table.discard_order[place] = table.discard_order[place + 1]


@inlined
def add_discards(table: Table, kind: int, cards: int) -> None:
    table.discards[kind] += cards
    if rarely(table.rules.orders_discards):
        _stack(table, kind, cards)


@inlined
def take_discard(table: Table, kind: int) -> None:
    table.discards[kind] -= 1
    if rarely(table.rules.orders_discards):
        _unstack(table, kind)
