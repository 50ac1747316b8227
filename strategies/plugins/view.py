"""The fields that a plug-in may read. docs/plug-ins.md describes each; all others belong to the core."""

from sim.settings import READINGS
from sim.state.game import Seat
from sim.state.rules import Rules
from sim.state.table import Table

SEAT_FIELDS = ("seat", "decision", "hand", "memory", "characters")
TABLE_FIELDS = (
    *("turn", "coin", "alive", "hp", "points", "position", "hand_size", "played", "dodging"),
    *("stations", "candidates", "lair", "spirit_hp", "holder", "prime_place"),
    *("pile_size", "discards", "known", "attacks", "history", "laid_count", "burnable", "rules"),
    *("character", "places", "spirit", "laid", "cause"),
)
RULES_FIELDS = ("players", "player_hp", "spirit_hp", "max_turns", "hand_limit", "actions")
BY_ACTION = ("hand", "discards", "known", "actions")

PRIVATE_FIELDS = frozenset(name for record in (Seat, Table, Rules) for name in record.dtype.names or ()) - {
    "options",  # also the name of a function, which may be written api.options
    *SEAT_FIELDS,
    *TABLE_FIELDS,
    *RULES_FIELDS,
    *(reading.field for reading in READINGS),
}
