"""Actions going between the pile, the hands and the discards."""

from sim.cards.vocabulary import Piece, Zone
from sim.chance import below
from sim.changes.discards import add_discards, take_discard
from sim.changes.hands import give_openly, give_unseen, take_before, take_openly
from sim.changes.slots import next_slot, remove_slot
from sim.hooks.ask import ask, kinds_held
from sim.hooks.standing import apply_modifier
from sim.hooks.tell import confide, tell
from sim.hooks.triggers import fire_for, fire_sized, intercept
from sim.jit.bits import members
from sim.jit.compiler import compiled, inlined, seldom
from sim.jit.lanes import kinds_in, take_kind_at
from sim.jit.odds import rarely
from sim.limits import KINDS
from sim.state.codes import NOBODY, Decision, Event, Hook, Pending
from sim.state.game import Game


@compiled
def _reshuffle(game: Game) -> None:
    table = game.table
    for kind in range(KINDS):
        game.secrets.pile[kind] = table.discards[kind]
        table.pile_size += table.discards[kind]
        table.discards[kind] = 0
    table.discard_count = 0
    if table.pile_size:
        tell(game, Event.RESHUFFLE, NOBODY, 0, 0)


@seldom
def _take_deep(game: Game, depth: int) -> int:
    """For a deck's own Actions."""
    pile, kind = game.secrets.pile, 0
    while depth >= pile[kind]:
        depth -= pile[kind]
        kind += 1
    pile[kind] -= 1
    return kind


@inlined
def take_shuffled(game: Game) -> int:
    """One of the pile's cards that have no order yet. There must be one."""
    depth = below(game.secrets.pile_stream, game.table.pile_size - game.table.ordered)
    game.table.pile_size -= 1
    kind = take_kind_at(game.secrets.pile, depth)
    return kind if kind < KINDS else _take_deep(game, depth)


@seldom
def take_from_end(game: Game, end: int) -> int:
    """The card at the top (Zone.PILE) or BOTTOM of the pile, or NOBODY if the discards are empty too."""
    table = game.table
    if table.pile_size == 0:
        _reshuffle(game)
    slot = next_slot(table, Piece.ANY_ACTION, end, table.pile_size - table.ordered)
    if slot != NOBODY:
        return remove_slot(game, slot)
    return take_shuffled(game) if table.pile_size else NOBODY


@inlined
def take_top(game: Game) -> int:
    is_plain = game.table.pile_size > 0 and game.table.ordered == 0
    return take_shuffled(game) if is_plain else take_from_end(game, Zone.PILE)


@inlined
def discard(game: Game, seat: int, kind: int) -> None:
    take_openly(game, seat, kind)
    add_discards(game.table, kind, 1)


@inlined
def draw_now(game: Game, seat: int, cards: int, cause: int) -> int:
    drawn = 0
    while drawn < cards:
        kind = take_top(game)
        if rarely(kind == NOBODY):
            break
        give_unseen(game, seat, kind)
        confide(game, Event.DRAWS, seat, kind, 0, 1 << seat)
        drawn += 1
    if drawn:
        fire_sized(game, Hook.DRAWS + cause, seat, seat, seat, drawn)
    return drawn


@inlined
def draw(game: Game, seat: int, cards: int, cause: int) -> int:
    """Draws with the player's modifiers, and says how many cards came.

    `cause` is an Action, or Blow.OTHER.
    """
    cards += apply_modifier(game, Hook.DRAW, seat)
    if apply_modifier(game, Hook.NO_DRAWING, seat):
        return 0
    if cards > 0 and intercept(game, Pending.DRAW, Hook.EARLY_DRAWS + cause, Hook.NONE, seat, seat, cards):
        return cards
    return draw_now(game, seat, cards, cause)


@compiled
def discard_by_choice(game: Game, seat: int, kinds: int) -> int:
    """Gives the kind, or NOBODY if the player has none of these."""
    options = kinds_held(game.seats[seat]) & kinds
    if options == 0:
        return NOBODY
    kind = ask(game, seat, Decision.DISCARD, options)
    discard(game, seat, kind)
    tell(game, Event.DISCARDS, seat, kind, 0)
    fire_for(game, Hook.DISCARDS + kind, seat, seat, NOBODY)
    return kind


@compiled
def recover_by_choice(game: Game, seat: int, kinds: int) -> int:
    options = kinds_in(game.table.discards) & kinds
    if options == 0:
        return NOBODY
    kind = ask(game, seat, Decision.RECOVER, options)
    take_discard(game.table, kind)
    give_openly(game, seat, kind)
    tell(game, Event.RECOVERS, seat, kind, 0)
    return kind


@compiled
def random_kind(game: Game, seat: int, kinds: int) -> int:
    """One card at random, of these kinds, in this hand or with NOBODY in the discards. NOBODY if none is."""
    counts = game.table.discards if seat == NOBODY else game.seats[seat].hand
    total, kinds = 0, kinds & kinds_in(counts)
    for kind in members(kinds):
        total += counts[kind]
    depth = below(game.secrets.dice_stream, total) if total else 0
    for kind in members(kinds):
        depth -= counts[kind]
        if depth < 0:
            return kind
    return NOBODY


@compiled
def steal(game: Game, thief: int, victim: int, kinds: int) -> int:
    """One card at random, which only the two of them see."""
    kind, witnesses = random_kind(game, victim, kinds), 1 << thief | 1 << victim
    if kind != NOBODY:
        take_before(game, victim, kind, kinds, witnesses)
        give_unseen(game, thief, kind)
        confide(game, Event.STEALS, thief, victim, kind, witnesses)
        fire_for(game, Hook.DISCARDS + kind, victim, victim, thief)
    return kind
