"""Puts meanings into words, in French or English, and makes the words agree."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from experiments.cardtext.grammar.generate import Generator, Said
from experiments.cardtext.grammar.meanings import Meaning
from experiments.cardtext.grammar.rules import Grammar
from experiments.cardtext.read.lattice import GIVEN, french
from experiments.cardtext.read.words import lexicon

_ENGLISH = Path(__file__).parents[1] / "english"
_PERSONS = {"<vous>": 0, "<imp>": 0, "<il>": 1, "<ils>": 2}
_NAME = "\ue000"  # stands for one of the deck's names while the spelling is mended


class Unsayable(Exception):
    """A fault of the grammar, which has no rule for some meaning."""


@cache
def _language(language: str) -> tuple[Generator, dict[str, Any]]:
    if language == "fr":
        return Generator(french()), lexicon()
    grammar = Grammar((_ENGLISH / "sentences.grammar").read_text("utf-8"), lambda _word: (), GIVEN)
    return Generator(grammar), tomllib.loads((_ENGLISH / "lexicon.toml").read_text("utf-8"))


def worded(language: str, category: str, *meanings: Meaning) -> str:
    """With no capital and no full stop."""
    generator, words = _language(language)
    said: Said = ()
    for meaning in meanings:
        if (phrase := generator.wording(category, meaning)) is None:
            raise Unsayable(meaning)
        said += phrase
    names = [str(word[1]) for word in said if isinstance(word, tuple) and word[0].endswith("Name")]
    text = " ".join(_inflected(said, words, language == "fr"))
    for pattern, mended in words["saying"]["spelling"]:
        text = re.sub(pattern, mended, text)
    return re.sub(_NAME, lambda _: names.pop(0), text.strip())


def _inflected(said: Said, words: dict[str, Any], is_zero_singular: bool) -> list[str]:
    """A mark such as `<il>` conjugates the next verb, and `+s` is a plural after a number above 1."""
    done: list[str] = []
    person, is_plural, is_you = None, False, False
    for item in said:
        if isinstance(item, tuple):
            kind, value = item
            is_plural = abs(value) > 1 or not (value or is_zero_singular) if kind == "Int" else is_plural
            item = (
                str(value).replace("-", "−")
                if kind == "Int"
                else _NAME
                if kind != "Form"
                else "<imp>" * (value == "vous")
            )
        for word in item.split():
            word = ("<ils>" if is_plural else "<il>") if word == "<qui>" else word
            if word[0] == "<" and word[1:2].isalpha():
                person, is_plural = (
                    _PERSONS.get(word, person),
                    {"<pl>": True, "<sg>": False}.get(word, is_plural),
                )
                is_you = not person if word in _PERSONS else is_you
            elif word.endswith("+v") or (word == "se" and person is None):
                word = (
                    words["saying"]["yours"][word.removesuffix("+v")] if is_you else word.removesuffix("+v")
                )
            elif person is not None and word not in words["saying"]["before_verb"].split():
                word, person = _conjugated(word, person, words), None
            done.append(re.sub(r"\+([sx])$", r"\1" * is_plural, word))
    return done


def _conjugated(verb: str, person: int, words: dict[str, Any]) -> str:
    if forms := words["verbs"].get(verb):
        return forms.split()[(3, 2, 4)[person]]
    last, *endings = next(
        (row for row in words["saying"]["endings"] if verb.endswith(row[0])), ["", "", "", ""]
    )
    return verb.removesuffix(last) + endings[person]
