"""Modifiers, bans and shields: clauses that the rules look up when they matter.

`modifier` only reads the table, so bots may call it. The `apply_` forms are the rules' own:
they spend limited uses and note that the card mattered.
"""

from sim.board import MAX_RANGE, RANGE
from sim.cards.vocabulary import Target
from sim.formulas.evaluate import fill_scope, is_true, new_scope, reached, value_for
from sim.formulas.seats import rivals_within
from sim.hooks.dice import passes
from sim.hooks.in_play import is_awake, lists_actions, use
from sim.hooks.tell import mark_fired, tell
from sim.jit.bits import has, members
from sim.jit.compiler import compiled, inlined, seldom
from sim.jit.lanes import within
from sim.jit.memory import address_in_memory
from sim.jit.odds import rarely, usually
from sim.limits import MAX_AMOUNT
from sim.state.codes import LIST_OF, NOBODY, NOWHERE, THING_OF, Event, Hook
from sim.state.game import Game, game_at
from sim.state.table import InPlay, Table

_DOES_NOT_HOLD = 1 << 40


@inlined
def hears(table: Table, hook: int, seat: int) -> bool:
    """Whether some clause in play may matter to this seat under this hook."""
    if usually(not has(table.watched[hook], seat)):
        return False
    return has(table.roaming[LIST_OF[hook]], seat) | has(table.sites[LIST_OF[hook]], table.position[seat])


@inlined
def heard(table: Table, hook: int) -> int:
    """All the seats that `hears` holds for."""
    return table.watched[hook] & (
        table.roaming[LIST_OF[hook]] | within(table.position, table.sites[LIST_OF[hook]])
    )


@inlined
def _may_cover(table: Table, entry: InPlay, hook: int, seat: int) -> bool:
    return has(entry.watches, seat) and has(entry.things, THING_OF[hook]) and is_awake(table, entry, NOWHERE)


@compiled
def _worked_out(table: Table, entry: InPlay, seat: int, other: int) -> int:
    clause, scope = table.rules.clauses[entry.clause], new_scope()
    fill_scope(scope, entry, other, other)
    scope.target = seat
    holds = has(reached(table, scope, 0, clause), seat) and is_true(table, scope, 0, clause.my_test_code)
    if not holds or not is_true(table, scope, 0, clause.target_test_code):
        return _DOES_NOT_HOLD
    return value_for(table, scope, 0, clause) if clause.value_code else entry.value


@inlined
def _value_for(table: Table, entry: InPlay, seat: int, other: int) -> int:
    """What a modifier or ban that may cover this player is worth to them now.

    `other` is whom they deal with.
    """
    clause = table.rules.clauses[entry.clause]
    is_plain = (
        (clause.target == Target.ME or clause.target == Target.ALL)
        and not clause.tests
        and not clause.value_code
    )
    if entry.bound or (is_plain and has(table.alive, seat)):
        return entry.value
    return _worked_out(table, entry, seat, other)


@seldom
def _is_silenced(table: Table, entry: InPlay) -> bool:
    clause = table.rules.clauses[entry.clause]
    is_in_front = clause.on_effect and clause.personal and entry.site == NOWHERE
    if entry.bound or not (clause.on_character or is_in_front):
        return False
    hook = Hook.NO_POWER if clause.on_character else Hook.NO_EFFECTS
    index = table.first[LIST_OF[hook]]
    while index:
        ban = table.in_play[index]
        index = ban.next
        is_other = table.rules.clauses[ban.clause].card != clause.card and _may_cover(
            table, ban, hook, entry.owner
        )
        if is_other and _value_for(table, ban, entry.owner, NOBODY) != _DOES_NOT_HOLD:
            return True
    return False


@inlined
def is_silenced(table: Table, entry: InPlay) -> bool:
    """Whether a ban on its owner's power, or on their Effets, keeps the clause from working."""
    return table.watched[Hook.NO_POWER] | table.watched[Hook.NO_EFFECTS] != 0 and _is_silenced(table, entry)


