"""Whether a row has the means to act in full on one target, as far as the player who decides can tell."""

from sim.cards.vocabulary import Action, Blow, Happening, Operation, Pick, Piece, Zone
from sim.changes.effects import effects_left
from sim.changes.hands import cards_held
from sim.changes.life import CAPPED
from sim.changes.moving import places_to_go
from sim.engine.transfers import effects_on_offer, kinds_of
from sim.formulas.evaluate import evaluate, value_for
from sim.formulas.quantities import cards_in, markers_in
from sim.formulas.targets import picked
from sim.formulas.zones import zone_of, zone_owners
from sim.hooks.in_play import laid_index
from sim.hooks.standing import modifier, targetable
from sim.jit.bits import has, lowest, members
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import address_in_memory
from sim.limits import ALL_SEATS
from sim.state.codes import NOBODY, NOWHERE, EffectIs, Hook
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import Table, Task


@compiled
def _may_hold(game: Game, holders: int, kinds: int, viewer: int) -> int:
    """The most cards of these kinds that these hands may hold, for all that the viewer knows."""
    table, total = game.table, 0
    for seat in members(holders & ALL_SEATS):
        if seat == viewer:
            total += cards_held(game, seat, kinds)
            continue
        for kind in range(table.rules.kind_count):
            if not has(table.alive, seat):
                total += min(table.estate[seat, kind], table.discards[kind]) * has(kinds, kind)
            elif not has(kinds, kind):
                total -= table.known[seat, kind]
        total += table.hand_size[seat]
    return total


@inlined
def _has_actions(game: Game, scope: Task, clause: FlatClause, zone: int, size: int, decider: int) -> bool:
    table, hidden, kinds = game.table, address_in_memory(game), kinds_of(scope, clause)
    if clause.named_kind and picked(scope, Pick.KIND) == NOBODY:
        kinds = clause.kinds
    if clause.operation == Operation.PLAY and scope.target != NOBODY:
        kinds &= ~modifier(table, Hook.FORBID, scope.target)
    if zone_of(zone) == Zone.HAND:
        holders = zone_owners(zone) & (ALL_SEATS if clause.robs_dead else table.alive)
        return _may_hold(game, holders, kinds, decider) >= size
    if zone_of(zone) == Zone.PILE or zone_of(zone) == Zone.BOTTOM:
        reshuffled = 0 if clause.searches else cards_in(table, scope, hidden, Zone.DISCARDS, 0)
        return table.pile_size + reshuffled >= size
    if zone_of(zone) == Zone.LAST_DISCARD:
        return cards_in(table, scope, hidden, zone, kinds) > 0 and table.discard_count >= size
    is_face_up = zone_of(zone) == Zone.DISCARDS or zone_of(zone) == Zone.PLAYED
    return kinds != 0 and cards_in(table, scope, hidden, zone, kinds if is_face_up else 0) >= size


@inlined
def _can_transfer(game: Game, scope: Task, clause: FlatClause, size: int, decider: int) -> bool:
    table, seat, operation = game.table, scope.target, clause.operation
    if operation == Operation.STEAL and (seat == scope.actor or modifier(table, Hook.NO_THEFT, seat)):
        return False
    if operation == Operation.DRAW and clause.usual_route and modifier(table, Hook.NO_DRAWING, seat):
        return False
    if clause.thing == Piece.PRIME:
        return table.holder == (scope.actor if operation == Operation.GIVE else seat) != NOBODY
    if clause.thing == Piece.THIS and scope.copy != NOBODY:
        is_discarded = table.effect_zone[scope.copy] == EffectIs.DISCARDED and operation != Operation.BURN
        return is_discarded or laid_index(table, scope.copy) != NOBODY
    if clause.thing == Piece.ANATHEMA:
        return table.lair == NOWHERE
    if clause.origin_code == 0 or clause.own_picks & ~(1 << Pick.NUMBER | 1 << Pick.KIND):
        return True
    zone = evaluate(table, scope, address_in_memory(game), clause.origin_code)
    if clause.thing != Piece.EFFECT:
        return _has_actions(game, scope, clause, zone, size, decider)
    if zone_of(zone) == Zone.PILE or zone_of(zone) == Zone.BOTTOM:
        return effects_left(table)
    listed, table.burnable_count = effects_on_offer(game, scope, clause, zone), 0
    return listed >= min(size, 1)


@inlined
def _can_heal(table: Table, seat: int) -> bool:
    full = max(1, table.rules.player_hp + modifier(table, Hook.MAX_HP, seat))
    has_room = table.rules.heal_cap != CAPPED or table.turn == 0 or table.hp[seat] < full
    return has_room and not modifier(table, Hook.NO_HEALING, seat)


@inlined
def _can_trigger(table: Table, happening: int) -> bool:
    if happening == Happening.ANATHEMA:
        return table.lair == NOWHERE
    return happening != Happening.FURY or table.spirit_hp > 0


@compiled
def can_act(game: Game, scope: Task, clause: FlatClause, decider: int) -> bool:
    """The target is `scope.target`. A value that is not known yet is taken for 1."""
    table, hidden, seat, operation = game.table, address_in_memory(game), scope.target, clause.operation
    is_known = clause.fewest < 0 and not (clause.rolls_value or clause.own_picks or clause.secret_value)
    size = value_for(table, scope, hidden, clause) if is_known else clause.value
    if clause.is_all_or_nothing and size == 0 and operation != Operation.REPEAT:
        return False
    if operation == Operation.HP:
        return size < 0 or seat == NOBODY or not clause.is_all_or_nothing or _can_heal(table, seat)
    if operation == Operation.POINTS:
        return seat == NOBODY or table.points[seat] + size >= 0
    if operation == Operation.MARK:
        zone = evaluate(table, scope, hidden, clause.destination_code)
        return clause.own_picks != 0 or markers_in(table, scope, zone, clause.thing) + size >= 0
    if operation == Operation.SHOW:
        kinds = clause.kinds if picked(scope, Pick.KIND) == NOBODY else kinds_of(scope, clause)
        return _may_hold(game, 1 << seat, kinds, decider) >= size
    if operation == Operation.MOVE or operation == Operation.PUSH:
        is_free = seat == NOBODY or not modifier(table, Hook.PIN, seat)
        return is_free and (clause.own_picks != 0 or places_to_go(game, scope, clause, seat) != 0)
    if operation == Operation.SWAP:
        return seat != scope.actor
    if operation == Operation.COPY:
        return seat != scope.actor and table.character[seat] != NOBODY
    if operation == Operation.TRIGGER:
        return _can_trigger(table, clause.thing)
    if operation == Operation.INFLICT:
        blow = lowest(clause.kinds)
        if blow == Blow.FURY or blow == Action.EXORCISM:
            return table.spirit_hp > 0
        return targetable(table, 1 << seat, scope.actor, blow, 0) != 0
    return not clause.transfers or _can_transfer(game, scope, clause, size, decider)
