"""What a row does, in words: its operation, with its target, its things, its value and its zones."""

from experiments.decks.phrases.amounts import Count, change, counted
from experiments.decks.phrases.expressions import Speaker, a_card, names_of, plural_names
from experiments.decks.phrases.grammar import inflected
from experiments.language import _, plural, say
from sim.cards.clause import ME, Term, constant, number, term
from sim.cards.meaning import usual_route
from sim.cards.rows import is_loss
from sim.cards.vocabulary import (
    Action,
    Blow,
    Decider,
    Holding,
    Manner,
    Operation,
    Operator,
    Piece,
    Quantity,
    Stat,
    Target,
    When,
)
from sim.cards.vocabulary.standing import Standing
from sim.problems import Message

_ALWAYS_FROM = (Operation.RECOVER, Operation.TURN_UP, Operation.LOOK, Operation.PUT)
_FAMILIES = {Piece.EFFECT: "effects", Piece.ANATHEMA: "anathemas"}


def what_it_does(speaker: Speaker, who: str) -> str:
    """`who` is its target in words."""
    row, clause = speaker.row, speaker.row.clause
    has_subject = not (row.stands or row.alters) or clause.operation is Operation.REDIRECT
    if (
        has_subject
        and clause.operation not in (Operation.TRIGGER, Operation.REPEAT)
        and not _only_tests(speaker)
    ):
        text = _with_subject(speaker, who)
    else:
        text = _standing(speaker, who) if row.stands else _impersonal(speaker, who)
        text = _if_wanted(speaker, _("that player")) + text
    if _count(clause.value) == "X" and clause.value:
        return _("{text}, where X is {value}", text=text, value=speaker.say(_size(clause.value)))
    return text


def _only_tests(speaker: Speaker) -> bool:
    return speaker.row.clause.operation is Operation.NAME and speaker.is_you(speaker.row.clause.target)


def _if_wanted(speaker: Speaker, who: str) -> str:
    clause = speaker.row.clause
    if not clause.optional:
        return ""
    is_mine = clause.decider is Decider.ME and speaker.is_you(ME)
    return (_("if you wish") if is_mine else _("if {who} wishes", who=who)) + ", "


def _size(value: Term) -> Term:
    """A signed value without its sign."""
    if not is_loss(value):
        return value
    if value.word is Operator.NEGATE or constant(value) is not None:
        return value[0] if value.args else number(-(constant(value) or 0))
    if value.word in (Operator.MULTIPLY, Operator.DIVIDE):
        return (
            _size(value[1])
            if value.word is Operator.MULTIPLY and constant(value[0]) == -1
            else term(value.word, _size(value[0]), _size(value[1]))
        )
    if value.word is Operator.IF and is_loss(value[2]):
        return term(Operator.IF, value[0], _size(value[1]), _size(value[2]))
    return (
        term(Operator.ADD, _size(value[0]), value[1])
        if value.word is Operator.SUBTRACT
        else term(Operator.NEGATE, value)
    )


def _count(value: Term | None) -> Count:
    size = _size(value) if value else number(1)
    whole = constant(size)
    return (
        whole
        if whole is not None
        else ""
        if size.word in (Quantity.ALL, Quantity.CHOSEN, Quantity.DONE)
        else "X"
    )


def _amount(speaker: Speaker, unit: str, kind: str = "") -> str:
    value = speaker.row.clause.value
    things, size = counted(unit, _count(value), kind), _size(value) if value else number(1)
    if size.word is Quantity.ALL:
        return _("as many {things} as possible", things=things)
    if size.word is Quantity.CHOSEN:
        return inflected(
            Message("as many {things} as wanted( up to {most})"), things=things, most=speaker.say(size.arg(0))
        )
    return _("as many {things}", things=things) if size.word is Quantity.DONE else things


