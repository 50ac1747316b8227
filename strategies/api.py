"""All that a bot may use. docs/plug-ins.md describes it.

A bot is a function `(table, me) -> option`, called for each decision of its seat.
"""

from sim.cards.vocabulary import Action, Operation, Target, When
from sim.compile.deck import card_name
from sim.jit.bits import count, has, members
from sim.state.codes import NOBODY, NOWHERE, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.gist.records import Fury, fury_kind
from strategies.parameters import Parameter
from strategies.tactics.card_view import (
    burn_worth,
    card_of_row,
    choice_worth,
    is_named,
    row_does,
    row_target,
    row_trigger,
    row_value,
    row_when,
    rows_of,
)
from strategies.tactics.choices import can, chance, options, random_below, random_option
from strategies.tactics.habits import by_habit, walk
from strategies.tactics.situation import can_hit_spirit, hunting_ground, places_of, rivals_in_range, steps_to

__all__ = [
    "NOBODY",
    "NOWHERE",
    "Action",
    "Decision",
    "Fury",
    "Operation",
    "Parameter",
    "Seat",
    "Table",
    "Target",
    "When",
    "burn_worth",
    "by_habit",
    "can",
    "can_hit_spirit",
    "card_name",
    "card_of_row",
    "chance",
    "choice_worth",
    "count",
    "fury_kind",
    "has",
    "hunting_ground",
    "is_named",
    "members",
    "options",
    "places_of",
    "random_below",
    "random_option",
    "rivals_in_range",
    "row_does",
    "row_target",
    "row_trigger",
    "row_value",
    "row_when",
    "rows_of",
    "steps_to",
    "walk",
]
