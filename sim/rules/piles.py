"""Cards going between piles, hands and discards."""

from sim.cards.vocabulary import KINDS, Action
from sim.chance import below, next_word, scramble
from sim.clauses.standing import apply_modifier
from sim.jit.bits import has, members
from sim.jit.compiler import compiled, inlined
from sim.rules.asking import ask, kinds_held, tell
from sim.state.codes import NOBODY, Decision, Event, Hook, Zone
from sim.state.game import Game
from sim.state.table import Table

LOSABLE = ((1 << KINDS) - 1) & ~(1 << Action.RESUPPLY)
_NO_CARD = (1 << 63) - 1


@compiled
def _reshuffle(game: Game) -> None:
    table = game.table
    for kind in range(KINDS):
        game.secrets.pile[kind] = table.discards[kind]
        table.pile_size += table.discards[kind]
        table.discards[kind] = 0
    if table.pile_size:
        tell(game, Event.RESHUFFLE, NOBODY, 0, 0)


@inlined
def take_top(game: Game) -> int:
    """The top card of the pile, or NOBODY if the pile and the discards are both empty."""
    table, pile = game.table, game.secrets.pile
    if table.pile_size == 0:
        _reshuffle(game)
        if table.pile_size == 0:
            return NOBODY
    depth = below(game.secrets.pile_stream, table.pile_size)
    kind = 0
    for earlier in range(KINDS - 1):
        depth -= pile[earlier]
        kind += depth >= 0
    pile[kind] -= 1
    table.pile_size -= 1
    return kind


@inlined
def give_unseen(game: Game, seat: int, kind: int) -> None:
    game.seats[seat].hand[kind] += 1
    game.table.hand_size[seat] += 1


@inlined
def give_openly(game: Game, seat: int, kind: int) -> None:
    give_unseen(game, seat, kind)
    game.table.known[seat, kind] += 1


@inlined
def take_openly(game: Game, seat: int, kind: int) -> None:
    table = game.table
    game.seats[seat].hand[kind] -= 1
    table.hand_size[seat] -= 1
    table.known[seat, kind] = max(table.known[seat, kind] - 1, 0)


@inlined
def discard(game: Game, seat: int, kind: int) -> None:
    take_openly(game, seat, kind)
    game.table.discards[kind] += 1


@compiled
def draw(game: Game, seat: int, cards: int) -> int:
    """Draws with the player's modifiers, and says how many cards came."""
    cards += apply_modifier(game, Hook.DRAW, seat)
    for drawn in range(cards):
        kind = take_top(game)
        if kind == NOBODY:
            return drawn
        give_unseen(game, seat, kind)
        tell(game, Event.DRAWS, seat, kind, 0)
    return max(cards, 0)


@compiled
def discard_by_choice(game: Game, seat: int, kinds: int) -> bool:
    options = kinds_held(game.seats[seat]) & kinds
    if options:
        kind = ask(game, seat, Decision.DISCARD, options)
        discard(game, seat, kind)
        tell(game, Event.DISCARDS, seat, kind, 0)
    return options != 0


@compiled
def recover_by_choice(game: Game, seat: int, kinds: int) -> bool:
    options = 0
    for kind in members(kinds):
        options |= (game.table.discards[kind] > 0) << kind
    if options:
        kind = ask(game, seat, Decision.RECOVER, options)
        game.table.discards[kind] -= 1
        give_openly(game, seat, kind)
        tell(game, Event.RECOVERS, seat, kind, 0)
    return options != 0


@compiled
def steal(game: Game, thief: int, victim: int, kinds: int) -> None:
    """One card at random. Onlookers do not see which, so they are less sure of every kind it could be."""
    table, hand = game.table, game.seats[victim].hand
    stealable = 0
    for kind in members(kinds):
        stealable += hand[kind]
    if stealable == 0:
        return
    depth = below(game.secrets.dice_stream, stealable)
    for kind in range(KINDS):
        if has(kinds, kind):
            table.known[victim, kind] = max(table.known[victim, kind] - 1, 0)
            if 0 <= depth < hand[kind]:
                depth = -1
                hand[kind] -= 1
                table.hand_size[victim] -= 1
                give_unseen(game, thief, kind)
                tell(game, Event.STEALS, thief, victim, kind)
            depth -= hand[kind]


@inlined
def effects_left(table: Table) -> bool:
    """Whether an Effet could be turned, after a reshuffle if need be."""
    return table.laid_count < table.rules.effect_count


@inlined
def _top_effect(game: Game) -> int:
    table = game.table
    top = _NO_CARD
    for copy in range(table.rules.effect_count):
        depth = scramble(game.secrets.effect_order ^ table.rules.effect_tags[copy]) & ~511 | copy
        top = min(top, depth if table.effect_zone[copy] == Zone.PILE else _NO_CARD)
    return NOBODY if top == _NO_CARD else top & 511


@compiled
def turn_effect(game: Game) -> int:
    """Moves the top Effet to the discards and says which copy it is. There must be `effects_left`.

    A copy's depth in the pile is a hash of its name and of the shuffle. Taking one Effet out of the deck
    then leaves the others in the same order, and two runs differ only in the games that would have met it.
    """
    table = game.table
    copy = _top_effect(game)
    if copy == NOBODY:
        game.secrets.effect_order = next_word(game.secrets.effect_stream)
        for other in range(table.rules.effect_count):
            if table.effect_zone[other] == Zone.DISCARDS:
                table.effect_zone[other] = Zone.PILE
        copy = _top_effect(game)
    table.effect_zone[copy] = Zone.DISCARDS
    return copy
