"""Imagining a whole game from what one seat knows. It is given no secret, so it can leak none."""

from sim.cards.vocabulary import KINDS, Action
from sim.chance import Purpose, derive
from sim.jit.compiler import compiled
from sim.jit.memory import clear_start
from sim.rules.piles import take_top
from sim.rules.set_up import SEAT_SIZE, seed_secrets
from sim.state.codes import NOBODY, Phase
from sim.state.game import Game, Seat
from sim.state.table import Table, copy_table


@compiled
def imagine(world: Game, table: Table, me: Seat, key: int) -> int:
    """Fills `world`, which has the same rules, with one game that fits what `me` sees.

    Cards known to be in a hand stay there; all other unseen cards are dealt at random. Rivals who have
    already committed a card choose again.
    """
    copy_table(world.table, table)
    seed_secrets(world.secrets, key)
    players, unseen = table.rules.players, world.secrets.pile
    for kind in range(KINDS):
        unseen[kind] = table.rules.actions[kind] - table.discards[kind]
    unseen[Action.RESUPPLY] -= table.gone
    for seat in range(players):
        imagined = world.seats[seat]
        clear_start(imagined, SEAT_SIZE)
        imagined.seat = seat
        imagined.stream.state = derive(key, Purpose.SEAT + seat)
        for kind in range(KINDS):
            imagined.hand[kind] = me.hand[kind] if seat == me.seat else table.known[seat, kind]
            unseen[kind] -= imagined.hand[kind]
        if table.played[seat] != NOBODY:
            unseen[table.played[seat]] -= 1
    world.table.pile_size = 0
    for kind in range(KINDS):
        world.table.pile_size += unseen[kind]
    for seat in range(players):
        hand = world.seats[seat].hand
        missing = table.hand_size[seat]
        for kind in range(KINDS):
            missing -= hand[kind]
        for _ in range(missing):
            hand[take_top(world)] += 1
    if table.phase == Phase.COMMIT:
        world.table.waiting = table.alive
    return 1
