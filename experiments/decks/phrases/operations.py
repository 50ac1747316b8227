"""What a row does, in words: its operation, with its target, its things, its value and its zones."""

import re
from dataclasses import replace

from experiments.decks.phrases.amounts import Count, change, counted
from experiments.decks.phrases.expressions import Speaker
from experiments.decks.phrases.grammar import inflected
from experiments.decks.phrases.names import a_card, names_of, plural_names
from experiments.decks.phrases.tallies import formula
from experiments.language import _, plural, say
from sim.cards.ability import Repeat
from sim.cards.clause import ME, TARGET, Term, constant, is_loss, mentions, number, term
from sim.cards.meaning import usual_route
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
    Zone,
)
from sim.cards.vocabulary.standing import Standing
from sim.problems import Message

_ALWAYS_FROM = (Operation.RECOVER, Operation.TURN_UP, Operation.LOOK, Operation.PUT)
_HELD = ("cards", "markers", "effects")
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
        speaker = replace(speaker, subject=_subject(speaker))
        text = _with_subject(speaker, who)
    else:
        text = _standing(speaker, who) if row.stands else _impersonal(speaker, who)
        text = _if_wanted(speaker, _("that player")) + text
    if _count(clause.value) == "X" and clause.value and re.search(r"\bX\b", text):
        return _("{text}, where X is {value}", text=text, value=speaker.say(_size(clause.value)))
    return text


def as_an_option(speaker: Speaker, decider: Decider) -> str:
    """In the infinitive, if it is something that whoever decides does. Otherwise empty."""
    row, clause = speaker.row, speaker.row.clause
    is_mine, is_theirs = row.is_mine or not row.aims, decider is Decider.TARGET and clause.target != ME
    is_impersonal = clause.operation in (Operation.TRIGGER, Operation.REPEAT, Operation.NAME)
    if row.stands or row.alters or is_impersonal or (is_mine or clause.target == ME) == is_theirs:
        return ""
    template, values = _predicate(replace(speaker, subject=_subject(speaker)), is_mine)
    text = inflected(template, not is_theirs, True, **{"who": speaker.say(clause.target)} | values)
    return "" if re.search(r"\bX\b", text) else text


def _subject(speaker: Speaker) -> Term:
    row = speaker.row
    return ME if row.is_mine or not row.aims or row.clause.target == ME else TARGET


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
        clause = speaker.row.clause
        zone = clause.origin or clause.destination
        if zone and zone.word in (Zone.HAND, Zone.FRONT) and zone.arg(0) == speaker.subject and unit in _HELD:
            every = (
                Message("all <your|their> {things}")
                if unit == "cards"
                else Message("all of <your|their> {things}")
            )
            return inflected(every, speaker.is_you(speaker.subject), things=things)
        if unit == "markers":
            return _("all of the {things}", things=things)
        if unit == "cards" and zone and zone.word not in (Zone.PILE, Zone.BOTTOM):
            return _("all the {things}", things=things)
        return _("as many {things} as possible", things=things)
    if size.word is Quantity.CHOSEN:
        if (most := constant(size.arg(0))) is not None:
            return _("up to {things}", things=counted(unit, most, kind))
        return inflected(
            Message("as many {things} as wanted( up to {most})"), things=things, most=speaker.say(size.arg(0))
        )
    if size.word is Quantity.DONE:
        return _("as many {things}", things=things)
    return (not kind and _own_share(speaker, size)) or formula(speaker, size, unit, kind) or things


