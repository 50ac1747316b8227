"""Watching games: at each real choice, the situation, what the player could do, and what they did."""

from collections.abc import Iterator
from enum import IntEnum

import numpy as np

from sim.batch import play_games
from sim.board import SIGHT
from sim.cards.vocabulary import Action
from sim.jit.bits import count, has, lowest, members, only
from sim.jit.compiler import address_of, compiled, inlined
from sim.jit.lanes import above, least, most
from sim.jit.memory import call, record_reader
from sim.jit.records import Array, Record, field
from sim.limits import BOARD, MAX_BOTS
from sim.state.codes import NOBODY, NOWHERE, Decision
from sim.state.game import GameResult, Seat
from sim.state.table import Table
from sim.tally import Tally
from strategies.match import Match, Seated
from strategies.tactics.choices import chance
from strategies.tactics.situation import can_hit_spirit, closest, doomed, places_of, rivals, rivals_in_range

_MOST_NOTES = 1 << 16  # of one game


class Situation(IntEnum):
    ANY = 0
    FIRST_TURN = 1
    HIDDEN = 2
    CAN_HIT = 3
    FAR_FROM_SPIRIT = 4
    RIVAL_IN_RANGE = 5
    CAN_KILL = 6
    WOUNDED = 7
    HOLDS_PRIME = 8
    RIVAL_HOLDS_PRIME = 9
    DUEL = 10
    # These are about a card.
    AS_CHARACTER = 11
    ON_PLACE = 12
    ASKED_BY = 13


class Conduct(IntEnum):
    STAYS = 0
    NEARS_SPIRIT = 1
    GOES_TO_STATION = 2
    GOES_TO_CENTRE = 3
    KEEPS_AWAY = 4
    PICKS_SELF = 5
    PICKS_WEAKEST = 6
    PICKS_LEADER = 7
    ACCEPTS = 8
    TAKES_MOST = 9
    # These are about an Action, a Lieu's card, or a row of the card that asks.
    PLAYS = 10
    DISCARDS = 11
    CHOOSES = 12
    GOES_TO = 13
    TAKES_ROW = 14


class Note(Record):
    situation: int = field(np.int16)
    card: int = field(np.int16)  # that the situation is about
    conduct: int = field(np.int16)
    thing: int = field(np.int16)  # that the conduct is about
    is_first_bot: int = field(np.int8)
    done: int = field(np.int8)
    turn: int = field(np.int16)


class Ban(Record):
    """A habit that the first bot is denied, on this share of the occasions on which it would show it."""

    habit: Note = field(Note)
    share: float = field(np.float64)


class _Watched(Record):
    choose: int = field(np.int64)  # the bot's own
    workspace: int = field(np.int64)
    is_first_bot: int = field(np.int64)
    diary: int = field(np.int64)


class _Diary(Record):
    watched: Array = field(_Watched, MAX_BOTS)
    is_first_bot: int = field(np.int64)  # these four are of the decision in hand
    situations: int = field(np.int64)
    options: int = field(np.int64)
    answer: int = field(np.int64)
    ban: Ban = field(Ban)
    allowed: int = field(np.int64)  # if the answer shows the banned habit, the options that do not
    used: int = field(np.int64)
    notes: Array = field(Note, _MOST_NOTES)


_watched_at, _diary_at = record_reader(_Watched), record_reader(_Diary)


@inlined
def _situations(table: Table, me: Seat) -> int:
    seat = me.seat
    found = 1 << Situation.ANY | (table.character[seat] != NOBODY) << Situation.AS_CHARACTER
    if me.decision != Decision.PLAY and me.decision != Decision.MOVE:
        return found if table.cause == NOBODY else 1 << Situation.ASKED_BY
    found |= (table.turn == 1) << Situation.FIRST_TURN | (table.hp[seat] <= 2) << Situation.WOUNDED
    found |= (count(table.alive) == 2) << Situation.DUEL
    if table.spirit_hp > 0:
        found_spirit = Situation.CAN_HIT if can_hit_spirit(table, seat) else Situation.FAR_FROM_SPIRIT
        found |= 1 << (Situation.HIDDEN if table.lair == NOWHERE else found_spirit)
    if table.holder != NOBODY:
        found |= 1 << (Situation.HOLDS_PRIME if table.holder == seat else Situation.RIVAL_HOLDS_PRIME)
    found |= (rivals_in_range(table, seat, Action.SHOT) != 0) << Situation.RIVAL_IN_RANGE
    found |= (doomed(table, seat) != 0) << Situation.CAN_KILL
    return (
        found | (table.rules.cards[table.places[table.position[seat]]].clause_count > 0) << Situation.ON_PLACE
    )


@compiled
def _note(diary: _Diary, table: Table, me: Seat, conduct: int, thing: int, showing: int) -> None:
    """`showing` is the options that show this conduct. It is a choice only if some do and some do not."""
    if diary.options & showing == 0 or diary.options & ~showing == 0:
        return
    for situation in members(diary.situations):
        if diary.used == _MOST_NOTES:
            return
        note = diary.notes[diary.used]
        note.situation, note.conduct, note.thing, note.card = situation, conduct, thing, 0
        if situation == Situation.AS_CHARACTER:
            note.card = table.character[me.seat]
        elif situation == Situation.ON_PLACE:
            note.card = table.places[table.position[me.seat]]
        elif situation == Situation.ASKED_BY:
            note.card = table.rules.clauses[table.cause].card
        note.is_first_bot, note.done, note.turn = diary.is_first_bot, has(showing, diary.answer), table.turn
        diary.used += 1
        banned = diary.ban.habit
        is_same = note.situation == banned.situation and note.card == banned.card
        if is_same and conduct == banned.conduct and thing == banned.thing and note.done == banned.done:
            diary.allowed = diary.options & (~showing if note.done else showing)


