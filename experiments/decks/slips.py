"""Finds rows that act, but hardly as their author meant. The printed text serves as a clue."""

import re
from collections.abc import Iterator

from experiments.decks.spelling.spell import spell_term
from sim.cards.ability import FOR_THE_TABLE, Do
from sim.cards.clause import ME, Term, constant, is_loss, mentions, term
from sim.cards.model import Card
from sim.cards.vocabulary import (
    Action,
    CardType,
    Leaf,
    Operation,
    Operator,
    Quantity,
    Target,
    When,
    Whose,
)
from sim.problems import Message, fold

# All are looked for in the folded text.
_YOU = r"\b(vous|votre|vos|tu|te|ton|ta|tes|you|your)\b"
_IF_YOU = re.compile(rf"\b(si|s'il|tant que|quand|lorsque|if|while|when) (\S+ ){{0,3}}{_YOU}")
_WHEN_ANOTHER = re.compile(
    r"\b(quand |lorsqu'|fois qu'|des qu'|when |whenever )(un|une|a|an|any|another) (autre )?"
    r"(joueur|rival|adversaire|voisin|personnage|player|opponent)\b(?P<event>[^,.:;]*)"
)
_LOSS = re.compile(r"\b(perd|subi|inflig|lose)")
_GAIN = re.compile(r"gagn|soign|recup|restaur|\brend|recoi|recev|gain|heal|commenc|start|\+")
_MORE = re.compile(r"plus|supplement|bonus|augment|ajout|gagn|soign|doubl|more|extra|gain|heal|\+")


def likely_slips(card: Card) -> Iterator[Message]:
    if card.type is CardType.ACTION and not card.is_printed_action and _ignores_its_card(card):
        yield Message(
            "“{name}” has a row with a moment of its own, which holds for every player all game, "
            "whether or not the card is played. To make it wait for the card, link it to a row above "
            "with “then”.",
            name=card.name,
        )
    text = fold(card.text).replace("_", " ")
    for row in card.rows:
        if doubt := _wrong_player(row) or _wrong_formula(row) or (text and _against_text(row, text)):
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


def _against_text(row: Do, text: str) -> Message | None:
    return _whose_condition(row, text) or _whose_event(row, text) or _wrong_number(row, text)


def _whose_condition(row: Do, text: str) -> Message | None:
    clause, speaks_to_you = row.clause, bool(_IF_YOU.search(text))
    for test in clause.conditions:
        if anyone := _anyone_in(test):
            sorts_a_group = mentions(clause.target, Target.ALL, Target.OTHERS) and "si " not in text
            if sorts_a_group or (speaks_to_you and anyone.word in (Target.HOLDER, Target.FIRST)):
                return Message(
                    "the condition asks whether “{group}” holds anyone at all. To test one player, write "
                    "“me in {group}” or “target in {group}”.",
                    group=spell_term(anyone),
                )
    return None


def _anyone_in(test: Term) -> Term | None:
    """The players or Lieux that a condition names alone, as in `si porteur`."""
    if test.word is not Operator.ABOVE or test[0].word is not Operator.COUNT or constant(test[1]) != 0:
        return None
    return None if mentions(test[0], Target.THOSE, Target.TARGET) else test[0][0]


def _whose_event(row: Do, text: str) -> Message | None:
    def watches_me(one: Do) -> bool:
        is_own = one.ability.moment is not When.DEATH or one.ability.event_things == [Whose.ME]
        return is_own and not one.ability.watched

    events = [one for one in row.ability.card if one.is_head and one.ability.moment.is_event]
    if row.ability.type is not CardType.CHARACTER or not any(one is row for one in events):
        return None
    said = _WHEN_ANOTHER.search(text)
    if not said or re.search(_YOU, said["event"]) or not all(map(watches_me, events)):
        return None
    is_death = row.ability.moment is When.DEATH
    wider = (
        term(When.DEATH, Whose.RIVAL)
        if is_death
        else term(row.ability.moment, row.clause.when.arg(0), Target.ALL)
    )
    return Message(
        "the text speaks of another player, but the row only watches “me”. "
        "For the others, write for example “{moment}”.",
        moment=spell_term(wider),
    )


def _wrong_number(row: Do, text: str) -> Message | None:
    operation, value = row.clause.operation, constant(row.clause.value) or 0
    if value <= 0:
        return None
    has_loss = any(is_loss(one.clause.value) for one in row.ability.card)
    is_signed = operation in (Operation.HP, Operation.POINTS)
    if is_signed and not has_loss and _LOSS.search(text) and not _GAIN.search(text):
        return Message("the text speaks of a loss, but the row is a gain. For a loss, write -{n}.", n=value)
    adds = operation is Operation.MODIFY or (is_signed and row.ability.moment is When.SET_UP)
    if adds and value > 1 and re.search(rf"\b{value}\b", text) and not _MORE.search(text):
        return Message(
            "{n} is added to the usual number. If {n} is the total, write the difference.", n=value
        )
    return None
