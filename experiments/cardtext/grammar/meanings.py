"""What a wording means, as plain values that can be hashed.

A meaning is a number, a name, a tuple of a name and its arguments, or a frozenset of named slots. The names
of the card language are qualified, as in `Target.ME`. Those in lower case, such as `he`, wait for a context.
"""

import re
from collections.abc import Iterator
from typing import Any

from sim.cards import vocabulary
from sim.cards.vocabulary import Word

Meaning = Any
Slots = dict[str, Meaning]
VALUE = "_"  # the slot of a phrase that stands for one thing

_CLASSES = [kind for kind in vars(vocabulary).values() if isinstance(kind, type) and issubclass(kind, Word)]


def name_of(word: Word) -> str:
    return f"{type(word).__name__}.{word.name}"


WORDS: dict[str, Any] = {name_of(word): word for kind in _CLASSES for word in kind}


def _qualified(name: str) -> str:
    """A word's class may be left out if no other class has that name."""
    if name in WORDS or not name.isupper():
        return name
    (found,) = (name_of(kind[name]) for kind in _CLASSES if name in kind.__members__)
    return found


def template_of(text: str) -> Meaning:
    """Reads `HAND(a, _)` or `{op=DRAW n=a}`. A single letter is a variable, and `_` an argument left out."""
    tokens = re.findall(r"-?[\w.]+|[{}()]", text)[::-1]

    def meaning() -> Meaning:
        token, parts = tokens.pop(), []
        if token != "{" and tokens[-1:] != ["("]:
            return None if token == "_" else int(token) if token[-1].isdigit() else _qualified(token)
        if token != "{":
            tokens.pop()
        while tokens[-1] not in ")}":
            parts.append((tokens.pop(), meaning()) if token == "{" else meaning())
        tokens.pop()
        return frozenset(parts) if token == "{" else (_qualified(token), *parts)

    return meaning()


def is_variable(template: Meaning) -> bool:
    return isinstance(template, str) and len(template) == 1


def call(name: str, *args: Meaning) -> Meaning:
    """In its one form: without the last arguments if they are left out."""
    while args and args[-1] is None:
        args = args[:-1]
    return (name, *args) if args else name


def split(meaning: Meaning) -> tuple[Any, tuple[Meaning, ...]]:
    return (meaning[0], meaning[1:]) if isinstance(meaning, tuple) else (meaning, ())


def parts_of(meaning: Meaning) -> Iterator[Meaning]:
    """Every name and number in it."""
    if isinstance(meaning, tuple | frozenset):
        for part in meaning if isinstance(meaning, tuple) else (value for _slot, value in meaning):
            yield from parts_of(part)
    else:
        yield meaning


def says(slots: Slots, *names: str) -> bool:
    """Whether any of these names is in them."""
    return any(part in names for value in slots.values() for part in parts_of(value))


def swapped(meaning: Meaning, old: Meaning, new: Meaning) -> Meaning:
    if meaning == old:
        return new
    return tuple(swapped(part, old, new) for part in meaning) if isinstance(meaning, tuple) else meaning


def filled(template: Meaning, slots: Slots) -> Meaning:
    if isinstance(template, tuple):
        return call(template[0], *(filled(arg, slots) for arg in template[1:]))
    if isinstance(template, frozenset):
        pairs = ((slot, filled(value, slots)) for slot, value in template)
        return frozenset(pair for pair in pairs if pair[1] is not None)
    return slots.get(template) if is_variable(template) else template


def binds(template: Meaning, meaning: Meaning, found: Slots) -> bool:
    """Whether the template can give this meaning. `found` gets the variables for which it does."""
    if is_variable(template):
        return meaning is None or found.setdefault(template, meaning) == meaning
    if not isinstance(template, tuple):
        return template == meaning
    name, args = split(meaning)
    padded = (*args, *[None] * (len(template) - 1 - len(args)))
    return (
        name == template[0]
        and len(args) < len(template)
        and all(binds(part, arg, found) for part, arg in zip(template[1:], padded, strict=True))
    )
