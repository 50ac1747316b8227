"""What a designer should know of a deck that loads: what is still ours, and what cannot work."""

from collections.abc import Iterator

from experiments.cardtext.say.sentences import Said
from experiments.decks.idle import NEVER_MET, Idle, idle_rows
from experiments.decks.load import LoadedDeck, builtin_deck
from experiments.decks.spelling.words import Column
from experiments.decks.texts import differences, text_cell, why_unread
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import CardType
from sim.problems import Message, at
from sim.settings import PLAYER_COUNTS
from sim.variant import TYPE_NAMES, Variant


def check_deck(loaded: LoadedDeck, idle: list[Idle] | None = None) -> list[Message]:
    """`idle` is the deck's `idle_rows`, if the caller has them."""
    variant = Variant(loaded.deck, loaded.settings)
    return [
        *loaded.warnings,
        *_texts(loaded),
        *_stand_ins(variant.played),
        *_unlisted_spirits(loaded),
        *_undealt(loaded),
        *_few_characters(variant),
        *_twin_places(variant.played),
        *(
            about_row(loaded, card, index, why)
            for card, index, why in (idle_rows(variant) if idle is None else idle)
        ),
    ]


def about_row(loaded: LoadedDeck, card: Card, index: int | None, why: Message) -> Message:
    """Says that a row does nothing, and where it is in the file."""
    if index is None:
        return why
    said = Message(
        "“{name}”, clause {number}, does nothing: {why}", name=card.name, number=index + 1, why=why
    )
    rows = loaded.rows.get((card.type, card.id), [])
    if index >= len(rows):
        head = loaded.heads.get((card.type, card.id))
        said = Message(
            "“{name}”: “{rule}” does nothing: {why}", name=card.name, rule=Said(card, index), why=why
        )
        return at(text_cell(card, head), said) if head else said
    column = Column.IF if why == NEVER_MET and Column.IF in rows[index].cells else Column.OPERATION
    return at(rows[index].place(column), said)


def _texts(loaded: LoadedDeck) -> Iterator[Message]:
    names = loaded.names
    for card in loaded.deck.cards:
        if (key := (card.type, card.id)) in loaded.heads and card.copies:
            if not card.simulated:
                yield at(text_cell(card, loaded.heads[key]), why_unread(card, names))
            yield from (
                at(loaded.rows[key][row].place(column), said)
                for row, column, said in differences(card, names)
            )


def _stand_ins(deck: Deck) -> Iterator[Message]:
    if deck.stand_in_actions and deck.actions == builtin_deck().actions:
        yield Message("The split of the Actions is still the stand-in one.")
    for card_type in CardType:
        played = [card for card in deck.of_type(card_type) if card.copies]
        names = [card.name for card in played if card.stand_in]
        if len(names) == len(played) > 1:
            yield Message("All the {cards} are still stand-ins.", cards=TYPE_NAMES[card_type])
        elif names:
            yield Message("Stand-ins among the {cards}: {names}.", cards=TYPE_NAMES[card_type], names=names)


def _unlisted_spirits(loaded: LoadedDeck) -> Iterator[Message]:
    spirits = loaded.deck.of_type(CardType.SPIRIT)
    names = [card.name for card in spirits if (card.type, card.id) not in loaded.rows]
    if 0 < len(names) < len(spirits):
        yield Message(
            "Esprits that the file does not list, played as printed: {names}. "
            "To remove one, list it with 0 copies.",
            names=names,
        )


def _undealt(loaded: LoadedDeck) -> Iterator[Message]:
    """Each cause once, for the smallest table that it stops."""
    causes: dict[tuple[str, object], tuple[Message, list[int]]] = {}
    for players in PLAYER_COUNTS:
        for problem in Variant(loaded.deck, loaded.settings | {"players": players}).problems():
            cause = (problem.template, problem.values.get("action") or problem.values.get("cards"))
            causes.setdefault(cause, (problem, []))[1].append(players)
    for problem, counts in causes.values():
        yield Message("Cannot be dealt to {counts} players. {problem}", counts=counts, problem=problem)


def _few_characters(variant: Variant) -> Iterator[Message]:
    total = variant.played.total(CardType.CHARACTER)
    short = [players for players in PLAYER_COUNTS if total < 2 * players]
    if short and variant["characters"] != "none":
        yield Message(
            "Too few Personnages ({total}) to offer two each from {players} players up: "
            "each player then gets one, while they last.",
            total=total,
            players=short[0],
        )


def _twin_places(deck: Deck) -> Iterator[Message]:
    bearers: dict[frozenset[str], list[str]] = {}
    for card in deck.of_type(CardType.PLACE):
        bearers.setdefault(frozenset(card.anathemas), []).extend([card.name] * min(card.copies, 2))
    for names in bearers.values():
        if len(names) > 1:
            yield Message(
                "The Anathèmes cannot tell these Lieux apart, so the lair is drawn among them: {names}.",
                names=names,
            )
