"""Reads the rows that hold settings."""

import re
from typing import Any

from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import Log
from experiments.decks.spelling.cells import find_number
from experiments.decks.spelling.words import Column, excerpt
from experiments.decks.typed_settings import (
    bot_key,
    bot_value,
    count_or_change,
    game_key,
    game_value,
    is_bot_key,
    is_retired,
    retired,
    signed,
)
from sim.cards.model import Deck
from sim.keys import count_keys, deck_settings, hand_keys
from sim.problems import InputError, Message, at, nearest, unknown_word
from strategies.roster import Roster, known_names, parse_roster


def read_settings(rows: list[Row], deck: Deck, log: Log) -> dict[str, Any]:
    """The settings that differ from the default. An empty value is the default."""
    given: dict[str, tuple[Any, Row]] = {}
    for row in rows:
        if row.cells.get(Column.COPIES) or Column.VALUE not in row.headings:
            log.error(at(row.place(), Message("a setting is given in the column “value”.")))
        name, text = row.cells[Column.NAME], row.cells.get(Column.VALUE, "")[:200]
        setting = (
            _of_bot(row, name, text, deck, log) if is_bot_key(name) else _of_game(row, name, text, deck, log)
        )
        if setting:
            earlier, where = given.setdefault(setting[0], (setting[1], row))
            if earlier != setting[1]:
                problem = Message(
                    "“{key}” has another value at {other}.", key=excerpt(setting[0]), other=where.place()
                )
                log.error(at(row.place(), problem))
    known = deck_settings(deck)
    _warn_of_lost_signs(given, deck, log)
    return {
        key: value for key, (value, _) in given.items() if key not in known or value != known[key].default
    }


def _warn_of_lost_signs(given: dict[str, tuple[Any, Row]], deck: Deck, log: Log) -> None:
    """Several counts that are already the deck's are a list of its values, as `new` writes one."""
    today = count_keys(deck) | hand_keys(deck)
    bare = {
        key: (number, row)
        for key, (number, row) in given.items()
        if today.get(key) and number and signed(text := row.cells[Column.VALUE]) is None and find_number(text)
    }
    restated = [key for key, (number, _row) in bare.items() if number == today[key]]
    for key, (number, row) in bare.items():
        if key not in restated or len(restated) == 1:
            log.warnings.append(at(row.place(Column.VALUE), count_or_change(number, today[key])))


def _of_game(row: Row, name: str, text: str, deck: Deck, log: Log) -> tuple[str, Any] | None:
    key = None
    with log.catching(row.place(Column.NAME)):
        key = game_key(deck, name, text)
    if key is None or not text:
        return None
    with log.catching(row.place(Column.VALUE)):
        if key == "deck" or (key == "bots" and re.search(r"[.:/\\]", text)):
            raise InputError(Message("a sheet cannot name another file: give it with the command."))
        if key == "bots":
            return key, parse_roster(re.split("[+,;]", text)).typed
        number = None if key == "spirit" or signed(text) is not None else find_number(text)
        return key, game_value(deck, key, text if number is None else number, {})
    return None


def _of_bot(row: Row, name: str, text: str, deck: Deck, log: Log) -> tuple[str, Any] | None:
    """The setting of a plug-in, or of a bot under a label, stays as typed until that bot is seated."""
    owner, key = name.split(".")[1].strip(), None
    with log.catching(row.place(Column.NAME)):
        roster = _built_in(owner)
        if roster is None and text:
            problem = Message(
                "“{name}” is not one of our bots: this applies only where it is seated.", name=excerpt(owner)
            )
            log.warnings.append(at(row.place(Column.NAME), problem))
            return ".".join(["bot", *map(str.strip, name.split(".")[1:])]), text
        if roster and is_retired(roster, name):
            log.warnings.append(at(row.place(Column.NAME), retired(name)))
            return None
        key = roster and bot_key(roster, name)
    with log.catching(row.place(Column.VALUE)):
        return (key, bot_value(roster, deck, key, text)) if key and roster and text else None
    return None


def _built_in(owner: str) -> Roster | None:
    """That bot alone. A slip for one of ours is refused."""
    if not owner.replace("_", "").replace("-", "").isalnum():
        return None
    try:
        return parse_roster([owner])
    except InputError:
        if guess := nearest(owner, known_names()):
            raise InputError(unknown_word(owner, [guess])) from None
        return None
