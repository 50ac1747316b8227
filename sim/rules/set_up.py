"""Setting up a game from its key: the board, the Esprit, the Personnages and the hands."""

from sim.board import WHOLE_BOARD
from sim.cards.vocabulary import Action
from sim.chance import Purpose, Stream, below, derive, next_word, one_of
from sim.changes.life import full_hp
from sim.hooks.ask import ask
from sim.hooks.in_play import bring_card
from sim.hooks.tell import tell
from sim.hooks.triggers import fire
from sim.jit.bits import has
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import clear_start
from sim.limits import ANATHEMAS, BOARD, HISTORY, KINDS, MAX_WORK, SEATS
from sim.settings import reading
from sim.state.codes import FOREVER, NOBODY, NOWHERE, Decision, Event, Hook
from sim.state.game import Game, GameResult, Seat, Secrets
from sim.state.table import FIXED_SIZE, MARKERS, Table, TurnLog

_REMOVED = reading("spare_resupply", "removed")
CHARACTER_IS_CHOSEN = reading("character", "chosen")
_RESULT_SIZE = GameResult.offset("bot")
_LOG_SIZE = TurnLog.dtype.itemsize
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
def forget_secrets(table: Table, me: Seat) -> None:
    for seat in range(SEATS if table.rules.has_secrets else 0):
        for kind in range(KINDS):
            me.known[seat, kind] = 0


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
    table.next_expiry, table.most_work = FOREVER, MAX_WORK
    for index in range(MARKERS if table.rules.has_markers else 0):
        table.markers[index] = 0
    if table.rules.rich_turns:
        clear_start(table.logs[0], _LOG_SIZE)
        clear_start(table.logs[1], _LOG_SIZE)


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
        cards = max(rules.character_count, rules.players)
        wanted = min(2 * rules.players, cards) if rules.character == CHARACTER_IS_CHOSEN else rules.players
        _shuffle_top(game, stream, cards, wanted)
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
        forget_secrets(table, me)
        me.stream.state = derive(key, Purpose.SEAT + seat)
        for kind in range(KINDS):
            me.hand[kind] = table.known[seat, kind] = table.rules.dealt[kind]
        table.hand_size[seat] = table.rules.dealt_size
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
        pile[kind] = table.rules.actions[kind] - table.rules.players * table.rules.dealt[kind]
    if table.rules.spare_resupply == _REMOVED:
        table.gone, pile[Action.RESUPPLY] = pile[Action.RESUPPLY], 0
    for kind in range(KINDS):
        table.pile_size += pile[kind]


@compiled
def _choose_characters(game: Game) -> None:
    """Each seat has its first Personnage, and draws a second while they last. All reveal together."""
    table, rules, result = game.table, game.table.rules, game.result
    for seat in range(rules.players):
        table.character[seat] = result.declined[seat] = NOBODY
    for seat in range(min(rules.players, rules.character_count - rules.players)):
        me = game.seats[seat]
        me.characters[0] = result.character[seat]
        me.characters[1] = rules.characters[game.shuffled[rules.players + seat]]
        if me.characters[0] != me.characters[1]:
            kept = ask(game, seat, Decision.CHARACTER, 0b11) if me.player.picks_character else 0
            result.character[seat], result.declined[seat] = me.characters[kept], me.characters[1 - kept]
    for seat in range(rules.players):
        table.character[seat] = result.character[seat]


@inlined
def _bring_cards(game: Game) -> None:
    table, rules = game.table, game.table.rules
    bring_card(game, table.spirit, NOBODY, NOWHERE)
    for index in range(rules.house_rule_count):
        bring_card(game, rules.house_rules[index], NOBODY, NOWHERE)
    for kind in range(rules.kind_count):
        if rules.action_cards[kind] != NOBODY:
            bring_card(game, rules.action_cards[kind], NOBODY, NOWHERE)
    for place in range(BOARD):
        if rules.cards[table.places[place]].clause_count:
            bring_card(game, table.places[place], NOBODY, place)
    for seat in range(rules.players):
        if table.character[seat] != NOBODY:
            bring_card(game, table.character[seat], seat, NOWHERE)
    table.settled_count = table.in_play_count if table.next_expiry == FOREVER else 1


@compiled
def set_up(game: Game, key: int) -> int:
    """Deals a game; its rules and players must be in place. Set-up clauses are left for `play_on` to run."""
    table, rules = game.table, game.table.rules
    _clear(game)
    stream = game.secrets.dice_stream  # borrowed for each part of the deal, before it gets its own seed
    stream.state = derive(key, Purpose.BOARD)
    _deal_board(game, stream)
    stream.state = derive(key, Purpose.SPIRIT)
    drawn = below(stream, rules.spirit_count)
    table.spirit = game.result.spirit = rules.spirits[drawn]
    table.spirit_hp = rules.spirit_hp = rules.spirit_hps[drawn]
    stream.state = derive(key, Purpose.CHARACTERS)
    _deal_characters(game, stream)
    stream.state = derive(key, Purpose.POSITIONS)
    _seat_players(game, stream, key)
    _build_pile(game)
    seed_secrets(game.secrets, key)
    if rules.character == CHARACTER_IS_CHOSEN:
        _choose_characters(game)
    _bring_cards(game)
    for seat in range(rules.players):
        table.hp[seat] = table.max_hp[seat] = full_hp(game, seat)
    tell(game, Event.DEALT, NOBODY, 0, 0)
    fire(game, Hook.SET_UP, NOBODY)
    return 1
