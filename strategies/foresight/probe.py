"""Plays one card, alone in a small deck, through many made-up positions, with every option in each."""

from enum import IntEnum

import numpy as np

from sim.batch import Batch
from sim.board import WALK, WHOLE_BOARD
from sim.cards.vocabulary import Action
from sim.chance import Stream, below, derive, one_of
from sim.jit.bits import has, lowest, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import call
from sim.jit.records import Array, Record, field
from sim.limits import BOARD, KINDS
from sim.state.codes import NOBODY, NOWHERE, Decision, Outcome, Phase
from sim.state.game import Game, Seat
from sim.state.table import Table
from strategies.foresight.position import score
from strategies.foresight.stakes import situation
from strategies.foresight.trials import (
    LONG_TURNS,
    NO_CARD,
    SHORT_TURNS,
    Foresight,
    Imagination,
    begin_thinking,
    set_plan,
)
from strategies.tactics.choices import NO_CHOICE
from strategies.tactics.situation import rivals

POSITIONS = 96
PLAYERS = 4
OUTRIGHT = 99  # a loss or a blow that ends the game whatever the PV
_STURDY = 90  # PV, until the position is made up


class Option(IntEnum):
    """What is tried beside the Actions, with no card played."""

    PASS = KINDS  # from where the Actions are tried
    ENTER = KINDS + 1  # the card's site
    STAY_ON = KINDS + 2
    LEAVE = KINDS + 3
    STAY_OFF = KINDS + 4


class Trial(Record):
    """After SHORT_TURNS. Losses and blows are in PV."""

    was_refused: bool = field(np.bool_)  # the card forbids this Action
    takes_prime: bool = field(np.bool_)  # from a rival who is still alive
    score: int = field(np.int32)
    loss: int = field(np.int32)
    late_loss: int = field(np.int32)  # after LONG_TURNS
    blow_to_one: int = field(np.int32)
    blow_to_all: int = field(np.int32)


class Probe(Record):
    deal: int = field(np.int64)
    card: int = field(np.int64)
    options: int = field(np.int64)  # mask of the Actions and Options to try
    is_theirs: bool = field(np.bool_)
    is_laid: bool = field(np.bool_)  # an Effet, turned beforehand
    is_spirit: bool = field(np.bool_)
    is_place: bool = field(np.bool_)
    stream: Stream = field(Stream)
    situations: Array = field(np.int8, POSITIONS)
    is_final: Array = field(np.int8, POSITIONS)  # the Esprit is on its last PV
    is_shot_at: Array = field(np.int8, POSITIONS)
    trials: Array = field(Trial, POSITIONS, KINDS + len(Option))
    foresight: Foresight = field(Foresight)


@inlined
def _run_up(probe: Probe, game: Game, owner: int) -> None:
    """Plays the set-up and, for an Effet, the Rituel that lays it: on the Gare, if it goes on a Lieu."""
    mind = probe.foresight.first
    for seat in range(PLAYERS):
        game.table.hp[seat], game.table.position[seat] = _STURDY, lowest(game.table.stations)
        game.seats[seat].player = mind.world.seats[seat].player
        game.seats[seat].player.passes = seat != owner
    mind.seat, mind.forced, mind.shooter = owner, NO_CHOICE, NOBODY
    set_plan(mind, Action.RITUAL, 0, 1)
    call(mind.play_on, game, int(probe.is_laid))


@inlined
def _take_back_cards(table: Table) -> None:
    """The card may have moved every Action while it was laid, and the hand that is made up needs some."""
    table.gone = table.slot_count = table.ordered = 0
    for kind in range(KINDS):
        table.discards[kind] = 0
        for seat in range(PLAYERS):
            table.known[seat, kind] = table.rules.dealt[kind]
    for seat in range(PLAYERS):
        table.hand_size[seat] = table.rules.dealt_size


@inlined
def _make_up(probe: Probe, table: Table, me: Seat, rival: int, number: int) -> None:
    """The seat's place is given. Each sixteen positions go through the situations."""
    stream, here = probe.stream, table.position[me.seat]
    stage, is_near, is_low = number & 3, number >> 2 & 1, number >> 3 & 1
    table.turn += 1 if probe.is_laid else 1 + below(stream, 8)
    table.phase, me.decision = Phase.COMMIT, Decision.PLAY
    far = WHOLE_BOARD & ~WALK[2, here]
    for seat in members(rivals(table, me.seat)):
        table.hp[seat], table.points[seat] = 1 + below(stream, 4), below(stream, 4)
        table.position[seat] = one_of(
            stream, WALK[1, here] if is_near and (seat == rival or below(stream, 2)) else far or WHOLE_BOARD
        )
    table.hp[me.seat] = 1 + 2 * (1 - is_low) + below(stream, 2)
    table.points[me.seat] = below(stream, 4)
    table.lair, table.candidates = NOWHERE, WHOLE_BOARD
    if number & 16:  # the next Anathème finds the Esprit
        table.anathemas_left &= -table.anathemas_left
    if stage:
        table.lair = here if stage == 2 else one_of(stream, WHOLE_BOARD & ~(1 << here))
        table.candidates = 1 << table.lair
    # The final blow sets off an Esprit's Bénédiction, and seldom anything else.
    probe.is_final[number] = 0 < stage < 3 and (
        number & 16 != 0 if probe.is_spirit else number >= POSITIONS - 16
    )
    table.spirit_hp = 1 if probe.is_final[number] else table.rules.spirit_hp
    if stage == 3:
        table.spirit_hp, table.holder = 0, me.seat if number & 32 else rival
    _take_back_cards(table)
    table.hand_size[me.seat] = 0
    for kind in range(KINDS):
        me.hand[kind] = kind == Action.RESUPPLY or (kind < Action.RESUPPLY and below(stream, 3) > 0)
        table.known[me.seat, kind] = 0
        table.hand_size[me.seat] += me.hand[kind]


