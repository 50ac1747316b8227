"""PV lost and regained, death, and the end of the game."""

from sim.cards.vocabulary import KINDS, Action, Thing
from sim.clauses.standing import apply_modifier, apply_shield
from sim.clauses.triggers import fire_blow, fire_for
from sim.jit.bits import clockwise, count, has, lowest, members, only
from sim.jit.compiler import compiled, inlined
from sim.rules.asking import tell
from sim.rules.prime import pass_on_prime
from sim.settings import reading
from sim.state.codes import NOBODY, Event, Hook, Outcome, Phase
from sim.state.game import Game

AT_ONCE = reading("death", "at_once")
CAPPED = reading("heal_cap", True)


@compiled
def finish(game: Game, outcome: int, winner: int) -> None:
    table, result = game.table, game.result
    table.phase = Phase.OVER
    result.outcome, result.winner, result.turns = outcome, winner, table.turn
    for seat in members(table.alive):
        for kind in range(KINDS):
            result.unplayed[kind] += game.seats[seat].hand[kind]
    tell(game, Event.OVER, winner, outcome, 0)


@inlined
def full_hp(game: Game, seat: int) -> int:
    return max(1, game.table.rules.player_hp + apply_modifier(game, Hook.MAX_HP, seat))


@compiled
def heal(game: Game, seat: int, amount: int) -> int:
    """Says how many PV were gained."""
    table = game.table
    if table.rules.heal_cap == CAPPED:
        amount = min(amount, full_hp(game, seat) - table.hp[seat])
    amount = max(amount, 0)
    table.hp[seat] += amount
    tell(game, Event.HP, seat, amount, 0)
    return amount


@inlined
def _give_up_cards(game: Game, seat: int) -> None:
    """The hand and the unresolved card are discarded; Ravitaillements leave the game."""
    table, hand = game.table, game.seats[seat].hand
    for kind in range(KINDS):
        game.result.unplayed[kind] += hand[kind]
    if table.played[seat] != NOBODY:
        hand[table.played[seat]] += 1
        table.played[seat] = NOBODY
    table.gone += hand[Action.RESUPPLY]
    hand[Action.RESUPPLY] = 0
    for kind in range(KINDS):
        table.discards[kind] += hand[kind]
        hand[kind] = table.known[seat, kind] = 0
    table.hand_size[seat] = 0


@compiled
def judge_deaths(game: Game) -> bool:
    """Everyone at 0 PV or less dies, at the same instant. Says whether anyone did."""
    table = game.table
    dying = 0
    for seat in clockwise(table.alive, table.coin):
        if table.hp[seat] <= 0:
            saved_at = apply_shield(game, Hook.CANCEL_BLOW + Thing.DEATH, seat, table.killer[seat])
            if saved_at:
                table.hp[seat] = saved_at
            else:
                dying |= 1 << seat
    if dying == 0:
        return False
    table.alive &= ~dying
    if game.result.first_death_on == 0:
        game.result.first_death_on = max(table.turn, 1)
    for seat in clockwise(dying, table.coin):
        _give_up_cards(game, seat)
        tell(game, Event.DIES, seat, table.killer[seat], 0)
        fire_for(game, Hook.DIES, seat, seat, table.killer[seat])
        fire_for(game, Hook.RIVAL_DIES, seat, seat, table.killer[seat])
    if dying & only(table.holder):
        pass_on_prime(game)
    if table.alive == 0:
        finish(game, Outcome.WIPE, NOBODY)
    elif count(table.alive) == 1:
        finish(game, Outcome.LAST_SURVIVOR, lowest(table.alive))
    return True


@compiled
def hurt(game: Game, victims: int, amount: int, source: int) -> bool:
    """All victims lose PV at the same instant. `source` is who would be their killer. Says if any did."""
    table = game.table
    hit, fatal = False, False
    for seat in clockwise(victims if amount > 0 else 0, table.coin):
        if apply_shield(game, Hook.CANCEL_BLOW + Thing.DAMAGE, seat, source):
            continue
        hit = True
        if 0 < table.hp[seat] <= amount:
            fatal = True
            table.killer[seat] = NOBODY if source == seat else source
        table.hp[seat] -= amount
        tell(game, Event.HP, seat, -amount, 0)
        fire_blow(game, Thing.DAMAGE, seat, source)
    if fatal and table.rules.death == AT_ONCE:
        judge_deaths(game)
    return hit


@inlined
def is_living(game: Game, seat: int) -> bool:
    return seat != NOBODY and has(game.table.alive, seat)
