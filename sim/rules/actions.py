"""The eight Actions, one handler for each. Two of them have a second half, which starts a new step."""

from sim.board import MAX_RANGE, SIGHT
from sim.cards.vocabulary import Action, Thing
from sim.clauses.in_play import sweep
from sim.clauses.standing import apply_modifier, apply_shield, modifier
from sim.clauses.targets import rivals_within
from sim.clauses.triggers import apply_effect, fire_blow, fire_for
from sim.jit.bits import first_clockwise, has, only
from sim.jit.compiler import compiled, inlined
from sim.rules.asking import ask, ask_index, tell
from sim.rules.hunt import turn_anathema
from sim.rules.life import heal, hurt
from sim.rules.moving import take_step
from sim.rules.piles import discard, draw, effects_left, take_top, turn_effect
from sim.rules.spirit import change_spirit_hp
from sim.settings import reading
from sim.state.codes import NOBODY, NOWHERE, Decision, Event, Hook, Phase
from sim.state.game import Game
from sim.state.table import Table

_ADJACENT = reading("exorcism_range", "adjacent")
_REACTIVE = reading("dodge", "reactive")
_ROOTS_HEALER = reading("bandage_roots", "healer")
_NEXT_EFFECT = reading("extraction", "next_effect")
_NO_LATE_RITUAL = reading("ritual_after_reveal", "nothing")
_ANYWHERE = reading("resupply_move", "anywhere")
_INSTEAD = reading("resupply_move", "instead")
_ROULETTE_CARDS = 6


@inlined
def reach(table: Table, action: int, bonus: int) -> int:
    """An Action's range, given its player's modifiers: 0 for the same Lieu, 1 around it, 2 anywhere."""
    printed = action != Action.EXORCISM or table.rules.exorcism_range == _ADJACENT
    return max(0, min(printed + bonus, MAX_RANGE))


@inlined
def _rivals_in_range(game: Game, seat: int, action: int) -> int:
    table = game.table
    return rivals_within(table, seat, reach(table, action, apply_modifier(game, Hook.RANGE + action, seat)))


@inlined
def _done(game: Game, seat: int, action: int, useful: bool) -> None:
    game.result.useful[action] += useful
    if not useful:
        tell(game, Event.NO_EFFECT, seat, action, 0)


@inlined
def _exorcism(game: Game, seat: int) -> None:
    table = game.table
    table.phase = Phase.PUT_AWAY
    if table.spirit_hp > 0 and table.lair != NOWHERE:
        within = reach(table, Action.EXORCISM, apply_modifier(game, Hook.RANGE + Action.EXORCISM, seat))
        if has(SIGHT[within, table.position[seat]], table.lair):
            damage = max(1 + apply_modifier(game, Hook.DAMAGE + Action.EXORCISM, seat), 0)
            if damage:
                change_spirit_hp(game, -damage, seat)
                fire_for(game, Hook.INFLICTS + Thing.EXORCISM, seat, NOBODY, seat)
            _done(game, seat, Action.EXORCISM, damage > 0)
            return
    draw(game, seat, 1)


@inlined
def _take_aim(game: Game, seat: int, action: int) -> int:
    rivals = _rivals_in_range(game, seat, action)
    if rivals == 0:
        _done(game, seat, action, False)
        return NOBODY
    target = ask(game, seat, Decision.SHOOT if action == Action.SHOT else Decision.ROULETTE, rivals)
    game.table.attacks[seat, target] += 1
    tell(game, Event.AIMS, seat, target, 0)
    return target


@compiled
def _wound(game: Game, seat: int, victim: int, action: int, damage: int) -> None:
    if not apply_shield(game, Hook.CANCEL_BLOW + action, victim, seat):
        fire_blow(game, action, victim, seat)
        damage += apply_modifier(game, Hook.DAMAGE + action, seat)
        game.result.useful[action] += hurt(game, 1 << victim, damage, seat)


@inlined
def _shot(game: Game, seat: int) -> None:
    table = game.table
    table.aimed_at = _take_aim(game, seat, Action.SHOT)
    table.phase = Phase.PUT_AWAY if table.aimed_at == NOBODY else Phase.FOLLOW_UP


@inlined
def _dodges_from_hand(game: Game, target: int) -> bool:
    me = game.seats[target]
    if game.table.rules.dodge != _REACTIVE or me.hand[Action.DODGE] == 0:
        return False
    if has(modifier(game.table, Hook.FORBID, target), Action.DODGE):
        return False
    if not ask(game, target, Decision.DODGE, 0b01 if has(me.player.never, Action.DODGE) else 0b11):
        return False
    discard(game, target, Action.DODGE)
    game.result.played[Action.DODGE] += 1
    return True


