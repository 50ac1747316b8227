"""Errors that users can mend, as English templates that a caller may translate."""

import errno
import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass


class Message:
    """A sentence kept as its template and values, so that its language is chosen when it is shown.

    A value may be another Message, or a list (shown with commas). `{@hours}` stands for `Option("hours")`.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    @property
    def location(self) -> "Location | None":
        """The row or cell that this is about, if `at` gave it one."""
        place = self.values.get("place")
        return place if isinstance(place, Location) else None

    def __str__(self) -> str:
        shown = {
            name: ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
            for name, value in self.values.items()
        }
        return self.template.format(**shown, **options_in(self.template))

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class Location(Message):
    """A row or a cell of a spreadsheet. `row` counts from 1, and `column` is its heading."""

    def __init__(self, sheet: str, row: int, column: str | None = None) -> None:
        self.sheet, self.row, self.column = sheet, row, column
        said = Message("{sheet}, row {row}, column {column}") if column else Message("{sheet}, row {row}")
        super().__init__(said.template, sheet=sheet, row=str(row), column=column)


@dataclass(frozen=True)
class Option:
    """An option of a question, by its name in Python. Each door shows it in its own way."""

    name: str

    def __str__(self) -> str:
        return f"`{self.name}`"


def options_in(template: str) -> dict[str, Option]:
    return {f"@{name}": Option(name) for name in re.findall(r"\{@(\w+)", template)}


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
    """The known word of which `word` is a slip of typing, if any. A word that only looks alike is none."""
    typed, choices = fold(word[:200]).lstrip("-"), list(known)
    slips = {choice: _slips(typed, fold(choice).lstrip("-")) for choice in choices}
    if close := [choice for choice in choices if slips[choice] < 3]:
        return min(close, key=slips.__getitem__)
    # A key whose last word is right, or starts the right one, and no other.
    last = typed.rpartition(".")[2]
    same = [choice for choice in choices if f"{choice.rpartition('.')[2]}_".startswith(f"{last}_")]
    return same[0] if "." in typed and len(same) == 1 and "." in same[0] else None


def _slips(typed: str, meant: str) -> int:
    """How many slips lead from one to the other: one at most, or two in a long word. Otherwise 3."""
    while (
        "." in meant and typed.partition(".")[0] == meant.partition(".")[0]
    ):  # judge a key by its last words
        typed, meant = typed.partition(".")[2], meant.partition(".")[2]
    if "." in meant and typed.partition(".")[2] == meant.partition(".")[2]:
        typed, meant = typed.partition(".")[0], meant.partition(".")[0]
    shortest = min(len(typed), len(meant))
    # In a short word, one letter for another makes another word: pv and pas, tours and hours.
    replaces = shortest > 6 or (shortest > 3 and typed[0] == meant[0])
    if typed != meant and (shortest < 2 or re.findall(r"\d", typed) != re.findall(r"\d", meant)):
        return 3
    return next((n for n in range(3 if shortest > 8 else 2) if _within(typed, meant, n, replaces)), 3)


def _within(first: str, second: str, slips: int, replaces: bool) -> bool:
    """A slip leaves a letter out, adds one, swaps two, or replaces one."""
    if first == second or not slips or abs(len(first) - len(second)) > slips:
        return first == second
    start = next((i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    if start is None:
        return True
    a, b = first[start:], second[start:]
    rests = [(a[1:], b), (a, b[1:])] + [(a[1:], b[1:])] * replaces + [(a[2:], b[2:])] * (a[:2] == b[1::-1])
    return any(_within(*rest, slips - 1, replaces) for rest in rests)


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


def given_twice(key: str | Option) -> Message:
    return at(key, Message("given twice, with different values."))


IN_USE = Message("another program is using it")
OFFLINE = Message("it is kept online by OneDrive or iCloud, and cannot be downloaded just now")
# By the names of errno and SQLite. W is a code of Windows, where that says more than errno does.
_SYSTEM_REASONS = {
    "ENOENT": Message("there is no such file or folder"),
    "EACCES EPERM SQLITE_PERM": Message("access is refused: it may be protected, or open in another program"),
    "EBUSY ETXTBSY EAGAIN W32 W33 SQLITE_BUSY SQLITE_LOCKED": IN_USE,
    "EDEADLK EDEADLOCK": OFFLINE,  # as macOS says it
    "ENOSPC EDQUOT SQLITE_FULL": Message("the disk is full"),
    "EFBIG": Message("the disk is full, or takes no file this large"),
    "EIO ENODEV ENXIO ESTALE W21 SQLITE_IOERR": Message("the disk is full, failing or disconnected"),
    "EROFS SQLITE_READONLY": Message("it is read-only"),
    "SQLITE_CANTOPEN": Message("the file cannot be opened: its folder may be read-only, or gone"),
    "EISDIR": Message("it is a folder, not a file"),
    "ENOTDIR EEXIST": Message("a file has the name that is needed"),
    "ENAMETOOLONG W206": Message("the name or the path is too long"),
    "EINVAL EILSEQ": Message("the system does not allow this name"),
    "ELOOP": Message("its links go round in a circle"),
    "EMFILE ENFILE": Message("too many files are open"),
    "ENOMEM SQLITE_NOMEM": Message("memory has run out"),
    "EADDRINUSE": Message("the address is already in use"),
    "ECONNREFUSED": Message("the connection was refused"),
    "ETIMEDOUT EHOSTUNREACH ENETUNREACH": Message("it cannot be reached"),
}


def system_reason(error: BaseException) -> Message:
    """Why the system or SQLite refused. Their own words are in English, or in the machine's language."""
    number = getattr(error, "errno", None)
    if number is None and error.__cause__:
        return system_reason(error.__cause__)
    name = errno.errorcode.get(number or 0, "").removeprefix("WSA")
    name = name or "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    # Python has no errno for the cloud errors of Windows. The name of a file that exists is not at fault.
    if name in ("EINVAL", "ETIMEDOUT") and os.path.lexists(getattr(error, "filename", None) or ""):
        return OFFLINE
    for code in (f"W{getattr(error, 'winerror', '')}", name):
        for codes, reason in _SYSTEM_REASONS.items():
            if code in codes.split():
                return reason
    return Message("system error {code}", code=name or type(error).__name__)


def unreadable(place: object, error: BaseException) -> Message:
    return at(place, Message("cannot be read ({reason}).", reason=system_reason(error)))