def _with_subject(speaker: Speaker, who: str) -> str:
    row, clause = speaker.row, speaker.row.clause
    is_mine = row.is_mine or not row.aims or clause.operation is Operation.NAME
    is_mine |= clause.target == Term(Target.SPIRIT) and clause.operation is Operation.MOVE
    you = speaker.is_you(ME if is_mine else clause.target) and (row.has_me or not is_mine)
    subject = who if not is_mine else speaker.say(ME) if row.has_me else _("one")
    may = clause.optional and (clause.decider is Decider.ME) == (is_mine or clause.target == ME)
    may |= clause.optional and clause.target == ME
    template, values = _predicate(speaker, is_mine)
    text = inflected(template, you, may, **{"who": who} | values)
    if may:
        return inflected(Message("{who} may {act}"), you, who=subject, act=text)
    return f"{_if_wanted(speaker, who)}{subject} {text}"


def _predicate(speaker: Speaker, is_mine: bool) -> tuple[Message, dict[str, str]]:
    clause, operation = speaker.row.clause, speaker.row.clause.operation
    if operation.route:
        return _moved(speaker)
    if isinstance(clause.thing, Holding):
        return clause.thing.says, {}
    if operation in (Operation.MOVE, Operation.PUSH) and clause.destination:
        goes = Message("[go|goes|go] to {to}")
        return Message("[move|moves|move] {who} to {to}") if is_mine else goes, {
            "to": speaker.say(clause.destination)
        }
    if operation is Operation.SHOW:
        hand = inflected(Message("<your|their> hand"), speaker.is_you(clause.target))
        return operation.says, {"what": _cards(speaker) if clause.what or clause.manner else hand}
    if operation is Operation.INFLICT:
        is_usual = constant(clause.value) == (2 if clause.thing is Action.ROULETTE else 1)
        damage = "" if is_usual else f" ({_amount(speaker, 'damage')})"
        return operation.says, {"what": a_card(clause.what) + damage}
    says = (
        operation.loses
        if operation.signed and is_loss(clause.value)
        else (Operation.PUSH if is_mine and operation is Operation.MOVE else operation).says
    )
    name = str(clause.what.value) if clause.what and operation is Operation.MARK else ""
    return says, {"what": _amount(speaker, operation.unit, name), "to": speaker.say(clause.destination)}


def _cards(speaker: Speaker) -> str:
    clause = speaker.row.clause
    if clause.family in (Piece.THIS, Piece.PRIME, Piece.COIN):
        return say(clause.family.says)
    cards = _amount(
        speaker,
        _FAMILIES.get(clause.family, "cards"),
        "" if clause.family in _FAMILIES else names_of(clause.what),
    )
    is_blind = (
        clause.operation is Operation.STEAL
        and not clause.manner
        and not names_of(clause.what)
        and clause.family is Piece.ANY_ACTION
    )
    manner = Manner.RANDOM if is_blind and _count(clause.value) != "" else clause.manner
    return f"{cards} {say(manner.says)}" if manner else cards


def _moved(speaker: Speaker) -> tuple[Message, dict[str, str]]:
    row, clause, operation = speaker.row, speaker.row.clause, speaker.row.clause.operation
    origin, destination = usual_route(row)
    if operation is Operation.LOOK and row.is_mine and clause.origin:
        other = {} if clause.origin == origin else {"who": speaker.say(clause.origin[0])}
        return Message("[look|looks|look] at the hand of {who}"), other
    what = _cards(speaker)
    if operation is Operation.PLAY and not clause.origin and constant(clause.value) == 1:
        what = _("{what} (without a card)", what=a_card(clause.what))
    says_origin = clause.origin != origin or operation in _ALWAYS_FROM or operation is Operation.PLAY
    return operation.says, {
        "what": what,
        "origin": speaker.zone(clause.origin, False) if clause.origin and says_origin else "",
        "to": speaker.zone(clause.destination, True)
        if clause.destination and clause.destination != destination
        else "",
    }


