"""How a word of the card language is declared."""

from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple, Self

from sim.problems import Message


class Sort(Enum):
    """What an expression stands for. Compiled code holds each as one integer, and a set as a mask."""

    NUMBER = auto()
    TRUTH = auto()
    PLAYERS = auto()
    PLACES = auto()
    THINGS = auto()  # those that the word `accepts`
    ZONE = auto()
    MARKER = auto()
    AGO = auto()


class Default(Enum):
    """What stands for an argument that is left out."""

    REQUIRED = auto()
    NONE = auto()
    WHOSE = auto()  # the player whom the cell measures
    OTHER = auto()  # the player whom `moi` is dealing with
    ME = auto()
    ALL = auto()


class Param(NamedTuple):
    sort: Sort
    default: Default = Default.REQUIRED
    each: bool = False  # it is worked out for each player of the next argument


class Pick(IntEnum):
    """What is chosen or drawn once, and then stays the same for all the rows that fire together."""

    CHOSEN = 0
    SECOND = 1
    RANDOM_PLAYER = 2
    VICTIMS = 3
    CHOSEN_PLACE = 4
    RANDOM_PLACE = 5
    KIND = 6
    NUMBER = 7
    LAYER = 8  # whoever turned an Effet, noted when it first changes hands


WHOSE = Param(Sort.PLAYERS, Default.WHOSE)
HERE = Param(Sort.PLACES, Default.WHOSE)
AMONG = Param(Sort.PLAYERS, Default.ALL)
SOME_THINGS = Param(Sort.THINGS)
ANY_THINGS = Param(Sort.THINGS, Default.NONE)
AGO = Param(Sort.AGO, Default.NONE)


def word(spellings: str, help: Message | None = None, **traits: object) -> Any:
    """`spellings` is "french english synonym…". A word with no help is not offered to designers."""
    return {"spellings": spellings.split(), "help": help, **traits}


class Word(IntEnum):
    """Compiled code sees a word as its number. Files store it by name, so the numbers may change."""

    spellings: list[str]
    help: Message
    sort: Sort | None
    takes: tuple[Param, ...]
    accepts: tuple[Any, ...]  # words, or whole classes of them
    pick: Pick | None

    def __new__(cls, declared: dict[str, Any]) -> Self:
        member = int.__new__(cls, declared.get("number", max(cls.__members__.values(), default=-1) + 1))
        usual = {"sort": None, "takes": (), "accepts": (), "pick": None} | cls.usual_traits()
        vars(member).update(usual | declared, _value_=int(member))
        return member

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {}

    def __eq__(self, other: object) -> bool:
        """Words of two classes differ, whatever their numbers."""
        return self is other if isinstance(other, Word) else int(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__

    @property
    def accepted(self) -> list["Word"]:
        return [word for some in self.accepts for word in ([some] if isinstance(some, Word) else some)]
