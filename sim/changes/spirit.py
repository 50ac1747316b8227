"""The Esprit: its Furie, its wounds, and what its death gives."""

from sim.cards.vocabulary import Blow, Holding
from sim.changes.life import is_living
from sim.changes.prime import best_hunter, give_prime
from sim.formulas.seats import extremes
from sim.hooks.tell import tell
from sim.hooks.triggers import fire, fire_for
from sim.jit.bits import count, lowest
from sim.jit.compiler import compiled, inlined
from sim.settings import reading
from sim.state.codes import NOBODY, NOWHERE, Event, Hook
from sim.state.game import Game
from sim.state.table import Table

_EVERY_TURN = reading("fury_every", "turn")
_STRIKES_HIDDEN = reading("fury_hidden", True)
_THREE_POINTS = reading("final_blow", 3)
PRIME_TO_KILLER = reading("prime", "killer")
_BLESS_KILLER = reading("blessing", "killer")
_BLESS_FINDER = reading("blessing", "finder")


@inlined
def fury_may_come(table: Table) -> bool:
    return table.spirit_hp > 0 and (table.rules.fury_hidden == _STRIKES_HIDDEN or table.lair != NOWHERE)


@inlined
def fury_is_due(table: Table) -> bool:
    """Whether the Furie strikes this turn."""
    return (table.rules.fury_every == _EVERY_TURN or table.new_round) and fury_may_come(table)


@inlined
def fury_period(table: Table) -> int:
    """The turns from one Furie to the next."""
    return 1 if table.rules.fury_every == _EVERY_TURN else max(count(table.alive), 1)


@inlined
def begin_wave(table: Table, blow: int) -> None:
    wave = table.waves[blow - Blow.FURY]
    wave.struck = wave.spared = wave.warned = wave.diverted = 0


@inlined
def unleash_fury(game: Game, victims: int) -> None:
    """With no `victims` named, they are those that the rules say."""
    table = game.table
    if table.spirit_hp > 0:
        begin_wave(table, Blow.FURY)
        table.fury_victims = victims
        tell(game, Event.FURY, NOBODY, 0, 0)
        fire(game, Hook.FURY, NOBODY)


@inlined
def score(game: Game, seat: int, points: int) -> None:
    points = max(points, -game.table.points[seat])
    game.table.points[seat] += points
    tell(game, Event.POINTS, seat, points, 0)


@inlined
def final_blow_bonus(table: Table) -> int:
    return 2 if table.rules.final_blow == _THREE_POINTS else 1


@inlined
def _die(game: Game, killer: int) -> None:
    table, rules = game.table, game.table.rules
    game.result.killed_on, game.result.final_blow = max(table.turn, 1), killer
    tell(game, Event.SPIRIT_DIES, killer, 0, 0)
    give_prime(game, killer if rules.prime == PRIME_TO_KILLER and killer != NOBODY else best_hunter(table))
    blessed = table.holder
    if rules.blessing == _BLESS_KILLER:
        blessed = killer
    elif rules.blessing == _BLESS_FINDER:
        blessed = table.finder
    fire(game, Hook.SPIRIT_DEATH, killer)
    if is_living(game, blessed):
        fire_for(game, Hook.BLESSING, blessed, blessed, killer)


@compiled
def change_spirit_hp(game: Game, change: int, hitter: int) -> None:
    """Each PV that it loses is a point for the hitter, and the last one more."""
    table = game.table
    before = table.spirit_hp
    table.spirit_hp = max(before + change, 0)
    tell(game, Event.SPIRIT_HP, hitter, table.spirit_hp - before, 0)
    if change >= 0:
        return
    if is_living(game, hitter):
        table.spirit_hits += 1
        table.last_hit[hitter] = table.spirit_hits
        bonus = 0 if table.spirit_hp else final_blow_bonus(table)
        score(game, hitter, before - table.spirit_hp + bonus)
    else:
        hitter = NOBODY
    if 2 * table.spirit_hp <= table.rules.spirit_hp < 2 * before:
        ahead = extremes(table, table.alive, Holding.POINTS, 1)
        game.result.leader = lowest(ahead) if count(ahead) == 1 else NOBODY
    if table.spirit_hp == 0:
        _die(game, hitter)
