"""Events that waited for the clauses that could alter them: a handler for each Pending, named after it."""

from sim.cards.vocabulary import Action, Blow
from sim.changes.blows import dodge_now, exorcise_now, land, wound
from sim.changes.effects import apply_now
from sim.changes.life import finish, heal_now, is_living, judge_deaths, lose_now
from sim.changes.moving import go_now, pick_up_prime
from sim.changes.piles import draw_now
from sim.jit.compiler import compiled, inlined
from sim.jit.dispatch import dispatcher
from sim.limits import BOARD
from sim.state.codes import NOBODY, EffectIs, Outcome, Pending, Phase
from sim.state.game import Game
from sim.state.table import SPARE_TASK, Table, Task


@compiled
def pending_event(table: Table, task: Task) -> Task:
    """The event that this clause comes before."""
    for index in range(table.task_count - 1, -1, -1):
        if table.tasks[index].pending and table.tasks[index].firing == task.firing:
            return table.tasks[index]
    return table.tasks[SPARE_TASK]


@inlined
def _goes_ahead(game: Game, event: Task) -> bool:
    return not event.cancelled and is_living(game, event.subject)


@inlined
def _none(game: Game, event: Task) -> None:
    """A task that is a clause."""


@inlined
def _play(game: Game, event: Task) -> None:
    if event.cancelled:
        game.table.phase = Phase.PUT_AWAY
        game.table.dodging &= ~((event.thing == Action.DODGE) << event.subject)


@inlined
def _aim(game: Game, event: Task) -> None:
    game.table.aimed_at = NOBODY if event.cancelled else event.subject


@inlined
def _dodge(game: Game, event: Task) -> None:
    if not event.cancelled:
        dodge_now(game, event.subject, event.source, event.amount)
    elif is_living(game, event.subject):
        wound(game, event.source, event.subject, Action.SHOT)


@inlined
def _blow(game: Game, event: Task) -> None:
    if _goes_ahead(game, event):
        land(game, event.source, event.subject, event.thing, event.amount)


@inlined
def _exorcism(game: Game, event: Task) -> None:
    exorcise_now(game, event.source, 0 if event.cancelled else event.amount)


@inlined
def _loss(game: Game, event: Task) -> None:
    if _goes_ahead(game, event) and event.amount > 0:
        lose_now(game, event.subject, event.amount, event.source)


@inlined
def _healing(game: Game, event: Task) -> None:
    if _goes_ahead(game, event):
        heal_now(game, event.subject, event.amount, event.thing, event.source)


@inlined
def _death(game: Game, event: Task) -> None:
    table, seat = game.table, event.subject
    if event.cancelled:
        table.hp[seat] = max(table.hp[seat], event.amount, 1)
    table.reprieved &= ~(1 << seat)
    table.doomed |= (table.hp[seat] <= 0) << seat


@inlined
def _judgement(game: Game, event: Task) -> None:
    judge_deaths(game)


@inlined
def _wave(game: Game, event: Task) -> None:
    """`target` is whom it was to strike."""
    if event.cancelled or event.subject != event.target:
        wave = game.table.waves[event.thing - Blow.FURY]
        wave.diverted |= 1 << event.target
        wave.diverted_to[event.target] = NOBODY if event.cancelled else event.subject


@inlined
def _draw(game: Game, event: Task) -> None:
    if _goes_ahead(game, event):
        draw_now(game, event.subject, event.amount, event.thing)


@inlined
def _effect(game: Game, event: Task) -> None:
    """`amount` is the copy. It waits in the discards, where another card may have reached it."""
    if _goes_ahead(game, event) and game.table.effect_zone[event.amount] == EffectIs.DISCARDED:
        apply_now(game, event.amount, event.subject)


@inlined
def _move(game: Game, event: Task) -> None:
    table, seat = game.table, event.subject
    if _goes_ahead(game, event) and table.position[seat] == event.amount // BOARD:
        go_now(game, seat, event.amount % BOARD)
        if table.phase == Phase.MOVES and event.depth == 0:
            pick_up_prime(game, seat)


@inlined
def _escape(game: Game, event: Task) -> None:
    if _goes_ahead(game, event) and game.table.holder == event.subject:
        finish(game, Outcome.ESCAPE, event.subject)


carry_out = dispatcher(Pending, globals())
