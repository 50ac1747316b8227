"""Tells flavour from rules. In doubt it is a rule, which then leaves its card unread."""

from collections.abc import Iterator
from functools import cache

from experiments.cardtext.grammar.parse import Lattice
from experiments.cardtext.read.words import Token, entries, keys_of, lexicon, pattern_keys, tokens_of

Run = tuple[int, int]  # of words: the first, and the one after the last
_CONDITIONS = ("si", "quand", "lorsque", "tant")


@cache
def _keys(name: str) -> frozenset[str]:
    return frozenset(key for word in entries(lexicon()[name]) for key in pattern_keys(word)[:1])


def _holds_word(tokens: list[Token], lattice: Lattice, run: Run, listed: str) -> bool:
    """Whether a run holds a number, the name of an Action, or a word of this list of the lexicon."""
    for token, here in zip(tokens[slice(*run)], lattice[slice(*run)], strict=True):
        is_accented = token.text.rstrip("se").endswith("é") or token.text.endswith("ee")
        own = {key for key in keys_of(token.text, token.word) if is_accented or not key.endswith("é")}
        is_number = (here.get("Int") and token.word != "un") or any(map(str.isdigit, token.word))
        counts_hp = any(lattice[end].get("pv") for end, _ in here.get("Int", ()))
        if is_number or counts_hp or here.get("ActionName") or not _keys(listed).isdisjoint(own):
            return True
    return False


def is_marked(tokens: list[Token], reads: bool) -> bool:
    """As flavour, by the designer. A rule in quotation marks is still a rule."""
    words = [token.word for token in tokens]
    is_quoted = words[0] in '«"' and words[-1] in '»"' and not reads
    return is_quoted or words[0] == words[-1] == "*" or words[:2] == ["ambiance", ":"]


def as_flavour(words: str) -> str:
    """A sentence that `is_marked`."""
    bare = words.strip('*«»“”" ():;,—-')
    marks = "**" if {"«", "»"} & set(bare) else ("« ", " »")
    return f"{marks[0]}{bare[:1].upper()}{bare[1:]}{'.' * (bare[-1:] not in '.!?…')}{marks[1]}"


def could_be_flavour(words: str, opens: bool) -> bool:
    """Whether to suggest that words which were not understood are no rule. `opens`: no rule precedes them."""
    tokens = tokens_of(words)
    if not tokens or tokens[0].word in (*_CONDITIONS, "sinon") or tokens[0].word.endswith("ez"):
        return False
    telling = (_keys("of_the_game") | _keys("of_a_rule")) - (_keys("everyday") if opens else frozenset())
    telling |= frozenset() if opens else _keys("of_a_sequel")
    return not any(t.word.isdigit() or telling & keys_of(t.text, t.word) for t in tokens)


def is_flavour(tokens: list[Token], lattice: Lattice, reads: bool) -> bool:
    is_an_order = lattice[0]["Form"][0][1] == "vous" and tokens[0].word not in ("vous", "ne")
    is_a_rule = reads or is_an_order or _holds_word(tokens, lattice, (0, len(tokens)), "of_the_game")
    return is_marked(tokens, reads) or not is_a_rule


def may_be_a_rule(tokens: list[Token], lattice: Lattice, listed: str = "of_a_rule") -> bool:
    """A stricter test of flavour, for a text that would otherwise have no rule."""
    return not is_marked(tokens, False) and _holds_word(tokens, lattice, (0, len(tokens)), listed)


def may_be_a_sequel(tokens: list[Token], lattice: Lattice) -> bool:
    """The same, for a sentence that follows a rule and might change it."""
    if tokens[0].word in _CONDITIONS:
        return True
    has_pronoun = tokens[0].word in ("vous", "il", "ils", "on")
    return may_be_a_rule(tokens, lattice, "of_a_sequel") or (has_pronoun and may_be_a_rule(tokens, lattice))


def asides_of(tokens: list[Token], lattice: Lattice) -> Iterator[Run]:
    """Brackets, an opening before a colon and a reason after "car", if each could be flavour by itself."""
    words = [token.word for token in tokens]
    found = [(n, words.index(")", n) + 1) for n, word in enumerate(words) if word == "(" and ")" in words[n:]]
    found += [(0, n + 1) for n, word in enumerate(words[:-1]) if word in (":", ";", "-") and n][:1]
    found += [(n, len(words)) for n, word in enumerate(words) if word == "car"][:1]
    for first, last in found:
        opening = first + (words[first] == "(")
        is_bound = _holds_word(tokens, lattice, (opening, opening + 1), "binding") and words[first] != "vous"
        is_bound |= any(word in _CONDITIONS for word in words[first:last])
        if not is_bound and not _holds_word(tokens, lattice, (first, last), "of_the_game"):
            yield first, last
