"""Turns a row into the pieces of its sentence."""

from collections.abc import Set

from experiments.cardtext.compose.durations import has_passed
from experiments.cardtext.compose.finish import speaks_to_another
from experiments.cardtext.compose.scene import SINGLE
from experiments.cardtext.compose.terms import ALL, SPIRIT
from experiments.cardtext.grammar.meanings import Meaning, Slots, call, name_of
from experiments.cardtext.say.acts import act_of, has_subject
from experiments.cardtext.say.terms import Speaker
from sim.cards.ability import CALLED, Do, Owner
from sim.cards.clause import ME, TARGET, Term, mentions
from sim.cards.tree import other_options
from sim.cards.vocabulary import (
    CardType,
    Decider,
    Duration,
    Link,
    Operation,
    Period,
    Piece,
    Target,
    When,
    Whose,
    Zone,
)

# The ways in which a sentence can be made more explicit, each with the cells that it may set right.
STRESSES = {
    "moment": ("when", "link", "duration", "optional"),
    "players": (
        "target",
        "conditions",
        "value",
        "origin",
        "destination",
        "what",
        "operation",
        "manner",
        "when",
    ),
    "whose": ("when",),
    "aside": ("target",),
    "decider": ("decider", "optional"),
    "link": ("link",),
    "time": ("duration", "turns"),
    "besides": ("value",),
    "letter": (),
    "brackets": (),
}
_AT_A_PLACE = (When.ENTERS, When.LEAVES, When.STAYS)
_COMMA = {"pause": "comma"}


def pieces_of(row: Do, stress: Set[str], mentioned: list[Term]) -> list[Slots]:
    clause = row.clause
    speaker = Speaker(row, "players" in stress, "brackets" in stress, mentioned)
    as_event = (
        row.ability.is_shield
        and clause.target == ME
        and row.ability.type is not CardType.EFFECT
        and "moment" not in stress
    )
    moment = _moment(speaker, stress) if row.is_head and (as_event or not row.ability.is_shield) else None
    span, lasts = _durations(row, stress)
    is_label = clause.moment in (When.FURY, When.BLESSING)
    opening = [_scope(row, stress), span and {"lasts": span}, _limit(row)]
    opening.insert(0 if is_label else len(opening), moment and {"moment": frozenset(moment.items())})
    is_aside = "aside" in stress and not row.aims and clause.target
    opening.append(is_aside and {"aside": speaker.inside(clause.target)})
    tests, sorting = _tests(row)
    opening += [{"test": _all_of(speaker, tests)}] if tests else []
    offer, may = _offer(speaker, stress)
    target, rest = _target(speaker, sorting)
    act, value = act_of(speaker, target, may | ({"as_event": 1} if as_event else {}))
    pieces = [*_link(row, stress)]
    for piece in filter(None, [*opening, offer]):
        pieces += [piece] if is_label and "moment" in piece else [piece, _COMMA]
    pieces += [
        {"act": act},
        *([{"extra": 1}] if "besides" in stress and "letter" not in stress else []),
        *([{"worth": value}] if value is not None else []),
        *([{"lasts": lasts}] if lasts else []),
    ]
    pieces += [_COMMA, {"test": _all_of(speaker, rest), "only_if": 1}] if rest else []
    return pieces + [{"exact": 1}] * ("letter" in stress)


def deed_of(row: Do, decider: Decider) -> Meaning:
    """What it does, with no moment and no condition: in the infinitive, if whoever decides is who does it."""
    speaker = Speaker(row, False, False)
    target = row.clause.target and speaker(row.clause.target)
    is_theirs = (
        decider is Decider.TARGET and has_subject(speaker) and row.clause.target != ME and not row.stands
    )
    as_event = {"as_event": 1} if row.ability.is_shield and row.clause.target == ME else {}
    return act_of(speaker, None if is_theirs else target, {"form": "infinitive", **as_event})[0]


def _all_of(speaker: Speaker, tests: list[Term]) -> Meaning:
    found = speaker.inside(tests[0]) if tests[1:] else speaker(tests[0])
    for test in tests[1:]:
        found = ("Operator.AND", found, speaker.inside(test))
    return found


