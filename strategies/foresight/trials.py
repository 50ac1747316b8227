"""Trying an option: it is forced in an imagined game, which the real rules play on for a few turns.

The rivals there sit still, so that what happens comes from the option and from the cards in play.
"""

from enum import IntEnum

import numpy as np

from sim.cards.vocabulary import Action
from sim.chance import derive, next_word, one_of
from sim.jit.bits import count, has, lowest, members, nth
from sim.jit.compiler import address_of, compiled, inlined
from sim.jit.memory import call, copy_start, record_reader
from sim.jit.records import Array, Record, field
from sim.limits import LESS_WORK, MAX_WORK
from sim.rules.turn import play_on
from sim.state.codes import NOBODY, NOWHERE, Decision, Phase
from sim.state.game import Game, Seat
from sim.state.rules import Rules
from sim.state.table import Table
from sim.worlds import imagine
from strategies.foresight.position import CARD, PV, WIN, score, standing
from strategies.foresight.stakes import (
    ON_SITE,
    Entry,
    depends_on_place,
    fatal_entry,
    gather,
    places_in,
    situation,
    stakes_at,
)
from strategies.tactics.card_sense import is_grave_choice
from strategies.tactics.choices import NO_CHOICE, can, prefer
from strategies.tactics.habits import is_moving, spare_card, usual_pick
from strategies.tactics.situation import closest

# A plan is a card to play turn after turn, and a mask of Lieux to play it on (0 for anywhere).
NO_CARD = -1
ANY_CARD = ON_SITE

WORLDS = 6
_GAMBLE_WORLDS = 3 * WORLDS
SHORT_TURNS = 2
LONG_TURNS = 4  # for harm that lingers
CHOICE_MARGIN = CARD  # a score misses what a lasting Effet is worth, so habit decides close calls
_MOST_DEEPER_LOOKS = 200  # then habit answers, so that no deck can make a decision take long
_MOST_WORK = 50_000  # steps of cards that one Imagination plays for one decision; then its games stand still
_MOST_OPTIONS = 32  # of a longer list, the rest are not tried
_RULES_SIZE = Rules.dtype.itemsize


class Stance(IntEnum):
    """What a plan does with the offers that cards make. Some pay only after being taken several times."""

    WEIGHS = 0
    TAKES_FIRST = 1
    TAKES_LAST = 2


class Imagination(Record):
    imagine: int = field(np.int64)  # the addresses of four functions, each compiled once
    play_on: int = field(np.int64)
    try_out: int = field(np.int64)
    stand_in: int = field(np.int64)
    stakes: int = field(np.int64)
    deeper: int = field(np.int64)  # another Imagination, for the choices met in this one; or 0
    deeper_looks: int = field(np.int64)  # taken so far for one real decision
    work: int = field(np.int64)  # likewise
    has_rules: bool = field(np.bool_)
    seat: int = field(np.int64)
    decision: int = field(np.int64)
    forced: int = field(np.int64)
    card: int = field(np.int64)
    goal: int = field(np.int64)
    turns: int = field(np.int64)
    stance: int = field(np.int64)
    shooter: int = field(np.int64)  # a rival who does not sit still, or NOBODY
    rivals_card: int = field(np.int64)  # what such a rival plays, once
    is_imitated: bool = field(np.bool_)  # in every other trial, the rivals hunt with the card on trial too
    rolls: int = field(np.int64)  # stands for how many dice the last trial rolled; 0 for none
    was_refused: bool = field(np.bool_)  # it did not offer the option
    met_offer: bool = field(np.bool_)  # a card made the seat an offer, since this was last cleared
    usual_scores: Array = field(np.int64, _GAMBLE_WORLDS)  # see `best_among`
    usual_rolls: Array = field(np.int64, _GAMBLE_WORLDS)
    turns_played: int = field(np.int64)  # in all its trials
    world: Game = field(Game)


imagination_at = record_reader(Imagination)


class Foresight(Record):
    first: Imagination = field(Imagination)
    second: Imagination = field(Imagination)


def prepare(foresight: Foresight, stakes: int) -> None:
    """For a zeroed record, which then serves one variant. The rules are copied when it is first used."""
    for mind in (foresight.first, foresight.second):
        mind.imagine, mind.play_on = address_of(imagine), address_of(play_on)
        mind.try_out, mind.stand_in = address_of(try_out), address_of(_stand_in)
        mind.stakes, mind.shooter = stakes, NOBODY
        mind.world.seats.data["player"]["choose"] = mind.stand_in
        mind.world.seats.data["player"]["workspace"] = mind.address
    foresight.first.deeper = foresight.second.address


