"""Rows that cannot be played, or would not do what they say. Each refusal names the cell at fault."""

from sim.cards.clause import ME, Term, constant, listed, mentions
from sim.cards.rows import CALLED, Row, is_loss, is_secret
from sim.cards.vocabulary import (
    Action,
    Ban,
    Blow,
    CardType,
    Decider,
    Duration,
    Leaf,
    Link,
    Manner,
    Operation,
    Period,
    Piece,
    Quantity,
    Stat,
    Target,
    When,
    Where,
    Whose,
    Zone,
)
from sim.limits import MAX_COMPARED, MAX_CONDITIONS, MAX_PICKS, MAX_TERMS, MAX_VALUE
from sim.problems import Message

_FOR_THE_SPIRIT = (Operation.HP, Operation.TRIGGER, Operation.MOVE, Operation.PUSH, Operation.INFLICT)
_KINDS = (Leaf.ACTION, Piece.ANY_ACTION, Piece.NAMED, *Action)
_NOT_FOR_ACTIONS = (Zone.TABLE,)
_NOT_FOR_EFFECTS = (Zone.PLAYED,)
_FOR_ANATHEMAS = (Zone.PILE, Zone.BOTTOM, Zone.ASIDE, Zone.DISCARDS)


class ClauseError(ValueError):
    """`field` is the Clause field at fault, and `row` the row of the card, from 0."""

    def __init__(self, field: str, message: Message, row: int = 0) -> None:
        super().__init__(field, message)
        self.field, self.message, self.row = field, message, row


def _refuse(wrong: object, field: str, message: Message) -> None:
    if wrong:
        raise ClauseError(field, message)


def check_cells(row: Row) -> None:
    """What can be told from a row as it is typed."""
    clause, operation = row.clause, row.clause.operation
    _refuse(
        clause.link and not row.index,
        "link",
        Message("a card's first row has no row above it to be linked to."),
    )
    _refuse(
        clause.link is Link.OR and clause.optional,
        "link",
        Message("put “may” on the first of the rows to choose between."),
    )
    _refuse(
        len(clause.conditions) > MAX_CONDITIONS,
        "conditions",
        Message("a clause has at most {most} conditions.", most=MAX_CONDITIONS),
    )
    parts = [part for cell in clause.expressions for part in cell.walk()]
    numbers = [constant(part) or 0 for condition in clause.conditions for part in condition.walk()]
    _refuse(
        max(map(abs, numbers), default=0) > MAX_COMPARED,
        "conditions",
        Message("a condition compares with at most {most}.", most=MAX_COMPARED),
    )
    _refuse(
        len({part.word.pick for part in parts} - {None}) > MAX_PICKS,
        "target",
        Message("a row makes at most {most} choices.", most=MAX_PICKS),
    )
    missing = operation.needs_what and not clause.what and operation is not Operation.CANCEL
    _refuse(missing, "what", Message("this is missing or does not fit the operation."))
    kinds = [thing.word in _KINDS for thing in listed(clause.what)]
    _refuse(
        len(kinds) > 1 and not all(kinds),
        "what",
        Message("only Actions can be listed together: give each of these its own row."),
    )
    _refuse(
        clause.origin and not operation.route,
        "origin",
        Message("this operation takes nothing here: leave the cell empty."),
    )
    _refuse(
        clause.destination and not operation.goes_to and not _is_route_end(row),
        "destination",
        Message("this operation takes nothing here: leave the cell empty."),
    )
    _check_value(row)


def _is_route_end(row: Row) -> bool:
    route, destination = row.clause.operation.route, row.clause.destination
    return bool(route and destination and destination.word in (route[1], Zone.FRONT))


def _check_value(row: Row) -> None:
    clause, operation = row.clause, row.clause.operation
    value = constant(clause.value)
    numbers = [constant(part) or 0 for part in clause.value.walk()] if clause.value else []
    _refuse(
        max(map(abs, numbers), default=0) > MAX_VALUE,
        "value",
        Message("a value lies between -{most} and {most}.", most=MAX_VALUE),
    )
    if operation.signed:
        _refuse(not clause.value, "value", Message("this operation needs a number, such as -1 or 2."))
        return
    _refuse(
        is_loss(clause.value), "value", Message("this operation takes a count, which cannot be negative.")
    )
    saves = operation is Operation.CANCEL and (
        clause.thing is Blow.DEATH or (not clause.what and row.moment is When.DEATH)
    )
    _refuse(
        not operation.unit and not saves and clause.value and value != 1,
        "value",
        Message("this operation takes no number: leave the cell empty."),
    )
    _refuse(saves and value == 0, "value", Message("a player who escapes death keeps at least 1 PV."))