def _standing(speaker: Speaker, who: str) -> str:
    row, clause, thing = speaker.row, speaker.row.clause, speaker.row.clause.thing
    you = speaker.is_you(clause.target)
    if isinstance(thing, Standing) and clause.what:
        more = (
            change(thing.unit, _count(clause.value), is_loss(clause.value)) if isinstance(thing, Stat) else ""
        )
        return inflected(
            thing.says,
            you,
            who=who,
            change=more,
            a=plural_names(clause.what.arg(0)) if clause.what.arg(0) else "",
        )
    if clause.operation is Operation.CANCEL and thing is Blow.DEATH:
        return inflected(_survives(), you, who=who, n=_count(clause.value))
    if clause.operation is Operation.CANCEL and row.is_shield:
        return _cancelled(speaker)
    if clause.operation is Operation.CANCEL and row.cancels_own_card:
        return inflected(
            Message("<your {what}|{what} played by {who}> have no effect"),
            you,
            who=who,
            what=plural_names(clause.what),
        )
    if clause.operation is Operation.CANCEL:
        received = {
            Blow.FURY: _("the Furie"),
            Blow.DAMAGE: _("any loss of PV"),
            Blow.HEALING: _("any gain of PV"),
        }
        aimed = inflected(Message("{cards} aimed at <you|them>"), you, cards=plural_names(clause.what))
        return inflected(
            clause.operation.says, you, who=who, what=received[thing] if isinstance(thing, Blow) else aimed
        )
    if clause.operation is Operation.FORBID and clause.what == Term(Piece.ANY_ACTION):
        return inflected(Message("{who} must pass without playing a card"), you, who=who)
    return inflected(
        clause.operation.says,
        you,
        who=who,
        what=plural_names(clause.what),
        to=plural_names(clause.destination),
    )


def _survives() -> Message:
    return Message("{who} [stay|stays] at {n} PV instead of dying")


def _cancelled(speaker: Speaker) -> str:
    row = speaker.row
    if (
        row.moment is When.SUFFERS
        and row.event_things == [Blow.DAMAGE]
        and row.clause.thing in (None, Blow.DAMAGE)
    ):
        return _("that loss is cancelled")
    others = {
        When.PLAYS: _("that card has no effect"),
        When.DRAWS: _("that draw does not happen"),
        When.ENTERS: _("that move does not happen"),
        When.LEAVES: _("that move does not happen"),
        When.ESCAPES: _("that escape does not happen"),
        When.TURNS_EFFECT: _("that Effet is discarded with no effect"),
        When.DODGES: _("the Esquive fails"),
        When.MISSES: _("the Esquive fails"),
    }
    is_healing = {Blow.HEALING, Action.BANDAGE} & {*row.event_things}
    return _("that healing is cancelled") if is_healing else others.get(row.moment) or _("it is cancelled")


def _impersonal(speaker: Speaker, who: str) -> str:
    row, clause = speaker.row, speaker.row.clause
    count = _count(clause.value)
    if clause.operation is Operation.CANCEL and row.moment is When.DEATH:
        return inflected(
            _survives(), speaker.is_you(Term(Target.SUBJECT)), who=speaker.say(Term(Target.SUBJECT)), n=count
        )
    if clause.operation is Operation.CANCEL:
        return _cancelled(speaker)
    if clause.thing is Stat.AMOUNT:
        unit = (
            "cards"
            if row.moment is When.DRAWS
            else "hp"
            if {Blow.HEALING, Action.BANDAGE} & {*row.event_things}
            else "damage"
        )
        return inflected(Stat.AMOUNT.says, change=change(unit, count, is_loss(clause.value)))
    if clause.operation is Operation.TRIGGER and clause.thing is not None:
        return (
            say(clause.thing.says)
            if count == 1
            else _("{happening}, {n} times over", happening=clause.thing.says, n=count or "X")
        )
    if clause.operation is Operation.NAME:
        return _("go on to what follows")
    back = constant(clause.value)
    again = plural("repeat the row above", "repeat the {n} rows above", back) if back else _("start again")
    return _("{again}, with {who}", again=again, who=who) if row.aims else again
