"""The conditions of a row, with the dice that they need."""

from sim.chance import below
from sim.formulas.evaluate import is_true
from sim.formulas.quantities import MY_DIE, SECOND_DIE
from sim.hooks.tell import tell
from sim.jit.compiler import compiled, seldom
from sim.jit.memory import address_in_memory
from sim.state.codes import NOBODY, Event
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import Task


@seldom
def roll(game: Game, scope: Task, clause: FlatClause, seat: int) -> None:
    """Rolls this target's die or, for NOBODY, the card's own. A die that has been rolled stays as it fell."""
    dice, face = scope.shared.dice, 1 + below(game.secrets.dice_stream, 6)
    die = MY_DIE if seat == NOBODY else seat
    if dice[die] == 0 and (clause.rolls_mine if seat == NOBODY else clause.rolls_each):
        dice[die] = face
        tell(game, Event.ROLLS, scope.actor if seat == NOBODY else seat, face, 0)
    if dice[SECOND_DIE] == 0 and clause.rolls_second:
        dice[SECOND_DIE] = 1 + below(game.secrets.dice_stream, 6)
        tell(game, Event.ROLLS, scope.actor, dice[SECOND_DIE], 0)


@compiled
def passes(game: Game, scope: Task, clause: FlatClause, seat: int) -> bool:
    """Whether this target meets the conditions about it or, for NOBODY, whether the others hold."""
    if clause.rolls:
        roll(game, scope, clause, seat)
    scope.target = seat
    test = clause.my_test_code if seat == NOBODY else clause.target_test_code
    return is_true(game.table, scope, address_in_memory(game), test)
