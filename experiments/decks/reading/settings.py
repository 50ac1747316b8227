"""Reads the rows that hold settings."""

from experiments.decks.reading.sheets import Log
from experiments.decks.reading.tables import Row
from experiments.decks.spelling.cells import find_number
from experiments.decks.spelling.words import Column, excerpt
from sim.cards.model import Deck
from sim.problems import Message, at
from sim.settings import SETTINGS, Value
from sim.variant import canonical_key, count_keys, parse_setting


def read_settings(rows: list[Row], deck: Deck, log: Log) -> dict[str, Value]:
    """The settings that differ from the default. An empty value is the default."""
    given: dict[str, tuple[Value, Row]] = {}
    for row in rows:
        key = None
        with log.catching(row.place(Column.NAME)):
            key = canonical_key(deck, row.cells[Column.NAME][:200])
        if row.cells.get(Column.COPIES) or Column.VALUE not in row.headings:
            log.error(at(row.place(), Message("a setting is given in the column “value”.")))
        if key is None or not (text := row.cells.get(Column.VALUE)):
            continue
        with log.catching(row.place(Column.VALUE)):
            number = None if key == "spirit" else find_number(text)
            value = parse_setting(deck, key, text[:200] if number is None else number)[1]
            earlier, where = given.setdefault(key, (value, row))
            if earlier != value:
                problem = Message(
                    "“{key}” has another value at {other}.", key=excerpt(key), other=where.place()
                )
                log.error(at(row.place(), problem))
    defaults = {key: setting.default for key, setting in SETTINGS.items()} | count_keys(deck)
    return {key: value for key, (value, _) in given.items() if value != defaults[key]}
