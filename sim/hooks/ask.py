"""Puts a decision to a seat's bot, and checks the answer."""

from sim.jit.bits import has, lowest
from sim.jit.compiler import inlined, seldom
from sim.jit.lanes import kinds_in
from sim.jit.memory import call
from sim.jit.odds import usually
from sim.state.game import Game, Seat


@seldom
def _note_illegal(game: Game, me: Seat, answer: int) -> int:
    """The game ends on legal answers, and is thrown away."""
    illegal = game.illegal
    if not illegal.happened:
        illegal.happened, illegal.seat, illegal.turn = True, me.seat, game.table.turn
        illegal.decision, illegal.answer = me.decision, answer
        illegal.options, illegal.option_count = me.options, me.option_count
    return lowest(me.options) if me.options else 0


@inlined
def ask(game: Game, seat: int, decision: int, options: int) -> int:
    """One of a mask of options or, with an empty mask, of `range(me.option_count)`."""
    me = game.seats[seat]
    me.decision, me.options = decision, options
    answer = call(me.player.choose, game.table, me)
    game.result.decisions += 1
    legal = answer >> 6 == 0 and has(options, answer) if usually(options) else 0 <= answer < me.option_count
    return answer if legal else _note_illegal(game, me, answer)


@inlined
def ask_index(game: Game, seat: int, decision: int, option_count: int) -> int:
    """For lists that may be too long for a mask."""
    game.seats[seat].option_count = option_count
    return ask(game, seat, decision, 0)


@inlined
def kinds_held(me: Seat) -> int:
    return kinds_in(me.hand)
