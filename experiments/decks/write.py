"""Writes a deck to a file that designers can edit, and that loads as the same deck."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from experiments.decks.writing.delimited import delimited_bytes
from experiments.files import remove_drafts, write_whole
from experiments.language import current
from sim.cards.model import Deck
from sim.problems import InputError, Message, at, system_reason
from sim.settings import Value


def write_deck(
    path: Path, deck: Deck, settings: Mapping[str, Value] = MappingProxyType({}), *, overwrite: bool = False
) -> None:
    """In the current language, and in the format that the extension names. The file is whole or absent."""
    content = deck_bytes(path, deck, settings)
    try:
        remove_drafts(path.parent)
        write_whole(path, content, overwrite=overwrite)
    except FileExistsError as error:
        raise InputError(
            at(path, Message("this file already exists, and was left as it is. {@overwrite} replaces it."))
        ) from error
    except OSError as error:
        problem = Message("this cannot be written ({reason}).", reason=system_reason(error))
        raise InputError(at(path, problem)) from error


def deck_bytes(path: Path, deck: Deck, settings: Mapping[str, Value]) -> bytes:
    match path.suffix.lower():
        case ".xlsx":
            from experiments.decks.writing.workbook import workbook_bytes

            return workbook_bytes(deck, settings)
        case ".csv":
            # What Excel expects in each language.
            return delimited_bytes(deck, settings, ";" if current() == "fr" else ",")
        case ".tsv":
            return delimited_bytes(deck, settings, "\t")
    raise InputError(at(path, Message("the name must end in .xlsx, .csv or .tsv.")))
