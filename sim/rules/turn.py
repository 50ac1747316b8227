"""A turn, phase by phase. Each phase names the next one before it does anything that could end the game."""

import numpy as np

from sim.cards.vocabulary import Action
from sim.clauses.in_play import sweep
from sim.clauses.interpreter import settle
from sim.clauses.standing import apply_modifier, apply_shield
from sim.clauses.triggers import fire, fire_for
from sim.jit.bits import clockwise, first_clockwise, has, lowest, members
from sim.jit.compiler import compiled, inlined
from sim.limits import HISTORY, SEATS
from sim.rules.actions import act, follow_up
from sim.rules.asking import ask, kinds_held, tell
from sim.rules.life import AT_ONCE, finish, judge_deaths
from sim.rules.moving import make_move
from sim.rules.piles import LOSABLE, discard_by_choice, give_openly, take_openly
from sim.rules.spirit import fury_is_due, unleash_fury
from sim.settings import reading
from sim.state.codes import NOBODY, Decision, Event, Hook, Outcome, Phase
from sim.state.game import Game
from sim.variant import STARTING_HAND

ESCAPE_BEFORE_MOVE = reading("escape", "before_move")
_STARTING_HAND_SIZE = len(STARTING_HAND)

# The line on which each Action resolves. Lines 0 and 7 are for cards that a modifier pushes past the rest.
_LINES = np.array([1, 2, 2, 3, 4, 4, 5, 6], np.int8)


@inlined
def _start(game: Game) -> None:
    table = game.table
    table.turn += 1
    table.firings = table.rooted = 0
    table.waiting = table.alive
    table.phase = Phase.COMMIT
    tell(game, Event.TURN, NOBODY, 0, 0)
    fire(game, Hook.TURN_START, NOBODY)
    settle(game)


@inlined
def _commit(game: Game) -> None:
    """Choices stay in each Seat until all are made."""
    table = game.table
    for seat in members(table.waiting & table.alive):
        me = game.seats[seat]
        options = kinds_held(me) & ~apply_modifier(game, Hook.FORBID, seat)
        if options & ~me.player.never:
            options &= ~me.player.never
        me.committed = ask(game, seat, Decision.PLAY, options) if options else NOBODY
        table.waiting &= ~(1 << seat)


@inlined
def _turn_cards_over(game: Game) -> None:
    table = game.table
    queue = dodging = 0
    for seat in members(table.alive):
        action = table.played[seat] = game.seats[seat].committed
        if action != NOBODY:
            take_openly(game, seat, action)
            game.result.played[action] += 1
            line = max(0, min(_LINES[action] - apply_modifier(game, Hook.VELOCITY + action, seat), 7))
            queue |= 1 << 8 * line + ((seat - table.coin) & 7)
            dodging |= (action == Action.DODGE) << seat
    table.queue, table.dodging = queue, dodging
    for seat in range(SEATS):
        table.history[table.turn & HISTORY - 1, seat] = table.played[seat]
    table.phase = Phase.FURY
    tell(game, Event.COMMITTED, NOBODY, 0, 0)


@inlined
def _fury(game: Game) -> None:
    game.table.phase = Phase.NEXT_CARD
    if fury_is_due(game.table):
        unleash_fury(game)
        settle(game)


@inlined
def _next_card(game: Game) -> None:
    table = game.table
    if table.queue == 0:
        table.phase = Phase.DEATHS
        return
    seat = (lowest(table.queue) + table.coin) & 7
    table.queue ^= 1 << lowest(table.queue)
    action = table.played[seat]
    if action == NOBODY:  # its player has died
        return
    table.actor, table.aimed_at = seat, NOBODY
    tell(game, Event.RESOLVES, seat, action, 0)
    # An Esquive is cancelled when it would stop a Tir, which is earlier.
    cancelled = action != Action.DODGE and apply_shield(game, Hook.CANCEL_CARD + action, seat, seat) != 0
    table.phase = Phase.PUT_AWAY if cancelled else Phase.ACT
    fire_for(game, Hook.PLAYS + action, seat, seat, seat)
    settle(game)


@inlined
def _put_away(game: Game, seat: int) -> None:
    table = game.table
    action = table.played[seat]
    if action == Action.RESUPPLY:
        give_openly(game, seat, action)
    elif action != NOBODY:
        table.discards[action] += 1
    table.played[seat] = NOBODY
    table.phase = Phase.NEXT_CARD


