"""Writes a deck to a file that designers can edit, and that loads as the same deck."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from experiments.decks.writing.delimited import delimited_bytes
from experiments.decks.writing.playtests import Games
from experiments.files import remove_drafts, replace_file
from experiments.language import current
from sim.cards.model import Deck
from sim.problems import InputError, Message, at
from sim.settings import Value


def write_deck(
    path: Path,
    deck: Deck,
    settings: Mapping[str, Value] = MappingProxyType({}),
    *,
    games: Games = (),
    overwrite: bool = False,
) -> None:
    """In the current language, and in the format that the extension names. The file is whole or absent."""
    content = deck_bytes(path, deck, settings, games)
    remove_drafts(path.parent)
    replace_file(path, content, overwrite=overwrite)


def deck_bytes(path: Path, deck: Deck, settings: Mapping[str, Value], games: Games = ()) -> bytes:
    """Only a workbook holds real games."""
    match path.suffix.lower():
        case ".xlsx":
            from experiments.decks.writing.workbook import workbook_bytes

            return workbook_bytes(deck, settings, games)
        case ".csv":
            # What Excel expects in each language.
            return delimited_bytes(deck, settings, ";" if current() == "fr" else ",")
        case ".tsv":
            return delimited_bytes(deck, settings, "\t")
    raise InputError(at(path, Message("the name must end in .xlsx, .csv or .tsv.")))
