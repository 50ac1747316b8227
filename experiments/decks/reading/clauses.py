"""Turns the clause columns of one row into a Clause, as it is typed. Its card completes it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import Log
from experiments.decks.spelling import cells, words
from experiments.decks.spelling.hints import hint_for
from experiments.decks.spelling.terms import Reader
from experiments.decks.spelling.words import CLAUSE_COLUMNS, COLUMN_OF_FIELD, Column, meanings_of, spell
from sim.cards.clause import Clause, is_loss, number, term
from sim.cards.refusals import ClauseError
from sim.cards.vocabulary import Holding, Operation, Operator, Sort, Target
from sim.problems import InputError, Message, at

T = TypeVar("T")


def read_cell(row: Row, column: Column, parse: Callable[[str], T], default: T, log: Log) -> T:
    """What a cell says; `default` if it is empty, or wrong, which is logged."""
    if text := row.cells.get(column):
        with log.catching(row.place(column)):
            try:
                return parse(text)
            except InputError as error:
                raise InputError(hint) if (hint := hint_for(column, text)) else error from None
    return default


def refusal(clause: Clause, row: Row, error: ClauseError) -> Message:
    problem, column = error.message, COLUMN_OF_FIELD.get(error.field)
    is_about_players = column in (Column.TARGET, Column.IF) and clause.uses(Target.TARGET)
    if is_about_players and clause.moment.is_event and not clause.link:
        problem = Message(
            "{problem} At an event, “source” is who causes it, and “subject” is who it happens to.",
            problem=problem,
        )
    return at(row.place(column), problem)


def read_clause(row: Row, reader: Reader, log: Log) -> Clause | None:
    """None if the row is at fault; every wrong cell is logged."""
    errors, given = len(log.errors), dict[str, Any]()

    def read(names: str, column: Column, parse: Callable[[str], Any]) -> None:
        if (found := read_cell(row, column, parse, None, log)) is not None:
            given.update(zip(names.split(), found if " " in names else [found], strict=True))

    read("link optional decider", Column.LINK, cells.link)
    read("when", Column.WHEN, reader.moment)
    read("conditions", Column.IF, reader.conditions)
    read("target", Column.TARGET, lambda text: reader.read(text, Sort.PLAYERS))
    sign = words.GAINS.find(row.cells.get(Column.OPERATION, ""))
    operation, what = _operation(row, sign, log)
    if operation is not None and what is not None:
        with log.catching(row.place(Column.WHAT)):
            given["what"], given["manner"] = reader.what(what, operation)
    read("value", Column.VALUE, lambda text: reader.read(text, Sort.NUMBER))
    read("origin", Column.FROM, lambda text: reader.read(text, Sort.ZONE))
    goes_to = operation and operation.goes_to
    read(
        "destination",
        Column.TO,
        lambda text: reader.read(text, goes_to or Sort.ZONE, Operation.COUNT_AS.accepted),
    )
    read("duration turns", Column.DURATION, cells.duration)
    read("limit period pooled", Column.LIMIT, cells.limit)
    if (
        operation is None
        or len(log.errors) > errors
        or any(row.cells.get(column) == "" for column in CLAUSE_COLUMNS)
    ):
        return None
    clause = Clause(operation, **given)
    if not sign or not operation.signed:
        return clause
    size = clause.value or number(1)
    return replace(clause, value=term(Operator.NEGATE, size) if sign < 0 and not is_loss(size) else size)


def _operation(row: Row, sign: int | None, log: Log) -> tuple[Operation | None, str | None]:
    """With the text of `quoi`, or None if that was refused.

    `perdre` and `gagner` say their operation there.
    """
    what = row.cells.get(Column.WHAT)
    if sign:
        meant = meanings_of(what or "")
        if Holding.POINTS in meant or Holding.HP in meant or not what:
            return Operation.POINTS if Holding.POINTS in meant else Operation.HP, ""
        return Operation.DRAW if sign > 0 else Operation.DISCARD, what
    if Column.OPERATION not in row.cells:
        problem = Message("a clause needs one of: {choices}.", choices=[*map(spell, Operation)])
        log.error(at(row.place(Column.OPERATION), problem))
    return read_cell(
        row, Column.OPERATION, words.OPERATIONS.parse, None, log
    ), None if what == "" else what or ""
