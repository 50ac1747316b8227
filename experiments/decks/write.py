"""Writes a deck to a file that designers can edit, and that loads as the same deck."""

import uuid
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from experiments.decks.writing.delimited import delimited_bytes
from experiments.language import current
from sim.cards.model import Deck
from sim.problems import InputError, Message, at
from sim.settings import Value


def write_deck(
    path: Path, deck: Deck, settings: Mapping[str, Value] = MappingProxyType({}), *, overwrite: bool = False
) -> None:
    """In the current language, and in the format that the extension names. The file is whole or absent."""
    content = deck_bytes(path, deck, settings)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            if not overwrite:
                path.touch(exist_ok=False)  # claims the name, even against another process
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError as error:
        raise InputError(
            at(path, Message("this file already exists, and was left as it is. --force replaces it."))
        ) from error
    except OSError as error:
        problem = Message("this cannot be written ({reason}).", reason=error.strerror)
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
