"""An axis of a sweep: a setting and the values that it takes."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from numbers import Integral
from typing import Any

from experiments.decks.typed_settings import group_named, refuse_mixed, signed, takes_change
from experiments.language.typed import KEYS, VALUES
from experiments.language.typed_numbers import NUMBER, plain_range
from experiments.scenario.counts import counts_of, group_of
from experiments.scenario.scenario import DeckFile, Scenario
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message, at, fold, given_twice
from sim.settings import spell
from strategies.roster import Roster

MAX_CELLS = 100_000

_RANGE = re.compile(rf"({NUMBER})\.\.({NUMBER})(?::({NUMBER}))?")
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


def with_players(vary: Mapping[str, Any], players: Any) -> dict[str, Any]:
    """Several player counts, given where one is usual, are an axis."""
    if any(KEYS.find(key) == "players" and given != players for key, given in vary.items()):
        raise InputError(given_twice("players"))
    return {**vary, "players": players}


def parse_axes(base: Scenario, vary: Mapping[str, Any]) -> list[Axis]:
    """In the order of their keys, so that the order of options changes nothing."""
    axes: dict[str, Axis] = {}
    has_decks = any(KEYS.find(pattern) == "deck" for pattern in vary)
    for pattern, given in vary.items():
        for key in keys_of(base, pattern, given):
            axis = Axis(key, _values(base, key, given, has_decks))
            if not axis.values:
                raise InputError(at(key, Message("no value is given.")))
            if axes.setdefault(key, axis) != axis:
                raise InputError(given_twice(key))
    return [axes[key] for key in sorted(axes)]


def keys_of(base: Scenario, pattern: str, given: object = None) -> list[str]:
    if pattern.strip().partition(".")[2] == "*" and (group := group_named(pattern)) in _COUNTED:
        return list(counts_of(base.file.deck, {}, group))
    return [base.key_of(pattern, given)]


def _values(base: Scenario, key: str, given: Any, has_decks: bool) -> tuple[Any, ...]:
    """Where decimals are allowed, `0,5` is a half if it cannot be a list."""
    try:
        return _parsed(base, key, _items(base, key, given), has_decks)
    except InputError:
        if key.startswith("bot.") and isinstance(given, str):
            with suppress(InputError):
                return _parsed(base, key, [given], has_decks)
        raise


def _items(base: Scenario, key: str, given: Any) -> list[Any]:
    if not isinstance(given, str):
        items = list(islice(given, MAX_CELLS + 1)) if isinstance(given, Iterable) else [given]
        # Python drops a plus sign, so one number below zero makes changes of them all.
        if takes_change(key) and all(isinstance(n, Integral) for n in items) and min(items, default=0) < 0:
            return [n if n < 0 else f"+{spell(n)}" for n in items]
        return items
    if key == "spirit" and fold(given) in [card.id for card in base.file.deck.of_type(CardType.SPIRIT)]:
        return [given]  # a name may hold a comma
    if key != "deck" and ";" in given:
        return [item.strip() for item in given.split(";")]
    if re.fullmatch(r"\s*[+-]?[0-9]{1,2}(?:(?:,| et|,? ) ?[+-]?[0-9]{1,2})+\s*", given) and "bot." not in key:
        return re.findall(r"[+-]?[0-9]+", given)
    has_decimal_commas = key.startswith("bot.") and ", " in given and re.search("[0-9],[0-9]", given)
    return [item.strip() for item in given.split(", " if has_decimal_commas else ",")]


def _parsed(base: Scenario, key: str, items: list[Any], has_decks: bool) -> tuple[Any, ...]:
    words: list[Any] = []
    for item in items:
        words += _expand(base, key, item)
        if len(words) > MAX_CELLS:
            raise InputError(too_many_cells())
    if takes_change(key) and any(signed(word) is not None for word in words):
        if has_decks:
            raise InputError(
                at(key, Message("with several decks, write the counts themselves, not changes."))
            )
        refuse_mixed(key, words)
        words = [max(base.value_of(key) + (signed(word) or 0), 0) for word in words]
    values = (base.parse(key, word) for word in words)
    return tuple({label_of(value): value for value in values}.values())


def _expand(base: Scenario, key: str, item: Any) -> list[Any]:
    """A range as its values, which keep their signs if one of its ends has a sign."""
    if not isinstance(item, str) or key in ("deck", "bots"):
        return [item]
    if not item:
        raise InputError(at(key, Message("no value is given.")))
    if key == "spirit" and (item == "*" or VALUES.find(item, ["all"])):
        return [spirit.id for spirit in base.having({"spirit": "random"}).variant.spirits]
    if key == "spirit" or not (span := _RANGE.fullmatch(plain_range(item))):
        return [item]
    first, last, step = (Decimal(part or 1) for part in span.groups())
    if last < first or step <= 0:
        raise InputError(
            at(key, Message("“{given}” is empty: write a range as 9..15 or 9..21:4.", given=item))
        )
    if not span[3] and (last - first) % 1:
        raise InputError(at(key, Message("“{given}” needs a step, as in 0..0.5:0.1.", given=item)))
    if (last - first) / step >= MAX_CELLS:
        raise InputError(too_many_cells())
    if takes_change(key) and first >= 0:
        refuse_mixed(key, span.groups()[:2])
    sign = "+" if span[1][0] in "+-" or span[2][0] in "+-" else ""
    return [f"{(first + step * n).normalize():{sign}f}" for n in range(int((last - first) / step) + 1)]


def too_many_cells() -> Message:
    return Message(
        "That makes more than {most} cells. Vary less, or use {@design} each or {@samples}.", most=MAX_CELLS
    )
