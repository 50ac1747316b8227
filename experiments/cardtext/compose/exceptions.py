"""Rows that take the place of the row above, for some players or in some case."""

from experiments.cardtext.compose.draft import Draft, Mark, Row
from experiments.cardtext.compose.terms import ALL, SPIRIT, denied, negated
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import Slots
from sim.cards.clause import ME, TARGET, Clause, Term, is_loss, mentions, term
from sim.cards.vocabulary import CardType, Link, Operation, Operator, Quantity, Target, Where

_AT_LAIR = term(Quantity.IS_ON, Where.LAIR, ME)


def is_merged(draft: Draft, row: Row, step: Slots, before: list[Term], after: list[Term]) -> bool:
    """Changes the rows above as this one asks. If True, it needs no other place."""
    if draft.rows and not row.has(Mark.RAW):
        _leave_out(draft, row, step)
        for other in draft.rows if before == [denied(_AT_LAIR)] else ():
            if other.clause.target == SPIRIT and not other.can_fail:
                other.change(conditions=(_AT_LAIR,))
    if draft.rows and draft.rows[-1].clause.operation is Operation.INFLICT and not row.has(Mark.RAW):
        is_its_damage = row.clause.operation is Operation.HP and row.clause.target != ME
        unless(not is_its_damage or row.has(Mark.EXTRA | Mark.IF_BEFORE))  # "tirez sur lui : il perd 2 PV"
    is_an_exorcism = draft.type is CardType.ACTION and "=un esprit" in draft.context.words  # as it is worded
    if is_an_exorcism and row.clause.target == SPIRIT and not row.can_fail:
        row.change(conditions=(_AT_LAIR,))
    if not step.get("instead") or "forgone" in step:
        return False
    tests = before + after
    if not draft.rows or not tests or (row.has(Mark.HEAD) and row.clause.when != draft.rows[-1].clause.when):
        unless("again" not in step and "usual" not in step)
        return False
    unless(len(tests) < 3)
    _replace(draft, row, term(Operator.AND, *tests) if tests[1:] else tests[0], "again" in step)
    return True


def _do_the_same(one: Clause, other: Clause) -> bool:
    return (one.operation, one.what) == (other.operation, other.what)


def _leave_out(draft: Draft, row: Row, step: Slots) -> None:
    """After "Chaque joueur pioche 1 carte", is "Vous en piochez 2" in all, or besides?"""
    old, new = draft.rows[-1].clause, row.clause
    is_alike = (
        _do_the_same(old, new) and is_loss(old.value) == is_loss(new.value) and not old.operation.stands
    )
    is_for_some = old.target == ALL and new.target not in (ALL, TARGET, None)
    is_in_doubt = is_alike and is_for_some and not row.has(Mark.EXTRA | Mark.HEAD)
    if is_in_doubt and (step.pop("instead", None) or draft.forks.one_of(True, False)):
        rest = term(Target.OTHERS, ME) if new.target == ME else term(Operator.EXCEPT, ALL, new.target)
        draft.rows[-1].change(target=rest)


def _replace(draft: Draft, row: Row, test: Term, is_again: bool) -> None:
    """For "A. Si C, B à la place": one row with two values, or two rows that exclude each other."""
    last, new, old = draft.rows[-1], row.clause, draft.rows[-1].clause
    if (
        _do_the_same(old, new)
        and (is_again or new.target in (old.target, TARGET))
        and new.value
        and old.value
    ):
        if (new.target != ME or old.target != ME) and old.target != SPIRIT:
            test = test.map(lambda part: TARGET if part == old.target else part)
        is_lost = is_loss(new.value) and is_loss(old.value)
        value = term(
            Operator.IF, test, *(negated(size) if is_lost else size for size in (new.value, old.value))
        )
        last.change(value=term(Operator.NEGATE, value) if is_lost else value)
        return
    unless(not (draft.moment.is_event and new.operation in (Operation.HP, Operation.REDIRECT)))
    unless(not last.can_fail and old.link in (Link.NONE, Link.THEN))
    unless(not row.has(Mark.HEAD) and not mentions(test, Target.TARGET))
    last.change(conditions=(denied(test),))
    row.change(link=Link.OTHERWISE, conditions=())
    draft.rows.append(row)