def _own_share(speaker: Speaker, size: Term) -> str:
    """A value that is worked out from the very hand or PV that the row changes; else empty."""
    row, clause = speaker.row, speaker.row.clause
    who = ME if clause.target == ME else TARGET
    hand, you = term(Quantity.HAND, who, None), speaker.is_you(clause.target)
    first, last = size.arg(0), size.arg(1)
    is_actions = clause.family is Piece.ANY_ACTION and not row.is_mine
    if is_actions and clause.origin == term(Zone.HAND, who):
        if size == term(Operator.DIVIDE, hand, 2):
            return inflected(Message("half of <your|their> cards (rounded down)"), you)
        if size == term(Operator.DIVIDE, term(Operator.ADD, hand, 1), 2):
            return inflected(Message("half of <your|their> cards (rounded up)"), you)
        if size.word is Operator.SUBTRACT and first == hand and constant(last):
            return _("cards until only {n} are left", n=constant(last))
    fills_hand = is_actions and last == hand and clause.destination == term(Zone.HAND, who)
    if size.word is Operator.SUBTRACT and constant(first) and fills_hand:
        return _("cards up to a hand of {n}", n=constant(first))
    is_full = clause.operation is Operation.HP and clause.value == term(Quantity.MISSING_HP, who)
    return inflected(Message("all <your|their> missing PV"), you) if is_full else ""


def _with_subject(speaker: Speaker, who: str) -> str:
    row, clause = speaker.row, speaker.row.clause
    is_mine = row.is_mine or not row.aims or clause.operation is Operation.NAME
    moves_spirit = clause.target == Term(Target.SPIRIT) and clause.operation is Operation.MOVE
    is_mine |= moves_spirit and row.ability.has_me
    you = speaker.is_you(ME if is_mine else clause.target) and (row.ability.has_me or not is_mine)
    subject = who if not is_mine else speaker.say(ME) if row.ability.has_me else _("one")
    may = clause.optional and (clause.decider is Decider.ME) == (is_mine or clause.target == ME)
    may |= clause.optional and clause.target == ME
    template, values = _predicate(speaker, is_mine)
    text = inflected(template, you, may, **{"who": who} | values)
    if may:
        return inflected(Message("{who} may {act}"), you, who=subject, act=text)
    if moves_spirit and not row.ability.has_me:
        text = _("{moves} (at random, if there is a choice)", moves=text)
    return f"{_if_wanted(speaker, who)}{subject} {text}"


