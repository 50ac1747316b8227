"""Loads a deck: the built-in one, or a designer's file laid over it."""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from experiments.cardtext.context import Names
from experiments.decks.merge import merge
from experiments.decks.reading.cards import CardKey, CardRows, Listed, gather
from experiments.decks.reading.entries import read_entries
from experiments.decks.reading.files import read_sheets
from experiments.decks.reading.formats.delimited import read_delimited
from experiments.decks.reading.repeats import counted_once
from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import Log, Sheet
from experiments.decks.reading.sources import Source
from experiments.decks.reading.tables import read_tables
from experiments.decks.texts import with_texts
from sim import limits
from sim.cards.model import Deck
from sim.cards.vocabulary import Action, CardType
from sim.keys import MOST_COPIES
from sim.problems import Message, at, fold
from sim.settings import Value
from sim.variant import TYPE_NAMES

STAND_INS = Path(__file__).with_name("stand_ins.csv")
HOUSE_RULES = Path(__file__).with_name("house_rules.csv")
IN_THE_BOX = {CardType.ACTION: 68, CardType.EFFECT: 26, CardType.CHARACTER: 20, CardType.PLACE: 20}


@dataclass(frozen=True)
class LoadedDeck:
    deck: Deck  # the whole deck as played
    settings: dict[str, Value]  # those of the file that differ from the default
    warnings: tuple[Message, ...]  # for every command to print
    name: str  # of the file, without its folder; empty for the built-in deck
    sources: tuple[Source, ...] = ()
    rows: CardRows = field(default_factory=dict, compare=False)
    heads: dict[CardKey, Row] = field(default_factory=dict, compare=False)

    @property
    def names(self) -> Names:
        return Names.of(self.deck, self.settings.get("player_hp"))


def listed_cards(path: Path) -> Listed:
    """The cards of one of our own files, with nothing laid under them."""
    log = Log()
    sheet = read_delimited(path.read_text("utf-8-sig"), path.name, path.stem)
    listed, _, _ = read_cards([sheet], path.name, log)
    log.raise_errors()
    return listed


@cache
def builtin_deck() -> Deck:
    listed = listed_cards(STAND_INS)
    # The Esprits are printed in the rulebook; everything else stands in for the designers' cards.
    cards = tuple(replace(card, stand_in=card.type is not CardType.SPIRIT) for card in listed.cards)
    actions = tuple(listed.actions[action] for action in Action)
    return Deck(actions, cards, stand_in_actions=True, house_rules=listed_cards(HOUSE_RULES).cards)


def load_deck(path: Path | None) -> LoadedDeck:
    """Reads a file or a folder; None is the built-in deck. One InputError holds every error found."""
    if path is None:
        return LoadedDeck(builtin_deck(), {}, (), "")
    log = Log()
    return load_sheets(read_sheets(path, log), path.name or path.resolve().name, log)


def load_sheets(sheets: list[Sheet], name: str, log: Log, starting_hp: object = None) -> LoadedDeck:
    """Texts are read against `starting_hp`, unless the sheets set it."""
    listed, setting_rows, sources = read_cards(sheets, name, log)
    told = Log()
    deck = merge(with_texts(listed, builtin_deck(), starting_hp, told), builtin_deck())
    log.error(*_excesses(deck))
    settings = {}
    if setting_rows:
        from experiments.decks.reading.settings import read_settings  # it loads the bots, and so numba

        settings = read_settings(setting_rows, deck, log)
    log.raise_errors()
    if "player_hp" in settings:  # "commence avec 6 PV" is counted from there
        deck = merge(with_texts(listed, builtin_deck(), settings["player_hp"], told := Log()), builtin_deck())
    warnings = (*log.warnings, *told.warnings, *_cautions(deck))
    return LoadedDeck(deck, settings, warnings, name, tuple(sources), listed.rows, listed.heads)


def read_cards(sheets: list[Sheet], name: str, log: Log) -> tuple[Listed, list[Row], list[Source]]:
    sources = read_tables(sheets, log)
    entries, setting_rows = read_entries([source.rows for source in sources], _built_in_places(name), log)
    entries = counted_once(entries, log)
    source_of = {id(row): source for source in sources for row in source.rows}
    for entry in entries:
        source_of[id(entry.row)].count(entry.type, fold(entry.name), entry.copies)
    for row in setting_rows:
        source_of[id(row)].settings += 1
    if not entries and not setting_rows and not log.errors:
        log.error(at(name, Message("no card and no setting was found.")), *log.warnings)
    return gather(entries, log), setting_rows, sources


def _built_in_places(name: str) -> list[str]:
    places = builtin_deck().of_type(CardType.PLACE) if name not in (STAND_INS.name, HOUSE_RULES.name) else ()
    return [word for card in places for word in (card.name, *card.anathemas)]


def _excesses(deck: Deck) -> list[Message]:
    sizes: list[tuple[object, int, int]] = [
        (TYPE_NAMES[card_type], max(deck.total(card_type), len(deck.of_type(card_type))), most)
        for card_type, most in MOST_COPIES.items()
    ]
    sizes += [
        (Message("kinds of Action"), len(deck.actions), limits.KINDS),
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
            Message("Not simulated (their text is not understood, so it does nothing): {names}.", names=names)
        )
    if names := [card.name for card in played if card.type is CardType.PLACE and len(card.anathemas) != 3]:
        found.append(Message("Lieux that do not bear three Anathèmes: {names}.", names=names))
    return found