@inlined
def _note_move(diary: _Diary, table: Table, me: Seat) -> None:
    _note(diary, table, me, Conduct.STAYS, 0, 1 << table.position[me.seat])
    if table.spirit_hp > 0 and table.lair != NOWHERE:
        _note(diary, table, me, Conduct.NEARS_SPIRIT, 0, closest(me.options, 1 << table.lair))
    _note(diary, table, me, Conduct.GOES_TO_STATION, 0, table.stations)
    _note(diary, table, me, Conduct.GOES_TO_CENTRE, 0, 1 << BOARD // 2)
    exposed = 0
    for place in members(places_of(table, rivals(table, me.seat))):
        exposed |= SIGHT[1, place]
    _note(diary, table, me, Conduct.KEEPS_AWAY, 0, ~exposed)
    for place in members(me.options):
        if table.rules.cards[table.places[place]].clause_count:
            _note(diary, table, me, Conduct.GOES_TO, table.places[place], 1 << place)


@inlined
def _note_target(diary: _Diary, table: Table, me: Seat) -> None:
    others = me.options & ~only(me.seat)
    _note(diary, table, me, Conduct.PICKS_SELF, 0, only(me.seat))
    if me.decision != Decision.HEAL and others:
        _note(diary, table, me, Conduct.PICKS_WEAKEST, 0, others & ~above(table.hp, least(table.hp, others)))
        _note(
            diary,
            table,
            me,
            Conduct.PICKS_LEADER,
            0,
            others & above(table.points, most(table.points, others) - 1),
        )


@inlined
def _note_kinds(diary: _Diary, table: Table, me: Seat, conduct: int) -> None:
    for kind in members(me.options):
        _note(diary, table, me, conduct, kind, 1 << kind)


@inlined
def _note_option(diary: _Diary, table: Table, me: Seat) -> None:
    _note(diary, table, me, Conduct.ACCEPTS, 0, ~1)
    if count(me.options & ~1) > 1:
        row = table.cause - table.rules.cards[table.rules.clauses[table.cause].card].first_clause
        for option in members(me.options & ~1):
            _note(diary, table, me, Conduct.TAKES_ROW, row + option, 1 << option)


@inlined
def _ask(watched: _Watched, table: Table, me: Seat) -> int:
    own, address = me.player.choose, me.player.workspace
    me.player.choose, me.player.workspace = watched.choose, watched.workspace
    answer = call(watched.choose, table, me)
    me.player.choose, me.player.workspace = own, address
    return answer


@compiled
def _watch(table: Table, me: Seat) -> int:
    watched = _watched_at(me.player.workspace)
    diary, answer = _diary_at(watched.diary), _ask(watched, table, me)
    if table.turn == 0 or answer >> 6:
        return answer
    diary.is_first_bot, diary.situations, diary.answer = watched.is_first_bot, _situations(table, me), answer
    diary.options, diary.allowed = me.options if me.options else (1 << min(me.option_count, 62)) - 1, 0
    if me.decision == Decision.PLAY:
        _note_kinds(diary, table, me, Conduct.PLAYS)
    elif me.decision == Decision.DISCARD:
        _note_kinds(diary, table, me, Conduct.DISCARDS)
    elif me.decision == Decision.KIND or me.decision == Decision.RECOVER:
        _note_kinds(diary, table, me, Conduct.CHOOSES)
    elif me.decision == Decision.OPTION:
        _note_option(diary, table, me)
    elif me.decision == Decision.NUMBER and me.option_count < 62:
        _note(diary, table, me, Conduct.TAKES_MOST, 0, 1 << me.option_count - 1)
    elif me.decision == Decision.MOVE:
        _note_move(diary, table, me)
    elif Decision.SHOOT <= me.decision <= Decision.CHOOSE:
        _note_target(diary, table, me)
    if diary.ban.share:
        diary.used = 0
        if diary.allowed and chance(me, diary.ban.share):
            offered, me.options = me.options, diary.allowed
            answer, me.options = _ask(watched, table, me), offered
            return answer if has(diary.allowed, answer) else lowest(diary.allowed)
    return answer


def _watched(match: Match, bots: int) -> tuple[Seated, _Diary]:
    seated, diary = Seated(match), _Diary()
    for index in range(bots):
        player, watched = seated.batch.lineup.players[index], diary.watched[index]
        watched.choose, watched.workspace = player.choose, player.workspace
        watched.is_first_bot, watched.diary = index == 0, diary.address
        player.choose, player.workspace = address_of(_watch), watched.address
    return seated, diary


def watch(match: Match, games: int) -> Iterator[tuple[Array, GameResult]]:
    """For each of the match's first games, its Notes and its result. The next game writes over both."""
    seated, diary = _watched(match, len(match.roster.entrants))
    notes, result = diary.notes.data, seated.batch.results[0]
    for game in range(games):
        diary.used = 0
        if not play_games(seated.batch, game, 1):
            seated.check(seated.batch.game, game)
        yield notes[: diary.used], result


def play_without(ban: Ban, match: Match, first: int, games: int) -> Tally:
    """As `play`, with the first bot under this ban."""
    seated, diary = _watched(match, 1 if ban.share else 0)
    diary.ban.data[...] = ban.data
    return seated.tally(first, games)