@inlined
def plan_card(table: Table, me: Seat, card: int, goal: int) -> int:
    """Away from the goal, or without the card, a Ravitaillement helps."""
    if goal == 0 or has(goal, table.position[me.seat]):
        if card == ANY_CARD:
            return spare_card(table, me, False, me.options)
        if can(me, card):
            return card
    if can(me, Action.RESUPPLY):
        return Action.RESUPPLY
    return spare_card(table, me, False, prefer(me.options, ~(1 << card)))


@inlined
def plan_move(mind: Imagination, table: Table, me: Seat, goal: int) -> int:
    """Toward the goal or, with none, nowhere; but never by a Lieu that looks harmful."""
    stakes, seat = stakes_at(mind.stakes), me.seat
    allowed = me.options
    for entry in (fatal_entry(table, seat), Entry.BAD + situation(table, seat)):
        if depends_on_place(stakes, entry):
            allowed = prefer(allowed, goal | ~places_in(gather(stakes, table, seat, entry)))
    return one_of(me.stream, closest(allowed, goal if goal else 1 << table.position[seat]))


@compiled
def _stand_in(table: Table, me: Seat) -> int:
    """Every seat of an imagined game."""
    mind = imagination_at(me.player.workspace)
    is_me = me.seat == mind.seat
    if is_me and mind.forced != NO_CHOICE and me.decision == mind.decision:
        answer, mind.forced = mind.forced, NO_CHOICE
        mind.was_refused = not can(me, answer)
        me.player.passes = mind.card == NO_CARD
        if not mind.was_refused:
            return answer
    if me.decision == Decision.PLAY:
        me.player.passes = not is_me
        card = max(mind.card, 0) if is_me else mind.rivals_card
        return plan_card(table, me, card, mind.goal * is_me)
    if is_moving(me):
        return plan_move(mind, table, me, mind.goal * is_me)
    if me.seat == mind.shooter and me.decision == Decision.SHOOT and can(me, mind.seat):
        return mind.seat
    mind.met_offer |= is_me and me.decision == Decision.OPTION
    if is_me and me.decision == Decision.OPTION and mind.stance != Stance.WEIGHS and me.options > 1:
        accepted = me.options & ~1
        return lowest(accepted) if mind.stance == Stance.TAKES_FIRST else nth(accepted, count(accepted) - 1)
    answer = usual_pick(table, me, False)
    matters = is_grave_choice(table, me) or (me.decision == Decision.BURN and mind.card == Action.EXTRACTION)
    if is_me and mind.deeper and mind.deeper_looks < _MOST_DEEPER_LOOKS and matters:
        deeper = imagination_at(mind.deeper)
        mind.deeper_looks += 1
        set_plan(deeper, NO_CARD, 0, LONG_TURNS)
        return best_answer(deeper, table, me, answer, CHOICE_MARGIN)
    return answer


@inlined
def is_running_away(table: Table) -> bool:
    """Whether cards are setting each other off at length, or have done. Looking ahead would multiply that."""
    return table.work >= LESS_WORK // 4 or table.most_work < MAX_WORK


@inlined
def begin_thinking(mind: Imagination) -> None:
    mind.deeper_looks = mind.work = 0
    imagination_at(mind.deeper).work = 0


@inlined
def set_plan(mind: Imagination, card: int, goal: int, turns: int) -> None:
    """What the seat does after the option on trial, and for how many turns, this one included."""
    mind.card, mind.goal, mind.turns, mind.stance = card, goal, turns, Stance.WEIGHS
    mind.is_imitated = mind.met_offer = False


