"""The eight printed Actions, one handler for each. Some have a second half, which starts a new step."""

from sim.board import MAX_RANGE, SIGHT
from sim.cards.vocabulary import Action, Zone
from sim.changes.blows import dodge_now, exorcise, wound
from sim.changes.discards import add_discards
from sim.changes.effects import apply_effect, burn, effects_left, offer_laid, turn_effect
from sim.changes.hunt import turn_anathema
from sim.changes.life import heal
from sim.changes.moving import take_step
from sim.changes.piles import discard, draw, take_top
from sim.changes.playing import aim, card_for, playable
from sim.hooks.ask import ask, ask_index
from sim.hooks.standing import apply_modifier, apply_shield, modifier, rivals_to_aim_at
from sim.hooks.tell import tell
from sim.hooks.triggers import fire_for, intercept, play_card
from sim.jit.bits import first_clockwise, has, only
from sim.jit.compiler import compiled, inlined, seldom
from sim.jit.memory import address_in_memory
from sim.limits import KINDS, LAST_SEAT
from sim.settings import reading
from sim.state.codes import NOBODY, NOWHERE, Decision, Event, Hook, Pending, Phase
from sim.state.game import Game
from sim.state.table import Table

_ADJACENT = reading("exorcism_range", "adjacent")
_REACTIVE = reading("dodge", "reactive")
_ROOTS_HEALER = reading("bandage_roots", "healer")
NEXT_EFFECT = reading("extraction", "next_effect")
NO_LATE_RITUAL = reading("ritual_after_reveal", "nothing")
_ANYWHERE = reading("resupply_move", "anywhere")
_INSTEAD = reading("resupply_move", "instead")
_ROULETTE_CARDS = 6
_DIGIT = KINDS.bit_length()


@inlined
def reach(table: Table, action: int, bonus: int) -> int:
    """An Action's range, given its player's modifiers: 0 for the same Lieu, 1 around it, 2 anywhere."""
    printed = (
        table.rules.exorcism_range == _ADJACENT if action == Action.EXORCISM else table.rules.reaches[action]
    )
    return max(0, min(printed + bonus, MAX_RANGE))


@inlined
def _reach_of(game: Game, seat: int, action: int) -> int:
    return reach(game.table, action, apply_modifier(game, Hook.RANGE + action, seat))


@inlined
def _rivals_in_range(game: Game, seat: int, action: int) -> int:
    return rivals_to_aim_at(game.table, seat, action, _reach_of(game, seat, action), address_in_memory(game))


@inlined
def _done(game: Game, seat: int, action: int, useful: bool) -> None:
    game.result.useful[action] += useful
    if not useful:
        tell(game, Event.NO_EFFECT, seat, action, 0)


@inlined
def _exorcism(game: Game, seat: int) -> None:
    table = game.table
    table.phase = Phase.PUT_AWAY
    is_found = table.spirit_hp > 0 and table.lair != NOWHERE
    if is_found and has(SIGHT[_reach_of(game, seat, Action.EXORCISM), table.position[seat]], table.lair):
        exorcise(game, seat)
    else:
        draw(game, seat, 1, Action.EXORCISM)


@inlined
def _take_aim(game: Game, seat: int, action: int) -> None:
    """The first half of a Tir or a Roulette."""
    rivals = _rivals_in_range(game, seat, action)
    if rivals:
        aim(
            game,
            seat,
            ask(game, seat, Decision.SHOOT if action == Action.SHOT else Decision.ROULETTE, rivals),
        )
    else:
        game.table.phase = Phase.PUT_AWAY
        _done(game, seat, action, False)


@seldom
def _dodges_from_hand(game: Game, target: int) -> bool:
    me, forbidden = game.seats[target], modifier(game.table, Hook.FORBID, target)
    if not has(playable(game, target) & ~forbidden, Action.DODGE):
        return False
    if not ask(game, target, Decision.DODGE, 0b01 if has(me.player.never, Action.DODGE) else 0b11):
        return False
    discard(game, target, card_for(game, target, Action.DODGE))
    game.result.played[Action.DODGE] += 1
    return True


@inlined
def _shot(game: Game, seat: int, target: int) -> None:
    table = game.table
    committed = has(table.dodging, target)
    dodged = committed or (table.rules.dodge == _REACTIVE and _dodges_from_hand(game, target))
    table.phase = Phase.PUT_AWAY
    table.dodging &= ~(1 << target)
    if dodged and not committed:
        fire_for(game, Hook.PLAYS + Action.DODGE, target, target, target)
    if not dodged or apply_shield(game, Hook.CANCEL_CARD + Action.DODGE, target, target):
        wound(game, seat, target, Action.SHOT)
    elif not intercept(
        game, Pending.DODGE, Hook.EARLY_DODGES, Hook.EARLY_MISSES, target, seat, not committed
    ):
        dodge_now(game, target, seat, not committed)