@inlined
def _applied(game: Game, entry: InPlay, seat: int) -> None:
    use(game.table, entry)
    mark_fired(game, game.table.rules.clauses[entry.clause].card)
    tell(game, Event.APPLIES, seat, entry.clause, 0)


@compiled
def _look_up(table: Table, hook: int, seat: int, other: int, game: int) -> int:
    """`game` is its address when the rules apply what is found, and 0 when it is only read."""
    total = 0
    index = table.first[LIST_OF[hook]]
    while index:
        entry = table.in_play[index]
        index = entry.next
        if not _may_cover(table, entry, hook, seat) or is_silenced(table, entry):
            continue
        value = _value_for(table, entry, seat, other)
        if value != _DOES_NOT_HOLD:
            total = total | value if lists_actions(hook) else total + value * entry.stacks
            if game:
                _applied(game_at(game), entry, seat)
    return total if lists_actions(hook) else max(-MAX_AMOUNT, min(total, MAX_AMOUNT))


@inlined
def modifier(table: Table, hook: int, seat: int) -> int:
    """The sum of this player's modifiers or, for a hook that `lists_actions`, their mask."""
    return _look_up(table, hook, seat, NOBODY, 0) if hears(table, hook, seat) else 0


@inlined
def apply_against(game: Game, hook: int, seat: int, other: int) -> int:
    return (
        _look_up(game.table, hook, seat, other, address_in_memory(game))
        if hears(game.table, hook, seat)
        else 0
    )


@inlined
def apply_modifier(game: Game, hook: int, seat: int) -> int:
    return apply_against(game, hook, seat, NOBODY)


@compiled
def targetable(table: Table, seats: int, aimer: int, thing: int, game: int) -> int:
    """Those of these players whom no ban keeps `aimer` from picking. `game` is as for `_look_up`."""
    for seat in members(seats & heard(table, Hook.UNTARGETABLE + thing)):
        if seat != aimer and _look_up(table, Hook.UNTARGETABLE + thing, seat, aimer, game):
            seats &= ~(1 << seat)
    return seats


@compiled
def _really_within(table: Table, seat: int, action: int, reach: int, game: int) -> int:
    rivals = rivals_within(table, seat, reach)
    for rival in members(table.alive & table.watched[Hook.DISTANCE] & ~(1 << seat)):
        farther = _look_up(table, Hook.DISTANCE, rival, seat, game)
        apart = RANGE[table.position[seat], table.position[rival]] + farther
        rivals = rivals & ~(1 << rival) | (min(apart, MAX_RANGE) <= reach) << rival
    return targetable(table, rivals, seat, action, game)


@inlined
def rivals_to_aim_at(table: Table, seat: int, action: int, reach: int, game: int) -> int:
    if rarely(table.watched[Hook.DISTANCE] | table.watched[Hook.UNTARGETABLE + action]):
        return _really_within(table, seat, action, reach, game)
    return rivals_within(table, seat, reach)


@seldom
def _shield(game: Game, hook: int, seat: int, source: int) -> int:
    table, scope, hidden = game.table, new_scope(), address_in_memory(game)
    index = table.first[LIST_OF[hook]]
    while index:
        entry = table.in_play[index]
        index = entry.next
        if not _may_cover(table, entry, hook, seat) or is_silenced(table, entry):
            continue
        clause, value = table.rules.clauses[entry.clause], entry.value
        if not entry.bound:
            fill_scope(scope, entry, seat, source)
            scope.actor = entry.owner if clause.personal else seat
            is_covered = has(reached(table, scope, hidden, clause), seat)
            if not (is_covered and passes(game, scope, clause, NOBODY) and passes(game, scope, clause, seat)):
                continue
            value = value_for(table, scope, hidden, clause)
        _applied(game, entry, seat)
        return max(value, 1)
    return 0


@inlined
def apply_shield(game: Game, hook: int, seat: int, source: int) -> int:
    """Uses the first `annuler` that holds, and gives its value; 0 if there is none."""
    return _shield(game, hook, seat, source) if hears(game.table, hook, seat) else 0
