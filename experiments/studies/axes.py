"""`--vary`: a setting and the values that it takes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from experiments.counts import counts_of, group_of
from experiments.scenario import DeckFile, Scenario
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message, at, fold, given_twice
from strategies.roster import Roster

MAX_CELLS = 100_000
CASE_KEYS = ("players", "spirit")

_NUMBER = r"[+-]?[0-9]{1,19}(?:\.[0-9]{1,9})?"
_RANGE = re.compile(rf"({_NUMBER})\s*\.\.\s*({_NUMBER})(?:\s*:\s*({_NUMBER}))?")
_COUNTED = ("actions", "effects", "characters")


@dataclass(frozen=True)
class Axis:
    key: str
    values: tuple[Any, ...]  # parsed: a deck is a DeckFile, and bots a Roster


def label_of(value: Any) -> Any:
    """A value as cells.csv shows it."""
    if isinstance(value, DeckFile):
        return value.path
    return value.typed.replace(",", "+") if isinstance(value, Roster) else value


def is_count(key: str) -> bool:
    return "." in key and group_of(key) in _COUNTED


def parse_axes(base: Scenario, vary: Mapping[str, Any]) -> list[Axis]:
    """In the order of their keys, so that the order of options changes nothing."""
    axes: dict[str, Axis] = {}
    for pattern, given in vary.items():
        for key in keys_of(base, pattern):
            axis = Axis(key, tuple(_values(base, key, given)))
            if not axis.values:
                raise InputError(at(key, Message("no value is given.")))
            if axes.setdefault(key, axis) != axis:
                raise InputError(given_twice(key))
    return [axes[key] for key in sorted(axes)]


def keys_of(base: Scenario, pattern: str) -> list[str]:
    group, _, name = pattern.strip().lower().partition(".")
    if name == "*" and group in _COUNTED:
        return list(counts_of(base.file.deck, {}, group))
    return [base.key_of(pattern)]


def _values(base: Scenario, key: str, given: Any) -> Iterable[Any]:
    spirits = [card.id for card in base.file.deck.of_type(CardType.SPIRIT)] if key == "spirit" else []
    if isinstance(given, str) and fold(given) not in spirits:  # a name may hold a comma
        given = [item.strip() for item in given.split(",")]
    elif isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    values: dict[Any, Any] = {}
    for item in given:
        for word in _expand(base, key, item):
            value = base.parse(key, word)
            values.setdefault(label_of(value), value)
        if len(values) > MAX_CELLS:
            raise InputError(too_many_cells())
    return values.values()


def _expand(base: Scenario, key: str, item: Any) -> list[Any]:
    """A range as its values. For a count, a signed number is a change from the deck's own."""
    if not isinstance(item, str) or key in ("deck", "bots"):
        return [item]
    if not item:
        raise InputError(at(key, Message("no value is given.")))
    if key == "spirit" and item == "*":
        return [spirit.id for spirit in base.having({"spirit": "random"}).variant.spirits]
    item = item.replace("−", "-")
    words: list[Any] = [item]
    if span := _RANGE.fullmatch(item):
        first, last, step = (Decimal(part or 1) for part in span.groups())
        if last < first or step <= 0:
            raise InputError(
                at(key, Message("“{given}” is empty: write a range as 9..15 or 9..21:4.", given=item))
            )
        if (last - first) / step >= MAX_CELLS:
            raise InputError(too_many_cells())
        words = [str(first + step * n) for n in range(int((last - first) / step) + 1)]
    if is_count(key) and re.fullmatch(r"[+-][0-9]{1,9}(\.\.[+-]?[0-9]{1,9}(:[0-9]+)?)?", item):
        today = counts_of(base.file.deck, base.settings, group_of(key))[key]
        return [max(today + int(word), 0) for word in words]
    return words


def too_many_cells() -> Message:
    return Message(
        "That makes more than {most} cells. Vary less, or use --design each or --samples.", most=MAX_CELLS
    )
