"""Cuts a text into sentences and words, and finds the keys under which a grammar may know each word."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sim.problems import fold

FRENCH = Path(__file__).parents[1] / "french"
_TOKEN = re.compile(
    r"\((?:s|e|x|es)\)|\d+(?:ers?|[èe]res?|res?|[èe]mes?|e)\b|[dD]6\b|\d+|(?:[^\W\d_]|[\u0300-\u036f])+|\.{2,}|[-=]+>|[<>]=|\n|\S"
)
_SIGNS = {
    "…": ".",
    "!": ".",
    "?": ".",
    "→": ":",
    "➜": ":",
    "⇒": ":",
    "≤": "<=",
    "≥": ">=",
    "×": "x",
    "·": "•",
}
_SIGNS |= dict.fromkeys("−–—‑", "-") | dict.fromkeys("“”", '"') | {"[": "(", "]": ")"}
_SILENT = re.compile(r"['’‘`´ʼ\ufe0f\u200b-\u200d\ufeff\u00ad]|\(\w+\)")
_ACCENTED = {"à": "a", "où": "ou", "là": "la"}
# What may follow the stem of a verb, by the end of its infinitive.
_ENDINGS = {
    "er": "er ez e es ent ant era eras erez eront erait eriez iez",
    "ir": "ir issez is it i issent isse issant ira iras irez iront irait iriez",
    "re": "re ez s  ent e ant ra ras rez ront rait riez iez",
}


class Token(NamedTuple):
    text: str  # as it is typed
    word: str  # as it is compared
    start: int
    end: int


@cache
def lexicon() -> dict[str, Any]:
    return tomllib.loads((FRENCH / "lexicon.toml").read_text("utf-8"))


def entries(listed: str) -> list[str]:
    return [entry.strip() for entry in listed.split(",")]


@lru_cache(maxsize=8192)
def _spelt(text: str) -> str:
    """Without accents or doubled letters, but for those that tell `joué` from `joue` and `à` from `a`."""
    lower = unicodedata.normalize("NFC", text).lower()
    if lower in _ACCENTED or not lower[:1].isalpha():
        return lower
    bare = re.sub(r"(?<=.)(\D)\1", r"\1", fold(lower))
    return re.sub(r"e{1,2}s?$", "é", bare) if re.search(r"ée?s?$", lower) else bare


@cache
def _same() -> dict[str, list[str]]:
    pairs = lexicon()["same"].items()
    return {_spelt(form): [*map(_spelt, head.split())] for head, forms in pairs for form in entries(forms)}


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(_spelt, entries(lexicon()[name])))


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 2 and word[-1] in "sx" and word not in _listed("invariable") else word


def tokens_of(text: str) -> list[Token]:
    found = []
    for match in _TOKEN.finditer(text):
        typed, (start, end) = match[0], match.span()
        joins = typed in "-‑" and text[start - 1 : start].isalpha() and text[end : end + 1].isalpha()
        if not joins and not _SILENT.fullmatch(typed):
            word = (
                ":"
                if typed[1:] and typed[-1] == ">"
                else _spelt(_SIGNS.get(typed, typed[0] if ".." in typed else typed))
            )
            is_if = word == "s" and text[end + 1 : end + 3].lower() == "il"
            found += [
                Token(typed, part, start, end) for part in (["si"] if is_if else _same().get(word, [word]))
            ]
    return found


@lru_cache(maxsize=8192)
def pattern_keys(text: str) -> tuple[str, ...]:
    """For the words of a grammar or of the lexicon. One in quotes must be typed just so."""
    if text[:1] == '"':
        return (f"={_spelt(text[1:-1])}" if text[1].isalpha() else text[1:-1],)
    words = [_singular(token.word) for token in tokens_of(text)]
    return tuple(
        _irregular()[word][0] if word in ("sont", "ont", "font", "peuvent") else word for word in words
    )


@cache
def _irregular() -> dict[str, tuple[str, str]]:
    found: dict[str, tuple[str, str]] = {}
    for verb, forms in lexicon()["verbs"].items():
        found |= {_spelt(form): (_spelt(verb), _person(form)) for form in forms.split()}
        found |= {
            _spelt(forms.split()[3]): (_spelt(verb), "vous"),
            _spelt(verb): (_spelt(verb), "infinitive"),
        }
    return found


def _person(form: str) -> str:
    return "vous" if form.endswith("ez") else "participle" if form.endswith("ant") else "il"


@lru_cache(maxsize=8192)
def verbs_of(word: str) -> dict[str, str]:
    """The infinitives that it could be a form of, and which form."""
    if word in _irregular():
        return dict([_irregular()[word]])
    found = {}
    for last, endings in _ENDINGS.items():
        for ending in map(_spelt, endings.split(" ")):
            stem = word.removesuffix(ending)
            if word.endswith(ending) and len(stem) > 1 and (last != "re" or stem.endswith(("erd", "end"))):
                for spelt in (stem, re.sub(r"(?<=[aou])i$", "y", stem), re.sub(r"ge$", "g", stem)):
                    found[spelt + last] = "infinitive" if ending == last else _person(ending)
    return found


@lru_cache(maxsize=8192)
def keys_of(text: str, word: str) -> frozenset[str]:
    """A word stands for its singular, its masculine, its verb, and itself with a missing accent."""
    one = _singular(word)
    keys = {one, f"={_spelt(text)}", *verbs_of(word)}
    if one.endswith("e") and word == _spelt(text):
        keys |= {re.sub("e+$", "é", one), *[one[:-1]] * (len(one) > 4)}
    if word in _ACCENTED.values() or _spelt(text) == "la":
        keys |= {accented for accented, bare in _ACCENTED.items() if bare == _spelt(text)}
    return frozenset(
        keys | ({"te", "se"} if word == "vous" and _spelt(text) not in ("tu", "je", "j") else set())
    )


def sentences_of(text: str) -> Iterator[list[Token]]:
    """Without what ends them. Nothing ends one inside brackets or quotation marks."""
    tokens, closing = tokens_of(text), ""
    sentence: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        word, last = token.word, sentence[-1].word if sentence else "."
        goes_on = following is not None and not following.text[0].isupper()
        if closing:
            is_whole = word == closing and sentence[0].word in '«"*' and (last == "." or not goes_on)
            if word == closing == ")" and last == ".":
                is_whole = sentence.pop() is not None and not goes_on
            sentence += [token] * (word != "\n")
            closing = "" if word == closing else closing
            if is_whole:
                yield sentence
                sentence = []
        elif (word == "." and last in _listed("abbreviations") and goes_on) or (
            word == "\n" and (last in ",:;-" or (goes_on and following and following.text.isalpha()))
        ):
            continue
        elif word in ".\n":
            yield from [sentence] * bool(sentence)
            sentence = []
        else:
            wanted = {"(": ")", "«": "»", '"': '"', "*": "*"}.get(word, "")
            closing = (
                wanted if wanted and wanted in text[token.end :].replace("]", ")").replace("”", '"') else ""
            )
            sentence.append(token)
    yield from [sentence] * bool(sentence)