@inlined
def _lost(table: Table, world: Game, seat: int) -> int:
    if has(world.table.alive, seat) or world.table.hp[seat] <= 0:
        return table.hp[seat] - world.table.hp[seat]
    return OUTRIGHT


@inlined
def _loss(table: Table, world: Game, seat: int) -> int:
    is_beaten = world.table.phase == Phase.OVER and world.result.outcome == Outcome.ESCAPE
    return (
        OUTRIGHT
        if is_beaten and world.result.winner != seat and table.spirit_hp > 1
        else _lost(table, world, seat)
    )


@inlined
def _follow(mind: Imagination, table: Table, trial: Trial, later_goal: int) -> None:
    """Plays on after the first turn, with everyone still, and notes what came of it."""
    world, seat = mind.world, mind.seat
    for other in range(PLAYERS):
        world.seats[other].player.passes = True
    mind.goal, trial.was_refused = later_goal, mind.was_refused
    call(mind.play_on, world, table.turn + SHORT_TURNS - 1)
    trial.score, trial.loss = score(world, seat, 0), _loss(table, world, seat)
    holders = only(table.holder) & rivals(world.table, seat)
    trial.takes_prime = world.table.holder == seat and holders != 0
    trial.blow_to_one, trial.blow_to_all = 0, OUTRIGHT
    for rival in members(rivals(table, seat)):
        trial.blow_to_one = max(trial.blow_to_one, _lost(table, world, rival))
        trial.blow_to_all = min(trial.blow_to_all, _lost(table, world, rival))
    if not has(world.table.alive, seat):  # dying with them is no way to win
        trial.blow_to_one = trial.blow_to_all = 0
    escapes = world.table.phase == Phase.OVER and world.result.outcome == Outcome.ESCAPE
    if escapes and world.result.winner == seat and table.spirit_hp > 1:
        trial.blow_to_one = trial.blow_to_all = OUTRIGHT
    call(mind.play_on, world, table.turn + LONG_TURNS - 1)
    trial.late_loss = _loss(table, world, seat)


@inlined
def _try_options(probe: Probe, table: Table, me: Seat, number: int, site: int) -> None:
    mind, start, size = probe.foresight.first, table.position[me.seat], table.hand_size[me.seat]
    beside = one_of(probe.stream, WALK[1, site] & ~(1 << site))
    for option in members(probe.options):
        is_card = option < KINDS
        here = goal = start
        if option > Option.PASS:
            here = site if option == Option.STAY_ON or option == Option.LEAVE else beside
            goal = site if option == Option.STAY_ON or option == Option.ENTER else beside
        is_lent = is_card and me.hand[option] == 0
        table.position[me.seat], table.hand_size[me.seat] = here, size + is_lent
        if is_lent:
            me.hand[option] = 1
        set_plan(mind, NO_CARD, 1 << goal, 1)
        begin_thinking(mind)
        call(mind.try_out, mind, table, me, option if is_card else NO_CHOICE, derive(number, 0) & ~1)
        _follow(mind, table, probe.trials[number, option], 1 << (beside if goal == site else goal))
        if is_lent:
            me.hand[option] = 0


@compiled
def run_probe(probe: Probe, batch: Batch) -> int:
    """The batch holds the small deck. Positions depend only on their number, so two decks can be compared."""
    game, table = batch.game, batch.game.table
    for number in range(POSITIONS):
        call(probe.deal, batch, number)
        probe.stream.state = derive(number, 1)
        owner, site = number % PLAYERS, lowest(table.stations)
        for seat in range(PLAYERS):
            owner = seat if table.character[seat] == probe.card else owner
        here = site if number % 3 == 0 else below(probe.stream, BOARD)
        for place in range(BOARD):
            if table.places[place] == probe.card:
                here = site = place
        _run_up(probe, game, owner)
        other = (owner + 1) % PLAYERS
        me, rival = game.seats[other if probe.is_theirs else owner], owner if probe.is_theirs else other
        if table.phase == Phase.OVER or table.alive != (1 << PLAYERS) - 1:
            probe.situations[number] = NOBODY
            continue
        table.position[me.seat] = here
        _make_up(probe, table, me, rival, number)
        probe.situations[number] = situation(table, me.seat)
        probe.is_shot_at[number] = number & 4 != 0 and number // 16 % 3 == 2
        probe.foresight.first.shooter = rival if probe.is_shot_at[number] else NOBODY
        _try_options(probe, table, me, number, site)
    return 1
