"""One form for rows that play alike, so that two cards can be compared by what they do."""

from dataclasses import replace
from functools import lru_cache

from sim.cards.ability import Do, Owner
from sim.cards.clause import ME, TARGET, Clause, Term, constant, term
from sim.cards.model import Card
from sim.cards.vocabulary import (
    Action,
    Ban,
    Blow,
    CardType,
    Decider,
    Duration,
    Link,
    Operation,
    Operator,
    Period,
    Piece,
    Quantity,
    Stat,
    Target,
    When,
    Where,
)

_NOW, _ALWAYS = Term(When.NOW), Term(When.ALWAYS)
_OF_ONE = (
    When.PLAYS,
    When.RESOLVES,
    When.DRAWS,
    When.ENTERS,
    When.LEAVES,
    When.STAYS,
    When.TURNS_EFFECT,
    When.TAKES_PRIME,
    When.ESCAPES,
)
_IT = Term(Target.IT)


def plays_alike(one: Card, other: Card) -> bool:
    is_same_action = (one.velocity, one.reach) == (other.velocity, other.reach)
    return is_same_action and [*plain_rows(one).values()] == [*plain_rows(other).values()]


@lru_cache(maxsize=1024)
def plain_rows(card: Card) -> dict[int, Clause]:
    """By the index of the row that each comes from. They are for comparing, and may not be playable."""
    found: dict[int, Clause] = {}
    for row in card.rows:
        clause = _terms(row, _standing(row, _event(row, _link(row, row.clause))))
        if not (clause.operation is Operation.NAME and row.is_head and _is_bare(row)):
            found[row.index] = clause
    return found


def _is_bare(row: Do) -> bool:
    clause = row.clause
    return (
        clause.target == ME
        and not (clause.conditions or clause.optional or clause.period)
        and clause.moment is When.NOW
    )


def _link(row: Do, clause: Clause) -> Clause:
    """Rows that follow each other unconditionally are as good as independent ones."""
    head = row.ability.root.head.clause
    is_free = not (head.conditions or head.period or any(other.alters for other in row.ability.rows))
    is_spent = any(
        other.clause.operation is Operation.BURN and other.clause.thing is Piece.THIS
        for other in row.ability.rows
    )
    is_free = is_free and not is_spent
    if (
        is_spent
        and (clause.limit, clause.period) == (1, Period.GAME)
        and not any(o.clause.conditions for o in row.ability.rows[1:])
    ):
        clause = replace(clause, limit=0, period=Period.UNLIMITED, pooled=False)
    if clause.link is Link.THEN and not row.is_head and is_free and not row.speaks_of_given:
        lasts = {} if clause.duration else {"duration": head.duration, "turns": head.turns}
        clause = replace(clause, link=Link.NONE, when=row.ability.trigger, **lasts)  # type: ignore[arg-type]
    if row.is_armed and _is_bare(row.ability.root.head) and len(row.ability.root.rows) == 1:
        clause = replace(clause, link=Link.NONE)
    above = row.above[0].clause if row.above else None
    if (
        clause.link is Link.IF_SO
        and above
        and above.operation is Operation.NAME
        and not (above.optional or above.conditions)
    ):
        clause = replace(clause, link=Link.THEN)
    is_asked = clause.optional or any(other.clause.link is Link.OR for other in row.ability.rows)
    return clause if is_asked and clause.target != ME else replace(clause, decider=Decider.UNSAID)


def _event(row: Do, clause: Clause) -> Clause:
    ability, when = row.ability, clause.when
    if clause.target and clause.target.word is Target.THOSE:
        test = clause.target[0].map(lambda part: TARGET if part == _IT else part)
        clause = replace(clause, target=clause.target[1], conditions=(*clause.conditions, test))
    usual = ME if ability.owner is not Owner.TABLE else Term(Target.ALL)
    if when.word.takes and (ability.watched in (None, usual) or ability.type is CardType.RULE):
        things = when.arg(0) if when.arg(0) != Term(Piece.ANY_ACTION) else None
        when = term(when.word, things, usual if ability.type is CardType.EFFECT else None)
    if ability.type is CardType.RULE and ability.moment is not When.HORDE:
        clause = _for_each(row, clause)
    what = None if clause.what == Term(Piece.ANY_ACTION) and clause.operation.route else clause.what
    return replace(clause, when=when, what=what, target=clause.target if row.aims else None)


def _for_each(row: Do, clause: Clause) -> Clause:
    """A Règle about all the players, or some of them, is one that each of them has."""
    group = row.naming_row.clause.target if row.naming_row and clause.target == TARGET else clause.target
    if group not in (Term(Target.ALL), Term(Target.HOLDER)) or (
        group.word is Target.HOLDER and row.ability.moment.is_event
    ):
        return clause
    tests = [term(Quantity.PRIME, ME)] * (group.word is Target.HOLDER and clause.what != Term(Ban.ESCAPE))
    clause = replace(clause, target=ME, conditions=(*clause.conditions, *tests), decider=Decider.UNSAID)
    return _swapped(clause, TARGET, ME)


