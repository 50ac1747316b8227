"""Imagining a whole game from what one seat knows. It is given no secret, so it can leak none."""

from sim.cards.vocabulary import Action, Piece
from sim.chance import Purpose, below, derive, one_of
from sim.changes.piles import take_shuffled
from sim.changes.slots import is_slotted
from sim.jit.bits import has
from sim.jit.compiler import compiled
from sim.jit.memory import clear_start
from sim.limits import HISTORY, KINDS, LESS_WORK
from sim.rules.set_up import SEAT_SIZE, forget_secrets, seed_secrets
from sim.state.codes import NOBODY, EffectIs, Item, Phase
from sim.state.game import Game, Seat
from sim.state.table import Table, copy_table


@compiled
def _unseen_item(world: Game, family: int) -> int:
    table, stream = world.table, world.secrets.dice_stream
    if family == Piece.ANY_ACTION:
        return take_shuffled(world)
    while True:
        if family == Piece.ANATHEMA:
            item = Item.ANATHEMA + one_of(stream, table.anathemas_left)
        else:
            item = Item.EFFECT + below(stream, table.rules.effect_count)
        is_in_pile = family == Piece.ANATHEMA or table.effect_zone[item - Item.EFFECT] == EffectIs.IN_PILE
        if is_in_pile and not is_slotted(world, item):
            return item


@compiled
def _fill_slots(world: Game, me: Seat) -> None:
    table, slotted = world.table, world.secrets.slotted
    for index in range(table.slot_count):
        if slotted[index] == NOBODY:
            slotted[index] = _unseen_item(world, table.slots[index].family)
        for seat in range(table.rules.players):
            world.seats[seat].seen[index] = me.seen[index] if seat == me.seat else table.slots[index].item


@compiled
def imagine(world: Game, table: Table, me: Seat, key: int) -> int:
    """Fills `world`, which has the same rules, with one game that fits what `me` sees.

    Cards known to be in a hand stay there; all other unseen cards are dealt at random. Rivals who have
    already committed a card choose again.
    """
    copy_table(world.table, table)
    world.table.rules.spirit_hp = table.rules.spirit_hp
    world.table.most_work = LESS_WORK
    seed_secrets(world.secrets, key)
    players, unseen = table.rules.players, world.secrets.pile
    for kind in range(KINDS):
        unseen[kind] = table.rules.actions[kind] - table.discards[kind]
    unseen[Action.RESUPPLY] -= table.gone
    for index in range(table.slot_count):
        item = world.secrets.slotted[index] = me.seen[index]
        if 0 <= item < KINDS:
            unseen[item] -= 1
    for seat in range(players):
        imagined = world.seats[seat]
        clear_start(imagined, SEAT_SIZE)
        forget_secrets(table, imagined)
        imagined.seat = seat
        imagined.stream.state = derive(key, Purpose.SEAT + seat)
        for kind in range(KINDS):
            imagined.hand[kind] = me.hand[kind] if seat == me.seat else table.known[seat, kind]
        for kind in range(
            KINDS if table.rules.has_secrets and seat != me.seat and has(table.alive, seat) else 0
        ):
            imagined.hand[kind] = max(imagined.hand[kind], me.known[seat, kind])
        for kind in range(KINDS):
            unseen[kind] -= imagined.hand[kind]
        if table.played[seat] != NOBODY:
            unseen[table.spent[seat]] -= 1
        if has(table.shown, seat):
            imagined.committed = table.history[table.turn & HISTORY - 1, seat]
    world.table.pile_size = table.ordered
    for kind in range(KINDS):
        world.table.pile_size += unseen[kind]
    for seat in range(players):
        hand = world.seats[seat].hand
        missing = table.hand_size[seat]
        for kind in range(KINDS):
            missing -= hand[kind]
        for _ in range(missing):
            hand[take_shuffled(world)] += 1
    if table.slot_count:
        _fill_slots(world, me)
    if table.phase == Phase.COMMIT:
        world.table.waiting = table.alive & ~table.shown
    return 1
