"""Rewords a card whose rows have changed, keeping as much of its author's text as still reads true."""

import re
from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import chain, zip_longest

from experiments.cardtext.context import Names
from experiments.cardtext.plain_form import plain_rows, plays_alike
from experiments.cardtext.read.reading import read
from experiments.cardtext.read.words import entries, lexicon, sentences_of
from experiments.cardtext.say.sentences import describe_rows
from experiments.cardtext.say.wording import worded
from sim.cards.clause import Clause, Term, constant
from sim.cards.model import Card
from sim.cards.vocabulary import Duration, Operator, Quantity

_AGREEING = lexicon()["agreeing"]
_IN_WORDS = {entries(word)[0]: int(n) for n, word in lexicon()["numbers"].items()} | {"une": 1}
_CAPITALS = tuple(entries(_AGREEING["capitals"]))
_PLAYERS = re.compile(rf"(?i)\b(?:{'|'.join(entries(_AGREEING['players']))})\b")
_NUMBER = re.compile(
    rf"(?i)(?P<the>\b(?:le|la|les) )?(?P<of>\bd['’]|\bde )?(?<![^\W\d_][^\W\d_])"
    rf"(?P<n>\d+|\b(?:{'|'.join(_IN_WORDS)})\b|(?<=l[ea] )(?=premi))"
    rf"(?P<nouns>(?: ?\b(?:{'|'.join(entries(_AGREEING['words']))})[sx]?\b)*)"
)


def reworded(old: Card, new: Card, before: Names, after: Names) -> Card:
    """`new` has other rows than `old`, or the same in a deck whose players start with other PV."""
    if not new.clauses or not old.rule_text or (old.clauses == new.clauses and before == after):
        return new
    same = replace(new, clauses=new.clauses[: len(old.clauses)])
    added = describe_rows(new, "fr")[len(old.clauses) :] if same != new else []  # a boon or a handicap
    text, plays_as = (
        said and " ".join([_ended(_following(said, old, same, before, after), added), *added])
        for said in (old.text, old.plays_as)
    )
    card = replace(new, text=text, plays_as=plays_as)
    found = read(card, card.rule_text, after).card
    return replace(card, from_text=old.from_text and found is not None and found.clauses == card.clauses)


def _ended(text: str, sequel: list[str]) -> str:
    return f"{text}." if sequel and text[-1].isalnum() else text


def _following(text: str, old: Card, new: Card, before: Names, after: Names) -> str:
    reading = read(old, text, before)
    if (
        reading.card
        and not plays_alike(reading.card, old)
        and (meant := _changed_alike(reading.card, old, new))
    ):
        old, new = reading.card, meant
    elif not reading.card or not plays_alike(reading.card, old):
        return text if old.clauses == new.clauses else _unchecked(text, old, new)

    def gap(wording: str) -> int:
        found = read(new, wording, after).card
        return _distance(found, new) if found else 10**6

    steps = {abs(a - b) for a, b in _changed_numbers(old, new)} | {
        abs(after.starting_hp - before.starting_hp)
    }
    left = gap(text)
    while left:
        small = [*_renumbered(text, steps - {0}), *_with_a_clause(text, old, new)]
        exact = (edit for edit in small if not gap(edit))
        closer = (edit for edit in chain(small, _resaid(text, new)) if gap(edit) < left)
        if not (better := next(chain(exact, closer), None)):
            return " ".join([*reading.marked_flavour, *describe_rows(new, "fr")])
        text, left = better, gap(better)
    return text


def _changed_alike(said: Card, old: Card, new: Card) -> Card | None:
    """What a text says, after the change, if it differs from the rows only in those that have not changed."""
    changed = {
        n: now for n, (was, now) in enumerate(zip(old.clauses, new.clauses, strict=True)) if was != now
    }
    if any(said.clauses[n : n + 1] != old.clauses[n : n + 1] for n in changed):
        return None
    return replace(said, clauses=tuple(changed.get(n, row) for n, row in enumerate(said.clauses)))


def _leaves(clause: Clause | None) -> list[list[object]]:
    """By cell, its words and numbers."""

    def flat(cell: object) -> list[object]:
        if isinstance(cell, Term):
            return [part.word if part.value is None else part.value for part in cell.walk()]
        return [leaf for part in cell for leaf in flat(part)] if isinstance(cell, tuple) else [cell]

    return [flat(getattr(clause, field.name)) for field in fields(Clause)] if clause else []


def _distance(one: Card, other: Card) -> int:
    """The words and numbers that differ."""
    rows = zip_longest(plain_rows(one).values(), plain_rows(other).values())
    cells = (pair for a, b in rows for pair in zip_longest(_leaves(a), _leaves(b)))
    return sum(repr(x) != repr(y) for a, b in cells for x, y in zip_longest(a or [], b or []))


def _changed_numbers(old: Card, new: Card) -> list[tuple[int, int]]:
    cells = (
        pair
        for a, b in zip(old.clauses, new.clauses, strict=True)
        for pair in zip(_leaves(a), _leaves(b), strict=True)
    )
    pairs = (pair for cell in cells for pair in zip(*cell, strict=False))
    return [(a, b) for a, b in pairs if type(a) is type(b) is int and a != b]


def _value(found: re.Match[str]) -> int:
    return int(found["n"]) if found["n"].isdigit() else _IN_WORDS.get(found["n"].lower(), 1)


