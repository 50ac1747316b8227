"""Columns `opération`, `quoi` and `valeur` in words. Each deed is said to "you", then of someone else."""

from experiments.decks.phrases import amounts
from experiments.decks.phrases.people import Who
from experiments.language import _, plural
from sim.cards import meaning
from sim.cards.model import Clause
from sim.cards.vocabulary import ACTION_NAMES, Operation, Stat, Thing, When


def deed(clause: Clause, who: Who) -> str:
    n = clause.value or 0
    if meaning.guards(clause) and clause.thing is not Thing.DEATH:
        if clause.when is When.PLAYS:
            return _("that card has no effect")
        is_loss = clause.thing is clause.when_thing is Thing.DAMAGE
        return _("that loss is cancelled") if is_loss else _("it is cancelled")
    if clause.operation is Operation.TRIGGER:
        return _trigger(clause.thing, n)
    if clause.operation in (Operation.STEAL, Operation.SWAP):
        return _take(clause, n, who or _("yourself"))
    say = {Operation.MODIFY: _modify, Operation.FORBID: _forbid, Operation.CANCEL: _cancel}
    yours, theirs = say.get(clause.operation, _happen)(clause, n, who)
    return yours if who is None else theirs


def _trigger(thing: Thing, n: int) -> str:
    once, repeated = {
        Thing.FURY: (_("the Furie strikes"), _("the Furie strikes {n} times", n=n)),
        Thing.HORDE: (_("a Horde is unleashed"), _("{n} Hordes are unleashed", n=n)),
        Thing.ANATHEMA: (_("an Anathème is turned"), _("{n} Anathèmes are turned", n=n)),
    }[thing]
    return once if n == 1 else repeated


def _take(clause: Clause, n: int, who: str) -> str:
    if clause.operation is Operation.SWAP:
        return {
            Thing.HAND: _("you swap hands with {who} (Ravitaillements stay)", who=who),
            Thing.PLACE: _("you swap places with {who}", who=who),
            Thing.HP: _("you swap PV with {who}", who=who),
        }[clause.thing]
    if clause.thing is Thing.NOTHING:
        return _("you steal {what} at random from {who}", what=amounts.cards(n), who=who)
    return _("you steal {what} from {who}", what=amounts.cards(n, clause.thing), who=who)


def _happen(clause: Clause, n: int, who: Who) -> tuple[str, str]:
    if clause.operation in (Operation.HP, Operation.POINTS):
        what = amounts.hp(abs(n)) if clause.operation is Operation.HP else amounts.points(abs(n))
        if n < 0:
            return _("you lose {what}", what=what), _("{who} loses {what}", who=who, what=what)
        return _("you gain {what}", what=what), _("{who} gains {what}", who=who, what=what)
    if clause.operation is Operation.MOVE:
        what = amounts.steps(n)
        return _("you take {what}", what=what), _("{who} takes {what}", who=who, what=what)
    what = amounts.cards(n, clause.thing)
    if clause.operation is Operation.DRAW:
        return _("you draw {what}", what=what), _("{who} draws {what}", who=who, what=what)
    if clause.operation is Operation.DISCARD:
        return _("you discard {what}", what=what), _("{who} discards {what}", who=who, what=what)
    return (
        _("you take back {what} from the discards", what=what),
        _("{who} takes back {what} from the discards", who=who, what=what),
    )


def _modify(clause: Clause, n: int, who: Who) -> tuple[str, str]:
    size = abs(n)
    match clause.stat:
        case Stat.DRAW:
            what = amounts.change(clause.stat, n)
            return _("you draw {what} at each draw", what=what), _(
                "{who} draws {what} at each draw", who=who, what=what
            )
        case Stat.STEPS:
            what = amounts.change(clause.stat, n)
            return (
                _("you may take {what} in the turn's move", what=what),
                _("{who} may take {what} in the turn's move", who=who, what=what),
            )
        case Stat.MAX_HP:
            change = _("falls by {n}", n=size) if n < 0 else _("rises by {n}", n=size)
            return (
                _("your maximum of PV (at the start and for healing) {change}", change=change),
                _(
                    "the maximum of PV (at the start and for healing) of {who} {change}",
                    who=who,
                    change=change,
                ),
            )
        case Stat.MAX_HAND:
            what = amounts.change(clause.stat, n)
            what = (
                _("{what} in hand (counted from 6 if there is no limit)", what=what)
                if n < 0
                else _("{cards} in hand", cards=what)
            )
            return _("you may keep {what}", what=what), _("{who} may keep {what}", who=who, what=what)
    actions = ACTION_NAMES[Thing.BANDAGE if clause.stat is Stat.HEAL else clause.thing] + "s"
    change = _card_change(clause.stat, n)
    return (
        _("your {actions} {change}", actions=actions, change=change),
        _("{actions} played by {who} {change}", actions=actions, who=who, change=change),
    )


def _card_change(stat: Stat, n: int) -> str:
    size = abs(n)
    match stat:
        case Stat.DAMAGE:
            return _("deal {what}", what=amounts.change(stat, n))
        case Stat.HEAL:
            return _("heal {what}", what=amounts.change(stat, n))
        case Stat.RANGE if n < 0:
            return plural("lose {n} Lieu of range", "lose {n} Lieux of range", size)
        case Stat.RANGE:
            return plural("reach {n} Lieu farther", "reach {n} Lieux farther", size)
    if n < 0:
        return plural("resolve {n} line later", "resolve {n} lines later", size)
    return plural("resolve {n} line earlier", "resolve {n} lines earlier", size)


def _forbid(clause: Clause, n: int, who: Who) -> tuple[str, str]:
    if clause.thing is Thing.MOVE:
        return _("you must stay in place"), _("{who} must stay in place", who=who)
    if clause.thing is Thing.ANY_ACTION:
        return _("you must pass without playing a card"), _("{who} must pass without playing a card", who=who)
    actions = ACTION_NAMES[clause.thing] + "s"
    return (
        _("you are barred from playing {actions}", actions=actions),
        _("{who} is barred from playing {actions}", who=who, actions=actions),
    )


def _cancel(clause: Clause, n: int, who: Who) -> tuple[str, str]:
    if clause.thing is Thing.DEATH:
        return _("you stay at {n} PV instead of dying", n=n), _(
            "{who} stays at {n} PV instead of dying", who=who, n=n
        )
    if meaning.cancels_own_card(clause):
        actions = ACTION_NAMES[clause.thing] + "s"
        return _("your {actions} have no effect", actions=actions), _(
            "{actions} played by {who} have no effect", actions=actions, who=who
        )
    what = {
        Thing.SHOT: _("Tirs received"),
        Thing.ROULETTE: _("Roulettes received"),
        Thing.FURY: _("the Furie"),
        Thing.DAMAGE: _("any loss of PV"),
    }[clause.thing]
    return _("you ignore {what}", what=what), _("{who} ignores {what}", who=who, what=what)