def _tests(row: Do) -> tuple[list[Term], list[Term]]:
    """Those that are said before the act, and those that need its target to have been named."""
    tests = list(row.clause.conditions)
    is_own = row.aims and not row.means_given and row.clause.target != TARGET
    first = next((n for n, test in enumerate(tests) if is_own and mentions(test, Target.TARGET)), len(tests))
    return tests[:first], tests[first:]


def _target(speaker: Speaker, sorting: list[Term]) -> tuple[Meaning, list[Term]]:
    """With the one condition that sorts it, where a relative clause can hold that."""
    row, target = speaker.row, speaker.row.clause.target
    if not target or not row.aims:
        return None, sorting
    below = row.ability.card[row.index + 1 : row.index + 2]
    is_followed = any(other.clause.link in (Link.IF_SO, Link.OTHERWISE, Link.OR) for other in below)
    is_plain_group = target == ALL or (
        target.word in (Target.OTHERS, Target.NEIGHBOURS, Target.SAME_PLACE) and target[0] == ME
    )
    if (
        len(sorting) == 1
        and is_plain_group
        and not (is_followed or speaker.is_plain)
        and (meets := speaker.predicate(sorting[0], TARGET))
    ):
        group = speaker(target)
        return ("where", group[1] if group[0] == "either" else group, meets), []
    return speaker(target), sorting


def _link(row: Do, stress: Set[str]) -> list[Slots]:
    link = row.clause.link
    tested = next(
        (
            above
            for above in row.above
            if above.starts_step
            or above.clause.optional
            or above.clause.conditions
            or above.clause.link is Link.OR
        ),
        None,
    )
    if not link or not tested:
        return []
    is_a_case = bool(tested.clause.conditions and not tested.clause.optional) and not (
        tested.is_head
        and link is Link.IF_SO
        and not any(o.clause.link is Link.OTHERWISE for o in row.ability.rows)
    )
    if link is Link.THEN:
        is_after_a_case = (
            (tested.clause.conditions and not tested.is_head)
            or tested.clause.optional
            or not row.above[0].starts_step
        )
        name = (
            "exact"
            if "link" in stress
            else "anyway"
            if is_after_a_case and not row.ability.head.tests
            else "then"
        )
        return [{"link": name}, *[_COMMA] * (name != "then" or row.is_head or bool(row.clause.conditions))]
    if link is Link.OR:
        return [{"link": "or"}, *[_COMMA] * bool(row.clause.conditions)]
    if link is Link.OTHERWISE:
        return [
            {"link": "otherwise" if is_a_case or tested.clause.conditions or "link" in stress else "failing"},
            _COMMA,
        ]
    if row.above[0].clause.link is Link.OTHERWISE and row.above[0] is not tested:
        return [{"link": "if_so", "done": "first"}, _COMMA]
    is_mine = tested.clause.optional and tested.clause.decider is Decider.ME
    return [{"link": "if_so"} | ({} if is_a_case else {"done": "you" if is_mine else 1}), _COMMA]


def _scope(row: Do, stress: Set[str]) -> Slots | None:
    """Who "vous" is, where it is not simply the card's player."""
    ability, clause = row.ability, row.clause
    if not row.is_head or clause.link or ability.moment in (When.NOW, When.BURNT, *CALLED):
        return None
    if ability.type is CardType.ACTION:
        return {"scope": "always"}
    if ability.type is CardType.PLACE or (ability.is_sited and ability.owner is Owner.EACH):
        if ability.moment in _AT_A_PLACE and not ability.watched:
            return None if ability.type is CardType.PLACE else {"scope": "each"}
        is_simple = (
            ability.type is CardType.PLACE
            and clause.target == ME
            and not ability.watched
            and "letter" not in stress
        )
        return {"place": "here"} if is_simple else {"scope": "here"}
    at_once = (other.clause for other in ability.card[: row.index] if other.ability.moment is When.NOW)
    if any(
        c.thing is Piece.THIS
        and c.destination
        and c.destination.word is Zone.FRONT
        and c.destination[0] != ME
        for c in at_once
    ):
        return {"scope": "holder"}
    is_shared = (
        ability.type in (CardType.RULE, CardType.SPIRIT)
        and ability.has_me
        and (ability.is_for_each or not ability.watched)
    )
    return {"scope": "each"} if is_shared or speaks_to_another(row) else None


