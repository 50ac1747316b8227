"""A whole game: the public table, each seat's private part, and the secrets that no seat sees."""

import numpy as np

from sim import limits
from sim.cards.vocabulary import KINDS
from sim.chance import Stream
from sim.jit.records import Array, Record, field
from sim.limits import SEATS
from sim.state.table import Table


class Player(Record):
    """How one bot plays. Addresses are resolved in each process and never stored."""

    choose: int = field(np.int64)  # address of the bot: (Table, Seat) -> option
    never: int = field(np.int64)  # mask of the Actions that it may not play
    params: Array = field(np.float64, limits.BOT_PARAMETERS)
    workspace: int = field(np.int64)  # address of whatever the bot set aside for itself


class Seat(Record):
    """What one player alone knows. Their bot is handed this and the Table, and nothing else."""

    seat: int = field(np.int64)
    decision: int = field(np.int64)
    options: int = field(np.int64)  # a mask; 0 when the options are range(option_count)
    option_count: int = field(np.int64)
    committed: int = field(np.int64)
    stream: Stream = field(Stream)
    hand: Array = field(np.int16, KINDS)
    memory: Array = field(np.float32, limits.BOT_MEMORY)
    player: Player = field(Player)


class Secrets(Record):
    """The piles have no order until a card is drawn: the streams stand for it."""

    pile: Array = field(np.int16, KINDS)
    effect_order: int = field(np.int64)
    pile_stream: Stream = field(Stream)
    effect_stream: Stream = field(Stream)
    hunt_stream: Stream = field(Stream)
    place_stream: Stream = field(Stream)
    dice_stream: Stream = field(Stream)


class Result(Record):
    """How one game went. A turn of 0 and a seat of -1 mean that it never happened."""

    decisions: int = field(np.int32)
    outcome: int = field(np.int8)
    winner: int = field(np.int8)
    turns: int = field(np.int16)
    spirit: int = field(np.int16)
    found_on: int = field(np.int16)
    killed_on: int = field(np.int16)
    first_death_on: int = field(np.int16)
    anathemas: int = field(np.int8)
    leader: int = field(np.int8)  # alone ahead on points when the Esprit fell to half its PV
    final_blow: int = field(np.int8)
    first_holder: int = field(np.int8)
    last_holder: int = field(np.int8)
    prime_changes: int = field(np.int16)
    cut: bool = field(np.bool_)  # clauses that trigger each other were stopped
    start_stations: int = field(np.int16)  # seats that began on a Gare
    start: Array = field(np.int8, SEATS)
    start_place: Array = field(np.int16, SEATS)
    character: Array = field(np.int16, SEATS)
    played: Array = field(np.int32, KINDS)
    useful: Array = field(np.int32, KINDS)  # played and did its job: see docs/method.md
    unplayed: Array = field(np.int32, KINDS)  # still in a hand when its player died or the game ended
    seen: Array = field(np.int64, limits.MAX_CARDS // 64)  # one bit per card: it came into play
    fired: Array = field(np.int64, limits.MAX_CARDS // 64)  # and one of its clauses applied
    bot: Array = field(np.int8, SEATS)  # last, because it is filled in before the set-up clears the rest


class Fault(Record):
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
    fault: Fault = field(Fault)
    secrets: Secrets = field(Secrets)
    result: Result = field(Result)
    seats: Array = field(Seat, SEATS)
    shuffled: Array = field(np.int16, max(limits.MAX_PLACES, limits.MAX_CHARACTERS))  # scratch, for the deal
    table: Table = field(Table)
