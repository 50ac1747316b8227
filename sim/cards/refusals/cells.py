"""Cells that do not go with their operation, or are too large."""

from sim.cards.ability import Do
from sim.cards.clause import constant, is_loss, listed
from sim.cards.refusals.error import refuse
from sim.cards.vocabulary import (
    Action,
    Blow,
    Leaf,
    Link,
    Operation,
    Piece,
    When,
    Zone,
)
from sim.limits import MAX_COMPARED, MAX_CONDITIONS, MAX_PICKS, MAX_VALUE
from sim.problems import Message

_KINDS = (Leaf.ACTION, Piece.ANY_ACTION, Piece.NAMED, *Action)


def check_cells(row: Do) -> None:
    """What can be told from a row as it is typed."""
    clause, operation = row.clause, row.clause.operation
    refuse(
        clause.link and not row.index,
        "link",
        Message("a card's first row has no row above it to be linked to."),
    )
    refuse(
        clause.link is Link.OR and clause.optional,
        "link",
        Message("put “may” on the first of the rows to choose between."),
    )
    refuse(
        len(clause.conditions) > MAX_CONDITIONS,
        "conditions",
        Message("a clause has at most {most} conditions.", most=MAX_CONDITIONS),
    )
    parts = [part for cell in clause.expressions for part in cell.walk()]
    numbers = [constant(part) or 0 for condition in clause.conditions for part in condition.walk()]
    refuse(
        max(map(abs, numbers), default=0) > MAX_COMPARED,
        "conditions",
        Message("a condition compares with at most {most}.", most=MAX_COMPARED),
    )
    refuse(
        len({part.word.pick for part in parts} - {None}) > MAX_PICKS,
        "target",
        Message("a row makes at most {most} choices.", most=MAX_PICKS),
    )
    missing = operation.needs_what and not clause.what and operation is not Operation.CANCEL
    refuse(missing, "what", Message("this is missing or does not fit the operation."))
    kinds = [thing.word in _KINDS for thing in listed(clause.what)]
    refuse(
        len(kinds) > 1 and not all(kinds),
        "what",
        Message("only Actions can be listed together: give each of these its own row."),
    )
    refuse(
        clause.origin and not operation.route,
        "origin",
        Message("this operation takes nothing here: leave the cell empty."),
    )
    refuse(
        clause.destination and not operation.goes_to and not _is_route_end(row),
        "destination",
        Message("this operation takes nothing here: leave the cell empty."),
    )
    _check_value(row)


def _is_route_end(row: Do) -> bool:
    route, destination = row.clause.operation.route, row.clause.destination
    return bool(route and destination and destination.word in (route[1], Zone.FRONT))


def _check_value(row: Do) -> None:
    clause, operation = row.clause, row.clause.operation
    value = constant(clause.value)
    numbers = [constant(part) or 0 for part in clause.value.walk()] if clause.value else []
    refuse(
        max(map(abs, numbers), default=0) > MAX_VALUE,
        "value",
        Message("a value lies between -{most} and {most}.", most=MAX_VALUE),
    )
    if operation.signed:
        refuse(not clause.value, "value", Message("this operation needs a number, such as -1 or 2."))
        return
    refuse(is_loss(clause.value), "value", Message("this operation takes a count, which cannot be negative."))
    saves = operation is Operation.CANCEL and (
        clause.thing is Blow.DEATH or (not clause.what and row.ability.moment is When.DEATH)
    )
    refuse(
        not operation.unit and not saves and clause.value and value != 1,
        "value",
        Message("this operation takes no number: leave the cell empty."),
    )
    refuse(saves and value == 0, "value", Message("a player who escapes death keeps at least 1 PV."))
