"""Joins a row to those above it: by `puis`, `alors`, `sinon` or `ou`."""

from collections.abc import Callable
from operator import eq, ge, gt, le, lt, ne
from typing import Any

from experiments.cardtext.compose.draft import TOO_NESTED, Draft, Mark, Row
from experiments.cardtext.compose.terms import SPIRIT, denied
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import WORDS, Slots
from sim.cards.clause import ME, constant, mentions
from sim.cards.vocabulary import Decider, Link, Operation, Operator, Piece, Quantity, Target, When, Word
from sim.limits import MAX_VALUE
from sim.problems import Message

_SIGNS: dict[Word, Callable[[Any, Any], bool]] = {
    Operator.EQUAL: eq,
    Operator.DIFFERENT: ne,
    Operator.BELOW: lt,
}
_SIGNS |= {Operator.AT_MOST: le, Operator.ABOVE: gt, Operator.AT_LEAST: ge}
_LINKS = {"if_so": Link.IF_SO, "otherwise": Link.OTHERWISE, "failing": Link.OTHERWISE, "or": Link.OR}


def offer(draft: Draft, row: Row, step: Slots, link: str | None) -> None:
    """Settles whether the row may be declined, and who decides that or chooses among its options."""
    scene, moment = draft.scene, row.clause.moment
    is_cost = "cost" in step and row.has(Mark.HEAD) and moment is not When.NOW
    may = bool(step.pop("may", None) or is_cost or moment is When.ANY_TIME)
    is_theirs = scene.subject and scene.subject.term not in (ME, SPIRIT) and scene.target is scene.subject
    is_theirs = is_theirs and not step.get("forced")
    row.marks |= Mark.THEIRS if is_theirs else Mark.NONE
    said = WORDS.get(step.pop("decider", ""))
    if link != "or":
        row.change(optional=may, decider=said or (_usual_decider(row) if may else Decider.UNSAID))
        return
    first = first_option(draft)
    unless(first.clause.operation is not Operation.REQUIRE or first.has(Mark.RAW))  # it is chosen later
    unless(not may or first.clause.optional)
    if not first.clause.decider and not first.has(Mark.RAW):
        unless(is_theirs or not first.has(Mark.THEIRS), Message("say who chooses, as in “À votre choix”."))
        first.change(decider=_usual_decider(first))
    is_shared = first.has(Mark.IF_BEFORE) and not first.has(Mark.RAW)
    row.change(conditions=(*(first.clause.conditions if is_shared else first.guards), *row.clause.conditions))


def _usual_decider(row: Row) -> Decider:
    return Decider.TARGET if row.has(Mark.THEIRS) else Decider.ME


def first_option(draft: Draft) -> Row:
    unless(draft.rows)
    has_options = any(row.clause.link is Link.OR for row in draft.ability)
    inside = Mark.TIGHT | Mark.ALONG if has_options else Mark.TIGHT
    found = (row for row in reversed(draft.ability) if not row.has(inside) and row.clause.link is not Link.OR)
    return next(found, draft.head)


def link_up(draft: Draft, row: Row, step: Slots, link: str | None) -> None:
    if row.has(Mark.HEAD) and draft.head.clause.link:  # an armed ability arms no other
        draft.head_at = max(n for n, other in enumerate(draft.rows) if not other.clause.link)
    if link in ("otherwise", "failing"):
        unless(link == "failing" or "void" not in draft.last, TOO_NESTED)
        _before_otherwise(draft, link)
    if link == "anyway":
        _ungate(draft)
    is_sequel = link == "then" and step.get("opens") and draft.moment is not When.ANY_TIME
    is_gated = draft.moment is When.NOW and draft.head.has(Mark.IF_BEFORE) and not row.has(Mark.RAW)
    if is_sequel and is_gated and draft.scene.source is None and draft.forks.one_of(False, True):
        _ungate(draft)  # "Si…, A. Puis B." may play B in any case
    if link in _LINKS or link in ("exact", "anyway") or is_sequel:
        row.change(link=_LINKS.get(link or "", Link.THEN))
    else:
        _link_by_sense(draft, row, step, link)


