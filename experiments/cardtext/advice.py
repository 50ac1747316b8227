"""What to tell the author of a text that was not read: what stopped it, and wordings that read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from experiments.cardtext.context import Names
from experiments.cardtext.read.flavour import as_flavour, could_be_flavour
from experiments.cardtext.read.reading import LONGEST, Reading, Role, read
from experiments.cardtext.read.words import entries, lexicon
from experiments.cardtext.say.sentences import describe_rows
from experiments.cardtext.wordings import PAGE, nearest_example
from sim.cards.model import Card
from sim.problems import Message, fold

_MOST_MENDED = 4  # sentences of one text
_JOINT = re.compile(r",? (?:et|puis|mais|car) |[,:;(]|\)| [—–-] ")
_SUBJECT = re.compile(r"(?i)(vous|tu|il|elle|l['’]esprit|chaque joueur|chacun|tous les joueurs) ")


@dataclass(frozen=True)
class Advice:
    """`wordings` has one for each reading of a question, or else the text itself if it can be mended."""

    message: Message
    wordings: tuple[str, ...]  # whole texts that read
    examples: tuple[str, ...] = ()  # of the manual, for the sentences that did not


def advice_on(card: Card, reading: Reading, names: Names) -> Advice:
    if reading.cards:
        ways = tuple(" ".join([*reading.marked_flavour, *describe_rows(one, "fr")]) for one in reading.cards)
        quoted = [Message("“{text}”", text=way) for way in ways]
        return Advice(
            Message(
                "this reads in {n} ways. Which do you mean? Write one of: {ways}", n=len(ways), ways=quoted
            ),
            ways,
        )
    if not reading.sentences:
        return Advice(
            reading.problem or Message("it holds no rule. If the card does nothing, write “Aucun effet.”"), ()
        )
    words = [Message("“{text}”", text=_shortened(some)) for some in reading.words(Role.UNREAD)[:6]]
    said = (
        Message("{place}: {problem}", place=words, problem=reading.problem)
        if reading.problem
        else Message("not understood: {words}.", words=words)
    )
    mended = _mended(card, reading, names)
    if mended:
        said = Message("{said} This reads, if it is what you mean: “{text}”", said=said, text=mended)
    nearest = tuple(
        dict.fromkeys(
            nearest_example(reading.text[start:end], card.type) for start, end in reading.sentences[:2]
        )
    )
    said = Message(
        "{said} Nearest example: {texts}",
        said=said,
        texts=[Message("“{text}”", text=text) for text in nearest],
    )
    return Advice(said, (mended,) if mended else (), nearest)


def _shortened(words: str) -> str:
    return words if len(words) <= 90 else f"{words[:60]} … {words[-25:]}"


def _mended(card: Card, reading: Reading, names: Names) -> str | None:
    """Each unread sentence in turn, by the smallest change after which the reading gets further."""
    for _ in range(_MOST_MENDED if len(reading.text) < LONGEST // 3 else 0):
        left = len(reading.sentences)
        tried = (read(card, text, names) for text in _changes(reading))
        better = next((one for one in tried if one.card or 0 < len(one.sentences) < left), None)
        if better is None or better.card:
            return better.text if better and better.card and better.card.clauses else None
        reading = better
    return None


def _changes(reading: Reading) -> Iterator[str]:
    """Of the first unread sentence: respelt, or with what is no rule left out or set apart as flavour."""
    text, (start, end) = reading.text, reading.sentences[0]
    stops = [
        (first, last) for first, last, role in reading.spans if role is Role.UNREAD and start <= first < end
    ]
    sentence = text[start:end]

    def having(new: str) -> str:
        new = re.sub(r"\s+([,.)])", r"\1", " ".join(new.split())).strip(" ,:;")
        return f"{text[:start]}{new[:1].upper()}{new[1:]}{text[end:]}"

    spelt = sentence
    for first, last in reversed(stops):
        words = re.sub(r"[^\W\d_]{4,}", lambda word: _respelt(word[0]), text[first:last])
        spelt = spelt[: first - start] + words + spelt[last - start :]
    yield from [having(spelt)] * (spelt != sentence)
    opens = not any(role is Role.RULE and first < start for first, _, role in reading.spans)
    if could_be_flavour(sentence, opens):
        yield text[:start] + as_flavour(sentence) + re.sub(r"^ ?[.!?…]+", "", text[end:])
    joints = [(joint.start(), joint.end()) for joint in _JOINT.finditer(sentence)]
    first, last = stops[0][0] - start, stops[-1][1] - start
    for before, after in (joint for joint in joints if joint[0] >= last):
        opening, rest = sentence[:before], sentence[after:].strip()
        subject = _SUBJECT.match(opening)
        for kept in (
            (f"{subject[0]}{rest}" if subject else "", rest) if could_be_flavour(opening, opens) else ()
        ):
            yield from [having(f"{as_flavour(opening)} {kept[:1].upper()}{kept[1:]}")] * bool(kept)
    resumes = next((before for before, _ in joints if before >= last), len(sentence))
    for before, after in reversed([joint for joint in joints if joint[1] <= first]):
        if could_be_flavour(sentence[after:resumes], False):
            is_bracketed = sentence[before] == "("
            yield having(f"{sentence[:before]} {sentence[resumes + is_bracketed :]}")


@cache
def _spellings() -> dict[str, str]:
    listed = [word for synonyms in lexicon()["synonyms"].values() for word in entries(synonyms)]
    words = re.findall(r"[^\W\d_]{3,}", " ".join([*listed, *lexicon()["synonyms"], PAGE.read_text("utf-8")]))
    return {fold(word): word for word in words}


def _respelt(word: str) -> str:
    close = get_close_matches(fold(word), _spellings(), 1, 0.8)
    return _spellings()[close[0]] if close and close[0] != fold(word) else word