@inlined
def _shot_lands(game: Game, seat: int) -> None:
    table = game.table
    target = table.aimed_at
    committed = has(table.dodging, target)
    dodged = committed or _dodges_from_hand(game, target)
    table.phase = Phase.PUT_AWAY
    table.dodging &= ~(1 << target)
    if dodged and not committed:
        fire_for(game, Hook.PLAYS + Action.DODGE, target, target, target)
    if dodged and not apply_shield(game, Hook.CANCEL_CARD + Action.DODGE, target, target):
        game.result.useful[Action.DODGE] += 1
        tell(game, Event.DODGES, target, int(not committed), 0)
    else:
        _wound(game, seat, target, Action.SHOT, 1)


@compiled
def _roulette(game: Game, seat: int) -> None:
    table = game.table
    victim = _take_aim(game, seat, Action.ROULETTE)
    table.phase = Phase.PUT_AWAY
    if victim == NOBODY:
        return
    # The cards turned are held aside, four bits each, so that a reshuffle on the way leaves them out.
    turned, kind = 0, NOBODY
    for _ in range(_ROULETTE_CARDS):
        kind = take_top(game)
        if kind == NOBODY:
            break
        turned = turned << 4 | kind + 1
        tell(game, Event.TURNS_UP, victim, kind, 0)
        if kind == Action.SHOT:
            break
        victim = first_clockwise(table.alive, (victim + 1) & 7)
    while turned:
        table.discards[(turned & 15) - 1] += 1
        turned >>= 4
    if kind == Action.SHOT:
        _wound(game, seat, victim, Action.ROULETTE, 2)


@inlined
def _bandage(game: Game, seat: int) -> None:
    table = game.table
    patient = ask(game, seat, Decision.HEAL, _rivals_in_range(game, seat, Action.BANDAGE) | 1 << seat)
    table.phase = Phase.PUT_AWAY
    if patient == seat or table.rules.bandage_roots == _ROOTS_HEALER:
        table.rooted |= 1 << seat
    game.result.useful[Action.BANDAGE] += heal(game, patient, 1 + apply_modifier(game, Hook.HEAL, seat)) > 0


@inlined
def _list_burnable(table: Table) -> None:
    """Copies that do the same thing are one option, which burns the oldest."""
    options = 0
    for index in range(table.laid_count):
        laid = table.laid[index]
        card = table.rules.cards[laid.card]
        distinct = card.burnable
        for option in range(options):
            earlier = table.laid[table.burnable[option]]
            if earlier.card == laid.card and (earlier.owner == laid.owner or not card.personal):
                distinct = False
        if distinct:
            table.burnable[options] = index
            options += 1
    if table.rules.extraction == _NEXT_EFFECT and effects_left(table):
        table.burnable[options] = NOBODY
        options += 1
    table.burnable_count = options


@compiled
def _extraction(game: Game, seat: int) -> None:
    table = game.table
    _list_burnable(table)
    if table.burnable_count:
        index = table.burnable[ask_index(game, seat, Decision.BURN, table.burnable_count)]
        if index == NOBODY:
            tell(game, Event.BURNS, seat, table.rules.effects[turn_effect(game)], 1)
        else:
            tell(game, Event.BURNS, seat, table.laid[index].card, 0)
            sweep(game, table.laid[index].copy)
    _done(game, seat, Action.EXTRACTION, table.burnable_count > 0)
    table.burnable_count = 0
    table.phase = Phase.PUT_AWAY


@inlined
def _ritual(game: Game, seat: int) -> None:
    table = game.table
    found = table.lair != NOWHERE
    table.phase = Phase.PUT_AWAY if found else Phase.FOLLOW_UP
    if effects_left(table) and not (found and table.rules.ritual_after_reveal == _NO_LATE_RITUAL):
        apply_effect(game, turn_effect(game), seat)
    elif found:
        _done(game, seat, Action.RITUAL, False)


@inlined
def _resupply(game: Game, seat: int) -> None:
    table = game.table
    take_step(game, seat, table.rules.resupply_move == _ANYWHERE)
    table.phase = Phase.PUT_AWAY
    table.rooted |= only(seat if table.rules.resupply_move == _INSTEAD else NOBODY)
    game.result.useful[Action.RESUPPLY] += draw(game, seat, 2) > 0


@inlined
def act(game: Game, seat: int, action: int) -> None:
    if action == Action.RESUPPLY:
        _resupply(game, seat)
    elif action == Action.EXORCISM:
        _exorcism(game, seat)
    elif action == Action.SHOT:
        _shot(game, seat)
    elif action == Action.RITUAL:
        _ritual(game, seat)
    elif action == Action.EXTRACTION:
        _extraction(game, seat)
    elif action == Action.BANDAGE:
        _bandage(game, seat)
    elif action == Action.ROULETTE:
        _roulette(game, seat)
    else:  # An Esquive has been guarding its player since it was committed.
        game.table.phase = Phase.PUT_AWAY


@inlined
def follow_up(game: Game, seat: int) -> None:
    """A Tir that has a target lands; a Rituel turns its Anathème, even if the Effet killed its player."""
    if game.table.aimed_at != NOBODY:
        _shot_lands(game, seat)
    else:
        game.table.phase = Phase.PUT_AWAY
        game.result.useful[Action.RITUAL] += turn_anathema(game, seat)
