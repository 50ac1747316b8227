"""Finds rows that act, but hardly as their author meant."""

from collections.abc import Iterator

from sim.cards.ability import FOR_THE_TABLE, Do
from sim.cards.clause import ME, Term, constant, mentions
from sim.cards.model import Card
from sim.cards.vocabulary import (
    Action,
    CardType,
    Leaf,
    Operator,
    Quantity,
    Target,
    When,
)
from sim.problems import Message, fold


def likely_slips(card: Card) -> Iterator[Message]:
    if card.from_text:
        return
    if card.type is CardType.ACTION and not card.is_printed_action and _ignores_its_card(card):
        yield Message(
            "“{name}” has a row with a moment of its own, which holds for every player all game, "
            "whether or not the card is played. To make it wait for the card, link it to a row above "
            "with “then”.",
            name=card.name,
        )
    for row in card.rows:
        if doubt := _wrong_player(row) or _wrong_formula(row):
            yield Message(
                "“{name}”, clause {number}: {doubt}", name=card.name, number=row.index + 1, doubt=doubt
            )


def _ignores_its_card(card: Card) -> bool:
    def names_it(row: Do) -> bool:
        parts = (part for cell in row.clause.expressions for part in cell.walk())
        return any(part.word is Leaf.ACTION and fold(str(part.value)) == card.id for part in parts)

    heads = [row for row in card.rows if not row.clause.link and row.ability.moment is not When.NOW]
    return any(not any(map(names_it, row.ability.rows)) for row in heads)


def _formulas(row: Do) -> list[Term]:
    return [*row.clause.conditions, *filter(None, [row.clause.value])]


def _wrong_player(row: Do) -> Message | None:
    target, cells = row.clause.target, _formulas(row)
    is_a_blow = row.is_head and not row.is_armed and row.ability.moment in (When.INFLICTS, When.MISSES)
    if is_a_blow and target == ME and any(mentions(cell, Target.TARGET) for cell in cells):
        return Message(
            "“target” is here the row's own target, “me”. "
            "For the other player of the blow, write “subject” or “source”."
        )
    hits_spirit = row.ability.moment is When.INFLICTS and row.ability.event_things == [Action.EXORCISM]
    if hits_spirit and any(mentions(cell, Target.SUBJECT) for cell in cells):
        return Message("“subject” is nobody at an Exorcisme. For the Esprit's PV, write “hp(spirit)”.")
    is_for_each_here = row.ability.type is CardType.PLACE and row.ability.moment in (
        *FOR_THE_TABLE,
        When.ALWAYS,
    )
    if is_for_each_here and target == Term(Target.ALL):
        return Message("“all” is every player on the board. For those on this Lieu, write “me”.")
    return None


def _wrong_formula(row: Do) -> Message | None:
    for part in (part for cell in _formulas(row) for part in cell.walk()):
        if not isinstance(part.word, Operator) or len(part.args) != 2:
            continue
        if part[0] == part[1] and part[0].word is Quantity.DIE:
            return Message("“die” is the same roll both times. For another roll, write “second_die”.")
        is_per = part.word in (Operator.MULTIPLY, Operator.DIVIDE) and part is row.clause.value
        if is_per and constant(part[0]) and part[1].word is Quantity.TURN:
            return Message(
                "“turn” is here the number of the turn. To act on each turn, write the amount alone, "
                "and “turn_end” under “when”."
            )
    return None
