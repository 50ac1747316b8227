"""The file in which the workshop survives a restart. docs/workshop.md describes it."""

import json
from typing import Any

from experiments.language import LANGUAGES
from experiments.web.workshop.draft import History
from experiments.web.workshop.folder import OWN, Folder, write
from sim.problems import InputError, Message, at

FORMAT_VERSION = 1
FILE = "workshop.json"


class Memory:
    def __init__(self, folder: Folder) -> None:
        self._path = folder.own(FILE)
        self.deck = ""  # the spreadsheet that was followed last; empty for the built-in deck
        self.language: str | None = None
        self.histories: dict[str, History] = {}  # by spreadsheet
        self.studies: dict[str, dict[str, list[str]]] = {}  # by folder, the form that started each
        self.notices: list[Message] = []
        if self._path.exists():
            try:
                self._read(json.loads(self._path.read_bytes()))
            except InputError:
                raise
            except (OSError, ValueError, LookupError, TypeError, AttributeError):
                aside = self._path.rename(folder.unused(f"{OWN}/workshop-damaged.json"))
                self.notices.append(
                    Message(
                        "The earlier edits could not be read. Their file is kept as {name}.",
                        name=folder.name_of(aside),
                    )
                )

    def _read(self, data: dict[str, Any]) -> None:
        if data["format"] > FORMAT_VERSION:
            raise InputError(at(self._path, Message("a newer balloon wrote this. Upgrade to open it.")))
        histories = {deck: History.from_data(history) for deck, history in data["histories"].items()}
        language = data["language"] if data["language"] in LANGUAGES else None
        self.deck, self.studies = str(data["deck"]), dict(data["studies"])
        self.histories, self.language = histories, language

    def save(self) -> None:
        data = {
            "format": FORMAT_VERSION,
            "deck": self.deck,
            "language": self.language,
            "histories": {deck: history.as_data() for deck, history in self.histories.items()},
            "studies": self.studies,
        }
        write(self._path, json.dumps(data).encode())
