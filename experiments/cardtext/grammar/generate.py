"""Finds the first wording that a grammar has for a meaning, among its rules that are said."""

from collections.abc import Iterator

from experiments.cardtext.grammar.meanings import VALUE, Meaning, Slots, binds
from experiments.cardtext.grammar.rules import Call, Either, Grammar, Item, Words

Said = tuple[str | tuple[str, Meaning], ...]  # words, and each given category with its value
_Ways = Iterator[tuple[Said, frozenset[str]]]  # with the slots that they account for


class Generator:
    def __init__(self, grammar: Grammar) -> None:
        self._rules = grammar.said
        self._worded: dict[tuple[str, Meaning], Said | None] = {}

    def wording(self, category: str, meaning: Meaning) -> Said | None:
        if category not in self._rules:
            return ((category, meaning),) if isinstance(meaning, int if category == "Int" else str) else None
        if isinstance(meaning, tuple) and meaning[0] == "either":
            return next(filter(None, (self.wording(category, way) for way in meaning[1:])), None)
        if (category, meaning) not in self._worded:
            slots = dict(meaning) if isinstance(meaning, frozenset) else {VALUE: meaning}
            whole = (said for said, used in self._category(category, slots) if used >= slots.keys())
            self._worded[category, meaning] = next(whole, None)
        return self._worded[category, meaning]

    def _category(self, category: str, slots: Slots) -> _Ways:
        seen = set()
        for rule in self._rules[category]:
            if not rule.needs.items() <= slots.items():
                continue
            bound: Slots = {}
            if all(slot in slots and binds(part, slots[slot], bound) for slot, part in rule.gives):
                given = {slot for slot, _part in rule.gives}
                rest = {slot: value for slot, value in slots.items() if slot not in rule.variables}
                for said, used in self._sequence(rule.items, rest | bound, frozenset()):
                    if used >= bound.keys() and (used := used.difference(bound) | given) not in seen:
                        seen.add(used)
                        yield said, used

    def _sequence(self, items: list[Item], slots: Slots, used: frozenset[str]) -> _Ways:
        if not items:
            yield (), used
            return
        for first, so_far in self._item(items[0], slots, used):
            for rest, in_all in self._sequence(items[1:], slots, so_far):
                yield first + rest, in_all

    def _item(self, item: Item, slots: Slots, used: frozenset[str]) -> _Ways:
        if isinstance(item, Words):
            yield (item.said,), used
        elif isinstance(item, Either):
            seen = {used} if item.optional and not item.said else set()
            for said, more in (way for option in item.options for way in self._sequence(option, slots, used)):
                if more not in seen:
                    seen.add(more)
                    yield said, more
            if item.optional:
                yield (), used
        elif not isinstance(item, Call):
            if item.slots.items() <= slots.items():
                yield (), used.union(item.slots)
        elif item.repeated:
            once = Call(item.category, item.slot)
            yield from self._item(
                Either([[once, Either([[once, Either([[once]], True)]], True)]], True), slots, used
            )
        elif item.category == "Form" and item.slot not in slots:
            yield (), used
        elif not item.slot and item.category in self._rules:
            yield from ((said, used | more) for said, more in self._category(item.category, slots))
        elif (slot := item.slot or VALUE) in slots and (words := self.wording(item.category, slots[slot])):
            yield words, used | {slot}