@seldom
def _roulette(game: Game, seat: int, victim: int) -> None:
    table = game.table
    table.phase = Phase.PUT_AWAY
    # The cards turned are held aside, as digits, so that a reshuffle on the way leaves them out.
    turned, kind = 0, NOBODY
    for _ in range(_ROULETTE_CARDS):
        kind = take_top(game)
        if kind == NOBODY:
            break
        turned = turned << _DIGIT | kind + 1
        tell(game, Event.TURNS_UP, victim, kind, 0)
        if kind == Action.SHOT:
            break
        victim = first_clockwise(table.alive, (victim + 1) & LAST_SEAT)
    while turned:
        add_discards(table, (turned & (1 << _DIGIT) - 1) - 1, 1)
        turned >>= _DIGIT
    if kind == Action.SHOT:
        wound(game, seat, victim, Action.ROULETTE)


@inlined
def _bandage(game: Game, seat: int) -> None:
    table = game.table
    patient = ask(game, seat, Decision.HEAL, _rivals_in_range(game, seat, Action.BANDAGE) | 1 << seat)
    table.phase = Phase.PUT_AWAY
    is_rooted = patient == seat or table.rules.bandage_roots == _ROOTS_HEALER
    if is_rooted and not apply_modifier(game, Hook.MOBILE, seat):
        table.rooted |= 1 << seat
    healed = heal(game, patient, 1 + apply_modifier(game, Hook.HEAL, seat), Action.BANDAGE, seat)
    game.result.useful[Action.BANDAGE] += healed > 0


@inlined
def _list_burnable(table: Table) -> None:
    table.burnable_count, table.offer_zone = 0, Zone.TABLE
    for index in range(table.laid_count):
        if table.rules.cards[table.laid[index].card].burnable:
            offer_laid(table, index)
    if table.rules.extraction == NEXT_EFFECT and effects_left(table):
        table.burnable[table.burnable_count] = NOBODY
        table.burnable_count += 1


@compiled
def _extraction(game: Game, seat: int) -> None:
    table = game.table
    _list_burnable(table)
    if table.burnable_count:
        index = table.burnable[ask_index(game, seat, Decision.BURN, table.burnable_count)]
        if index == NOBODY:
            tell(game, Event.BURNS, seat, table.rules.effects[turn_effect(game)], 1)
        else:
            burn(game, index, seat)
    _done(game, seat, Action.EXTRACTION, table.burnable_count > 0)
    table.burnable_count = 0
    table.phase = Phase.PUT_AWAY


@inlined
def _ritual(game: Game, seat: int) -> None:
    table = game.table
    found = table.lair != NOWHERE
    table.phase = Phase.PUT_AWAY if found else Phase.FOLLOW_UP
    if effects_left(table) and not (found and table.rules.ritual_after_reveal == NO_LATE_RITUAL):
        apply_effect(game, turn_effect(game), seat)
    elif found:
        _done(game, seat, Action.RITUAL, False)


@inlined
def _resupply(game: Game, seat: int) -> None:
    table = game.table
    take_step(game, seat, table.rules.resupply_move == _ANYWHERE)
    table.phase = Phase.FOLLOW_UP
    table.rooted |= only(seat if table.rules.resupply_move == _INSTEAD else NOBODY)


@seldom
def _own_action(game: Game, seat: int, action: int) -> None:
    """One of the deck's own kinds, which its rows carry out."""
    game.table.phase = Phase.PUT_AWAY
    play_card(game, game.table.rules.action_cards[action], seat, NOBODY, _reach_of(game, seat, action) - 1)


@inlined
def act(game: Game, seat: int, action: int) -> None:
    if action == Action.RESUPPLY:
        _resupply(game, seat)
    elif action == Action.EXORCISM:
        _exorcism(game, seat)
    elif action == Action.SHOT or action == Action.ROULETTE:
        _take_aim(game, seat, action)
    elif action == Action.RITUAL:
        _ritual(game, seat)
    elif action == Action.EXTRACTION:
        _extraction(game, seat)
    elif action == Action.BANDAGE:
        _bandage(game, seat)
    elif action == Action.DODGE:  # It has been guarding its player since it was committed.
        game.table.phase = Phase.PUT_AWAY
    else:
        _own_action(game, seat, action)


@inlined
def follow_up(game: Game, seat: int, action: int) -> None:
    """A Ravitaillement draws, a weapon lands, and a Rituel turns its Anathème even if its player has died."""
    table = game.table
    if action == Action.RESUPPLY:
        table.phase = Phase.PUT_AWAY
        game.result.useful[action] += has(table.alive, seat) and draw(game, seat, 2, action) > 0
    elif action == Action.RITUAL:
        table.phase = Phase.PUT_AWAY
        game.result.useful[action] += turn_anathema(game, seat)
    elif table.alive & only(table.aimed_at) == 0:
        table.phase = Phase.PUT_AWAY
    elif action == Action.SHOT:
        _shot(game, seat, table.aimed_at)
    else:
        _roulette(game, seat, table.aimed_at)
