"""Column `si` in words."""

from experiments.decks.phrases import amounts
from experiments.decks.phrases.people import Who
from experiments.decks.spelling.spell import affirms
from experiments.language import _, plural
from sim.cards.model import Condition
from sim.cards.vocabulary import ACTION_NAMES, Comparison, Quantity


def statement(condition: Condition, who: Who) -> str:
    """What follows "if"."""
    if condition.quantity is Quantity.REVEALED:
        return _("the Esprit has been found") if affirms(condition) else _("the Esprit is still hidden")
    if condition.quantity is Quantity.TURN:
        return _turn(condition)
    if condition.quantity is Quantity.DIE:
        return _("a die shows {result}", result=_roll(condition))
    yours, theirs = predicates(condition)
    return yours if who is None else f"{who} {theirs}"


def predicates(condition: Condition) -> tuple[str, str]:
    """A condition on a player: said to "you", then of someone else, without its subject."""
    yes = affirms(condition)
    match condition.quantity:
        case Quantity.DIE:
            return statement(condition, None), _("rolls {result} on a die", result=_roll(condition))
        case Quantity.ON_STATION if yes:
            return _("you are on a Gare"), _("is on a Gare")
        case Quantity.ON_STATION:
            return _("you are not on a Gare"), _("is not on a Gare")
        case Quantity.HOLDS if not yes:
            action = ACTION_NAMES[condition.thing]
            return _("you hold no {action} card", action=action), _("holds no {action} card", action=action)
        case Quantity.HOLDS:
            what = _("{cards} in hand", cards=amounts.one(condition.thing))
        case Quantity.PRIME:
            what = _("the Prime")
        case _:
            what, yes = (
                _bound(condition, _amount(condition)),
                condition.comparison is not Comparison.DIFFERENT,
            )
    if yes:
        return _("you have {what}", what=what), _("has {what}", what=what)
    return _("you do not have {what}", what=what), _("does not have {what}", what=what)


def _amount(condition: Condition) -> str:
    n = condition.value
    return {
        Quantity.HP: amounts.hp(n),
        Quantity.HAND: _("{cards} in hand", cards=amounts.cards(n)),
        Quantity.POINTS: amounts.points(n),
        Quantity.NEIGHBOURS: plural("{n} rival in range", "{n} rivals in range", n),
    }[condition.quantity]


def _bound(condition: Condition, amount: object) -> str:
    return {
        Comparison.BELOW: _("fewer than {amount}", amount=amount),
        Comparison.AT_MOST: _("at most {amount}", amount=amount),
        Comparison.ABOVE: _("more than {amount}", amount=amount),
        Comparison.AT_LEAST: _("at least {amount}", amount=amount),
    }.get(condition.comparison) or _("exactly {amount}", amount=amount)


def _roll(condition: Condition) -> str:
    if condition.comparison is Comparison.DIFFERENT:
        return _("anything but {n}", n=condition.value)
    return _bound(condition, condition.value)


def _turn(condition: Condition) -> str:
    n = condition.value
    return {
        Comparison.EQUAL: _("it is turn {n}", n=n),
        Comparison.DIFFERENT: _("it is not turn {n}", n=n),
        Comparison.BELOW: _("turn {n} has not begun", n=n),
        Comparison.AT_MOST: _("it is turn {n} or earlier", n=n),
        Comparison.ABOVE: _("turn {n} is over", n=n),
        Comparison.AT_LEAST: _("it is turn {n} or later", n=n),
    }[condition.comparison]
