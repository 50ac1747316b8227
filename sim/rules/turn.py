"""A turn, phase by phase. Each phase names the next one before it does anything that could end the game."""

from sim.cards.vocabulary import LOSABLE, Action, Operation
from sim.changes.discards import add_discards
from sim.changes.hands import give_openly
from sim.changes.life import AT_ONCE, finish, judge_deaths
from sim.changes.moving import make_move
from sim.changes.piles import discard_by_choice
from sim.changes.playing import begin_action, resume
from sim.changes.spirit import fury_is_due, unleash_fury
from sim.engine.interpreter import run_pending
from sim.engine.leftovers import drop_orphans
from sim.engine.stages import note_max_hp
from sim.formulas.targets import seat_before
from sim.hooks.in_play import clear_away
from sim.hooks.standing import apply_modifier
from sim.hooks.tell import tell
from sim.hooks.triggers import fire, fire_for, intercept
from sim.jit.bits import clockwise, first_clockwise, has, lowest
from sim.jit.compiler import compiled, inlined, seldom
from sim.jit.memory import clear_start
from sim.jit.odds import rarely, usually
from sim.limits import HISTORY, LAST_SEAT, LESS_WORK, SEATS
from sim.rules.actions import act, follow_up
from sim.rules.committing import commit, next_in_line, turn_cards_over
from sim.settings import reading
from sim.state.codes import NOBODY, Event, Hook, Outcome, Pending, Phase
from sim.state.game import Game
from sim.state.table import TurnLog

ESCAPE_BEFORE_MOVE = reading("escape", "before_move")
_LOG_SIZE = TurnLog.dtype.itemsize


@compiled
def _open_log(game: Game) -> None:
    table = game.table
    clear_start(table.logs[table.turn & 1], _LOG_SIZE)
    for seat in range(SEATS):
        table.history[table.turn & HISTORY - 1, seat] = NOBODY
    table.asides = 0
    note_max_hp(game)
    drop_orphans(game)


@compiled
def _pause(game: Game, hook: int) -> None:
    """A moment between two phases at which cards may act."""
    fire(game, hook, NOBODY)
    fire(game, Hook.ANY_TIME, NOBODY)
    run_pending(game)


@inlined
def _start(game: Game) -> None:
    table = game.table
    table.turn += 1
    table.work = table.rooted = table.dodging = 0
    table.most_work = LESS_WORK if rarely(game.result.cut) else table.most_work
    table.waiting = table.alive
    table.phase = Phase.COMMIT
    if table.rules.rich_turns:
        _open_log(game)
    tell(game, Event.TURN, NOBODY, 0, 0)
    if table.rules.rich_turns:
        _pause(game, Hook.TURN_START)
    else:
        fire(game, Hook.TURN_START, NOBODY)
        run_pending(game)


@inlined
def _fury(game: Game) -> None:
    game.table.phase = Phase.NEXT_CARD
    if fury_is_due(game.table):
        unleash_fury(game, 0)
        run_pending(game)


@inlined
def _next_card(game: Game) -> None:
    table = game.table
    seat = next_in_line(table)
    if seat == NOBODY:
        table.phase = Phase.DEATHS
    elif usually(table.played[seat] != NOBODY):  # or else its player has died
        begin_action(game, seat, table.played[seat])


@inlined
def _put_away(game: Game, seat: int) -> None:
    table = game.table
    if rarely(table.watched[Hook.RESOLVES + table.acting]):
        cause = table.tasks[max(table.floor - 1, 0)].clause
        if not table.floor or table.rules.clauses[cause].operation == Operation.PLAY:  # and not inflicted
            fire_for(game, Hook.RESOLVES + table.acting, seat, seat, seat)
    if table.floor:
        resume(table)
        return
    if usually(table.played[seat] != NOBODY):
        if table.spent[seat] == Action.RESUPPLY:
            give_openly(game, seat, Action.RESUPPLY)
        else:
            add_discards(table, table.spent[seat], 1)
    table.played[seat] = NOBODY
    table.phase = Phase.NEXT_CARD


@inlined
def _resolve_cards(game: Game) -> None:
    """Each step may fire clauses, and a clause may play an Action of its own, through these same phases."""
    table = game.table
    while Phase.NEXT_CARD <= table.phase <= Phase.PUT_AWAY:
        if usually(table.phase == Phase.NEXT_CARD):
            _next_card(game)
        if table.phase == Phase.ACT and usually(table.task_count == table.floor):
            if usually(has(table.alive, table.actor)):
                act(game, table.actor, table.acting)
            else:  # a clause that the card fired has killed its player
                table.phase = Phase.PUT_AWAY
        if table.phase == Phase.FOLLOW_UP and usually(table.task_count == table.floor):
            follow_up(game, table.actor, table.acting)
        if table.phase == Phase.PUT_AWAY and usually(table.task_count == table.floor):
            _put_away(game, table.actor)
        run_pending(game)


