"""Turns the clause columns of one row into a settled Clause."""

from collections.abc import Callable
from typing import TypeVar

from experiments.decks.reading.sheets import Log
from experiments.decks.reading.tables import Row
from experiments.decks.spelling import cells, words
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column
from sim.cards import meaning
from sim.cards.model import Clause, Condition
from sim.cards.vocabulary import CardType, Duration, Period, Stat, Target, Thing, When
from sim.problems import Message, at

T = TypeVar("T")

_COLUMN_OF_FIELD = {
    "when": Column.WHEN,
    "conditions": Column.IF,
    "target": Column.TARGET,
    "thing": Column.WHAT,
    "value": Column.VALUE,
    "duration": Column.DURATION,
    "limit": Column.LIMIT,
}


def read_cell(row: Row, column: Column, parse: Callable[[str], T], default: T, log: Log) -> T:
    """What a cell says; `default` if it is empty, or wrong, which is logged."""
    if text := row.cells.get(column):
        with log.catching(row.place(column)):
            return parse(text)
    return default


def refusal(row: Row, error: meaning.ClauseError) -> Message:
    return at(row.place(_COLUMN_OF_FIELD.get(error.field)), error.message)


def read_clause(row: Row, card_type: CardType, log: Log) -> Clause | None:
    """None if the row is at fault; every wrong cell is logged."""
    errors = len(log.errors)
    when, when_thing = read_cell(row, Column.WHEN, _when, (When.NOW, Thing.NOTHING), log)
    conditions: tuple[Condition, ...] = read_cell(row, Column.IF, cells.conditions, (), log)
    target, target_thing = read_cell(row, Column.TARGET, _target, (Target.ME, Thing.NOTHING), log)
    operation = read_cell(row, Column.OPERATION, words.OPERATIONS.parse, None, log)
    if Column.OPERATION not in row.cells:
        choices = [words.OPERATIONS.spell(known) for known in words.OPERATIONS.spellings]
        log.error(
            at(row.place(Column.OPERATION), Message("a clause needs one of: {choices}.", choices=choices))
        )
    stat, thing = Stat.NOTHING, Thing.NOTHING
    if operation is not None and row.cells.get(Column.WHAT) != "":
        with log.catching(row.place(Column.WHAT)):
            stat, thing = cells.what(row.cells.get(Column.WHAT, ""), operation)
    value = read_cell(row, Column.VALUE, cells.number, None, log)
    duration, turns = read_cell(row, Column.DURATION, cells.duration, (Duration.INSTANT, 0), log)
    limit, period = read_cell(row, Column.LIMIT, cells.limit, (0, Period.UNLIMITED), log)
    refused = any(row.cells.get(column) == "" for column in CLAUSE_COLUMNS)
    if operation is None or refused or len(log.errors) > errors:
        return None
    clause = Clause(
        operation,
        when,
        when_thing,
        conditions,
        target,
        target_thing,
        stat,
        thing,
        value,
        duration,
        turns,
        limit,
        period,
    )
    try:
        return meaning.settle(card_type, clause)
    except meaning.ClauseError as error:
        log.error(refusal(row, error))
        return None


def _when(text: str) -> tuple[When, Thing]:
    return cells.call(text, words.WHENS, meaning.WHEN_THINGS)


def _target(text: str) -> tuple[Target, Thing]:
    return cells.call(text, words.TARGETS, meaning.TARGET_THINGS)
