"""Cards entering and leaving a hand, and what each seat then knows of it."""

from sim.jit.bits import has, members
from sim.jit.compiler import compiled, inlined, seldom
from sim.limits import KINDS, MAX_VALUE
from sim.state.game import Game


@inlined
def give_unseen(game: Game, seat: int, kind: int) -> None:
    game.seats[seat].hand[kind] += 1
    game.table.hand_size[seat] += 1


@inlined
def give_openly(game: Game, seat: int, kind: int) -> None:
    give_unseen(game, seat, kind)
    game.table.known[seat, kind] += 1


@compiled
def give_before(game: Game, seat: int, kind: int, witnesses: int) -> None:
    table = game.table
    if table.alive & ~witnesses == 0:
        give_openly(game, seat, kind)
        return
    give_unseen(game, seat, kind)
    table.glimpsed |= 1 << seat
    for witness in members(witnesses):
        known = game.seats[witness].known
        known[seat, kind] = min(max(known[seat, kind], table.known[seat, kind]) + 1, MAX_VALUE)


@seldom
def _doubt(game: Game, seat: int, kinds: int, viewers: int) -> None:
    """These viewers are sure of one card fewer of each of these kinds."""
    for viewer in members(viewers):
        known = game.seats[viewer].known
        for kind in members(kinds):
            known[seat, kind] = max(known[seat, kind] - 1, 0)


@inlined
def take_openly(game: Game, seat: int, kind: int) -> None:
    table = game.table
    game.seats[seat].hand[kind] -= 1
    table.hand_size[seat] -= 1
    table.known[seat, kind] -= table.known[seat, kind] > 0
    if has(table.glimpsed, seat):
        _doubt(game, seat, 1 << kind, table.alive)


@compiled
def take_before(game: Game, seat: int, kind: int, kinds: int, witnesses: int) -> None:
    """The others see only that one of `kinds` has gone, so they are less sure of each."""
    table = game.table
    game.seats[seat].hand[kind] -= 1
    table.hand_size[seat] -= 1
    for other in members(kinds & (1 << table.rules.kind_count) - 1):
        table.known[seat, other] = max(table.known[seat, other] - 1, 0)
    if has(table.glimpsed, seat):
        _doubt(game, seat, 1 << kind, witnesses)
        _doubt(game, seat, kinds, table.alive & ~witnesses)


@compiled
def show_hand(game: Game, seat: int, viewers: int) -> None:
    table, hand = game.table, game.seats[seat].hand
    table.glimpsed |= 1 << seat
    for kind in range(KINDS):
        if table.alive & ~viewers & ~(1 << seat) == 0:
            table.known[seat, kind] = hand[kind]
        for viewer in members(viewers):
            game.seats[viewer].known[seat, kind] = min(hand[kind], MAX_VALUE)


@compiled
def swap_hands(game: Game, one: int, other: int, kinds: int) -> None:
    table = game.table
    mine, theirs, known = game.seats[one].hand, game.seats[other].hand, table.known
    is_glimpsed = table.glimpsed & (1 << one | 1 << other) != 0
    table.glimpsed |= is_glimpsed * (1 << one | 1 << other)
    for kind in members(kinds):
        table.hand_size[one] += theirs[kind] - mine[kind]
        table.hand_size[other] += mine[kind] - theirs[kind]
        mine[kind], theirs[kind] = theirs[kind], mine[kind]
        known[one, kind], known[other, kind] = known[other, kind], known[one, kind]
        for viewer in members(table.alive if is_glimpsed else 0):
            own = game.seats[viewer].known
            own[one, kind], own[other, kind] = own[other, kind], own[one, kind]


@compiled
def cards_held(game: Game, seat: int, kinds: int) -> int:
    total = 0
    for kind in range(game.table.rules.kind_count):
        total += game.seats[seat].hand[kind] * has(kinds, kind)
    return total
