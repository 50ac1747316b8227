"""Cells that leave unsaid whom they speak of, where two players could be meant and the game would differ."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from sim.cards.clause import ME, TARGET, Clause, Term, term
from sim.cards.meaning import complete, measured_of, usual_whose
from sim.cards.refusals import ClauseError
from sim.cards.rows import Row, rows_of
from sim.cards.vocabulary import CardType, Operation, Quantity, Target, When

_ALL = Term(Target.ALL)


class Doubt(NamedTuple):
    row: int
    field: str  # of Clause
    other: tuple[Clause, ...]  # the card's complete rows, under the reading that is not played


def doubts(card_type: CardType, typed: tuple[Clause, ...]) -> Iterator[Doubt]:
    """`typed` are the rows before they are completed."""
    played = complete(card_type, typed)
    for row, clause in zip(rows_of(card_type, played), typed, strict=True):
        for field, cell in (*_other_watcher(row, clause), *_other_measures(row, clause)):
            changed = (*typed[: row.index], replace(clause, **{field: cell}), *typed[row.index + 1 :])
            with suppress(ClauseError):
                if (other := complete(card_type, changed)) != played:
                    yield Doubt(row.index, field, other)


def _other_watcher(row: Row, typed: Clause) -> Iterator[tuple[str, Any]]:
    if row.is_head and row.watched and not typed.when.arg(1) and row.type is not CardType.RULE:
        yield "when", term(row.moment, row.clause.when.arg(0), _ALL if row.watched == ME else ME)
    if row.type is CardType.EFFECT and row.is_shield and not typed.target and not row.is_sited:
        yield "target", _ALL


def _other_measures(row: Row, typed: Clause) -> Iterator[tuple[str, Any]]:
    if not (row.aims and row.has_me) or _is_me(row) or row.clause.target == Term(Target.SPIRIT):
        return
    whose = TARGET if usual_whose(row) == ME else ME
    is_rolled = any(above.clause.uses(Quantity.DIE) for above in row.rows[: row.index])
    die = whose if row.may_hit_several and not is_rolled else None
    tests = tuple(measured_of(row, test, whose, die) for test in typed.conditions)
    if tests != row.clause.conditions:
        yield "conditions", tests
    if typed.value and (value := measured_of(row, typed.value, whose, die)) != row.clause.value:
        yield "value", value


def _is_me(row: Row) -> bool:
    """Whether its target is the very player that `moi` stands for."""
    target = row.clause.target
    if row.stands and row.clause.operation is Operation.CANCEL and not row.is_personal:
        return row.type is not CardType.CHARACTER and (row.is_shield or row.moment is When.ALWAYS)
    if target == TARGET:
        return next((above.is_for_me for above in row.above if above.names_players), False)
    doer = Target.SOURCE if row.moment in (When.INFLICTS, When.MISSES) else Target.SUBJECT
    is_watched = row.moment.is_event and row.moment is not When.DEATH and target == Term(doer)
    watches_me = row.watched in (None, ME) or not (row.is_personal or row.type is CardType.CHARACTER)
    return row.is_for_me or (is_watched and watches_me)
