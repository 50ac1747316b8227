"""Every word of the card language, each declared once: its spellings, its help and what it takes.

Reading cells, checking, the workbook's help and the manual's tables follow from these declarations.
"""

from sim.cards.vocabulary.moments import When
from sim.cards.vocabulary.operations import Operation
from sim.cards.vocabulary.rows import CardType, Decider, Duration, Link, Period
from sim.cards.vocabulary.sets import Target, Where, Zone
from sim.cards.vocabulary.standing import Ban, Duty, Order, Permission, Stat
from sim.cards.vocabulary.things import (
    ACTION_NAMES,
    LOSABLE,
    Action,
    Blow,
    Happening,
    Holding,
    Manner,
    Piece,
    Whose,
)
from sim.cards.vocabulary.values import Leaf, Operator, Quantity
from sim.cards.vocabulary.word import Default, Param, Pick, Sort, Word

__all__ = [
    "ACTION_NAMES",
    "LOSABLE",
    "Action",
    "Ban",
    "Blow",
    "CardType",
    "Decider",
    "Default",
    "Duration",
    "Duty",
    "Happening",
    "Holding",
    "Leaf",
    "Link",
    "Manner",
    "Operation",
    "Operator",
    "Order",
    "Param",
    "Period",
    "Permission",
    "Pick",
    "Piece",
    "Quantity",
    "Sort",
    "Stat",
    "Target",
    "When",
    "Where",
    "Whose",
    "Word",
    "Zone",
]
