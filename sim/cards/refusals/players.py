"""Targets, deciders and measures that name nobody."""

from sim.cards.ability import Do
from sim.cards.clause import ME, Term, is_secret, listed, mentions
from sim.cards.refusals.error import refuse
from sim.cards.vocabulary import (
    Action,
    Ban,
    CardType,
    Decider,
    Operation,
    Operator,
    Piece,
    Quantity,
    Stat,
    Target,
    When,
    Where,
)
from sim.problems import Message

_OF_THE_SPIRIT = (Quantity.HP, Quantity.MISSING_HP, Quantity.MAX_HP, Quantity.DIE, Target.OTHERS, Where.OF)
_FOR_THE_SPIRIT = (Operation.HP, Operation.TRIGGER, Operation.MOVE, Operation.PUSH, Operation.INFLICT)


def check_target(row: Do) -> None:
    clause, target = row.clause, row.clause.target
    at_spirit = target == Term(Target.SPIRIT)
    refuse(
        not at_spirit and Term(Target.SPIRIT) in listed(target),
        "target",
        Message("give the Esprit a row of its own."),
    )
    refuse(
        at_spirit and clause.operation not in _FOR_THE_SPIRIT,
        "target",
        Message("an Esprit can only gain or lose PV, be moved, or suffer an Exorcisme."),
    )
    refuse(
        clause.operation is Operation.INFLICT and at_spirit != (clause.thing is Action.EXORCISM),
        "target",
        Message("an Exorcisme hits the Esprit, not a player."),
    )
    refuse(mentions(target, Target.DEAD), "target", Message("the dead can only be counted."))
    has_event = row.ability.moment.is_event or row.ability.moment.has_source
    refuse(
        mentions(target, Target.SOURCE, Target.SUBJECT) and not has_event,
        "target",
        Message("this target needs an event to come from, such as a Tir received."),
    )
    refuse(
        mentions(target, Target.TARGET) and not clause.link,
        "target",
        Message("“target” is the player of a row above: link this row to it, with “then” for example."),
    )
    harms = (
        row.is_mine
        and clause.operation not in (Operation.PUSH, Operation.INFLICT)
        and not (clause.operation is Operation.GIVE and clause.family is not Piece.ANY_ACTION)
    )
    refuse(
        harms and target == ME,
        "target",
        Message("name the other player: nobody steals from or swaps with themself."),
    )
    refuse(
        not row.ability.has_me and row.needs_me and row.aims,
        "target",
        Message("a Furie or Horde has no player of its own: aim it at its victims."),
    )
    picks = any(
        part.word.pick is not None and part.word is not Target.VICTIMS
        for cell in clause.expressions
        for part in cell.walk()
    )
    unplayed = row.ability.moment is When.ALWAYS and row.ability.type is not CardType.EFFECT
    refuse(
        (unplayed or row.ability.is_shield) and picks,
        "target",
        Message("this target is picked at a moment: name one, such as set-up."),
    )
    refuse(clause.decider is Decider.ME and not row.ability.has_me, "link", _nobody())
    refuse(
        clause.decider is Decider.TARGET and not row.aims and (row.is_head or not row.naming_row),
        "link",
        _nobody(),
    )


def _nobody() -> Message:
    return Message("there is no such player here to decide.")


def check_measures(row: Do) -> None:
    clause = row.clause
    aims = row.aims and clause.target != Term(Target.SPIRIT)
    has_other = (
        row.ability.moment.is_event or row.ability.moment.has_source or row.ability.moment is When.BLESSING
    )
    has_other |= row.ability.moment is When.ALWAYS and (
        clause.thing in (Stat.DAMAGE, Ban.TARGETING) or clause.operation is Operation.CANCEL
    )
    refuse(
        row.ability.moment is When.ALWAYS and clause.target and is_secret(clause.target),
        "target",
        Message("a die or a hidden card cannot decide a permanent clause."),
    )
    refuse(
        mentions(clause.target, Quantity.DIE, Quantity.SECOND_DIE),
        "target",
        Message("roll the die under “if”: it sorts the targets there."),
    )
    for field, cells in (
        ("conditions", clause.conditions),
        ("value", [clause.value] if clause.value else []),
    ):
        for cell in cells:
            looked_up = row.ability.moment is When.ALWAYS and (
                clause.operation is not Operation.CANCEL or field == "value"
            )
            refuse(
                looked_up and is_secret(cell),
                field,
                Message("a die or a hidden card cannot decide a permanent clause."),
            )
            measured = [arg for part in cell.walk() if part.word is not Quantity.DIE for arg in part.args]
            nobody = (ME in measured and not row.ability.has_me) or (
                mentions(cell, Target.TARGET) and not aims and not clause.link
            )
            nobody |= mentions(cell, Target.SOURCE, Target.SUBJECT) and not has_other
            refuse(nobody, field, Message("there is no player here for this condition to measure."))
            refuse(
                mentions(cell, Quantity.DONE) and not row.index,
                field,
                Message("no row above gives this number."),
            )
    for field, said in (
        ("target", clause.target),
        ("value", clause.value),
        *(("conditions", c) for c in clause.conditions),
    ):
        refuse(
            said and any(_asks_too_much_of_the_spirit(part) for part in said.walk()),
            field,
            Message(
                "an Esprit has only PV and a Lieu. For whoever hurt it last, write “last_hitter”. "
                "To count its wounds, add a marker at “inflicts(Exorcisme, all)”."
            ),
        )
    unbounded = any(
        part.word is Quantity.CHOSEN and not part.arg(0)
        for cell in clause.expressions
        for part in cell.walk()
    )
    refuse(
        unbounded and not clause.operation.route,
        "value",
        Message("say how many at most, as in “any_number(3)”."),
    )


def _asks_too_much_of_the_spirit(part: Term) -> bool:
    is_known = part.word in _OF_THE_SPIRIT or isinstance(part.word, Operator)
    return not is_known and Term(Target.SPIRIT) in part.args