def _moment(speaker: Speaker, stress: Set[str]) -> Slots | None:
    row, ability = speaker.row, speaker.row.ability
    moment, things, watched = ability.moment, ability.trigger.arg(0), ability.watched
    if moment in (When.NOW, When.ALWAYS):
        follows = any(other.ability.moment is not When.NOW for other in ability.card[: row.index])
        return {"event": name_of(moment)} if "moment" in stress or (moment is When.NOW and follows) else None
    once = {"next": 1} if _is_once(row) else {}
    if not moment.is_event:
        return {"event": name_of(moment)} | once
    who = (
        "you"
        if not watched
        else ("Target.ME" if "whose" in stress else "you")
        if watched == ME
        else speaker.inside(watched)
    )
    who = ("one", who) if watched and watched.word not in SINGLE else who
    event = call(
        name_of(moment),
        things and speaker(things) if moment is not When.DEATH else things and name_of(things.word),
    )
    if moment is When.DEATH and things:
        if things.word is Whose.SPIRIT:
            return {"event": event} | once
        is_rivals = things.word is Whose.RIVAL and not watched
        who, event = (
            (("one", "rivals"), "dies")
            if is_rivals
            else (who, "dies" if things.word is Whose.ME and "players" not in stress else event)
        )
    is_coming = (ability.is_early or ability.is_shield) and moment not in (When.PLAYS, When.AIMED_AT)
    is_here = moment in _AT_A_PLACE and not watched and (ability.type is CardType.PLACE or ability.is_sited)
    return (
        {"event": event, "who": who}
        | once
        | ({"early": 1} if is_coming else {})
        | ({"place": "here"} if is_here else {})
    )


def _is_once(row: Do) -> bool:
    clause = row.clause
    return row.is_armed and (clause.limit, clause.period, clause.pooled) == (1, Period.GAME, False)


def _limit(row: Do) -> Slots | None:
    clause = row.clause
    if not clause.period or _is_once(row):
        return None
    return {"limit": clause.limit, "period": name_of(clause.period)} | (
        {"pooled": 1} if clause.pooled else {}
    )


def _durations(row: Do, stress: Set[str]) -> tuple[Meaning, Meaning]:
    """How long the row waits for its moment, and how long what it then sets off lasts."""
    clause, ability = row.clause, row.ability
    is_played = ability.type is CardType.EFFECT or ability.root.moment is When.NOW
    is_cast = (
        (row.stands or clause.operation is Operation.COPY)
        and ability.moment is not When.ALWAYS
        and not ability.is_shield
    )
    is_natural = "time" not in stress
    said: Meaning = name_of(clause.duration)
    if clause.duration is Duration.TURNS:
        counts = clause.turns + has_passed(row) if is_natural and (is_played or row.is_armed) else 0
        said = {1: "this", 2: "until_next"}.get(counts, (said, clause.turns))
    brief = "this" if is_natural and not has_passed(row) else "Duration.INSTANT"
    if row.is_head and ability.moment is not When.NOW and (ability.type is CardType.EFFECT or row.is_armed):
        is_endless = clause.duration is (
            Duration.UNTIL_BURNT if ability.type is CardType.EFFECT else Duration.GAME
        )
        is_unsaid = is_endless and (_is_once(row) or ability.moment is When.BURNT) and is_natural
        return None if is_unsaid else said, "Duration.INSTANT" if is_cast and row.stands else None
    if is_cast:
        return None, said if clause.duration else brief
    return (
        "opening",
        clause.turns,
    ) if clause.duration is Duration.TURNS else said if clause.duration else None, None


def _offer(speaker: Speaker, stress: Set[str]) -> tuple[Slots | None, Slots]:
    """What says who decides, before the act and inside it."""
    row, clause = speaker.row, speaker.row.clause
    is_theirs = has_subject(speaker) and clause.target not in (ME, SPIRIT)
    is_usual = clause.decider is (Decider.TARGET if is_theirs else Decider.ME) and "decider" not in stress
    decider = {"decider": name_of(clause.decider)}
    if clause.optional:
        is_a_verb = is_usual and not row.stands and not row.alters and clause.target != SPIRIT
        return (None, {"may": 1}) if is_a_verb else (decider | {"may": 1}, {})
    if other_options(row) and is_usual and is_theirs:
        return {"choice": 1}, {}
    return (
        decider | {"choice": 1} if clause.decider and (other_options(row) or "decider" in stress) else None
    ), {}
