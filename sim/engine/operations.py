"""Column `opération`: one handler for each, named after it.

A handler deals with `seat`, or with all of `task.targets` if its operation is declared `together`. The row's
value is `task.size`. It gives how much of that it did: one at most, if its operation `repeats`.
"""

from sim.cards.vocabulary import (
    LOSABLE,
    Action,
    Blow,
    Happening,
    Holding,
    Manner,
    Operation,
    Pick,
    Piece,
)
from sim.chance import one_of
from sim.changes.blows import DAMAGE, exorcise
from sim.changes.hands import show_hand, swap_hands
from sim.changes.hunt import turn_anathema
from sim.changes.life import finish, heal, is_living, judge_if_due, lose_hp
from sim.changes.moving import arrive, go, is_pinned, places_to_go, take_step
from sim.changes.piles import discard_by_choice, draw, random_kind, recover_by_choice, steal
from sim.changes.playing import aim, suspend
from sim.changes.spirit import begin_wave, change_spirit_hp, score, unleash_fury
from sim.engine.pending import pending_event
from sim.engine.transfers import kinds_of, transfer
from sim.formulas.evaluate import evaluate, value_for
from sim.formulas.zones import holders_of, marker_index, zone_owners
from sim.hooks.ask import ask, kinds_held
from sim.hooks.in_play import cast, lend_card, lists_actions
from sim.hooks.standing import apply_modifier, targetable
from sim.hooks.tell import tell
from sim.hooks.triggers import fire, fire_for, is_overworked, stop_chains
from sim.jit.bits import clockwise, count, lowest, members
from sim.jit.compiler import compiled, inlined
from sim.jit.dispatch import dispatcher
from sim.jit.memory import address_in_memory
from sim.limits import ALL_SEATS, MAX_AMOUNT
from sim.state.codes import NO_SEAT, NOBODY, Decision, Event, Hook, Outcome, Phase
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import Task

_DRAWN_AGAIN = 1 << Pick.RANDOM_PLACE | 1 << Pick.RANDOM_PLAYER