def _predicate(speaker: Speaker, is_mine: bool) -> tuple[Message, dict[str, str]]:
    clause, operation = speaker.row.clause, speaker.row.clause.operation
    if operation.route:
        return _moved(speaker)
    who = ME if clause.target == ME else TARGET
    value = clause.value
    if (
        operation is Operation.HP
        and value
        and value.word is Operator.SUBTRACT
        and value[1] == term(Quantity.HP, who)
        and (constant(value[0]) or 0) > 0
    ):
        return Message("[go|goes|go] to {n} PV"), {"n": speaker.say(value[0])}
    if (
        operation is Operation.MARK
        and clause.what
        and clause.destination == term(Zone.FRONT, speaker.subject)
    ):
        takes = (
            Message("[return|returns|return] {what}") if is_loss(value) else Message("[get|gets|get] {what}")
        )
        return takes, {"what": _amount(speaker, "markers", str(clause.what.value))}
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
    is_removal = operation is Operation.MARK and is_loss(value)
    zone = speaker.zone(clause.destination, False) if is_removal and clause.destination else ""
    return says, {
        "what": _amount(speaker, operation.unit, name),
        "to": zone or speaker.say(clause.destination),
    }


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
    is_seen = manner is Manner.MY_CHOICE and clause.origin == term(Zone.HAND, TARGET)
    said = f"{cards} {say(manner.says)}" if manner else cards
    return _("{cards} (you see the hand)", cards=said) if is_seen else said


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
    says_origin |= operation is Operation.SHUFFLE
    is_own_hand = clause.origin == term(Zone.HAND, speaker.subject)
    whence = speaker.zone(clause.origin, False) if clause.origin and says_origin else ""
    whither = (
        speaker.zone(clause.destination, True)
        if clause.destination and clause.destination != destination
        else ""
    )
    if clause.origin and clause.origin.word in (Zone.PILE, Zone.BOTTOM):
        if operation is Operation.SHUFFLE:
            return Message("[shuffle|shuffles|shuffle] the pile( {of})"), {
                "of": _("of Effets") * (clause.family is Piece.EFFECT)
            }
        if names_of(clause.what):
            whence = _("found by searching the pile")
        elif (
            whence
            and clause.origin.word is Zone.PILE
            and clause.family is Piece.ANY_ACTION
            and (n := constant(clause.value))
        ):
            what, whence = plural("the top card of the pile", "the top {n} cards of the pile", n), ""
    if (
        operation is Operation.PUT
        and is_own_hand
        and clause.destination
        and clause.destination.word is Zone.HAND
    ):
        receiver, is_shared = (
            clause.destination[0],
            row.may_hit_several
            and not speaker.spot.loop
            and not mentions(clause.target, Target.MOST, Target.LEAST),
        )
        if speaker.is_you(receiver):
            return Message("[give|gives|give] you {what}"), {"what": what}
        return Message("[pass|passes|pass] {what} to {receiver}(, {when})"), {
            "what": what,
            "receiver": speaker.say(receiver),
            "when": _("all at the same time") * is_shared,
        }
    is_ordered = mentions(clause.origin, Zone.ASIDE) and mentions(clause.destination, Zone.PILE, Zone.BOTTOM)
    if (
        is_ordered
        and constant(clause.value) != 1
        and clause.manner is not Manner.RANDOM
        and operation is Operation.PUT
    ):
        whither = _("{zone}, in any order", zone=whither)
    is_said = is_own_hand and (
        _count(clause.value) == "" or bool(clause.value and _own_share(speaker, clause.value))
    )
    return operation.says, {
        "what": what,
        "origin": "" if is_said and operation is not Operation.PLAY else whence,
        "to": whither,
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
    if clause.operation is Operation.CANCEL and row.ability.is_shield:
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
            Blow.HORDE: _("Hordes"),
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
        row.ability.moment is When.SUFFERS
        and row.ability.event_things == [Blow.DAMAGE]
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
    is_healing = {Blow.HEALING, Action.BANDAGE} & {*row.ability.event_things}
    return (
        _("that healing is cancelled")
        if is_healing
        else others.get(row.ability.moment) or _("it is cancelled")
    )


def _impersonal(speaker: Speaker, who: str) -> str:
    row, clause = speaker.row, speaker.row.clause
    count = _count(clause.value)
    if clause.operation is Operation.CANCEL and row.ability.moment is When.DEATH:
        return inflected(
            _survives(), speaker.is_you(Term(Target.SUBJECT)), who=speaker.say(Term(Target.SUBJECT)), n=count
        )
    if clause.operation is Operation.CANCEL:
        return _cancelled(speaker)
    if clause.thing is Stat.AMOUNT:
        unit = (
            "cards"
            if row.ability.moment is When.DRAWS
            else "hp"
            if {Blow.HEALING, Action.BANDAGE} & {*row.ability.event_things}
            else "damage"
        )
        if clause.value == Term(Quantity.AMOUNT):
            return _("that is doubled")
        said = clause.value and count == "X" and formula(speaker, _size(clause.value), unit)
        if said:
            return _("take off {what}", what=said) if is_loss(clause.value) else _("add {what}", what=said)
        return inflected(Stat.AMOUNT.says, change=change(unit, count, is_loss(clause.value)))
    if clause.operation is Operation.TRIGGER and clause.thing is not None:
        return (
            say(clause.thing.says)
            if count == 1
            else _("{happening}, {n} times over", happening=clause.thing.says, n=count or "X")
        )
    if clause.operation is Operation.NAME:
        return (
            _("go on to what follows")
            if clause.conditions or row.ability.moment is not When.NOW
            else _("this card is played")
        )
    back = constant(clause.value)
    again = plural("repeat the row above", "repeat the {n} rows above", back) if back else _("start again")
    if row.aims and isinstance(row, Repeat) and row.back_to and row.back_to.clause.target == ME:
        return _("{again}, with {who} in your place", again=again, who=who)
    return _("{again}, with {who}", again=again, who=who) if row.aims else again
