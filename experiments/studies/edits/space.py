"""The edits that may be tried on a deck, and whether a set of them is one that we would propose."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any

from experiments.decks.load import IN_THE_BOX
from experiments.judging import case_of
from experiments.scenario import Scenario
from experiments.scenario.counts import counts_of, group_of, spread
from experiments.studies.edits.cost import HP_TABLE, Changes, subject_of
from experiments.studies.edits.ranges import Range, Ranges
from sim.cards.bonuses import HP
from sim.cards.levers import Lever
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message, Option, at

TOTALLED = {"actions": CardType.ACTION, "effects": CardType.EFFECT}
_MOST_CARDS = 4  # that a bonus gives or takes
_STAND_IN = 2  # added to the size of an edit to a card that is not the designers'


@dataclass(frozen=True)
class Edit:
    key: str
    value: Any
    card: Card | None = None  # the one whose numbers or copies change


def steps(today: int | None, span: Range, spread_over: int) -> list[int]:
    """The nearest values, and so many more from end to end, closer together where they are small."""
    low, high = span
    if high <= 0 and low < 0:
        return sorted(-value for value in steps(today and -today, (-high, -low), spread_over))
    ratio = (high - low + 2) / 2
    values = {round(low - 2 + 2 * ratio ** (n / (spread_over - 1))) for n in range(spread_over)}
    values |= set() if today is None else {today - 1, today + 1}
    return sorted(value for value in values if low <= value <= high and value != today)


class Space:
    """With `one_key`, each edit stands alone: totals are free, and PV move by one Esprit's offset.

    A house rule is an edit only if `only` names them, or in the space that `of_house_rules` gives.
    """

    def __init__(
        self,
        base: Scenario,
        cases: Sequence[Scenario],
        only: Sequence[str] = (),
        lock: Sequence[str] = (),
        within: Mapping[str, Any] = MappingProxyType({}),
        one_key: bool = False,
    ) -> None:
        self.base, self.cases, self.one_key = base, cases, one_key
        self.ranges = Ranges(base, cases, only, lock, within)
        self._kept: Callable[[Edit], bool] = lambda edit: True
        self.edits = sorted(self._edits(5), key=self._urgency)
        self.edits += self.of_house_rules().edits if only else []

    def of_house_rules(self) -> "Space":
        rules = copy.copy(self)
        rules.edits = [Edit(key, True) for key in self.ranges.house_rules]
        return rules

    def _urgency(self, edit: Edit) -> int:
        """With few trials, what is in every game comes first, and our own stand-ins last."""
        if edit.key in self._outliers or edit.key in self.ranges.choices:
            return 0
        if edit.card is None:
            return 2 + (group_of(edit.key) in TOTALLED)
        return 1 if edit.card.type in (CardType.SPIRIT, CardType.RULE) else 4 + edit.card.stand_in

    def keeping(self, kept: Callable[[Edit], bool], cases: Sequence[Scenario] = ()) -> "Space":
        """With `cases`, edits are tried in those alone."""
        narrower = copy.copy(self)
        narrower.cases = cases or self.cases
        narrower._kept = lambda edit: self._kept(edit) and kept(edit)
        narrower.edits = list(filter(kept, self.edits))
        return narrower

    def finer_edits(self, subject: str) -> list[Edit]:
        return [edit for edit in self._edits(12) if subject_of(edit.key) == subject and self._kept(edit)]

    def bonuses(self, subject: str) -> list[Edit]:
        """They are tried only for a card that is unfair. None takes over half a player's PV."""
        most_hp, found = self.base.variant.number("player_hp") // 2, []
        for key, (low, high) in self.ranges.bonuses.items():
            most = most_hp if key.endswith(HP) else _MOST_CARDS
            values = range(max(low, -most), min(high, most) + 1) if subject_of(key) == subject else ()
            found += [Edit(key, value) for value in values if value]
        return found

    def hp_range(self, case: Scenario) -> Range:
        """Today's PV alone where they are locked."""
        spans = (span for own, span in self.ranges.hps.items() if case_of(own) == case_of(case))
        return next(spans, (case.variant.spirit_hp, case.variant.spirit_hp))

    def _edits(self, spread_over: int) -> Iterator[Edit]:
        ranges, today = self.ranges, self.base.value_of
        effects = {f"effects.{card.id}": card for card in self.base.file.deck.of_type(CardType.EFFECT)}
        for key in ranges.choices:
            yield from (Edit(key, value) for value in ranges.settings[key].values if value != today(key))
        for key, span in ranges.numbers.items():
            lever = ranges.levers.get(key)
            card = lever.card if lever else effects.get(key)
            values = steps(today(key), span, spread_over if today(key) is not None else spread_over - 2)
            yield from (Edit(key, value, card) for value in values)
            if lever and lever.optional and lever.value is not None and key not in ranges.imposed:
                yield Edit(key, None, card)
        for spirit, case in {case_of(case).spirit: case for case in ranges.hps if self.one_key}.items():
            key, hp = f"spirit_hp_offset.{spirit}", case.variant.spirit_hp
            if key not in self.base.options:
                for value in steps(hp, ranges.hps[case], 2 * spread_over):
                    yield Edit(key, today(key) + value - hp, case.variant.spirits[0])

    def applied(self, changes: Changes, more: Changes) -> dict[str, Any]:
        """Both together, less whatever is back at today's value."""
        both = sorted({**changes, **more}.items())
        return {key: v for key, v in both if key.startswith("spirit_hp.") or v != self.base.value_of(key)}

    def surplus(self, changes: Changes, group: str) -> int:
        """Cards of a type beyond its total. A total that is not the box's may move towards it."""
        counts = counts_of(self.base.file.deck, self.base.settings, group)
        today, total = sum(counts.values()), sum(changes.get(key, n) for key, n in counts.items())
        low, high = sorted((today, IN_THE_BOX[TOTALLED[group]]))
        return 0 if self.one_key else total - min(max(total, low), high)

    def is_balanced(self, changes: Changes) -> bool:
        return not any(self.surplus(changes, group) for group in {*map(group_of, changes)} & {*TOTALLED})

    def allows(self, changes: Changes) -> bool:
        """Whether each number is within its range and each case can be dealt. Totals are not looked at."""
        ranges = self.ranges
        for key in ranges.numbers.keys() & {*changes, *ranges.imposed}:
            value = changes.get(key, self.base.value_of(key))
            if value is not None and not ranges.numbers[key][0] <= value <= ranges.numbers[key][1]:
                return False
        moves_hp = HP_TABLE in {*ranges.imposed, *map(subject_of, changes)}
        largest = {case_of(case).spirit: case for case in sorted(self.cases, key=case_of)}
        for case in self.cases if moves_hp else largest.values():
            if (changed := case.having(changes)).problems():
                return False
            hp, (low, high) = changed.variant.spirit_hp, self.hp_range(case)
            if not low <= hp <= high and (hp != case.variant.spirit_hp or HP_TABLE in ranges.imposed):
                return False
        return True

    def hp_table(self, hps: Mapping[Scenario, int]) -> dict[str, int]:
        """The settings that give these PV: one key for a player count, where the Esprits agree."""
        table: dict[str, int] = {}
        for players in sorted({case.variant.players for case in self.cases}):
            row, moved = {}, []
            for case in (case for case in self.cases if case.variant.players == players):
                key = f"spirit_hp.{case_of(case).spirit}.{players}"
                change = hps.get(case, case.variant.spirit_hp) - case.variant.spirit_hp
                row[key] = case.value_of(key) + change
                moved += [key] if change else []
            is_whole = len(row) > len(self.cases[0].against_others)  # it has every Esprit
            if moved and is_whole and len({*row.values()}) == 1 and not any(map(self.base.settings.get, row)):
                table[f"spirit_hp.{players}"] = row[moved[0]]
            else:
                table |= {key: row[key] for key in moved}
        return table

    def start(self) -> Changes:
        """No change, unless the designer's bounds leave out today's values."""
        ranges, changes = self.ranges, {}
        if self.one_key:
            return {}
        for key in sorted(ranges.imposed - {HP_TABLE}):
            if (today := self.base.value_of(key)) is not None:
                changes[key] = _clamped(today, ranges.numbers[key])
        if HP_TABLE in ranges.imposed:
            hps = {case: _clamped(case.variant.spirit_hp, span) for case, span in ranges.hps.items()}
            changes |= self.hp_table(hps)
        for group in TOTALLED:
            free = {k: changes.get(k, self.base.value_of(k)) for k in ranges.numbers if group_of(k) == group}
            changes |= spread(free, -self.surplus(changes, group), ranges.numbers) or {}
        changes = self.applied({}, changes)
        if not (self.allows(changes) and self.is_balanced(changes)):
            causes = [problem for case in self.cases for problem in case.having(changes).problems()]
            problem = Message("no deck within these bounds keeps its totals and can be dealt.")
            raise InputError(at(Option("within"), problem), *causes[:1])
        return changes

    @cached_property
    def _outliers(self) -> dict[str, int]:
        """The numbers that are over twice any like them on another card, with the largest of those."""
        alike: dict[object, list[Lever]] = {}
        for lever in self.ranges.levers.values():
            if lever.value and lever.kind in ("value", "duration", "limit"):
                operation = lever.card.clauses[lever.clause].operation
                alike.setdefault((lever.kind, operation, lever.value > 0), []).append(lever)
        found = {}
        for levers in alike.values():
            largest, *others = sorted(levers, key=lambda lever: -abs(lever.value or 0))
            usual = abs(others[0].value or 0) if others else 1
            if abs(largest.value or 0) > 2 * usual:
                found[largest.key] = usual
        return found

    def mends_outlier(self, changes: Changes) -> bool:
        """A number far above its like is the first suspect: lowering it beats making up for it elsewhere."""
        lowered = (key for key in self._outliers if changes.get(key) is not None)
        return any(abs(changes[key]) < abs(self.base.value_of(key)) for key in lowered)

    def size(self, changes: Changes) -> float:
        """How far from today, to choose between changes of as many edits. Rewording a rule is 1."""
        total = 0.0
        for key, value in changes.items():
            today, lever = self.base.value_of(key), self.ranges.levers.get(key)
            if self.mends_outlier({key: value}):
                total += 0.01 * abs(abs(value) - self._outliers[key]) / abs(today)
                continue
            if key.startswith("spirit_hp_offset"):
                total += abs(value - today) / self.cases[0].variant.spirit_hp
            elif key.startswith("spirit_hp."):
                total += abs(value - today) / today / len(self.cases)
            elif (
                today is None and lever
            ):  # the clause gains a few words: the less they hold it back, the better
                total += 1 + 0.5 / (max(value, 1) if lever.kind != "min_hp" else 1 + 1 / max(value, 1))
            elif key in self.ranges.bonuses:  # a rule that has nothing to do with the card
                total += 2 + abs(value) / 4
            elif key in self.ranges.numbers and None not in (today, value):
                total += abs(value - today) / max(abs(value), abs(today))
            else:
                total += 1
            total += _STAND_IN if lever and lever.card.stand_in else 0
        return total


def _clamped(value: int, span: Range) -> int:
    return min(max(value, span[0]), span[1])