def _standing(row: Do, clause: Clause) -> Clause:
    """A rule that holds, a shield, and a change to every such event are one."""
    ability, things = row.ability, row.ability.trigger.arg(0)
    is_alone = len(ability.rows) == 1 and not clause.optional and not row.is_armed
    whose = ability.watched or (clause.target if ability.is_shield else ME)
    if is_alone and clause.operation is Operation.CANCEL and (row.alters or ability.is_shield):
        bans = {When.SUFFERS: things, When.PLAYS: things, When.DEATH: Term(Blow.DEATH)}
        if bans.get(ability.moment) and (
            ability.moment is not When.SUFFERS or things != Term(Action.BANDAGE)
        ):
            whose = ME if ability.type is CardType.RULE and whose == Term(Target.ALL) else whose
            clause = replace(clause, when=_ALWAYS, what=bans[ability.moment], target=whose)
    elif is_alone and clause.thing is Stat.AMOUNT and ability.moment is When.INFLICTS and things:
        what = Term(Stat.HEAL) if things.word is Action.BANDAGE else term(Stat.DAMAGE, things)
        clause = replace(clause, when=_ALWAYS, what=what, target=whose)
    elif is_alone and clause.thing is Stat.AMOUNT and ability.moment is When.DRAWS and not things:
        clause = replace(clause, when=_ALWAYS, what=Term(Stat.DRAW), target=whose)
    if clause.thing is Stat.HEAL and constant(clause.value) == -1:
        clause = replace(clause, operation=Operation.CANCEL, what=Term(Action.BANDAGE))
    if clause.operation is Operation.CANCEL and clause.thing is Action.BANDAGE:
        clause = replace(clause, value=None)
    if row.stands and clause.moment is When.NOW and not clause.link and not clause.conditions:
        clause = replace(clause, when=_ALWAYS)
    if row.stands and clause.duration is Duration.GAME and ability.moment is When.SET_UP:
        clause = replace(clause, when=_ALWAYS, duration=Duration.INSTANT)
    is_brief = row.stands and not clause.duration and clause.moment is not When.ALWAYS
    return replace(clause, duration=Duration.TURNS, turns=1) if is_brief else clause


def _swapped(clause: Clause, old: Term, new: Term) -> Clause:
    return replace(clause.map(lambda part: new if part == old else part), when=clause.when)


def _terms(row: Do, clause: Clause) -> Clause:
    ability, named = row.ability, row.naming_row
    if named and (given := named.clause.target) and not named.may_hit_several and clause.target == TARGET:
        clause = replace(clause, target=given)
    if clause.target and not row.may_hit_several and clause.target != TARGET and not row.means_given:
        clause = _swapped(clause, TARGET, clause.target)
    if ability.moment in _OF_ONE:
        clause = _swapped(clause, Term(Target.SOURCE), Term(Target.SUBJECT))
        clause = _swapped(clause, Term(Target.SUBJECT), ME) if ability.watched in (None, ME) else clause
    if term(Operator.IN, Target.SOURCE, ME) in clause.conditions and clause.target == Term(Target.SOURCE):
        clause = replace(clause, target=ME)
    clause = clause.map(_plain_term)
    always = (
        term(Quantity.IS_ON, Where.LAIR, ME) if clause.what == term(Stat.DAMAGE, Action.EXORCISM) else None
    )
    return replace(
        clause, conditions=tuple(sorted((test for test in clause.conditions if test != always), key=repr))
    )


def _faces(test: Term) -> set[int]:
    """Of the card's die, on which a test holds. None, if it is about anything else."""
    if test.word is Operator.OR:
        one, other = _faces(test[0]), _faces(test[1])
        return one | other if one and other else set()
    size = constant(test.arg(1)) if test.arg(0) == term(Quantity.DIE, ME) else None
    faces = {Operator.EQUAL: (size, size), Operator.AT_MOST: (1, size), Operator.AT_LEAST: (size, 6)}
    low, high = faces.get(test.word, (None, None))  # type: ignore[call-overload]
    return set(range(low, high + 1)) if low and high else set()


def _plain_term(part: Term) -> Term:
    word, first, second = part.word, part.arg(0), part.arg(1)
    size = second.value if second and isinstance(second.value, int) else None
    if word in (Operator.BELOW, Operator.ABOVE) and size is not None:
        return _plain_term(
            term(
                *(
                    (Operator.AT_MOST, first, size - 1)
                    if word is Operator.BELOW
                    else (Operator.AT_LEAST, first, size + 1)
                )
            )
        )
    is_floor = first is not None and size == (1 if first.word in (Quantity.HP, Quantity.DIE) else 0)
    if word is Operator.EQUAL and (is_floor or (first and first.word is Quantity.DIE and size == 6)):
        return term(Operator.AT_MOST if is_floor else Operator.AT_LEAST, first, second)
    if (
        word is Operator.OR
        and (faces := _faces(part))
        and faces in ({*range(1, len(faces) + 1)}, {*range(7 - len(faces), 7)})
    ):
        die = term(Quantity.DIE, ME)
        return (
            term(Operator.AT_MOST, die, max(faces))
            if 1 in faces
            else term(Operator.AT_LEAST, die, min(faces))
        )
    if (
        word is Operator.UNION
        and first == ME
        and second == term(Operator.UNION, ME, term(Target.SAME_PLACE, ME))
    ):
        return second
    if word is Operator.UNION and second == ME != first:
        return _plain_term(term(word, second, first))
    if word is Operator.AMONG and first in (Term(Where.ALL), term(Target.ON, Where.ALL)):
        return part[1]
    if word is Quantity.ON_STATION:
        return term(Quantity.IS_ON, Where.STATIONS, first)
    if word is Target.ON and first == term(Where.OF, ME):
        return term(Operator.UNION, ME, term(Target.SAME_PLACE, ME))
    if word is Quantity.HAND and second == Term(Piece.ANY_ACTION):
        return term(word, first, None)
    return part
