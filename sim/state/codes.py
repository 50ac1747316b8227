"""The numbers by which the records name phases, decisions, endings and events."""

from enum import IntEnum
from typing import Self

import numpy as np

from sim.cards.vocabulary import Blow
from sim.limits import (
    BOARD,
    KINDS,
    MAX_CARDS,
    MAX_EFFECTS,
    MAX_HOUSE_RULES,
    MAX_IN_PLAY,
    MAX_TERMS,
    MAX_WORK,
    SEATS,
)
from sim.problems import Message
from sim.spans import Spans

NOBODY = -1  # no seat, no card, no clause
NOWHERE = -1
FOREVER = 0x7FFF
NO_SEAT = 1 << SEATS  # in a mask of targets: the Esprit, or nobody in particular
THINGS = max(Blow) + 1  # the Actions, then the Blows


class Phase(IntEnum):
    """What the game does next, once no clause is waiting."""

    START = 0
    COMMIT = 1
    FURY = 2
    NEXT_CARD = 3
    ACT = 4
    FOLLOW_UP = 5
    PUT_AWAY = 6
    DEATHS = 7
    HAND_LIMIT = 8
    MOVES = 9
    END = 10
    LATE_DEATHS = 11
    PASS_COIN = 12
    OVER = 13


class Decision(IntEnum):
    """What a player is asked, and what the options then are."""

    PLAY = 0  # an Action
    MOVE = 1  # a Lieu; their own, to stay
    STEP = 2  # a Lieu other than their own
    SHOOT = 3  # a seat
    ROULETTE = 4  # a seat
    HEAL = 5  # a seat
    CHOOSE = 6  # a seat, for a `choisi` clause
    DISCARD = 7  # an Action
    RECOVER = 8  # an Action
    DODGE = 9  # 0 for no, 1 for yes
    BURN = 10  # an index in Table.burnable
    CHARACTER = 11  # an index in Seat.characters, during the deal
    # The rest come only from a card, whose row is Table.cause.
    OPTION = 12  # 0 to decline, or n for the row n - 1 below that one
    PLACE = 13  # a Lieu
    KIND = 14  # an Action, to name or to play at once
    NUMBER = 15  # from 0
    PICK = 16  # an index in Table.burnable: an Effet or an Anathème


class Outcome(IntEnum):
    ESCAPE = 0
    LAST_SURVIVOR = 1
    WIPE = 2
    TIMEOUT = 3
    CARD_WIN = 4


class Cut(IntEnum):
    """The limits that cut a game short. Stored by number."""

    WORK = 0
    IN_PLAY = 1

    def reached_by(self, card: str) -> Message:
        if self is Cut.WORK:
            return Message(
                "“{card}” sets off a chain that does not end within {most} steps in one turn",
                card=card,
                most=MAX_WORK,
            )
        return Message("“{card}” leaves more than {most} rules in play at once", card=card, most=MAX_IN_PLAY)


class EffectIs(IntEnum):
    """Where one copy of an Effet is."""

    IN_PILE = 0  # or in a Slot
    ON_TABLE = 1
    DISCARDED = 2


class Holder(Spans):
    """What markers and cards can lie on."""

    EFFECT = MAX_EFFECTS  # + copy
    SEAT = SEATS  # a player, and their Personnage
    PLACE = BOARD
    SPIRIT = 1
    RULE = MAX_HOUSE_RULES
    ACTION = KINDS


class Item(Spans):
    """One number for any card that can change zones."""

    ACTION = KINDS
    EFFECT = MAX_CARDS  # + copy; in an Event, + card
    ANATHEMA = 1  # + symbol


class Pending(IntEnum):
    """An event that waits, as a Task, for the clauses that may alter it. See sim/engine/pending.py."""

    NONE = 0
    PLAY = 1
    AIM = 2
    DODGE = 3
    BLOW = 4
    EXORCISM = 5
    LOSS = 6
    HEALING = 7
    DEATH = 8
    JUDGEMENT = 9
    WAVE = 10
    DRAW = 11
    EFFECT = 12
    MOVE = 13
    ESCAPE = 14


class Stage(IntEnum):
    """The steps in playing a row. Each row lists those that it needs: see sim/engine/stages.py."""

    END = 0
    PICK = 1
    TEST = 2
    OFFER = 3
    AIM = 4
    AIM_EACH = 5
    WARN = 6
    STRIKE = 7
    FIRST_TARGET = 8
    FILTER = 9
    OPERATE = 10
    INSTALL = 11
    NAME = 12


class Code(IntEnum):
    """The instructions that an expression is flattened into. See sim/formulas/evaluate.py."""

    COPY = 0
    QUANTITY = 1
    OPERATOR = 2
    TARGET = 3
    WHERE = 4
    ZONE = 5
    FIRST_PLAYER = 6
    NEXT_PLAYER = 7
    BEST = 8


