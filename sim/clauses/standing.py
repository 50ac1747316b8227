"""Modifiers, bans and shields: clauses that the rules look up when they matter.

`modifier` only reads the table, so bots may call it. The `apply_` forms are the rules' own:
they spend limited uses and note that the card mattered.
"""

from sim.cards.vocabulary import About
from sim.chance import below
from sim.clauses.in_play import is_awake, use
from sim.clauses.targets import meets, reached
from sim.jit.bits import has
from sim.jit.compiler import compiled, inlined
from sim.rules.asking import kinds_held, mark_fired, tell
from sim.state.codes import NOBODY, Event, Hook
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import InPlay, Table

_MOST = 999


@compiled
def passes(game: Game, clause: FlatClause, about: int, seat: int) -> bool:
    """`meets`, with the die rolled and the hand looked at."""
    die = 1 + below(game.secrets.dice_stream, 6) if clause.rolls else 0
    held = kinds_held(game.seats[seat]) if clause.secret and seat != NOBODY else 0
    return meets(game.table, clause, about, seat, die, held)


@compiled
def covers(table: Table, entry: InPlay, seat: int) -> bool:
    """Whether a modifier or ban holds for this player now."""
    if not has(entry.watches, seat) or not is_awake(table, entry):
        return False
    if entry.bound:
        return True
    clause = table.rules.clauses[entry.clause]
    if not has(reached(table, clause, entry.owner, NOBODY, NOBODY, entry.pick), seat):
        return False
    return clause.condition_count == 0 or (
        meets(table, clause, About.ME, entry.owner, 0, 0) and meets(table, clause, About.TARGET, seat, 0, 0)
    )


@inlined
def _combine(table: Table, entry: InPlay, total: int) -> int:
    clause = table.rules.clauses[entry.clause]
    return total | clause.kinds if entry.hook == Hook.FORBID else total + clause.value * entry.stacks


@compiled
def _look_up(table: Table, hook: int, seat: int) -> int:
    total = 0
    index = table.first[hook]
    while index:
        entry = table.in_play[index]
        if covers(table, entry, seat):
            total = _combine(table, entry, total)
        index = entry.next
    return total if hook == Hook.FORBID else max(-_MOST, min(total, _MOST))


@inlined
def modifier(table: Table, hook: int, seat: int) -> int:
    """The sum of this player's modifiers or, for Hook.FORBID, the mask of the Actions forbidden to them."""
    return _look_up(table, hook, seat) if has(table.watched[hook], seat) else 0


@inlined
def _applied(game: Game, entry: InPlay, seat: int) -> None:
    use(game.table, entry)
    mark_fired(game, game.table.rules.clauses[entry.clause].card)
    tell(game, Event.APPLIES, seat, entry.clause, 0)


@compiled
def _apply(game: Game, hook: int, seat: int) -> int:
    table = game.table
    total = 0
    index = table.first[hook]
    while index:
        entry = table.in_play[index]
        if covers(table, entry, seat):
            total = _combine(table, entry, total)
            _applied(game, entry, seat)
        index = entry.next
    return total if hook == Hook.FORBID else max(-_MOST, min(total, _MOST))


@inlined
def apply_modifier(game: Game, hook: int, seat: int) -> int:
    return _apply(game, hook, seat) if has(game.table.watched[hook], seat) else 0


@compiled
def _shield(game: Game, hook: int, seat: int, source: int) -> int:
    table = game.table
    index = table.first[hook]
    while index:
        entry = table.in_play[index]
        index = entry.next
        if not has(entry.watches, seat) or not is_awake(table, entry):
            continue
        clause = table.rules.clauses[entry.clause]
        actor = entry.owner if clause.personal else seat
        if entry.bound or (
            has(reached(table, clause, actor, seat, source, entry.pick), seat)
            and passes(game, clause, About.ME, actor)
            and passes(game, clause, About.TARGET, seat)
        ):
            _applied(game, entry, seat)
            return clause.value
    return 0


@inlined
def apply_shield(game: Game, hook: int, seat: int, source: int) -> int:
    """Uses the first `annuler` that holds, and gives its value; 0 if there is none."""
    return _shield(game, hook, seat, source) if has(game.table.watched[hook], seat) else 0
