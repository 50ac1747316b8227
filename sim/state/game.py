"""A whole game: the public table, each seat's private part, and the secrets that no seat sees."""

import numpy as np

from sim import limits
from sim.chance import Stream
from sim.jit.memory import record_reader
from sim.jit.records import Array, Record, field
from sim.limits import KINDS, SEATS
from sim.state.table import Table


class Player(Record):
    """How one bot plays. Addresses are resolved in each process and never stored."""

    choose: int = field(np.int64)  # address of the bot: (Table, Seat) -> option
    never: int = field(np.int64)  # mask of the Actions that it may not play
    mistakes: float = field(np.float64)  # share of decisions that it should take at random
    allies: int = field(np.int64)  # mask of the other seats of its pact, in this game
    unsworn: int = field(np.int64)  # in a pact, `choose` keeps the pact and this is the bot itself
    reputations: int = field(np.int64)  # address of how well each Personnage is thought to do, or 0
    picks_character: bool = field(np.bool_)  # if not, it keeps the first of the two that it draws
    passes: bool = field(np.bool_)  # it plays no card: only in a game that a bot imagines
    params: Array = field(np.float64, limits.BOT_PARAMETERS)
    workspace: int = field(np.int64)  # address of whatever the bot set aside for itself
    training: int = field(np.int64)  # for a bot that has learnt several times over, which one plays this game


class Seat(Record):
    """What one player alone knows. Their bot is handed this and the Table, and nothing else."""

    seat: int = field(np.int64)
    decision: int = field(np.int64)
    options: int = field(np.int64)  # a mask; 0 when the options are range(option_count)
    option_count: int = field(np.int64)
    committed: int = field(np.int64)
    characters: Array = field(np.int16, 2)  # those drawn, at a CHARACTER decision
    stream: Stream = field(Stream)
    hand: Array = field(np.int16, KINDS)
    memory: Array = field(np.float32, limits.BOT_MEMORY)
    notes: Array = field(np.int64, limits.BOT_NOTES)  # for a built-in bot, as `memory` is for a plug-in
    player: Player = field(Player)
    # Only with Rules.has_secrets: the cards that it alone knows to be in each hand, and each Slot's Item or
    # -1.
    known: Array = field(np.int8, SEATS, KINDS)
    seen: Array = field(np.int16, limits.MAX_SLOTS)


class Secrets(Record):
    """The piles have no order until a card is drawn: the streams stand for it."""

    pile: Array = field(np.int16, KINDS)
    effect_order: int = field(np.int64)
    pile_stream: Stream = field(Stream)
    effect_stream: Stream = field(Stream)
    hunt_stream: Stream = field(Stream)
    place_stream: Stream = field(Stream)
    dice_stream: Stream = field(Stream)
    slotted: Array = field(np.int16, limits.MAX_SLOTS)  # the Item in each Slot


class GameResult(Record):
    """How one game went. A turn of 0 and a seat of -1 mean that it never happened."""

    decisions: int = field(np.int32)
    outcome: int = field(np.int8)
    winner: int = field(np.int8)
    turns: int = field(np.int16)
    spirit: int = field(np.int16)
    found_on: int = field(np.int16)
    killed_on: int = field(np.int16)
    first_death_on: int = field(np.int16)
    first_victims: int = field(np.int16)  # the seats that died then, at the same instant
    anathemas: int = field(np.int8)
    leader: int = field(np.int8)  # alone ahead on points when the Esprit fell to half its PV
    final_blow: int = field(np.int8)
    first_holder: int = field(np.int8)
    last_holder: int = field(np.int8)
    prime_changes: int = field(np.int16)
    cut: bool = field(np.bool_)  # it reached a limit, and went on without some rows
    cut_at: int = field(np.int8)  # the first such limit, as a Cut
    cut_by: int = field(np.int16)  # and the card that reached it
    hands: int = field(np.int16)  # living players' turns, in a game whose choices are counted
    real_choices: int = field(np.int16)
    lived: int = field(np.int16)  # the same, in a game whose win chances are followed. The next four need it
    hopeless: int = field(np.int16)
    lead_changes: int = field(np.int16)
    decided_on: int = field(np.int16)  # the turn after which the last favourite became so
    comeback: bool = field(np.bool_)
    start_stations: int = field(np.int16)  # seats that began on a Gare
    start: Array = field(np.int8, SEATS)
    start_place: Array = field(np.int16, SEATS)
    character: Array = field(np.int16, SEATS)
    declined: Array = field(np.int16, SEATS)  # under `rules.character=chosen`, the Personnage turned down
    played: Array = field(np.int32, KINDS)
    useful: Array = field(np.int32, KINDS)  # played and did its job: see docs/method.md
    unplayed: Array = field(np.int32, KINDS)  # still in a hand when its player died or the game ended
    seen: Array = field(np.int64, limits.MAX_CARDS // 64)  # one bit per card: it came into play
    fired: Array = field(np.int64, limits.MAX_CARDS // 64)  # and one of its clauses applied
    bot: Array = field(np.int8, SEATS)  # from here on, filled in before the set-up clears the rest
    pact: int = field(np.int16)  # seats


class IllegalAnswer(Record):
    """The first illegal answer that a bot gave."""

    happened: bool = field(np.bool_)
    seat: int = field(np.int64)
    turn: int = field(np.int64)
    decision: int = field(np.int64)
    options: int = field(np.int64)
    option_count: int = field(np.int64)
    answer: int = field(np.int64)


class Game(Record):
    observer: int = field(np.int64)  # address of a function told every Event, or 0
    observed: int = field(np.int64)  # address of whatever it keeps its notes in
    witnesses: int = field(np.int64)  # the seats that see the secret of the Event being told
    counts_choices: bool = field(np.bool_)
    illegal: IllegalAnswer = field(IllegalAnswer)
    secrets: Secrets = field(Secrets)
    result: GameResult = field(GameResult)
    seats: Array = field(Seat, SEATS)
    shuffled: Array = field(np.int16, max(limits.MAX_PLACES, limits.MAX_CHARACTERS))  # scratch, for the deal
    table: Table = field(Table)


game_at = record_reader(Game)
