"""The core's two doors: it asks bots, and it tells an observer."""

from sim.jit.bits import has, lowest
from sim.jit.compiler import compiled, inlined
from sim.jit.lanes import above
from sim.jit.memory import call
from sim.state.codes import NOBODY, Event
from sim.state.game import Game, Seat


@inlined
def tell(game: Game, event: int, seat: int, first: int, second: int) -> None:
    if game.observer:
        call(game.observer, event, seat, first, second)


@compiled
def _note_fault(game: Game, me: Seat, answer: int) -> None:
    fault = game.fault
    if not fault.happened:
        fault.happened = True
        fault.seat, fault.turn, fault.decision, fault.answer = me.seat, game.table.turn, me.decision, answer
        fault.options, fault.option_count = me.options, me.option_count


@inlined
def _put_to(game: Game, me: Seat, decision: int, options: int) -> int:
    me.decision, me.options = decision, options
    answer = call(me.player.choose, game.table, me)
    game.result.decisions += 1
    return answer


@inlined
def ask(game: Game, seat: int, decision: int, options: int) -> int:
    """One of a mask of options. After an illegal answer the game ends on legal ones, and is thrown away."""
    me = game.seats[seat]
    answer = _put_to(game, me, decision, options)
    if answer >> 6 == 0 and has(options, answer):
        return answer
    _note_fault(game, me, answer)
    return lowest(options)


@inlined
def ask_index(game: Game, seat: int, decision: int, option_count: int) -> int:
    """One of `range(option_count)`, for lists that may be too long for a mask."""
    me = game.seats[seat]
    me.option_count = option_count
    answer = _put_to(game, me, decision, 0)
    if 0 <= answer < option_count:
        return answer
    _note_fault(game, me, answer)
    return 0


@inlined
def kinds_held(me: Seat) -> int:
    return above(me.hand, 0)


@inlined
def mark_seen(game: Game, card: int) -> None:
    game.result.seen[card >> 6] |= 1 << (card & 63)


@inlined
def mark_fired(game: Game, card: int) -> None:
    game.result.fired[card >> 6] |= 1 << (card & 63)


@compiled
def cut_short(game: Game) -> None:
    """Notes that a clause was left out because too many had fired."""
    if not game.result.cut:
        tell(game, Event.CUT, NOBODY, 0, 0)
    game.result.cut = True
