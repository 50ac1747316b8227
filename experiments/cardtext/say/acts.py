"""Turns what a row does into an act that a grammar can say."""

from collections.abc import Iterator

from experiments.cardtext.compose.terms import ALL, SPIRIT, negated
from experiments.cardtext.grammar.meanings import Meaning, Slots, name_of
from experiments.cardtext.say.terms import Speaker, either
from sim.cards.clause import ME, TARGET, Term, constant, is_loss, term
from sim.cards.meaning import usual_route
from sim.cards.vocabulary import (
    Action,
    Blow,
    CardType,
    Manner,
    Operation,
    Operator,
    Piece,
    Quantity,
    Stat,
    When,
    Zone,
)

_WITH_OBJECT = (Operation.NAME, Operation.REDIRECT, Operation.REPEAT)
_BY_CARDS = {
    Stat.DAMAGE: ("damage", "damage"),
    Stat.RANGE: ("range", "places"),
    Stat.VELOCITY: ("velocity", "lines"),
}
_WHOLE = (Piece.THIS, Piece.PRIME, Piece.COIN)


def has_subject(speaker: Speaker) -> bool:
    """Whether the row's target is the subject of its verb."""
    row = speaker.row
    return row.aims and not row.is_mine and row.clause.operation not in _WITH_OBJECT


def act_of(speaker: Speaker, target: Meaning, more: Slots) -> tuple[Meaning, Meaning]:
    """With the row's value, if no wording of the act holds it."""
    row, clause = speaker.row, speaker.row.clause
    speaker.is_subject = has_subject(speaker) and clause.target not in (ME, SPIRIT)
    base: Slots = {"op": name_of(clause.operation)} | more
    if speaker.is_subject or row.stands or (clause.target == SPIRIT and has_subject(speaker)):
        base = {slot: value for slot, value in base.items() if slot != "form" or not target} | {"who": target}
    else:
        base |= {"who": "you"} if "may" in more else {"form": more.get("form", "vous")}
        base |= {"whom": target} if row.aims and not has_subject(speaker) else {}
    if clause.operation is Operation.TRIGGER and clause.target == SPIRIT:
        base = {slot: value for slot, value in base.items() if slot != "form"} | {"who": "Target.SPIRIT"}
    ways = list(_standing(speaker, base) if clause.operation.stands else _deed(speaker, base))
    is_unsaid = not any("n" in way for way in ways) and constant(clause.value) not in (0, 1)
    value = (
        speaker.inside(clause.value, Quantity.HP.sort)
        if is_unsaid and not _is_usual_damage(speaker)
        else None
    )
    return either(*(frozenset((k, v) for k, v in way.items() if v is not None) for way in ways)), value


def _is_usual_damage(speaker: Speaker) -> bool:
    clause = speaker.row.clause
    return clause.operation is Operation.INFLICT and constant(clause.value) == (
        2 if clause.thing is Action.ROULETTE else 1
    )


def _amounts(speaker: Speaker, value: Term | None, unit: str, is_owned: bool = False) -> list[Slots]:
    assert value
    ways: list[Slots] = []
    owner = {"theirs": 1} if speaker.is_subject else {"yours": 1}
    if value.word is Quantity.ALL:
        is_all = unit in ("cards", "markers") and not speaker.is_plain
        ways.append({"n": "Quantity.ALL"} | ((owner if is_owned else {}) if is_all else {"utmost": 1}))
    elif constant(value) is None and value.sort is Quantity.HP.sort and not speaker.is_plain:
        ways.append(_as_printed(speaker, value, unit, owner))
    if value.word is Quantity.CHOSEN and (not value.arg(0) or constant(value[0]) is not None):
        ways.insert(0, {"n": ("Quantity.CHOSEN", constant(value[0])) if value.arg(0) else "Quantity.CHOSEN"})
    return [way | {"unit": unit} for way in (*ways, {"n": speaker.inside(value, Quantity.HP.sort)})]


def _as_printed(speaker: Speaker, value: Term, unit: str, owner: Slots) -> Slots:
    """A formula as a card would put it."""
    word, (left, right) = value.word, (constant(value.arg(n)) for n in (0, 1))
    own = TARGET if speaker.is_subject else ME
    whole = {"cards": term(Quantity.HAND, own, None), "hp": term(Quantity.HP, own)}.get(unit)
    if word is (Quantity.AMOUNT if speaker.row.is_head else Quantity.DONE):
        return {"n": "as_many"}
    if word is Operator.IF and right is not None and constant(value[2]) is not None:
        return {"n": ("Operator.IF", speaker(value[0]), right, constant(value[2]))}
    if word is Operator.DIVIDE and right == 2 and whole and value[0] in (whole, term(Operator.ADD, whole, 1)):
        return {"n": "half"} | owner | ({} if value[0] == whole else {"rounded": "up"})
    if word is Operator.SUBTRACT and unit == "cards" and whole in value.args and (left or right):
        sides = (size or ("Quantity.HAND", "self") for size in (left, right))
        return {"n": ("Operator.SUBTRACT", *sides)} | owner
    if (
        word is Operator.MIN
        and right is not None
        and "per" in (most := _as_printed(speaker, value[0], "", {}))
    ):
        return most | {"cap": right}
    is_multiple = word is Operator.MULTIPLY and left and left > 1
    return {"n": left, "per": speaker(value[1])} if is_multiple else {"n": 1, "per": speaker(value)}