def check_row(row: Row) -> None:
    """The same once the row is complete."""
    for check in (_check_moment, _check_event, _check_target, _check_zones, _check_lifetime, _check_measures):
        check(row)
    _refuse(
        any(sum(1 for _ in cell.walk()) > MAX_TERMS for cell in row.clause.expressions),
        "conditions",
        Message("a cell holds at most {most} words and numbers.", most=MAX_TERMS),
    )


def _check_moment(row: Row) -> None:
    clause, moment = row.clause, row.clause.moment
    if moment.only_on and (row.type is not moment.only_on or row.is_armed):
        problems = {
            CardType.SPIRIT: Message("only an Esprit has a Furie or a Bénédiction."),
            CardType.RULE: Message("only a Règle can describe the Horde."),
            CardType.EFFECT: Message("only an Effet can be burnt."),
        }
        raise ClauseError("when", problems[moment.only_on])
    _refuse(
        moment is When.SET_UP and (row.type is CardType.EFFECT or row.is_armed),
        "when",
        Message("no Effet is in play during set-up."),
    )
    if row.moment is When.ALWAYS:
        _refuse(
            not row.is_head or row.is_armed,
            "link",
            Message(
                "a permanent row has no outcome to follow. Give the first row a moment, such as "
                "“suffers(Tir)”."
            ),
        )
        _refuse(
            not row.stands or clause.optional,
            "when",
            Message("this operation happens at a moment: name one, such as the start of the turn."),
        )
    _refuse(
        row.is_armed and clause.link is Link.OR,
        "link",
        Message("a row with a moment of its own cannot be an option. Link it under one, with “if_so”."),
    )
    if clause.operation is Operation.REPEAT:
        back = constant(clause.value)
        _refuse(
            row.is_head or back is None or back > len(row.above),
            "value",
            Message("there is no such row above to go back to."),
        )
        sure = clause.link is Link.THEN and not clause.conditions and not clause.optional
        _refuse(
            sure, "link", Message("this would repeat for ever: link it with “if_so”, or give it a condition.")
        )


def _check_event(row: Row) -> None:
    clause = row.clause
    if clause.operation is Operation.CANCEL and not row.alters:
        own = (
            row.is_head
            and not row.is_armed
            and row.event_can_change
            and row.moment in (When.PLAYS, When.SUFFERS, When.DEATH)
        )
        _refuse(
            own and not row.names_its_event,
            "what",
            Message("this cancels something other than the event that triggers it."),
        )
        _refuse(
            not clause.what or isinstance(clause.thing, Ban) or clause.thing is Piece.EFFECT,
            "when",
            _no_event(),
        )
    if row.alters:
        _refuse(not row.event_can_change, "when", _no_event())
        redirects = clause.operation is Operation.REDIRECT
        fits = (When.SUFFERS, When.INFLICTS, When.AIMED_AT, When.DRAWS, When.TURNS_EFFECT)
        _refuse(
            redirects
            and (
                row.moment not in fits
                or (row.moment is When.INFLICTS and Action.EXORCISM in row.event_things)
            ),
            "when",
            Message("this event cannot happen to another player instead."),
        )
        _refuse(
            not redirects and clause.target not in (None, ME),
            "target",
            Message(
                "this changes the event itself, and takes no target. To say whose event it is, write for "
                "example “suffers(Tir, neighbours)”."
            ),
        )
    has_amount = row.moment.has_amount and Blow.FURY not in row.event_things
    _refuse(
        clause.uses(Stat.AMOUNT, Quantity.AMOUNT) and not has_amount,
        "when",
        Message("“amount” needs an event that has one: a loss or gain of PV, or a draw."),
    )
    _refuse(
        clause.uses(Where.ORIGIN, Where.DESTINATION) and row.moment not in (When.ENTERS, When.LEAVES),
        "when",
        Message("only “enters” and “leaves” have an origin and a destination."),
    )
    _refuse(
        row.watched and any(part.word.pick is not None for part in row.watched.walk()) and not row.is_armed,
        "when",
        Message("pick this player on a row above, and link this row to it."),
    )
    _refuse(
        row.watched and Whose.SPIRIT in row.event_things,
        "when",
        Message("what stands in brackets is missing or does not fit this word."),
    )


def _no_event() -> Message:
    return Message("this needs an event that is about to happen, such as “suffers(Tir)”.")


