"""Errors that users can mend, as English templates that a caller may translate."""

import difflib
import unicodedata
from collections.abc import Iterable


class Message:
    """A sentence kept as its template and values, so that its language is chosen when it is shown.

    A value may be another Message, or a list (shown with commas).
    """

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        shown = {
            name: ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
            for name, value in self.values.items()
        }
        return self.template.format(**shown)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class InputError(ValueError):
    """Bad input. Each message names a cause and its place."""

    exit_code = 2

    def __init__(self, *messages: Message) -> None:
        super().__init__(*messages)
        self.messages = messages

    def __str__(self) -> str:
        return "\n".join(map(str, self.messages))


_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})


def fold(text: str) -> str:
    """Lower case, no accents, spaces as `_`: the form in which words and card names are compared."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return "_".join(bare.replace("_", " ").split())


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` was most likely meant to be, if any is close."""
    folded = {fold(candidate): candidate for candidate in known}
    matches = difflib.get_close_matches(fold(word)[:100], folded, n=1, cutoff=0.5)
    return folded[matches[0]] if matches else None


def unknown_word(word: str, known: Iterable[str]) -> Message:
    """Says that a word is unknown, and offers the nearest valid one or else a list."""
    choices = list(known)
    if guess := nearest(word, choices):
        return Message("“{word}” is unknown. Did you mean “{guess}”?", word=word, guess=guess)
    shown = choices if len(choices) <= 30 else [*choices[:30], "…"]
    return Message("“{word}” is unknown. Choose from: {choices}.", word=word, choices=shown)


def at(place: object, problem: Message) -> Message:
    """A problem, preceded by where it is."""
    return Message("{place}: {problem}", place=place, problem=problem)


def given_twice(key: str) -> Message:
    return at(key, Message("given twice, with different values."))