@compiled
def try_out(mind: Imagination, table: Table, me: Seat, option: int, key: int) -> int:
    """The score of one imagined game. With NO_CHOICE, the plan gives the first answer too."""
    world = mind.world
    if not mind.has_rules:
        copy_start(world.table.rules, table.rules, _RULES_SIZE)
        mind.has_rules = True
    call(mind.imagine, world, table, me, key)
    mind.seat, mind.decision, mind.forced = me.seat, me.decision, option
    mind.was_refused = False
    world.result.first_death_on = world.result.first_victims = 0
    # One Rituel seldom finds the Esprit and one Exorcisme seldom kills it, but neither is played alone.
    hunts = option == (Action.RITUAL if table.lair == NOWHERE else Action.EXORCISM)
    all_hunt = mind.is_imitated and hunts and me.decision == Decision.PLAY and key & 1 != 0
    mind.rivals_card = option if all_hunt else Action.SHOT
    for seat in members(table.alive):
        world.seats[seat].player.passes = seat != mind.shooter and not all_hunt
        world.seats[seat].player.never = me.player.never * (seat == me.seat)
    commits = me.decision == Decision.PLAY and option != NO_CHOICE
    world.seats[me.seat].player.passes = mind.card == NO_CARD and not commits
    dice, played = world.secrets.dice_stream.state, 0
    while played < mind.turns and world.table.phase != Phase.OVER and mind.work < _MOST_WORK:
        call(mind.play_on, world, table.turn + played)
        played, mind.work = played + 1, mind.work + world.table.work
        if not has(world.table.alive, me.seat):
            break
    mind.turns_played += played
    mind.rolls = dice ^ world.secrets.dice_stream.state
    found = score(world, me.seat, played)
    # Rivals would not all walk into a trap, so nothing is to be gained by their doing so.
    return min(found, standing(table, me.seat)) if all_hunt else found


@inlined
def _world_key(key: int, world: int) -> int:
    """Odd and even by turns."""
    return derive(key, world) & ~1 | world & 1


@compiled
def expected(mind: Imagination, table: Table, me: Seat, option: int, key: int) -> int:
    """The mean score of an option: over two imagined games if they agree, and more where chance has a say."""
    first = total = call(mind.try_out, mind, table, me, option, _world_key(key, 0))
    is_gamble = mind.rolls != 0 or (me.decision == Decision.PLAY and option == Action.RITUAL)
    worlds = _GAMBLE_WORLDS if is_gamble else WORLDS
    for world in range(1, worlds):
        total += call(mind.try_out, mind, table, me, option, _world_key(key, world))
        if world == 1 and (total < -WIN or (total == 2 * first and not is_gamble)):
            return total // 2
    return total // worlds


@inlined
def _is_settled(first: int, total: int, worlds: int, to_beat: int, is_gamble: bool) -> bool:
    """One imagined game settles a plain difference. A close call, a win or a death needs two that agree."""
    if worlds == 2 and abs(total) > WIN:
        return True
    if is_gamble:
        return worlds == _GAMBLE_WORLDS
    if worlds == 1:
        return PV // 2 <= abs(first - to_beat) < WIN // 2
    return worlds == WORLDS or (worlds == 2 and (first > to_beat) == (total - first > to_beat))


@compiled
def best_among(mind: Imagination, table: Table, me: Seat, usual: int, among: int, margin: int) -> int:
    """The usual answer, unless one of a mask of options scores more than `margin` above it.

    Both are tried in the same imagined games. It is a gamble where one of them rolls more dice.
    """
    key, best, to_beat, known = next_word(me.stream), usual, margin, 0
    for option in members(among & ~(1 << usual if usual < _MOST_OPTIONS else 0)):
        is_gamble = me.decision == Decision.PLAY and (option == Action.RITUAL or usual == Action.RITUAL)
        first = total = worlds = 0
        while worlds == 0 or not _is_settled(first, total, worlds, to_beat, is_gamble):
            if worlds == known:
                mind.usual_scores[worlds] = call(mind.try_out, mind, table, me, usual, derive(key, worlds))
                mind.usual_rolls[worlds], known = mind.rolls, known + 1
            total += call(mind.try_out, mind, table, me, option, derive(key, worlds))
            total -= mind.usual_scores[worlds]
            is_gamble |= mind.rolls != mind.usual_rolls[worlds]
            first, worlds = first if worlds else total, worlds + 1
        if total // worlds > to_beat:
            best, to_beat = option, total // worlds
    return best


@inlined
def best_answer(mind: Imagination, table: Table, me: Seat, usual: int, margin: int) -> int:
    among = me.options if me.options else (1 << min(me.option_count, _MOST_OPTIONS)) - 1
    return best_among(mind, table, me, usual, among, margin)


TRIAL_ENTRY_POINTS = (imagine, try_out, _stand_in)  # those that `prepare` compiles, but the rules