def _size(value: Term | None) -> tuple[Term | None, bool]:
    """Of a signed value: without its sign, and whether that is a minus."""
    if value and is_loss(value):
        size = value[0] if value.word is Operator.NEGATE else negated(value)
        if negated(size) == value and not is_loss(size):
            return size, True
    return value, False


def _deed(speaker: Speaker, act: Slots) -> Iterator[Slots]:
    row, clause, operation = speaker.row, speaker.row.clause, speaker.row.clause.operation
    value, is_one = clause.value, constant(clause.value) == 1
    own = ME if clause.target == ME else TARGET
    if operation.route or operation is Operation.SHOW:
        yield from _cards(speaker, act)
    elif operation.signed:
        size, is_lost = _size(value)
        act |= {"loss": 1} if is_lost else {}
        if operation is Operation.MARK:
            is_own = bool(clause.what) and clause.destination == term(Zone.FRONT, own) and row.aims
            act |= {"mark": clause.what and clause.what.value} | (
                {"own": 1} if is_own else {"to": speaker.inside(clause.destination)}
            )
        elif (
            operation is Operation.HP
            and value
            and value.word is Operator.SUBTRACT
            and value[1] == term(Quantity.HP, own)
            and constant(value[0])
        ):
            yield act | {"n": ("up_to", constant(value[0]))}
        yield from (act | way for way in _amounts(speaker, size, operation.unit, "own" in act))
    elif operation in (Operation.MOVE, Operation.PUSH):
        to = clause.destination and speaker(clause.destination)
        unit = "times" if to else "steps" if operation is Operation.MOVE else "places"
        yield from (
            act | {"to": to} | way for way in ([{}] if to and is_one else _amounts(speaker, value, unit))
        )
    elif operation is Operation.NAME and clause.target == ME:
        rolls = any(other.clause.uses(Quantity.DIE) for other in row.ability.rows if other.index > row.index)
        yield act | {"whom": None} | ({"op": "roll"} if rolls and not speaker.is_plain else {})
    elif operation is Operation.REDIRECT:
        yield from (act | _cancelled(speaker), act)
    elif operation is Operation.REPEAT:
        yield act | {"n": constant(value) or None}
    else:
        act |= {"what": clause.what and speaker(clause.what)}
        is_usual = (
            _is_usual_damage(speaker) if operation is Operation.INFLICT else is_one or not operation.unit
        )
        yield from (act | way for way in ([{}] if is_usual else _amounts(speaker, value, operation.unit)))


def _cards(speaker: Speaker, act: Slots) -> Iterator[Slots]:
    row, clause, operation = speaker.row, speaker.row.clause, speaker.row.clause.operation
    (origin, destination), own = usual_route(row), ME if clause.target == ME else TARGET
    is_plain, size = speaker.is_plain, constant(clause.value)
    act |= {
        "what": clause.what and speaker(clause.what),
        "manner": name_of(clause.manner) if clause.manner else None,
    }
    act |= {"manner": "yours"} if clause.manner is Manner.MY_CHOICE and not is_plain else {}
    if operation is Operation.SHOW and not clause.what and not clause.manner:
        yield act | ({"theirs": 1} if speaker.is_subject else {"yours": 1})
        return
    if (
        operation is Operation.LOOK
        and row.is_mine
        and (clause.origin, clause.destination) == (origin, destination)
        and not clause.what
    ):
        yield act | {"hand": 1}
        return
    if (
        operation is Operation.SHUFFLE
        and clause.origin == Term(Zone.PILE)
        and clause.family in (Piece.ANY_ACTION, Piece.EFFECT)
        and size == 1
        and clause.destination == destination
    ):
        yield act | {"from": "Zone.PILE"}
    says_origin = clause.origin != origin or operation in (
        Operation.RECOVER,
        Operation.TURN_UP,
        Operation.LOOK,
    )
    act |= {"from": speaker.inside(clause.origin) if says_origin else None}
    act |= {"to": speaker.inside(clause.destination) if clause.destination != destination else None}
    if operation is Operation.PLAY and clause.family is Piece.ANY_ACTION and not clause.origin:
        act["free"] = 1
    if operation is Operation.STEAL and not (clause.what or clause.manner or is_plain) and size:
        act["manner"] = "Manner.RANDOM"
    to = clause.destination
    if (
        operation is Operation.PUT
        and speaker.is_subject
        and not says_origin
        and to
        and to.word is Zone.HAND
        and not is_plain
    ):
        act |= {"op": "Operation.GIVE", "to": None, "whom": speaker.inside(to[0])}
    if clause.family in _WHOLE:
        yield act
        return
    if clause.origin == Term(Zone.PILE) and says_origin and size and not clause.what and not is_plain:
        yield act | {"unit": "cards", "top": 1, "n": size if size > 1 else None}
    is_owned = clause.origin == term(Zone.HAND, own) and not row.is_mine
    yield from (act | way for way in _amounts(speaker, clause.value, "cards", is_owned))


