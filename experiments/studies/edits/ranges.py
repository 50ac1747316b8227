"""How far each setting may go: our floors and ceilings, then the designer's own locks and bounds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from experiments.decks.typed_settings import group_named, refuse_mixed, takes_change, takes_no_change
from experiments.language.typed import VALUES
from experiments.language.typed_numbers import plain_range, plain_signs
from experiments.scenario import Scenario
from experiments.scenario.counts import fewest, group_of
from experiments.studies.edits.cost import HP_TABLE, subject_of
from sim.cards import bonuses
from sim.cards.levers import BLANK, Lever, levers_of, with_levers
from sim.cards.vocabulary import When
from sim.keys import HOUSE, count_keys, deck_settings, hand_keys, house_keys
from sim.problems import InputError, Message, Option, at, fold
from sim.settings import SETTINGS

Range = tuple[int, int]
GROUPS = ("spirit_hp", "actions", "effects", "cards", "hand", "readings", "player_hp", HOUSE)
_GROUP_OF = {"card": "cards", "rules": "readings", "spirit_hp_offset": "spirit_hp"}
_MOST_OF_AN_EFFECT = 4
_FEWEST_FURIES = 3  # a Furie that strikes less often in a game is as good as gone
# Whether players choose their Personnage tells how they play, and each deck tried would need its own survey.
_NEVER_TUNED = ("players", "spirit", "effects", "characters", "rules.character")
_BONUSES = (bonuses.HP, bonuses.CARDS)
_SPAN = re.compile(r"([+-]?[0-9]{1,6})?\.\.([+-]?[0-9]{1,6})?|([+-]?[0-9]{1,6})")


def tuning_group(key: str) -> str:
    return _GROUP_OF.get(group_of(key), group_of(key))


class Ranges:
    """A setting that `base` was given stays as it is. One that is in neither table below is locked."""

    def __init__(
        self,
        base: Scenario,
        cases: Sequence[Scenario],
        only: Sequence[str],
        lock: Sequence[str],
        within: Mapping[str, Any],
    ) -> None:
        self.base, self.cases = base, cases
        self.settings = deck_settings(base.file.deck)
        self.levers = levers_of(with_levers(base.file.deck, base.settings))
        groups = {VALUES.parse(Option("only"), group, GROUPS) for group in only} or set(GROUPS)
        locked = {key for pattern in lock for key in self._keys_named(pattern, Option("lock"))}
        locked |= {key for key in base.options if not key.startswith("spirit_hp_offset")}

        def is_open(key: str) -> bool:
            return key not in locked and (tuning_group(key) in groups or not only)

        self.numbers: dict[str, Range] = {key: span for key, span in self._usual() if is_open(key)}
        self.bonuses = {
            key: s.bounds
            for key, s in self.settings.items()
            if s.bounds and key.endswith(_BONUSES) and is_open(key)
        }
        readings = (key for key, setting in SETTINGS.items() if key.startswith("rules.") and setting.choices)
        self.choices = [key for key in readings if is_open(key) and key not in _NEVER_TUNED]
        self.house_rules = [
            key for key in house_keys(base.file.deck) if is_open(key) and not base.value_of(key)
        ]
        self.hps: dict[Scenario, Range] = {
            case: usual_hp(case)
            for case in cases
            if HP_TABLE in groups
            and not case.variant["spirit_hp"]
            and not any(_sets_hp(k, case) for k in locked)
        }
        self.imposed: set[str] = set()  # the designer's bounds hold even where today's value is outside them
        self.typed = [f"{key}={_span_text(given)}" for key, given in within.items()]
        named = {pattern: self._keys_named(pattern, Option("within")) for pattern in within}
        for pattern in sorted(named, key=lambda pattern: -len(named[pattern])):  # the narrowest wins
            self._bound(pattern, [key for key in named[pattern] if is_open(key)], within[pattern])

    def _usual(self) -> Iterator[tuple[str, Range]]:
        base, most_players = self.base, max(case.variant.players for case in self.cases)
        player_hp = base.variant.number("player_hp")
        yield "player_hp", (max(player_hp - 1, min(player_hp, 3)), min(player_hp + 2, 99))
        for key, printed in hand_keys(base.file.deck).items():
            today = base.value_of(key)
            needed = printed and key in ("hand.exorcisme", "hand.rituel", "hand.ravitaillement")
            yield key, (min(today, int(needed)), max(today, 2))
        for key in count_keys(base.file.deck):
            today = base.value_of(key)
            if group_of(key) == "actions":
                low = max((today + 1) // 2, fewest(key, base.variant, most_players))
                yield key, (low, self._most_copies(key, max(2 * today, today + 2)))
            elif group_of(key) == "effects" and base.variant["effects"] != "none":
                yield key, (0, self._most_copies(key, max(today, min(today + 2, _MOST_OF_AN_EFFECT))))
        played = {(c.type, c.id) for case in self.cases for c in case.variant.played.cards if c.copies}
        for key, lever in self.levers.items():
            if (lever.card.type, lever.card.id) in played and (span := _usual_for(lever, player_hp)):
                yield key, (max(span[0], lever.bounds[0]), min(span[1], lever.bounds[1]))

    def _most_copies(self, key: str, most: int) -> int:
        """More copies of a card that does nothing would only be a way to thin the others."""
        group, _dot, name = key.partition(".")
        cards = (card for card in self.base.variant.deck.cards if f"{card.type.value}s" == group)
        idle = any(card.id == name and not (card.simulated and card.clauses) for card in cards)
        return min(most, self.base.value_of(key)) if idle else most

    def _keys_named(self, pattern: str, option: Option) -> list[str]:
        """A key, the start of keys (`actions`, `card.accalmie`), a group, or for a lock a card's name."""
        first, dot, rest = fold(pattern).removesuffix(".*").partition(".")
        word = f"{group_named(first)}.{rest}" if dot else VALUES.find(first, GROUPS) or group_named(first)
        starts = [word, *(start for start, group in _GROUP_OF.items() if group == word != HP_TABLE)]
        if option.name == "lock":
            starts += [f"{group}.{word}" for group in ("card", "actions", "hand", "effects", HP_TABLE)]
        keys = [key for key in self.settings if any(f"{key}.".startswith(f"{start}.") for start in starts)]
        try:
            return keys or [self.base.key_of(pattern)]
        except InputError as error:
            raise InputError(*(at(option, message) for message in error.messages)) from None

    def _bound(self, pattern: str, keys: list[str], given: Any) -> None:
        low, high = _parse_span(pattern, given)
        keys = [key for key in keys if key not in _NEVER_TUNED and not key.endswith((f".{BLANK}", *_BONUSES))]
        spans = {key: span for key in keys if key in self.settings and (span := self.settings[key].bounds)}
        cases = [case for case in self.hps if any(_sets_hp(key, case) for key in spans)]
        others = {key: span for key, span in spans.items() if subject_of(key) != HP_TABLE}
        if not (cases or others) or sum(key.startswith("card.") for key in others) > 1:
            problem = Message("“{key}” is not a number that may change here.", key=pattern)
            raise InputError(at(Option("within"), problem))
        is_signed = bool(re.search("[+-]", _span_text(given)))
        if is_signed and any(least >= 0 and not takes_change(key) for key, (least, _) in spans.items()):
            raise InputError(takes_no_change(pattern, _span_text(given)))
        if any(map(takes_change, spans)) and (low or 0) >= 0:
            refuse_mixed(pattern, [end for end in _span_text(given).split("..") if end])
        for case in cases:
            offset = next(iter(spans))
            zero = case.variant.spirit_hp - case.value_of(offset) if "offset" in group_of(offset) else 0
            self.hps[case] = _overlap(pattern, (low, high), self.hps[case], (1, 999), zero)
            self.imposed.add(HP_TABLE)
        for key, (least, most) in others.items():
            most = self._most_copies(key, most) if key in count_keys(self.base.file.deck) else most
            zero = self.base.value_of(key) if is_signed and takes_change(key) else 0
            self.numbers[key] = _overlap(
                pattern, (low, high), self.numbers.get(key, (least, most)), (least, most), zero
            )
            self.imposed.add(key)


