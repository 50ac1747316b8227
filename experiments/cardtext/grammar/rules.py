"""Loads a grammar. french/README.md gives its notation."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from experiments.cardtext.grammar.meanings import VALUE, Meaning, Slots, is_variable, parts_of, template_of

_ITEMS = re.compile(r'\??\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|"[^"]+"|\[\+?|[()\]]|[^\s()\[\]{}]+')
_MARKS = re.compile(r"<[^<>=]+>|\+[sxv]\b")  # for saying only
EMPTY = ""  # among the first keys of what may take no word


@dataclass
class Words:
    said: str
    keys: tuple[str, ...]


@dataclass
class Set:
    slots: Slots
    is_test: bool = False  # the slots must already be so


@dataclass
class Call:
    category: str
    slot: str = ""  # that takes its value; with none, its slots are the caller's
    repeated: bool = False


@dataclass
class Either:
    options: list[list["Item"]]
    optional: bool = False
    said: bool = False  # even though it is optional and means nothing
    firsts: list[set[str]] = field(default_factory=list)  # by option, the keys with which it can start


Item = Words | Set | Call | Either


@dataclass
class Rule:
    items: list[Item]
    gives: frozenset[tuple[str, Meaning]]  # slots, made of the variables that the items fill
    variables: set[str]
    is_said: bool
    first: set[str] = field(default_factory=set)  # the keys of the words with which it can start

    @cached_property
    def needs(self) -> Slots:
        """The slots that it sets whichever way it goes."""
        return {k: v for item in self.items if isinstance(item, Set) for k, v in item.slots.items()}


class Grammar:
    """`keys_of` turns a pattern's word into keys. The caller finds the categories of `given`."""

    def __init__(self, text: str, keys_of: Callable[[str], tuple[str, ...]], given: Iterable[str]) -> None:
        self._keys_of, self.given = keys_of, set(given)
        lines = re.sub(r"\n {6,}", " ", re.sub(r"(?m)^ *#.*\n", "", text)).splitlines()
        self.rules: dict[str, list[Rule]] = {line[:-1]: [] for line in lines if line[:1].isupper()}
        self.keys: set[str] = set()
        self._choices: list[Either] = []
        for line in filter(str.strip, lines):
            if line[0].isupper():
                rules = self.rules[line[:-1]]
            else:
                rules.append(self._rule(line.strip()))

    def _rule(self, line: str) -> Rule:
        pattern, _, meaning = line.removeprefix("* ").partition(" => ")
        options = self._options(_ITEMS.findall(pattern)[::-1])
        gives = template_of(meaning) if meaning else frozenset()
        ends = [isinstance(option[-1], Set) for option in options]
        shared = [options[-1].pop()] if ends[-1] and not any(ends[:-1]) and not meaning else []
        return Rule(
            (options[0] if len(options) == 1 else [self._either(options)]) + shared,
            gives if isinstance(gives, frozenset) else frozenset({(VALUE, gives)}),
            set(filter(is_variable, parts_of(gives))),
            line.startswith("* "),
        )

    def _options(self, tokens: list[str]) -> list[list[Item]]:
        options: list[list[Item]] = [[]]
        while tokens and (token := tokens.pop()) not in (")", "]"):
            if token == "|":
                options.append([])
            elif token in ("(", "[", "[+"):
                options[-1].append(self._either(self._options(tokens), token != "(", token == "[+"))
            elif token[0] in "{?":
                options[-1].append(Set(dict(template_of(token.lstrip("?"))), token[0] == "?"))
            elif "|" in token:
                options[-1].append(self._either([[self._item(word)] for word in token.split("|")]))
            else:
                options[-1].append(self._item(token))
        return options

    def _either(self, options: list[list[Item]], optional: bool = False, said: bool = False) -> Either:
        self._choices.append(Either(options, optional, said))
        return self._choices[-1]

    def _item(self, token: str) -> Item:
        slot, _, name = token.removesuffix("*").rpartition(":")
        if name in self.rules or name in self.given:
            return Call(name, slot, token.endswith("*"))
        keys = self._keys_of(_MARKS.sub("", token.replace("_", " ")))
        self.keys.update(keys)
        return Words(token.strip('"').replace("_", " "), keys)

    @cached_property
    def said(self) -> dict[str, list[Rule]]:
        return {name: [rule for rule in rules if rule.is_said] for name, rules in self.rules.items()}

    @cached_property
    def first(self) -> dict[str, set[str]]:
        """By category: the keys with which it can start. Only direct left recursion is allowed."""
        found: dict[str, set[str]] = {name: {name} for name in self.given} | {"Form": {EMPTY}}

        def of_category(name: str) -> set[str]:
            if name not in found:
                found[name] = set()
                for rule in self.rules[name]:
                    rule.first = of_items(rule.items)
                found[name] = set().union(*(rule.first for rule in self.rules[name]))
            return found[name]

        def of_items(items: list[Item]) -> set[str]:
            keys = {EMPTY}
            for item in items:
                if isinstance(item, Words):
                    own = {item.keys[0] if item.keys else EMPTY}
                elif isinstance(item, Call):
                    own = of_category(item.category) | ({EMPTY} if item.repeated else set())
                elif isinstance(item, Either):
                    own = set().union(*map(of_items, item.options), [EMPTY] * item.optional)
                else:
                    continue
                keys = keys - {EMPTY} | own
                if EMPTY not in keys:
                    break
            return keys

        first = {name: of_category(name) for name in [*self.rules, *self.given]}
        for choice in self._choices:
            choice.firsts = [of_items(option) for option in choice.options]
        return first