@inlined
def _resolve_cards(game: Game) -> None:
    table = game.table
    while Phase.NEXT_CARD <= table.phase <= Phase.PUT_AWAY:
        if table.phase == Phase.NEXT_CARD:
            _next_card(game)
        if table.phase == Phase.ACT:
            if table.played[table.actor] == NOBODY:  # a clause that the card fired has killed its player
                table.phase = Phase.NEXT_CARD
            else:
                act(game, table.actor, table.played[table.actor])
                settle(game)
        if table.phase == Phase.FOLLOW_UP:
            follow_up(game, table.actor)
            settle(game)
        if table.phase == Phase.PUT_AWAY:
            _put_away(game, table.actor)


@inlined
def _deferred_deaths(game: Game, after: int) -> None:
    """For `rules.death=end_of_turn`. A death may fire clauses that cause more."""
    table = game.table
    while table.rules.death != AT_ONCE and table.phase != Phase.OVER and judge_deaths(game):
        settle(game)
    if table.phase != Phase.OVER:
        table.phase = after
        table.waiting = table.alive


@inlined
def _hand_limit(game: Game, seat: int) -> int:
    """With no printed limit, a card that lowers it counts down from the starting hand."""
    limit = game.table.rules.hand_limit
    change = apply_modifier(game, Hook.MAX_HAND, seat)
    if limit == 0 and change >= 0:
        return 1 << 30
    return (limit if limit else _STARTING_HAND_SIZE) + change


@compiled
def _discard_down(game: Game) -> None:
    table = game.table
    for seat in clockwise(table.waiting, table.coin):
        while table.hand_size[seat] > _hand_limit(game, seat) and discard_by_choice(game, seat, LOSABLE):
            pass
        table.waiting &= ~(1 << seat)


@inlined
def _escape(game: Game) -> None:
    table = game.table
    if table.holder != NOBODY and has(table.stations, table.position[table.holder]):
        finish(game, Outcome.ESCAPE, table.holder)


@inlined
def _before_moves(game: Game) -> None:
    table = game.table
    if table.rules.hand_limit or table.watched[Hook.MAX_HAND]:
        _discard_down(game)
    table.phase, table.waiting = Phase.MOVES, table.alive
    if table.rules.escape == ESCAPE_BEFORE_MOVE:
        _escape(game)


@inlined
def _moves(game: Game) -> None:
    table = game.table
    for seat in clockwise(table.waiting, table.coin):
        make_move(game, seat)
        table.waiting &= ~(1 << seat)
    table.phase = Phase.END
    if table.rules.escape != ESCAPE_BEFORE_MOVE:
        _escape(game)


@inlined
def _end(game: Game) -> None:
    game.table.phase = Phase.LATE_DEATHS
    fire(game, Hook.TURN_END, NOBODY)
    settle(game)


@inlined
def _pass_coin(game: Game) -> None:
    table = game.table
    if table.next_expiry <= table.turn:
        sweep(game, NOBODY)
    coin = first_clockwise(table.alive, (table.coin + 1) & 7)
    table.new_round, table.coin = coin < table.coin, coin
    table.phase = Phase.START
    if table.turn >= table.rules.max_turns:
        finish(game, Outcome.TIMEOUT, NOBODY)


@compiled
def play_on(game: Game, last_turn: int) -> int:
    """Plays from wherever the game stands until it ends or `last_turn` is over.

    Returns 1, because compiled code that raises returns 0 to whoever called it by address.
    """
    table = game.table
    settle(game)
    while table.phase != Phase.OVER:
        if table.phase == Phase.START:
            if table.turn >= last_turn:
                break
            _start(game)
        if table.phase == Phase.COMMIT:
            _commit(game)
            _turn_cards_over(game)
        if table.phase == Phase.FURY:
            _fury(game)
        _resolve_cards(game)
        if table.phase == Phase.DEATHS:
            _deferred_deaths(game, Phase.HAND_LIMIT)
        if table.phase == Phase.HAND_LIMIT:
            _before_moves(game)
        if table.phase == Phase.MOVES:
            _moves(game)
        if table.phase == Phase.END:
            _end(game)
        if table.phase == Phase.LATE_DEATHS:
            _deferred_deaths(game, Phase.PASS_COIN)
        if table.phase == Phase.PASS_COIN:
            _pass_coin(game)
    return 1