def _check_target(row: Row) -> None:
    clause, target = row.clause, row.clause.target
    at_spirit = target == Term(Target.SPIRIT)
    _refuse(
        not at_spirit and Term(Target.SPIRIT) in listed(target),
        "target",
        Message("give the Esprit a row of its own."),
    )
    _refuse(
        at_spirit and clause.operation not in _FOR_THE_SPIRIT,
        "target",
        Message("an Esprit can only gain or lose PV, be moved, or suffer an Exorcisme."),
    )
    _refuse(
        clause.operation is Operation.INFLICT and at_spirit != (clause.thing is Action.EXORCISM),
        "target",
        Message("an Exorcisme hits the Esprit, not a player."),
    )
    _refuse(mentions(target, Target.DEAD), "target", Message("the dead can only be counted."))
    has_event = row.moment.is_event or row.moment.has_source
    _refuse(
        mentions(target, Target.SOURCE, Target.SUBJECT) and not has_event,
        "target",
        Message("this target needs an event to come from, such as a Tir received."),
    )
    _refuse(
        mentions(target, Target.TARGET) and not clause.link,
        "target",
        Message("“target” is the player of a row above: link this row to it, with “then” for example."),
    )
    harms = (
        row.is_mine
        and clause.operation not in (Operation.PUSH, Operation.INFLICT)
        and not (clause.operation is Operation.GIVE and clause.family is not Piece.ANY_ACTION)
    )
    _refuse(
        harms and target == ME,
        "target",
        Message("name the other player: nobody steals from or swaps with themself."),
    )
    _refuse(
        not row.has_me and row.needs_me and row.aims,
        "target",
        Message("a Furie or Horde has no player of its own: aim it at its victims."),
    )
    picks = any(
        part.word.pick is not None and part.word is not Target.VICTIMS
        for cell in clause.expressions
        for part in cell.walk()
    )
    unplayed = row.moment is When.ALWAYS and row.type is not CardType.EFFECT
    _refuse(
        (unplayed or row.is_shield) and picks,
        "target",
        Message("this target is picked at a moment: name one, such as set-up."),
    )
    _refuse(clause.decider is Decider.ME and not row.has_me, "link", _nobody())
    _refuse(
        clause.decider is Decider.TARGET
        and not row.aims
        and (row.is_head or not any(above.names_players for above in row.above)),
        "link",
        _nobody(),
    )
    in_a_round = any(
        above.goes_by_target and above.may_hit_several and [above, *above.rest_of_step][-1] is row.above[0]
        for above in row.above
    )
    _refuse(
        row.is_armed and in_a_round and (clause.link is not Link.THEN or clause.uses(Target.TARGET)),
        "when",
        Message("a row with a moment of its own cannot follow each player of a round."),
    )
    if row.goes_by_target and row.may_hit_several:
        nested = any(
            above.goes_by_target and above.may_hit_several and row in above.rest_of_step
            for above in row.above
        )
        _refuse(
            nested,
            "target",
            Message("a row above already goes from player to player: start this one with “then”."),
        )


def _nobody() -> Message:
    return Message("there is no such player here to decide.")


def _check_zones(row: Row) -> None:
    clause, family = row.clause, row.clause.family
    if clause.operation is Operation.COUNT_AS:
        _refuse(
            len(listed(clause.destination)) != 1 or mentions(clause.destination, Piece.ANY_ACTION),
            "destination",
            Message("name the one Action that they count as."),
        )
    is_whole = (
        (family is Piece.THIS and clause.operation is not Operation.MARK)
        or (clause.operation is Operation.LOOK and mentions(clause.origin, Zone.HAND))
        or (clause.operation is Operation.SHOW and not clause.what and clause.manner is Manner.USUAL)
    )
    _refuse(
        is_whole and constant(clause.value) not in (None, 1),
        "value",
        Message("this operation takes no number: leave the cell empty."),
    )
    holders = (Zone.FRONT, Zone.ON_CARD, Zone.PLACE)
    _refuse(
        clause.operation is Operation.MARK and clause.destination and clause.destination.word not in holders,
        "destination",
        _wrong_zone(),
    )
    if not clause.operation.route:
        return
    _refuse(
        not clause.destination,
        "destination",
        Message("say where the cards go, such as “pile” or “hand(left)”."),
    )
    _refuse(
        family is Piece.THIS and row.type not in (CardType.EFFECT, CardType.ACTION),
        "what",
        Message("only an Effet or an Action can be moved or burnt."),
    )
    for field, zone in (("origin", clause.origin), ("destination", clause.destination)):
        word = zone and zone.word
        is_effect = family is Piece.EFFECT or (family is Piece.THIS and row.type is CardType.EFFECT)
        if family in (Piece.PRIME, Piece.COIN):
            wrong = word is not (Zone.HAND if field == "destination" else None) and not (
                word is Zone.PLACE and family is Piece.PRIME and field == "destination"
            )
        elif family is Piece.ANATHEMA:
            wrong = word not in _FOR_ANATHEMAS or (word is Zone.DISCARDS and field == "origin")
        else:
            wrong = word in (_NOT_FOR_EFFECTS if is_effect else _NOT_FOR_ACTIONS)
            wrong |= field == "destination" and word in (Zone.PLAYED, Zone.TABLE)
            wrong |= field == "origin" and family is Piece.THIS and word is not None
        _refuse(wrong, field, _wrong_zone())
    _refuse(
        clause.operation is Operation.LOOK
        and clause.origin
        and clause.origin.word not in (Zone.HAND, Zone.PILE, Zone.BOTTOM),
        "origin",
        _wrong_zone(),
    )
    sets_aside = any(mentions(other.clause.destination, Zone.ASIDE) for other in row.rows[: row.index])
    _refuse(
        mentions(clause.origin, Zone.ASIDE) and not sets_aside,
        "origin",
        Message("no row above turns up or looks at any card."),
    )


