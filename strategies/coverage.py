"""Finds, by playing, which rows of a deck ever act and which ever change anything."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

import numpy as np

from sim.jit.compiler import address_of, compiled
from sim.jit.memory import record_reader
from sim.jit.records import Array, Record, field
from sim.limits import MAX_CLAUSES
from sim.state.codes import NOBODY, Event, Hook
from sim.state.game import Game
from strategies.match import Match, Seated

_AT_A_TIME = 100  # games


class Seen(IntEnum):
    NOTHING = 0
    FIRED = 1
    CHANGED = 2


class _Notes(Record):
    rows: Array = field(np.int8, MAX_CLAUSES)  # a Seen


_notes_at = record_reader(_Notes)
_COUNTED = sum(1 << event for event in (Event.HP, Event.POINTS, Event.SPIRIT_HP))
_NO_CHANGE = sum(
    1 << event
    for event in (Event.NO_EFFECT, Event.AIMS, Event.ROLLS, Event.PLACE_DRAWN, Event.CHOOSES, Event.CUT)
)


@compiled
def _note(event: int, seat: int, first: int, second: int, game: Game) -> int:
    rows, row, seen = _notes_at(game.observed).rows, int(game.table.cause), int(Seen.CHANGED)
    if event == Event.APPLIES or event == Event.ALTERS:
        row = first
    elif event == Event.FIRES or event == Event.DECLINES:
        row, seen = first, int(Seen.FIRED)
    elif (
        _NO_CHANGE >> event & 1
        or (_COUNTED >> event & 1 and first == 0)
        or (event == Event.MARKS and second == 0)
        or (event == Event.MOVES and first == second)
    ):
        return 0
    if row != NOBODY:
        rows[row] = max(rows[row], seen)
    return 0


def unproven_rows(matches: Sequence[Match], rows: Iterable[int], games: int) -> dict[int, Seen]:
    """Of these rows, numbered through the deck, those that changed nothing in `games` games of each match.

    A standing rule may leave no event. It has changed something if a game goes otherwise without it.
    """
    notes, tables, left = _Notes(), [Seated(match) for match in matches], set(rows)
    for first in range(0, games, _AT_A_TIME):
        for seated in tables:
            if not left:
                return {}
            game, size = seated.batch.game, min(_AT_A_TIME, games - first)
            game.observer, game.observed = address_of(_note), notes.address
            played = _played(seated, first, size)
            game.observer = 0
            left = {row for row in left if notes.rows[row] != Seen.CHANGED}
            for row in sorted(left):
                clause = game.table.rules.clauses[row]
                if hook := clause.standing:
                    clause.standing = Hook.NONE
                    left -= {row} if _played(seated, first, size) != played else set()
                    clause.standing = hook
    return {row: Seen(notes.rows[row]) for row in sorted(left)}


def _played(seated: Seated, first: int, games: int) -> list[object]:
    seated.play(first, games)
    return list(seated.batch.results.data[:games][["outcome", "winner", "turns", "decisions"]].tolist())