def usual_hp(case: Scenario) -> Range:
    """Half the rulebook's PV, which is more than the starting Exorcismes can deal, to twice today's."""
    variant = case.variant
    printed = int(SETTINGS[f"spirit_hp.{variant.players}"].default or 0)
    return (printed + 1) // 2, min(2 * max(printed, variant.spirit_hp), 999)


def _sets_hp(key: str, case: Scenario) -> bool:
    spirit, players = case.variant.spirits[0].id, case.variant.players
    tables = ("spirit_hp", f"spirit_hp.{players}", f"spirit_hp.{spirit}.{players}")
    return key in (*tables, "spirit_hp_offset", f"spirit_hp_offset.{spirit}")


def _usual_for(lever: Lever, player_hp: int) -> Range | None:
    """A value keeps its sign and never falls to 0. A new threshold spares the weak, or helps them alone."""
    today = lever.value
    if today is None:
        if lever.kind in ("min_hp", "max_hp"):
            softens = lever.helps == (lever.kind == "max_hp")
            return (
                ((1, player_hp - 1) if lever.helps else (2, player_hp)) if softens and player_hp > 1 else None
            )
        if lever.kind == "duration":
            return 1, 4
        return _FEWEST_FURIES if lever.card.rows[lever.clause].ability.moment is When.FURY else 1, 8
    most = max(2 * abs(today), abs(today) + 2)
    if lever.kind in ("duration", "limit"):
        return 1, most
    if today < 0 or not lever.kind.startswith(("if", "min_hp", "max_hp")):
        return (-most, -1) if today < 0 else (1, most) if today else (-2, 2)
    return min(today, 1), max(today, player_hp) if "hp" in lever.kind else max(most, 8)


def _span_text(given: Any) -> str:
    if isinstance(given, range | list | tuple) and len(given):
        return f"{given[0]}..{given[-1]}"
    return "".join(plain_signs(plain_range(str(given)[:100])).split())


def _parse_span(pattern: str, given: Any) -> tuple[int | None, int | None]:
    span = _SPAN.fullmatch(_span_text(given))
    if not span or not any(span.groups()):
        problem = Message(
            "write a range of whole numbers, as in 8..12, not “{given}”.", given=str(given)[:40]
        )
        raise InputError(at(pattern, problem))
    low, high = (int(end) if end else None for end in (span[1] or span[3], span[2] or span[3]))
    return low, high


def _overlap(
    pattern: str, asked: tuple[int | None, int | None], usual: Range, legal: Range, zero: int = 0
) -> Range:
    """An end that is left open keeps our own floor or ceiling, if it can."""
    low, high = (None if end is None else zero + end for end in asked)
    low = min(usual[0], usual[0] if high is None else high) if low is None else low
    high = max(usual[1], low) if high is None else high
    if max(low, legal[0]) > min(high, legal[1]):
        problem = Message(
            "this range holds no value from {low} to {high}.", low=legal[0] - zero, high=legal[1] - zero
        )
        raise InputError(at(pattern, problem))
    return max(low, legal[0]), min(high, legal[1])
