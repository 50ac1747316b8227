"""Lays the changed cards over the spreadsheet's. Each is played, or set aside with its reason."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from experiments.decks.editing import (
    NAME,
    TYPE,
    Cells,
    Edits,
    Fault,
    FaultyCards,
    cards_by_key,
    cells_of,
    key_in,
    with_cards,
)
from experiments.decks.typed_settings import RUN_KEYS
from experiments.scenario import DeckFile
from experiments.scenario.printing import having_numbers
from experiments.web.workshop.card_settings import carried, on_cards, owners
from experiments.web.workshop.draft import UNSETTLED, Change
from experiments.web.workshop.folder import OWN, stem_of
from sim.cards.model import Card
from sim.keys import parse_setting
from sim.problems import InputError, Message


@dataclass(frozen=True)
class Aside:
    """Why a change is not played."""

    reasons: tuple[Message, ...]
    can_insist: bool = False  # making it again, with `settings`, would have it played
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class LaidCards:
    file: DeckFile
    changes: dict[str, Change]  # settled: without what the spreadsheet now says too
    aside: dict[str, Aside]
    keys: dict[str, str]  # of each card that is played, by its key among `changes` or in the spreadsheet


def lay_cards(file: DeckFile, changes: Mapping[str, Change]) -> LaidCards:
    saved, settled, aside = cards_of(file), dict[str, Change](), dict[str, Aside]()
    for key, change in changes.items():
        if (
            key not in saved
            and change.value
            and (own := key_in(_whole(change))) in saved
            and own not in changes
        ):
            key = own  # the spreadsheet has caught up with a new name, or a new card
        kept, reason = _settled(change, cells_of(saved[key]) if key in saved else None)
        if kept:
            settled[key] = kept
        if reason:
            aside[key] = reason
    edits = {key: change.value for key, change in settled.items() if key not in aside}
    while faults := _faults(file, edits):
        key = _culprit(file, edits, faults)
        aside[key] = Aside(
            tuple(fault.cause for fault in faults if fault.key == key) or FaultyCards(faults).messages[:3]
        )
        del edits[key]
    keys = {key: key for key in saved if key not in edits}
    keys |= {key: key_in(_whole(settled[key])) for key, cells in edits.items() if cells}
    return LaidCards(edited(file, edits), settled, aside, keys)


@lru_cache(maxsize=8)
def cards_of(file: DeckFile) -> dict[str, Card]:
    """By key, with the copies and the numbers that the file's settings give them, in their texts too."""
    return cards_by_key(
        having_numbers(file, on_cards(file.deck, file.settings), file.settings.get("player_hp"))
    )


def _whole(change: Change) -> Cells:
    """At least the type and the name."""
    return {TYPE: "", NAME: ""} | ({} if change.was == UNSETTLED else change.was) | (change.value or {})


def _settled(change: Change, saved: Cells | None) -> tuple[Change | None, Aside | None]:
    if saved is None and change.was and change.was != UNSETTLED:
        gone = Message("{card} is no longer in the spreadsheet.", card=change.was[NAME])
        return change, Aside((gone,))
    if saved is None:
        return Change(change.value, {}) if change.value else None, None
    cells = change.value and {
        column: cell for column, cell in change.value.items() if cell != saved.get(column)
    }
    if cells == {}:
        return None, None
    if change.was != UNSETTLED and any(saved.get(column) != change.was.get(column) for column in cells or ()):
        newer = Message("{card} has changed in the spreadsheet since.", card=saved[NAME])
        return change, Aside((newer,), can_insist=True)
    return Change(cells, {column: saved.get(column) for column in (TYPE, NAME, *(cells or ()))}), None


def _culprit(file: DeckFile, edits: dict[str, Any], faults: list[Fault]) -> str:
    """The edit that a fault is in; or else the latest without which there are other faults, or none."""
    if blamed := [fault.key for fault in faults if fault.key in edits]:
        return blamed[0]
    said = [str(fault.cause) for fault in faults]
    for key in reversed(edits):
        others = {other: cells for other, cells in edits.items() if other != key}
        if [str(fault.cause) for fault in _faults(file, others)] != said:
            return key
    return next(reversed(edits))


def _faults(file: DeckFile, edits: Edits) -> list[Fault]:
    found = _edited(file, json.dumps(edits))
    return found if isinstance(found, list) else []


def edited(file: DeckFile, edits: Edits) -> DeckFile:
    """Its path is where it can be written, for a command to name it."""
    if isinstance(found := _edited(file, json.dumps(edits)), list):
        raise FaultyCards(found)
    return found


@lru_cache(maxsize=32)
def _edited(file: DeckFile, as_json: str) -> DeckFile | list[Fault]:
    if not (edits := json.loads(as_json)):
        return file
    # An edited card is as the page showed it, so the settings that its cells can say go into them.
    about = owners(file.deck)
    in_cells = {k: v for k, v in on_cards(file.deck, file.settings).items() if about[k].card in edits}
    starting_hp = file.settings.get("player_hp")
    try:
        deck = with_cards(having_numbers(file, in_cells, starting_hp), edits, starting_hp)
    except FaultyCards as error:
        return error.faults
    saved = cards_of(file)
    keys = {key: key_in(cells_of(saved[key]) | (edits[key] or {})) for key in edits if key in saved}
    others, settings = {k: v for k, v in file.settings.items() if k not in in_cells}, {}
    for key, value in carried(others, file.deck, deck, keys).items():
        with suppress(InputError):  # it was about a card that is taken out
            if key not in RUN_KEYS and not key.startswith("bot."):
                parse_setting(deck, key, value)
            settings[key] = value
    mark = hashlib.sha256(ascii((deck.fingerprint, settings)).encode()).hexdigest()[:8]
    path = f"{OWN}/drafts/{mark}/{stem_of(file.name)}-atelier.csv"
    return DeckFile(deck, settings, path, file.warnings)
