"""Rows that cannot happen at their moment, change their event, or last as they say."""

from sim.cards.ability import CALLED, Do, Repeat
from sim.cards.clause import ME, constant
from sim.cards.refusals.error import ClauseError, refuse
from sim.cards.vocabulary import (
    Action,
    Ban,
    Blow,
    CardType,
    Duration,
    Link,
    Operation,
    Period,
    Piece,
    Quantity,
    Stat,
    When,
    Where,
    Whose,
)
from sim.limits import MAX_VALUE
from sim.problems import Message


def check_moment(row: Do) -> None:
    clause, moment = row.clause, row.clause.moment
    if moment.only_on and (row.ability.type is not moment.only_on or row.is_armed):
        problems = {
            CardType.SPIRIT: Message("only an Esprit has a Furie or a Bénédiction."),
            CardType.RULE: Message("only a Règle can describe the Horde."),
            CardType.EFFECT: Message("only an Effet can be burnt."),
        }
        raise ClauseError("when", problems[moment.only_on])
    refuse(
        moment is When.SET_UP and (row.ability.type is CardType.EFFECT or row.is_armed),
        "when",
        Message("no Effet is in play during set-up."),
    )
    if row.ability.moment is When.ALWAYS:
        refuse(
            not row.is_head or row.is_armed,
            "link",
            Message(
                "a permanent row has no outcome to follow. Give the first row a moment, such as "
                "“suffers(Tir)”."
            ),
        )
        refuse(
            not row.stands or clause.optional,
            "when",
            Message("this operation happens at a moment: name one, such as the start of the turn."),
        )
    refuse(
        row.is_armed and clause.link is Link.OR,
        "link",
        Message("a row with a moment of its own cannot be an option. Link it under one, with “if_so”."),
    )
    if isinstance(row, Repeat):
        refuse(
            constant(clause.value) is None or not row.back_to,
            "value",
            Message("there is no such row above to go back to."),
        )
        sure = clause.link is Link.THEN and not clause.conditions and not clause.optional
        refuse(
            sure, "link", Message("this would repeat for ever: link it with “if_so”, or give it a condition.")
        )


def check_event(row: Do) -> None:
    clause = row.clause
    if clause.operation is Operation.CANCEL and not row.alters:
        own = (
            row.is_head
            and not row.is_armed
            and row.ability.event_can_change
            and row.ability.moment in (When.PLAYS, When.SUFFERS, When.DEATH)
        )
        refuse(
            own and not row.names_its_event,
            "what",
            Message("this cancels something other than the event that triggers it."),
        )
        refuse(
            not clause.what or isinstance(clause.thing, Ban) or clause.thing is Piece.EFFECT,
            "when",
            _no_event(),
        )
    if row.alters:
        refuse(not row.ability.event_can_change, "when", _no_event())
        redirects = clause.operation is Operation.REDIRECT
        fits = (When.SUFFERS, When.INFLICTS, When.AIMED_AT, When.DRAWS, When.TURNS_EFFECT)
        refuse(
            redirects
            and (
                row.ability.moment not in fits
                or (row.ability.moment is When.INFLICTS and Action.EXORCISM in row.ability.event_things)
            ),
            "when",
            Message("this event cannot happen to another player instead."),
        )
        refuse(
            not redirects and clause.target not in (None, ME),
            "target",
            Message(
                "this changes the event itself, and takes no target. To say whose event it is, write for "
                "example “suffers(Tir, neighbours)”."
            ),
        )
    has_amount = row.ability.moment.has_amount and not {Blow.FURY, Blow.HORDE} & {*row.ability.event_things}
    refuse(
        clause.uses(Stat.AMOUNT, Quantity.AMOUNT) and not has_amount,
        "when",
        Message("“amount” needs an event that has one: a loss or gain of PV, or a draw."),
    )
    refuse(
        clause.uses(Where.ORIGIN, Where.DESTINATION) and row.ability.moment not in (When.ENTERS, When.LEAVES),
        "when",
        Message("only “enters” and “leaves” have an origin and a destination."),
    )
    refuse(
        row.ability.watched
        and any(part.word.pick is not None for part in row.ability.watched.walk())
        and not row.is_armed,
        "when",
        Message("pick this player on a row above, and link this row to it."),
    )
    refuse(
        row.ability.watched and Whose.SPIRIT in row.ability.event_things,
        "when",
        Message("what stands in brackets is missing or does not fit this word."),
    )


def _no_event() -> Message:
    return Message("this needs an event that is about to happen, such as “suffers(Tir)”.")


def check_lifetime(row: Do) -> None:
    clause = row.clause
    refuse(
        clause.duration is Duration.TURNS and not 1 <= clause.turns <= MAX_VALUE,
        "duration",
        Message("a duration is 1 to {most} turns.", most=MAX_VALUE),
    )
    refuse(
        clause.duration is Duration.UNTIL_BURNT and row.ability.type is not CardType.EFFECT,
        "duration",
        Message("only an Effet can be burnt."),
    )
    once = not row.stands and (not row.is_head or clause.moment in (*CALLED, When.SET_UP, When.NOW))
    refuse(
        once and clause.duration and clause.operation is not Operation.COPY,
        "duration",
        Message("this happens once and cannot last. To repeat it, trigger it at the start of each turn."),
    )
    if clause.period is Period.UNLIMITED:
        return
    refuse(
        not 1 <= clause.limit <= MAX_VALUE, "limit", Message("a limit is 1 to {most} uses.", most=MAX_VALUE)
    )
    spent = clause.operation in (Operation.CANCEL, Operation.COUNT_AS) or getattr(
        clause.thing, "spent", False
    )
    refuse(
        row.stands and not spent and clause.moment in (When.ALWAYS, When.NOW),
        "limit",
        Message("this holds all the time and is never used up: give it a duration."),
    )
    refuse(
        not row.stands and not row.is_head,
        "limit",
        Message("a limit counts the whole clause: put it on the first row."),
    )
    refuse(
        not row.stands and clause.moment is When.NOW,
        "limit",
        Message("this happens once each time the card is turned: it takes no limit."),
    )