class Register(IntEnum):
    """Where instructions find their arguments. The commonest players are named as in Target."""

    ZERO = 0
    ME = 1
    TARGET = 2
    IT = 3
    FREE = 4  # and all those after it
    SCORES = FREE + 3 * MAX_TERMS  # for each `plus`, `moins` or `ceux` of a cell, one for each seat


class Hook(Spans):
    """What a clause in play waits for. The wider ones have an Action or a Blow added to them."""

    NONE = 1
    # Moments, named as in When.
    SET_UP = 1
    TURN_START = 1
    CARDS_SHOWN = 1
    MOVES_START = 1
    TURN_END = 1
    ANY_TIME = 1
    DODGES = 1
    MISSES = 1
    DEATH = 1
    RIVAL_DEATH = 1
    SPIRIT_DEATH = 1
    TURNS_EFFECT = 1
    ENTERS = 1
    STAYS = 1
    TAKES_PRIME = 1
    REVEAL = 1
    BURNT = 1
    FURY = 1
    BLESSING = 1
    HORDE = 1
    PLAYS = THINGS
    RESOLVES = THINGS
    SUFFERS = THINGS
    INFLICTS = THINGS
    DRAWS = THINGS
    DISCARDS = THINGS
    # The same before the event, for clauses that may alter it.
    EARLY_DODGES = 1
    EARLY_MISSES = 1
    EARLY_DEATH = 1
    EARLY_TURNS_EFFECT = 1
    EARLY_ENTERS = 1
    EARLY_LEAVES = 1
    EARLY_ESCAPES = 1
    EARLY_PLAYS = THINGS
    EARLY_AIMED_AT = THINGS
    EARLY_SUFFERS = THINGS
    EARLY_INFLICTS = THINGS
    EARLY_DRAWS = THINGS
    # Standing rules.
    FORBID = 1
    REQUIRE = 1
    HEAL = 1
    DRAW = 1
    STEPS = 1
    MAX_HP = 1
    MAX_HAND = 1
    DISTANCE = 1
    PIN = 1
    NO_ESCAPE = 1
    NO_HEALING = 1
    NO_DRAWING = 1
    NO_THEFT = 1
    NO_POWER = 1
    NO_EFFECTS = 1
    DIAGONALS = 1
    FREE_ESCAPE = 1
    WINS_TIES = 1
    MOBILE = 1
    MUST_MOVE = 1
    FACE_UP = 1
    COIN_BACKWARDS = 1
    LINES_BACKWARDS = 1
    CANCEL_CARD = THINGS
    CANCEL_BLOW = THINGS
    DAMAGE = THINGS
    RANGE = THINGS
    VELOCITY = THINGS
    UNTARGETABLE = THINGS
    COUNT_AS = THINGS


HOOKS = Hook.size()
# By hook: the list of clauses that it shares with the rest of its span, and what was added to it.
LIST_OF = np.array([number for number, hook in enumerate(Hook) for _ in range(hook.span)], np.int8)
THING_OF = np.array([thing for hook in Hook for thing in range(hook.span)], np.int8)


class Event(IntEnum):
    """What the core tells an observer: a seat, and up to two numbers, by which a member is declared.

    A star marks one that only `Game.witnesses` see.
    """

    fields: list[str]
    secret: str

    def __new__(cls, fields: str) -> Self:
        member = int.__new__(cls, len(cls.__members__))
        member._value_, member.fields = int(member), fields.replace("*", "").split()
        member.secret = next((name[:-1] for name in fields.split() if name.endswith("*")), "")
        return member

    DEALT = ""
    TURN = ""
    COMMITTED = ""
    FURY = ""
    RESOLVES = "action"
    NO_EFFECT = ""
    AIMS = "target"
    DODGES = "from_hand"
    HP = "change"
    POINTS = "change"
    DRAWS = "action*"
    DISCARDS = "action"
    RECOVERS = "action"
    STEALS = "target action*"
    SWAPS = "target thing"
    TURNS_UP = "action"
    MOVES = "origin place"
    EFFECT = "card"
    BURNS = "card from_pile"
    EXPIRES = "card"
    FIRES = "clause targets"
    APPLIES = "clause"
    PLACE_DRAWN = "place card"
    ANATHEMA = "symbol ruled_out"
    FOUND = "place"
    SPIRIT_HP = "change"
    SPIRIT_DIES = ""
    PRIME = ""
    PRIME_DROPS = "place"
    DIES = "killer"
    RESHUFFLE = ""
    CUT = "card limit"
    OVER = "outcome"
    ROLLS = "die"
    DECLINES = "clause"
    ALTERS = "clause pending"  # the seat is whom the Pending event is about, if the clause alters one
    MARKS = "count change"
    TRANSFERS = "item* route"  # an Item; the Zone and holder that it leaves, then those that it reaches
    SHOWS = "action"
    LOOKS = "target"
    COMMITS = "action"  # face up
    SPENDS = "action"  # in place of the Action played
    HANDS_COIN = ""
    SPIRIT_MOVES = "place"
    COPIES = "card"
    CHOOSES = "decision answer"  # a Lieu, a kind of Action or a number
