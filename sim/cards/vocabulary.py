"""The words of a clause, as numbers. Their spellings belong to whoever reads a file."""

from enum import Enum, IntEnum


class CardType(Enum):
    ACTION = "action"
    EFFECT = "effect"
    CHARACTER = "character"
    PLACE = "place"
    SPIRIT = "spirit"
    RULE = "rule"


class Action(IntEnum):
    """The eight kinds of Action card."""

    EXORCISM = 0
    SHOT = 1
    ROULETTE = 2
    DODGE = 3
    BANDAGE = 4
    EXTRACTION = 5
    RITUAL = 6
    RESUPPLY = 7


KINDS = len(Action)

# As printed on the cards. In lower case, these are the ids in settings (`actions.tir`).
ACTION_NAMES = (
    "Exorcisme",
    "Tir",
    "Roulette",
    "Esquive",
    "Bandage",
    "Extraction",
    "Rituel",
    "Ravitaillement",
)


class Thing(IntEnum):
    """What a word applies to: the X of `subit(X)`, `plus(X)`, or the `quoi` column.

    The first eight are the Actions, under the same numbers.
    """

    NOTHING = -1
    EXORCISM = 0
    SHOT = 1
    ROULETTE = 2
    DODGE = 3
    BANDAGE = 4
    EXTRACTION = 5
    RITUAL = 6
    RESUPPLY = 7
    FURY = 8
    DAMAGE = 9
    DEATH = 10
    MOVE = 11
    ANY_ACTION = 12
    HORDE = 13
    ANATHEMA = 14
    HP = 15
    HAND = 16
    POINTS = 17
    PLACE = 18
    ME = 19
    RIVAL = 20
    ANYWHERE = 21


class When(IntEnum):
    """Column `quand`."""

    NOW = 0
    ALWAYS = 1
    SET_UP = 2
    TURN_START = 3
    TURN_END = 4
    PLAYS = 5
    SUFFERS = 6
    INFLICTS = 7
    DEATH = 8
    REVEAL = 9
    FURY = 10
    BLESSING = 11
    HORDE = 12


class Quantity(IntEnum):
    """Column `si`: what is measured. From PRIME on they are yes (1) or no (0)."""

    HP = 0
    HAND = 1
    POINTS = 2
    NEIGHBOURS = 3
    TURN = 4
    DIE = 5
    PRIME = 6
    REVEALED = 7
    ON_STATION = 8
    HOLDS = 9


class Comparison(IntEnum):
    """Column `si`. A `non` is folded in by taking the opposite comparison."""

    EQUAL = 0
    DIFFERENT = 1
    BELOW = 2
    AT_MOST = 3
    ABOVE = 4
    AT_LEAST = 5


class About(IntEnum):
    """Whom a condition measures."""

    DEFAULT = 0
    ME = 1
    TARGET = 2


class Target(IntEnum):
    """Column `cible`. Up to SAME_PLACE they are seen from `moi`."""

    ME = 0
    CHOSEN = 1
    OTHERS = 2
    NEIGHBOURS = 3
    SAME_PLACE = 4
    ALL = 5
    RANDOM_PLACE = 6
    VICTIMS = 7
    MOST = 8
    LEAST = 9
    SOURCE = 10
    SUBJECT = 11
    HOLDER = 12
    SPIRIT = 13


class Operation(IntEnum):
    """Column `opération`."""

    HP = 0
    POINTS = 1
    DRAW = 2
    DISCARD = 3
    STEAL = 4
    RECOVER = 5
    MOVE = 6
    SWAP = 7
    TRIGGER = 8
    MODIFY = 9
    FORBID = 10
    CANCEL = 11


class Stat(IntEnum):
    """What `modifier` changes. The first three belong to one Action."""

    NOTHING = -1
    DAMAGE = 0
    RANGE = 1
    VELOCITY = 2
    HEAL = 3
    DRAW = 4
    STEPS = 5
    MAX_HP = 6
    MAX_HAND = 7


class Duration(IntEnum):
    """Column `durée`."""

    INSTANT = 0
    TURNS = 1
    ROUND = 2
    UNTIL_BURNT = 3
    GAME = 4


class Period(IntEnum):
    """Column `limite`."""

    UNLIMITED = 0
    TURN = 1
    GAME = 2