def _standing(speaker: Speaker, act: Slots) -> Iterator[Slots]:
    row, clause, thing = speaker.row, speaker.row.clause, speaker.row.clause.thing
    what, moment = clause.what and speaker(clause.what), row.ability.moment
    if isinstance(thing, Stat):
        yield from _change(speaker, act, thing)
    elif clause.operation is Operation.CANCEL and (row.alters or act.pop("as_event", None)):
        is_saved = moment is When.DEATH
        act = {slot: value for slot, value in act.items() if slot != "who" or "may" in act} | (
            {} if "may" in act else {"form": act.get("form", "vous")}
        )
        yield from (
            (act | way | {"event": "dies"} for way in _amounts(speaker, clause.value, "hp"))
            if is_saved
            else [act | _cancelled(speaker), act]
        )
    elif clause.operation is Operation.CANCEL:
        act |= {"shield": 1} if row.ability.is_shield else {}
        if row.cancels_own_card and (moment is When.PLAYS or not row.ability.is_shield):
            yield from [act | {"op": "void", "kinds": what, "who": _owner(speaker, act["who"])}] * (
                not speaker.is_plain or row.ability.is_shield
            )
        ways = _amounts(speaker, clause.value, "hp") if thing is Blow.DEATH else [{}]
        yield from (act | {"what": what} | way for way in ways)
    else:
        act |= {"what": what, "to": clause.destination and speaker(clause.destination)}
        is_for_all = clause.target == ALL and not clause.conditions and not speaker.is_plain
        yield act | {"not": 1} | ({"who": ("nobody", "anyone")} if is_for_all else {})
        yield act


def _owner(speaker: Speaker, who: Meaning) -> Meaning:
    """As in "les Tirs de…"."""
    clause = speaker.row.clause
    if (
        clause.target == ALL
        and not (speaker.is_plain or clause.conditions)
        and speaker.row.ability.type is not CardType.CHARACTER
    ):
        return "anyone"
    return ("paren", who) if clause.target and isinstance(clause.target.word, Operator) else who


def _cancelled(speaker: Speaker) -> Slots:
    """The event that a row stops, for it to be named."""
    ability = speaker.row.ability
    moment, things = ability.moment, ability.trigger.arg(0)
    if speaker.is_plain:
        return {}
    if moment in (When.MISSES, When.DODGES):
        return {"event": ("When.SUFFERS", "Action.DODGE")}
    if things and not things.args and moment not in (When.DRAWS, When.DISCARDS):
        return {"event": ("When.SUFFERS", speaker(things))}
    return {"event": name_of(When.ENTERS if moment is When.LEAVES else moment)}


def _change(speaker: Speaker, act: Slots, stat: Stat) -> Iterator[Slots]:
    row, clause = speaker.row, speaker.row.clause
    size, is_lost = _size(clause.value)
    act |= {"by": "less" if is_lost else "more", "what": name_of(stat)}
    unit = {"cards": "cards", "steps": "steps", "places": "places"}.get(stat.unit, "hp")
    if stat is Stat.AMOUNT:
        act = {slot: value for slot, value in act.items() if slot not in ("form", "who")}
        things, literal = row.ability.event_things, act | {"n": speaker.inside(size, Quantity.HP.sort)}
        if row.ability.moment is When.DRAWS:
            yield from (act | way for way in _amounts(speaker, size, "cards"))
        elif len(things) == 1 and isinstance(things[0], Action) and not speaker.is_plain:
            heals = things[0] is Action.BANDAGE
            act |= {"kinds": name_of(things[0]), "who": "meant", "what": "Stat.HEAL" if heals else "damage"}
            yield from (act | way for way in _amounts(speaker, size, "hp" if heals else "damage"))
        yield literal
        return
    if stat in _BY_CARDS or stat is Stat.HEAL:
        act["who"] = _owner(speaker, act["who"])
    if stat in _BY_CARDS and clause.what:
        what, unit = _BY_CARDS[stat]
        act |= {"what": what, "kinds": speaker(clause.what[0])}
    act |= {"kinds": "Action.BANDAGE"} if stat is Stat.HEAL else {"each_draw": 1} if stat is Stat.DRAW else {}
    yield from (act | way for way in _amounts(speaker, size, unit))
