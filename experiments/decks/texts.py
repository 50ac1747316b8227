"""Gives the cards that have no rows those of their text, and tells where a text and its rows differ."""

import re
from collections.abc import Iterator
from dataclasses import fields, replace

from experiments.cardtext.advice import advice_on
from experiments.cardtext.context import Names
from experiments.cardtext.plain_form import plain_rows, plays_alike
from experiments.cardtext.read.reading import Reading, read
from experiments.cardtext.say.sentences import Said
from experiments.decks.reading.cards import Listed
from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import Log
from experiments.decks.spelling.spell import spell_velocity
from experiments.decks.spelling.words import COLUMN_OF_FIELD, Column
from experiments.decks.two_readings import two_readings
from sim.cards.clause import Clause
from sim.cards.model import HORDE_ID, Card, Deck
from sim.cards.vocabulary import Action, CardType, When
from sim.problems import Location, Message, at
from sim.settings import SETTINGS, action_named

# The numbers in the rulebook's text of each Action, besides 1.
_PRINTED_NUMBERS = {Action.RESUPPLY: {"2"}, Action.ROULETTE: {"2", "6"}}
_COLUMNS = (
    COLUMN_OF_FIELD
    | dict.fromkeys(("optional", "decider"), Column.LINK)
    | {"manner": Column.WHAT, "turns": Column.DURATION}
)
_COLUMNS |= dict.fromkeys(("period", "pooled"), Column.LIMIT)


def text_cell(card: Card, row: Row) -> Location:
    return row.place(Column.PLAYS_AS if card.plays_as else Column.TEXT)


def with_texts(listed: Listed, builtin: Deck, starting_hp: object, log: Log) -> Listed:
    has_places = any(card.type is CardType.PLACE for card in listed.cards)
    names = Names.of(
        Deck((), (*listed.cards, *(() if has_places else builtin.of_type(CardType.PLACE)))), starting_hp
    )
    cards = []
    for card in listed.cards:
        head, typed = listed.heads[card.type, card.id], listed.typed.get((card.type, card.id), ())
        if card.clauses and len(typed) == len(card.clauses):
            rows = listed.rows[card.type, card.id]
            doubts = list(two_readings(card.type, typed))
            is_settled = (
                bool(doubts)
                and bool(said := read(card, card.rule_text, names).card)
                and plays_alike(said or card, card)
            )
            log.warnings += [
                at(rows[index].place(column), doubt) for index, column, doubt in doubts if not is_settled
            ]
        elif card.rule_text and not typed:
            card = _from_text(card, head, names, builtin, log)
        cards.append(card)
    return replace(listed, cards=tuple(cards))


def _from_text(card: Card, head: Row, names: Names, builtin: Deck, log: Log) -> Card:
    reading = read(card, card.rule_text, names)
    found = reading.card
    if card.is_printed_action:
        return _printed_action(card, found, head, log)
    ours = next((one for one in builtin.cards if (one.type, one.id) == (card.type, _printed_id(card))), None)
    if ours and card.type in (CardType.SPIRIT, CardType.RULE):
        is_only_flavour = not reading.cards and not reading.sentences
        if is_only_flavour or (found and plays_alike(found, ours)):
            return replace(card, clauses=ours.clauses, from_text=True)
    if not found:
        return card
    if card.type is CardType.ACTION and found.clauses:
        if Column.VELOCITY not in head.cells and not reading.says_velocity:
            problem = Message(
                "nothing says when “{name}” resolves, so it does last. Give its Vélocité.",
                name=card.name,
            )
            log.warnings.append(at(head.place(Column.VELOCITY), problem))
        elif Column.VELOCITY in head.cells and found.velocity != card.velocity:
            problem = Message(
                "“{name}” has the Vélocité that its text needs: {velocity}.",
                name=card.name,
                velocity=spell_velocity(found.velocity),
            )
            log.warnings.append(at(head.place(Column.VELOCITY), problem))
    return replace(found, from_text=True)


def _printed_id(card: Card) -> str:
    return (
        str(SETTINGS["spirit"].parse(card.id))
        if card.type is CardType.SPIRIT
        else HORDE_ID * (card.id == HORDE_ID)
    )


def _printed_action(card: Card, found: Card | None, head: Row, log: Log) -> Card:
    """Its text is the rulebook's, and is not played again. What is said to hold all game is added to it."""
    is_meant = card.plays_as or "(« vous »)" in card.text
    if is_meant and found and found.clauses and all(one.moment is not When.NOW for one in found.abilities):
        return replace(found, from_text=True)
    numbers = {*re.findall(r"\d+", re.sub(r"(?i)v[ée]locit[ée]\W*\d+", "", card.text))}
    if card.plays_as or numbers - {"1", *_PRINTED_NUMBERS.get(action_named(card.name), ())}:  # type: ignore[arg-type]
        problem = Message(
            "{name} is played as in the rulebook, whatever this text says. To change it, write under "
            "“plays as” for example “Vos Tirs infligent 1 dégât de plus.”",
            name=card.name,
        )
        log.warnings.append(at(text_cell(card, head), problem))
    return card


def reading_of(card: Card, names: Names) -> Reading | None:
    """Of a card that is played from its text, or would be if that read."""
    is_by_text = card.rule_text and (card.from_text or not card.simulated)
    return read(card, card.rule_text, names) if is_by_text else None


def why_unread(card: Card, names: Names) -> Message:
    advice = advice_on(card, read(card, card.rule_text, names), names)
    return Message("“{name}” is not simulated: {why}", name=card.name, why=advice.message)


def differences(card: Card, names: Names) -> Iterator[tuple[int, Column, Message]]:
    """Between a card's rows and its text, if that reads: the row, the column, and what each says."""
    is_compared = (
        card.clauses
        and card.rule_text
        and not (card.from_text or card.is_printed_action or card.approximation)
    )
    found = read(card, card.rule_text, names).card if is_compared else None
    if not found or plays_alike(replace(found, velocity=card.velocity, reach=card.reach), card):
        return
    ours, theirs = plain_rows(card), plain_rows(found)
    said = Message(
        "“{name}”: its text says “{text}”, but its rows are played: “{rows}”",
        name=card.name,
        text=Said(found),
        rows=Said(card),
    )
    pairs = zip(ours.items(), theirs.items(), strict=False)
    for (index, row), (other, wanted) in pairs:
        cells = [
            field.name for field in fields(Clause) if getattr(row, field.name) != getattr(wanted, field.name)
        ]
        if cells and (len(ours) != len(theirs) or "operation" in cells):
            yield index, Column.OPERATION if "operation" in cells else _COLUMNS[cells[0]], said
            return
        one = Message(said.template, name=card.name, text=Said(found, other), rows=Said(card, index))
        yield from ((index, column, one) for column in dict.fromkeys(_COLUMNS[cell] for cell in cells))
    if len(ours) != len(theirs):
        yield len(card.clauses) - 1, Column.OPERATION, said