@inlined
def _deferred_deaths(game: Game, after: int) -> None:
    """For `rules.death=end_of_turn`. A death may fire clauses that cause more."""
    table, phase = game.table, game.table.phase
    while rarely(table.rules.death != AT_ONCE) and table.phase == phase and judge_deaths(game):
        run_pending(game)
    if usually(table.phase == phase):
        table.phase = after
        table.waiting = table.alive


@inlined
def _hand_limit(game: Game, seat: int) -> int:
    """With no printed limit, a card that lowers it counts down from the starting hand."""
    limit = game.table.rules.hand_limit
    change = apply_modifier(game, Hook.MAX_HAND, seat)
    if limit == 0 and change >= 0:
        return 1 << 30
    return (limit if limit else game.table.rules.dealt_size) + change


@seldom
def _discard_down(game: Game) -> None:
    table = game.table
    for seat in clockwise(table.waiting, table.coin):
        while (
            table.hand_size[seat] > _hand_limit(game, seat)
            and discard_by_choice(game, seat, LOSABLE) != NOBODY
        ):
            run_pending(game)  # before the next question, as a copy taken there would
            if table.phase != Phase.HAND_LIMIT:
                return
        table.waiting &= ~(1 << seat)


@seldom
def _escape(game: Game) -> None:
    table, seat = game.table, game.table.holder
    can = has(table.stations, table.position[seat]) or apply_modifier(game, Hook.FREE_ESCAPE, seat) > 0
    if not can or apply_modifier(game, Hook.NO_ESCAPE, seat):
        return
    if intercept(game, Pending.ESCAPE, Hook.EARLY_ESCAPES, Hook.NONE, seat, seat, 0):
        run_pending(game)
    else:
        finish(game, Outcome.ESCAPE, seat)


@inlined
def _before_moves(game: Game) -> None:
    table = game.table
    if table.rules.hand_limit or table.watched[Hook.MAX_HAND]:
        _discard_down(game)
    if rarely(table.phase != Phase.HAND_LIMIT):
        return
    table.phase, table.waiting = Phase.MOVES, table.alive
    if rarely(table.rules.escape == ESCAPE_BEFORE_MOVE) and table.holder != NOBODY:
        _escape(game)
    if table.rules.rich_turns and table.phase == Phase.MOVES:
        _pause(game, Hook.MOVES_START)


@inlined
def _moves(game: Game) -> None:
    table = game.table
    for seat in clockwise(table.waiting & table.alive, table.coin):
        make_move(game, seat)
        table.waiting &= ~(1 << seat)
        if rarely(table.task_count):
            run_pending(game)
            return
    table.phase = Phase.END
    if table.rules.escape != ESCAPE_BEFORE_MOVE and table.holder != NOBODY:
        _escape(game)


@inlined
def _end(game: Game) -> None:
    game.table.phase = Phase.LATE_DEATHS
    fire(game, Hook.TURN_END, NOBODY)
    run_pending(game)


@inlined
def _pass_coin(game: Game) -> None:
    table = game.table
    backwards = apply_modifier(game, Hook.COIN_BACKWARDS, table.coin) > 0
    coin = (
        seat_before(table, table.coin)
        if backwards
        else first_clockwise(table.alive, (table.coin + 1) & LAST_SEAT)
    )
    if rarely(table.next_coin):
        coin, table.next_coin = first_clockwise(table.alive, lowest(table.next_coin)), 0
    if table.next_expiry <= table.turn:
        clear_away(game, NOBODY)
    table.new_round, table.coin = coin > table.coin if backwards else coin < table.coin, coin
    table.phase = Phase.START
    if table.turn >= table.rules.max_turns:
        finish(game, Outcome.TIMEOUT, NOBODY)


@compiled
def play_on(game: Game, last_turn: int) -> int:
    """Plays from wherever the game stands until it ends or `last_turn` is over. Gives 1."""
    table = game.table
    run_pending(game)
    while table.phase != Phase.OVER:
        if usually(table.phase == Phase.START):
            if rarely(table.turn >= last_turn):
                break
            _start(game)
        if usually(table.phase == Phase.COMMIT):
            commit(game)
            turn_cards_over(game)
            if table.rules.rich_turns:
                _pause(game, Hook.CARDS_SHOWN)
        if usually(table.phase == Phase.FURY):
            _fury(game)
        _resolve_cards(game)
        if usually(table.phase == Phase.DEATHS):
            _deferred_deaths(game, Phase.HAND_LIMIT)
        if usually(table.phase == Phase.HAND_LIMIT):
            _before_moves(game)
        if usually(table.phase == Phase.MOVES):
            _moves(game)
        if usually(table.phase == Phase.END):
            _end(game)
        if usually(table.phase == Phase.LATE_DEATHS):
            _deferred_deaths(game, Phase.PASS_COIN)
        if usually(table.phase == Phase.PASS_COIN):
            _pass_coin(game)
    return 1