def _renumbered(text: str, steps: set[int]) -> Iterator[str]:
    for found in _NUMBER.finditer(text):
        sizes = {_value(found) + sign * step for step in steps for sign in (1, -1)}
        for n in sorted(size for size in sizes if size >= 0):
            start, rest = text[: found.start()] + _agreed(found, n), text[found.end() :]
            if "carte" in found["nouns"] and (n > 1) != (_value(found) > 1):  # "et gardez-la"
                yield start + re.sub(r"^([^.]*?ez-)l(a|es)\b", r"\1les" if n > 1 else r"\1la", rest)
            yield start + rest


def _agreed(found: re.Match[str], n: int) -> str:
    """ "d'une seule carte" as "de deux cartes", and "la première fois" as "les deux premières fois"."""
    nouns = [
        word if word in entries(_AGREEING["invariable"]) else re.sub("[sx]$", "", word)
        for word in found["nouns"].split()
    ]
    nouns = [noun for noun in nouns if n < 2 or not noun.startswith("seul")]
    is_feminine = any(noun.lower() in entries(_AGREEING["feminine"].lower()) for noun in nouns)
    if n > 1:
        nouns = [
            noun
            + ("" if noun in entries(_AGREEING["invariable"]) else "x" if noun.lower() == "lieu" else "s")
            for noun in nouns
        ]
    spelt = next((word for word, value in _IN_WORDS.items() if value == n), str(n)) + "e" * (
        n == 1 and is_feminine
    )
    number = str(n) if found["n"].isdigit() or not n else spelt
    the = found["the"] and ("les" if n > 1 else "la" if is_feminine else "le")
    words = [the, *([] if the and n == 1 else [number])]
    glue = "" if found["nouns"][:1].isalpha() and found["n"].isdigit() else " "
    said = " ".join(filter(None, words)) + (glue + " ".join(nouns) if nouns else "")
    said = ("d'" if said[0] == "u" else "de ") + said if found["of"] else said
    return said[0].upper() + said[1:] if found[0][0].isupper() else said


def _added(old: Card, new: Card) -> Iterator[str]:
    """The limits, durations and thresholds that the rows have gained, each in all the ways to say it."""
    for was, now in zip(old.clauses, new.clauses, strict=True):
        if now.period and not was.period:
            yield worded(
                "fr", "Limit", frozenset({("limit", now.limit), ("period", f"Period.{now.period.name}")})
            )
        if now.duration is Duration.TURNS and was.duration is not Duration.TURNS:
            yield worded("fr", "Duration", ("Duration.TURNS", now.turns))
        for test in now.conditions[len(was.conditions) :]:
            if test.word in (Operator.AT_LEAST, Operator.AT_MOST) and test[0].word is Quantity.HP:
                bound = worded(
                    "fr",
                    "Has",
                    ("compare", f"Operator.{test.word.name}", ("Quantity.HP", "self"), constant(test[1])),
                )
                yield from (f"{who} {bound}" for who in entries(_AGREEING["if_has"]))


def _with_a_clause(text: str, old: Card, new: Card) -> Iterator[str]:
    """After a noun, or at either end of a sentence, the longest first."""
    says_tu = bool(re.search(r"(?i)\b(tu|ton|ta|tes|toi)\b", text))
    for phrase in _added(old, new):
        if phrase.startswith("qui"):
            nouns = _PLAYERS.finditer(text)
            ends = (noun.end() for noun in nouns if noun[0].endswith(("s", "aux")) == (" ont " in phrase))
            yield from (f"{text[:end]} {phrase}{text[end:]}" for end in ends)
        elif (" vous " if says_tu else " tu ") not in phrase:
            for sentence in sorted(sentences_of(text), key=len, reverse=True):
                start, end = sentence[0].start, sentence[-1].end
                first = text[start] if text[start:].startswith(_CAPITALS) else text[start].lower()
                opened = f"{text[:start]}{phrase[0].upper()}{phrase[1:]}, {first}{text[start + 1 :]}"
                is_a_test = phrase.startswith("s")
                closed = f"{text[:end]}{',' * (not is_a_test)} {phrase}{text[end:]}"
                yield from [closed, opened] if is_a_test or ":" in text[start:end] else [opened, closed]


def _resaid(text: str, new: Card) -> Iterator[str]:
    """One sentence in our words."""
    said = describe_rows(new, "fr")
    for size in range(1, len(said) + 1):
        for sentence in sentences_of(text):
            start, end = sentence[0].start, sentence[-1].end
            yield from (
                text[:start] + " ".join(said[n : n + size]).removesuffix(".") + text[end:]
                for n in range(len(said) - size + 1)
            )


def _unchecked(text: str, old: Card, new: Card) -> str:
    """For a text that does not read as its rows: a number changes only where nothing else can be meant."""
    changed, sites = _changed_numbers(old, new), list(_NUMBER.finditer(text))
    numbers = [
        abs(leaf) for row in old.clauses for cell in _leaves(row) for leaf in cell if type(leaf) is int
    ]
    if len(changed) == 1 == _distance(old, new) and changed[0][0] * changed[0][1] > 0:
        was, now = map(abs, changed[0])
        alike = [site for site in sites if _value(site) == was and (site["nouns"] or site["n"].isdigit())]
        if len(alike) == 1 == numbers.count(was):
            return text[: alike[0].start()] + _agreed(alike[0], now) + text[alike[0].end() :]
    earlier = describe_rows(old, "fr")
    return " ".join(
        [text, _AGREEING["from_now_on"], *(said for said in describe_rows(new, "fr") if said not in earlier)]
    )
