"""A comparison in the words that a card would print."""

from collections.abc import Sequence

from experiments.decks.phrases.amounts import counted, uncounted
from experiments.decks.phrases.grammar import either, inflected
from experiments.decks.phrases.names import names_of
from experiments.decks.phrases.tallies import tally
from experiments.decks.phrases.voice import Voice
from experiments.language import _, say
from sim.cards.clause import Term, constant, term
from sim.cards.vocabulary import Leaf, Operator, Quantity, Target, Where, Word, Zone
from sim.problems import Message

_TURNS = {
    Operator.EQUAL: Message("it is turn {n}"),
    Operator.DIFFERENT: Message("it is not turn {n}"),
    Operator.BELOW: Message("turn {n} has not begun"),
    Operator.AT_MOST: Message("it is turn {n} or earlier"),
    Operator.ABOVE: Message("turn {n} is over"),
    Operator.AT_LEAST: Message("it is turn {n} or later"),
}
_THAN = {
    Operator.ABOVE: Message("{a} [have|has] more {things} than {b}"),
    Operator.BELOW: Message("{a} [have|has] fewer {things} than {b}"),
    Operator.EQUAL: Message("{a} [have|has] as many {things} as {b}"),
    Operator.AT_LEAST: Message("{a} [have|has] at least as many {things} as {b}"),
}
_DICE = {
    Operator.ABOVE: Message("the first of two dice beats the second"),
    Operator.BELOW: Message("the second of two dice beats the first"),
    Operator.EQUAL: Message("two dice show the same"),
}
_PAST: dict[Word, tuple[str, Message, Message]] = {
    Quantity.LOST_HP: ("hp", Message("{a} lost {b} {when}"), Message("{a} lost no PV {when}")),
    Quantity.DEALT: ("damage", Message("{a} dealt {b} {when}"), Message("{a} dealt no damage {when}")),
}
_NONE = ((Operator.EQUAL, 0), (Operator.AT_MOST, 0), (Operator.BELOW, 1))
_SOME = ((Operator.DIFFERENT, 0), (Operator.ABOVE, 0), (Operator.AT_LEAST, 1))


def compared(speaker: Voice, test: Term, sign: Operator) -> str:
    """Empty if there are no such words."""
    measure, n = test[0], constant(test[1])
    if n is None and (measure.word, test[1].word) == (Quantity.DIE, Quantity.SECOND_DIE) and sign in _DICE:
        speaker.mentioned.add(Quantity.DIE)
        return say(_DICE[sign])
    if n is None:
        return _between_players(speaker, test, sign)
    if measure.word is Quantity.TURN:
        return _(_TURNS[sign].template, n=n)
    if measure.word is Quantity.DIE:
        return die_shows(
            speaker, measure, str(n) if sign is Operator.EQUAL else _(sign.bound.template, amount=n)
        )
    is_none = (sign, n) in _NONE
    sign, n = (Operator.AT_LEAST, 1) if (sign, n) in _SOME else (sign, n)
    if measure.word is Quantity.DISTANCE and (is_none or (sign, n) == (Operator.AT_LEAST, 1)):
        who, places = (measure[0][0], measure[1]) if measure[0].word is Where.OF else (None, measure[0])
        says = Quantity.IS_ON.says if is_none else Quantity.IS_ON.denies
        return inflected(says, speaker.is_you(who), a=speaker.say(places), b=speaker.say(who)) if who else ""
    if measure.word in _PAST and sign is not Operator.DIFFERENT and not getattr(measure[0].word, "one", None):
        unit, some, none = _PAST[measure.word]
        return inflected(
            none if is_none else some,
            speaker.is_you(measure[0]),
            a=speaker.say(measure[0]),
            b=_(sign.bound.template, amount=counted(unit, n)),
            when=say(Leaf.LAST_TURN.says) if measure.arg(1) else _("this turn"),
        )
    if held := _held(speaker, measure):
        who, unit, kind = held
        what = _(
            (Operator.EQUAL if sign is Operator.DIFFERENT else sign).bound.template,
            amount=counted(unit, n, kind),
        )
        has = (
            Message("{a} [do|does] not have {b}")
            if sign is Operator.DIFFERENT
            else Message("{a} [have|has] {b}")
        )
        if is_none:
            has, what = Message("{a} [have|has] no {b}"), uncounted(counted(unit, 1, kind))
        return inflected(has, speaker.is_you(who), a=speaker.say(who), b=what)
    if things := tally(speaker, measure, 1 if is_none else n):
        if is_none:
            return _("there is no {thing}", thing=uncounted(things))
        how_many = _(sign.bound.template, amount=things)
        return _("there are {who}", who=how_many) if n > 1 else _("there is {who}", who=how_many)
    if measure == term(Operator.COUNT, Target.HOLDER) and (is_none or (sign, n) == (Operator.AT_LEAST, 1)):
        return _("nobody has the Prime") if is_none else _("someone has the Prime")
    if measure.word is Operator.COUNT and is_none:
        return _("there is not {who}", who=speaker.one_of(measure[0]))
    is_one = measure.word is Operator.COUNT and (sign, n) == (Operator.AT_LEAST, 1)
    return _("there is {who}", who=speaker.one_of(measure[0])) if is_one else ""