def _link_by_sense(draft: Draft, row: Row, step: Slots, link: str | None) -> None:
    source, last, opens = draft.scene.source, draft.rows[-1], step.get("opens")
    is_used, branch = draft.moment is When.ANY_TIME, _branch(draft)
    is_inside = not opens or link in ("along", "then") or "refers" in step or is_used
    is_inside |= branch is not None and source is not None and source >= branch
    if (
        branch is not None
        and draft.rows[branch].clause.optional
        and not row.has(Mark.IF_BEFORE)
        and not is_used
    ):
        # A sentence after an offer may hold only if that is taken, or in any case.
        is_inside |= row.clause.thing is Piece.THIS or draft.forks.one_of(True, False)
    is_after_offer = link == "then" and step.get("form") != "infinitive" and last.clause.optional
    is_a_case = row.has(Mark.IF_BEFORE) and step.get("pause") in ("stop", "slash", "comma", "")
    is_apart = source is None or (row.has(Mark.PICKED) and last.clause.operation is not Operation.NAME)
    if step.get("tight"):
        row.change(link=Link.IF_SO)
    elif is_a_case and (opens or link is None) and _as_other_case(draft, row):
        pass
    elif is_inside and not (is_after_offer and not is_used and not opens):
        _along(draft, row)
    elif draft.moment is When.NOW and is_apart and not row.has(Mark.HEAD) and not draft.head.clause.link:
        row.marks |= Mark.HEAD
    else:
        if draft.head.has(Mark.IF_AFTER) or (draft.moment is When.NOW and source is None):
            _ungate(draft)
        row.change(link=Link.THEN)


def _branch(draft: Draft) -> int | None:
    """The first of the last rows that are played only in some cases."""
    steps = (row for row in reversed(draft.ability) if row.clause.link in (Link.NONE, Link.THEN))
    row = next(steps, draft.head)
    is_cut = row.clause.optional or row.has(Mark.IF_BEFORE) or row is not draft.rows[-1]
    return draft.rows.index(row) if is_cut else None


def _as_other_case(draft: Draft, row: Row) -> bool:
    """In "Si A, …. Si B, …", the second case does not depend on the first."""
    first = next((other for other in reversed(draft.ability) if other.has(Mark.IF_BEFORE)), None)
    source = draft.scene.source
    if first is None:
        return False
    is_last = not any(other.can_fail for other in draft.rows[draft.rows.index(first) + 1 :])
    if is_last and not (first.guards or first.clause.optional or row.has(Mark.RAW)) and _exclude(first, row):
        row.change(link=Link.OTHERWISE)  # or the first case could bring about the second
        return True
    if source is not None and source >= draft.rows.index(first):
        return False
    if first.clause.link in (Link.IF_SO, Link.OTHERWISE) and first is not draft.head:
        unless(is_last, TOO_NESTED)
        row.change(link=Link.OTHERWISE)
    elif first is draft.head and draft.moment is When.NOW and not first.clause.link:
        row.marks |= Mark.HEAD
    else:
        if first is draft.head:
            _ungate(draft)
        row.change(link=Link.THEN)
    return True


def _exclude(first: Row, second: Row) -> bool:
    """Whether their conditions cannot both hold, and are about something that a row can change."""
    if len(first.clause.conditions) != 1 or len(second.clause.conditions) != 1:
        return False
    (one,), (other,) = first.clause.conditions, second.clause.conditions
    if mentions(one, Quantity.DIE, Quantity.CARD_IS, Target.TARGET):
        return False
    if not all(test.word in _SIGNS and constant(test[1]) is not None for test in (one, other)):
        return one == denied(other)
    both = (all(_SIGNS[test.word](n, constant(test[1])) for test in (one, other)) for n in range(MAX_VALUE))
    return one[0] == other[0] and not any(both)


def _along(draft: Draft, row: Row) -> None:
    last = draft.rows[-1]
    row.marks |= Mark.ALONG
    if last.clause.optional or last.clause.link is Link.OR or last.has(Mark.IF_BEFORE):
        row.change(link=Link.IF_SO)
    elif last.clause.link in (Link.IF_SO, Link.OTHERWISE) and last is not draft.head:
        unless(not last.clause.conditions, TOO_NESTED)
        row.change(link=last.clause.link)
    else:
        if last is draft.head and last.has(Mark.IF_AFTER):
            _ungate(draft)
        row.change(link=Link.THEN)


def _before_otherwise(draft: Draft, link: str) -> None:
    """A "sinon" must not answer the conditions that only say when the ability is played."""
    tested = (
        row for row in reversed(draft.ability) if row.can_fail or row.clause.link in (Link.NONE, Link.THEN)
    )
    last = next(tested, draft.head)
    is_declined = link == "failing" or last.has(Mark.OFFERED)
    guards = last.clause.conditions if is_declined and last.has(Mark.IF_BEFORE) else last.guards
    if guards and not last.has(Mark.RAW) and not any(mentions(test, Target.TARGET) for test in guards):
        draft.split(last, guards)


def _ungate(draft: Draft) -> None:
    """The head's own condition must not hold for the rows to come."""
    head = draft.head
    own = [
        test
        for test in head.clause.conditions
        if test not in head.guards and not mentions(test, Target.TARGET)
    ]
    if own and not any(row.clause.link in (Link.OTHERWISE, Link.OR) for row in draft.ability):
        draft.split(head, head.guards)
