"""A measure of someone who is not there, such as the PV of the Prime's holder before there is one."""

from dataclasses import replace
from functools import lru_cache, reduce

from sim.cards.clause import Term, constant, term
from sim.cards.vocabulary import Leaf, Operator, Quantity, Sort, Target, Where

_MAY_BE_NOBODY = (
    Target.HOLDER,
    Target.SOURCE,
    Target.LAST_HITTER,
    Target.CHOSEN,
    Target.SECOND,
    Target.RANDOM,
)
_DISTANCES = (Quantity.DISTANCE, Quantity.STEPS)
_NOT_ON = ((Operator.ABOVE, 0), (Operator.DIFFERENT, 0), (Operator.AT_LEAST, 1))


@lru_cache(maxsize=8192)
def guarded(expression: Term | None) -> Term | None:
    """Such a measure fails any comparison and ranks nobody, and a value made of such a distance is 0."""
    if expression is None:
        return None
    done = expression.map(_guarded_part)
    distances = [measure for measure in _measures(expression) if measure.word in _DISTANCES]
    needed = _needed(distances)
    return term(Operator.IF, _all_there(needed), done, 0) if needed else done


def _guarded_part(part: Term) -> Term:
    if part.word in (Target.MOST, Target.LEAST) and (needed := _needed(_measures(part[0]))):
        return replace(part, args=(part[0], term(Target.THOSE, _all_there(needed), part[1])))
    if not (isinstance(part.word, Operator) and part.word.opposite):
        return part
    needed = _needed([*_measures(part[0]), *_measures(part[1])])
    if part[0].word in _DISTANCES and (part.word, constant(part[1])) in _NOT_ON:
        needed = [one for one in needed if one.sort is Sort.PLAYERS]  # nobody is on a Lieu that is not there
    return term(Operator.AND, part, _all_there(needed)) if needed else part


def _measures(amount: Term) -> list[Term]:
    """Those that a sum always uses."""
    if amount.sort is not Sort.NUMBER or amount.word in (Operator.IF, Operator.COUNT, Quantity.DIE):
        return []
    if isinstance(amount.word, Quantity):
        return [amount]
    return [measure for arg in amount.args if arg for measure in _measures(arg)]


def _needed(measures: list[Term]) -> list[Term]:
    found = (_may_be_absent(arg) for measure in measures for arg in measure.args)
    return list(dict.fromkeys(filter(None, found)))


def _may_be_absent(arg: Term | None) -> Term | None:
    if arg is None:
        return None
    if arg.word in (*_MAY_BE_NOBODY, Where.LAIR, Leaf.PLACE) or arg == term(Where.OF, Target.SPIRIT):
        return arg
    return _may_be_absent(arg.arg(0)) if arg.word is Where.OF or arg.sort is Sort.ZONE else None


def _all_there(needed: list[Term]) -> Term:
    counts = (term(Operator.COUNT, one) for one in needed)
    return reduce(lambda one, other: term(Operator.AND, one, other), counts)
