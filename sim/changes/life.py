"""PV lost and regained, death, and the end of the game."""

from sim.cards.vocabulary import Action, Blow
from sim.changes.discards import add_discards
from sim.changes.prime import pass_on_prime
from sim.hooks.standing import apply_modifier, apply_shield, hears
from sim.hooks.tell import tell
from sim.hooks.triggers import fire_blow, fire_for, intercept, postpone, queue_listeners
from sim.jit.bits import clockwise, count, has, lowest, members, only
from sim.jit.compiler import compiled, inlined, seldom
from sim.jit.lanes import above
from sim.limits import KINDS, MAX_AMOUNT
from sim.settings import reading
from sim.state.codes import NOBODY, Event, Hook, Outcome, Pending, Phase
from sim.state.game import Game

AT_ONCE = reading("death", "at_once")
CAPPED = reading("heal_cap", True)


@seldom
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
def heal_now(game: Game, seat: int, amount: int, thing: int, source: int) -> int:
    """At set-up there is no ceiling: a card then says how many PV its player starts with."""
    table = game.table
    if table.rules.heal_cap == CAPPED and table.turn > 0:
        amount = min(amount, full_hp(game, seat) - table.hp[seat])
    amount = max(amount, 0)
    table.hp[seat] += amount
    tell(game, Event.HP, seat, amount, 0)
    if amount:
        fire_blow(game, thing, seat, source, amount)
    return amount


@compiled
def heal(game: Game, seat: int, amount: int, thing: int, source: int) -> int:
    """Says how many PV were gained. `thing` is Action.BANDAGE or Blow.HEALING."""
    if apply_modifier(game, Hook.NO_HEALING, seat) or apply_shield(
        game, Hook.CANCEL_BLOW + Blow.HEALING, seat, source
    ):
        return 0
    early, own = Hook.EARLY_SUFFERS + thing, Hook.EARLY_INFLICTS + thing
    if amount > 0 and intercept(game, Pending.HEALING, early, own, seat, source, amount):
        return amount
    return heal_now(game, seat, amount, thing, source)


@inlined
def _give_up_cards(game: Game, seat: int) -> None:
    """The hand and the unresolved card are discarded; Ravitaillements leave the game."""
    table, hand = game.table, game.seats[seat].hand
    for kind in range(KINDS):
        game.result.unplayed[kind] += hand[kind]
    if table.played[seat] != NOBODY:
        hand[table.spent[seat]] += 1
        table.played[seat] = NOBODY
    table.gone += hand[Action.RESUPPLY]
    hand[Action.RESUPPLY] = 0
    for kind in range(KINDS if table.rules.rich_deaths else 0):
        table.estate[seat, kind] = hand[kind]
    for kind in range(KINDS):
        add_discards(table, kind, hand[kind])
        hand[kind] = table.known[seat, kind] = 0
    table.hand_size[seat] = 0


@seldom
def _offer_rescue(game: Game) -> bool:
    """Says whether the deaths must wait for clauses that may prevent one."""
    table = game.table
    start = table.task_count
    for seat in clockwise(table.alive & ~above(table.hp, 0) & ~table.reprieved & ~table.doomed, table.coin):
        before, firing, killer = table.task_count, table.work, table.killer[seat]
        if hears(table, Hook.ANY_TIME, seat):
            queue_listeners(game, Hook.ANY_TIME, seat, seat, killer, 0, firing)
        if hears(table, Hook.EARLY_DEATH, seat):
            queue_listeners(game, Hook.EARLY_DEATH, seat, seat, killer, 0, firing)
        if table.task_count > before:
            table.reprieved |= 1 << seat
            postpone(table, Pending.DEATH, Blow.DEATH, seat, killer, 1, firing)
    if table.task_count > start:
        postpone(table, Pending.JUDGEMENT, Blow.DEATH, NOBODY, NOBODY, 0, NOBODY)
    return table.task_count > start


@seldom
def judge_deaths(game: Game) -> bool:
    """Everyone at 0 PV or less dies, at the same instant. Says whether anyone did, or may yet."""
    table = game.table
    if table.rules.rich_deaths and _offer_rescue(game):
        return True
    dying = table.doomed = 0
    for seat in clockwise(table.alive & ~table.reprieved & ~above(table.hp, 0), table.coin):
        saved_at = apply_shield(game, Hook.CANCEL_BLOW + Blow.DEATH, seat, table.killer[seat])
        if saved_at:
            table.hp[seat] = saved_at
        else:
            dying |= 1 << seat
    if dying == 0:
        return False
    table.alive &= ~dying
    if game.result.first_death_on == 0:
        game.result.first_death_on, game.result.first_victims = max(table.turn, 1), dying
    for seat in clockwise(dying, table.coin):
        _give_up_cards(game, seat)
        tell(game, Event.DIES, seat, table.killer[seat], 0)
        fire_for(game, Hook.DEATH, seat, seat, table.killer[seat])
        fire_for(game, Hook.RIVAL_DEATH, seat, seat, table.killer[seat])
    if dying & only(table.holder):
        pass_on_prime(game)
    if table.alive == 0:
        finish(game, Outcome.WIPE, NOBODY)
    elif count(table.alive) == 1:
        finish(game, Outcome.LAST_SURVIVOR, lowest(table.alive))
    return True


@seldom
def _log_loss(game: Game, seat: int, amount: int, source: int) -> None:
    log = game.table.logs[game.table.turn & 1]
    log.lost[seat] = min(log.lost[seat] + amount, MAX_AMOUNT)
    if source != NOBODY and source != seat:
        log.dealt[source] = min(log.dealt[source] + amount, MAX_AMOUNT)
        log.attackers[seat] |= 1 << source


@inlined
def lose_now(game: Game, seat: int, amount: int, source: int) -> None:
    table = game.table
    if 0 < table.hp[seat] <= amount:
        table.killer[seat] = NOBODY if source == seat else source
    table.hp[seat] -= amount
    if table.rules.remembers:
        _log_loss(game, seat, amount, source)
    tell(game, Event.HP, seat, -amount, 0)
    fire_blow(game, Blow.DAMAGE, seat, source, amount)


@compiled
def lose_hp(game: Game, seat: int, amount: int, source: int) -> bool:
    """`source` is who would be the killer. Call `judge_if_due` once all who lose PV at this instant have."""
    if amount <= 0 or apply_shield(game, Hook.CANCEL_BLOW + Blow.DAMAGE, seat, source):
        return False
    early, own = Hook.EARLY_SUFFERS + Blow.DAMAGE, Hook.EARLY_INFLICTS + Blow.DAMAGE
    if intercept(game, Pending.LOSS, early, own, seat, source, amount):
        game.table.deferred = True
    else:
        lose_now(game, seat, amount, source)
    return True


@inlined
def judge_if_due(game: Game) -> None:
    table = game.table
    if table.rules.death == AT_ONCE:
        if table.deferred:
            postpone(table, Pending.JUDGEMENT, Blow.DEATH, NOBODY, NOBODY, 0, NOBODY)
        elif table.alive & ~above(table.hp, 0):
            judge_deaths(game)
    table.deferred = False


@inlined
def is_living(game: Game, seat: int) -> bool:
    return seat != NOBODY and has(game.table.alive, seat)
