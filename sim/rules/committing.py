"""The start of a turn: each player commits a card, and the cards line up by Vélocité."""

from sim.cards.vocabulary import Action
from sim.changes.hands import take_openly
from sim.changes.playing import card_for, playable
from sim.hooks.ask import ask, kinds_held
from sim.hooks.standing import apply_modifier
from sim.hooks.tell import tell
from sim.jit.bits import clockwise, has, lowest, members
from sim.jit.compiler import compiled, inlined, seldom
from sim.jit.odds import rarely, usually
from sim.limits import HISTORY, LAST_SEAT, SEATS
from sim.rules.real_choice import note_choice
from sim.state.codes import LIST_OF, NOBODY, Decision, Event, Hook, Phase
from sim.state.game import Game
from sim.state.table import Table

# Twice a line. Lines 0 and 7 are for cards that a modifier pushes past the rest.
_LAST_PLACE = 14
_IN_EACH_LINE = 0x0101010101010101


@inlined
def _ask_card(game: Game, seat: int, options: int) -> None:
    me, legal = game.seats[seat], options
    if usually(options & ~me.player.never):
        options &= ~me.player.never
    me.committed = ask(game, seat, Decision.PLAY, options) if options and not me.player.passes else NOBODY
    if rarely(game.counts_choices):  # after the question, or a copy taken there would count it twice
        note_choice(game, seat, legal)
    game.table.waiting &= ~(1 << seat)


@compiled
def _commit_one(game: Game, seat: int) -> None:
    options = playable(game, seat) & ~apply_modifier(game, Hook.FORBID, seat)
    required = options & apply_modifier(game, Hook.REQUIRE, seat)
    _ask_card(game, seat, required if required else options)


@seldom
def _commit_by_the_cards(game: Game) -> None:
    table = game.table
    for seat in clockwise(table.waiting & table.alive & table.watched[Hook.FACE_UP], table.coin):
        if apply_modifier(game, Hook.FACE_UP, seat):
            _commit_one(game, seat)
            action = table.history[table.turn & HISTORY - 1, seat] = game.seats[seat].committed
            table.shown |= 1 << seat
            if action != NOBODY:
                card = table.spent[seat] = card_for(game, seat, action)
                table.known[seat, card] = max(table.known[seat, card], 1)
                tell(game, Event.COMMITS, seat, action, 0)
    for seat in members(table.waiting & table.alive):
        _commit_one(game, seat)
    for seat in members(table.alive & table.watched[Hook.WINS_TIES]):
        table.hasty |= (apply_modifier(game, Hook.WINS_TIES, seat) > 0) * _IN_EACH_LINE << (
            (seat - table.coin) & LAST_SEAT
        )
    for seat in members(table.alive & ~table.shown):
        if game.seats[seat].committed != NOBODY:
            table.spent[seat] = card_for(game, seat, game.seats[seat].committed)


@inlined
def _is_altered(table: Table) -> bool:
    """Whether a card in play changes what may be committed, or how."""
    found = table.watched[Hook.REQUIRE] | table.watched[Hook.FACE_UP] | table.watched[Hook.WINS_TIES]
    return found | table.first[LIST_OF[Hook.COUNT_AS]] != 0


@inlined
def commit(game: Game) -> None:
    """Choices stay in each Seat until all are made."""
    table = game.table
    table.hasty = 0
    if _is_altered(table):
        _commit_by_the_cards(game)
        return
    for seat in members(table.waiting & table.alive):
        _ask_card(game, seat, kinds_held(game.seats[seat]) & ~apply_modifier(game, Hook.FORBID, seat))


@seldom
def _altered_place(game: Game, seat: int, action: int) -> int:
    """The Action's place in the order of Vélocité, once the cards in play have had their say."""
    faster = 2 * apply_modifier(game, Hook.VELOCITY + action, seat)
    place = max(0, min(game.table.rules.lines[action] - faster, _LAST_PLACE))
    return _LAST_PLACE - place if apply_modifier(game, Hook.LINES_BACKWARDS, seat) else place


@inlined
def turn_cards_over(game: Game) -> None:
    table, is_rich = game.table, _is_altered(game.table)
    history = table.history[table.turn & HISTORY - 1]
    for seat in range(SEATS):
        history[seat] = NOBODY
    queue = between = dodging = 0
    for seat in members(table.alive):
        action = table.played[seat] = history[seat] = game.seats[seat].committed
        if rarely(action == NOBODY):
            continue
        card = table.spent[seat] = table.spent[seat] if is_rich else action
        take_openly(game, seat, card)
        game.result.played[action] += 1
        is_altered = has(table.watched[Hook.VELOCITY + action] | table.watched[Hook.LINES_BACKWARDS], seat)
        place = _altered_place(game, seat, action) if is_altered else table.rules.lines[action]
        bit = 1 << SEATS * (place + 1 >> 1) + ((seat - table.coin) & LAST_SEAT)
        if rarely(place & 1):
            between |= bit
        else:
            queue |= bit
        dodging |= (action == Action.DODGE) << seat
    table.queue, table.between, table.dodging, table.shown = queue, between, table.dodging | dodging, 0
    table.phase = Phase.FURY
    tell(game, Event.COMMITTED, NOBODY, 0, 0)
    for seat in members(table.alive if rarely(is_rich) else 0):
        if table.played[seat] != NOBODY and table.spent[seat] != table.played[seat]:
            tell(game, Event.SPENDS, seat, table.spent[seat], 0)


@inlined
def _first_of(table: Table, queue: int) -> int:
    rank = lowest(queue)
    if rarely(table.hasty) and lowest(queue & table.hasty) // SEATS == rank // SEATS:
        return lowest(queue & table.hasty)
    return rank


@inlined
def next_in_line(table: Table) -> int:
    """Takes the next card off the queue, and gives its seat; NOBODY once all have resolved."""
    rank = _first_of(table, table.queue)
    if rarely(table.between) and lowest(table.between) // SEATS <= rank // SEATS:
        rank = _first_of(table, table.between)
        table.between ^= 1 << rank
    elif table.queue:
        table.queue ^= 1 << rank
    else:
        return NOBODY
    return (rank + table.coin) & LAST_SEAT
