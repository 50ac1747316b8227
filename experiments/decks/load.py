"""Loads a deck: the built-in one, or a designer's file laid over it."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from experiments.decks.merge import merge
from experiments.decks.reading.cards import Listed, gather
from experiments.decks.reading.entries import read_entries
from experiments.decks.reading.files import read_sheets
from experiments.decks.reading.settings import read_settings
from experiments.decks.reading.sheets import Log
from experiments.decks.reading.tables import Row, read_table
from sim import limits
from sim.cards.model import Deck
from sim.cards.vocabulary import Action, CardType
from sim.problems import Message, at
from sim.settings import Value
from sim.variant import MOST_COPIES, TYPE_NAMES

STAND_INS = Path(__file__).with_name("stand_ins.csv")
IN_THE_BOX = {CardType.ACTION: 68, CardType.EFFECT: 26, CardType.CHARACTER: 20, CardType.PLACE: 20}


@dataclass(frozen=True)
class LoadedDeck:
    deck: Deck  # the whole deck as played
    settings: dict[str, Value]  # those of the file that differ from the default
    warnings: tuple[Message, ...]  # for every command to print
    name: str  # of the file, without its folder; empty for the built-in deck


@cache
def builtin_deck() -> Deck:
    log = Log()
    listed, _ = _read(STAND_INS, log)
    log.raise_errors()
    # The Esprits are printed in the rulebook; everything else stands in for the designers' cards.
    cards = tuple(replace(card, stand_in=card.type is not CardType.SPIRIT) for card in listed.cards)
    return Deck(tuple(listed.actions[action] for action in Action), cards, stand_in_actions=True)


def load_deck(path: Path | None) -> LoadedDeck:
    """Reads a file or a folder; None is the built-in deck. One InputError holds every error found."""
    if path is None:
        return LoadedDeck(builtin_deck(), {}, (), "")
    log = Log()
    listed, setting_rows = _read(path, log)
    deck = merge(listed, builtin_deck())
    log.error(*_excesses(deck))
    settings = read_settings(setting_rows, deck, log)
    log.raise_errors()
    return LoadedDeck(deck, settings, (*log.warnings, *_cautions(deck)), path.name or path.resolve().name)


def _read(path: Path, log: Log) -> tuple[Listed, list[Row]]:
    sheets = read_sheets(path, log)
    alone = sum(any(map(any, sheet.rows)) for sheet in sheets) == 1
    tables = [read_table(sheet, alone, log) for sheet in sheets]
    entries, setting_rows = read_entries(tables, log)
    if not entries and not setting_rows and not log.errors:
        log.error(at(path.name, Message("no card and no setting was found.")), *log.warnings)
    return gather(entries, log), setting_rows


def _excesses(deck: Deck) -> list[Message]:
    sizes: list[tuple[object, int, int]] = [
        (TYPE_NAMES[card_type], max(deck.total(card_type), len(deck.of_type(card_type))), most)
        for card_type, most in MOST_COPIES.items()
    ]
    sizes += [
        (Message("different cards"), len(deck.cards), limits.MAX_CARDS),
        (Message("clauses"), sum(len(card.clauses) for card in deck.cards), limits.MAX_CLAUSES),
    ]
    return [
        Message("The deck has {total} {cards}; the limit is {most}.", total=total, cards=cards, most=most)
        for cards, total, most in sizes
        if total > most
    ]


def _cautions(deck: Deck) -> list[Message]:
    found = [
        Message(
            "{cards}: {total} in the deck, {printed} in the box.",
            cards=TYPE_NAMES[t],
            total=deck.total(t),
            printed=n,
        )
        for t, n in IN_THE_BOX.items()
        if deck.total(t) != n
    ]
    played = [card for card in deck.cards if card.copies]
    if names := [card.name for card in played if not card.simulated]:
        found.append(
            Message("Not simulated (a text but no clause, so the text does nothing): {names}.", names=names)
        )
    if names := [card.name for card in played if card.type is CardType.PLACE and len(card.anathemas) != 3]:
        found.append(Message("Lieux that do not bear three Anathèmes: {names}.", names=names))
    return found
