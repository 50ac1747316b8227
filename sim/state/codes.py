"""The numbers by which the records name phases, decisions, endings and events."""

from enum import IntEnum

NOBODY = -1  # no seat, no card, no clause
NOWHERE = -1
EVERYONE = 0xFF
FOREVER = 0x7FFF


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


class Outcome(IntEnum):
    ESCAPE = 0
    LAST_SURVIVOR = 1
    WIPE = 2
    TIMEOUT = 3


class Zone(IntEnum):
    """Where one copy of an Effet is."""

    PILE = 0
    TABLE = 1
    DISCARDS = 2


class Hook(IntEnum):
    """What a clause in play waits for. Those spaced apart have a Thing's number added to them."""

    NONE = 0
    SET_UP = 1
    TURN_START = 2
    TURN_END = 3
    REVEAL = 4
    DIES = 5
    RIVAL_DIES = 6
    FURY = 7
    BLESSING = 8
    HORDE = 9
    FORBID = 10
    HEAL = 11
    DRAW = 12
    STEPS = 13
    MAX_HP = 14
    MAX_HAND = 15
    PLAYS = 16
    SUFFERS = 24
    INFLICTS = 34
    CANCEL_CARD = 44
    CANCEL_BLOW = 52
    DAMAGE = 63
    RANGE = 71
    VELOCITY = 79
    PIN = 87


HOOKS = 88


class Event(IntEnum):
    """What the core tells an observer, with a seat and up to two numbers."""

    DEALT = 0
    TURN = 1
    COMMITTED = 2
    FURY = 3
    RESOLVES = 4  # Action
    NO_EFFECT = 5
    AIMS = 6  # target
    DODGES = 7  # 1 if from the hand
    HP = 8  # change
    POINTS = 9  # change
    DRAWS = 10  # Action
    DISCARDS = 11  # Action
    RECOVERS = 12  # Action
    STEALS = 13  # victim, Action
    SWAPS = 14  # other seat, Thing
    TURNS_UP = 15  # Action, in a Roulette
    MOVES = 16  # from, to
    EFFECT = 17  # card
    BURNS = 18  # card, 1 if from the pile
    EXPIRES = 19  # card
    FIRES = 20  # clause, targets
    APPLIES = 21  # clause
    PLACE_DRAWN = 22  # Lieu
    ANATHEMA = 23  # symbol, Lieux ruled out
    FOUND = 24  # Lieu
    SPIRIT_HP = 25  # change
    SPIRIT_DIES = 26
    PRIME = 27
    PRIME_DROPS = 28  # Lieu, or NOWHERE if lost
    DIES = 29  # killer
    RESHUFFLE = 30
    CUT = 31
    OVER = 32
