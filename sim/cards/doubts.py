"""Cells that leave unsaid whom they speak of, where two players could be meant and the game would differ."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from sim.cards.ability import Do
from sim.cards.clause import ME, TARGET, Clause, Term, term
from sim.cards.meaning import complete, measured_of, usual_whose
from sim.cards.refusals import ClauseError
from sim.cards.tree import tree_of
from sim.cards.vocabulary import CardType, Operation, Quantity, Target, When

_ALL = Term(Target.ALL)


class Doubt(NamedTuple):
    row: int
    field: str  # of Clause
    other: tuple[Clause, ...]  # the card's complete rows, under the reading that is not played


def doubts(card_type: CardType, typed: tuple[Clause, ...]) -> Iterator[Doubt]:
    """`typed` are the rows before they are completed."""
    played = complete(card_type, typed)
    for row, clause in zip(tree_of(card_type, played).rows, typed, strict=True):
        for field, cell in (*_other_watcher(row, clause), *_other_measures(row, clause)):
            changed = (*typed[: row.index], replace(clause, **{field: cell}), *typed[row.index + 1 :])
            with suppress(ClauseError):
                if (other := complete(card_type, changed)) != played:
                    yield Doubt(row.index, field, other)


def _other_watcher(row: Do, typed: Clause) -> Iterator[tuple[str, Any]]:
    if (
        row.is_head
        and row.ability.watched
        and not typed.when.arg(1)
        and row.ability.type is not CardType.RULE
    ):
        yield (
            "when",
            term(row.ability.moment, row.clause.when.arg(0), _ALL if row.ability.watched == ME else ME),
        )
    if (
        row.ability.type is CardType.EFFECT
        and row.ability.is_shield
        and not typed.target
        and not row.ability.is_sited
    ):
        yield "target", _ALL


def _other_measures(row: Do, typed: Clause) -> Iterator[tuple[str, Any]]:
    if not (row.aims and row.ability.has_me) or _is_me(row) or row.clause.target == Term(Target.SPIRIT):
        return
    whose = TARGET if usual_whose(row) == ME else ME
    is_rolled = any(above.clause.uses(Quantity.DIE) for above in row.ability.card[: row.index])
    die = whose if row.may_hit_several and not is_rolled else None
    tests = tuple(measured_of(row, test, whose, die) for test in typed.conditions)
    if tests != row.clause.conditions:
        yield "conditions", tests
    if typed.value and (value := measured_of(row, typed.value, whose, die)) != row.clause.value:
        yield "value", value


def _is_me(row: Do) -> bool:
    """Whether its target is the very player that `moi` stands for."""
    target = row.clause.target
    if row.stands and row.clause.operation is Operation.CANCEL and not row.ability.is_personal:
        return row.ability.type is not CardType.CHARACTER and (
            row.ability.is_shield or row.ability.moment is When.ALWAYS
        )
    if target == TARGET:
        return row.naming_row is not None and row.naming_row.is_for_me
    doer = Target.SOURCE if row.ability.moment in (When.INFLICTS, When.MISSES) else Target.SUBJECT
    is_watched = row.ability.moment.is_event and row.ability.moment is not When.DEATH and target == Term(doer)
    watches_me = row.ability.watched in (None, ME) or not (
        row.ability.is_personal or row.ability.type is CardType.CHARACTER
    )
    return row.is_for_me or (is_watched and watches_me)
