"""Setting up a game from its key: the board, the Esprit, the Personnages and the hands."""

import numpy as np

from sim.board import WHOLE_BOARD
from sim.cards.vocabulary import KINDS, Action
from sim.chance import Purpose, Stream, below, derive, next_word, one_of
from sim.clauses.in_play import bring_card
from sim.clauses.triggers import fire
from sim.jit.bits import has
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import clear_start
from sim.limits import ANATHEMAS, BOARD, HISTORY, SEATS
from sim.rules.asking import tell
from sim.rules.life import full_hp
from sim.settings import reading
from sim.state.codes import FOREVER, NOBODY, NOWHERE, Event, Hook
from sim.state.game import Game, Result, Seat, Secrets
from sim.state.table import FIXED_SIZE
from sim.variant import STARTING_HAND

_REMOVED = reading("spare_resupply", "removed")
_DEALT = np.array([kind in STARTING_HAND for kind in range(KINDS)], np.int16)
_DEALT_COUNT = len(STARTING_HAND)
_RESULT_SIZE = Result.offset("bot")
SEAT_SIZE = Seat.offset("player")


@inlined
def seed_secrets(secrets: Secrets, key: int) -> None:
    """Fixes the order of every pile and every die to come."""
    secrets.pile_stream.state = derive(key, Purpose.PILE)
    secrets.effect_stream.state = derive(key, Purpose.EFFECTS)
    secrets.hunt_stream.state = derive(key, Purpose.HUNT)
    secrets.place_stream.state = derive(key, Purpose.PLACES)
    secrets.dice_stream.state = derive(key, Purpose.DICE)
    secrets.effect_order = next_word(secrets.effect_stream)


@inlined
def _clear(game: Game) -> None:
    table, result = game.table, game.result
    clear_start(table, FIXED_SIZE + table.rules.effect_count)
    clear_start(result, _RESULT_SIZE)
    result.winner = result.leader = result.final_blow = result.first_holder = result.last_holder = NOBODY
    table.finder = table.holder = table.cause = table.actor = table.aimed_at = NOBODY
    table.lair = table.prime_place = NOWHERE
    for seat in range(SEATS):
        table.character[seat] = table.played[seat] = table.killer[seat] = NOBODY
    for turn in range(HISTORY):
        for seat in range(SEATS):
            table.history[turn, seat] = NOBODY
    table.alive = (1 << table.rules.players) - 1
    table.new_round = True
    table.in_play_count = 1
    table.next_expiry = FOREVER


@inlined
def _shuffle_top(game: Game, stream: Stream, cards: int, wanted: int) -> None:
    """Leaves in `game.shuffled` the first `wanted` of `range(cards)` in a random order."""
    order = game.shuffled
    for index in range(cards):
        order[index] = index
    for index in range(wanted):
        other = index + below(stream, cards - index)
        order[index], order[other] = order[other], order[index]


@inlined
def _deal_board(game: Game, stream: Stream) -> None:
    table, rules = game.table, game.table.rules
    while table.stations == 0:
        _shuffle_top(game, stream, rules.place_count, BOARD)
        undrawn = rules.stations
        for place in range(BOARD):
            card = table.places[place] = rules.places[game.shuffled[place]]
            if rules.stations:
                is_station = below(stream, rules.place_count - place) < undrawn
                undrawn -= is_station
            else:
                is_station = rules.cards[card].station
            table.stations |= is_station << place
    table.candidates = WHOLE_BOARD
    table.anathemas_left = (1 << ANATHEMAS) - 1


@inlined
def _deal_characters(game: Game, stream: Stream) -> None:
    """Keeping one of two at random is being dealt one. With too few, some seats go without."""
    rules = game.table.rules
    if rules.character_count:
        _shuffle_top(game, stream, max(rules.character_count, rules.players), rules.players)
        for seat in range(rules.players):
            if game.shuffled[seat] < rules.character_count:
                game.table.character[seat] = rules.characters[game.shuffled[seat]]


@inlined
def _seat_players(game: Game, stream: Stream, key: int) -> None:
    table, result = game.table, game.result
    free = WHOLE_BOARD
    for seat in range(table.rules.players):
        me = game.seats[seat]
        clear_start(me, SEAT_SIZE)
        me.seat = seat
        me.stream.state = derive(key, Purpose.SEAT + seat)
        for kind in range(KINDS):
            me.hand[kind] = table.known[seat, kind] = _DEALT[kind]
        table.hand_size[seat] = _DEALT_COUNT
        table.hp[seat] = table.rules.player_hp
        place = table.position[seat] = result.start[seat] = one_of(stream, free)
        free &= ~(1 << place)
        result.start_place[seat] = table.places[place]
        result.start_stations |= has(table.stations, place) << seat
        result.character[seat] = table.character[seat]


@inlined
def _build_pile(game: Game) -> None:
    table, pile = game.table, game.secrets.pile
    for kind in range(KINDS):
        pile[kind] = table.rules.actions[kind] - table.rules.players * _DEALT[kind]
    if table.rules.spare_resupply == _REMOVED:
        table.gone, pile[Action.RESUPPLY] = pile[Action.RESUPPLY], 0
    for kind in range(KINDS):
        table.pile_size += pile[kind]


@inlined
def _bring_cards(game: Game) -> None:
    table, rules = game.table, game.table.rules
    bring_card(game, table.spirit, NOBODY, NOWHERE)
    for index in range(rules.house_rule_count):
        bring_card(game, rules.house_rules[index], NOBODY, NOWHERE)
    for place in range(BOARD):
        if rules.cards[table.places[place]].clause_count:
            bring_card(game, table.places[place], NOBODY, place)
    for seat in range(rules.players):
        if table.character[seat] != NOBODY:
            bring_card(game, table.character[seat], seat, NOWHERE)


@compiled
def set_up(game: Game, key: int) -> int:
    """Deals a game; its rules and players must be in place. Set-up clauses are left for `play_on` to run."""
    table, rules = game.table, game.table.rules
    _clear(game)
    stream = game.secrets.dice_stream  # borrowed for each part of the deal, before it gets its own seed
    stream.state = derive(key, Purpose.BOARD)
    _deal_board(game, stream)
    stream.state = derive(key, Purpose.SPIRIT)
    table.spirit = game.result.spirit = rules.spirits[below(stream, rules.spirit_count)]
    table.spirit_hp = rules.spirit_hp
    stream.state = derive(key, Purpose.CHARACTERS)
    _deal_characters(game, stream)
    stream.state = derive(key, Purpose.POSITIONS)
    _seat_players(game, stream, key)
    _build_pile(game)
    seed_secrets(game.secrets, key)
    _bring_cards(game)
    for seat in range(rules.players):
        table.hp[seat] = full_hp(game, seat)
    tell(game, Event.DEALT, NOBODY, 0, 0)
    fire(game, Hook.SET_UP, NOBODY)
    return 1