@inlined
def _size_for(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    task.target = seat
    return value_for(game.table, task, address_in_memory(game), clause)


@inlined
def _hp(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    table, source, done = game.table, task.actor if clause.scores else NOBODY, 0
    if task.targets & NO_SEAT:
        change_spirit_hp(game, task.size, source)
        return abs(task.size)
    for each in clockwise(task.targets & table.alive, table.coin):
        size = _size_for(game, task, clause, each)
        if size > 0:
            done += heal(game, each, size, Blow.HEALING, source)
        elif lose_hp(game, each, -size, source):
            done -= size
    if clause.together:
        table.deferred = False
    else:
        judge_if_due(game)
    return min(done, MAX_AMOUNT)


@inlined
def _points(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    before = game.table.points[seat]
    score(game, seat, task.size)
    return abs(game.table.points[seat] - before)


@compiled
def _mark(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    table, done = game.table, 0
    first, holders = holders_of(
        table, task, evaluate(table, task, address_in_memory(game), clause.destination_code)
    )
    for offset in members(holders):
        index = marker_index(first + offset, clause.thing)
        change = max(0, min(table.markers[index] + task.size, MAX_AMOUNT)) - table.markers[index]
        table.markers[index] += change
        tell(game, Event.MARKS, task.actor, table.markers[index], change)
        done = max(done, abs(change))
    return done


@inlined
def _noted(task: Task, kind: int) -> int:
    """Remembers a card that all have seen, for `carte(X)`."""
    task.shared.card = kind + 1
    return kind != NOBODY


@inlined
def _draw(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    if not clause.usual_route:
        return transfer(game, task, clause, seat)
    drawn = draw(game, seat, task.left, Blow.OTHER)
    task.left = drawn if drawn else task.left  # a modifier may have made it fewer
    return drawn


@inlined
def _discard(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    if not clause.usual_route:
        return transfer(game, task, clause, seat)
    return _noted(task, discard_by_choice(game, seat, clause.kinds))


@inlined
def _recover(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    if not clause.usual_route:
        return transfer(game, task, clause, seat)
    return _noted(task, recover_by_choice(game, seat, clause.kinds))


@compiled
def _steal(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    if not is_living(game, task.actor) or task.actor == seat or apply_modifier(game, Hook.NO_THEFT, seat):
        return 0
    if clause.usual_route and is_living(game, seat):
        return steal(game, task.actor, seat, clause.kinds) != NOBODY
    return transfer(game, task, clause, seat)


_give = _put = _turn_up = _burn = _play = transfer


@compiled
def _look(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    if not clause.mine:
        return transfer(game, task, clause, seat)
    hands = zone_owners(evaluate(game.table, task, address_in_memory(game), clause.origin_code))
    for holder in members(hands & game.table.alive if is_living(game, task.actor) else 0):
        show_hand(game, holder, 1 << task.actor)
        tell(game, Event.LOOKS, task.actor, holder, 0)
    return task.left


@compiled
def _show(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    table, kinds = game.table, kinds_of(task, clause)
    if clause.thing == Piece.THIS:  # no card is named
        show_hand(game, seat, ALL_SEATS)
        tell(game, Event.LOOKS, NOBODY, seat, 0)
        return task.left
    options = kinds_held(game.seats[seat]) & kinds
    if options == 0:
        return 0
    if clause.manner == Manner.RANDOM:
        kind = random_kind(game, seat, kinds)
    else:
        kind = ask(game, seat, Decision.KIND, options) if count(kinds) > 1 else lowest(options)
    shown = min(task.left, game.seats[seat].hand[kind])
    table.known[seat, kind] = max(table.known[seat, kind], shown)
    tell(game, Event.SHOWS, seat, kind, 0)
    return _noted(task, kind) * shown


@compiled
def _inflict(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    table, action = game.table, lowest(clause.kinds)
    if action == Blow.FURY:
        unleash_fury(game, 1 << seat)
    elif task.actor == NOBODY or (
        seat != NOBODY and not targetable(table, 1 << seat, task.actor, action, address_in_memory(game))
    ):
        return 0
    else:
        suspend(table, task)
        table.actor, table.acting, table.phase = task.actor, action, Phase.PUT_AWAY
        table.extra_damage = task.size - DAMAGE[action]
        if action == Action.EXORCISM:
            exorcise(game, task.actor)
        else:
            aim(game, task.actor, seat)
    return task.left


@compiled
def _move(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    """For the Esprit, `seat` is NOBODY."""
    table, chooser = game.table, task.actor if clause.mine or seat == NOBODY else seat
    if clause.destination_code == 0 and chooser == seat != NOBODY:
        return take_step(game, seat, False)
    if seat != NOBODY and is_pinned(game, seat):
        return 0
    places = places_to_go(game, task, clause, seat)
    if places == 0:
        return 0
    if count(places) == 1:
        there = lowest(places)
    elif is_living(game, chooser):
        there = ask(game, chooser, Decision.STEP if chooser == seat else Decision.PLACE, places)
    else:
        there = one_of(game.secrets.place_stream, places)
    if seat == NOBODY:
        table.lair, table.candidates = there, 1 << there
        tell(game, Event.SPIRIT_MOVES, task.actor, there, 0)
    else:
        go(game, seat, there)
    return 1


_push = _move


@compiled
def _swap(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    table, me = game.table, task.actor
    if me == seat or not is_living(game, me):
        return 0
    if clause.thing == Holding.HAND:
        swap_hands(game, me, seat, LOSABLE)
    else:
        values = (
            table.hp
            if clause.thing == Holding.HP
            else table.points
            if clause.thing == Holding.POINTS
            else table.position
        )
        values[me], values[seat] = values[seat], values[me]
    if clause.thing == Holding.HP:
        table.killer[me] = table.killer[seat] = NOBODY
    tell(game, Event.SWAPS, me, seat, clause.thing)
    if (
        clause.thing == Holding.PLACE
        and table.rules.rich_moves
        and table.position[me] != table.position[seat]
    ):
        arrive(game, me, table.position[seat])
        arrive(game, seat, table.position[me])
    return 1


@compiled
def _copy(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    card = game.table.character[seat]
    if card == NOBODY or seat == task.actor or not is_living(game, task.actor):
        return 0
    lend_card(game, card, task, clause)
    tell(game, Event.COPIES, task.actor, card, 0)
    return 1


@inlined
def _trigger(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    if clause.thing == Happening.HORDE:
        begin_wave(game.table, Blow.HORDE)
        fire(game, Hook.HORDE, NOBODY)
    elif clause.thing == Happening.FURY:
        unleash_fury(game, 0)
    elif clause.thing == Happening.ANATHEMA:
        turn_anathema(game, task.actor)
    elif is_living(game, task.actor):
        fire_for(game, Hook.BLESSING, task.actor, task.actor, task.actor)
    return 1


@inlined
def _name(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    tell(game, Event.ALTERS, task.actor, task.clause, 0)
    return count(task.targets)


@compiled
def _win(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    if game.table.phase == Phase.OVER or not is_living(game, seat):
        return 0
    finish(game, Outcome.CARD_WIN, seat)
    return 1


@inlined
def start_again(task: Task, clause: FlatClause, number: int) -> None:
    """Forgets what came of this row and of those below it, and what it picked for its last target."""
    kept = (1 << number - clause.head) - 1
    task.happened, task.failed, task.taken = task.happened & kept, task.failed & kept, 0
    for pick in members(clause.own_picks):
        task.shared.picks.made[pick] = 0


@compiled
def _repeat(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    table, again = game.table, game.table.rules.clauses[clause.repeats_from]
    if is_overworked(table, True):
        stop_chains(game, task.clause)
        return 0
    tell(game, Event.ALTERS, task.actor, task.clause, 0)
    task.clause, task.left = clause.repeats_from, 0
    start_again(task, again, task.clause)
    for die in range(len(task.shared.dice)):
        task.shared.dice[die] = 0
    for pick in members(0 if again.aims_first else _DRAWN_AGAIN):
        task.shared.picks.made[pick] = 0
    task.targets = task.given = task.given if seat == NOBODY else 1 << seat
    task.stage = again.loop_at if again.aims_first else 0
    return 1


@compiled
def _alter(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    event = pending_event(game.table, task)
    if event.cancelled:
        return 0
    tell(game, Event.ALTERS, event.subject, task.clause, event.pending)
    if clause.operation == Operation.REDIRECT:
        event.subject = seat
    elif clause.operation == Operation.MODIFY:
        event.amount = task.amount = max(0, min(event.amount + task.size, MAX_AMOUNT))
    else:
        event.cancelled = True
        event.amount = task.size if event.thing == Blow.DEATH else event.amount
    return task.left


_redirect = _alter


@compiled
def _modify(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    table, targets = game.table, task.targets & ALL_SEATS
    if clause.alters:
        return _alter(game, task, clause, seat)
    if clause.value_code == 0:
        cast(game, task, targets, kinds_of(task, clause) if lists_actions(clause.standing) else task.size)
    for each in members(targets):
        size = _size_for(game, task, clause, each)
        if clause.value_code:
            cast(game, task, 1 << each, size)
        if clause.standing == Hook.MAX_HP and table.turn == 0:  # the PV that they start with
            table.hp[each] = max(table.hp[each] + size, 1)
    return task.left


_cancel = _forbid = _require = _allow = _count_as = _reverse = _modify
_shuffle = transfer
operate = dispatcher(Operation, globals())
