"""Column `opération`: one handler for each, named after it."""

from sim.cards.vocabulary import KINDS, Action, Operation, Target, Thing
from sim.clauses.in_play import cast
from sim.clauses.triggers import fire
from sim.jit.bits import clockwise, first_clockwise, has
from sim.jit.compiler import compiled, inlined
from sim.rules.asking import tell
from sim.rules.hunt import turn_anathema
from sim.rules.life import heal, hurt
from sim.rules.moving import take_step
from sim.rules.piles import discard_by_choice, draw, recover_by_choice, steal
from sim.rules.spirit import change_spirit_hp, score, unleash_fury
from sim.state.codes import NOBODY, Event, Hook
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import Task

_ONE_BY_ONE = sum(1 << op for op in (Operation.DISCARD, Operation.RECOVER, Operation.MOVE, Operation.TRIGGER))


@inlined
def _change_hp(game: Game, task: Task, clause: FlatClause) -> None:
    source = task.actor if clause.ability else NOBODY
    if clause.target == Target.SPIRIT:
        change_spirit_hp(game, clause.value, source)
    elif clause.value < 0:
        hurt(game, task.targets, -clause.value, source)
    else:
        for seat in clockwise(task.targets, game.table.coin):
            heal(game, seat, clause.value)


@inlined
def _steal(game: Game, thief: int, victim: int, clause: FlatClause) -> None:
    if thief != NOBODY and thief != victim and has(game.table.alive, thief):
        for _ in range(clause.value):
            steal(game, thief, victim, clause.kinds)


@compiled
def _swap(game: Game, one: int, other: int, thing: int) -> None:
    table = game.table
    if one == NOBODY or one == other or not has(table.alive, one):
        return
    if thing == Thing.PLACE:
        table.position[one], table.position[other] = table.position[other], table.position[one]
    elif thing == Thing.HP:
        table.hp[one], table.hp[other] = table.hp[other], table.hp[one]
        table.killer[one] = table.killer[other] = NOBODY
    else:
        mine, theirs = game.seats[one].hand, game.seats[other].hand
        for kind in range(KINDS):
            if kind != Action.RESUPPLY:
                table.hand_size[one] += theirs[kind] - mine[kind]
                table.hand_size[other] += mine[kind] - theirs[kind]
                mine[kind], theirs[kind] = theirs[kind], mine[kind]
                known = table.known[one, kind]
                table.known[one, kind] = table.known[other, kind]
                table.known[other, kind] = known
    tell(game, Event.SWAPS, one, other, thing)


@inlined
def _trigger(game: Game, task: Task, thing: int) -> None:
    if thing == Thing.HORDE:
        fire(game, Hook.HORDE, NOBODY)
    elif thing == Thing.FURY:
        unleash_fury(game)
    else:
        turn_anathema(game, task.actor)


@inlined
def goes_one_by_one(clause: FlatClause) -> bool:
    """Whether the operation asks a player or fires clauses, and so pauses between repeats."""
    return has(_ONE_BY_ONE, clause.operation)


@inlined
def operate_once(game: Game, task: Task, clause: FlatClause) -> None:
    """One repeat, for the first target in priority, of an operation that goes one by one."""
    table = game.table
    if clause.operation == Operation.TRIGGER:
        task.left -= 1
        task.targets = task.left > 0
        _trigger(game, task, clause.thing)
        return
    seat = first_clockwise(task.targets, table.coin)
    if not has(table.alive, seat):
        done = False
    elif clause.operation == Operation.DISCARD:
        done = discard_by_choice(game, seat, clause.kinds)
    elif clause.operation == Operation.RECOVER:
        done = recover_by_choice(game, seat, clause.kinds)
    else:
        done = take_step(game, seat, False)
    task.left -= 1
    if task.left == 0 or not done:
        task.targets &= ~(1 << seat)
        task.left = clause.value


@inlined
def operate_at_once(game: Game, task: Task, clause: FlatClause) -> None:
    """Any other operation, for all its targets."""
    if clause.operation == Operation.HP:
        _change_hp(game, task, clause)
    elif clause.standing:
        cast(game, task.clause, task.actor, task.targets, task.copy)
    else:
        for seat in clockwise(task.targets, game.table.coin):
            if clause.operation == Operation.DRAW:
                draw(game, seat, clause.value)
            elif clause.operation == Operation.POINTS:
                score(game, seat, clause.value)
            elif clause.operation == Operation.STEAL:
                _steal(game, task.actor, seat, clause)
            else:
                _swap(game, task.actor, seat, clause.thing)
    task.targets = 0
