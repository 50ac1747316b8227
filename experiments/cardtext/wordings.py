"""The manual's page of wordings, and its examples as models for a text or for the end of a sentence."""

import re
from functools import cache
from typing import NamedTuple

from experiments.cardtext.context import Names
from experiments.cardtext.read.reading import read
from experiments.cardtext.read.words import FRENCH, keys_of, sentences_of, tokens_of
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.problems import fold

PAGE = FRENCH / "formulations.md"
_TYPES = dict(zip(("Action", "Effet", "Personnage", "Lieu", "Esprit", "Règle"), CardType, strict=True))
_MOST_TRIED = 24


class Example(NamedTuple):
    heading: str
    type: CardType
    text: str


@cache
def examples() -> tuple[Example, ...]:
    found, heading = [], ""
    for line in PAGE.read_text("utf-8").splitlines():
        heading = line.removeprefix("## ") if line.startswith("## ") else heading
        if (cells := re.fullmatch(r"\| (\w+) \| (.*) \|", line)) and cells[1] in _TYPES:
            found.append(Example(heading, _TYPES[cells[1]], cells[2]))
    return tuple(found)


@cache
def _stems(text: str) -> frozenset[str]:
    words = (token for token in tokens_of(text) if len(token.word) > 2 or token.word == "pv")
    return frozenset(
        min(keys_of(token.text, token.word) - {f"={token.word}"}, key=len)[:5] for token in words
    )


def nearest_example(text: str, card_type: CardType) -> str:
    """A word counts for more, the fewer examples have it."""
    wanted = _stems.__wrapped__(text)
    weights = {stem: 1 / (2 + sum(stem in _stems(one.text) for one in examples())) for stem in wanted}

    def likeness(example: Example) -> float:
        own = _stems(example.text)
        return (
            sum(weights[stem] ** 0.5 for stem in wanted & own)
            / (4 + len(own)) ** 0.5
            * (1.2 if example.type is card_type else 1)
        )

    return max(examples(), key=likeness).text


def completions(card: Card, typed: str, names: Names, most: int = 6) -> list[str]:
    """Whole texts that start as `typed` does and that read, each ended as an example ends."""
    tokens = [] if typed.rstrip()[-1:] in ".!?" else [*sentences_of(typed)][-1]
    begun = tokens[-1].text if tokens and tokens[-1].end == len(typed) and typed[-1].isalpha() else ""
    before = [
        _as_any_number(token.word)
        for token in tokens[: len(tokens) - bool(begun)]
        if not begun or token.end < len(typed)
    ]
    start, ranked = typed.removesuffix(begun), []
    for example in examples():
        for sentence in sentences_of(example.text):
            words = [_as_any_number(token.word) for token in sentence]
            for n, token in enumerate(sentence):
                shared = next(
                    (k for k in range(min(n, len(before)), 0, -1) if words[n - k : n] == before[-k:]), 0
                )
                is_cut = n and sentence[n - 1].start == token.start
                if fold(token.text).startswith(fold(begun)) and not is_cut and (shared or not n):
                    ending = example.text[token.start : sentence[-1].end] + "."
                    ending = ending[0].lower() + ending[1:] if before and not n else ending
                    ranked.append((-shared - (shared == len(before)), example.type is not card.type, ending))
    found: dict[str, None] = {}
    for ending in [*dict.fromkeys(ending for *_, ending in sorted(ranked, key=lambda one: one[:2]))][
        :_MOST_TRIED
    ]:
        space = "" if not start or start[-1] in " '’(-" or ending[0] == "," else " "
        if (
            len(found) < most
            and read(card, text := start.rstrip(" " * (ending[0] == ",")) + space + ending, names).card
        ):
            found[text] = None
    return list(found)


def _as_any_number(word: str) -> str:
    return "1" if word.isdigit() else word.removesuffix("s")
