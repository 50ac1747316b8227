"""Finds every meaning that a category can give to the words from some place on."""

from collections.abc import Sequence

from experiments.cardtext.grammar.meanings import VALUE, Meaning, Slots, filled
from experiments.cardtext.grammar.rules import EMPTY, Call, Either, Grammar, Item, Rule, Words

# For each place in a sentence, by key: where a word with that key ends, and its value if it has one.
Lattice = Sequence[dict[str, list[tuple[int, Meaning]]]]
Found = list[tuple[int, Slots]]
_MOST_MEANINGS = 200  # of one category at one place
_DEEPEST = 60


class Tangled(Exception):
    """The sentence nests too deep, or has too many readings."""


class Chart:
    def __init__(self, grammar: Grammar, lattice: Lattice, only_said: bool = False) -> None:
        self._rules, self._first = grammar.said if only_said else grammar.rules, grammar.first
        self._lattice = lattice
        self._found: dict[tuple[str, int], Found] = {}
        self._depth = 0
        self.farthest = 0  # the place that the longest try got to

    def phrases(self, category: str, start: int) -> Found:
        """Where each ends, and its slots."""
        if (category, start) in self._found:
            return self._found[category, start]
        keys = self._lattice[start].keys()
        if category not in self._rules:
            return [
                (end, {} if value is None else {VALUE: value})
                for end, value in self._lattice[start].get(category, ())
            ]
        if keys.isdisjoint(self._first[category]) and EMPTY not in self._first[category]:
            return []
        rules, self._depth = self._rules[category], self._depth + 1
        found: dict[tuple[int, frozenset[Meaning]], tuple[int, Slots]] = {}
        tried = [rule for rule in rules if EMPTY in rule.first or not keys.isdisjoint(rule.first)]
        self._found[category, start] = []
        while tried:  # the rules that start with their own category go on from what was last found
            if self._depth > _DEEPEST or len(found) > _MOST_MEANINGS:
                raise Tangled
            met = (pair for rule in tried for pair in self._apply(rule, start))
            new = {key: pair for pair in met if (key := (pair[0], frozenset(pair[1].items()))) not in found}
            found |= new
            self._found[category, start] = list(new.values())
            tried = [rule for rule in rules if not rule.first] if new else []
        self._depth -= 1
        self._found[category, start] = list(found.values())
        return self._found[category, start]

    def _apply(self, rule: Rule, start: int) -> Found:
        found = self._sequence(rule.items, [(start, {})])
        if not rule.gives:
            return found
        given = (
            (
                end,
                _merged(
                    {k: v for k, v in slots.items() if k not in rule.variables},
                    dict(filled(rule.gives, slots)),
                ),
            )
            for end, slots in found
        )
        return [(end, slots) for end, slots in given if slots is not None]

    def _sequence(self, items: list[Item], found: Found) -> Found:
        for item in items:
            if isinstance(item, Words):
                found = self._words(item, found)
            elif isinstance(item, Either):
                taken = self._either(item, found)
                found = taken + found if item.optional else taken
            elif isinstance(item, Call):
                found = self._repeat(item, found) if item.repeated else self._call(item, found)
            elif item.is_test:
                found = [(at, slots) for at, slots in found if item.slots.items() <= slots.items()]
            else:
                found = [
                    (at, both) for at, slots in found if (both := _merged(slots, item.slots)) is not None
                ]
            if not found:
                break
        return found

    def _words(self, item: Words, found: Found) -> Found:
        for key in item.keys:
            longer = []
            for at, slots in found:
                for end, _ in self._lattice[at].get(key, ()):
                    longer.append((end, slots))
                    self.farthest = max(self.farthest, end)
            found = longer
        return found

    def _either(self, item: Either, found: Found) -> Found:
        keys = self._lattice[found[0][0]].keys() if len(found) == 1 else None
        taken = []
        for option, first in zip(item.options, item.firsts, strict=True):
            if keys is None or EMPTY in first or not keys.isdisjoint(first):
                taken += self._sequence(option, found)
        return taken

    def _repeat(self, item: Call, found: Found) -> Found:
        every = list(found)
        while found := self._call(item, found):
            every += found
            if len(every) > _MOST_MEANINGS:
                raise Tangled
        return every

    def _call(self, item: Call, found: Found) -> Found:
        longer = []
        for at, slots in found:
            for end, own in self.phrases(item.category, at):
                if item.slot and VALUE in own:
                    own = {item.slot if slot == VALUE else slot: value for slot, value in own.items()}
                elif item.slot:
                    own = {item.slot: frozenset(own.items())}
                if (both := _merged(slots, own)) is not None:
                    longer.append((end, both))
        if len(longer) > 10 * _MOST_MEANINGS:
            raise Tangled
        return longer


def _merged(slots: Slots, more: Slots) -> Slots | None:
    """None if they disagree."""
    if not slots or not more:
        return slots or more
    return slots | more if all(slots.get(slot, value) == value for slot, value in more.items()) else None