def _wrong_zone() -> Message:
    return Message("this zone cannot hold what is moved.")


def _check_lifetime(row: Row) -> None:
    clause = row.clause
    _refuse(
        clause.duration is Duration.TURNS and not 1 <= clause.turns <= MAX_VALUE,
        "duration",
        Message("a duration is 1 to {most} turns.", most=MAX_VALUE),
    )
    _refuse(
        clause.duration is Duration.UNTIL_BURNT and row.type is not CardType.EFFECT,
        "duration",
        Message("only an Effet can be burnt."),
    )
    once = not row.stands and (not row.is_head or clause.moment in (*CALLED, When.SET_UP, When.NOW))
    _refuse(
        once and clause.duration and clause.operation is not Operation.COPY,
        "duration",
        Message("this happens once and cannot last. To repeat it, trigger it at the start of each turn."),
    )
    if clause.period is Period.UNLIMITED:
        return
    _refuse(
        not 1 <= clause.limit <= MAX_VALUE, "limit", Message("a limit is 1 to {most} uses.", most=MAX_VALUE)
    )
    spent = clause.operation in (Operation.CANCEL, Operation.COUNT_AS) or getattr(
        clause.thing, "spent", False
    )
    _refuse(
        row.stands and not spent and clause.moment in (When.ALWAYS, When.NOW),
        "limit",
        Message("this holds all the time and is never used up: give it a duration."),
    )
    _refuse(
        not row.stands and not row.is_head,
        "limit",
        Message("a limit counts the whole clause: put it on the first row."),
    )
    _refuse(
        not row.stands and clause.moment is When.NOW,
        "limit",
        Message("this happens once each time the card is turned: it takes no limit."),
    )


def _check_measures(row: Row) -> None:
    clause = row.clause
    aims = row.aims and clause.target != Term(Target.SPIRIT)
    has_other = row.moment.is_event or row.moment.has_source or row.moment is When.BLESSING
    has_other |= row.moment is When.ALWAYS and (
        clause.thing in (Stat.DAMAGE, Ban.TARGETING) or clause.operation is Operation.CANCEL
    )
    _refuse(
        row.moment is When.ALWAYS and clause.target and is_secret(clause.target),
        "target",
        Message("a die or a hidden card cannot decide a permanent clause."),
    )
    _refuse(
        mentions(clause.target, Quantity.DIE, Quantity.SECOND_DIE),
        "target",
        Message("roll the die under “if”: it sorts the targets there."),
    )
    for field, cells in (
        ("conditions", clause.conditions),
        ("value", [clause.value] if clause.value else []),
    ):
        for cell in cells:
            looked_up = row.moment is When.ALWAYS and (
                clause.operation is not Operation.CANCEL or field == "value"
            )
            _refuse(
                looked_up and is_secret(cell),
                field,
                Message("a die or a hidden card cannot decide a permanent clause."),
            )
            measured = [arg for part in cell.walk() if part.word is not Quantity.DIE for arg in part.args]
            nobody = (ME in measured and not row.has_me) or (
                mentions(cell, Target.TARGET) and not aims and not clause.link
            )
            nobody |= mentions(cell, Target.SOURCE, Target.SUBJECT) and not has_other
            _refuse(nobody, field, Message("there is no player here for this condition to measure."))
            _refuse(
                mentions(cell, Quantity.DONE) and not row.index,
                field,
                Message("no row above gives this number."),
            )
    unbounded = any(
        part.word is Quantity.CHOSEN and not part.arg(0)
        for cell in clause.expressions
        for part in cell.walk()
    )
    _refuse(
        unbounded and not clause.operation.route,
        "value",
        Message("say how many at most, as in “any_number(3)”."),
    )


def check_together(rows: list[Row]) -> None:
    """Refuses complete rows that cannot share a card."""
    durations = {row.clause.duration: row for row in rows if row.keeps_card_in_play}
    if {Duration.UNTIL_BURNT, Duration.GAME} <= durations.keys():
        raise ClauseError("duration", Message("one Effet cannot both last all game and last until burnt."))
    for row in rows:
        stays = row.clause.destination and row.clause.destination.word in (Zone.FRONT, Zone.PLACE)
        if row.type is CardType.EFFECT and row.clause.thing is Piece.THIS and stays and not durations:
            raise ClauseError(
                "what", Message("this Effet is discarded at once: no row makes it last."), row.index
            )