def with_spans(tests: Sequence[Term]) -> list[Term]:
    """The two bounds of one die become one condition."""
    done: list[Term] = []
    for test in tests:
        if done and _is_a_span(both := term(Operator.AND, done[-1], test)):
            done[-1] = both
        else:
            done.append(test)
    return done


def _is_a_span(test: Term) -> bool:
    signs = (test.word, *(part and part.word for part in test.args))
    return signs == (Operator.AND, Operator.AT_LEAST, Operator.AT_MOST) and _is_of_one_die([test[0], test[1]])


def _is_of_one_die(tests: list[Term]) -> bool:
    die = tests[0][0]
    return die.word is Quantity.DIE and all(test[0] == die and constant(test[1]) for test in tests)


def _alternatives(test: Term) -> list[Term]:
    return [*_alternatives(test[0]), *_alternatives(test[1])] if test.word is Operator.OR else [test]


def die_faces(speaker: Voice, test: Term) -> str:
    """Several results of one die; empty for any other condition."""
    if _is_a_span(test):
        low, high = constant(test[0][1]) or 0, constant(test[1][1]) or 0
        span = _("between {low} and {high}", low=low, high=high)
        return die_shows(speaker, test[0][0], either([str(low), str(high)]) if high - low == 1 else span)
    tests = _alternatives(test)
    if len(tests) > 1 and all(one.word is Operator.EQUAL for one in tests) and _is_of_one_die(tests):
        return die_shows(speaker, tests[0][0], either([str(constant(one[1])) for one in tests]))
    return ""


def die_shows(speaker: Voice, die: Term, result: str) -> str:
    if die[0].word in (Target.TARGET, Target.IT) and not speaker.is_you(die[0]):
        return " ".join((speaker.say(die[0]), _("rolls {result} on a die", result=result)))
    is_same = Quantity.DIE in speaker.mentioned
    speaker.mentioned.add(Quantity.DIE)
    return (
        _("the same die shows {result}", result=result)
        if is_same
        else _("a die shows {result}", result=result)
    )


def _held(speaker: Voice, measure: Term) -> tuple[Term, str, str] | None:
    """For what one player has: that player, its unit and its kind."""
    who, unit, kind = measure.arg(0), getattr(measure.word, "unit", ""), ""
    if measure.word is Operator.COUNT and measure[0].word is Target.NEIGHBOURS:
        who, unit = measure[0][0], "neighbours"
    elif measure.word is Quantity.MARKERS and measure[0].word is Zone.FRONT:
        who, unit, kind = measure[0][0], "markers", speaker.say(measure.arg(1))
    elif measure.word is Quantity.CARDS and measure[0].word is Zone.HAND:
        who, unit, kind = measure[0][0], "hand", names_of(measure.arg(1))
    elif unit:
        kind = names_of(measure.arg(1))
    return (who, unit, kind) if unit and who and not getattr(who.word, "one", None) else None


def _between_players(speaker: Voice, test: Term, sign: Operator) -> str:
    one, other = _held(speaker, test[0]), _held(speaker, test[1])
    if not one or not other or one[1:] != other[1:] or sign not in _THAN:
        return ""
    who, unit, kind = one
    said = {"a": speaker.say(who), "b": speaker.say(other[0]), "things": counted(unit, "", kind)}
    return inflected(_THAN[sign], speaker.is_you(who), False, **said)
